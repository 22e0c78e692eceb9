"""Who sits where in a game for two teams, which are the even seats and the odd seats."""

from collections.abc import Sequence

from gofish_tui.cardplay.interface import GameRules

from .setup import PARTNER_LEVEL, Seat, Setup

_OPPONENT_LEVEL = "medium"


def seats_for(rules: GameRules, seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """Return the people in these seats, with bots to make up the teams.

    While they fit on one team they play together, and otherwise they are divided evenly. The other
    team's bots have the level of the first bot here.
    """
    people = [seat for seat in seats if seat.is_human]
    size = rules.max_players
    if len(people) > rules.team_size:
        return (*people, *[Seat(PARTNER_LEVEL)] * size)[:size]
    level = next((seat.level for seat in seats if seat.level not in (None, "gentle")), None)
    ours = (*people, *[Seat(PARTNER_LEVEL)] * rules.team_size)[: rules.team_size]
    return tuple(seat for own in ours for seat in (own, Seat(level or _OPPONENT_LEVEL)))


def seats_without_teams(rules: GameRules, seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """Return the people in these seats, or for one person, them and one of their opponents."""
    people = [seat for seat in seats if seat.is_human][: rules.max_players]
    bots = [Seat(seat.level) for seat in (*seats[1::2], *seats[::2]) if not seat.is_human]
    return (*people, *bots)[: max(len(people), rules.min_players)]


def with_person_for_a_bot(setup: Setup) -> Setup | None:
    """Return the set-up with a bot's seat opened for a person: beside the others while there is
    room on their team. None if no bot is left."""
    seats = setup.seats
    bots = [n for n, seat in enumerate(seats) if not (seat.is_human or seat.stand_in)]
    if not bots:
        return None
    teams = {n % 2 for n in range(len(seats)) if n not in bots}
    number = min(bots, key=lambda n: n % 2 not in teams)
    if number % 2 not in teams:  # its bots were opponents, and are now a person's partners
        for partner in range(number % 2, len(seats), 2):
            setup = setup.with_seat(partner, Seat(PARTNER_LEVEL))
    return setup.with_seat(number, Seat()).with_bots_named()
