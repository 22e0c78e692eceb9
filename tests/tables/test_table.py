import pytest

from gofish_tui.bots.simple import Hard
from gofish_tui.engine import Ask
from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.sessions import settings_writer
from gofish_tui.tables.sessions.local import LocalSession
from gofish_tui.tables.values.errors import Refused, StorageError
from tests.support.tables import finish, move, setup, turn_of, until


async def test_bots_have_replied_when_a_move_returns(session):
    link = await session.open(setup("human,easy,hard"))
    for _ in range(5):
        await move(link)
        assert turn_of(link) == 0


async def test_a_stale_or_illegal_move_is_refused(session):
    link = await session.open(setup())
    stale = link.latest.position
    await move(link)
    now = link.latest
    with pytest.raises(Refused, match="moved on"):
        await link.play(stale, now.views[0].legal_moves[0])
    with pytest.raises(Refused, match="holds no jokers"):
        await link.play(now.position, Ask(1, "*"))
    assert link.latest == now


async def test_without_a_seed_each_deal_differs(session, monkeypatch):
    monkeypatch.undo()  # the real shuffle, without `same_luck`
    dealt = {(await session.open(setup(seed=None))).latest.views[0].gained for _ in range(3)}
    assert len(dealt) == 3


async def test_a_match_moves_the_deal_left_and_a_rematch_starts_afresh(session):
    link = await session.open(setup("human,easy,easy", target=12))
    dealers = []
    while not link.latest.match.over:
        if dealers:
            link = await session.resume_latest()
            await link.next_deal()
        await finish(link)
        dealers.append(link.latest.record["dealer"])
    assert dealers == [(dealers[0] + deal) % 3 for deal in range(len(dealers))]
    assert len(dealers) > 1 and sum(link.latest.match.totals) == 13 * len(dealers)
    await link.next_deal()
    assert link.latest.match.totals == (0, 0, 0)
    assert link.latest.views[0].history[0].dealer == (dealers[-1] + 1) % 3


@pytest.mark.parametrize("coach", [False, True])
async def test_with_company_the_coach_must_be_asked_for(session, store, coach):
    link = await session.open(setup("Ann=human,Bo=human", coach=coach))
    if coach:
        await link.use_coach(1)
    else:
        with pytest.raises(Refused, match="coach is off"):
            await link.use_coach(1)
    await finish(link)
    assert [seat.coached for seat in (await store.past_deals(None, None, 1))[0].seats] == [
        False,
        coach,
    ]


async def test_two_copies_cannot_drive_one_game(session, home):
    link = await session.open(setup())
    async with sqlite_store(home / "gofish.db") as store, LocalSession(store) as other:
        with pytest.raises(Refused, match="open in another window"):
            await other.resume_latest()
        with pytest.raises(Refused, match="open in another window"):
            await other.discard((await other.latest_unfinished()).id)
        await session.open(setup(game="split"))
        older = (await other.unfinished())[1]
        assert (await other.resume(older.id)).latest.views == link.latest.views


async def test_a_new_game_keeps_the_old_one(session):
    first = await session.open(setup(seed=1))
    await session.open(setup(game="split"))
    newer, older = await session.unfinished()
    assert (await session.resume(older.id)).latest.views == first.latest.views
    await session.discard(newer.id)
    assert [saved.id for saved in await session.unfinished()] == [older.id]


async def test_the_set_up_and_name_are_remembered_but_not_the_seed(store):
    async with LocalSession(store) as session:
        session.override(speed="instant")
        await session.open(setup("Zoë=human,hard", game="deluxe", target=40))
        session.remember(theme="light")
    async with LocalSession(store) as session:
        later = session.settings
    assert (later.name, later.theme, later.speed) == ("Zoë", "light", "normal")
    assert later.setup == setup("human,hard", game="deluxe", target=40, seed=None)


async def test_names_at_a_shared_keyboard_do_not_rename_the_player(session):
    await session.open(setup("Ann=human,Bo=human"))
    assert session.settings.name == "Player"
    assert [seat.name for seat in session.last_setup.seats] == ["Ann", "Bo"]


async def test_without_a_seed_a_resumed_deal_still_goes_as_it_would_have(session, store):
    link = await session.open(setup("human,easy,medium", seed=None))
    await move(link)
    async with sqlite_store(None) as other_store, LocalSession(other_store) as other:
        copy = await store.load((await session.latest_unfinished()).id)
        copy.revision = 0
        await other_store.save(copy)
        await finish(link)
        resumed = await other.resume_latest()
        while not resumed.latest.over:
            resumed = await other.resume_latest()
            await move(resumed)
    assert resumed.latest.record == link.latest.record


@pytest.mark.both_databases
@pytest.mark.parametrize("fault", [lambda view: 1 / 0, lambda view: Ask(0, "*")])
async def test_a_bot_that_fails_is_logged_and_replaced_and_all_are_told(
    server, monkeypatch, caplog, fault
):
    monkeypatch.setattr(Hard, "choose", staticmethod(fault))
    ann, bo = await server.table("human,hard,human")
    await finish(ann, bo)
    assert "the hard bot failed" in caplog.text
    assert all("another bot made that move" in link.latest.notice[1] for link in (ann, bo))


async def test_the_warning_for_a_setting_goes_when_saving_works(server, store, monkeypatch):
    def fail(owner, changes):
        raise StorageError("no room")

    monkeypatch.setattr(settings_writer, "RETRY_SECONDS", 0.01)
    for session in (LocalSession(store), await server.arrive("ann")):
        with monkeypatch.context() as patch:
            patch.setattr(store, "save_settings", fail)
            session.remember(theme="light")
            await until(lambda s=session: s.warning)
        await until(lambda s=session: not s.warning)
    assert await store.settings("key:ann") == await store.settings("local:") == {"theme": "light"}
