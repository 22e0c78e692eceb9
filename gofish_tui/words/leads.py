"""Works out who was ahead after each move."""

from gofish_tui.engine import Booked, View, is_decision


def lead_by_move(view: View, seat: int) -> list[int]:
    """Return the seat's lead over its best opponent, after the deal and after each move."""
    scores = [0] * len(view.players)
    ahead = [0]
    for event in view.history:
        if is_decision(event):
            ahead.append(ahead[-1])
        elif isinstance(event, Booked):
            scores[event.seat] += event.points
            ahead[-1] = scores[seat] - max(scores[:seat] + scores[seat + 1 :])
    return ahead
