"""The page in each engine, judged from its pixels."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from tests.support.decks import stacked
from tests.support.tables import setup, state_of, until, visitor
from tests.support.web import player_of
from tests.web import engines, pixels
from tests.web.browsers import Tab
from tests.web.players import BrowserPlayer, quickest
from tests.web.targets import app_of

SIZES = {"phone": (390, 664), "laptop": (1280, 720)}
NAMES = ["Ann", "سلمى", "さくら", "प्रिया"]


async def seat_ann(store, game):
    state = state_of(game, None, *["easy"] * (len(game.players) - 1))
    state.code = "pond"
    state.set_seat(0, state.setup.seats[0]._replace(player=player_of("Ann")))
    await store.save(state)
    await store.save_settings(player_of("Ann"), {"speed": "instant"})


@pytest.mark.parametrize("device", SIZES)
@pytest.mark.parametrize("engine", ["chromium", "webkit", "firefox"])
async def test_a_game_is_seen_and_played_to_the_end(server, store, open_tab, engine, device):
    game = stacked("KK234", "56789", "KQJT9", "56789", stock="AA", book_size=2)
    game.players = tuple(NAMES)
    await seat_ann(store, game)
    tab = await open_tab(engine, SIZES[device], phone=device == "phone")
    await tab.visit(f"{server.url}/t/pond", "Ann")
    await tab.sees("Your turn")
    ann, (table,) = BrowserPlayer(server, tab, "Ann"), server.game_server.lobby.tables
    await pixels.assert_shows(tab, ann.app, f"{engine}-{device}-deal")
    turns = 0
    while not table.state.game.over:
        await ann.play(table, quickest(table.state.game))
        if (turns := turns + 1) == 4:
            await pixels.assert_shows(tab, ann.app, f"{engine}-{device}-table")
    await tab.sees("Game over")
    await pixels.assert_shows(tab, ann.app, f"{engine}-{device}-result")


@pytest.mark.parametrize("ratio", [1, 1.1, 1.25, 2.625, 3])
async def test_there_are_no_seams_at_any_pixel_ratio(server, browse, ratio):
    tab = await browse(server.url, "Ann", (411, 700), device_scale_factor=ratio)
    await tab.sees("Quick game")
    await pixels.assert_shows(tab, app_of(server, "Ann"))


async def test_the_check_of_pixels_notices_a_seam_and_a_black_square(server, browse):
    tab = await browse(server.url, "Ann")
    await tab.sees("Quick game")
    await pixels.assert_shows(tab, app := app_of(server, "Ann"))
    shot = Image.open(BytesIO(await tab.window.screenshot())).convert("RGB")
    ImageDraw.Draw(seamed := shot.copy()).line((0, 30, shot.width, 30), "#04121d")
    assert len(pixels.faults(seamed, app.frames.rows, tab)) == 1
    assert len(pixels.faults(Image.new("RGB", shot.size), app.frames.rows, tab)) > 50


@pytest.mark.slow
async def test_suits_and_lines_need_no_font(server, store, tmp_path):
    """As on Android, the only font with the suits has them as emoji."""
    fonts = [
        next(Path("/usr/share/fonts").rglob(name), None)
        for name in ("NotoColorEmoji.ttf", "DroidSansMono.ttf", "NotoMono-Regular.ttf")
    ]
    if not (fonts[0] and any(fonts[1:])):
        pytest.skip("needs Debian's packages fonts-noto-color-emoji and fonts-noto-mono")
    for font in filter(None, fonts):
        (tmp_path / font.name).symlink_to(font)
    (settings := tmp_path / "fonts.conf").write_text(
        f"<fontconfig><dir>{tmp_path}</dir><cachedir>{tmp_path}/cache</cachedir></fontconfig>"
    )
    await seat_ann(store, stacked("KKK2345", "TTQ6789"))
    async with engines.chromium(FONTCONFIG_FILE=str(settings)) as browser:
        tab = Tab(await engines.ChromiumWindow.open(browser, SIZES["phone"], True), True)
        await tab.visit(f"{server.url}/t/pond", "Ann")
        await tab.sees("♣")
        await pixels.assert_shows(tab, app_of(server, "Ann"), "android-fonts")


@pytest.mark.parametrize("engine", ["chromium", "webkit", "firefox"])
async def test_keys_reach_the_game_and_copy_takes_the_link_alone(server, open_tab, engine):
    async with visitor(server.game_server.lobby, "Cy") as cy:
        link = await cy.open(setup("human,human,human"), "pond")
        tab = await open_tab(engine, SIZES["laptop"], phone=False)
        await tab.visit(f"{server.url}/t/pond", "Ann")
        await tab.sees("Waiting for players")
        await tab.window.press("y")
        await tab.until_true("() => document.querySelector('#news').textContent == 'Copied.'")
        await tab.window.press("/", "a", "x", "Backspace", "ArrowLeft", "Control+v", "Enter")
        await tab.window.press("Escape")
        await until(lambda: link.latest.chat)
        assert link.latest.chat[-1].text == f"{server.url}/t/ponda"

        await tab.sees("y copy")
        await tab.window.press("F9")
        assert await tab.window.run("() => document.activeElement.id") == "mode"
        await tab.window.press("Escape", "?")
        await tab.sees("How to play")
