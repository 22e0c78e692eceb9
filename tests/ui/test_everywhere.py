"""What must hold on every screen."""

import asyncio
import re
from functools import cache
from itertools import product

import pytest

from gofish_tui.tables.values.settings import THEMES
from gofish_tui.ui.table_kit.table_top_screen import TableTopScreen
from gofish_tui.ui.terminal.depth import ColourDepth
from gofish_tui.ui.widgets.canvas_widget import CanvasWidget
from tests.support.screens import DOWN, END, ESC, RIGHT
from tests.support.tables import setup
from tests.ui import tour
from tests.ui.tables import four


@cache
def contrast(*colours):
    """As WCAG defines it."""

    def luminance(colour):
        parts = (part / 255 for part in bytes.fromhex(colour))
        linear = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
        return sum(p * weight for p, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def faint_text(player):
    """The colours of any words that have a contrast of less than 4.5 to 1."""
    cells = {cell for row in player.screen.buffer.values() for cell in row.values()}
    signs = [cell for cell in cells if cell.data.isalnum() or cell.data in {*"♣♦♥♠►◄%?“”"}]
    assert signs
    return {(cell.fg, cell.bg): cell.data for cell in signs if contrast(cell.fg, cell.bg) < 4.5}


# The first, dark in true colour, is measured on the whole tour below.
@pytest.mark.parametrize(
    ("theme", "depth"), [*product(THEMES, (ColourDepth.TRUE, ColourDepth.EIGHT_BIT))][1:]
)
@pytest.mark.slow
async def test_text_is_readable_in_every_theme(play, session, arrive, theme, depth):
    look = {"theme": theme, "depth": depth, "four_colour": True}
    async for player, stop in tour.everywhere(play, session, arrive, brief=True, **look):
        assert not faint_text(player), stop


@pytest.mark.slow
async def test_the_smallest_plainest_terminal_shows_every_screen(play, session, arrive):
    plain = {"depth": ColourDepth.NONE, "ascii": True}
    async for player, stop in tour.everywhere(play, session, arrive, (50, 20), **plain):
        assert player.raw.isascii() and not re.search(rb"\x1b\[[\d;]*[34]\d[\d;]*m", player.raw)
        assert re.search(r"esc|quit", player.line(-1)), stop


@pytest.mark.slow
async def test_peoples_text_is_never_markup_and_nothing_is_faint_or_stale(play, session, arrive):
    names = "[b]Z[/]", "[/]$x[", "[@click=app.quit]Hi[/b] :fish: \\["
    seen = dict.fromkeys(names, 0)
    async for player, stop in tour.everywhere(play, session, arrive, names=names):
        for name in names:
            seen[name] += name in player.text
        assert not re.search(r"(?<!\[b\])\bZ\b", player.text), stop
        assert not faint_text(player), stop
        shown = player.text
        for stage in player.app.screen.query(CanvasWidget):
            stage.refresh()
        if isinstance(player.app.screen, TableTopScreen):
            with player.app._context():
                player.app.screen.update_widgets()
        await player.settle()
        assert player.text == shown, stop
    assert min(seen.values()) > 1 and seen[names[0]] > 15


@pytest.mark.parametrize("keys", ["", "\r|/"])
async def test_an_idle_screen_sends_nothing_and_sets_no_timer(play, arrive, monkeypatch, keys):
    session = await arrive("ann")
    player = await play(who=session)
    await player.type(*keys.split("|"))
    loop = asyncio.get_running_loop()

    async def wait(seconds):
        monkeypatch.setattr(loop, "time", lambda time=loop.time: time() + seconds)
        await asyncio.sleep(0.02)
        await player.settle()

    await wait(5)
    sent, timers, call_at = len(player.raw), [], loop.call_at
    monkeypatch.setattr(
        loop,
        "call_at",
        lambda when, *rest, **options: (
            timers.append(when - loop.time()) or call_at(when, *rest, **options)
        ),
    )
    await wait(5)
    assert len(player.raw) == sent and max(timers) < 0.05


async def test_a_screen_that_was_covered_during_a_resize_fits_the_new_size(play):
    player = await play(None, (70, 30))
    fresh = player.text
    await player.resize(50, 20)
    await player.type("g")
    await player.resize(70, 30)
    await player.type(ESC)
    assert player.text == fresh


async def test_without_colour_the_pick_and_the_target_differ_in_shape(play, deal):
    player = await play(await deal(four(), None, "easy", "easy", "easy"), depth=ColourDepth.NONE)
    for key in (RIGHT, DOWN):
        before = player.lines[:-3]
        await player.type(key)
        assert player.lines[:-3] != before


async def test_a_cursor_key_sends_little(play, session):
    player = await play(await session.open(setup()), (140, 40))
    for _ in range(3):
        sent = len(player.raw)
        await player.type(RIGHT)
        assert 0 < len(player.raw) - sent <= 4096


async def test_the_last_row_of_a_long_form_or_menu_can_be_seen_and_clicked(play, arrive):
    player = await play(None, (50, 20), who=await arrive("ann"), touch=True)
    await player.type(END)
    assert "Quit" in player.text
    await player.type("t")
    await player.type("\x1b[<65;5;10M" * 25)
    await player.click("Open the table")
    assert "Waiting for players" in player.text


async def test_no_label_or_choice_in_a_form_is_cut_short(play, arrive):
    player = await play(None, (80, 40), who=await arrive("ann"))
    await player.type("t")
    await player.click(" show ")
    assert "Lucky draw" in player.text and "…" not in player.text
    await player.type(ESC, "o")
    assert "Turn bell" in player.text and "…" not in player.text
