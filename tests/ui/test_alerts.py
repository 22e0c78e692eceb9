"""What reaches a player who is looking at another window, and terminals that draw differently."""

import pytest

from gofish_tui.ui.terminal.depth import ColourDepth, detect_colour_depth
from tests.support.screens import ESC
from tests.support.tables import move, setup, turn_of
from tests.ui.tables import duel

TITLE, NOTIFICATION = b"\x1b]2;Your turn", b"\x1b]9;"
SAVE, RESTORE = b"\x1b[22;2t", b"\x1b[23;2t"


@pytest.fixture
def wait_for_turn(play, arrive):
    async def wait_for_turn(typed="", **settings):
        link, bo = (
            await (await arrive("Ann")).open(setup("human,human"), "pond"),
            await arrive("Bo"),
        )
        bo.override(**settings)
        player = await play(await bo.join("pond"), who=bo)
        await player.type(typed)
        assert TITLE not in player.raw
        while turn_of(link) is not None:
            await move(link)
        await player.sees("Your turn")
        return player

    return wait_for_turn


@pytest.mark.parametrize("focused", [False, True])
async def test_the_title_tells_of_a_turn_and_so_does_a_notification_if_unfocused(
    wait_for_turn, focused
):
    player = await wait_for_turn("\x1b[I" if focused else "\x1b[O")
    assert SAVE + TITLE in player.raw and player.raw.count(NOTIFICATION) == (not focused)


@pytest.mark.parametrize("way_out", ["\x03", f"{ESC}l"], ids=["quit", "leave"])
async def test_the_title_is_restored(wait_for_turn, way_out):
    player = await wait_for_turn()
    await player.type(*way_out)
    if way_out == "\x03":
        await player.running
    assert player.raw.count(SAVE) == player.raw.count(RESTORE) == 1


async def test_the_setting_turns_both_off(wait_for_turn):
    player = await wait_for_turn("\x1b[O", alerts=False)
    assert b"\x1b]" not in player.raw


async def test_bots_will_wait_so_they_bring_no_alert(play, deal):
    player = await play(await deal(duel(), None, "easy"))
    await player.type("\x1b[O", "2")
    assert "Your turn" in player.text and b"\x1b]" not in player.raw


@pytest.mark.parametrize(("column", "falls_back"), [(3, False), (4, True), (5, True)])
async def test_a_terminal_that_draws_signs_too_wide_gets_ascii(
    play, deal, session, column, falls_back
):
    player = await play(await deal(duel(), None, "easy"))
    assert "\x1b[15;1H▄♠\x1b[6n".encode() in player.raw
    await player.type(f"\x1b[15;{column}R")
    assert player.text.isascii() == ("too wide" in player.words) == falls_back
    assert "Your turn" in player.text and not (await session._store.settings("local"))


@pytest.mark.parametrize(
    ("environment", "depth"),
    [
        ({"TERM": "screen", "COLORTERM": "truecolor"}, ColourDepth.EIGHT_BIT),
        ({"TERM": "screen.xterm-256color", "COLORTERM": "truecolor"}, ColourDepth.EIGHT_BIT),
        ({"TERM": "screen.xterm-kitty"}, ColourDepth.SIXTEEN),
        ({"TERM": "screen-256color", "COLORTERM": "truecolor", "TMUX": "/x"}, ColourDepth.TRUE),
    ],
)
def test_gnu_screen_is_never_sent_true_colour(environment, depth):
    assert detect_colour_depth(environment) is depth
