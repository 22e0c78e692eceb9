"""Finds the proofs that a person could make from the table and the latest moves.

Every proof is sound, but not every true fact can be proved here. A move is identified by its index
in the view's history.
"""

from dataclasses import dataclass
from typing import TypeAlias

from gofish_tui.engine import Ask, Asked, Booked, Drew, Rank, View


@dataclass(frozen=True, slots=True)
class ProvedByAsking:
    """Proof that a seat has some copies of a rank, because it has asked for that rank."""

    seat: int
    rank: Rank
    #: The fewest copies that the seat can have.
    copies: int
    #: The history indexes of the asks that prove that the seat has these copies.
    moves: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class LimitedByDraws:
    """Proof that a seat has few or no copies of a rank.

    The seat had no copies left after being asked for the rank, and has drawn few or no cards since.
    """

    seat: int
    #: The most copies that the seat can have.
    max_copies: int
    #: The history index at which the seat was asked for the rank.
    move: int
    #: The history index of the seat's own earlier ask for the rank, or None if there was none. That
    #: ask could mislead the solver into thinking that the seat still holds the rank.
    outdated_ask: int | None

    @property
    def moves(self) -> tuple[int, ...]:
        return (self.move,)


@dataclass(frozen=True, slots=True)
class LimitedByHandSize:
    """Proof that a seat has few or no copies of a rank, since other known cards fill its hand."""

    seat: int
    #: The most copies that the seat can have.
    max_copies: int
    #: The other cards that the seat is known to hold.
    other_cards_held: tuple[ProvedByAsking, ...]

    @property
    def moves(self) -> tuple[int, ...]:
        return tuple(move for held in self.other_cards_held for move in held.moves)


Limit: TypeAlias = LimitedByDraws | LimitedByHandSize


@dataclass(frozen=True, slots=True)
class ProvedByCounting:
    """Proof of a hit: the missing copies cannot all fit in the stock and the other hands."""

    #: How many copies are neither in the solver's hand nor in a book.
    missing_copies: int
    #: The most copies that each of the other hands can have.
    limits: tuple[Limit, ...]


@dataclass(frozen=True, slots=True)
class HeldElsewhere:
    """Proof of a miss: every copy that the solver lacks is known to be in another hand."""

    held: ProvedByAsking


Finding: TypeAlias = ProvedByAsking | ProvedByCounting | Limit | HeldElsewhere | None


class Clues:
    """The evidence in the current position, and in the history from index ``start`` on."""

    def __init__(self, view: View, start: int) -> None:
        self._view = view
        self._held: dict[tuple[int, Rank], ProvedByAsking] = {}
        #: Maps (seat, rank) to two history indexes. The first is when the seat was last asked for
        #: the rank. The second is the seat's own earlier ask for that rank, or None if it made
        #: none.
        self._emptied: dict[tuple[int, Rank], tuple[int, int | None]] = {}
        for index, event in enumerate(view.history[start:], start):
            if isinstance(event, Asked):
                self._record_ask(index, event)
            elif isinstance(event, Booked):
                self._held.pop((event.seat, event.rank), None)

    @property
    def findings(self) -> dict[Ask, Finding]:
        return {
            ask: self.finding_for(ask) for ask in self._view.legal_moves if isinstance(ask, Ask)
        }

    def finding_for(self, ask: Ask) -> Finding:
        """Return the simplest proof that a legal ask hits, or the best reason to doubt it."""
        seat = ask.target
        rank = ask.rank
        if held := self._held.get((seat, rank)):
            return held
        view = self._view
        others = [other for other in view.opponents if other != seat]
        missing = view.rules.copies(rank) - sum(card[0] == rank for card in view.hand)
        missing -= sum(len(book.cards) for book in view.books if book.rank == rank)
        if missing > view.stock:
            limits = tuple(self._tightest_limit(other, rank) for other in others)
            if missing > view.stock + sum(limit.max_copies for limit in limits):
                return ProvedByCounting(missing, limits)
        if not (limit := self._tightest_limit(seat, rank)).max_copies:
            return limit
        for other in others:
            if (held := self._held.get((other, rank))) and held.copies == missing:
                return HeldElsewhere(held)
        return self._limit_from_draws_since_ask(seat, rank)

    def _record_ask(self, index: int, ask: Asked) -> None:
        asker = (ask.seat, ask.rank)
        target = (ask.target, ask.rank)
        before = self._held.get(asker, ProvedByAsking(*asker, 0, ()))
        if ask.got or not before.copies:
            copies = max(before.copies, 1) + ask.got
            self._held[asker] = ProvedByAsking(*asker, copies, (*before.moves, index))
        self._emptied.pop(asker, None)
        lost = self._held.pop(target, None)
        self._emptied[target] = index, lost.moves[-1] if lost else None

    def _limit_from_draws_since_ask(self, seat: int, rank: Rank) -> LimitedByDraws | None:
        if (seat, rank) not in self._emptied:
            return None
        move, outdated_ask = self._emptied[seat, rank]
        draws = (event for event in self._view.history[move:] if isinstance(event, Drew))
        return LimitedByDraws(
            seat, sum(draw.count for draw in draws if draw.seat == seat), move, outdated_ask
        )

    def _tightest_limit(self, seat: int, rank: Rank) -> Limit:
        size = self._view.hand_sizes[seat]
        beside = tuple(h for h in self._held.values() if h.seat == seat and h.rank != rank)
        crowded = LimitedByHandSize(seat, size - sum(held.copies for held in beside), beside)
        emptied = self._limit_from_draws_since_ask(seat, rank)
        return emptied if emptied and emptied.max_copies <= crowded.max_copies else crowded


def proves_hit(finding: Finding) -> bool:
    return isinstance(finding, ProvedByAsking | ProvedByCounting)
