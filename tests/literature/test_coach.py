from collections import Counter
from typing import get_args

import pytest

from gofish_tui.literature.coach import (
    HopelessAsk,
    MissedCards,
    MissedClaim,
    Reason,
    hint,
    memory,
    review,
)
from gofish_tui.literature.deduction import deduce, estimate_chances, sure_claims
from gofish_tui.literature.engine import (
    SEATS,
    Ask,
    Asked,
    Claim,
    Game,
    cards_of,
    set_of,
    team_of,
    teammates_of,
)
from gofish_tui.literature.words.coaching import explain_hint
from gofish_tui.literature.words.phrases import Voice
from tests.literature.support import NAMES, dealt, finished, holders, turns


def check_ask(advice, view, knowledge, where):
    ask = advice.move
    card_set = set_of(ask.card)
    cards = cards_of(card_set)
    team = team_of(view.seat)
    asks = [event for event in view.history if isinstance(event, Asked)]
    askers = {each.seat for each in asks if each.card in cards}
    handovers = [each for each in asks if each.card == ask.card and each.hit]
    match advice.reason:
        case "seen":
            assert view.history[advice.evidence] is handovers[-1]
            assert handovers[-1].seat == where[ask.card] == ask.target
        case "deduced":
            assert not handovers and where[ask.card] == ask.target
            assert knowledge.possible_holders(ask.card) == (ask.target,)
        case "signal":
            assert all(where[card] in team for card in view.askable_cards)
            assert view.seat in deduce(view.without_hand()).possible_holders(ask.card)
        case "last card":
            assert all(where[card] in team for card in cards if card != ask.card)
        case "asked in set":
            assert ask.target in askers and ask.card in advice.cards
            assert ask.target in map(where.get, advice.cards)
        case "likeliest":
            chances = estimate_chances(knowledge)
            best = max(chances[card][s] for card in view.askable_cards for s in view.askable_seats)
            assert advice.chance == pytest.approx(best, abs=0.0011)
        case "most held":
            assert sum(where[card] in team for card in cards) >= advice.count > 1
        case "already shown":
            assert deduce(view.without_hand()).must_hold_one(view.seat, card_set)
        case reason:
            assert reason == "possible"
    if advice.reason not in ("seen", "deduced", "signal"):
        assert ask in knowledge.possible_asks() and not knowledge.sure_asks()
        assert 0 < advice.chance < 1


def check_claim_or_pass(advice, view, knowledge, where):
    move = advice.move
    match advice.reason:
        case "sure claim":
            assert move.holders == tuple(map(where.get, cards_of(move.card_set)))
        case "only claims" | "best guess":
            assert all(where[card] in team_of(view.seat) for card in view.askable_cards)
            assert not sure_claims(knowledge) and 0 < advice.chance < 1
            assert (advice.reason == "only claims") == (not view.askable_seats)
        case "can take":
            for card in advice.cards:
                assert where[card] not in team_of(view.seat)
                assert move.target in map(where.get, cards_of(set_of(card)))
        case reason:
            assert reason == "most cards"
            sizes = [view.hand_sizes[seat] for seat in teammates_of(view.seat)]
            assert advice.count == view.hand_sizes[move.target] == max(sizes)


def check_hints(deals):
    reasons = Counter()
    for view, knowledge, where in turns(range(deals), "careless", "careful", "careful"):
        advice = hint(view)
        assert view.fault(advice.move) is None
        check = check_ask if isinstance(advice.move, Ask) else check_claim_or_pass
        check(advice, view, knowledge, where)
        told = explain_hint(advice, view, Voice(NAMES, view.seat))
        assert told[0].isupper() and told.endswith(".") and len(told) <= 160
        reasons[advice.reason] += 1
    return reasons


def test_a_hints_reason_is_true():
    assert len(check_hints(4)) > 6


@pytest.mark.slow
def test_every_kind_of_reason_is_true_in_thousands_of_positions():
    reasons = check_hints(60)
    assert reasons.total() > 4000
    assert set(reasons) >= set(get_args(Reason)) - {"possible"}


def test_the_review_finds_no_fault_with_a_player_who_follows_the_hints():
    game = dealt()
    while not game.over:
        game.play(hint(game.view(game.turn)).move)
    assert [review(game.view(seat)).findings for seat in SEATS] == [()] * 6


TAKEN = ("3:7C", "4:QC", "1:KC", "0:2C", "0:7D")


def test_sure_cards_left_at_the_end_of_a_turn_are_listed():
    view = dealt(*TAKEN, "1:2C", "1:4D").view(0)
    assert review(view).findings == (MissedCards(number=7, index=7, asks=(Ask(1, "7C"),)),)


def test_what_is_taken_later_in_the_turn_or_may_still_be_is_not_listed():
    moves = [*TAKEN, "1:3D", "1:2C", "1:7C", "1:3H", "claim:2C:000000", "1:4D"]
    for count in range(len(moves) + 1):
        assert review(dealt(*moves[:count]).view(0)).findings == ()


def test_an_ask_that_had_to_fail_is_listed_with_its_proof():
    view = dealt("3:7C", "0:QC", "3:7C").view(0)
    assert review(view).findings == (HopelessAsk(number=3, index=3, ask=Ask(3, "7C"), evidence=1),)


@pytest.mark.parametrize("slip", ["1:4D", "claim:2C:000002"])
def test_a_sure_claim_that_is_left_or_made_wrongly_is_listed(slip):
    found = review(dealt("1:7C", slip).view(0))
    assert found.findings == (MissedClaim(number=2, index=2, claim=Claim("2C", (0,) * 6)),)
    assert (found.hits, found.right_claims) == (1, 0)


def test_every_finding_holds_in_the_real_hands():
    kinds = Counter()
    for seed in range(4):
        game = finished(seed, "careless", "forgetful", "careless")
        record = game.to_record()
        for seat in SEATS:
            for finding in review(game.view(seat)).findings:
                before = Game.from_record(
                    {**record, "moves": record["moves"][: finding.number - 1]}
                )
                assert before.view(seat) == game.view(seat).at(finding.index)
                assert before.turn == seat
                kinds[type(finding)] += 1
                match finding:
                    case MissedCards(asks=asks):
                        assert all(before.play(ask)[0].hit for ask in asks)
                    case MissedClaim(claim=claim):
                        assert before.play(claim)[0].is_correct
                    case HopelessAsk(ask=ask):
                        assert deduce(before.view(seat)).possible_asks()
                        assert not before.play(ask)[0].hit
    assert len(kinds) == 3


def test_an_ask_is_not_faulted_when_none_could_hit():
    signals = 0
    for seed in range(12):
        game = finished(seed, "careful")
        for view, knowledge, _ in turns([seed], "careful"):
            made = game.view(None).history[len(view.history)]
            if isinstance(made, Asked) and not knowledge.possible_asks():
                assert review(game.view(view.seat)).findings == ()
                signals += 1
    assert signals


def test_the_memory_has_every_card_in_play():
    game = dealt("1:7C", "claim:2C:000000", "1:3D", "1:4D", "0:AC")
    sets = {each.card_set: each for each in memory(game.view(2))}
    cards = {card.card: card for each in sets.values() for card in each.cards}
    assert cards.keys() == holders(game).keys()
    assert (cards["3D"].holder, cards["4D"].holder, cards["AC"].holder) == (0, 2, None)
    assert cards["AC"].seats == (3, 4, 5)
    assert (sets["2D"].askers, sets["9C"].askers, sets["2H"].askers) == ((0,), (1,), ())
    assert memory(game.view(2).at(0)) == ()
