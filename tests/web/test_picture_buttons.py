"""The page at a table with the picture deck."""

from tests.web.targets import app_of

LABELS = ["menu", "chat", "start", "show my hand", "draw", "back", "rematch", "next deal"]
LABELS += ["new game", "anything else"]
_ICONS = """() => Object.fromEntries([...document.querySelectorAll("#dock button:has(svg)")].map(
  (button) => [button.textContent, button.querySelector("svg").innerHTML]
))"""
#: Whether each button that shows is clear of the game, and is what a tap on it would reach.
_ALL_CLEAR = """() => [...document.querySelectorAll("#sound, #buttons button")].every((button) => {
  const own = button.getBoundingClientRect();
  const game = document.querySelector("#frame").getBoundingClientRect();
  return Math.min(own.width, own.height) >= 44
    && (own.top >= game.bottom || own.left >= game.right)
    && button.contains(document.elementFromPoint(own.x + own.width / 2, own.y + own.height / 2));
})"""


async def test_buttons_have_icons_and_stay_clear_of_the_game_and_each_other(server, browse):
    tab = await browse(server.url, "Ann")
    await tab.sees("Quick game")
    app = app_of(server, "Ann")
    assert await tab.window.run(_ICONS) == {}

    app.update_page_status(pictures=True, buttons=tuple((label, "f7") for label in LABELS))
    await tab.page.get_by_role("button", name="more…").wait_for()
    icons = await tab.window.run(_ICONS)
    assert set(icons) == {*LABELS, "more…"} and len(set(icons.values())) == len(icons)

    app.update_page_status(
        buttons=(("show my hand", "enter"), ("chat", "slash"), ("menu", "escape"))
    )
    await tab.page.get_by_role("button", name="more…").wait_for(state="detached")
    for size in [(360, 640), (640, 360), (844, 340)]:
        await tab.window.resize(*size)
        assert await tab.window.run(_ALL_CLEAR), size
        assert set(await tab.buttons()) == {"", "show my hand", "chat", "menu"}

    app.update_page_status(pictures=False)
    await tab.until_true("() => !document.querySelector('#dock svg')")
