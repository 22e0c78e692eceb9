"""Whether a server gives back the memory of people who have gone, by SSH and by browser."""

import asyncio
import re

from .builds import ROOMY, at_rest, megabytes
from .clients import ESCAPE, connect, open_page
from .common import heading, mb, row

VISITS, FIRST, AT_ONCE, MOST_GROWTH = 2000, 20, 4, 25
#: This part is long on a slow machine, since each visit starts an app.
MOST_SECONDS = 3600
#: The keys of the lobby's screens. Each visit opens two of them.
SCREENS = "ntjgso?"
SIZES = (80, 24), (100, 30), (140, 40), (80, 24), (120, 36)
LOBBY = "Here now"


async def measure(run):
    total = run.players or VISITS
    readings = FIRST, total // 4, total // 2, total
    heading("An empty server", *(f"After {count:,} visits" for count in readings), "Growth")
    growths = []
    for build in run.builds:
        for door in ("SSH", "browser"):
            if run.only in door and (door == "SSH" or build is run.builds[0]):
                sizes = await _sizes(build, run.home / door, door, readings)
                row(f"{build.name}, by {door}", *map(mb, sizes), mb(sizes[-1] - sizes[0]))
                growths += [sizes[-1] - sizes[0]] * (build is run.builds[0])
    assert max(growths) <= MOST_GROWTH, f"it may grow by {MOST_GROWTH} MB at most"


async def _sizes(build, home, door, readings):
    async def visit_in_turn(numbers):
        for number in numbers:
            await _visit(server, door, number)

    sizes = []
    async with build.serving(home, *ROOMY, "--web-port", 0) as server:
        server.url = re.search(r"http://\S+", server.log)[0]
        for done, goal in zip((0, *readings), readings, strict=False):
            numbers = iter(range(done, goal))
            await asyncio.gather(*(visit_in_turn(numbers) for _ in range(AT_ONCE)))
            await at_rest(server, 2)
            sizes.append(megabytes(server))
    return sizes


async def _visit(server, door, number):
    """Each visitor has a new name and address. One in ten also sits down at a game."""
    name, size = f"p{number}", SIZES[number % len(SIZES)]
    if door == "SSH":
        visitor = await connect(server.port, size=size, name=name)
    else:
        visitor = await open_page(server.url, name, size)
    await visitor.shows(LOBBY)
    for offset in (0, 3):
        visitor.send(SCREENS[(number + offset) % len(SCREENS)])
        await visitor.until(lambda: LOBBY not in visitor.text)
        visitor.send(ESCAPE)
        await visitor.shows(LOBBY)
    if number % 10 == 0:
        visitor.send("\r")
        await visitor.shows("Marlin")
        await visitor.until(lambda: LOBBY not in visitor.text)
    visitor.close()
