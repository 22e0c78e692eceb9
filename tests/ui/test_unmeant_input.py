"""No key or click makes a move that was not meant, however it is repeated, delayed or mistyped."""

import asyncio
import re

import pytest

from gofish_tui.tables.table import chat
from gofish_tui.ui.app import StartScreen
from tests.support.decks import stacked
from tests.support.screens import DOWN, END, ENTER, ESC, HOME, LEFT, RIGHT, TAB, UP
from tests.support.tables import finish, move, setup, turn_of, until
from tests.ui.tables import SUITS, asks, card, duel, four


@pytest.fixture
def paced(play, session, clock):
    """At normal speed, with the clock stopped, so that a test says how far apart its keys are."""

    async def paced(link):
        session.override(speed="normal", motion=False)
        clock.stop()
        return await play(link)

    return paced


async def repeat(player, clock, typed, gaps):
    """A key that waits to see if it is held must find its next repeat waiting."""
    player.send(typed)
    for gap, following in zip(gaps, [*gaps[1:], 1], strict=True):
        if gap > 0.1 or following > 0.1:
            await player.settle()
        clock.skip(gap)
        player.send(typed)
    await player.settle()


@pytest.mark.parametrize("turns", [0, 5, 22])
async def test_a_resize_may_come_at_any_point_of_opening_a_table(play, turns):
    player = await play()
    player.send(ENTER)
    for size in ((140, 40), (50, 20), (10, 5), (100, 30)):
        for _ in range(turns):
            await asyncio.sleep(0)
        player.set_size(*size)
    await player.settle()
    await player.sees("Your turn")
    assert "menu" in player.line(29)


@pytest.mark.parametrize(
    ("way", "speed"),
    [("Enter", "normal"), ("Enter", "instant"), ("the prompt", "normal"), ("a card", "instant")],
)
async def test_what_lifts_a_cover_never_plays(paced, deal, session, clock, speed, way):
    link = await deal(duel(), None, None)
    player = await paced(link)
    session.override(speed=speed)
    typed = {"Enter": ENTER, "the prompt": player.mouse("when only")}.get(way)
    await repeat(player, clock, typed or player.mouse((40, 16)), [0.12, 0, 0.5, 1, 1, 0.3])
    assert "Your turn" in player.text and asks(link) == []
    clock.skip(1)
    await player.type("k")
    assert asks(link) == ["1:K"]


async def test_a_click_on_a_card_plays_once_the_clicks_at_the_cover_have_paused(play, deal):
    link = await deal(duel(), None, None)
    player = await play(link)
    for asked in (0, 1):
        await player.click((40, 16))
        assert len(asks(link)) == asked


@pytest.mark.parametrize(("key", "first_repeat"), [(ENTER, 0.03), (ENTER, 0.25), ("k", 0.66)])
async def test_a_held_key_asks_once(paced, deal, clock, key, first_repeat):
    link = await deal(stacked("KK23456", "K234567", stock="AA"), None, "easy")
    player = await paced(link)
    await repeat(player, clock, key, [first_repeat, *[0.03] * 8])
    await repeat(player, clock, key, [0.15] * 4)
    assert len(asks(link)) == 1


async def test_a_key_pressed_again_on_purpose_asks_again(paced, deal, clock):
    link = await deal(stacked("KK23456", "K234567", stock="AA"), None, "easy")
    player = await paced(link)
    for key in (ENTER, " ", ENTER, " ", ENTER):
        clock.skip(0.25)
        await player.type(key)
    assert len(asks(link)) == 3


async def test_a_held_key_takes_back_one_move(paced, deal, clock):
    link = await deal(duel(), None, "easy")
    player = await paced(link)
    for key in "k t ":
        clock.skip(1)
        await player.type(key)
    await repeat(player, clock, "u", [0.15] * 3)
    assert asks(link) == ["1:K"]


async def test_a_key_during_pacing_skips_and_makes_no_unseen_move(paced, deal, clock):
    link = await deal(duel(), None, "easy")
    player = await paced(link)
    await player.type("k")
    assert "Your turn" not in player.text
    player.send("t2t", at=clock())
    clock.skip(0.01)
    await player.settle()
    assert "Your turn" in player.text and asks(link) == ["1:K"]
    clock.skip(1)
    await player.type("t")
    assert asks(link) == ["1:K", "1:T"]


