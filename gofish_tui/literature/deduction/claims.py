"""Finds the claims that a seat can prove, and guesses the likeliest when it has no proof."""

from dataclasses import dataclass

from gofish_tui.literature.engine import CardSet, Claim, cards_of

from .chances import estimate_chances
from .knowledge import Knowledge
from .masks import SEATS_IN_MASK


@dataclass(frozen=True, slots=True)
class Guess:
    claim: Claim
    #: An estimate of the chance that all six holders are right.
    chance: float


def sure_claims(knowledge: Knowledge) -> list[Claim]:
    return [
        _claim_from_known_holders(knowledge, card_set)
        for card_set in knowledge.view.sets_in_play
        if knowledge.holders_by_unknown_card.keys().isdisjoint(cards_of(card_set))
        and knowledge.team_owns(card_set)
    ]


def best_guess(knowledge: Knowledge, card_set: CardSet) -> Guess:
    """Return a likely claim of a set that the team is sure to own.

    The cards are assigned one at a time, surest first, and each guess assumes the earlier ones.
    Guessing each separately could give a player more cards than they hold.
    """
    if not knowledge.team_owns(card_set):
        raise ValueError(f"the team may not hold all of the set {card_set}")
    whole_chance = 1.0
    while unknown := [
        card for card in cards_of(card_set) if card in knowledge.holders_by_unknown_card
    ]:
        chances = estimate_chances(knowledge)
        chance, card, seat = max(
            (chances[card][seat], card, seat)
            for card in unknown
            for seat in knowledge.possible_holders(card)
        )
        whole_chance *= chance
        knowledge = knowledge.supposing(card, seat)
    return Guess(_claim_from_known_holders(knowledge, card_set), whole_chance)


def _claim_from_known_holders(knowledge: Knowledge, card_set: CardSet) -> Claim:
    holders = tuple(
        SEATS_IN_MASK[knowledge.possible_holder_masks[card]][0] for card in cards_of(card_set)
    )
    return Claim(card_set, holders)
