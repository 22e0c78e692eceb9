"""The table model, with no screen."""

import asyncio
import subprocess
import sys

import pytest

from gofish_tui.engine import DRAW, Ask
from gofish_tui.model import events
from gofish_tui.model.go_fish import GoFishModel
from gofish_tui.model.selection import Selection, TouchSelection
from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.table.terms import TableLimits
from gofish_tui.tables.values.errors import Refused
from tests.support.decks import played, stacked
from tests.support.tables import earn_a_rating, finish, setup, state_of, visitor


class Follower:
    """A front end that shows each move at once."""

    def __init__(self, session, link, **options):
        self.told = []
        self.model = GoFishModel(session, link, self.told.append, **options)
        self.model.begin()

    def news(self):
        self.model.apply_latest_update()
        self.model.note_moves_shown()
        told = [each for each in self.told if not isinstance(each, events.TableUpdated)]
        self.told.clear()
        return told


@pytest.fixture
def sit(session):
    async def sit(game, *levels, touch=False, **options):
        await session._store.save(state := state_of(game, *levels, **options))
        follower = Follower(session, await session.resume(state.id), touch=touch)
        follower.news()
        return follower, follower.model

    return sit


@pytest.fixture
async def lobby():
    async with sqlite_store(None) as store:
        yield (lobby := Lobby(store, TableLimits()))
        await lobby.wait_for_changes()


def typed(*told):
    """Events of two classes can be equal as tuples."""
    return [(type(event), event) for event in told]


def duel():
    return stacked("KKT2345", "KTQ6789", stock="AA")


def test_it_needs_no_textual():
    code = "import sys, gofish_tui.model.table, gofish_tui.model.puzzle; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "gofish_tui.model.table" in loaded and "textual" not in loaded


@pytest.mark.parametrize("game", ["classic", "deluxe", "split"])
async def test_a_shared_keyboard_shows_a_hand_only_between_its_covers(session, game):
    follower = Follower(session, await session.open(setup("human,human,easy", game=game)))
    model = follower.model
    while not isinstance(last := follower.news()[-1], events.DealEnded):
        if isinstance(last, events.HandoverBegan):
            assert model.viewer is None and not model.view.hand and not model.board.view.hand
            assert model.why_not("move") == model.why_not("pick") == "Pass the keyboard first"
            model.lift_cover()
            assert model.viewer == last.seat and model.picked_rank is None
        mover = model.viewer
        await model.play(model.view.legal_moves[model.update.position[1] % 2 - 1])
        assert (model.phase, model.viewer) == ("pacing", mover)
        assert (model.view_for_log.seat is None) == (model.view.turn != mover)
    assert model.phase == "result" and model.viewer is None and model.is_allowed("review")


async def test_nothing_is_played_until_the_last_move_has_been_shown(sit):
    follower, model = await sit(duel(), None, "easy")
    await model.play(Ask(1, "K"))
    with pytest.raises(Refused, match="still being shown"):
        await model.play(Ask(1, "T"))
    assert typed(*follower.news()) == typed(events.OwnTurnBegan(again=True))
    with pytest.raises(Refused, match="You hold no nines"):
        await model.play(Ask(1, "9"))


async def test_the_pick_moves_on_from_an_ask_that_would_now_fail(sit):
    _, model = await sit(duel(), None, "easy")
    model.pick_rank("K")
    await model.play(model.picked_move)
    assert "K" in model.view.held_ranks and model.picked_move != Ask(1, "K")
    game = stacked("KK23456", "K234567", "789TJQA", stock="AA")
    _, model = await sit(game, None, "easy", "easy")
    model.pick_rank("K")
    await model.play(model.picked_move)
    assert model.picked_move == Ask(2, "K")


