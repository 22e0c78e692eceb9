"""The expert's move, and the plainest true thing that can be said for it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from gofish_tui.engine import Ask, Asked, Move, Showed, View

from ..bot import Bookmark, moves_on_turn
from ..deduction import PLACE, Deduction
from ..expert import Expert
from ..simple import asks_among, copies_held
from .beliefs import Knowledge

#: A hint gives the first of these that is true of its move.
Reason: TypeAlias = Literal[
    "known",  # the player asked surely holds the rank; `source` says how that is known
    "only move",  # nothing else is legal
    "no good ask",  # a draw, and no ask has an even chance
    "quiet draw",  # a draw, which gives nothing away, though some ask has an even chance
    "fishing",  # a miss is likely, the stock likely has the rank, and drawing it earns another ask
    "book",  # a hit is possible, and would complete a book of three or four
    "likeliest",  # no ask is likelier to hit
    "already shown",  # everyone knows that this hand holds the rank, so the ask gives nothing away
    "safe to show",  # it is likelier than not that nobody else holds the rank, to take it
    "most held",  # a hit is possible, and no live rank is held more often (twice at least)
    "judgement",  # none of those: it is the expert's choice on balance
]
Source: TypeAlias = Literal["asked", "handed", "showed", "counting"]

_LONG_SHOT = 0.25
#: Chances that differ by less than this look the same as whole percentages.
_SAME_CHANCE = 0.005


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    reason: Reason
    #: Of a hit; None for a draw. It can be 0: an ask may be made for the draw that follows.
    chance: float | None
    #: The chance of the likeliest ask, or None when no ask is legal.
    best_chance: float | None
    #: Copies of the rank in this hand, and copies surely in the hand asked.
    held: int = 0
    at_least: int = 0
    #: Whether any hit would complete a book.
    completes_book: bool = False
    #: For "known" only: how, and unless by counting, the index in the history of that event.
    source: Source | None = None
    evidence: int | None = None


def hint(view: View) -> Hint:
    """Raises ValueError unless the view's seat is on turn."""
    moves = moves_on_turn(view)
    move = Expert().choose(view)
    deduction = Bookmark(Deduction).read(view)
    knowledge = Knowledge(view, deduction)
    chances = [knowledge.belief(ask.target, ask.rank).chance for ask in asks_among(moves)]
    if not isinstance(move, Ask):
        if not chances:
            return Hint(move, "only move", None, None)
        return Hint(move, "no good ask" if max(chances) < 0.5 else "quiet draw", None, max(chances))
    belief = knowledge.belief(move.target, move.rank)
    held = copies_held(view, move.rank)
    source, evidence = how_known(view, deduction, move) if belief.at_least else (None, None)
    return Hint(
        move=move,
        reason="known"
        if source
        else _reason(view, deduction, knowledge, ask=move, best_chance=max(chances)),
        chance=belief.chance,
        best_chance=max(chances),
        held=held,
        at_least=belief.at_least,
        completes_book=not belief.lacks and held + max(belief.at_least, 1) >= view.rules.book_size,
        source=source,
        evidence=evidence,
    )


def how_known(view: View, deduction: Deduction, ask: Ask) -> tuple[Source, int | None]:
    """For a sure ask: how, and unless by counting, the index in the history of that event."""
    if deduction.hands[ask.target].shown[PLACE[ask.rank]]:
        for index in reversed(range(len(view.history))):
            match view.history[index]:
                case Asked(ask.target, _, ask.rank, got):
                    return "handed" if got else "asked", index
                case Showed(ask.target, card) if card[0] == ask.rank:
                    return "showed", index
    return "counting", None


def _reason(
    view: View, deduction: Deduction, knowledge: Knowledge, ask: Ask, best_chance: float
) -> Reason:
    assert view.seat is not None
    rules = view.rules
    moves = view.legal_moves
    chance = knowledge.belief(ask.target, ask.rank).chance
    held = copies_held(view, ask.rank)
    one_short = held == rules.book_size - 1
    lucky = rules.lucky_draw == "match" or (rules.lucky_draw == "book" and one_short)
    likeliest = chance > 0 and chance > best_chance - _SAME_CHANCE
    if len(moves) == 1:
        return "only move"
    if lucky and chance < _LONG_SHOT and not likeliest and knowledge.in_stock(ask.rank) > 0.5:
        return "fishing"
    if chance and one_short and rules.book_size > 2:
        return "book"
    if likeliest:
        return "likeliest"
    if deduction.hands[view.seat].shown[PLACE[ask.rank]]:
        return "already shown"
    # The sum can only overstate the chance that somebody holds it.
    if sum(knowledge.belief(seat, ask.rank).chance for seat in view.opponents) < 0.5:
        return "safe to show"
    most = max(copies_held(view, other.rank) for other in asks_among(moves))
    return "most held" if chance and 1 < held == most else "judgement"
