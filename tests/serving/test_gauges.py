import subprocess
import sys

import pytest

from gofish_tui.serving import load, token_bucket


def test_an_allowance_gives_a_burst_then_a_rate(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(token_bucket, "monotonic", lambda: clock[0])
    purse = token_bucket.TokenBucket()
    assert [purse.spend(1) for _ in range(7)] == [0, 0, 0, 1, 2, 2, 2]
    clock[0] = 3
    assert (purse.full, purse.spend(1), purse.spend(1)) == (False, 0, 1)
    clock[0] = 100
    assert purse.full and [purse.spend(1) for _ in range(4)] == [0, 0, 0, 1]


@pytest.mark.parametrize("order", [1, -1])
def test_motion_goes_by_steps_before_newcomers_wait_and_comes_back_slowly(order):
    clock = [0.0, 0.0]
    gauge = load.Load(*[lambda: clock[1], lambda: clock[1] / 10][::order], clock=lambda: clock[0])

    def after(seconds, share):
        clock[:] = clock[0] + seconds, clock[1] + seconds * share
        return gauge.frame_rate(), gauge.is_full()

    assert after(60, 0.5) == (10, False)
    assert [after(1, share) for share in (0.95, 0.6, 0.95, 0.6)] == [(10, False)] * 4
    busy = [(10, False), (5, False), (0, False), (-1, False), (-1, False), (-1, True)]
    assert [after(1, 0.95) for _ in busy] == busy
    assert after(60, 0.6) == after(9, 0.1) == (-1, False)
    assert [after(10, 0.1)[0] for _ in range(4)] == [0, 5, 10, 10]


def test_full_collections_wait_for_memory_to_grow():
    program = """
import asyncio, gc
from gofish_tui.serving.gc_policy import collect_only_on_growth
async def main():
    collect_only_on_growth()
    for cyclic in (False, True):
        before = gc.get_stats()[2]["collections"]
        for _ in range(300):
            batch = [[] for _ in range(500)]
            gc.collect(1)
            if cyclic:
                batch.append(batch)
            await asyncio.sleep(0)
        print(gc.get_stats()[2]["collections"] > before)
asyncio.run(main())
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.split() == ["False", "True"]


def test_young_collections_are_rarer_while_much_is_in_memory():
    program = """
import asyncio, gc
from gofish_tui.serving.gc_policy import collect_only_on_growth
def collections_while_allocating():
    gc.collect()
    before = sum(each["collections"] for each in gc.get_stats())
    batch = [[] for _ in range(120_000)]
    return sum(each["collections"] for each in gc.get_stats()) - before
async def main():
    collect_only_on_growth()
    print(collections_while_allocating())
    crowd = [[] for _ in range(1_000_000)]
    print(collections_while_allocating())
    del crowd
    print(collections_while_allocating())
asyncio.run(main())
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.split() == ["2", "0", "2"]
