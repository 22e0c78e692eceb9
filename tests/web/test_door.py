"""The browser door's guards, without a browser."""

import asyncio
import json
import logging
import re
import socket
from ipaddress import ip_network

import aiohttp
import pytest
from textual.binding import Binding
from textual.dom import DOMNode

from gofish_tui.serving import limits
from gofish_tui.tables.table.terms import TableLimits
from gofish_tui.tables.values.identity import public_id
from gofish_tui.ui.served_app import import_all_screens
from gofish_tui.web.page_input import read_events
from gofish_tui.web.settings import MAX_FORM_BYTES, MAX_MESSAGE_BYTES
from tests.support import ssh
from tests.support.tables import setup, until, visitor
from tests.support.web import PageSocket, player_of

NO_RELAYS = {"trusted_proxies": ()}


@pytest.fixture(autouse=True)
def nothing_is_logged_as_a_fault(caplog):
    yield
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


def give_name(http, server, name="Ann", path="/", **headers):
    headers = {"Origin": server.url, **headers}
    return http.post(server.url + path, data={"name": name}, headers=headers, allow_redirects=False)


async def test_a_name_earns_a_cookie_of_which_only_a_digest_is_kept(server, http, home, caplog):
    caplog.set_level(logging.INFO, "gofish")
    async with give_name(http, server, path="/t/pond?key=1") as answer:
        assert (answer.status, answer.headers["Location"]) == (303, "/t/pond?key=1&name=given")
        cookie = answer.cookies["gofish"]
    assert cookie["httponly"] and cookie["samesite"] == "Lax" and not cookie["secure"]
    mine = {"Cookie": f"gofish={cookie.value}; gofish-name=Ann"}
    async with PageSocket(server.web.port, headers=mine, plain=1) as page:
        await page.type("play --speed instant\n")
        await page.reads("Your turn")
    await server.stop()
    kept = b"".join(path.read_bytes() for path in home.glob("gofish.db*")) + caplog.text.encode()
    assert b"browser:" in kept and cookie.value.encode() not in kept


@pytest.mark.parametrize(
    ("options", "headers", "secure"),
    [
        ({}, {"X-Forwarded-Proto": "https", "Host": "a.test", "Origin": "https://a.test"}, True),
        ({"public_url": "https://a.test"}, {"Host": "a.test", "Origin": "https://a.test"}, True),
        ({"public_url": "https://a.test"}, {"Origin": "https://a.test"}, True),
        (NO_RELAYS, {"X-Forwarded-Proto": "https"}, False),
    ],
)
async def test_the_cookie_is_secure_behind_tls(serve, http, options, headers, secure):
    server = await serve(**options)
    async with give_name(http, server, **headers, **{"X-Forwarded-For": "192.0.2.7"}) as answer:
        assert bool(answer.cookies["gofish"]["secure"]) == secure


async def test_names_and_codes_stay_text_and_bad_ones_are_told_why(server, http):
    async with http.get(f'{server.url}/t/"><img src=x>') as answer:
        page = await answer.text()
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
    assert "&quot;&gt;&lt;img src=x&gt;" in page and "<img src=x" not in page
    async with give_name(http, server, " \x1b[2J\u202e") as answer:
        assert answer.headers["Location"] == "/?name=refused" and not answer.cookies
    async with give_name(http, server, "a" * MAX_FORM_BYTES) as answer:
        assert answer.status == 413
    async with give_name(http, server, Origin="http://other.test") as answer:
        assert answer.status == 403 and not answer.cookies
    async with http.get(f"{server.url}/static/x/..%2Fpages.py") as answer:
        assert answer.status == 404
    for code in ("--help", "a' --plain 'b"):
        async with PageSocket(server.web.port, table=code) as page:
            assert await page.ended() == f"There is no table or held seat with the code {code}"


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": None},
        {"Origin": "http://other.test", "Host": "other.test"},
        {"Cookie": None},
        {"Cookie": "gofish=short"},
    ],
)
async def test_a_socket_needs_the_pages_own_origin_and_a_cookie(server, headers):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        async with PageSocket(server.web.port, headers=headers):
            pass
    assert not server.game_server.admission.admitted


