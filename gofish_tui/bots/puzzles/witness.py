"""Proves that an ask could miss, by finding another deck on which it does.

That deck must give the player exactly the same view of the game.
"""

from gofish_tui.engine import Ask, Card, Game, IllegalMove, View
from gofish_tui.engine.record import Record


def find_counterexample(record: Record, view: View, ask: Ask) -> tuple[Card, ...] | None:
    """Return a deck that gives the same view but makes the ask fail, or None if none is found.

    The search swaps the wanted cards away one by one, and may miss a deck that exists.
    """
    seen = {*view.gained, *(card for book in view.books for card in book.cards)}
    deck = record.deck
    hand = _hand_after(record, deck, view, ask.target)
    assert hand is not None, "the view is of this record"
    for wanted in [card for card in hand if card[0] == ask.rank]:
        # Try the bottom of the deck first, since the least is known about the cards drawn last.
        for other in reversed(deck):
            if other in seen or other in hand or other[0] == ask.rank:
                continue
            swap = {wanted: other, other: wanted}
            swapped = tuple(swap.get(card, card) for card in deck)
            new_hand = _hand_after(record, swapped, view, ask.target)
            if new_hand is not None and wanted not in new_hand:
                deck = swapped
                hand = new_hand
                break
        else:
            return None
    return None if any(card[0] == ask.rank for card in hand) else deck


def _hand_after(
    record: Record, deck: tuple[Card, ...], view: View, seat: int
) -> tuple[Card, ...] | None:
    """Return the seat's hand after the same moves with this deck, or None if the view differs."""
    game = Game(record.rules, record.players, record.dealer, deck)
    try:
        for move in record.moves:
            game.play(move)
    except IllegalMove:
        return None
    return game.view(seat).hand if game.view(view.seat) == view else None
