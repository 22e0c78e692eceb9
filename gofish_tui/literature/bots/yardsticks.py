"""Three simple reference bots to measure the levels against. They are never offered at a table."""

from collections.abc import Sequence

from gofish_tui.literature.deduction import Knowledge, deduce
from gofish_tui.literature.engine import SEATS, Ask, Asked, Card, View, set_of

from .player import Player

_MOVES_REMEMBERED = 6
#: If a seat has shown by asking that it holds a card of a set, it is taken to be this many times
#: likelier to hold each card of that set.
_WEIGHT_IF_ASKED_IN_SET = 4.0
_SCALING_ROUNDS = 8


class Careful(Player):
    """A reference bot that deduces all it can from past asks.

    It asks for a card that an opponent is known to hold, if there is one. Otherwise it picks at
    random among the asks that could hit.
    """

    def _pick_ask(self, knowledge: Knowledge, asks: Sequence[Ask]) -> Ask:
        return self._rng.choice(asks)

    def _signalling_asks(self, knowledge: Knowledge) -> list[Ask]:
        view = knowledge.view
        asked = {ask.card for ask in knowledge.asks if ask.seat == view.seat}
        cards = [card for card in view.askable_cards if card not in asked]
        return [Ask(target, card) for card in cards for target in view.askable_seats]


class Forgetful(Careful):
    """Remembers only the last six moves."""

    def _recall(self, view: View) -> Knowledge:
        recent = [view.history[index] for index in view.decisions[-_MOVES_REMEMBERED:]]
        in_play = view.sets_in_play
        asks = [ask for ask in recent if isinstance(ask, Asked) and set_of(ask.card) in in_play]
        return deduce(view, asks)


class CardCounter(Careful):
    """Makes the ask that is likeliest to hit, estimating the chances from the hand sizes."""

    def _pick_ask(self, knowledge: Knowledge, asks: Sequence[Ask]) -> Ask:
        if asks[0].card not in knowledge.holders_by_unknown_card:
            return self._rng.choice(asks)
        weights = _scaled_weights(knowledge)
        return self._pick_best(asks, lambda ask: weights[ask.card][ask.target])


def _scaled_weights(knowledge: Knowledge) -> dict[Card, list[float]]:
    # Cards are weighted alike if they have the same possible holders, and the same seats have asked
    # in their sets. Such cards share one row of weights.
    kinds = {
        card: (seats, knowledge.implied_holders_by_set[set_of(card)])
        for card, seats in knowledge.holders_by_unknown_card.items()
    }
    copies = list(kinds.values())
    rows = {
        (seats, askers): [
            (seats >> seat & 1) * (_WEIGHT_IF_ASKED_IN_SET if askers >> seat & 1 else 1.0)
            for seat in SEATS
        ]
        for seats, askers in dict.fromkeys(copies)
    }
    for _ in range(_SCALING_ROUNDS):
        held = map(sum, zip(*[rows[kind] for kind in copies], strict=True))
        scales = [
            unknown_counts and unknown_counts / cards
            for unknown_counts, cards in zip(knowledge.unknown_counts, held, strict=True)
        ]
        for kind, row in rows.items():
            scaled = [weight * scale for weight, scale in zip(row, scales, strict=True)]
            total = sum(scaled)
            rows[kind] = [weight / total for weight in scaled]
    return {card: rows[kind] for card, kind in kinds.items()}
