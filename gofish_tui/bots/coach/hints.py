"""Gives the expert's move as a hint, with the simplest true reason for it.

A review explains a mistake by quoting the hint, so all of the coach's reasons come from here.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from gofish_tui.engine import Ask, Asked, Move, View

from ..bot import HistoryReader, moves_on_turn
from ..deduction import RANK_INDEX, Deduction
from ..expert import Expert
from ..odds import Odds
from ..simple import asks_among, copies_held
from .beliefs import Knowledge
from .tracing import TracedDeduction

#: Why a hint's move is good. A hint gives the first of these reasons that is true.
Reason: TypeAlias = Literal[
    "known",  # the opponent being asked is known to hold the rank
    "only move",  # nothing else is legal
    # Reasons to ask. "book", "most held" and "already shown" are given only if they are not true of
    # every legal move.
    "book",  # a hit completes a book, and the odds are at least half the best
    "most held",  # this is the seat's most-held rank, and the odds are at least half the best
    "already shown",  # the ask reveals nothing new about the seat's hand, and has fair odds
    "likeliest",  # no ask is clearly likelier to hit
    "outside chance",  # a hit completes a book, though another ask is over twice as likely to hit
    "fishing",  # the stock probably has the rank, and drawing that rank earns another ask
    "judgement",  # no other reason applies, but the expert prefers it on balance
    # Reasons to draw.
    "no book",  # no hit is sure to complete a book
    "long odds",  # every ask that would complete a book is unlikely to hit
    "risky",  # the best ask for a book would probably miss, and would reveal a rank
    "plain draw",  # no other reason applies, but a draw gains a card and shows nothing
]
#: The largest group of asks in which the hinted ask has the best chance of a hit: all asks, the
#: asks with the same ``Reason``, or the asks for the same rank.
LikeliestAmong: TypeAlias = Literal["of all", "of its kind", "for its rank"]

#: An ask with a lower chance than this is a "long shot": if the player may draw instead, it is
#: seldom worth the turn.
LONG_SHOT_PERCENT = 20
#: Two chances within this many percentage points count as equal, since they are only estimates.
_EQUAL_WITHIN_PERCENT = 1


@dataclass(frozen=True, slots=True)
class Option:
    """What the seat knows of one ask."""

    ask: Ask
    #: The chance of a hit, as the memory panel shows it. It is 0 or 100 only with a proof.
    percent: int
    #: How many copies of the rank the seat holds, and how many the target is sure to hold.
    held: int
    target_min_copies: int
    #: Whether a hit would complete a book, however few cards it brings.
    completes_book: bool
    #: Whether the other players already know that the seat holds the rank.
    is_rank_revealed: bool

    @property
    def is_sure(self) -> bool:
        return self.percent == 100


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    reason: Reason
    #: The details of each legal ask, such as its chance of a hit.
    options: Mapping[Move, Option]
    #: The widest group of asks (such as all asks, or those for one rank) in which the hinted ask
    #: has the best chance. None if it is best in no group, or if the hint is to draw.
    likeliest_among: LikeliestAmong | None = None
    #: For the reason "known": where in the history the target asked for this rank. None if the
    #: proof comes from counting cards instead.
    evidence: int | None = None

    @property
    def option(self) -> Option | None:
        """What is known of the hinted ask, or None if the hint is to draw."""
        return self.options.get(self.move)

    @property
    def best_percent(self) -> int:
        return max((option.percent for option in self.options.values()), default=0)

    @property
    def best_book_percent(self) -> int:
        return max(
            (each.percent for each in self.options.values() if each.completes_book), default=0
        )

    @property
    def every_ask_reveals_new_rank(self) -> bool:
        return not any(option.is_rank_revealed for option in self.options.values())

    @property
    def passes_up_sure_card(self) -> bool:
        return self.best_percent == 100 and self.reason != "known"


def hint(view: View) -> Hint:
    """Return the hint for the view's seat. Raises ValueError unless it is that seat's turn."""
    return hint_for(Expert().choose(view), view, HistoryReader(TracedDeduction).read(view))


def hint_for(move: Move, view: View, deduction: TracedDeduction) -> Hint:
    """Like ``hint``, for a caller that already has the expert's move and the deductions."""
    moves = moves_on_turn(view)
    knowledge = Knowledge(view, deduction)
    asks = [_describe_ask(view, deduction, knowledge, ask) for ask in asks_among(moves)]
    options: dict[Move, Option] = {option.ask: option for option in asks}
    chosen = options.get(move)
    if chosen and chosen.is_sure:
        return Hint(
            move, "known", options, evidence=_index_of_targets_ask(view, deduction, chosen.ask)
        )
    if len(moves) == 1:
        return Hint(move, "only move", options)
    if chosen is None:
        return Hint(move, _reason_to_draw(view, asks), options)
    reason, alike = _reason_to_ask(view, deduction, chosen, asks)
    return Hint(move, reason, options, _group_where_likeliest(chosen, asks, alike))


