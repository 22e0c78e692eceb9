"""Plays one deal of Go Fish: applies each move, and everything that the rules then force."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, Literal

from gofish_tui.cardplay.cards import RANKS, Card, Rank, sorted_cards
from gofish_tui.cardplay.deal import BaseDeal
from gofish_tui.cardplay.errors import IllegalMove, quoted
from gofish_tui.cardplay.match import leaders

from .events import (
    Asked,
    Booked,
    Dealt,
    Drew,
    EarnedAnotherAsk,
    Ended,
    Event,
    PassedOver,
    Showed,
    TurnBegan,
)
from .moves import Ask, Draw, Move, read_move
from .record import Record
from .rules import Rules
from .scoring import is_dead, score_book
from .view import View, find_fault

_RANKS = frozenset(RANKS)


class Game(BaseDeal[Rules, Move]):
    """The full state of a deal, hidden cards included. Players get only views of it."""

    record_type = Record

    def __init__(
        self, rules: Rules, players: Sequence[str], dealer: int, deck: Sequence[Card]
    ) -> None:
        super().__init__(rules, players, dealer, deck)
        self._stock = list(reversed(deck))
        self._hands: list[dict[Rank, list[Card]]] = [{} for _ in players]
        self._gained: list[list[Card]] = [[] for _ in players]
        self._sizes = [0] * len(players)
        self._scores = [0] * len(players)
        self._books: tuple[Booked, ...] = ()
        self._history: list[Event] = []
        self._someone_went_out = False
        self._deal()

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self._scores)

    def view(self, seat: int | None) -> View:
        """Return what a seat may know, or with None, what a watcher may know."""
        hand: tuple[Card, ...] = ()
        gained: tuple[Card, ...] = ()
        if seat is not None:
            if not 0 <= seat < len(self.players):
                raise ValueError(f"there is no seat {seat}")
            hand = sorted_cards(chain.from_iterable(self._hands[seat].values()))
            gained = tuple(self._gained[seat])
        return View(
            seat=seat,
            rules=self.rules,
            players=self.players,
            hand=hand,
            gained=gained,
            hand_sizes=tuple(self._sizes),
            stock=len(self._stock),
            books=self._books,
            scores=tuple(self._scores),
            turn=self._turn,
            winners=self._winners,
            history=tuple(self._history),
        )

    def position(self) -> dict[str, Any]:
        """Return every hand and score, as ``gofish replay --json`` prints them."""
        return {
            "over": self.over,
            "turn": self._turn,
            "hands": ["".join(r * len(hand.get(r, ())) for r in RANKS) for hand in self._hands],
            "stock": len(self._stock),
            "scores": list(self._scores),
            "winners": list(self._winners),
        }

    def play(self, move: Move | str) -> tuple[Event, ...]:
        """Make the move for the seat on turn, and return what happened."""
        if isinstance(move, Ask):
            if move.rank not in _RANKS:
                raise IllegalMove(f"{quoted(move.rank)} is not a rank")
        elif not isinstance(move, Draw):
            move = read_move(move)
        seat = self._turn
        held = () if seat is None else self._hands[seat]
        fault = find_fault(
            self.rules,
            seat,
            held,
            hand_sizes=self._sizes,
            stock=len(self._stock),
            books=self._books,
            move=move,
        )
        if fault:
            raise IllegalMove(fault.explain(seat, move))
        assert seat is not None
        start = len(self._history)
        self._moves.append(move)
        if isinstance(move, Ask):
            self._ask(seat, move.target, move.rank)
        else:
            self._lay_books(seat, self._draw(seat, 1, "choice"))
            self._give_turn(self._left_of(seat))
        return tuple(self._history[start:])

    def _deal(self) -> None:
        count = len(self.players)
        each = self.rules.hand_size(count)
        order = [(self.dealer + step) % count for step in range(1, count + 1)]
        for seat in order * each:
            self._add_to_hand(seat, (self._stock.pop(),))
        self._history.append(Dealt(self.dealer, each))
        for seat in order:
            self._lay_books(seat, self._gained[seat])
        self._give_turn(order[0])

    def _ask(self, seat: int, target: int, rank: Rank) -> None:
        rules = self.rules
        # The cards are sorted, so as not to reveal the order in which their holder got them.
        cards = sorted_cards(self._hands[target].pop(rank)) if rank in self._hands[target] else ()
        self._history.append(Asked(seat, target, rank, len(cards)))
        if cards:
            self._sizes[target] -= len(cards)
            self._add_to_hand(seat, cards)
            self._lay_books(seat, cards)
            goes_on = not rules.ask_or_draw
        else:
            goes_on = not rules.ask_or_draw and self._go_fish(seat, rank)
        if rules.refill_at_once:
            self._refill(target)
            self._refill(seat)
        if goes_on:
            self._give_turn(seat, again=True)
        else:
            self._give_turn(target if rules.next_turn == "asked" else self._left_of(seat))

    def _go_fish(self, seat: int, rank: Rank) -> bool:
        """Draw after a miss, and return whether that earns another ask."""
        if not self._stock:
            return False
        (card,) = self._draw(seat, 1, "miss")
        completes = len(self._hands[seat][rank]) >= self.rules.book_size
        luck = self.rules.lucky_draw
        lucky = card[0] == rank and (luck == "match" or (luck == "book" and completes))
        if lucky:
            self._history.append(Showed(seat, card))
        self._lay_books(seat, (card,))
        return lucky

    def _give_turn(self, seat: int, *, again: bool = False) -> None:
        """Give the turn to the next seat that can move, starting with this one, or end the deal."""
        while not self._is_finished():
            self._history.append(EarnedAnotherAsk(seat) if again else TurnBegan(seat))
            refilled = self._refill(seat)
            if self._is_finished():
                break
            obstacle = self._reason_to_pass_over(seat, refilled)
            if obstacle is None:
                self._turn = seat
                return
            self._history.append(obstacle)
            seat = self._left_of(seat)
            again = False
        self._turn = None
        self._winners = leaders(self._scores)
        self._history.append(Ended(self._winners))

    def _is_finished(self) -> bool:
        if self.rules.books_to_win:
            return max(self._scores) >= self.rules.books_to_win
        return self._someone_went_out or (not self._stock and not any(self._sizes))

    def _reason_to_pass_over(self, seat: int, refilled: bool) -> PassedOver | None:
        if self.rules.ask_or_draw and self._stock:
            return None
        if not self._sizes[seat]:
            return PassedOver(seat, "no cards")
        if refilled and self.rules.after_refill == "pass":
            return PassedOver(seat, "refilled")
        if sum(self._sizes) == self._sizes[seat]:
            return PassedOver(seat, "nobody to ask")
        rules = self.rules
        books = self._books
        if rules.leaves_dead_cards and all(is_dead(rules, r, books) for r in self._hands[seat]):
            return PassedOver(seat, "dead cards")
        return None

    def _refill(self, seat: int) -> bool:
        """Draw cards for the seat if its hand is empty, and return whether it drew any."""
        drew = False
        while not self._sizes[seat] and self._stock and self.rules.refill:
            self._lay_books(seat, self._draw(seat, self.rules.refill, "refill"))
            drew = True
        return drew

    def _draw(
        self, seat: int, count: int, reason: Literal["miss", "choice", "refill"]
    ) -> list[Card]:
        cards = self._stock[: -count - 1 : -1]
        del self._stock[-count:]
        self._add_to_hand(seat, cards)
        self._history.append(Drew(seat, len(cards), reason))
        return cards

    def _add_to_hand(self, seat: int, cards: Sequence[Card]) -> None:
        for card in cards:
            self._hands[seat].setdefault(card[0], []).append(card)
        self._gained[seat] += cards
        self._sizes[seat] += len(cards)

    def _lay_books(self, seat: int, new_cards: Sequence[Card]) -> None:
        hand = self._hands[seat]
        size = self.rules.book_size
        # Lay books in rank order, using the oldest cards. Any other order would give a clue to the
        # cards that stay in the hand.
        for card in sorted_cards(new_cards) if len(new_cards) > 1 else new_cards:
            rank = card[0]
            while len(cards := hand.get(rank, ())) >= size:
                book = score_book(self.rules, seat, sorted_cards(cards[:size]), self._books)
                del hand[rank][:size]
                if not hand[rank]:
                    del hand[rank]
                self._sizes[seat] -= size
                self._scores[seat] += book.points
                self._books += (book,)
                self._history.append(book)
                if not hand and self.rules.ending == "out":
                    self._someone_went_out = True

    def _left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.players)
