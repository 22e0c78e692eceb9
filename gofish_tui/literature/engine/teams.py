"""The two teams. The even seats play against the odd seats."""

SEATS = range(6)

_TEAMS = ((0, 2, 4), (1, 3, 5))


def team_of(seat: int) -> tuple[int, ...]:
    """Return the three seats of this seat's team, lowest first."""
    return _TEAMS[seat % 2]


def teammates_of(seat: int) -> tuple[int, ...]:
    """Return this seat's two teammates, in order from its left."""
    return _seats_left_of(seat, (2, 4))


def opponents_of(seat: int) -> tuple[int, ...]:
    """Return this seat's three opponents, in order from its left."""
    return _seats_left_of(seat, (1, 3, 5))


def left_of(seat: int) -> int:
    return (seat + 1) % len(SEATS)


def _seats_left_of(seat: int, steps: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([(seat + step) % len(SEATS) for step in steps])
