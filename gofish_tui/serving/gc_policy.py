"""When to collect garbage, which pauses every player.

Python's own rule counts objects that have since been freed, so on a busy server it fires every
few seconds with nothing to collect. This one waits until memory has really grown, or until there
is nobody to pause.
"""

import asyncio
import ctypes
import gc
import sys

#: Python seldom gives memory back, so the most garbage that is ever allowed is a lasting cost.
_GROWTH = 1.25
#: A young collection visits every player's latest pictures, and in play it finds nothing. So the
#: more that is in memory, the more new objects it waits for: this share, but at least this many.
_YOUNG_SHARE, _LEAST_YOUNG = 0.25, 50_000
_NEVER = 2**30


def collect_only_on_growth() -> None:
    """Call once everything is imported: what exists by then is never looked at again."""
    loop = asyncio.get_running_loop()
    gc.collect()
    gc.freeze()
    gc.set_threshold(_LEAST_YOUNG, _NEVER, _NEVER)
    frozen = sys.getallocatedblocks()
    limit = allowance = frozen // 8

    def collect_if_grown() -> None:
        if sys.getallocatedblocks() - frozen > limit:
            gc.collect()

    def after_collection(phase: str, info: dict[str, int]) -> None:
        nonlocal limit
        if phase != "stop" or loop.is_closed():
            return
        if info["generation"] < 2:
            loop.call_soon_threadsafe(collect_if_grown)
        else:
            live = sys.getallocatedblocks() - frozen
            limit = allowance + int(_GROWTH * live)
            gc.set_threshold(max(_LEAST_YOUNG, int(_YOUNG_SHARE * live)), _NEVER, _NEVER)

    gc.callbacks.append(after_collection)


def give_memory_back() -> None:
    """For when the last player has gone."""
    gc.collect()
    # glibc keeps freed memory from the system, unless it is at the very end of the heap.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
