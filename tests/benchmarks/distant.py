"""How long a whole game keeps a player waiting over a slow link, and the same game on loopback."""

import asyncio
import shutil
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass, field
from itertools import product
from random import Random
from time import perf_counter

from tests.support import ssh
from tests.support.web import PageSocket

from .builds import ROOMY, web_port
from .clients import connect, open_page, version_served
from .common import heading, row, times
from .slow_link import slow_link_to

MOST_SECONDS = 900
#: The door, and the screen's size in cells.
SCREENS = {
    "Browser, phone": ("web", (52, 40)),
    "Browser, laptop": ("web", (137, 40)),
    "SSH, 80×24": ("ssh", (80, 24)),
    "SSH, 140×40": ("ssh", (140, 40)),
}
#: Before each ask, and not counted.
_THINKING_SECONDS = 0.3
_SERVING = *ROOMY, "--web-port", 0


@dataclass(frozen=True)
class Game:
    screen: str
    players: int
    #: The table's code, and its player's name.
    name: str
    key: object = field(default_factory=ssh.new_key)

    @property
    def door(self):
        return SCREENS[self.screen][0]

    @property
    def size(self):
        return SCREENS[self.screen][1]


async def measure(run):
    kinds = [kind for kind in product(SCREENS, (2, 5)) if run.only in kind[0]]
    games = [Game(*kind, f"game{number}") for number, kind in enumerate(kinds)]
    dealt = await _deal(run.builds[-1], run.home / "dealt", games)
    waits = [await _play_all(build, run.home, dealt, games) for build in run.builds]
    others = [f"{build.name}'s ratio" for build in run.builds[1:]]
    heading("Waiting in a whole game", "Players", "Asks", "Loopback", "Slow link", "Ratio", *others)
    for game, *by_build in zip(games, *waits, strict=True):
        near, far, asks = by_build[0]
        ratios = [times(far / near) for near, far, _ in by_build]
        row(game.screen, game.players, asks, f"{near:.1f} s", f"{far:.1f} s", *ratios)


async def _deal(build, home, games):
    """A server takes no seed. So each game is dealt once, and played from copies of its folder."""
    async with build.serving(home, *_SERVING) as server:
        version = await version_served(f"http://127.0.0.1:{web_port(server)}")
        for game in games:
            seats = ",".join(["human", *["easy"] * (game.players - 1)])
            command = f"play --seats {seats} --table {game.name} --speed normal"
            if game.door == "web":
                async with PageSocket(
                    web_port(server), game.name, plain=1, version=version
                ) as page:
                    await page.type(f"{command}\n")
                    await page.reads("Your turn")
            else:
                player = await connect(server.port, f"{command} --plain", key=game.key)
                with closing(player):
                    await player.until(lambda player=player: player.has_read("Your turn"))
    return home / build.name


async def _play_all(build, home, dealt, games):
    """For each game: the seconds waited on loopback and on a slow link, and the player's asks."""
    async with AsyncExitStack() as stack:
        servers = []
        for link in ("near", "far"):
            shutil.copytree(dealt, home / link / build.name)
            servers.append(await stack.enter_async_context(build.serving(home / link, *_SERVING)))
        return await asyncio.gather(*(_play_both(game, *servers) for game in games))


async def _play_both(game, near_server, far_server):
    def port_of(server):
        return web_port(server) if game.door == "web" else server.port

    async with slow_link_to(port_of(far_server)) as link:
        (near, asks), (far, far_asks) = await asyncio.gather(
            _play(game, port_of(near_server)), _play(game, link.port)
        )
    assert asks == far_asks, "the two games went differently"
    return near, far, len(asks)


async def _play(game, port):
    """The seconds from the first frame to the result, less the thinking; and the ranks asked."""
    if game.door == "web":
        url = f"http://127.0.0.1:{port}"
        player = await open_page(url, game.name, game.size, game.name, await version_served(url))
    else:
        player = await connect(port, f"join {game.name}", game.size, key=game.key)
    choices = Random(1)
    asks = []
    with closing(player):
        began = await player.shows("GO FISH")
        thinking = 0.0
        while True:
            shown = await player.until(lambda: player.prompt or "Game over" in player.text)
            if "Game over" in player.text:
                return shown - began - thinking, asks
            await asyncio.sleep(_THINKING_SECONDS)
            thinking += perf_counter() - shown
            asks.append(choices.choice(player.ranks))
            player.send(asks[-1])
            if game.players > 2:
                player.send("\r")
            await player.until(lambda: not player.prompt)
