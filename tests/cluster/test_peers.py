"""Two lobbies on one PostgreSQL, in this process, where a test can look inside them."""

import asyncio
import time
from contextlib import AsyncExitStack

import pytest

from gofish_tui.tables.lobby.wrong_codes import MAX_WRONG_CODES
from gofish_tui.tables.table.terms import TableLimits
from gofish_tui.tables.values.errors import Refused, StorageError, Unreachable
from gofish_tui.tables.values.identity import public_id
from tests.support.postgres import sql
from tests.support.tables import PATIENCE, finish, move, presence, setup, turn_of, until, visitor


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
async def lobbies(cluster, stack):
    """Their leases are so long that only a notice can bring news in a test's time."""
    return [await cluster.lobby(stack, lease_seconds=1000) for _ in range(2)]


@pytest.fixture
async def people(lobbies, stack):
    """Ann on one server, and Bo on the other."""
    pairs = zip(lobbies, ("ann", "bo"), strict=True)
    return [await stack.enter_async_context(visitor(*pair)) for pair in pairs]


@pytest.fixture
async def links(people):
    links = [
        await people[0].open(setup("human,human"), "pond", public=True),
        await people[1].join("pond"),
    ]
    await until(lambda: links[0].latest.views)
    return links


async def test_the_lobby_and_invitations_are_shared(people):
    ann, bo = people
    await ann.open(setup("human,human"), "pond", public=True)
    ann.invite(public_id(bo.player))
    await until(lambda: bo.invitations == (("ann", "pond"),))
    await until(lambda: ann._lobby.roster.view == bo._lobby.roster.view)
    view = bo._lobby.roster.view
    assert [person.name for person in view.people] == ["ann", "bo"]
    assert [(table.code, table.free) for table in view.tables] == [("pond", 1)]


async def test_a_person_has_one_name_rating_and_daily_result_everywhere(people, links, stack):
    ann, bo = people
    await finish(*links)
    await ann.rename("Annie")
    await finish(await ann.daily())
    twin = await stack.enter_async_context(visitor(bo._lobby, "other", key="ann"))
    standing, daily = (
        await twin.score_log.standing(twin.player, None),
        await twin.daily_log().standing(),
    )
    assert (twin.settings.name, standing.against["human"].games) == ("Annie", 1)
    assert standing.rating and standing == await ann._store.standing(ann.player, None)
    assert await bo._store.daily_board(str(daily.day), 9) == [daily.attempt]


async def test_requests_that_cross_are_each_made_once(links):
    await asyncio.gather(
        *(link.say(f"{n} {link.participant.name}") for n in range(4) for link in links)
    )
    await until(lambda: all(len(link.latest.chat) == 8 for link in links))
    assert links[0].latest.chat == links[1].latest.chat
    assert len({line.text for line in links[0].latest.chat}) == 8


async def test_one_code_and_one_daily_attempt_go_to_one_of_two_who_race(people, stack):
    ann, bo = people
    twin = await stack.enter_async_context(visitor(bo._lobby, "ann"))
    opened = await asyncio.gather(
        ann.open(setup(), "pond"), bo.open(setup(), "pond"), return_exceptions=True
    )
    assert sorted(isinstance(each, Refused) for each in opened) == [False, True]
    await asyncio.gather(ann.daily(), twin.daily(), return_exceptions=True)
    assert sum(saved.setup.is_daily for saved in await ann.unfinished()) == 1


async def test_a_clock_that_both_servers_watch_runs_out_once(lobbies, people):
    for lobby in lobbies:
        lobby.terms = TableLimits(default_move_seconds=0.5)
    ann, bo = (
        await people[0].open(setup("human,human"), "pond", public=True),
        await people[1].join("pond"),
    )
    slow = bo.latest.views[None].turn
    await until(lambda: presence(ann, slow) == presence(bo, slow) == "covered")
    assert list(bo.table.state.live.timeouts.values()) == [1]


