"""The path of a card that flies across a table."""

from math import pi, sin

from textual.geometry import Offset


def point_along_arc(start: Offset, end: Offset, part: float) -> Offset:
    """Return a flying card's position. ``part`` runs from 0 at ``start`` to 1 at ``end``."""
    eased = part * part * (3 - 2 * part)
    bow = sin(part * pi)
    across = end.x - start.x
    down = end.y - start.y
    x = int(start.x + across * eased)
    y = int(start.y + down * eased)
    if abs(across) > 3 * abs(down):
        return Offset(x, y + round(2 * bow))
    return Offset(x + round(5 * bow), y)
