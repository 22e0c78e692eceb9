"""Chat has the keys until it is closed, is seen on any screen, and gives way to the game."""

import pytest

from gofish_tui.tables.values.chat import MAX_CHAT_LENGTH
from gofish_tui.text import MAX_NAME_LENGTH
from gofish_tui.ui.table_kit.chat.fresh import RECENT_CHAT_SECONDS
from tests.support.screens import ENTER, ESC
from tests.support.tables import finish, move, setup, turn_of, until

PHONE = 51, 39
LONGEST = " ".join(f"word{number}" for number in range(30))[: MAX_CHAT_LENGTH - 1]


@pytest.fixture
def table(play, arrive):
    """Ann's screen and link, and Bo's link. It is Ann's turn."""

    async def table(size=(80, 24), coach=False, **options):
        ann = await arrive("Ann")
        own = await ann.open(setup("human,human")._replace(coach=coach), "pond")
        other = await (await arrive("Bo")).join("pond")
        while turn_of(own) is None:
            await move(other)
        return await play(own, size, who=ann, **options), own, other

    return table


def said(link):
    return [line.text for line in link.latest.chat]


@pytest.mark.parametrize("closes", [ESC, ENTER])
async def test_chat_stays_open_until_it_is_closed(table, clock, closes):
    ann, own, _ = await table()
    position = own.latest.position
    await ann.type("/", "hi", ENTER)
    clock.skip(5)
    await ann.type("two mins 23456789jqka", ENTER)
    assert said(own) == ["hi", "two mins 23456789jqka"] and own.latest.position == position
    await ann.type(closes)
    assert "Say something" not in ann.text and own.latest.position == position
    clock.skip(1)
    await ann.type(ENTER)
    assert own.latest.position > position


@pytest.mark.parametrize(("size", "touch"), [((80, 24), False), ((50, 20), False), (PHONE, True)])
async def test_someone_who_is_chatting_sees_their_turn_come(table, size, touch):
    ann, own, other = await table(size, touch=touch)
    while turn_of(own) is not None:
        await move(own)
    await ann.type("/", "half")
    await ann.sees("Waiting for Bo")
    assert "Your turn" not in ann.text
    while turn_of(own) is None:
        await move(other)
    await ann.sees("Your turn")
    assert "the chat to play" in ann.text and "Enter, or" not in ann.text and "half" in ann.text
    if touch:  # where its keyboard cannot hide it
        assert ann.find("Your turn")[1] < size[1] // 3


async def test_a_quick_phrase_leaves_the_line_being_written(table):
    ann, own, _ = await table()
    await ann.type("/", "half")
    await ann.click("So close!", rows=[-1])
    await ann.type(ann.mouse(ann.find("So close!", rows=[-1])), ENTER)  # a double click
    assert said(own) == ["So close!", "half"]


@pytest.mark.parametrize(
    "too_much", ["x" * 121, f"\x1b[200~{'x' * 121}\x1b[201~"], ids=["keys", "paste"]
)
async def test_the_limit_of_a_line_is_shown(table, too_much):
    ann, own, _ = await table()
    await ann.type("/", too_much)
    assert "limit is 120 characters" in ann.text and "Your turn" in ann.text
    await ann.type("\x7f")
    assert "119 of 120 characters" in ann.text
    await ann.type(ENTER)
    assert said(own) == ["x" * 119] and "120" not in ann.text


async def test_so_is_that_of_a_name(play):
    player = await play()
    await player.type("o", "x" * (MAX_NAME_LENGTH + 1))
    assert f"limit is {MAX_NAME_LENGTH} characters" in player.text


@pytest.mark.parametrize("size", [(80, 24), (50, 20)])
@pytest.mark.parametrize(("key", "title"), [("c", "review"), ("r", "Replay"), ("s", "Totals")])
@pytest.mark.slow
async def test_a_line_is_shown_on_whichever_screen_a_friend_is_reading(table, size, key, title):
    ann, own, other = await table(size)
    await finish(own, other)
    await ann.sees("Game over")
    await ann.type(key)
    await ann.sees(title)
    before = ann.text
    await other.say("Rematch?")
    await ann.sees("Bo: “Rematch?”")
    await other.say(LONGEST)
    await ann.sees(f"Bo: “{LONGEST}”")
    await ann.click("Bo: “word0")
    await until(lambda: ann.text == before, lambda: ann.text)


async def test_a_line_leaves_another_screen_by_itself(table, monkeypatch):
    monkeypatch.setattr("gofish_tui.ui.table_kit.chat.toast.RECENT_CHAT_SECONDS", 0.3)
    ann, _, other = await table()
    await ann.type("?")
    await other.say("Still there?")
    await ann.sees("Still there?")
    await until(lambda: "Still there?" not in ann.text and "How to play" in ann.line(0))


async def test_a_line_is_shown_while_the_memory_panel_has_its_place(table):
    ann, _, other = await table(coach=True)
    await ann.type("m")
    await other.say("Peeking?")
    await ann.sees("Bo: “Peeking?”")


async def test_old_lines_give_way_to_the_log_and_can_still_be_read(table, clock):
    ann, _, other = await table()
    before = ann.text
    for words in ("one", "two"):
        await other.say(words)
        await ann.sees(f"“{words}”")
    clock.skip(RECENT_CHAT_SECONDS)
    await until(lambda: ann.text == before, lambda: ann.text)
    await ann.type("/")
    assert "“one”" in ann.text and "“two”" in ann.text


@pytest.mark.parametrize(("leave", "come_back"), [("?", ESC), ("\x1b[O", "\x1b[I ")])
async def test_a_line_waits_for_a_player_who_is_looking_elsewhere(table, clock, leave, come_back):
    ann, own, other = await table()
    await ann.type(leave)
    await other.say("Still there?")
    await ann.sees("Still there?")
    clock.skip(2 * RECENT_CHAT_SECONDS)
    await ann.type(come_back)
    await move(own)
    await ann.settle()
    assert "Still there?" in ann.text


async def test_a_wide_table_has_room_to_keep_old_lines(table, clock):
    ann, own, other = await table((140, 40))
    await other.say("Good luck")
    await ann.sees("Good luck")
    clock.skip(2 * RECENT_CHAT_SECONDS)
    await move(own)
    await ann.settle()
    assert "Good luck" in ann.text
