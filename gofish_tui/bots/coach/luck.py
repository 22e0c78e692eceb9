"""Measures each seat's luck, by comparing how its draws and asks turned out with their odds.

A "residual" is an outcome (1 if it happened, else 0) minus its probability. Residuals average zero
however well a seat plays, which separates luck from skill. Unlike the rest of the coach, this
module looks at every hand: a card is luckier to draw when an opponent needs it, whether or not the
seat could know that.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache

from gofish_tui.engine import Asked, Booked, Dealt, Drew, Event, Game, Rank

from ..deduction import RANK_INDEX, Deduction
from ..network import network_name
from .costs import COSTS_FOLDER
from .estimates import chance_of_hit


def luck(game: Game) -> tuple[float, ...]:
    """Return how many points luck gave each seat, compared with the average seat."""
    worth = _points_per_lucky_event(network_name(game.rules, len(game.players)))
    own = [
        sum(worth.get(kind, 0.0) * amount for kind, amount in by_kind.items())
        for by_kind in LuckTally(game).by_seat
    ]
    mean = sum(own) / len(own)
    return tuple(points - mean for points in own)


@cache
def _points_per_lucky_event(name: str) -> Mapping[str, float]:
    """Load how many points each kind of lucky event is worth.

    The values depend on book size and table size, so ``name`` comes from ``network_name``.
    """
    worth: dict[str, float] = json.loads((COSTS_FOLDER / f"{name}.json").read_text("ascii"))
    return worth


class LuckTally:
    """Measures each seat's luck in a deal, by kind: the sum of outcome minus probability."""

    def __init__(self, game: Game) -> None:
        seats = range(len(game.players))
        rules = self._rules = game.rules
        self.by_seat: list[defaultdict[str, float]] = [defaultdict(float) for _ in seats]
        self._views = [game.view(seat) for seat in seats]
        self._gained = [iter(view.gained) for view in self._views]
        self._hands: list[Counter[Rank]] = [Counter() for _ in seats]
        self._stock = Counter(card[0] for card in rules.deck)
        self._full_stock = len(rules.deck) - len(seats) * rules.hand_size(len(seats))
        self._deduction = Deduction(rules, len(seats))
        self._asked: Rank | None = None
        for at, event in enumerate(self._views[0].history):
            self._see(at, event)
            self._deduction.see(event)

    def _see(self, at: int, event: Event) -> None:
        match event:
            case Dealt(each=each):
                for seat in [*range(len(self._hands))] * each:
                    self._see_draw(seat, asked=None)
            case Drew(seat, count, reason):
                for _ in range(count):
                    self._see_draw(seat, asked=self._asked if reason == "miss" else None)
            case Asked():
                self._see_ask(at, event)
            case Booked(seat, rank, cards):
                self._hands[seat][rank] -= len(cards)

    def _see_ask(self, at: int, ask: Asked) -> None:
        faced = self._views[ask.seat].at(at)
        residual = (ask.got > 0) - chance_of_hit(faced, self._deduction, ask.target, ask.rank)
        self._add_residual(ask.seat, f"hit to {self._holding_label(ask.seat, ask.rank)}", residual)
        self._asked = ask.rank
        self._hands[ask.target][ask.rank] = 0
        for _ in range(ask.got):
            self._hands[ask.seat][next(self._gained[ask.seat])[0]] += 1

    def _see_draw(self, seat: int, asked: Rank | None) -> None:
        drawn = next(self._gained[seat])[0]
        size = self._stock.total()
        rivals = self._views[seat].opponents
        for rank, copies in self._stock.items():
            if not (copies and self._deduction.live_ranks >> RANK_INDEX[rank] & 1):
                continue
            residual = (rank == drawn) - copies / size
            theirs = max(self._holding_label(rival, rank) for rival in rivals)
            self._add_residual(
                seat, f"drew to {self._holding_label(seat, rank)} against {theirs}", residual
            )
            if rank == asked and len(rivals) == 1 and self._earns_another_ask(seat, rank):
                # With two players, an extra ask changes who draws the stock's last card. That
                # matters, since the other player then takes all the remaining books.
                self._add_residual(
                    seat, f"went on from {'an odd' if size % 2 else 'an even'} stock", residual
                )
        self._stock[drawn] -= 1
        self._hands[seat][drawn] += 1

    def _earns_another_ask(self, seat: int, rank: Rank) -> bool:
        one_short = self._hands[seat][rank] == self._rules.book_size - 1
        return self._rules.lucky_draw == "match" or (self._rules.lucky_draw == "book" and one_short)

    def _holding_label(self, seat: int, rank: Rank) -> str:
        """Describe the seat's copies of a rank, as in "2 shown", not counting any complete book."""
        copies = self._hands[seat][rank] % self._rules.book_size
        return (
            f"{copies} shown"
            if self._deduction.hands[seat].shown[RANK_INDEX[rank]]
            else str(copies)
        )

    def _add_residual(self, seat: int, kind: str, residual: float) -> None:
        """Add a residual, split into "early" and "late" shares by how much of the stock is left.

        Luck late in a deal is worth more, so the two shares have separate weights.
        """
        early = min(1.0, self._stock.total() / self._full_stock)
        self.by_seat[seat][f"{kind}, early"] += residual * early
        self.by_seat[seat][f"{kind}, late"] += residual * (1 - early)
