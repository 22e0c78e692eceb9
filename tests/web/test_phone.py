"""On a touch screen."""

import asyncio

import pytest

from gofish_tui.engine import Ask, plural
from gofish_tui.ui.art import canvas
from gofish_tui.ui.terminal.input_queue import DOUBLE_CLICK_SECONDS
from tests.support.decks import stacked
from tests.support.tables import state_of, until
from tests.support.web import player_of
from tests.web.targets import app_of, targets_of

MIN_TAP_SIZE = 44
RANKS = "23456789TJQKA"
VIEWPORTS = [(360, 640), (640, 360), (390, 664), (664, 390)]
FOCUS = "[document.activeElement.tagName, document.activeElement.inputMode]"


def holding_every_rank():
    """Four play, and every ask misses, until the first holds thirteen ranks and is on turn."""
    rest = "".join(rank * 3 for rank in RANKS)
    rows = [RANKS, rest[:13], rest[13:26], rest[26:]]
    stock = "".join(rank for draws in list(zip(*rows, strict=True))[5:] for rank in draws)
    game = stacked(*(row[:5] for row in rows), stock=stock)
    for drawn in stock:
        hands = game.position()["hands"]
        asks = [move for move in game.view(game.turn).legal_moves if isinstance(move, Ask)]
        misses = [ask for ask in asks if all(card[0] != ask.rank for card in hands[ask.target])]
        game.play(next(ask for ask in misses if ask.rank != drawn))
    return game


@pytest.fixture
async def table(server, store):
    """The link to a table that waits for Ann."""
    state = state_of(holding_every_rank(), None, None, None, None)
    state.code = "pond"
    state.set_seat(0, state.setup.seats[0]._replace(player=player_of("Ann")))
    await store.save(state)
    # Having turned the mouse off must not lock a phone out.
    await store.save_settings(player_of("Ann"), {"speed": "instant", "mouse": False})
    return f"{server.url}/t/pond"


async def settle(tab, app, size):
    await tab.window.resize(*size)

    def fitted(_):
        width, height = (cells * cell for cells, cell in zip(tab.size, tab.cell, strict=True))
        fills = size[0] - 90 < width <= size[0] and size[1] - 70 < height <= size[1]
        return fills and list(app.screen.backdrop.outer_size) == tab.size

    await tab.until(fitted)


async def button_sizes(tab):
    return {side for _, _, side in (await tab.buttons()).values()}


async def test_thirteen_ranks_seats_and_buttons_are_each_as_large_as_a_finger(
    server, table, browse
):
    tab = await browse(table, "Ann", VIEWPORTS[0])
    await tab.sees("Your turn")
    app, small = app_of(server, "Ann"), {}
    for size in VIEWPORTS:
        await settle(tab, app, size)
        targets = targets_of(app)
        for action in [f"rank('{rank}')" for rank in RANKS] + ["ask(0)", "ask(1)", "ask(2)"]:
            pixels = targets[action].width * tab.cell[0], targets[action].height * tab.cell[1]
            if min(pixels) < MIN_TAP_SIZE:
                small[size, action] = pixels
        assert min(await button_sizes(tab)) >= MIN_TAP_SIZE
        # The very corners of a target are its own, in the browser too.
        for rank, corner in (("A", "bottom_right_inclusive"), ("2", "offset")):
            await tab.tap_cell(*getattr(targets_of(app)[f"rank('{rank}')"], corner))
            await tab.sees(f"Ask whom for {plural(rank)}")
    assert small == {}