@pytest.mark.parametrize(
    ("trusted", "forwarded", "address"),
    [
        (["127.0.0.1"], "192.0.2.7", "192.0.2.7"),
        (["127.0.0.1"], "198.51.100.9, 192.0.2.7", "192.0.2.7"),
        (["127.0.0.1", "192.0.2.0/24"], "made up, 198.51.100.9, 192.0.2.7", "198.51.100.9"),
        (["127.0.0.1"], "2001:db8::5", "2001:db8::/64"),
        (["127.0.0.1"], "203.0.113.9:51234", "203.0.113.9"),
        (["127.0.0.1"], "[2001:DB8::5]:51234", "2001:db8::/64"),
        (["127.0.0.1"], "[2001:db8::5]", "2001:db8::/64"),
        (["127.0.0.1"], "::ffff:203.0.113.9", "203.0.113.9"),
        (["127.0.0.1", "192.0.2.7"], "203.0.113.9:1,, 192.0.2.7:2,", "203.0.113.9"),
        (["192.0.2.0/24"], "198.51.100.9", "127.0.0.1"),
    ],
)
async def test_only_stated_proxies_are_believed(serve, trusted, forwarded, address):
    server = await serve(trusted_proxies=tuple(map(ip_network, trusted)))
    async with PageSocket(server.web.port, headers={"X-Forwarded-For": forwarded}, plain=1) as page:
        await page.reads("Hello")
        (person,) = server.game_server.lobby.roster.online_players
        assert (person.address, person.door) == (address, "browser")


async def test_both_doors_count_toward_the_same_limits(serve, http):
    server = await serve(TableLimits(max_per_address=1), max_connections=2)
    port = server.web.port

    def at(ip):
        return PageSocket(port, ip, {"X-Forwarded-For": ip}, plain=1)

    async def health():
        async with http.get(f"{server.url}/healthz") as answer:
            return answer.status

    async with await ssh.log_in(server.ssh.port):
        async with PageSocket(port) as same_address:
            assert "Too many connections from your address" in await same_address.ended()
        assert await health() == 200
        async with at("192.0.2.7") as second:
            await second.reads("Hello")
            async with at("192.0.2.8") as third:
                assert "server is full" in await third.ended()
            assert await health() == 503
    await until(
        lambda: (
            not server.game_server.admission.admitted and not server.game_server.admission.waiting
        )
    )
    server.game_server.drain(600)
    assert await health() == 503


async def test_a_ban_is_not_shed_with_the_cookie(server):
    async with PageSocket(server.web.port, plain=1) as page:
        await page.reads("Hello")
        await server.game_server.bans.ban(public_id(player_of("Ann")), set())
        assert "banned" in await page.ended() and not page.told["end"]["again"]
    async with PageSocket(server.web.port, "Bo", plain=1) as page:
        assert "banned" in await page.ended() and b"Hello" not in page.raw


@pytest.mark.parametrize(
    "message",
    ["{", "[" * 4000, "null", '["stdin", 1]', '["resize", {"width": "x"}]', '["open"]', b"\xff"],
    ids=lambda message: repr(message[:12]),
)
async def test_a_message_that_makes_no_sense_ends_only_that_visit(server, message):
    async with PageSocket(server.web.port, plain=1) as page:
        await (page.socket.send_str if isinstance(message, str) else page.socket.send_bytes)(
            message
        )
        assert "does not understand" in await page.ended()
    await until(lambda: not server.game_server.visits)


async def test_sizes_are_limited(server):
    async with PageSocket(server.web.port, width="9" * 30, height="-1") as page:
        await page.sees("Quick game")
        (visit,) = server.game_server.visits
        assert visit.io.size == (80, 24)
        await page.type("\ud800")
        await page.socket.send_json(["resize", {"width": 10**30, "height": 10**30}])
        await until(lambda: visit.io.size == (limits.MAX_WIDTH, limits.MAX_HEIGHT))
        await page.type("x" * MAX_MESSAGE_BYTES)
        await page.ended()
        assert page.socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    async with PageSocket(server.web.port, plain=1) as page:
        for _ in range(8):
            await page.type("hand\n" * 1000)
        assert "Too much input" in await page.ended()


