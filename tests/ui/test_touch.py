"""What must hold on every screen of a phone. A page keeps FINGER's cells at 44 px or more."""

import re

import pytest

from gofish_tui.tables.values.chat import MAX_CHAT_LENGTH
from gofish_tui.ui.app import StartScreen
from gofish_tui.ui.art.canvas import MIN_TAP_SIZE
from gofish_tui.ui.table_kit.piece import Piece
from gofish_tui.ui.widgets.canvas_widget import CanvasWidget
from gofish_tui.ui.widgets.field import Field
from gofish_tui.ui.widgets.menu import Menu
from tests.support.decks import stacked
from tests.support.screens import DOWN, ENTER, ESC, LEFT, RIGHT, TAB
from tests.support.tables import finish, move, setup, turn_of
from tests.ui import tour
from tests.ui.tables import asks
from tests.web.targets import targets_of, targets_on

UPRIGHT, TURNED = (51, 39), (91, 21)
KEY_WORDS = re.compile(
    r"\b(Enter|Esc|esc|Space|Tab|PgUp|[Pp]ress|[Cc]lick|[Kk]eys?|[Kk]eyboard)\b"
    r"|\[\w\]|\([a-z]\)|[←→] |\b[b-z] (draws|to)\b"
)
#: Each stop: the keys that lead there from the last, and words that show it was reached.
STOPS = [
    ("", "Here now"),
    ("j", "Code"),
    (f"{ESC}|o", "Portrait"),
    (f"{ESC}|?", "How to play"),
    (TAB, "Tap a card"),
    (f"{ESC}|s", "Totals"),
    (TAB, "Deluxe"),
    (TAB, "Leaders"),
    (f"{ESC}|g", "Saved games"),
    ("d", "Tap Discard again"),
    (f"{ESC}|p", "Puzzle"),
    (f" |{ENTER}", "Puzzle"),
    (f"{ESC}|t|{LEFT * 2}{DOWN * 5}{RIGHT}{DOWN}", "Lucky"),
    (ENTER, "Waiting for players"),
    ("i", "Invite someone"),
    (f"{ESC}|g", "Change the game"),
    (f"{ESC}|{ESC}|l|j|pond{ENTER}", "Your turn"),
    ("/", "Say something"),
    (f"{ESC}|p", "People at this table"),
    (f"{ESC}|{ESC}", "Back to the table"),
    (f"l|j|kelp{ENTER}", "· draw"),
    ("m", "%"),
    (f"{ESC}|l|j|lake{ENTER}", "Your turn"),
    (f"{ESC}|l|j|done{ENTER}", "Game over"),
    ("c", "review"),
    (f"{ESC}|r", "The deal"),
]


def small_controls(screen):
    sizes = {}
    for widget in screen.query("*"):
        if not all(each.display for each in widget.ancestors_with_self):
            continue
        if isinstance(widget, Piece) and widget.group:  # the table top has counted it
            continue
        if isinstance(widget, CanvasWidget):
            sizes |= {(widget, act): at.size for act, at in targets_on(widget).items()}
        elif isinstance(widget, Field):
            sizes[widget] = widget.outer_size
        elif isinstance(widget, Menu):
            for item, option in zip(widget.items, widget.options, strict=True):
                if item.action:
                    sizes[item.action] = widget.size.width, len(option.prompt.split())
    return {
        key: size
        for key, size in sizes.items()
        if size[0] < MIN_TAP_SIZE[0] or size[1] < MIN_TAP_SIZE[1]
    }


@pytest.mark.parametrize("size", [UPRIGHT, TURNED])
@pytest.mark.slow
async def test_every_control_is_as_large_as_a_finger_and_no_text_names_a_key(play, arrive, size):
    visitor = await tour.furnish_server(arrive)
    await finish(await visitor.open(setup("human,easy", game="deluxe", target=99), "done"))
    await visitor.open(setup("human,easy,easy,easy,easy", game="deluxe"), "lake")
    await visitor.open(setup("human,easy,easy", game="split"), "kelp")
    visitor.override(lessons=1)
    player = await play(None, size, who=visitor, touch=True)
    async for words in tour.follow(player, STOPS):
        assert not small_controls(player.app.screen), words
        assert not KEY_WORDS.findall(player.words), player.text
        for menu in player.app.screen.query(Menu):
            assert not [each.note for each in menu.items if KEY_WORDS.search(each.note)]
        notes = [getattr(each, "note", "") for each in player.app.screen.focus_chain]
        assert not list(filter(KEY_WORDS.search, notes))


