"""Keyboards other than the US one, in a real browser."""

from gofish_tui.engine import plural
from tests.web.targets import app_of


async def test_an_unshifted_digit_on_a_french_keyboard_is_that_rank(server, browse):
    tab = await browse(server.url, "Ann", size=(900, 560), phone=False)
    await tab.tap("Quick game")
    await tab.window.press("Space")
    await tab.sees("Your turn")
    view = app_of(server, "Ann").screen.model.view
    digit, typed = next(
        each for each in zip("23456789", "é\"'(-è_ç", strict=True) if each[0] not in view.held_ranks
    )
    keyboard = await tab.page.context.new_cdp_session(tab.page)
    await keyboard.send(
        "Input.dispatchKeyEvent",
        {"type": "keyDown", "key": typed, "text": typed, "code": f"Digit{digit}"},
    )
    await tab.sees(f"You hold no {plural(digit)}")