async def test_menu_rows_are_as_large_as_a_finger_and_a_swipe_scrolls_them(server, browse):
    tab = await browse(server.url, "Ann", VIEWPORTS[0])
    await tab.sees("Quick game")
    app = app_of(server, "Ann")
    for size in VIEWPORTS:
        await settle(tab, app, size)
        await tab.until(lambda text: "Quick game" in text and "New game" in text)
        rows = abs(tab.find("New game")[1] - tab.find("Quick game")[1])
        assert rows * tab.cell[1] >= MIN_TAP_SIZE
        assert (
            canvas.MIN_TAP_SIZE.width * tab.cell[0]
            >= MIN_TAP_SIZE
            <= canvas.MIN_TAP_SIZE.height * tab.cell[1]
        )
        assert min(await button_sizes(tab)) >= MIN_TAP_SIZE
    assert "Settings" not in await tab.read()
    x, y = tab.find("New game")
    for _ in range(4):
        await tab.swipe(x, y + 8, -8)
    await tab.until(lambda text: "Settings" in text and "Quick game" not in text)
    assert not server.game_server.lobby.tables  # no swipe was taken for a tap


async def test_the_soft_keyboard_is_for_chat_and_the_title_is_for_the_turn(server, table, browse):
    tab = await browse(table, "Ann")
    await tab.tap("Classic")
    await tab.page.wait_for_function("() => document.title == 'Your turn · Go Fish'")
    assert await tab.page.evaluate(FOCUS) == ["INPUT", "none"]

    await tab.press("chat")
    field = tab.page.get_by_label("Text", exact=True)
    await field.wait_for()
    assert await tab.page.evaluate(FOCUS) == ["INPUT", ""]
    await tab.page.keyboard.type("godo")
    await field.fill("good <b>luck</b> ✓")  # as a keyboard corrects a word
    await tab.page.keyboard.press("Enter")
    await tab.sees("“good <b>luck</b> ✓”")
    await tab.until_true("() => !document.querySelector('#field').value")
    await asyncio.sleep(DOUBLE_CLICK_SECONDS)  # or the next Enter would be half of a double tap
    await tab.page.keyboard.press("Enter")
    await field.wait_for(state="hidden")
    assert await tab.page.evaluate(FOCUS) == ["INPUT", "none"]
    (state,) = [each.state for each in server.game_server.lobby.tables]
    assert state.live.chat[-1].text == "good <b>luck</b> ✓"

    await asyncio.sleep(1)  # or the tap would be a repeat of the one that closed the chat
    targets = targets_of(app_of(server, "Ann"))
    card = next(region for action, region in targets.items() if action.startswith("rank"))
    for region in (card, targets["ask(0)"]):
        await tab.tap_cell(*map(int, region.center))
    await until(lambda: state.game.moves_made > 32)


async def test_a_name_is_changed_in_a_real_field(server, browse):
    tab = await browse(server.url, "Ann")
    await tab.sees("Quick game")
    await tab.page.keyboard.type("o")
    await tab.sees("How the others see you")
    field = tab.page.get_by_label("Text", exact=True)
    assert await field.is_hidden() and await tab.page.evaluate(FOCUS) == ["INPUT", "none"]
    await tab.tap("Name")
    await field.wait_for()
    assert await field.input_value() == "Ann"
    await field.fill("Zoë")
    await tab.sees("Zoë")
    await tab.press("OK")
    await until(
        lambda: [each.name for each in server.game_server.lobby.roster.online_players] == ["Zoë"]
    )


async def test_ok_beside_a_field_only_closes_it(server, browse):
    tab = await browse(server.url, "Ann")
    await tab.tap("Open a table")
    await tab.sees("Seat 1")
    await tab.tap_cell(20, tab.find("Seat 1")[1])
    field = tab.page.get_by_label("Text", exact=True)
    await field.fill("Mum")
    await tab.press("OK")
    await field.wait_for(state="hidden")
    await tab.sees("Mum")
    assert "Seat 1" in await tab.read() and not server.game_server.lobby.tables


async def test_putting_the_keyboard_away_keeps_a_name_through_a_reload(server, browse):
    tab = await browse(server.url, "Ann")
    await tab.sees("Quick game")
    await tab.page.keyboard.type("o")
    await tab.tap("Name")
    field = tab.page.get_by_label("Text", exact=True)
    await field.fill("Zoë")
    await field.blur()
    await field.wait_for(state="hidden")
    await until(
        lambda: [each.name for each in server.game_server.lobby.roster.online_players] == ["Zoë"]
    )
    await tab.page.reload()
    await tab.sees("Zoë")
