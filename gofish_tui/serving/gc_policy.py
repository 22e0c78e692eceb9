"""Decides when to collect garbage, since a collection pauses every player.

Python's own trigger counts objects that have already been freed, so on a busy server it fires every
few seconds with nothing to collect. This policy waits until memory has grown by more than new
players account for, or until no players are connected.
"""

import asyncio
import ctypes
import gc
import sys
from collections.abc import Callable

#: Collect garbage once memory use has grown by this factor. The factor is small, since Python
#: seldom gives freed memory back to the system.
_MEMORY_GROWTH_FACTOR = 1.25
#: How many new objects trigger a collection of the youngest generation. The number can be high,
#: because play makes no cyclic garbage. One collection takes 0.1 s on a crowded server.
_YOUNG_GENERATION_THRESHOLD = 50_000
#: About how many memory blocks each player at a table needs. Memory growth of this much per player
#: is not counted as garbage.
_MEMORY_BLOCKS_PER_PLAYER = 4000
_NEVER_REACHED_THRESHOLD = 2**30


def collect_only_on_growth(players: Callable[[], int]) -> None:
    """Make full garbage collections wait until memory use has grown.

    Call this after all imports, since it exempts every existing object from collection.
    """
    loop = asyncio.get_running_loop()
    gc.collect()
    gc.freeze()
    gc.set_threshold(
        _YOUNG_GENERATION_THRESHOLD, _NEVER_REACHED_THRESHOLD, _NEVER_REACHED_THRESHOLD
    )
    frozen = sys.getallocatedblocks()
    #: How many blocks may be allocated, beyond what the players need, before a full collection.
    limit = allowance = frozen // 8

    def collect_if_grown() -> None:
        if sys.getallocatedblocks() - frozen - _MEMORY_BLOCKS_PER_PLAYER * players() > limit:
            gc.collect()

    def after_collection(phase: str, info: dict[str, int]) -> None:
        nonlocal limit
        if phase != "stop" or loop.is_closed():
            return
        if info["generation"] < 2:
            loop.call_soon_threadsafe(collect_if_grown)
        else:
            blocks = sys.getallocatedblocks() - frozen
            limit = (
                allowance
                + int(_MEMORY_GROWTH_FACTOR * blocks)
                - _MEMORY_BLOCKS_PER_PLAYER * players()
            )

    gc.callbacks.append(after_collection)


def give_memory_back() -> None:
    """Collect garbage and return free memory to the system. Call it when nobody is connected."""
    gc.collect()
    # Without malloc_trim, glibc returns only the free memory at the very end of the heap.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
