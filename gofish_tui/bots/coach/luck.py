"""How a seat's asks and draws fell beside the odds that they had, and what that was worth.

A surprise is what happened, as 1 or 0, less its chance. Surprises average nothing however the seat
plays, which is what keeps luck apart from play.
"""

import json
from collections import Counter
from dataclasses import dataclass
from functools import cache

from gofish_tui.engine import Ask, Asked, Card, Dealt, Drew, Rank, View

from ..bot import Bookmark
from ..deduction import PLACE, Deduction
from ..network import network_name
from ..simple import copies_held
from .beliefs import Knowledge
from .costs import COSTS

#: A hit on a rank held once, twice or three times.
ASK_KINDS = ("hit_1", "hit_2", "hit_3")
#: Drawing such a rank, or one that a rival is known to hold.
DRAW_KINDS = ("drew_1", "drew_2", "drew_3", "drew_known")


@dataclass(frozen=True, slots=True)
class Luck:
    """In the game's own points."""

    #: From the asks whose outcome was not certain.
    asks: float
    #: From the cards dealt and drawn.
    draws: float

    @property
    def points(self) -> float:
        return self.asks + self.draws


def luck(view: View) -> Luck:
    """Of the view's seat, so far."""
    surprises = Surprises(view).by_kind
    worth = _worth(network_name(view.rules, len(view.players)))
    return Luck(
        asks=sum(worth[kind] * surprises[kind] for kind in ASK_KINDS),
        draws=sum(worth[kind] * surprises[kind] for kind in DRAW_KINDS),
    )


@cache
def _worth(name: str) -> dict[str, float]:
    """The points that each kind of surprise is worth, at a network's tables."""
    worth: dict[str, float] = json.loads((COSTS / f"{name}.json").read_text("ascii"))
    return worth


class Surprises:
    """Adds up one seat's surprises over its view's history."""

    def __init__(self, view: View) -> None:
        self.by_kind = dict.fromkeys(ASK_KINDS + DRAW_KINDS, 0.0)
        self._bookmark = Bookmark(Deduction)
        taken = 0
        for at, event in enumerate(view.history):
            gain = view.gain(event)
            if isinstance(event, Asked) and event.seat == view.seat:
                self._see_ask(view.at(at), Ask(event.target, event.rank), event.got > 0)
            elif gain and isinstance(event, Dealt | Drew):
                self._see_draw(view.at(at), view.gained[taken : taken + gain])
            taken += gain

    def _see_ask(self, before: View, ask: Ask, hit: bool) -> None:
        chance = Knowledge(before, self._bookmark.read(before)).belief(ask.target, ask.rank).chance
        if 0 < chance < 1:
            self.by_kind[f"hit_{copies_held(before, ask.rank)}"] += hit - chance

    def _see_draw(self, before: View, cards: tuple[Card, ...]) -> None:
        deduction = self._bookmark.read(before)
        knowledge = Knowledge(before, deduction)
        stock = {rank: knowledge.copies_in_stock(rank) for rank in before.rules.ranks}
        held = Counter(card[0] for card in before.hand)
        rivals = [deduction.hands[seat] for seat in before.opponents]

        def kind_of(rank: Rank) -> str | None:
            if not deduction.live_ranks >> PLACE[rank] & 1:
                return None
            if any(hand.shown[PLACE[rank]] for hand in rivals):
                return "drew_known"
            copies = held[rank] % before.rules.book_size
            return f"drew_{copies}" if copies else None

        for drawn in (card[0] for card in cards):
            size = sum(stock.values())
            for rank, copies in stock.items():
                if kind := kind_of(rank):
                    chance = copies / size if size else 0.0
                    self.by_kind[kind] += (rank == drawn) - chance
            stock[drawn] = max(0.0, stock[drawn] - 1)
            held[drawn] += 1
