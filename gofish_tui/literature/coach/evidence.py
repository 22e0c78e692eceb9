"""The one move that shows where a card is, or is not, so that the coach can point to it."""

from gofish_tui.literature.engine import Ask, Asked, Card, View


def last_handover(view: View, card: Card) -> int | None:
    """Where in the history the card went to the player who has it now, if it has ever moved."""
    return max((index for index, ask in _asks_for(view, card) if ask.hit), default=None)


def proof_of_miss(view: View, ask: Ask) -> int | None:
    """Where in the history one ask showed that the target lacks the card, if one did."""
    if (handover := last_handover(view, ask.card)) is not None:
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
