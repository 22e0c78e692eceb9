"""Gives a hint: the expert's move, with a reason that the player can check from their own view."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from gofish_tui.literature.bots.expert import Expert
from gofish_tui.literature.deduction import Knowledge, best_guess, deduce, estimate_chances
from gofish_tui.literature.engine import (
    Ask,
    Card,
    Claim,
    Move,
    Pass,
    View,
    cards_of,
    set_of,
    team_of,
)

from .evidence import last_transfer_index

Reason: TypeAlias = Literal[
    # For an ask that must hit:
    "seen",  # The target was given the card, at history index ``evidence``.
    "deduced",  # The card has never moved, and nobody else can hold it.
    # For an ask that might hit or miss:
    "last card",  # The team is known to hold every other card of the set.
    "asked in set",  # The target's asks show that they hold one of ``cards``.
    "likeliest",  # No ask has a better chance.
    # The team is known to hold ``count`` cards of this set, and no more than that of any other set
    # that the seat can ask for.
    "most held",
    "already shown",  # Everyone knows that this seat holds a card of the set.
    "possible",  # No other reason applies, but the target may hold the card.
    # For an ask that must miss:
    "signal",  # No ask can hit, but this one shows teammates that the seat lacks the card.
    # For a claim:
    "sure claim",
    "only claims",  # No opponent has cards, and no claim is sure.
    "best guess",  # No ask can hit, and no claim is sure.
    # For passing the turn:
    "can take",  # The teammate is sure to get each of ``cards`` by asking.
    "most cards",  # The teammate has ``count`` cards, at least as many as the other teammate.
]

#: Two chances that differ by less than this would be displayed as the same.
_CHANCE_TOLERANCE = 0.001


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    reason: Reason
    #: The chance that the ask hits or the claim is right. It is an estimate, unless it is 0 or 1.
    chance: float | None = None
    evidence: int | None = None
    cards: tuple[Card, ...] = ()
    count: int = 0


def hint(view: View) -> Hint:
    """Return the hint for the view's seat. Raises ValueError unless it is that seat's turn."""
    move = Expert(seed=len(view.history)).choose(view)
    knowledge = deduce(view)
    match move:
        case Ask():
            return _ask_hint(knowledge, move)
        case Claim():
            return _claim_hint(knowledge, move)
        case Pass():
            return _pass_hint(knowledge, move)


def _ask_hint(knowledge: Knowledge, ask: Ask) -> Hint:
    view = knowledge.view
    assert view.seat is not None
    if knowledge.holder(ask.card) == ask.target:
        evidence = last_transfer_index(view, ask.card)
        return Hint(ask, "deduced" if evidence is None else "seen", 1.0, evidence=evidence)
    possible = knowledge.possible_asks()
    if not possible:
        return Hint(ask, "signal", 0.0)
    chances = estimate_chances(knowledge)
    chance = chances[ask.card][ask.target]
    card_set = set_of(ask.card)
    cards = cards_of(card_set)
    held = _count_team_cards(knowledge, ask.card)
    if held == len(cards) - 1:
        return Hint(ask, "last card", chance)
    if knowledge.implied_holders_by_set[card_set] >> ask.target & 1:
        unknown = [card for card in cards if card in knowledge.holders_by_unknown_card]
        theirs = tuple(card for card in unknown if ask.target in knowledge.possible_holders(card))
        return Hint(ask, "asked in set", chance, cards=theirs)
    if all(chances[other.card][other.target] <= chance + _CHANCE_TOLERANCE for other in possible):
        return Hint(ask, "likeliest", chance)
    if held > 1 and all(_count_team_cards(knowledge, other.card) <= held for other in possible):
        return Hint(ask, "most held", chance, count=held)
    if deduce(view.without_hand()).must_hold_one(view.seat, card_set):
        return Hint(ask, "already shown", chance)
    return Hint(ask, "possible", chance)


def _count_team_cards(knowledge: Knowledge, card: Card) -> int:
    """Return how many cards of this card's set the seat's team is sure to hold."""
    assert knowledge.view.seat is not None
    team = set(team_of(knowledge.view.seat))
    return sum(team.issuperset(knowledge.possible_holders(each)) for each in cards_of(set_of(card)))


def _claim_hint(knowledge: Knowledge, claim: Claim) -> Hint:
    if knowledge.holders_by_unknown_card.keys().isdisjoint(cards_of(claim.card_set)):
        return Hint(claim, "sure claim", 1.0)
    reason: Reason = "best guess" if knowledge.view.askable_seats else "only claims"
    return Hint(claim, reason, best_guess(knowledge, claim.card_set).chance)


def _pass_hint(knowledge: Knowledge, move: Pass) -> Hint:
    if cards := knowledge.cards_takeable_by(move.target):
        return Hint(move, "can take", cards=tuple(cards))
    return Hint(move, "most cards", count=knowledge.view.hand_sizes[move.target])