@pytest.mark.parametrize("speed", ["instant", "normal"])
async def test_a_double_click_asks_once_though_the_hand_shifts(paced, deal, session, clock, speed):
    link = await deal(stacked("2223456", "2345678", stock="AA"), None, "easy")
    player = await paced(link)
    session.override(speed=speed)
    x, y = card(player, "3")
    await repeat(player, clock, player.mouse((x - 8, y)), [0.15, 0.15])
    assert asks(link) == ["1:2"]


async def test_a_double_click_on_a_menu_does_nothing_on_the_next_screen(play, session, clock):
    clock.stop()
    player = await play()
    where = player.find("Settings")
    await player.click(where)
    shown, before = player.text, session.settings
    await player.type(ESC)
    clock.skip(1)
    await repeat(player, clock, player.mouse((where[0] + 12, where[1])), [0.15])
    assert player.text == shown and session.settings == before


async def test_only_the_left_button_acts(play, deal):
    link = await deal(duel(), None, "easy")
    player = await play(link)
    await player.type(player.mouse(card(player, "K"), 2), player.mouse("help", 1), ESC)
    await player.type(player.mouse("Leave this game", 2))
    assert asks(link) == [] and "Leave this game" in player.text


@pytest.mark.parametrize("order", ["{focus}{click}", "{click}{focus}"])
async def test_the_click_that_focuses_the_window_only_focuses_it(play, deal, order):
    link = await deal(duel(), None, "easy")
    player = await play(link)
    king = card(player, "K")
    await player.type("\x1b[O", order.format(focus="\x1b[I", click=player.mouse(king)))
    assert asks(link) == []
    await player.click(king)
    assert asks(link) == ["1:K"]


async def test_keys_work_in_a_field_after_the_window_has_lost_focus(play, session):
    player = await play()
    await player.type("o", "Jo", "\x1b[O", "\x1b[I", "hn", ENTER)
    assert session.settings.name == "John"


CORRECTIONS = [
    (["good luk", "\x1b\x7f", "luck, take that jack"], "good luck, take that jack"),
    (["one two", "\x1bb", "\x1bb", "\x1bd", "1", "\x1bf", "!"], "1two!"),
    (["jack", "\x1bk", "\x1b\r", "s"], "jacks"),
    ([f"helo{LEFT}l"], "hello"),
    ([f"fish{HOME}go {END}!"], "go fish!"),
    ([f"abcd{LEFT * 3}\x1b[3~{RIGHT}\x7f"], "ad"),
    (["good luck \x17game"], "good game"),
    (["\x1b[200~one\ntwo\x07 k\x1b[201~"], "one two k"),
    (["\x1b[200~" + "魚" * 200 + "\x1b[201~", "x"], "魚" * 120),
    (["می\u200cروم ကျော်"], "می\u200cروم ကျော်"),
    (["half", ESC, "/", " said"], "half said"),
]


@pytest.mark.slow
async def test_a_line_of_chat_can_be_corrected_and_makes_no_move(play, arrive, monkeypatch):
    monkeypatch.setattr(chat, "MAX_LINES_PER_WINDOW", len(CORRECTIONS))
    ann = await arrive("ann")
    link = await ann.open(setup("human,easy"))
    player, position = await play(link, who=ann), link.latest.position
    for bursts, said in CORRECTIONS:
        await player.type("/", *bursts, ENTER, ESC)
        assert link.latest.chat[-1].text == said and link.latest.position == position


async def test_alt_with_a_key_and_a_paste_do_nothing_outside_a_field(play, deal):
    player = await play(await deal(duel(), None, "easy"))
    before = player.text
    await player.type("\x1bk", "\x1b\r", "\x1b?", "\x1b[200~k\r\x1b[201~")
    assert player.text == before


async def test_the_arrows_move_through_a_seats_name(play, session):
    player = await play()
    await player.type("n", DOWN * 3, f"Jhn{LEFT}{LEFT}o", ENTER, DOWN + ENTER)
    seat = session.settings.setup.seats[1]
    assert (seat.name, seat.level) == ("John", "medium")


