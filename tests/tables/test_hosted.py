"""The host's own session, and where its guests may come."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from gofish_tui.tables.lobby.invitations import admit
from gofish_tui.tables.sessions.hosted import HOST, HostedLobby, HostSession
from gofish_tui.tables.sessions.remote import Credentials, RemoteSession
from gofish_tui.tables.values.errors import Refused
from tests.support.tables import finish, setup

BO = Credentials("Bo", "key:bo", "192.0.2.1")


@asynccontextmanager
async def hosting(store):
    lobby = HostedLobby(store)
    async with HostSession(lobby, Credentials("Ann", HOST, "")) as host:
        yield host
        lobby.stopping = True
    await lobby.settled()


@pytest.mark.parametrize("gets_up", [False, True])
async def test_the_host_comes_back_to_a_table_between_games(server, gets_up):
    async with hosting(server.store) as host:
        link = await host.open(setup("human,human"), public=False)
        code = link.latest.code
        async with RemoteSession(host.lobby, await admit(host.lobby, BO, code)) as bo:
            await finish(link, await bo.join(code))
            tally = link.latest.tonight
            await link.close(leaving=gets_up)
    server.lobbies.append(HostedLobby(server.store))
    await server.skip(3600)

    async with hosting(server.store) as host:
        early = asyncio.create_task(admit(host.lobby, BO, code))
        assert await host.last_table(tonight=True)
        link = await host.resume_latest()
        assert tally and (link.latest.code, link.latest.tonight) == (code, tally)
        async with RemoteSession(host.lobby, await early) as bo:
            await (await bo.join(code)).next_deal()
            await link.next_deal()
            assert link.latest.deal == 2


async def test_a_table_opened_by_mistake_does_not_hide_an_unfinished_game(server):
    async with hosting(server.store) as host:
        game = await host.open(setup("human,human"), public=False)
        await game.start()
    async with hosting(server.store) as host:
        await host.open(setup("human,human"), public=False)
    async with hosting(server.store) as host:
        assert (await host.resume_latest()).latest.code == game.latest.code


async def test_guests_are_told_when_the_host_opens_another_table_for_friends(server):
    async with hosting(server.store) as host:
        code = (await host.open(setup("human,human"), public=False)).latest.code
        async with RemoteSession(host.lobby, await admit(host.lobby, BO, code)) as bo:
            await bo.join(code)
            await host.open(setup("human,easy"))
            assert await admit(host.lobby, BO, code) and not bo.dismissed.done()
            await host.open(setup("human,human"), public=False)
            assert "ask for the new link" in bo.dismissed.result()
        with pytest.raises(Refused, match="ask for the new link"):
            await admit(host.lobby, BO, code)


async def test_votes_for_a_rematch_outlast_a_rename_and_a_second_connection(server):
    async with hosting(server.store) as host:
        link = await host.open(setup("human,human"), public=False)
        code = link.latest.code
        invited = await admit(host.lobby, BO, code)
        async with RemoteSession(host.lobby, invited) as bo:
            await finish(link, first := await bo.join(code))
            await host.rename("Mum")  # which rewrites the table's row
            await first.next_deal()
            await link.next_deal()
            assert link.latest.deal == 2

            await finish(link, first)
            await first.next_deal()
            async with RemoteSession(host.lobby, invited) as woken:
                await woken.join(code)
                await link.next_deal()
                assert link.latest.deal == 3


async def test_a_game_changed_at_the_table_is_the_next_to_be_hosted(server):
    async with hosting(server.store) as host:
        assert host.hosted_setup is None
        link = await host.open(setup("human,human"), public=False)
        await link.change_setup(family := setup("human,human,human", seed=None, book_size=2))
        await link.start()
        await host.open(setup("human,easy"))
    async with hosting(server.store) as host:
        assert host.hosted_setup == family
