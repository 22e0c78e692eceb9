"""One seat's view of a deal of Literature, with no card that is hidden from it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from gofish_tui.cardplay.cards import Card, sorted_cards

from .events import Asked, Claimed, Dealt, Event, Passed, is_decision
from .faults import Fault, find_fault
from .moves import Ask, Claim, Move, Pass, check_well_formed
from .rules import Rules
from .sets import SETS, CardSet, cards_of, set_of
from .teams import SEATS, left_of, opponents_of, teammates_of


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """The public history, and this seat's own cards. A watcher has no seat and no cards."""

    seat: int | None
    rules: Rules
    players: tuple[str, ...]
    hand: tuple[Card, ...]
    #: The nine cards that this seat began with.
    dealt_cards: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    #: The claims so far, in order.
    claims: tuple[Claimed, ...]
    turn: int | None
    winners: tuple[int, ...]
    history: tuple[Event, ...]

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def stock(self) -> int:
        """The number of undealt cards, which is 0 once the deal has begun."""
        return 0 if self.history else len(self.rules.deck)

    @property
    def scores(self) -> tuple[int, ...]:
        return count_sets_won(self.claims)

    @property
    def books_won(self) -> tuple[int, ...]:
        """The sets won by each seat's team, which the score log counts as books."""
        return self.scores

    @property
    def sets_in_play(self) -> tuple[CardSet, ...]:
        claimed = {claim.card_set for claim in self.claims}
        return tuple(card_set for card_set in SETS if card_set not in claimed)

    @property
    def held_sets(self) -> tuple[CardSet, ...]:
        """The sets in which this seat holds at least one card."""
        held = set(map(set_of, self.hand))
        return tuple(card_set for card_set in SETS if card_set in held)

    @property
    def askable_cards(self) -> tuple[Card, ...]:
        """The cards that this seat may ask for: those missing from the sets in its hand."""
        hand = set(self.hand)
        cards = (card for card_set in self.held_sets for card in cards_of(card_set))
        return tuple(card for card in cards if card not in hand)

    @property
    def askable_seats(self) -> tuple[int, ...]:
        """The opponents who have cards, in order from this seat's left."""
        if self.seat is None:
            return ()
        return tuple(seat for seat in opponents_of(self.seat) if self.hand_sizes[seat])

    @property
    def legal_moves(self) -> list[Move]:
        """Every legal Ask and Pass, and one Claim for each set.

        Empty on another seat's turn. A set can be claimed in up to 729 ways. The listed Claim names
        this seat for all six cards, which is legal but seldom right. Use ``fault`` to check any
        other.
        """
        seat = self.seat
        if seat is None or seat != self.turn:
            return []
        if not self.hand:
            return [Pass(other) for other in teammates_of(seat) if self.hand_sizes[other]]
        cards = self.askable_cards
        asks = [Ask(target, card) for target in self.askable_seats for card in cards]
        claims = [Claim(each, (seat,) * len(cards_of(each))) for each in self.sets_in_play]
        return [*asks, *claims]

    @property
    def decisions(self) -> list[int]:
        """The history index of each move's first event."""
        return [index for index, event in enumerate(self.history) if is_decision(event)]

    @property
    def movers(self) -> list[int]:
        """The seat that made each move."""
        moves = filter(is_decision, self.history)
        return [move.seat for move in moves if isinstance(move, (Asked, Claimed, Passed))]

    def fault(self, move: Move) -> Fault | None:
        """Return why the move would be illegal on this seat's turn, or None if it is legal.

        Raises IllegalMove if the move is malformed, such as asking for a card that does not exist.
        """
        check_well_formed(move)
        return find_fault(
            move,
            seat=None if self.over else self.seat,
            hand=self.hand,
            hand_sizes=self.hand_sizes,
            sets_in_play=self.sets_in_play,
        )

    def without_hand(self) -> "View":
        """Return the public part of this view, as a watcher would see it."""
        return replace(self, seat=None, hand=(), dealt_cards=())

    def at(self, events: int) -> "View":
        """Return this view as it was earlier.

        ``events`` is how many events of the history to keep.
        """
        if events >= len(self.history):
            return self
        history = self.history[:events]
        hand = set(self.dealt_cards if history else ())
        sizes = [0] * len(SEATS)
        claims = []
        turn: int | None = None
        for event in history:
            match event:
                case Asked(hit=False) | Passed():
                    turn = event.target
                case Asked():
                    sizes[event.seat] += 1
                    sizes[event.target] -= 1
                    hand.discard(event.card)
                    if event.seat == self.seat:
                        hand.add(event.card)
                case Claimed():
                    claims.append(event)
                    hand.difference_update(cards_of(event.card_set))
                    for holder in event.holders:
                        sizes[holder] -= 1
                case Dealt():
                    sizes = [event.each] * len(SEATS)
                    turn = left_of(event.dealer)
        return replace(
            self,
            hand=sorted_cards(hand),
            dealt_cards=self.dealt_cards if history else (),
            hand_sizes=tuple(sizes),
            claims=tuple(claims),
            turn=turn,
            winners=(),
            history=history,
        )


def count_sets_won(claims: Iterable[Claimed]) -> tuple[int, ...]:
    """Return for each seat the number of sets that its team has won."""
    scores = [0] * len(SEATS)
    for claim in claims:
        for seat in claim.won_by:
            scores[seat] += 1
    return tuple(scores)
