import pytest

from gofish_tui.engine import Ask
from gofish_tui.storage.sqlite_store import SqliteStore
from gofish_tui.tables.errors import Refused, StorageError
from gofish_tui.tables.local import LocalVisit
from tests.support.tables import finish, move, setup, turn_of


async def test_bots_have_replied_when_a_move_returns(visit):
    link = await visit.open(setup("human,easy,hard"))
    for _ in range(5):
        await move(link)
        assert turn_of(link) == 0


async def test_a_stale_or_illegal_move_is_refused(visit):
    link = await visit.open(setup())
    stale = link.latest.position
    await move(link)
    now = link.latest
    with pytest.raises(Refused, match="moved on"):
        await link.play(stale, now.views[0].legal_moves[0])
    with pytest.raises(Refused, match="holds no jokers"):
        await link.play(now.position, Ask(1, "*"))
    assert link.latest == now


async def test_a_move_is_stored_before_it_is_told(visit, store, monkeypatch):
    link = await visit.open(setup())
    pairs, save = [], store.save

    def watched(sitting):
        pairs.append((link.latest.position, sitting.position))
        return save(sitting)

    monkeypatch.setattr(store, "save", watched)
    await finish(link)
    assert all(told < stored for told, stored in pairs)
    assert [stored[1] for _, stored in pairs] == list(range(pairs[0][1][1], pairs[-1][1][1] + 1))


async def test_a_seed_gives_one_game_however_often_it_is_resumed(visit):
    whole = await visit.open(setup("human,easy,medium", seed=7))
    await finish(whole)
    link = await visit.open(setup("human,easy,medium", seed=7))
    while not link.latest.record:
        link = await visit.resume_latest()
        await move(link)
    assert link.latest.record == whole.latest.record


async def test_without_a_seed_each_deal_differs(visit):
    dealt = {(await visit.open(setup(seed=None))).latest.views[0].gained for _ in range(3)}
    assert len(dealt) == 3


async def test_a_match_moves_the_deal_left_and_a_rematch_starts_afresh(visit):
    link = await visit.open(setup("human,easy,easy", target=12))
    dealers = []
    while not link.latest.match.over:
        if dealers:
            link = await visit.resume_latest()
            await link.next_deal()
        await finish(link)
        dealers.append(link.latest.record["dealer"])
    assert dealers == [(dealers[0] + deal) % 3 for deal in range(len(dealers))]
    assert len(dealers) > 1 and sum(link.latest.match.totals) == 13 * len(dealers)
    await link.next_deal()
    assert link.latest.match.totals == (0, 0, 0)
    assert link.latest.views[0].history[0].dealer == (dealers[-1] + 1) % 3


async def test_the_record_is_withheld_until_the_deal_is_over(visit):
    link = await visit.open(setup())
    assert link.latest.record is None
    assert set(link.latest.views) == {None, 0}


@pytest.mark.parametrize("coach", [False, True])
async def test_with_company_the_coach_must_be_asked_for(visit, store, coach):
    link = await visit.open(setup("Ann=human,Bo=human", coach=coach))
    if coach:
        await link.use_coach(1)
    else:
        with pytest.raises(Refused, match="coach is off"):
            await link.use_coach(1)
    await finish(link)
    assert [seat.coached for seat in store.past_deals(None, None, 1)[0].seats] == [False, coach]


async def test_a_failed_save_is_made_good_by_the_next(visit, store, monkeypatch):
    link = await visit.open(setup())

    def fail(sitting):
        raise StorageError("no room")

    with monkeypatch.context() as patch:
        patch.setattr(store, "save", fail)
        await move(link)
    assert link.latest.warning == "no room"
    await move(link)
    assert link.latest.warning == ""
    assert visit.latest_unfinished().sitting.position == link.latest.position


async def test_two_copies_cannot_drive_one_game(visit, home):
    link = await visit.open(setup())
    other = LocalVisit(SqliteStore(home / "gofish.db"))
    with pytest.raises(Refused, match="open in another window"):
        await other.resume_latest()
    with pytest.raises(Refused, match="open in another window"):
        other.discard(other.latest_unfinished().id)
    link.close()
    assert (await other.resume_latest()).latest.views == link.latest.views
    other.close()
    other.store.close()


async def test_a_new_game_keeps_the_old_one(visit):
    first = await visit.open(setup(seed=1))
    await visit.open(setup(game="split"))
    newer, older = visit.unfinished()
    assert (await visit.resume(older.id)).latest.views == first.latest.views
    visit.discard(newer.id)
    assert [saved.id for saved in visit.unfinished()] == [older.id]


async def test_the_set_up_and_name_are_remembered_but_not_the_seed(visit, store):
    await visit.open(setup("Zoë=human,hard", game="deluxe", target=40))
    visit.remember(theme="light")
    later = LocalVisit(store).settings
    assert (later.name, later.theme, later.speed) == ("Zoë", "light", "normal")
    assert later.setup == setup("human,hard", game="deluxe", target=40, seed=None)


async def test_names_at_a_shared_keyboard_do_not_rename_the_player(visit):
    await visit.open(setup("Ann=human,Bo=human"))
    assert visit.settings.name == "Player"
    assert [seat.name for seat in visit.quick_setup.seats] == ["Ann", "Bo"]