@pytest.mark.parametrize("way", [f"n{DOWN * 2}", "j", f"{ENTER}/"])
async def test_the_terminals_cursor_is_where_an_input_method_should_draw(play, arrive, way):
    player = await play(who=await arrive("ann"))
    await player.type(way, "さくら")
    x, y = player.find("さくら", range(1, 24))
    player.raw += b"\x1b[0m"  # or the screen would stop short of the frame's last move
    assert (player.screen.cursor.x, player.screen.cursor.y) == (x + 6, y)


async def test_at_a_table_of_two_one_key_is_the_ask(play, deal):
    link = await deal(duel(), None, "easy")
    player = await play(link)
    for typed in (LEFT * 2 + ENTER, "t", "T", "0", "10", "Ｔ", "１０"):
        await player.type(typed)
        assert asks(link) == ["1:T"], typed
        await player.type("u")
        assert asks(link) == []


async def test_at_a_larger_table_it_takes_two(play, deal):
    link = await deal(four(), None, "easy", "easy", "easy")
    player = await play(link)
    await player.type("k", "k7z", "kv")
    assert asks(link) == []
    for typed in (f"k{TAB}{ENTER}", "kx"):
        await player.type(typed)
        assert asks(link) == ["2:K"], typed
        await player.type("u")
        assert asks(link) == []


async def test_a_key_that_cannot_play_says_why(play, deal):
    link = await deal(duel(), None, "easy")
    player = await play(link)
    press = "Press the key beneath a card: 2 3 4 5 t k"
    for key, why in (("о", press), ("9", "no nines"), ("(", press), ("d", "only after a miss")):
        await player.type(key)
        assert why in player.text and "Your turn" in player.text
    assert asks(link) == []


@pytest.mark.parametrize("way", ["", "p"])
async def test_another_alphabet_is_told_what_to_press_on_other_screens(play, way):
    player = await play()
    await player.type(way, "т")
    assert "Latin letters" in player.words
    await player.type(DOWN)
    assert "Latin letters" not in player.words


async def test_capitals_act_as_small_letters_except_in_a_field(play, session):
    player = await play()
    await player.type("N")
    assert "New game" in player.line(0)
    await player.type(DOWN * 2, "McCoy", ENTER)
    assert session.settings.name == "McCoy"


async def test_a_watcher_who_tries_to_chat_is_told_why_not(play, arrive):
    await (await arrive("ann")).open(setup("human,easy"), "pond")
    bo = await arrive("bo")
    link = await bo.watch("pond")
    player = await play(link, who=bo)
    await player.type("/", "can I play? just say")
    assert re.search("[Ww]atch", player.words) and "How to play" not in player.text
    await player.type(ENTER, "just one game")
    assert "Waiting for ann" not in player.text
    await player.type(ENTER, ENTER)
    assert "Waiting for ann" in player.text and not link.latest.waiting


async def test_a_burst_is_handled_in_order_across_screens(play, deal):
    link = await deal(duel(), None, "easy")
    await (await play(link)).type("?q\x1bks2\x1b\x1bo\x1b\x1bt2")
    assert asks(link) == ["1:K", "1:T", "1:2"]


async def test_a_burst_from_home_reaches_the_table(play, session):
    player = await play()
    await player.type(f"n{RIGHT * 2}{DOWN * 2}Zoë{ENTER}h{ENTER}")
    assert "Deluxe" in player.line(0) and len(asks(player.app.screen.link)) == 1
    assert session.settings.name == "Zoë"


@pytest.mark.slow
@pytest.mark.parametrize(
    "keys",
    [
        ["n", *[DOWN] * 5, RIGHT, DOWN, RIGHT],  # into the house rules, once they are shown
        ["n", DOWN, RIGHT, RIGHT, *[DOWN] * 4, "Di"],  # into a seat that has just been added
        ["n", DOWN, RIGHT, *[TAB] * 5, "Di"],
        ["n", *[DOWN] * 5, RIGHT, *[UP] * 6],  # to a last row that has been pushed out of view
        ["?", TAB, END, UP],
    ],
)
async def test_a_burst_does_what_its_keys_do_one_at_a_time(play, monkeypatch, keys):
    monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 0.1)  # so that keys can outrun frames
    slow = await play(None, (60, 20))
    await slow.type(*keys)
    fast = await play(None, (60, 20))
    await fast.type("".join(keys))

    def outcome(player):
        """A form's summary and current row, wherever that has scrolled to; else the whole page."""
        rows = [line[:-2] for line in player.lines if line.startswith(" ►")]
        return player.lines[0], rows or player.text

    await until(lambda: outcome(fast) == outcome(slow), lambda: f"{fast.text}\n{slow.text}")


