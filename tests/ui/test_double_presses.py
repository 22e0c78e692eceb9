"""A double click or tap is one action, even when another button has taken the first one's place."""

import pytest
from textual import events

from gofish_tui.ui.app import StartScreen
from gofish_tui.ui.terminal.input_queue import ButtonPress
from tests.support.screens import ENTER
from tests.support.tables import earn_a_rating, finish, setup
from tests.ui.tables import asks, card, duel
from tests.ui.test_receipts import answers
from tests.web.targets import targets_of

PHONE = 51, 39
PUZZLE = StartScreen(puzzle_level=1, puzzle_seed=7)
EXPLANATION = ": ask"


@pytest.fixture
def tap(clock):
    """Presses the page's button for a key, so long after the last input."""
    clock.stop()

    async def tap(player, key, after=2):
        clock.skip(after)
        press = ButtonPress(events.Key(key, None))
        press.time = clock()
        player.driver.process_message(press)
        await player.settle()

    return tap


@pytest.fixture
async def marked(play, clock):
    """A puzzle that is ready to be checked."""
    clock.stop()
    player = await play(opening=PUZZLE)
    await player.type(" ")
    clock.skip(2)
    return player


@pytest.mark.parametrize("gap", [0.1, 0.3, 0.6])
@pytest.mark.parametrize("second", ["n", "enter"])
async def test_a_double_tap_on_check_leaves_the_explanation(play, tap, second, gap):
    phone = await play(None, PHONE, opening=PUZZLE, touch=True)
    view = phone.app.screen.model.view
    await phone.type(view.held_ranks[0].lower(), "z")
    await tap(phone, "enter")
    await tap(phone, second, after=gap)
    assert EXPLANATION in phone.text
    await tap(phone, "n")
    assert EXPLANATION not in phone.text


async def test_a_double_tap_on_the_menu_leaves_it_open(play, deal, tap):
    phone = await play(await deal(duel(), None, "easy"), PHONE, touch=True)
    await tap(phone, "escape")
    await tap(phone, "escape", after=0.2)
    assert "Leave this game" in phone.text


async def test_a_double_click_on_check_leaves_the_screen_as_one_click_does(marked, clock):
    click = marked.mouse(marked.find("check", rows=[-1]))
    await marked.type(click)
    checked = marked.text
    clock.skip(0.2)
    await marked.type(click)
    assert EXPLANATION in checked and marked.text == checked


async def test_a_second_enter_leaves_the_explanation(marked, clock):
    for gap, shown in ((0, True), (0.3, True), (2, False)):
        clock.skip(gap)
        await marked.type(ENTER)
        assert (EXPLANATION in marked.text) == shown


async def test_an_explanation_that_a_slow_link_has_not_shown_is_not_skipped(marked, clock):
    await marked.type("".join(answers(marked)), ENTER)
    clock.skip(2)
    await marked.type(ENTER)
    assert EXPLANATION in marked.text


@pytest.mark.parametrize("key", ["h", "m"])
async def test_a_double_tap_does_not_answer_its_own_warning(play, session, deal, tap, key):
    await earn_a_rating(session)
    phone = await play(link := await deal(duel(), None, "easy"), PHONE, touch=True)
    await tap(phone, key)
    await tap(phone, key, after=0.25)
    assert link.latest.rated and "again to go on" in phone.words
    await tap(phone, key)
    assert not link.latest.rated


async def test_a_double_tap_discards_no_saved_game(play, session, tap):
    await (await session.open(setup())).close()
    phone = await play(None, PHONE, touch=True)
    await tap(phone, "g")
    await tap(phone, "d")
    await tap(phone, "d", after=0.3)
    assert len(await session.unfinished()) == 1


async def test_a_double_tap_on_a_button_plays_no_card_that_was_beneath_it(play, deal, tap, clock):
    phone = await play(link := await deal(duel(), None, "easy"), PHONE, touch=True)
    king = targets_of(phone.app)["rank('K')"].offset
    await tap(phone, "h")
    clock.skip(0.2)
    await phone.type(phone.mouse(king))
    assert asks(link) == []


async def test_a_double_click_takes_back_one_move(play, deal, clock):
    player = await play(link := await deal(duel(), None, "easy"))
    await player.click(card(player, "K"))
    await player.click(card(player, "T"))
    clock.stop()
    await player.click("undo")
    clock.skip(0.2)
    await player.type(player.mouse("undo"))
    assert asks(link) == ["1:K"]


async def test_quick_taps_still_step_through_a_replay(play, session, tap):
    await finish(link := await session.open(setup()))
    phone = await play(link, PHONE, touch=True)
    await tap(phone, "r")
    for gap in (2, 0.15, 0.15):
        await tap(phone, "right", after=gap)
    assert "After move 3 " in phone.text