@pytest.fixture
async def pair(play, arrive):
    """Ann's link, and Bo's phone at her table."""

    async def pair(size=UPRIGHT, deck="standard"):
        link = await (await arrive("Ann")).open(setup("human,human")._replace(deck=deck), "pond")
        bo = await arrive("Bo")
        await bo.choose_portrait("cat")
        return link, await play(await bo.join("pond"), size, who=bo, touch=True)

    return pair


async def test_a_warning_is_shown_before_its_row_acts(pair, clock):
    link, phone = await pair(deck="pictures")
    clock.stop()
    await phone.type(ESC)
    await phone.click("Leave this game")
    await phone.type(phone.mouse("Leave this game"))  # half of a double tap
    assert "a bot covers" in phone.words and link.latest.seats[1].presence == "here"
    await phone.click("Leave this game")
    await phone.sees("Here now")


async def test_the_lobby_says_whose_table_it_is(play, arrive):
    opener = await arrive("Grandmother")
    await opener.open(setup("human,human,easy", book_size=2, lucky_draw="match"), public=True)
    phone = await play(None, UPRIGHT, who=await arrive("Bo"), touch=True)
    assert phone.find("1 free")[1] == phone.find("Grandmother, ", range(6, 30))[1] + 1


@pytest.mark.parametrize("size", [UPRIGHT, TURNED])
async def test_all_of_a_long_chat_line_can_be_read(pair, size):
    link, phone = await pair(size)
    said = " ".join(f"word{number}" for number in range(30))[: MAX_CHAT_LENGTH - 1]
    await link.say(said)
    await phone.sees("Ann: “word0 word1")
    await phone.type("/")
    assert f"Ann: “{said}”" in phone.words


async def test_a_tap_that_closes_the_chat_makes_no_move(pair):
    link, phone = await pair()
    while turn_of(link) is not None:
        await move(link)
    await phone.sees("Your turn")
    position = link.latest.position
    await phone.type("/", "half")
    await phone.click((25, 29))
    assert link.latest.position == position and "half" not in phone.text
    await phone.click((25, 29))
    assert link.latest.position > position


async def test_half_a_name_is_not_kept_when_the_deal_comes(play, arrive):
    ann = await arrive("Ann")
    player = await play(await ann.open(setup("human,human"), "pond"), who=ann)
    await player.type("o", "Anna-Ma")
    await (await arrive("Bo")).join("pond")
    await player.sees("books")
    assert ann.settings.name == "Ann"


async def tap_card(player, rank):
    region = targets_of(player.app)[f"rank('{rank}')"]
    await player.click(tuple(map(int, region.center)))


def three():
    return stacked("2234TKK", "TK56789", "56789JQ", stock="AA")


async def test_a_tap_on_a_face_asks_nothing_until_the_player_has_picked_a_card(play, deal):
    link = await deal(three(), None, "easy", "easy")
    phone = await play(link, UPRIGHT, touch=True)
    await tap_card(phone, "K")
    phone = await play(link, UPRIGHT, touch=True)  # as after a reconnect
    for asked in ([], ["1:K"]):
        assert "Tap a card" in phone.text
        await phone.click("Bo")
        assert asks(link) == asked and "Pick a card" in phone.text
        await tap_card(phone, "T" if asked else "K")
        await phone.click("Bo")
    assert asks(link) == ["1:K", "1:T"]


@pytest.mark.parametrize("touch", [True, False])
async def test_a_tap_on_a_card_that_only_skips_leaves_no_other_card_picked(
    play, deal, session, clock, touch
):
    link = await deal(three(), None, "easy", "easy")
    player = await play(link, UPRIGHT, touch=touch)
    session.override(speed="normal", motion=False)
    clock.stop()
    await tap_card(player, "T")
    await player.click("Bo")
    assert "Your turn" not in player.text
    await tap_card(player, "K")
    assert "Your turn" in player.text
    await player.click("Bo")
    assert asks(link) == ["1:T"]


async def test_a_puzzle_picks_no_card_for_a_finger(play):
    phone = await play(
        None, UPRIGHT, opening=StartScreen(puzzle_level=1, puzzle_seed=7), touch=True
    )
    view = phone.app.screen.model.view
    await phone.click(view.players[view.opponents[0]])
    assert "Pick a card" in phone.text and "Marked" not in phone.text
