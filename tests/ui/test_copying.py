"""What ``y`` copies can be selected by hand, where the terminal will not take it."""

import pytest

from gofish_tui.ui.terminal.terminal_app import is_tmux, mouse_mode_codes
from tests.support.screens import DOWN, ESC
from tests.support.tables import setup


def reports_mouse(player):
    sent = player.raw.decode()
    return sent.rfind(mouse_mode_codes(True)) >= sent.rfind(mouse_mode_codes(False))


@pytest.fixture
async def waiting(play, arrive):
    ann = await arrive("Ann")
    return await play(await ann.open(setup("human,human"), "pond"), who=ann)


@pytest.mark.parametrize(("in_tmux", "keys"), [(True, "y"), (False, "yy")])
async def test_the_invitation_can_be_selected(waiting, in_tmux, keys):
    waiting.app.in_tmux = in_tmux
    await waiting.type(*keys)
    lines = [line.rstrip() for line in waiting.lines]
    assert {*waiting.app.clipboard.splitlines()} <= {*lines} and "/t/pond" in waiting.text
    assert ("set-clipboard" in waiting.text) == in_tmux and not reports_mouse(waiting)
    await waiting.type(ESC)
    assert "Waiting for players" in waiting.text and reports_mouse(waiting)


async def test_the_mouse_comes_back_when_the_deal_closes_the_text(waiting, arrive):
    await waiting.type("y", "y")
    assert not reports_mouse(waiting)
    await (await arrive("Bo")).join("pond")
    await waiting.sees("books left")
    assert reports_mouse(waiting)


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"TERM": "tmux-256color"}, True),
        ({"TERM": "screen"}, True),
        ({"TERM": "xterm-256color", "TMUX": "/tmp/socket,1,0"}, True),
        ({"TERM": "xterm-256color"}, False),
    ],
)
def test_tmux_is_recognised(environment, expected):
    assert is_tmux(environment) == expected


async def test_in_mid_deal_the_menu_shows_and_copies_the_invitation(play, arrive):
    ann = await arrive("Ann")
    link = await ann.open(setup("human,human"), "pond")
    await (await arrive("Bo")).join("pond")
    player = await play(link, who=ann)
    await player.type(ESC, DOWN, DOWN)
    assert "http://fish.example/t/pond" in player.text
    await player.type("y")
    assert player.app.clipboard.startswith("http://fish.example/t/pond\nssh ")