async def test_only_a_table_on_two_servers_sends_notices(cluster, people, lobbies):
    async with cluster.store() as store:
        driver = (await store.database.read(lambda session: session)).driver
        for lobby in lobbies:
            driver.execute(f"LISTEN gofish_{lobby.peers.id}")
        await finish(await people[0].open(setup()))
        link = await people[0].open(setup("human,human"), "pond", public=True)
        await people[1].join("pond")
        (first,) = driver.notifies(timeout=PATIENCE, stop_after=1)
    assert first.channel.endswith(lobbies[0].peers.id)
    assert first.payload == f"{link.table.state.id} 2"


async def test_a_change_whose_notice_is_lost_is_still_found(cluster, stack, monkeypatch):
    monkeypatch.setattr(
        "gofish_tui.storage.postgres.database.Postgres.notify_servers", lambda *_: None
    )
    lobby = await cluster.lobby(stack, lease_seconds=0.5)
    link = await (await stack.enter_async_context(visitor(lobby, "ann"))).open(setup(), "pond")
    async with cluster.store() as other:
        state = await other.load(link.table.state.id)
        state.live.announce("Changed elsewhere")
        await other.save(state)
        await until(lambda: link.latest.notice[1] == "Changed elsewhere")
        await other.discard(state.id)
        await until(lambda: link.latest.closed)


async def test_a_notice_that_comes_during_a_read_is_not_lost(links, lobbies, monkeypatch):
    ann, bo = links
    load, refresh, heard = lobbies[1].store.load, lobbies[1].refresh, []

    async def overtaken(table_id, earlier):
        state = await load(table_id, earlier)
        if len(state.live.chat) == 1:
            await ann.say("two")
            await until(lambda: (table_id, state.revision + 1) in heard)
        return state

    monkeypatch.setattr(lobbies[1].store, "load", overtaken)
    monkeypatch.setattr(lobbies[1], "refresh", lambda *n: (refresh(*n), heard.append(n)))
    await ann.say("one")
    await until(lambda: len(bo.latest.chat) == 2)


@pytest.mark.parametrize("stored", [False, True])
async def test_a_move_whose_fate_is_unknown_is_shown_only_if_it_was_stored(
    links, monkeypatch, stored
):
    mover = next(link for link in links if turn_of(link) is not None)
    store = mover.table.owner.store
    save = store.save

    async def lost(state):
        if stored:
            await save(state)
        raise Unreachable("No answer")

    with monkeypatch.context() as patch:
        patch.setattr(store, "save", lost)
        with pytest.raises(Unreachable):
            await move(mover)
    assert (mover.latest.position, mover.latest.warning) == ((1, 0), "No answer")
    await until(lambda: not mover.latest.warning)
    await until(lambda: all(link.latest.position == (1, int(stored)) for link in links))


async def test_someone_who_goes_while_the_database_is_away_is_missed_later(links, postgres):
    postgres.stop()
    try:
        await links[1].close()
    finally:
        postgres.start()
    await until(lambda: presence(links[0], 1) == "away")


async def test_the_clocks_start_afresh_when_the_database_is_back(links, lobbies, people, postgres):
    await asyncio.to_thread(postgres.stop)
    try:
        await until(lambda: all(link.latest.warning for link in links))
        with pytest.raises(Unreachable):
            await visitor(lobbies[0], "cy").__aenter__()
        for lobby in lobbies:
            lobby.store.now = lambda real=lobby.store.now: real() + 500
    finally:
        await asyncio.to_thread(postgres.start)
    await until(lambda: not any(link.latest.warning for link in links))
    await links[0].say("back")
    assert links[0].latest.position == (1, 0)
    assert [presence(links[0], seat) for seat in (0, 1)] == ["here", "here"]


async def test_people_are_told_of_a_database_that_hangs(cluster, stack):
    lobby = await cluster.lobby(stack, lease_seconds=0.5)
    ann = await stack.enter_async_context(visitor(lobby, "ann"))
    async with asyncio.timeout(PATIENCE), cluster.store() as rival:
        driver = (await rival.database.read(lambda session: session)).driver
        driver.execute("SET idle_in_transaction_session_timeout = 0; BEGIN; LOCK orders")
        assert "has lost its database" in await ann.next_notice()
        driver.execute("COMMIT")
        assert "is back" in await ann.next_notice()