@pytest.mark.parametrize("others", [["234789T"], ["234789T", "234789T"]])
async def test_enter_does_not_offer_the_ask_that_has_just_failed(sit, others):
    game = stacked("55JJQQK", *others, stock="A6A6A6")
    follower, model = await sit(game, None, *["easy"] * len(others))
    model.pick_rank("5")
    await model.play(failed := model.picked_move)
    follower.news()
    assert model.phase == "turn" and failed == Ask(1, "5") and failed in model.view.legal_moves
    assert model.picked_move in {*model.view.legal_moves} - {failed}
    model.pick_rank(failed.rank)
    model.pick_target(failed.target)
    assert model.picked_move == failed


async def test_nor_after_the_next_card_is_taken_or_the_game_is_resumed(lobby):
    async with visitor(lobby, "Ann") as ann, visitor(lobby, "Bo") as bo:
        own = await ann.open(setup("human,human"), "pond")
        links = [own, await bo.join("pond")]
        follower = Follower(ann, own)
        last = None
        misses = 0
        while (turn := own.latest.views[None].turn) is not None:
            follower.news()
            view = links[turn].latest.views[turn]
            if turn == 1:  # Bo takes the card that Ann's pick has moved to, if he can
                wanted = Ask(0, follower.model.picked_rank)
                move = wanted if wanted in view.legal_moves else view.legal_moves[-1]
                await links[1].play(own.latest.position, move)
                continue
            if last in view.legal_moves and len(view.legal_moves) > 1:
                misses += 1
                assert follower.model.picked_move != last
                assert Follower(ann, own).model.picked_move != last
            await follower.model.play(last := follower.model.picked_move)
        assert misses > 5


def test_with_no_other_ask_enter_draws_or_asks_the_same():
    miss = Ask(1, "5")
    split = stacked("55234JQ", "234JQ89", game="split")
    for rank in "234JQ":
        played(split, miss, Ask(0, rank))
    classic = stacked("55234JQ", "234JQ89", stock="8A")
    played(classic, miss, *(Ask(0, rank) for rank in "234JQ89"))
    for game, offered in ((split, DRAW), (classic, miss)):
        selection = Selection()
        selection.avoid_last_ask(game.view(0))
        assert game.turn == 0 and selection.move(game.view(0)) == offered


async def test_on_touch_only_the_player_picks(sit):
    game = stacked("KK23456", "K234567", "789TJQA", stock="AA")
    follower, model = await sit(game, None, "easy", "easy", touch=True)
    for _ in range(2):
        assert model.picked_rank is model.picked_move is None
        with pytest.raises(Refused, match="Pick a card"):
            model.pick_target(1)
        model.pick_rank(model.view.held_ranks[0])
        assert model.picked_move is None
        await model.play(model.pick_target(1))
        follower.news()


def test_on_touch_no_card_stands_in_for_one_that_was_taken():
    game = stacked("K234567", "KQ89TJA")
    selection = TouchSelection()
    selection.pick(Ask(0, "K"))
    game.play(Ask(1, "K"))
    assert selection.rank(game.view(1)) is None


async def test_help_says_once_what_it_costs(sit, session):
    await earn_a_rating(session)
    follower, model = await sit(duel(), None, "easy")
    await model.hint()
    cost = events.HelpTaken("With help, this deal is unrated.")
    assert follower.news() == [cost, events.PickChanged()]
    await model.open_memory()
    assert follower.news() == [events.MemoryToggled()]


@pytest.mark.parametrize("touch", [False, True])
async def test_someone_with_no_rating_is_not_warned_about_one(sit, touch):
    follower, model = await sit(duel(), None, "easy", touch=touch)
    assert await model.hint()
    assert follower.news() == [events.PickChanged()]


@pytest.mark.parametrize("action", ["hint", "open_memory", "undo"])
async def test_a_finger_is_warned_before_help_is_given(sit, session, action):
    await earn_a_rating(session)
    follower, model = await sit(duel(), None, "easy", touch=True)
    await model.play(Ask(1, "K"))
    follower.news()
    with pytest.raises(Refused, match=r"unrated\. Tap \w+ again"):
        await getattr(model, action)()
    assert model._link.latest.rated
    await getattr(model, action)()
    assert not model._link.latest.rated


