"""Why the best move was better than the one made: the plainest true difference between them."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from gofish_tui.engine import JOKER, Ask, Move, View

from ..bot import Bookmark
from ..deduction import PLACE, Deduction
from ..simple import Recall, copies_held
from .beliefs import Knowledge
from .hints import how_known

#: A lesson gives the first of these that is true of its two moves.
Why: TypeAlias = Literal[
    "sure card",  # the best ask was certain to hit, and the move made was not
    "sure book",  # both were certain, and only the best one completed a book
    "hopeless",  # the ask made could not hit, and the best move was a draw or could hit
    "long shot",  # the best move was a draw, and the ask made had less than an even chance
    "stay hidden",  # the best move was a draw, and the ask made could not complete a book
    "worth asking",  # the move made was a draw, and the best ask could hit
    "last card",  # for two, the best ask kept or turned the count of who draws the last card
    "book",  # a hit on the best ask would complete a book, and one on the ask made would not
    "more held",  # the best ask was for a rank held more often
    "drawn since",  # the best ask was likelier, its target having drawn more since being asked
    "likelier",  # the best ask was likelier to hit
    "new rank",  # the ask made showed a rank, where the best one was for a rank already shown
    "bonus",  # the best ask was for a pair that scores extra
    "fishing",  # the best ask was the likelier to draw its own rank, and so earn another ask
    "no hurry",  # the ask made was for a sure card that only one rival could take back
    "safer to show",  # rivals were less likely to hold the best ask's rank, to take it
    "keep hidden",  # the ask made was for a rank held more often, which the table did not know
    "judgement",  # none of those
]

#: A gap in chance that is the reason for an ask, and one that is only if nothing else is.
_CLEAR_GAP = 0.08
_SLIGHT_GAP = 0.025
#: A player who has drawn this many cards since a miss is worth asking again.
_SEVERAL_DRAWS = 4
#: With more cards in the stock than this, nobody can plan who draws the last.
_LATE_STOCK = 8


@dataclass(frozen=True, slots=True)
class Option:
    """What the seat knew of one ask."""

    ask: Ask
    chance: float
    #: Copies of the rank in the seat's hand.
    held: int
    #: Whether any hit would complete a book.
    completes_book: bool
    #: Whether the table already knew that the seat held the rank.
    shown: bool
    #: Cards that the target has drawn since being asked for the rank, or ever if never asked.
    drawn_since: int
    #: The rivals' chances of holding the rank, added up.
    with_rivals: float
    #: The chance that a miss would draw the rank and so earn another ask.
    lucky_draw: float


@dataclass(frozen=True, slots=True)
class Lesson:
    why: Why
    #: None for a draw.
    made: Option | None
    best: Option | None
    #: For "sure card" only: the index in the history of the event that showed it, unless counted.
    evidence: int | None = None


def lesson(view: View, made: Move, best: Move) -> Lesson:
    """For two different moves of the seat on turn."""
    deduction = Bookmark(Deduction).read(view)
    knowledge = Knowledge(view, deduction)
    recall = Bookmark(Recall).read(view)
    mine, better = (
        _option(view, deduction, knowledge, recall, ask=move) if isinstance(move, Ask) else None
        for move in (made, best)
    )
    if better and better.chance == 1 and not (mine and mine.chance == 1):
        return Lesson("sure card", mine, better, how_known(view, deduction, better.ask)[1])
    if mine and better:
        return Lesson(_between_asks(view, mine, better), mine, better)
    if mine:
        return Lesson(_for_drawing(mine), mine, None)
    return Lesson("worth asking" if better and better.chance else "judgement", None, better)


def _option(
    view: View, deduction: Deduction, knowledge: Knowledge, recall: Recall, ask: Ask
) -> Option:
    assert view.seat is not None
    rules = view.rules
    held = copies_held(view, ask.rank)
    belief = knowledge.belief(ask.target, ask.rank)
    lucky = rules.lucky_draw == "match" or (
        rules.lucky_draw == "book" and held == rules.book_size - 1
    )
    return Option(
        ask=ask,
        chance=belief.chance,
        held=held,
        completes_book=not belief.lacks and held + max(belief.at_least, 1) >= rules.book_size,
        shown=deduction.hands[view.seat].shown[PLACE[ask.rank]] > 0,
        drawn_since=recall.drawn_since(ask),
        with_rivals=sum(knowledge.belief(seat, ask.rank).chance for seat in view.opponents),
        lucky_draw=knowledge.copies_in_stock(ask.rank) / view.stock
        if lucky and view.stock
        else 0.0,
    )


def _for_drawing(made: Option) -> Why:
    if not made.chance:
        return "hopeless"
    if made.chance < 0.5:
        return "long shot"
    return "judgement" if made.completes_book else "stay hidden"


def _between_asks(view: View, made: Option, best: Option) -> Why:
    gap = best.chance - made.chance
    if made.chance == best.chance == 1 and best.completes_book and not made.completes_book:
        return "sure book"
    if best.chance and not made.chance:
        return "hopeless"
    if _plays_for_last_card(view) and gap < -_CLEAR_GAP:
        return "last card"
    if best.completes_book and not made.completes_book:
        return "book"
    if best.chance and best.held > made.held:
        return "more held"
    if gap > _CLEAR_GAP:
        fewer_draws = made.drawn_since < min(best.drawn_since, _SEVERAL_DRAWS)
        return "drawn since" if fewer_draws else "likelier"
    if best.shown and not made.shown:
        return "new rank"
    if _scores_extra(view, best.ask) and not _scores_extra(view, made.ask):
        return "bonus"
    if best.lucky_draw > made.lucky_draw + _CLEAR_GAP / 2:
        return "fishing"
    if made.chance == 1 and best.chance < 1 and len(view.players) == 2:
        return "no hurry"
    if best.with_rivals < made.with_rivals - _CLEAR_GAP and not made.shown:
        return "safer to show"
    if made.held > best.held and not made.shown:
        return "keep hidden"
    return "likelier" if gap > _SLIGHT_GAP else "judgement"


def _plays_for_last_card(view: View) -> bool:
    """Whether a miss now would leave the other player due to draw the last card."""
    late = 0 < view.stock <= _LATE_STOCK and view.stock % 2 == 0
    return late and len(view.players) == 2 and not view.rules.ask_or_draw


def _scores_extra(view: View, ask: Ask) -> bool:
    if ask.rank == JOKER:
        return view.rules.joker_bonus > 0
    laid_here = any(book.seat == view.seat and book.rank == ask.rank for book in view.books)
    return laid_here and view.rules.repeat_bonus > 0
