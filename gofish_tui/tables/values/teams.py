"""Who sits where in a game for two teams, which are the even seats and the odd seats."""

from collections.abc import Sequence

from gofish_tui.cardplay.interface import GameRules

from .setup import PARTNER_LEVEL, Seat, Setup

_DEFAULT_OPPONENT_LEVEL = "medium"


def seats_for(rules: GameRules, seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """Return a full table: the people in ``seats``, and bots to make up the teams.

    If the people fit on one team they play together, against bots of the level of the first bot in
    ``seats``. Otherwise they are divided evenly.
    """
    people = [seat for seat in seats if seat.is_human]
    size = rules.max_players
    if len(people) > rules.team_size:
        return (*people, *[Seat(PARTNER_LEVEL)] * size)[:size]
    level = next((seat.level for seat in seats if seat.level not in (None, "gentle")), None)
    ours = (*people, *[Seat(PARTNER_LEVEL)] * rules.team_size)[: rules.team_size]
    return tuple(seat for own in ours for seat in (own, Seat(level or _DEFAULT_OPPONENT_LEVEL)))


def seats_without_teams(rules: GameRules, seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """Return seats for a game with no teams: the people, and a bot if one is needed to play."""
    people = [seat for seat in seats if seat.is_human][: rules.max_players]
    bots = [Seat(seat.level) for seat in (*seats[1::2], *seats[::2]) if not seat.is_human]
    return (*people, *bots)[: max(len(people), rules.min_players)]


def with_bot_seat_opened(setup: Setup) -> Setup | None:
    """Return the set-up with one bot's seat opened for a person, or None if it has no bot.

    The seat is on a team that already has people, if there is room there.
    """
    seats = setup.seats
    bots = [n for n, seat in enumerate(seats) if not (seat.is_human or seat.stand_in)]
    if not bots:
        return None
    teams = {n % 2 for n in range(len(seats)) if n not in bots}
    number = min(bots, key=lambda n: n % 2 not in teams)
    # This team is getting its first person, so its bots change to ``PARTNER_LEVEL``.
    if number % 2 not in teams:
        for partner in range(number % 2, len(seats), 2):
            setup = setup.with_seat(partner, Seat(PARTNER_LEVEL))
    return setup.with_seat(number, Seat()).with_bots_named()
