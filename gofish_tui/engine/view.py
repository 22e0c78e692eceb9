"""One seat's view of a deal of Go Fish, omitting the cards that the seat cannot see."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import cache

from gofish_tui.cardplay.cards import Card, Rank, sorted_cards

from .events import Asked, Booked, Dealt, Drew, Event, TurnBegan, is_decision
from .moves import DRAW, Ask, Fault, Move
from .rules import Rules
from .scoring import is_dead

#: Bots list the legal moves at every turn, and reusing an ``Ask`` is faster than building one.
_cached_ask = cache(Ask)


@dataclass(frozen=True, slots=True)
class View:
    """The public history, and this seat's own cards. A watcher has no seat and no cards."""

    seat: int | None
    rules: Rules
    players: tuple[str, ...]
    hand: tuple[Card, ...]
    #: Every card that has come into this hand, in order: dealt, drawn or handed over.
    gained: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    #: How many cards are left in the stock.
    stock: int
    books: tuple[Booked, ...]
    scores: tuple[int, ...]
    turn: int | None
    winners: tuple[int, ...]
    history: tuple[Event, ...]

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def opponents(self) -> tuple[int, ...]:
        """The other seats, in playing order from this one."""
        count = len(self.players)
        return tuple(((self.seat or 0) + step) % count for step in range(1, count))

    @property
    def held_ranks(self) -> tuple[Rank, ...]:
        return tuple({card[0]: None for card in self.hand})

    @property
    def legal_moves(self) -> list[Move]:
        """The moves that this seat can make now. Empty unless it is this seat's turn."""
        if self.turn is None or self.turn != self.seat:
            return []
        ranks = self.live_ranks
        moves: list[Move] = [
            _cached_ask(target, rank)
            for target, size in enumerate(self.hand_sizes)
            if size and target != self.seat
            for rank in ranks
        ]
        if self.rules.ask_or_draw and self.stock:
            moves.append(DRAW)
        return moves

    @property
    def decisions(self) -> list[int]:
        """The history index of each move's first event."""
        return [index for index, event in enumerate(self.history) if is_decision(event)]

    @property
    def movers(self) -> list[int]:
        """The seat that made each move."""
        moves = filter(is_decision, self.history)
        return [move.seat for move in moves if isinstance(move, Asked | Drew)]

    @property
    def books_won(self) -> tuple[int, ...]:
        owners = [book.seat for book in self.books]
        return tuple(map(owners.count, range(len(self.players))))

    def is_dead(self, rank: Rank) -> bool:
        return is_dead(self.rules, rank, self.books)

    @property
    def live_ranks(self) -> tuple[Rank, ...]:
        """The ranks in this hand that can still make a book."""
        if not self.rules.leaves_dead_cards:
            return self.held_ranks
        return tuple(rank for rank in self.held_ranks if not self.is_dead(rank))

    def fault(self, move: Move) -> Fault | None:
        """Return why the move would be illegal on this seat's turn, or None if it is legal."""
        seat = None if self.over else self.seat
        return find_fault(
            self.rules,
            seat,
            held=self.held_ranks,
            hand_sizes=self.hand_sizes,
            stock=self.stock,
            books=self.books,
            move=move,
        )

    def at(self, events: int) -> "View":
        """Return this view as it was after this many events of its history."""
        if events >= len(self.history):
            return self
        count = len(self.players)
        sizes = [0] * count
        scores = [0] * count
        stock = len(self.rules.deck)
        hand: list[Card] = []
        books: list[Booked] = []
        turn: int | None = None
        taken = 0
        for event in self.history[:events]:
            match event:
                case Dealt(_, each):
                    sizes = [each] * count
                    stock = stock - each * count
                case TurnBegan(seat):
                    turn = seat
                case Asked(seat, target, rank, got):
                    sizes[seat] += got
                    sizes[target] -= got
                    if target == self.seat:
                        hand = [card for card in hand if card[0] != rank]
                case Drew(seat, drawn):
                    sizes[seat] += drawn
                    stock -= drawn
                case Booked(seat, _, cards, points):
                    sizes[seat] -= len(cards)
                    scores[seat] += points
                    books.append(event)
                    hand = [card for card in hand if card not in cards]
            if gain := self.cards_gained_in(event):
                hand += self.gained[taken : taken + gain]
                taken += gain
        return replace(
            self,
            hand=sorted_cards(hand),
            gained=self.gained[:taken],
            hand_sizes=tuple(sizes),
            stock=stock,
            books=tuple(books),
            scores=tuple(scores),
            turn=turn,
            winners=(),
            history=self.history[:events],
        )

    def cards_gained_in(self, event: Event) -> int:
        """Return how many cards this event added to this seat's hand."""
        if isinstance(event, Asked) and event.seat == self.seat:
            return event.got
        if isinstance(event, Drew) and event.seat == self.seat:
            return event.count
        return event.each if isinstance(event, Dealt) and self.seat is not None else 0


def find_fault(
    rules: Rules,
    seat: int | None,
    held: Container[Rank],
    hand_sizes: Sequence[int],
    stock: int,
    books: Sequence[Booked],
    move: Move,
) -> Fault | None:
    if seat is None:
        return Fault.OVER
    if not isinstance(move, Ask):
        if not rules.ask_or_draw:
            return Fault.NO_CHOICE_OF_DRAW
        return None if stock else Fault.NO_STOCK
    if not 0 <= move.target < len(hand_sizes):
        return Fault.NO_SUCH_SEAT
    if move.target == seat:
        return Fault.SELF
    if move.rank not in held:
        return Fault.NOT_HELD
    if rules.leaves_dead_cards and is_dead(rules, move.rank, books):
        return Fault.DEAD_RANK
    return None if hand_sizes[move.target] else Fault.EMPTY_HAND
