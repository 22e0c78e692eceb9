"""The last release, beside this one and before it."""

import asyncio
import json

import pytest

from gofish_tui.storage.sql_store import SqlStore, sqlite_store
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.lobby.peers import PeerReport
from gofish_tui.tables.table.state_json import live_from_json
from gofish_tui.tables.table.terms import Terms
from tests.support.lines import LinePlayer, play
from tests.support.postgres import sql
from tests.support.releases import SECOND, release
from tests.support.tables import finish, until, visitor

MATCH = "play --game classic --seats human,human --to 999 --table pond"


async def test_a_table_is_shared_with_the_last_releases_server(cluster, tmp_path):
    command, variables = release(SECOND, tmp_path)
    old = await cluster.start(command=command, **variables)
    new = await cluster.start()
    ann = await LinePlayer("ann").connect(old.port, MATCH)
    await ann.reads("Waiting for players")
    bo = await LinePlayer("bo").connect(new.port, "join pond")
    await play([ann, bo], 80)
    bo.send("/ahoy\n")
    await ann.reads('bo says: "ahoy"')
    for server in (old, new):
        people = json.loads(await cluster.admin(server, "who --json"))["people"]
        assert {each["name"] for each in people} == {"ann", "bo"}

    # Each goes, is missed by the other's server, and comes back through it.
    for player, other, server in ((ann, bo, new), (bo, ann, old)):
        player.send("leave\nquit\n")
        await other.reads(f"A bot covers for {player.name}")
        await until(lambda player=player: player.closed)
        await player.connect(server.port, "join pond")
        await play([ann, bo], 40)
    ((deals,),) = sql(cluster.url, "SELECT count(*) FROM deals")
    games = sql(cluster.url, "SELECT games FROM tallies WHERE game = '' AND against = ''")
    assert deals > 1 and games == [(deals,), (deals,)]


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
@pytest.mark.slow
async def test_a_match_with_someone_away_opens_whole(kind, start, home, tmp_path, request):
    command, variables = release(SECOND, tmp_path)
    if kind == "postgres":
        variables["GOFISH_DATABASE"] = request.getfixturevalue("postgres").new_url()
    old = await start("--hold-seconds", 1, command=command, **variables)
    ann = await LinePlayer("ann").connect(old.port, MATCH)
    await ann.reads("Waiting for players")
    bo = await LinePlayer("bo").connect(old.port, "join pond")
    await play([ann, bo], 4)
    bo.send("quit\n")
    await ann.reads("A bot covers for bo")
    while b"deal 2" not in ann.raw:
        await play([ann], 1)
    old.process.terminate()
    await asyncio.to_thread(old.process.wait)

    if kind == "postgres":
        from gofish_tui.storage.postgres.database import Postgres

        store = SqlStore(Postgres(variables["GOFISH_DATABASE"]))
    else:
        store = sqlite_store(home / "server.db")
    async with store:
        (saved,), lobby = await store.saved_games(None, 9), Lobby(store, Terms())
        own, other = (seat.player for seat in saved.setup.seats)
        async with visitor(lobby, "ann", own.removeprefix("key:")) as session:
            link = await session.back_to_seat()
            assert (link.latest.deal_in_match, link.latest.seats[1].presence) == (2, "covered")
            await finish(link)
        games = [(await store.standing(each, None)).tally.games for each in (own, other)]
        assert games == [2, 1]
        await lobby.settled()


def test_rows_are_read_with_fields_more_or_fewer():
    person = dict.fromkeys(("player", "name", "portrait", "address", "door"), "x")
    visitors = [{**person, "since": 0, "invited": [], "added_later": 1}]
    assert PeerReport.from_json({"visitors": visitors, "tables": []}).online_players[0].code == ""
    least = {"guests": {"a": {"id": "a"}}, "clocks": {}, "chat": [], "notice": [0, ""]}
    assert live_from_json({**least, "added_later": 1}).queue == {}
