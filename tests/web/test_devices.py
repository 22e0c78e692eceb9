"""Old browsers, blocked sockets, lost canvases, and what a device prefers."""

import asyncio
from io import BytesIO

import pytest
from PIL import Image

from gofish_tui.ui.terminal.keyboard import now
from tests.support.decks import stacked
from tests.support.relay import relay_to
from tests.support.tables import PATIENCE, finish, setup, until, visitor
from tests.support.web import player_of
from tests.web import engines, pixels
from tests.web.browsers import Tab
from tests.web.targets import app_of
from tests.web.test_engines import seat_ann

PHONE = (360, 640)
#: What Safari 15.0 lacks.
_SAFARI_15 = """
  for (const kind of [Array, String]) delete kind.prototype.at;
  for (const name of ["findLast", "findLastIndex", "toSorted", "toReversed", "with"]) {
    delete Array.prototype[name];
  }
  delete Object.hasOwn;
  delete Object.groupBy;
  delete window.structuredClone;
  delete AbortSignal.timeout;
  delete HTMLElement.prototype.inert;
  delete CanvasRenderingContext2D.prototype.roundRect;
  delete Navigator.prototype.userActivation;
  delete Navigator.prototype.wakeLock;
"""


async def test_safari_15_can_play(server, open_tab):
    async def without_self_for_sockets(route):
        answer = await route.fetch()
        policy = answer.headers["content-security-policy"]
        assert "unsafe" not in policy and "*" not in policy
        policy = policy.replace("connect-src 'self'", "connect-src")
        await route.fulfill(
            response=answer, headers={**answer.headers, "content-security-policy": policy}
        )

    tab = await open_tab("chromium", PHONE, phone=True, permissions=["local-network-access"])
    await tab.page.add_init_script(_SAFARI_15)
    await tab.page.route(f"{server.url}/", without_self_for_sockets)
    await tab.visit(f"{server.url}/", "Ann")
    await tab.tap("Quick game")
    await tab.sees("books")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ({"body": "class { ###new syntax }", "content_type": "text/javascript"}, "is too old"),
        ({"status": 502}, "did not finish loading"),
    ],
)
async def test_a_script_that_cannot_start_is_explained(server, open_tab, script, words):
    tab = await open_tab("chromium", PHONE, phone=True)
    await tab.page.route("**/main.js", lambda route: route.fulfill(**script), times=1)
    await tab.visit(server.url, "Ann")
    await tab.page.get_by_text(words).wait_for()
    assert not await tab.page.get_by_text("Connecting").count()
    tab.window.errors.clear()
    async with tab.page.expect_navigation():
        await tab.press("Try again")
    await tab.sees("Quick game")


#: While ``blocked``, a socket is refused, or if that is "hang", stays connecting for ever.
_BLOCK_SOCKETS = """
  window.blocked = %r;
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      if (blocked === "hang") return { readyState: WebSocket.CONNECTING, close() {} };
      super(blocked ? url.replace("/ws", "/nowhere") : url);
    }
  };
"""


@pytest.mark.parametrize("how", ["refuse", "hang"])
async def test_a_socket_that_never_opens_is_explained_and_still_tried(server, open_tab, how):
    tab = await open_tab("chromium", PHONE, phone=True)
    await tab.page.add_init_script(_BLOCK_SOCKETS % how)
    await tab.page.clock.install()
    await tab.visit(server.url, "Ann")
    await tab.page.clock.run_for(8000)
    await tab.page.get_by_text("try another browser").wait_for()
    await tab.page.evaluate("blocked = false")
    await tab.page.clock.run_for(25_000)
    await tab.sees("Quick game")
    await tab.page.locator("#trouble:empty").wait_for(state="attached")


async def test_a_server_that_is_down_is_not_blamed_on_the_browser(server, browse):
    tab = await browse(server.url, "Ann")
    await tab.sees("Quick game")
    await server.stop()
    for _ in range(3):
        await tab.page.wait_for_event("requestfailed")
    assert (await tab.page.locator("#trouble").text_content()).endswith("Reconnecting…")


async def test_a_table_that_stays_out_of_reach_may_have_a_new_link(server, open_tab):
    async with visitor(server.game_server.lobby, "Cy") as cy:
        await cy.open(setup("human,human,human"), "pond")
        tab = await open_tab("chromium", PHONE, phone=True)
        await tab.page.clock.install()
        await tab.visit(f"{server.url}/t/pond", "Ann")
        await tab.sees("Waiting for players")
        server.web.stop_listening()
        server.drop_browsers()
        await tab.until(lambda _: tab.trouble.endswith("Reconnecting…"))
        async with asyncio.timeout(PATIENCE):
            while not await tab.page.get_by_text("whether the link has changed").count():
                await tab.page.clock.run_for(1000)


@pytest.mark.slow
async def test_a_canvas_is_repainted_after_the_graphics_process_dies(server):
    async with engines.chromium(gpu=True) as browser:
        tab = Tab(await engines.ChromiumWindow.open(browser, PHONE, True), True)
        await tab.visit(server.url, "Ann")
        await tab.sees("Quick game")
        await pixels.assert_shows(tab, app_of(server, "Ann"))
        await tab.window.run("() => { canvas.oncontextrestored = () => (window.restored = true); }")
        await (await browser.new_browser_cdp_session()).send("Browser.crashGpuProcess")
        await tab.until_true("() => window.restored")
        await pixels.assert_shows(tab, app_of(server, "Ann"))


