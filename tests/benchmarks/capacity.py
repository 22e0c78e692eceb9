"""The most people, playing as in ``crowd``, whose keys one core keeps quick."""

from .crowd import MOST_SLOWDOWN, gathering, print_heading
from .play import AskedToWait

FIRST, STEP, MOST, SECONDS = 100, 50, 800, 15
MOST_SECONDS = 900


async def measure(run):
    print_heading()
    endings = [await _grow_until_it_fails(run, build) for build in run.builds]
    print("", *endings, sep="\n")


async def _grow_until_it_fails(run, build):
    held, players, end = 0, run.players or FIRST, "no more were tried"
    async with gathering(run, build) as crowd:
        while players <= MOST:
            try:
                await crowd.grow(players)
            except AskedToWait:
                end = f"on the way to {players} it asked newcomers to wait"
                break
            if not await crowd.trial(run.seconds or SECONDS):
                end = f"it did not hold {players}"
                break
            held, players = players, players + STEP
    found = f"one core held {held} players" if held else "no crowd stayed"
    return f"{build.name}: {found} within {MOST_SLOWDOWN}×; {end}."
