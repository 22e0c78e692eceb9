"""Input is for the screen that the player saw, as told by a terminal's answers."""

import asyncio
import re

import pytest

from gofish_tui.ui.terminal.input_queue import OVERDUE_RECEIPT_WAIT_SECONDS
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
    assert not player.running.done()
    await player.type("".join(answers(player, player.seen)))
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


async def test_a_terminal_that_stops_answering_is_told_and_plays_within_seconds(stalled, clock):
    player, link = stalled
    await player.type(ENTER)
    assert (
        asks(link, 1) == [] and "terminal was behind" in player.text and "Your turn" in player.text
    )
    clock.skip(2)
    await player.type(ENTER)
    assert len(asks(link, 1)) == 1 and "terminal was behind" not in player.text


async def test_a_terminal_that_has_missed_hundreds_of_requests_plays_once_it_answers(stalled):
    player, link = stalled
    for _ in range(900):
        player.app.receipts.request()
    await player.type(ESC, ESC)
    await player.type(answers(player)[-1])
    await player.click("Your turn")
    assert len(asks(link, 1)) == 1


@pytest.mark.parametrize("wrong", ["\x1b[1;1R", "\x1b[9;9R", "one place short"])
@pytest.mark.slow
async def test_a_terminal_that_answers_wrongly_is_found_out_once(play, deal, clock, wrong):
    link = await deal(duel(), None, "easy")
    player = await play(link)
    await player.type("".join(answers(player)), "k")

    async def click(rank):
        short = re.sub(r"\d+(?=R)", lambda column: str(int(column[0]) - 1), answers(player)[-1])
        await player.type(short if wrong == "one place short" else wrong)
        await player.click(card(player, rank))

    await click("T")
    assert asks(link) == ["1:K"]
    await click("T")
    await click("2")
    assert asks(link) == ["1:K", "1:T", "1:2"]


async def test_a_terminal_that_answers_again_is_believed_again(play, deal):
    link = await deal(duel(), None, "easy")
    player = await play(link)
    await player.type("".join(answers(player)), "k")
    for _ in range(2):
        await player.click(card(player, "T"))
    await player.type(answers(player)[-1], "u")
    await player.click(card(player, "T"))
    assert asks(link) == ["1:K"]


@pytest.mark.parametrize("keys", [1, 40])
@pytest.mark.slow
async def test_a_link_that_stalls_twice_plays_no_move(stalled, clock, keys):
    """Each stall ends with what was typed in it. Behind many keys, the answer is not yet read."""
    player, link = stalled
    clock.skip(60)
    await player.type(ENTER * keys)
    clock.skip(60)
    player.send(ENTER * keys)
    if keys > 1:
        await player.settle()
    else:
        await asyncio.sleep(OVERDUE_RECEIPT_WAIT_SECONDS / 4)  # the round trip
    await player.type("".join(answers(player, player.seen)))
    assert asks(link, 1) == []
    await player.type(ENTER)
    assert len(asks(link, 1)) == 1