async def test_a_canvas_that_was_emptied_unannounced_is_repainted_on_return(server, open_tab):
    tab = await open_tab("webkit", PHONE, phone=True)
    await tab.visit(server.url, "Ann")
    await tab.sees("Quick game")
    await tab.window.run("""() => {
      canvas.width = canvas.width;
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    await pixels.assert_shows(tab, app_of(server, "Ann"))


async def test_a_wish_for_less_motion_is_followed_until_the_player_chooses(server, store, browse):
    async def motion_is(word):
        await tab.sees("Quick game")
        await tab.window.press("o")
        await tab.sees("Motion")
        assert word in tab.lines[tab.find("Motion")[1]].split()

    tab = await browse(server.url, "Ann", (900, 560), phone=False)
    await motion_is("on")
    await tab.page.emulate_media(reduced_motion="reduce")
    await tab.window.reload()
    await motion_is("off")
    await tab.window.press(*["ArrowDown"] * 6, "ArrowRight")
    await until(lambda: app_of(server, "Ann").session.settings.motion)
    await tab.window.go("about:blank")
    await until(lambda: not server.game_server.visits)
    assert await store.settings(player_of("Ann")) == {"motion": True}
    await tab.window.go(server.url)
    await motion_is("on")


#: As in Safari, a lock may be refused. ``locks`` has each that was given.
_WAKE_LOCK = """
  window.locks = [];
  window.refusing = true;
  navigator.wakeLock.request = async () => {
    if (refusing) throw new DOMException("", "NotAllowedError");
    locks.push({ released: false, release() { this.released = true; } });
    return locks[locks.length - 1];
  };
"""


async def test_the_screen_is_kept_on_during_a_deal_and_no_longer(server, store, open_tab):
    async def locks_are(*released):
        await tab.until_true(f"() => locks.map((lock) => +lock.released) == '{','.join(released)}'")

    await seat_ann(store, stacked("2345678", "2345679"))
    tab = await open_tab("chromium", PHONE, phone=True)
    await tab.page.add_init_script(_WAKE_LOCK)
    await tab.visit(f"{server.url}/t/pond", "Ann")
    await tab.sees("Your turn")
    await tab.window.run("() => { refusing = false; }")
    await tab.tap_cell(0, 0)
    await locks_are("0")
    # As when another app has been in front.
    await tab.window.run("""() => {
      locks[0].release();
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    await locks_are("1", "0")
    await finish(app_of(server, "Ann").screen.link)
    await locks_are("1", "1")


async def test_a_page_tells_the_server_how_slow_its_link_is(server, browse):
    async with relay_to(server.web.port) as relay:
        tab = await browse(f"http://127.0.0.1:{relay.port}", "Ann")
        await tab.sees("Quick game")
        app = app_of(server, "Ann")
        relay.stall()
        shown = app.receipts.request()
        app.flush()
        await until(lambda: now() - shown.time > 0.3)
        relay.resume()
        await until(lambda: app.receipts.lag >= 0.3)


async def word_widths(tab, text):
    """Of the ink of each word, in cells, from left to right."""
    await tab.sees(text)
    middle, y = tab.find(text)
    first = middle - len(text) // 2
    shot = Image.open(BytesIO(await tab.window.screenshot())).convert("L")
    width, height = (side * shot.width / tab.width for side in tab.cell)
    left, top = (place * shot.width / tab.width for place in tab.corner)
    start = left + first * width
    box = start, top + (y + 0.1) * height, start + len(text) * width, top + (y + 0.9) * height
    line = shot.crop([round(side) for side in box])
    inked = [
        x for x in range(line.width) if line.crop((x, 0, x + 1, line.height)).getextrema()[1] > 110
    ]
    words = [[inked[0]]]
    for x in inked[1:]:
        if x - words[-1][-1] > width * 0.8:
            words.append([])
        words[-1].append(x)
    return [round((word[-1] - word[0]) / width) for word in words]


@pytest.mark.parametrize("engine", ["chromium", "webkit", "firefox"])
async def test_chat_is_read_in_its_own_direction(server, open_tab, engine):
    async with visitor(server.game_server.lobby, "Cy") as cy:
        link = await cy.open(setup("human,human,human"), "pond")
        tab = await open_tab(engine, PHONE, phone=True)
        await tab.visit(f"{server.url}/t/pond", "Ann")
        await tab.sees("Waiting for players")
        for text, is_from_the_right in [
            ("יש לי 3 קלפים", True),
            ("שש 3 wwwwww", True),
            ("mm שש 3 wwwwww", False),
        ]:
            await link.say(text)
            widths = await word_widths(tab, text)
            assert len(widths) == len(text.split()), (text, widths)
            # The last word is the longest.
            assert widths.index(max(widths)) == (0 if is_from_the_right else len(widths) - 1), text
