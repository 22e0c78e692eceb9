from random import Random

import pytest

from gofish_tui.literature.bots import LEVELS, YARDSTICKS, make_bot, make_player
from gofish_tui.literature.deduction import deduce, estimate_chances, sure_claims
from gofish_tui.literature.engine import Ask, Asked, Claim, Claimed, cards_of, set_of
from tests.literature.support import dealt, finished, play, turns

EVERYONE = (*LEVELS, *YARDSTICKS)


@pytest.mark.parametrize("level", EVERYONE)
def test_a_bot_can_take_over_anywhere_and_a_seed_fixes_its_move(level):
    for view, _, _ in turns(range(2), "careless"):
        move = make_player(level, 7).choose(view)
        assert view.fault(move) is None
        assert make_player(level, 7).choose(view) == move


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_moves_only_on_its_turn(level):
    with pytest.raises(ValueError, match="not this seat's turn"):
        make_bot(level).choose(dealt().view(1))
    with pytest.raises(ValueError, match="the deal is over"):
        make_bot(level).choose(finished(0, "careless").view(None))


@pytest.mark.parametrize("level", ["gentle", "counter"])
def test_only_the_four_levels_are_offered(level):
    with pytest.raises(ValueError, match="levels are easy, medium, hard, expert"):
        make_bot(level)


@pytest.mark.parametrize("level", EVERYONE)
def test_every_bot_takes_back_a_card_just_taken_and_claims_a_whole_set(level):
    view = dealt("3:7C", "4:QC", "1:KC", "0:2C", "0:7D").view(0)
    assert make_player(level, 0).choose(view) in (Ask(1, "2C"), Ask(1, "7C"))
    assert make_player(level, 0).choose(dealt("1:7C").view(0)) == Claim("2C", (0,) * 6)


@pytest.mark.parametrize("level", ["hard", "expert", "careful", "counter"])
def test_a_bot_with_a_full_memory_makes_no_ask_that_must_fail_while_one_can_hit(level):
    for view, knowledge, _ in turns(range(2), "careless", "careful"):
        move = make_player(level, 0).choose(view)
        if isinstance(move, Ask) and knowledge.possible_asks():
            assert move in knowledge.possible_asks()
        if isinstance(move, Claim) and knowledge.possible_asks():
            assert move in sure_claims(knowledge)


@pytest.mark.parametrize("level", ["easy", "medium", "forgetful"])
def test_forgetting_loses_facts_and_never_makes_a_false_one(level):
    forgot = 0
    for view, knowledge, _ in turns(range(3), "careless", "careful"):
        recalled = make_player(level)._recall(view)
        for card, seats in knowledge.possible_holder_masks.items():
            assert seats & recalled.possible_holder_masks[card] == seats
        forgot += recalled.possible_holder_masks != knowledge.possible_holder_masks
    assert forgot > 50


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_weak_bot_plays_no_nonsense(level):
    """It does not repeat its own miss, overlook the last few asks, or claim an opponent's card."""
    for seed in range(3):
        view = finished(seed, level).view(None)
        for index, event in enumerate(view.history):
            if isinstance(event, Claimed):
                assert {holder % 2 for holder in event.holders} == {event.seat % 2}
            if not isinstance(event, Asked) or event.hit:
                continue
            own = finished(seed, level).view(event.seat).at(index)
            if deduce(own).possible_asks():
                earlier = [ask for ask in own.history if getattr(ask, "card", "") == event.card]
                assert event not in earlier[-1:]
                recent = [ask for ask in own.history[-4:] if ask in earlier]
                assert not any(ask.target == event.target for ask in recent[-1:])


def test_the_expert_takes_a_sure_card_and_no_long_shot():
    for view, knowledge, _ in turns(range(2), "careless", "careful"):
        move = make_bot("expert", 0).choose(view)
        if isinstance(move, Ask) and (asks := knowledge.possible_asks()):
            chances = estimate_chances(knowledge)
            best = max(chances[ask.card][ask.target] for ask in asks)
            assert chances[move.card][move.target] >= (1 if knowledge.sure_asks() else best / 3.001)


def test_with_no_ask_that_can_hit_a_bot_shows_what_it_lacks_and_then_guesses():
    signals = 0
    guesses = 0
    for view, knowledge, _ in turns(range(12), "careless", "careful", "careful"):
        if not view.hand or knowledge.possible_asks() or sure_claims(knowledge):
            continue
        move = make_bot("hard", 0).choose(view)
        if isinstance(move, Ask):
            assert view.seat in deduce(view.without_hand()).possible_holders(move.card)
            assert knowledge.team_owns(set_of(move.card))
            signals += 1
        else:
            places = zip(cards_of(move.card_set), move.holders, strict=True)
            assert all(seat in knowledge.possible_holders(card) for card, seat in places)
            guesses += 1
    assert signals and guesses


def test_deals_of_mixed_levels_end():
    for seed in range(8):
        for game in play(seed, Random(seed).choices(LEVELS, k=6)):
            assert game.moves_made <= 400


@pytest.mark.slow
@pytest.mark.parametrize(("upper", "lower"), [("medium", "easy"), ("expert", "medium")])
def test_a_higher_level_wins_more(upper, lower):
    assert sum(0 in finished(seed, upper, lower).winners for seed in range(30)) > 15
