"""Plays one deal of Literature: applies each move, and everything that the rules then force."""

from collections.abc import Sequence
from typing import Any

from gofish_tui.cardplay.cards import Card, sorted_cards
from gofish_tui.cardplay.deal import BaseDeal
from gofish_tui.cardplay.errors import IllegalMove

from .events import Asked, Claimed, Dealt, Ended, Event, Passed
from .faults import find_fault
from .moves import Ask, Claim, Move, Pass, check_well_formed, read_move
from .record import Record
from .rules import SETS_TO_WIN, Rules
from .sets import SETS, cards_of
from .teams import SEATS, left_of, opponents_of, teammates_of
from .view import View, count_sets_won


class Game(BaseDeal[Rules, Move]):
    """The full state of a deal, hidden cards included. Players get only views of it."""

    record_type = Record

    def __init__(
        self, rules: Rules, players: Sequence[str], dealer: int, deck: Sequence[Card]
    ) -> None:
        super().__init__(rules, players, dealer, deck)
        first = left_of(dealer)
        count = len(SEATS)
        self._dealt_hands = [sorted_cards(deck[(seat - first) % count :: count]) for seat in SEATS]
        self._hands = [set(cards) for cards in self._dealt_hands]
        self._sets_in_play = set(SETS)
        self._claims: tuple[Claimed, ...] = ()
        self._history: list[Event] = [Dealt(dealer, each=len(deck) // count)]
        self._turn = first

    @property
    def scores(self) -> tuple[int, ...]:
        """For each seat, the sets that its team has won."""
        return count_sets_won(self._claims)

    def view(self, seat: int | None) -> View:
        """Return what a seat may know, or with None, what a watcher may know."""
        if seat is not None and seat not in SEATS:
            raise ValueError(f"there is no seat {seat}")
        return View(
            seat=seat,
            rules=self.rules,
            players=self.players,
            hand=() if seat is None else sorted_cards(self._hands[seat]),
            dealt_cards=() if seat is None else self._dealt_hands[seat],
            hand_sizes=self._hand_sizes(),
            claims=self._claims,
            turn=self._turn,
            winners=self._winners,
            history=tuple(self._history),
        )

    def position(self) -> dict[str, Any]:
        """Return every hand and score, as ``gofish replay --json`` prints them."""
        return {
            "over": self.over,
            "turn": self._turn,
            "hands": [" ".join(sorted_cards(hand)) for hand in self._hands],
            "stock": 0,
            "scores": list(self.scores),
            "winners": list(self._winners),
        }

    def play(self, move: Move | str) -> tuple[Event, ...]:
        """Play the move for the seat whose turn it is, and return what happened."""
        if not isinstance(move, (Ask, Claim, Pass)):
            move = read_move(move)
        check_well_formed(move)
        seat = self._turn
        fault = find_fault(
            move,
            seat=seat,
            hand=() if seat is None else self._hands[seat],
            hand_sizes=self._hand_sizes(),
            sets_in_play=self._sets_in_play,
        )
        if fault:
            raise IllegalMove(fault.explain(seat, move))
        assert seat is not None
        start = len(self._history)
        self._moves.append(move)
        match move:
            case Ask():
                self._ask(seat, move)
            case Claim():
                self._claim(seat, move)
            case Pass():
                self._pass(seat, move.target, forced=False)
        return tuple(self._history[start:])

    def _hand_sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self._hands))

    def _ask(self, seat: int, ask: Ask) -> None:
        hit = ask.card in self._hands[ask.target]
        self._history.append(Asked(seat, ask.target, ask.card, hit=hit))
        if hit:
            self._hands[ask.target].remove(ask.card)
            self._hands[seat].add(ask.card)
        else:
            self._turn = ask.target

    def _claim(self, seat: int, claim: Claim) -> None:
        holders = tuple(self._take_out_of_play(card) for card in cards_of(claim.card_set))
        claimed = Claimed(seat, claim.card_set, named=claim.holders, holders=holders)
        self._sets_in_play.remove(claim.card_set)
        self._claims += (claimed,)
        self._history.append(claimed)
        if max(self.scores) == SETS_TO_WIN:
            self._turn = None
            self._winners = claimed.won_by
            self._history.append(Ended(self._winners))
        elif not self._hands[seat]:
            self._pass_if_forced(seat)

    def _take_out_of_play(self, card: Card) -> int:
        """Remove the card from whichever hand holds it, and return that seat."""
        holder = next(seat for seat in SEATS if card in self._hands[seat])
        self._hands[holder].remove(card)
        return holder

    def _pass_if_forced(self, seat: int) -> None:
        teammates = [other for other in teammates_of(seat) if self._hands[other]]
        opponents = [other for other in opponents_of(seat) if self._hands[other]]
        if len(teammates) < 2:
            self._pass(seat, (teammates or opponents)[0], forced=True)

    def _pass(self, seat: int, target: int, *, forced: bool) -> None:
        self._history.append(Passed(seat, target, forced=forced))
        self._turn = target
