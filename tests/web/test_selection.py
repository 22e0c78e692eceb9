"""Dragging the mouse, and copying what it has selected."""

import pytest

from tests.support.tables import setup, until, visitor
from tests.web.targets import app_of

LAPTOP = (1280, 720)
SAID = "meet at 7 by the pier"


@pytest.mark.parametrize("engine", ["chromium", "webkit", "firefox"])
async def test_ctrl_c_copies_a_line_of_chat_and_never_leaves_the_table(server, open_tab, engine):
    async with visitor(server.game_server.lobby, "Cy") as cy:
        link = await cy.open(setup("human,human"), "pond")
        tab = await open_tab(engine, LAPTOP, phone=False)
        await tab.visit(f"{server.url}/t/pond", "Ann")
        await tab.sees("7 cards")
        await link.say(SAID)
        await tab.sees(SAID)
        assert "quit" not in await tab.read()
        await tab.window.press("Control+c")  # with nothing selected
        middle, y = tab.find(SAID)
        first = middle - len(SAID) // 2
        await tab.window.drag(tab.point(first, y), tab.point(first + len(SAID) - 1, y))
        await tab.window.press("Control+c")
        await tab.until_true("() => document.querySelector('#news').textContent == 'Copied.'")
        await tab.window.press("/", "Control+v", "!", "Enter")
        await until(lambda: len(link.latest.chat) == 2)
        assert link.latest.chat[-1].text == f"{SAID}!"
        assert link.latest.seats[1].presence == "here"


async def test_a_drag_is_no_click_and_a_scroll_bar_can_still_be_dragged(server, browse):
    tab = await browse(server.url, "Ann", (800, 480), phone=False)
    await tab.sees("Quick game")
    x, y = tab.find("Quick game")
    await tab.window.drag(tab.point(x - 4, y), tab.point(x + 4, y))
    await tab.page.locator("#selection").wait_for()
    await tab.tap("How to play")
    await tab.sees("Rules")
    await tab.page.locator("#selection").wait_for(state="hidden")
    assert not server.game_server.lobby.tables

    top = await tab.read()
    bar = app_of(server, "Ann").screen.query_one("TextPane").vertical_scrollbar.region
    await tab.window.drag(tab.point(bar.x, bar.y), tab.point(bar.x, bar.bottom - 1))
    await tab.until(lambda text: text != top)
