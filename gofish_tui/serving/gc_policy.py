"""When to collect garbage, which pauses every player.

Python's own rule counts objects that have since been freed, so on a busy server it fires every
few seconds with nothing to collect. This one waits until memory has grown by more than new players
explain, or until there is nobody to pause.
"""

import asyncio
import ctypes
import gc
import sys
from collections.abc import Callable

#: Python seldom gives memory back, so the most garbage that is ever allowed is a lasting cost.
_GROWTH = 1.25
#: A young collection visits every player's latest pictures, which on a crowded server takes 0.1 s.
#: Play makes no cyclic garbage, so one comes only when memory has grown by this many objects.
_YOUNG_OBJECTS = 50_000
#: About what one more player at a table allocates. That growth is not garbage.
_PLAYER_BLOCKS = 4000
_NEVER = 2**30


def collect_only_on_growth(players: Callable[[], int]) -> None:
    """Call once everything is imported: what exists by then is never looked at again."""
    loop = asyncio.get_running_loop()
    gc.collect()
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS, _NEVER, _NEVER)
    frozen = sys.getallocatedblocks()
    #: The most blocks that there may be, beyond what the players need.
    limit = allowance = frozen // 8

    def collect_if_grown() -> None:
        if sys.getallocatedblocks() - frozen - _PLAYER_BLOCKS * players() > limit:
            gc.collect()

    def after_collection(phase: str, info: dict[str, int]) -> None:
        nonlocal limit
        if phase != "stop" or loop.is_closed():
            return
        if info["generation"] < 2:
            loop.call_soon_threadsafe(collect_if_grown)
        else:
            blocks = sys.getallocatedblocks() - frozen
            limit = allowance + int(_GROWTH * blocks) - _PLAYER_BLOCKS * players()

    gc.callbacks.append(after_collection)


def give_memory_back() -> None:
    """For when the last player has gone."""
    gc.collect()
    # glibc keeps freed memory from the system, unless it is at the very end of the heap.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
