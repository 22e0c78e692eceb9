"""The host's own session, and where its guests may come."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from gofish_tui.tables.lobby.credentials import Credentials
from gofish_tui.tables.lobby.invitations import admit
from gofish_tui.tables.sessions.hosted import Addresses, HostedLobby, HostSession
from gofish_tui.tables.sessions.remote import RemoteSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.identity import HOST_PLAYER_ID
from tests.support.tables import finish, move, presence, setup, turn_of

BO = Credentials("Bo", "key:bo", "192.0.2.1")


@asynccontextmanager
async def hosting(store):
    lobby = HostedLobby(store)
    async with HostSession(lobby, Credentials("Ann", HOST_PLAYER_ID, "")) as host:
        yield host
        lobby.stopping = True
    await lobby.wait_for_changes()


@pytest.mark.parametrize("gets_up", [False, True])
async def test_the_host_comes_back_to_a_table_between_games(server, gets_up):
    async with hosting(server.store) as host:
        link = await host.open(setup("human,human"), public=False)
        code = link.latest.code
        async with RemoteSession(host._lobby, await admit(host._lobby, BO, code)) as bo:
            await finish(link, await bo.join(code))
            tally = link.latest.tallies
            await link.close(leaving=gets_up)
    server.lobbies.append(HostedLobby(server.store))
    await server.skip(3600)

    async with hosting(server.store) as host:
        early = asyncio.create_task(admit(host._lobby, BO, code))
        assert await host.table_to_reopen(same_evening_only=True)
        link = await host.resume_latest()
        assert tally and (link.latest.code, link.latest.tallies) == (code, tally)
        async with RemoteSession(host._lobby, await early) as bo:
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
        async with RemoteSession(host._lobby, await admit(host._lobby, BO, code)) as bo:
            await bo.join(code)
            await host.open(setup("human,easy"))
            assert await admit(host._lobby, BO, code) and not bo.dismissed.done()
            await host.open(setup("human,human"), public=False)
            assert "ask for the new link" in bo.dismissed.result()
        with pytest.raises(Refused, match="ask for the new link"):
            await admit(host._lobby, BO, code)


async def test_votes_for_a_rematch_outlast_a_rename_and_a_second_connection(server):
    async with hosting(server.store) as host:
        link = await host.open(setup("human,human"), public=False)
        code = link.latest.code
        invited = await admit(host._lobby, BO, code)
        async with RemoteSession(host._lobby, invited) as bo:
            await finish(link, first := await bo.join(code))
            await host.rename("Mum")  # which rewrites the table's row
            await first.next_deal()
            await link.next_deal()
            assert link.latest.deal == 2

            await finish(link, first)
            await first.next_deal()
            async with RemoteSession(host._lobby, invited) as woken:
                await woken.join(code)
                await link.next_deal()
                assert link.latest.deal == 3


async def test_a_game_changed_at_the_table_is_the_next_to_be_hosted(server):
    async with hosting(server.store) as host:
        assert host.last_friends_setup is None
        link = await host.open(setup("human,human"), public=False)
        await link.change_setup(family := setup("human,human,human", seed=None, book_size=2))
        await link.start()
        await host.open(setup("human,easy"))
    async with hosting(server.store) as host:
        assert host.last_friends_setup == family


@pytest.mark.parametrize("dealt", [False, True])
async def test_the_host_cannot_be_removed_and_keeps_a_seat_whatever_the_others_do(server, dealt):
    async with hosting(server.store) as host:
        own = await host.open(setup("human,human" if dealt else "human,human,human"), public=False)
        lobby, code = host._lobby, own.latest.code
        async with RemoteSession(lobby, await admit(lobby, BO, code)) as bo:
            link = await bo.join(code)
            await own.close(leaving=True)
            with pytest.raises(Refused, match="host cannot be removed"):
                await link.remove(link.latest.others[0].id)
            if not dealt:
                await link.start()
            await finish(link)
            await link.next_deal()
            await link.close(leaving=True)
    async with hosting(server.store) as host:
        again = (await host.resume_latest()).latest
        assert (again.code, again.deal, again.own_seats) == (code, 2, (0,))


async def test_someone_let_in_for_one_table_learns_no_names_from_the_lobby(server):
    async with hosting(server.store) as host:
        code, lobby = (await host.open(setup("human,human"), public=False)).latest.code, host._lobby
        async with RemoteSession(lobby, await admit(lobby, BO, code)) as bo:
            assert (
                bo.lobby_view.people == ()
                and bo.invitable_people() == []
                and lobby.roster.view.people
            )


async def test_a_tunnel_that_drops_is_told_once_and_leaves_no_seat_covered(server):
    link_only = Addresses("", "https://a.test")
    async with hosting(server.store) as host:
        assert host.tunnel_is_up is None
        host.on_tunnel_up(link_only)
        server.lobbies.append(host._lobby)
        own = await host.open(setup("human,human")._replace(clock=10))
        code = own.latest.code
        async with RemoteSession(host._lobby, await admit(host._lobby, BO, code)) as bo:
            await bo.join(code)
            while turn_of(own) is not None:
                await move(own)
            await server.skip(11)  # the tunnel is dead, and ssh has yet to notice
            assert (presence(own, 1), host.tunnel_is_up) == ("covered", True)
        for _ in range(2):
            await host.on_tunnel_down("No network")
        assert (presence(own, 1), host.tunnel_is_up) == ("away", False)
        while turn_of(own) is not None:
            await move(own)
        await server.skip(3600)
        assert presence(own, 1) == "away"

        host.on_tunnel_up(link_only)
        assert "No network" in await host.next_notice()
        assert "same link" in await host.next_notice()
