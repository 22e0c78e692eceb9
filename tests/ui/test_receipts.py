"""Input is for the screen that the player saw, as told by a terminal's answers."""

import re

import pytest

from tests.support.screens import ENTER, ESC
from tests.support.tables import move, setup, turn_of
from tests.ui.tables import asks, card, duel


def answers(player, since=0):
    """What a terminal would reply to the requests that it has been sent."""
    asked = re.findall(rb"\x1b\[(\d+);(\d+)H\x1b\[6n", player.raw[since:])
    return [f"\x1b[{int(row)};{int(column)}R" for row, column in asked]


@pytest.fixture
async def stalled(play, arrive):
    """Bo's terminal has answered so far. Then his turn comes, and it has not answered that."""
    link, bo = await (await arrive("Ann")).open(setup("human,human"), "pond"), await arrive("Bo")
    player = await play(await bo.join("pond"), who=bo)
    await player.type("".join(answers(player)))
    player.seen = len(player.raw)
    while turn_of(link) is not None:
        await move(link)
    await player.sees("Your turn")
    return player, link


async def test_keys_before_the_answer_are_dropped_and_those_after_it_play(stalled):
    player, link = stalled
    await player.type(ENTER * 3)
    assert asks(link, 1) == []
    await player.type("".join(answers(player, player.seen)) + ENTER)
    assert len(asks(link, 1)) == 1


async def test_a_lost_answer_costs_one_key_and_no_more(stalled):
    player, link = stalled
    lost = len(player.raw)
    await player.type(ENTER)
    await player.type(answers(player, lost)[0] + ENTER)
    assert len(asks(link, 1)) == 1


async def test_a_click_is_not_for_a_screen_that_has_not_been_seen(stalled):
    player, _ = stalled
    await player.type(ESC)
    await player.click("Quit")
    await player.click("Quit")  # the first would only show what it costs
    assert not player.running.done()
    await player.type("".join(answers(player, player.seen)))
    await player.click("Quit")
    await player.click("Quit")
    assert player.running.done()


async def test_typing_ahead_at_instant_speed_needs_no_answer_but_a_click_does(play, deal):
    link = await deal(duel(), None, "easy")
    player = await play(link)
    await player.type("".join(answers(player)), "kt")
    await player.click(card(player, "2"))
    assert asks(link) == ["1:K", "1:T"]


async def test_reports_that_were_not_asked_for_are_ignored(play, deal):
    link = await deal(duel(), None, "easy")
    player = await play(link)
    await player.type("\x1b[1;2R\x1b[9;9R\x1b[300;300R\x1b[0;0R", "k")
    await player.click(card(player, "T"))
    assert asks(link) == ["1:K", "1:T"]