async def test_a_burst_plays_on_from_a_result_and_through_chat(play, arrive):
    ann = await arrive("ann")
    link = await ann.open(setup("human,easy"))
    await finish(link)
    await (await play(link, who=ann)).type(f"r{RIGHT}\x1bn/hi{ENTER * 2}h{ENTER}/bye{ENTER}")
    assert link.latest.deal == 2 and len(asks(link)) == 1
    assert [line.text for line in link.latest.chat] == ["hi", "bye"]


async def test_nothing_is_played_while_the_window_is_too_small(play, deal):
    link = await deal(duel(), None, "easy")
    player = await play(link)
    before = player.text
    await player.resize(40, 12)
    await player.type("k", ENTER)
    assert "Too small" in player.text and not re.search(SUITS, player.text)
    await player.resize(80, 24)
    assert player.text == before and asks(link) == []


async def test_words_meant_for_a_field_that_was_taken_away_make_no_move(play, arrive, clock):
    ann = await arrive("ann")
    link = await ann.open(setup("human,human"), "pond")
    player = await play(link, who=ann)
    clock.stop()
    await player.type("o", "Ann ")
    other = await (await arrive("bo")).join("pond")
    while turn_of(link) is None:
        await move(other)
    await player.sees("Your turn")
    for key in f"Jackets{ENTER}":
        clock.skip(0.5)
        await player.type(key)
    assert asks(link) == [] and "Your turn" in player.text
    await player.type(ENTER)
    assert len(asks(link)) == 1


async def test_what_was_copied_can_be_pasted_as_one_line(play, arrive):
    ann = await arrive("ann")
    player = await play(await ann.open(setup("human,human"), "pond"), who=ann)
    await player.type("y/\x16")
    assert "/t/pond ssh -t" in player.text


async def test_a_held_key_discards_no_saved_game(play, session, clock):
    for _ in range(2):
        await (await session.open(setup())).close()
    player = await play()
    clock.stop()
    await player.type("g")
    await repeat(player, clock, "d", [0.5, *[0.03] * 4])
    assert len(await session.unfinished()) == 2


async def test_a_held_key_does_not_dismiss_a_puzzles_answer(play, clock):
    player = await play(opening=StartScreen(puzzle_level=1, puzzle_seed=7))
    clock.stop()
    await player.type(" ")
    await repeat(player, clock, ENTER, [0.12])
    assert ": ask" in player.text


@pytest.mark.parametrize("second", [(0, 0), (12, 0)], ids=["same card", "another card"])
async def test_two_taps_that_skip_an_animation_make_no_move(paced, deal, clock, second):
    link = await deal(duel(), None, "easy")
    player = await paced(link)
    x, y = card(player, "3")
    await player.type("k")
    clock.skip(0.05)
    await player.type(player.mouse((x, y)))
    clock.skip(0.5)
    await player.type(player.mouse((x + second[0], y)))
    assert "Your turn" in player.text and asks(link) == ["1:K"]
    await player.click(card(player, "T"))
    assert asks(link) == ["1:K", "1:T"]


@pytest.mark.parametrize("opens", [f"/hello{ENTER}", ESC])
@pytest.mark.parametrize("speed", ["instant", "normal"])
async def test_a_second_enter_after_a_chat_line_or_a_menu_makes_no_move(
    play, arrive, clock, opens, speed
):
    ann = await arrive("ann")
    player = await play(link := await ann.open(setup("human,easy")), who=ann)
    await player.sees("Your turn")
    ann.override(speed=speed)
    clock.stop()
    await player.type(opens, ENTER)
    clock.skip(0.25)
    await player.type(ENTER)
    assert "Your turn" in player.text and asks(link) == []
    clock.skip(1)
    await player.type(ENTER)
    assert len(asks(link)) == 1


@pytest.mark.parametrize("button", [128, 129, 131, 144, 256])
async def test_a_mouses_extra_buttons_do_nothing(play, deal, button):
    player = await play(link := await deal(duel(), None, "easy"))
    await player.type(player.mouse(card(player, "K"), button))
    assert asks(link) == []
