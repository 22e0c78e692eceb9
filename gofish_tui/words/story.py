"""Who was ahead, from move to move."""

from gofish_tui.engine import Booked, View, is_decision


def leads(view: View, seat: int) -> list[int]:
    """Points ahead of the best opponent after the deal and after each move."""
    scores = [0] * len(view.players)
    ahead = [0]
    for event in view.history:
        if is_decision(event):
            ahead.append(ahead[-1])
        elif isinstance(event, Booked):
            scores[event.seat] += event.points
            ahead[-1] = scores[seat] - max(scores[:seat] + scores[seat + 1 :])
    return ahead
