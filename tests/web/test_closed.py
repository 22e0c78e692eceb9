"""The real ``gofish serve --web-port``, open and closed."""

import re
import socket

import pytest
from yarl import URL

from gofish_tui.cli.arguments import make_parser
from gofish_tui.tables.lobby.credentials import Credentials
from gofish_tui.tables.lobby.invitations import admit
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.lobby.wrong_codes import MAX_WRONG_CODES, SECONDS_PER_EXTRA_GUESS
from gofish_tui.tables.sessions.remote import RemoteSession
from gofish_tui.tables.table.terms import TableLimits
from gofish_tui.tables.values.errors import Refused
from tests.support import ssh
from tests.support.tables import setup, until, visitor
from tests.support.terminals import run
from tests.support.web import PageSocket

STRANGER = Credentials("Bo", "browser:bo", "192.0.2.7", "browser")


@pytest.mark.slow
async def test_a_closed_server_seats_a_browser_only_by_a_members_link(start, tmp_path):
    key, other, keys = ssh.new_key(), ssh.new_key(), tmp_path / "keys"
    keys.write_bytes(key.export_public_key() + other.export_public_key())
    server = await start("--web-port", 0, "--authorized-keys", keys, "--web-url", "HTTPS://A.test/")
    port = int(re.search(r"listens on port (\d+)", server.log)[1])
    member = await ssh.start(await ssh.log_in(server.port, "Ann", key), "play --table pond")
    await member.sees("https://a.test/t/pond?key=")
    secret = re.search(r"key=(\w+)", member.text)[1]

    for guess in ({}, {"table": "pond"}, {"table": "pond", "key": "é", "watch": 1}):
        async with PageSocket(port, "Eve", plain=1, **guess) as page:
            assert "invitation" in await page.ended()
            assert not page.raw and not page.told["end"]["lobby"]
    async with PageSocket(port, "Bo", plain=1, table="pond", key=secret) as page:
        await member.sees("Bo")
        await page.reads("Players: Ann and Bo")
        await until(lambda: "table" in page.told)
        assert page.told["table"]["path"] == f"/t/pond?key={secret}"
        in_lobby = await ssh.start(await ssh.log_in(server.port, "Zelda", other), "--plain")
        await in_lobby.reads("Hello, Zelda")
        await page.type("invite zzz\n")
        await page.reads("There is nobody to invite")
        assert b"Zelda" not in page.raw
        await page.type("leave\nlobby\n")
        assert await page.ended() == "You have left this table."
        assert b"Here now" not in page.raw

    keys.write_bytes(ssh.new_key().export_public_key())
    async with PageSocket(port, "Bo", table="pond", key=secret) as page:
        assert "invitation is wrong" in await page.ended()


@pytest.fixture
async def closed(store):
    """A closed lobby, and the codes of two of its member's tables."""
    lobby = Lobby(store, TableLimits())
    async with visitor(lobby, "Ann") as ann, visitor(lobby, "Cy") as cy:
        lobby.members = lambda: {ann.player, cy.player}
        links = [await each.open(setup("human,human,human"), public=False) for each in (ann, cy)]
        yield lobby, *(link.latest.code for link in links)
    await lobby.wait_for_changes()


async def test_an_invitation_is_to_one_table_and_nothing_else(closed):
    lobby, code, other = closed
    with pytest.raises(Refused, match="private"):
        await RemoteSession(lobby, STRANGER).__aenter__()
    async with RemoteSession(lobby, await admit(lobby, STRANGER, code.upper())) as guest:
        assert (await guest.join(code)).latest.own_seats
        for attempt in (
            guest.join(other),
            guest.watch(other),
            guest.open(setup()),
            guest.play_ladder(),
        ):
            with pytest.raises(Refused, match="private"):
                await attempt


async def test_guessing_codes_is_slow(closed, monkeypatch):
    lobby, code, _ = closed
    now = lobby.store.now()
    monkeypatch.setattr(lobby.store, "now", lambda: now)
    for _ in range(MAX_WRONG_CODES):
        assert (await admit(lobby, STRANGER, code)).invited_table_id  # a right one costs nothing
        with pytest.raises(Refused, match="invitation is wrong"):
            await admit(lobby, STRANGER, "guess")
    with pytest.raises(Refused, match="Too many wrong codes"):
        await admit(lobby, STRANGER, code)
    assert (await admit(lobby, Credentials("Di", None, "192.0.2.8"), code)).invited_table_id
    now += SECONDS_PER_EXTRA_GUESS + 1
    assert (await admit(lobby, STRANGER, code)).invited_table_id


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--web-url https://a.test", "--web-url needs --web-port"),
        ("--web-port 0 --web-url a.test", "must be like https://NAME"),
        ("--web-port 0 --web-url https://a.test/fish", "with no path"),
        ("--web-port {taken}", "pick another --web-port"),
    ],
)
@pytest.mark.slow
def test_bad_options_are_named(home, options, words):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run(
            home, "serve", "--port", 0, *options.format(taken=taken.getsockname()[1]).split()
        )
    assert done.returncode == 2 and words in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("https://straße.example", "https://xn--strae-oqa.example"),
        ("HTTPS://Bücher.example:443/", "https://xn--bcher-kva.example"),
        ("http://βόλος.example:8080", "http://xn--nxasmm1c.example:8080"),
        ("https://मछली.example", "https://xn--71b1bn0d.example"),
        ("http://[2001:DB8:0::1]:80", "http://[2001:db8::1]"),
    ],
)
def test_a_public_name_is_spelt_as_browsers_spell_it(given, origin):
    address = given.partition("://")[2].rstrip("/")
    args = make_parser().parse_args(["serve", "--web-url", given, "--address", address])
    assert args.web_url == origin == str(URL(given).origin())
    assert args.address[0] == URL(given).raw_host


@pytest.mark.parametrize("name", ["a..test", "ann@a.test", "a.test?x", "ß/x.test", "a" * 64])
def test_what_is_not_a_name_is_refused(name):
    with pytest.raises(Refused, match="must be like"):
        make_parser().parse_args(["serve", "--web-url", f"https://{name}"])
