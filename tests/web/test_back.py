"""The browser's own Back button, which skips the entries that a page adds without a tap."""

import pytest

from gofish_tui.tables.values.presets import CHILDREN, with_preset
from tests.support.tables import setup, until, visitor

#: A driver's script counts as a tap, so none may run between presses. Instead the page says when it
#: is back on its last entry, by asking for one more column each time.
_REPORT_RETURNS = """async () => {
  const { view } = await import(document.querySelector("script[type=module]").src);
  const last = history.state.depth;
  let width = 60;
  let pending;
  addEventListener("popstate", () => {
    clearTimeout(pending);
    pending = setTimeout(() => {
      if (history.state.depth !== last) return;
      view.socket.send(["resize", { width: ++width, height: 40 }]);
    });
  });
}"""


@pytest.mark.parametrize("engine", ["chromium", "webkit"])
async def test_back_never_leaves_a_childs_table(server, open_tab, engine):
    async with visitor(server.game_server.lobby, "Cy") as cy:
        await cy.open(with_preset(setup("human,human"), CHILDREN), "pond")
        tab = await open_tab(engine, (360, 640), phone=True)
        await tab.window.go(f"{server.url}/healthz")
        await tab.visit(f"{server.url}/t/pond?face=cat", "Ann")
        await tab.sees("cards")
        (visit,) = server.game_server.visits
        await tab.tap_cell(0, 0)
        await tab.window.run(_REPORT_RETURNS)
        for width in range(61, 65):
            await tab.window.back()
            await until(lambda width=width: visit.io.size[0] == width or visit.task.done())
            assert not visit.task.done(), f"left at press {width - 60}"
        assert "Leave this game" not in await tab.read()

        await tab.window.press("Escape")
        await tab.sees("Leave this game")
        await tab.window.press("l")
        await tab.sees("Quick game")
        await tab.until_true("() => !history.state.depth")
        await tab.window.back()
        await until(visit.task.done)