def _describe_ask(view: View, deduction: Deduction, knowledge: Knowledge, ask: Ask) -> Option:
    assert view.seat is not None
    held = copies_held(view, ask.rank)
    belief = knowledge.belief(ask.target, ask.rank)
    return Option(
        ask=ask,
        percent=round(100 * belief.chance),
        held=held,
        target_min_copies=belief.at_least,
        completes_book=not belief.lacks and held + max(belief.at_least, 1) >= view.rules.book_size,
        is_rank_revealed=deduction.hands[view.seat].shown[RANK_INDEX[ask.rank]] > 0,
    )


def _index_of_targets_ask(view: View, deduction: Deduction, ask: Ask) -> int | None:
    if deduction.hands[ask.target].shown[RANK_INDEX[ask.rank]]:
        for index in reversed(range(len(view.history))):
            match view.history[index]:
                case Asked(seat=ask.target, rank=ask.rank):
                    return index
    return None


def reveals_too_much(option: Option, view: View) -> bool:
    """Return whether drawing is better, since the ask gives away a rank for little gain."""
    is_risky = len(view.players) > 2 and option.percent < 50
    return not option.is_rank_revealed and (is_risky or not option.completes_book)


def _reason_to_draw(view: View, asks: Sequence[Option]) -> Reason:
    books = [option for option in asks if option.completes_book]
    if not books:
        return "no book"
    best = max(books, key=lambda option: (option.percent, option.is_rank_revealed))
    if best.percent < LONG_SHOT_PERCENT:
        return "long odds"
    return "risky" if reveals_too_much(best, view) else "plain draw"


def _reason_to_ask(
    view: View, deduction: Deduction, chosen: Option, asks: Sequence[Option]
) -> tuple[Reason, list[Option]]:
    """Return the reason for the chosen ask, and all the asks that share that reason."""
    rules = view.rules
    most_held = max(option.held for option in asks)
    has_fair_odds = _has_fair_odds(chosen, asks)
    # When drawing is also legal, the reason "book" explains why asking is better than drawing. So
    # give that reason even if every ask could complete a book.
    may_draw = len(view.legal_moves) > len(asks)

    def asks_like_chosen(test: Callable[[Option], bool]) -> list[Option]:
        found = [option for option in asks if test(option)]
        return found if chosen in found else []

    books = asks_like_chosen(lambda option: option.completes_book)
    is_for_book = bool(books) and (may_draw or most_held > min(each.held for each in asks))
    if is_for_book and has_fair_odds:
        return "book", books
    most = asks_like_chosen(lambda option: option.held == most_held)
    if has_fair_odds and 0 < len(most) < len(asks):
        return "most held", most
    shown = asks_like_chosen(lambda option: option.is_rank_revealed)
    if 0 < len(shown) < len(asks) and _has_fair_odds(chosen, shown):
        return "already shown", shown
    if _is_likeliest(chosen, asks):
        return "likeliest", list(asks)
    if is_for_book:
        return "outside chance", []
    one_short = chosen.held == rules.book_size - 1
    draw_goes_on = rules.lucky_draw == "match" or (rules.lucky_draw == "book" and one_short)
    if (
        draw_goes_on
        and view.stock
        and Odds(view, deduction).in_stock[RANK_INDEX[chosen.ask.rank]] > 0.5
    ):
        return "fishing", []
    return "judgement", []


def _group_where_likeliest(
    chosen: Option, asks: Sequence[Option], alike: Sequence[Option]
) -> LikeliestAmong | None:
    sets: dict[LikeliestAmong, Sequence[Option]] = {
        "of all": asks,
        "of its kind": alike,
        "for its rank": [option for option in asks if option.ask.rank == chosen.ask.rank],
    }
    for name, options in sets.items():
        if len(options) > 1 and _is_likeliest(chosen, options):
            return name
    return None


def _is_likeliest(chosen: Option, options: Sequence[Option]) -> bool:
    best = max(option.percent for option in options)
    return chosen.percent > 0 and chosen.percent + _EQUAL_WITHIN_PERCENT >= best


def _has_fair_odds(chosen: Option, options: Sequence[Option]) -> bool:
    return chosen.percent > 0 and 2 * chosen.percent >= max(each.percent for each in options)
