"""The most people, playing as in ``crowd``, whose keys one core keeps quick."""

from .crowd import MOST_SLOWDOWN, gathering, print_heading
from .play import AskedToWait

FIRST, GROWTH, MOST, SECONDS = 140, 1.25, 800, 10


async def measure(run):
    """One server's crowd grows until it fails. Only the game's: see ``crowd`` for the baseline."""
    held, players, end = 0, run.players or FIRST, "no more were tried"
    print_heading()
    async with gathering(run, run.builds[0]) as crowd:
        while players <= MOST:
            try:
                await crowd.grow(players)
            except AskedToWait:
                end = f"on the way to {players} it asked newcomers to wait"
                break
            if not await crowd.trial(run.seconds or SECONDS):
                end = f"it did not hold {players}"
                break
            held, players = players, int(round(players * GROWTH, -1))
    found = f"One core held {held} players" if held else "No crowd stayed"
    print(f"\n{found} within {MOST_SLOWDOWN}×; {end}.")