async def test_a_crowd_that_cannot_be_read_does_not_end_the_sharing(people, cluster, caplog):
    sql(cluster.url, "INSERT INTO servers VALUES ('odd', 'infinity', 1, '{}')")
    await until(lambda: "could not keep in step" in caplog.text)
    sql(cluster.url, "DELETE FROM servers WHERE id = 'odd'")
    await people[0]._lobby.roster.issue_order({"say": "supper"})
    assert await asyncio.wait_for(people[1].next_notice(), PATIENCE) == "supper"


async def test_a_server_frozen_in_a_transaction_lets_go_of_its_rows(links, cluster):
    async with cluster.store() as frozen:
        driver = (await frozen.database.read(lambda session: session)).driver
        driver.execute("BEGIN; SELECT * FROM saves FOR UPDATE")
        await links[0].say("free at last")


async def test_time_is_the_databases(cluster, monkeypatch):
    real = time.time
    monkeypatch.setattr(time, "time", lambda: real() + 9999)
    async with cluster.store() as store:
        assert abs(store.now() - real()) < 60


async def test_servers_that_start_together_make_one_schema(cluster):
    for store in await asyncio.gather(*(asyncio.to_thread(cluster.store) for _ in range(5))):
        async with store:
            assert (await store.totals())["deals"] == 0


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        ("CREATE TABLE gofish_version AS SELECT 99 AS version", "newer version"),
        ("CREATE TABLE players (shirt int)", "another program's tables"),
    ],
)
def test_a_database_that_is_not_ours_to_use_is_left_alone(cluster, spoil, why):
    sql(cluster.url, spoil)
    with pytest.raises(StorageError, match=why):
        cluster.store()
    assert len(sql(cluster.url, "SELECT 1 FROM pg_tables WHERE schemaname = current_schema")) == 1


@pytest.mark.parametrize(
    ("url", "why"),
    [
        ("postgresql://gofish:hunter2@127.0.0.1:{port}/postgres", "authentication failed"),
        ("postgresql://gofish:{password}@127.0.0.1:{port}/hunter2", "database does not exist"),
        ("postgresql://gofish:hunter2%zz@127.0.0.1:{port}/postgres", "percent-encoded"),
        ("postgresql://127.0.0.1:hunter2/rest@127.0.0.1:{port}/postgres", "invalid integer"),
        ("mysql://gofish:hunter2@127.0.0.1:{port}/postgres", "must be like"),
        ("hunter2", "must be like"),
    ],
)
def test_no_refusal_of_a_url_has_the_password(cluster, postgres, url, why):
    cluster.url = url.format(port=postgres.port, password=postgres.password)
    with pytest.raises(StorageError, match=why) as refusal:
        cluster.store()
    assert "hunter2" not in str(refusal.value) and "\n" not in str(refusal.value)


async def test_wrong_codes_count_on_every_server(cluster, stack):
    lobbies = [await cluster.lobby(stack, lease_seconds=1000) for _ in range(2)]
    one, other = [await stack.enter_async_context(visitor(each, "gus", None)) for each in lobbies]
    for _ in range(MAX_WRONG_CODES):
        with pytest.raises(Refused, match="no table"):
            await one.join("nope")
    await lobbies[0].roster.issue_order({"say": "That was all"})  # orders come in order
    await other.next_notice()
    with pytest.raises(Refused, match="Too many wrong codes"):
        await other.join("nope")


async def test_deals_begun_at_once_on_two_servers_are_not_both_rated(lobbies, stack):
    twins = [await stack.enter_async_context(visitor(lobby, "ann")) for lobby in lobbies]
    links = await asyncio.gather(*(twin.open(setup()) for twin in twins))
    assert sorted(link.latest.rated for link in links) == [False, True]
