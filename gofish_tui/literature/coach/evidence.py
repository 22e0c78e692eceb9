"""Finds the move that shows where a card is, or is not, so that the coach can cite it."""

from gofish_tui.literature.engine import Ask, Asked, Card, View


def last_transfer_index(view: View, card: Card) -> int | None:
    """Return the history index of the ask that last moved the card, or None if it never moved."""
    return max((index for index, ask in _asks_for(view, card) if ask.hit), default=None)


def proof_of_miss(view: View, ask: Ask) -> int | None:
    """Return the history index of an ask that shows that the target lacks the card, or None."""
    if (handover := last_transfer_index(view, ask.card)) is not None:
        return handover
    misses = _asks_for(view, ask.card)
    return max(
        (index for index, miss in misses if ask.target in (miss.seat, miss.target)), default=None
    )


def _asks_for(view: View, card: Card) -> list[tuple[int, Asked]]:
    return [
        (index, event)
        for index, event in enumerate(view.history)
        if isinstance(event, Asked) and event.card == card
    ]
