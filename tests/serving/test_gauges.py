import pytest

from gofish_tui.serving import load, token_bucket


def test_an_allowance_gives_a_burst_then_a_rate(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(token_bucket, "monotonic", lambda: clock[0])
    purse = token_bucket.TokenBucket()
    assert [purse.spend(1) for _ in range(7)] == [0, 0, 0, 1, 2, 2, 2]
    clock[0] = 3
    assert (purse.is_full, purse.spend(1), purse.spend(1)) == (False, 0, 1)
    clock[0] = 100
    assert purse.is_full and [purse.spend(1) for _ in range(4)] == [0, 0, 0, 1]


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