async def test_a_flood_is_read_no_faster_than_the_limit(server, monkeypatch):
    monkeypatch.setattr(limits, "BYTES_PER_SECOND", 200_000)
    monkeypatch.setattr(limits, "BURST_SECONDS", 0.1)
    async with PageSocket(server.web.port, plain=1) as page:
        await page.reads("Hello")
        began = asyncio.get_running_loop().time()
        for _ in range(70):  # Windows reads 64 KB at a time, so well over that
            await page.socket.send_str(json.dumps(["ping"]).ljust(5000))
        await page.type("quit\n")
        assert await page.ended() == ""
        assert asyncio.get_running_loop().time() - began > 0.9


async def test_sockets_that_play_nothing_make_way_and_are_dropped(serve, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PENDING_LOGINS_PER_ADDRESS", 3)
    server = await serve(TableLimits(max_per_address=3), **NO_RELAYS)
    idle = [await asyncio.open_connection("127.0.0.1", server.web.port) for _ in range(5)]
    await until(lambda: idle[0][0].at_eof() and idle[1][0].at_eof())
    idle[4][1].write(b"\x16\x03\x01 not HTTP\r\n\r\n")
    assert re.match(rb"HTTP/1.. 400", await idle[4][0].read())
    async with PageSocket(server.web.port, plain=1) as page:
        await page.reads("Hello")
        monkeypatch.setattr(limits, "LOGIN_TIMEOUT_SECONDS", 0.1)
        idle.append(await asyncio.open_connection("127.0.0.1", server.web.port))
        await until(idle[-1][0].at_eof)
        await page.type("lobby\n")
        await page.reads("Here now")
    for _, writer in idle:
        writer.close()


async def test_a_watcher_who_takes_a_seat_would_come_back_to_it(server):
    async with visitor(server.game_server.lobby, "Cy") as cy:
        await cy.open(setup("human,human,human"), "pond")
        async with PageSocket(server.web.port, table="pond", watch=1) as page:
            await until(lambda: page.told.get("table") == {"path": "/t/pond", "watching": True})
            await page.sees("Waiting for players")
            await page.type("j")
            await until(lambda: page.told.get("table") == {"path": "/t/pond", "watching": False})


def test_every_key_in_a_key_bar_can_be_pressed_by_a_button():
    def ours(kind):
        own = [kind] if kind.__module__.startswith("gofish_tui") else []
        return own + [each for sub in kind.__subclasses__() for each in ours(sub)]

    import_all_screens()
    bindings = [each for kind in ours(DOMNode) for each in vars(kind).get("BINDINGS", [])]
    keys = {each.key for each in Binding.make_bindings(bindings) if each.show}
    assert {"slash", "f2", "escape"} <= keys
    for key in keys:
        assert [event.key.key for event in read_events(["button", key])] == [key]


async def test_a_browser_that_refuses_cookies_is_told_why(server, http):
    form = {"data": {"name": "Ann"}, "headers": {"Origin": server.url}}
    async with http.post(f"{server.url}/t/pond", **form) as answer:
        assert "refusing cookies" in await answer.text()


async def test_the_machines_own_name_is_served_on_loopback(server, http):
    own = f"{socket.gethostname()}:{server.web.port}"
    async with give_name(http, server, Host=own, Origin=f"http://{own}") as answer:
        assert answer.status == 303


@pytest.mark.parametrize("query", [{"version": "older"}, {"version": None, "plain": 1}])
async def test_a_stale_page_is_told_the_version_and_is_not_let_in(server, http, query):
    async with PageSocket(server.web.port, **query) as page:
        await page.ended()
    assert page.told["version"] == server.web.pages.version and not page.raw
    async with http.get(f"{server.url}/static/older/main.js") as answer:
        assert answer.status == 404


@pytest.mark.parametrize(
    "message",
    [["stdin", "k"], ["key", "\x1b"], ["mouse", "down", 1], ["mouse", "x", 1, 1], ["seen", "1"]],
)
async def test_input_that_makes_no_sense_ends_only_that_visit(server, message):
    async with PageSocket(server.web.port) as page:
        await page.sees("Quick game")
        for harmless in (["mouse", "down", -5, 10**30], ["seen", -1], ["field", "\ud800\x1b[2J"]):
            await page.socket.send_json(harmless)
        await page.socket.send_json(message)
        assert "does not understand" in await page.ended()


async def test_a_page_that_types_too_far_ahead_is_dropped(server):
    async with PageSocket(server.web.port) as page:
        await page.sees("Quick game")
        for _ in range(30):
            await page.type("." * 1000)
        assert "Too much input" in await page.ended()
