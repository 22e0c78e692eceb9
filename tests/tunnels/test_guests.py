"""Behind a tunnel everyone comes from one address, and can send any header."""

import asyncio
from contextlib import AsyncExitStack
from types import SimpleNamespace

import asyncssh
import pytest

from gofish_tui.cli.doors import open_doors
from gofish_tui.serving import limits
from gofish_tui.serving.game_server import GameServer
from gofish_tui.ssh.settings import SshSettings
from gofish_tui.tables.lobby.credentials import Credentials
from gofish_tui.tables.lobby.wrong_codes import MAX_WRONG_CODES
from gofish_tui.tables.sessions.hosted import HostedLobby, HostSession
from gofish_tui.tables.values.codes import LONG_CODE_LENGTH, make_code
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.identity import HOST_PLAYER_ID
from gofish_tui.web.settings import WebSettings
from tests.support import ssh
from tests.support.tables import setup, until
from tests.support.web import PageSocket, secret_of


@pytest.fixture
async def table(store):
    """A host's waiting room, served as it is behind a tunnel."""
    lobby = HostedLobby(store, online=True)
    server = GameServer(lobby, trusted_proxies=(), behind_tunnel=True)
    async with (
        open_doors(server, ssh.new_key(), SshSettings(), WebSettings()) as doors,
        HostSession(lobby, Credentials("Ann", HOST_PLAYER_ID, "")) as host,
    ):
        await doors.listen("127.0.0.1", [0], [0])
        link = await host.open(setup("human,human,human,human"))

        def page(name, code=link.latest.code, **options):
            return PageSocket(doors.web.port, name, table=code, plain=1, **options)

        async def terminal(name, command=f"join {link.latest.code}"):
            return await ssh.start(await ssh.log_in(doors.ssh.port, name), command, term=None)

        yield SimpleNamespace(
            host=host,
            link=link,
            page=page,
            terminal=terminal,
            admission=server.admission,
            ssh_port=doors.ssh.port,
            web_port=doors.web.port,
        )


async def assert_others_get_in(table):
    async with table.page("Bo") as bo:
        await bo.reads("Players: Ann, Bo and")
        await (await table.terminal("Cy")).reads("Players: Ann, Bo, Cy and")


async def test_nothing_but_the_table_can_be_reached(table):
    code = table.link.latest.code
    for command in (None, "play", "daily", "stats", "admin who", f"join {code[:5]}"):
        assert await (await table.terminal("Eve", command)).ended() == 2
    for guess in ("", code[:5], code[:-1]):
        async with table.page("Eve", guess) as page:
            assert "invitation" in await page.ended() and not page.raw
    connection = await ssh.log_in(table.ssh_port, "Eve")
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.open_connection("127.0.0.1", table.web_port)


async def test_the_hosts_other_tables_cannot_be_guessed_either(table):
    with pytest.raises(Refused, match="could be guessed"):
        await table.host.open(setup("human,human"), "pond")
    alone = await table.host.open(setup("human,easy"))
    assert len(alone.latest.code) == LONG_CODE_LENGTH


async def test_wrong_codes_keep_nobody_out(table):
    for _ in range(MAX_WRONG_CODES + 1):
        async with table.page("Bo", make_code(LONG_CODE_LENGTH)) as page:
            assert "invitation is wrong" in await page.ended()
    await assert_others_get_in(table)


async def test_removals_keep_out_only_the_removed_whatever_address_they_claim(table):
    for name in ("Eve", "Mal", "Zed"):
        async with table.page(name) as page:
            await page.reads("Players")
            await table.link.remove(table.link.latest.others[0].id)
            assert "removed" in await page.ended()
    forged = {
        "Cookie": f"gofish={secret_of('another')}; gofish-name=Eve",
        "X-Forwarded-For": "8.8.8.8",
    }
    async with table.page("Eve", headers=forged) as page:
        assert "removed" in await page.ended()
    await assert_others_get_in(table)


async def test_a_claimed_address_is_never_used(table):
    async with table.page("Eve", headers={"X-Forwarded-For": "198.51.100.7"}) as page:
        await page.reads("Players")
        assert [each.ip for each in table.admission.admitted] == ["127.0.0.1"]


async def test_one_guests_connections_use_up_only_their_own_limit(table):
    table.admission.max_per_address = 2
    async with AsyncExitStack() as stack:
        for _ in range(2):
            await (await stack.enter_async_context(table.page("Eve", watch=1))).reads("Players")
        async with table.page("Eve", watch=1) as page:
            assert "Too many connections" in await page.ended()
        await assert_others_get_in(table)


async def test_strangers_cannot_fill_the_server(table):
    table.admission.max_connections = 3
    friend = await table.terminal("Di", f"watch {table.link.latest.code}")
    await friend.reads("Players")
    strangers = [await ssh.log_in(table.ssh_port, f"Eve {number}") for number in range(5)]
    await assert_others_get_in(table)
    await until(lambda: all(each.is_closed() for each in strangers))
    assert not friend.closed


@pytest.mark.slow
async def test_one_guests_haste_and_work_delay_nobody_else(table):
    admission = table.admission
    eve, bo = await asyncio.gather(table.terminal("Eve"), table.terminal("Bo"))
    await asyncio.gather(eve.reads("Players"), bo.reads("Players"))
    eves, bos = sorted(admission.admitted, key=lambda ticket: "Bo" in ticket.log_label)
    bos.share.note_activity()
    eves.share.charge(2 * limits.BURST_SECONDS)
    for _ in range(200):
        admission.delay_for(eves)
    assert eves.share.delay and admission.delay_for(eves)
    assert not (bos.share.delay or admission.delay_for(bos))
    newcomer = admission.connect("127.0.0.1", lambda: None)
    assert not (newcomer.share.delay or admission.delay_for(newcomer))


async def test_a_forwarded_port_still_tells_guests_by_their_public_addresses(table):
    tickets = [table.admission.connect(ip, lambda: None) for ip in ("8.8.8.8", "192.168.1.1")]
    assert [each.is_tunnelled for each in tickets] == [False, True]
    assert tickets[0].address == "8.8.8.8"
