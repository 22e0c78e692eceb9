"""Whether a local game slows or grows over many deals."""

from contextlib import closing
from statistics import median

from .builds import OURS, at_rest, megabytes
from .common import heading, mb, ms, row
from .screens import play_out
from .start import PLAY

DEALS, SOME = 30, 5


async def measure(run):
    deals = []
    with closing(OURS.start(run.home, *PLAY)) as player:
        for deal in range(DEALS):
            deals.append((await play_out(player, deal, pause=0.005), megabytes(player)))
            await at_rest(player)
            player.send("n")
            await player.until(lambda: "Game over" not in player.text)
    heading("In one sitting", "Ask to paint", "Memory")
    for first in (0, DEALS - SOME):
        some = deals[first : first + SOME]
        typical = median(seconds for times, _ in some for seconds in times)
        row(f"Deals {first + 1} to {first + SOME}", ms(typical), mb(some[-1][1]))