async def test_the_memory_panel_does_not_cost_the_next_deal_its_rating(sit):
    follower, model = await sit(duel(), None, "easy")
    await model.open_memory()
    await finish(model._link)
    follower.news()
    await model.next_deal()
    assert model.update.rated and not model.memory_open


async def test_with_pictures_nothing_is_ever_picked_in_advance(sit):
    _, model = await sit(duel(), None, "easy", deck="pictures")
    assert model.picked_move is None and not model.should_ask_on_card_pick(by_tap=True)
    model.pick_rank("K")
    await model.play(model.picked_move)
    assert model.picked_move is None


async def test_a_latecomer_is_told_there_is_no_seat_and_the_opener_adds_one(lobby):
    async with visitor(lobby, "Ann") as ann, visitor(lobby, "Bo") as bo, visitor(lobby, "Cy") as cy:
        opener = Follower(ann, await ann.open(setup("human,human"), "pond", public=True))
        other, late = await bo.join("pond"), await cy.watch("pond")
        assert not opener.model.is_allowed("add_seat")
        await late.ask_for_seat()
        no_seat = events.TableNoticeGiven("Cy would like to play, but there is no free seat.")
        assert (events.TableNoticeGiven, no_seat) in typed(*opener.news())
        assert late.latest.waits_without_vacancy and opener.model.is_allowed("add_seat")
        with pytest.raises(Refused, match="Only the player who opened"):
            await other.add_seat()
        await opener.model._link.add_seat()
        assert not late.latest.waits_without_vacancy and len(late.latest.seats) == 2
        await finish(opener.model._link, other)
        for link in (opener.model._link, other):
            await link.next_deal()
        assert late.latest.own_seats == (2,) and late.latest.views[2].hand


async def test_someone_whose_name_is_taken_is_told_what_the_others_see(lobby):
    async with visitor(lobby, "Ann") as ann, visitor(lobby, "Ann", key="other") as twin:
        await ann.open(setup("human,human"), "pond")
        told = Follower(twin, await twin.join("pond")).news()
        assert any("the others see you as Ann 2" in getattr(each, "text", "") for each in told)


async def test_what_a_table_would_refuse_is_what_it_says_it_would(lobby):
    """So a front end that goes by the update needs no rules of its own."""
    async with visitor(lobby, "Ann") as ann, visitor(lobby, "Bo") as bo, visitor(lobby, "Cy") as cy:
        links = [await ann.open(setup("human,human,human")._replace(coach=False), "pond")]
        links += [await bo.join("pond"), await cy.watch("pond")]
        refused = set()
        for stage in (links[0].start, lambda: finish(*links[:2]), links[0].next_deal):
            for link in links:
                requests = {
                    "start": link.start,
                    "next_deal": link.next_deal,
                    "undo": link.undo,
                    "coach": lambda link=link: link.use_coach(0),
                    "change_setup": lambda link=link: link.change_setup(setup()),
                    "add_seat": link.add_seat,
                    "ask_for_seat": link.ask_for_seat,
                    "say": lambda link=link: link.say("hello"),
                    "remove": lambda link=link: link.remove("nobody"),
                }
                for request in requests.keys() & link.latest.refusals.keys():
                    with pytest.raises(Refused) as refusal:
                        await requests[request]()
                    assert str(refusal.value) == link.latest.refusals[request]
                    refused.add(request)
            await stage()
        assert refused == requests.keys()


async def test_the_pick_has_moved_on_by_the_time_that_a_move_is_told(sit):
    _, model = await sit(stacked("K234567", "K89TJQA"), None, "easy")
    picks = []
    model = GoFishModel(model.session, model._link, lambda _: picks.append(model.picked_rank))
    model.begin()
    model.note_moves_shown()
    model.pick_rank("K")
    picks.clear()

    async def follow():  # as a screen does, which hears of a move before its request returns
        while not picks:
            await model.wait_for_update()
            model.apply_latest_update()

    await asyncio.gather(follow(), model.play(Ask(1, "K")))
    assert picks == ["2"]
