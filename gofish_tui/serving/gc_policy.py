"""When to run a full garbage collection, which pauses every player.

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
#: A young collection visits every player's latest pictures, and in play it finds nothing. At 5,000
#: it would pause a crowded server for 45 ms in each second.
_YOUNG_OBJECTS = 50_000
_NEVER = 2**30


def collect_only_on_growth() -> None:
    """Call once everything is imported: what exists by then is never looked at again."""
    loop = asyncio.get_running_loop()
    gc.collect()
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS, _NEVER, _NEVER)
    frozen = sys.getallocatedblocks()
    allowance = frozen // 8
    limit = frozen + allowance

    def check() -> None:
        nonlocal limit
        if sys.getallocatedblocks() > limit:
            gc.collect()
            limit = frozen + allowance + int(_GROWTH * (sys.getallocatedblocks() - frozen))

    def after_collection(phase: str, info: dict[str, int]) -> None:
        if phase == "stop" and info["generation"] < 2 and not loop.is_closed():
            loop.call_soon_threadsafe(check)

    gc.callbacks.append(after_collection)


def give_memory_back() -> None:
    """For when the last player has gone."""
    gc.collect()
    # glibc keeps freed memory from the system, unless it is at the very end of the heap.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
