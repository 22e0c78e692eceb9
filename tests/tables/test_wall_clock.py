"""This machine's clock is set back or forward in the middle of a game."""

import time
from datetime import timedelta

import pytest

from gofish_tui.tables.table import chat
from tests.support.tables import presence, setup, until

HOUR = 3600


@pytest.fixture
def set_clock(monkeypatch):
    def set_clock(seconds):
        monkeypatch.setattr(time, "time", lambda real=time.time: real() + seconds)

    return set_clock


async def test_a_turn_clock_and_a_held_seat_still_run_out(server, set_clock):
    server.set_terms(default_move_seconds=0.3, seat_hold_seconds=0.3)
    links = await server.table("human,human,human")
    slow = links[0].latest.views[None].turn
    await links[slow - 1].close()
    set_clock(-HOUR)
    await until(lambda: presence(links[slow], slow) == presence(links[slow], slow - 1) == "covered")


async def test_nobody_is_late_because_it_was_set_forward(server, set_clock):
    ann, _ = await server.table()
    set_clock(HOUR)
    await ann.say("still here")
    assert (presence(ann, 0), presence(ann, 1), ann.latest.position) == ("here", "here", (1, 0))


async def test_chat_is_not_refused(server, set_clock):
    ann, _ = await server.table()
    for number in range(chat.MAX_LINES_PER_WINDOW):
        await ann.say(str(number))
    set_clock(-HOUR)
    await server.skip(chat.RATE_WINDOW_SECONDS)
    await ann.say("again")
    assert ann.latest.chat[-1].text == "again"


async def test_dates_follow_it(server, set_clock):
    ann = await server.arrive("ann")
    today = (await ann.daily_log().standing()).day
    set_clock(24 * HOUR)
    await ann.open(setup())
    assert (await ann.daily_log().standing()).day == today + timedelta(1)
    assert len(await ann.unfinished()) == 1
