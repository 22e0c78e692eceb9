"""A match: deals played until someone reaches a target."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import add, sub

from .interface import GameRules


def leaders(scores: Sequence[int]) -> tuple[int, ...]:
    """Return the seats that have the top score."""
    top = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == top)


@dataclass(frozen=True, slots=True)
class Match:
    """The finished deals of a match. Without a target, one deal is the whole match."""

    rules: GameRules
    players: int
    #: The total that wins the match, or None for a single deal.
    target: int | None = None
    #: Each finished deal's scores, by seat.
    deals: tuple[tuple[int, ...], ...] = ()
    #: Each seat's total, computed from ``deals`` if left out. Supplying it saves adding up a long
    #: match again after every deal.
    totals: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if not self.totals:
            totals = self.running_totals[-1] if self.deals else (0,) * self.players
            object.__setattr__(self, "totals", totals)

    def with_deal_added(self, scores: Sequence[int]) -> "Match":
        """Return the match with one more finished deal."""
        totals = tuple(map(add, self.totals, self.added_to_totals(scores)))
        return replace(self, deals=(*self.deals, tuple(scores)), totals=totals)

    def before_last_deal(self) -> "Match":
        totals = tuple(map(sub, self.totals, self.added_to_totals(self.deals[-1])))
        return replace(self, deals=self.deals[:-1], totals=totals)

    def added_to_totals(self, scores: Sequence[int]) -> tuple[int, ...]:
        """Return what a deal with these scores adds to each seat's total."""
        if self.rules.match_score_unit == "points":
            return tuple(scores)
        winners = leaders(scores)
        return tuple(int(seat in winners) for seat in range(self.players))

    @property
    def running_totals(self) -> list[tuple[int, ...]]:
        totals = [(0,) * self.players]
        for scores in self.deals:
            totals.append(
                tuple(map(sum, zip(totals[-1], self.added_to_totals(scores), strict=True)))
            )
        return totals[1:]

    @property
    def over(self) -> bool:
        if self.target is None:
            return bool(self.deals)
        totals = self.totals
        return max(totals) >= self.target and len(leaders(totals)) == self.rules.team_size

    @property
    def winners(self) -> tuple[int, ...]:
        return leaders(self.totals) if self.over else ()
