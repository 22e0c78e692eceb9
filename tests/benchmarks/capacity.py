"""The most people, playing as in ``crowd``, whose keys one core keeps quick."""

from . import crowd
from .play import ASK_SECONDS

#: Of the p95, over a quiet server's median.
MOST_SLOWDOWN = 10
FIRST, STEP, TRIALS, SECONDS = 160, 10, 4, 15


async def measure(run):
    """Only for the game: the baseline's figure is in ``crowd --players N``."""
    build, held, failed, players = run.builds[0], 0, None, run.players or FIRST
    crowd.print_heading()
    for _ in range(TRIALS):
        result = await crowd.crowded(run, build, players, run.seconds or SECONDS)
        result.print(build)
        kept_pace = result.asks_a_second > 0.9 * players / 2 / ASK_SECONDS
        if kept_pace and result.slowdown <= MOST_SLOWDOWN:
            held = players
        else:
            failed = players
        players = int((held + failed) / 2 if failed else held * 1.5) // STEP * STEP
        if players <= held:
            break
    verdict = f"One core held {held} players" if held else "No trial stayed"
    print(f"\n{verdict} within {MOST_SLOWDOWN}×" + (f", and not {failed}." if failed else "."))
