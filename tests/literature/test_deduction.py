from statistics import mean

import pytest

from gofish_tui.literature.deduction import best_guess, deduce, estimate_chances, sure_claims
from gofish_tui.literature.engine import SEATS, Ask, Claim, cards_of
from tests.literature.brute_force import count_deals, is_small
from tests.literature.support import dealt, holders, play, turns


def test_a_miss_rules_out_both_players():
    knowledge = deduce(dealt("3:7C").view(None))
    assert knowledge.possible_holders("7C") == (1, 2, 4, 5)
    assert knowledge.must_hold_one(0, "2C")
    assert not knowledge.must_hold_one(3, "2C")


def test_an_asker_must_hold_the_only_card_that_could_let_them_ask():
    game = dealt("3:7C", "4:QC", "1:KC", "0:2C")
    assert deduce(game.view(0)).sure_asks() == [Ask(1, "2C"), Ask(1, "7C")]


def test_giving_up_an_unseen_card_cancels_what_an_ask_showed():
    game = dealt("1:JC", "0:9C")
    assert not deduce(game.view(None)).must_hold_one(0, "9C")


def test_the_real_holder_is_never_ruled_out():
    for seed in range(6):
        for game in play(seed, ["careless", "careful", "careless"]):
            where = holders(game)
            knowledge = deduce(game.view([*SEATS, None][game.moves_made % 7]))
            assert knowledge.possible_holder_masks.keys() == where.keys()
            assert all(seat in knowledge.possible_holders(card) for card, seat in where.items())
            for card_set in knowledge.view.sets_in_play:
                holding = {where[card] for card in cards_of(card_set)}
                assert {s for s in SEATS if knowledge.must_hold_one(s, card_set)} <= holding


@pytest.mark.parametrize(
    "seeds", [range(4), pytest.param(range(4, 40), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_the_possible_holders_and_their_chances_match_a_count_of_every_deal(seeds):
    errors = []
    narrowed_by_sizes = 0
    views = [view for view, _, _ in turns(seeds, "careless", "careful", "careful")]
    for view in filter(is_small, [*views, *(view.without_hand() for view in views)]):
        knowledge = deduce(view)
        chances = estimate_chances(knowledge)
        for card, counts in count_deals(view).items():
            assert knowledge.possible_holders(card) == tuple(s for s in SEATS if counts[s])
            assert [chance > 0 for chance in chances[card]] == [count > 0 for count in counts]
            assert sum(chances[card]) == pytest.approx(1)
            if card in knowledge.holders_by_unknown_card:
                exact = [count / sum(counts) for count in counts]
                errors.append(max(abs(a - b) for a, b in zip(chances[card], exact, strict=True)))
                own = 0 if view.seat is None else 1 << view.seat
                by_asks = knowledge.evidence.possible_holders[card] & ~own
                narrowed_by_sizes += by_asks != knowledge.possible_holder_masks[card]
    assert len(errors) > 200 and narrowed_by_sizes > 20
    assert mean(errors) < 0.03


def test_sure_claims_are_right_and_guesses_fit_the_hands():
    sure = 0
    guessed = 0
    for view, knowledge, where in turns(range(12), "careless", "careful", "careful"):
        for claim in sure_claims(knowledge):
            assert claim.holders == tuple(map(where.get, cards_of(claim.card_set)))
            sure += 1
        for card_set in filter(knowledge.team_owns, view.sets_in_play if view.hand else ()):
            guess = best_guess(knowledge, card_set)
            assert view.fault(guess.claim) is None
            assert all(guess.claim.holders.count(s) <= view.hand_sizes[s] for s in SEATS)
            assert (guess.chance == 1) == (guess.claim in sure_claims(knowledge))
            guessed += guess.chance < 1
    assert sure > 20 and guessed > 10


def test_a_set_that_an_opponent_may_hold_is_not_guessed():
    with pytest.raises(ValueError, match="may not hold all"):
        best_guess(deduce(dealt().view(0)), "2C")
    assert sure_claims(deduce(dealt("1:7C").view(0))) == [Claim("2C", (0,) * 6)]
