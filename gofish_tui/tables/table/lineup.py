"""Decides who controls a table, and who will sit where at its next deal."""

from gofish_tui.cardplay.characters import BOT_NAMES

from ..progress import ladder
from ..values import teams
from ..values.errors import Refused
from ..values.identity import HOST_PLAYER_ID
from ..values.setup import Seat, Setup
from . import counting
from .attendance import SeatState
from .live import Participant
from .state import TableState


def stand_in_seat(setup: Setup) -> Seat:
    return Seat(setup.stand_in_level, stand_in=True)


def is_opener(state: TableState, participant: Participant) -> bool:
    """Return whether this participant has the rights of the table's opener.

    Once the opener has gone, the rights pass to the seated player who has been connected longest.
    """
    if participant.player is None or not state.seats_of(participant):
        return False
    seat = state.setup.seat_of(state.opener_id or "")
    if seat is not None and not state.attendance_at(seat).has_gone:
        return participant.player == state.opener_id
    return participant is _longest_seated(state)


def is_in_charge(state: TableState, participant: Participant) -> bool:
    """Return whether this participant is in charge of the table now.

    The player who opened the table is in charge while connected. Otherwise it is the seated player
    who has been connected longest. Unlike ``is_opener``, this does not wait for a disconnected
    opener to return.
    """
    if state.setup.seat_of(state.opener_id or "") in state.connected_seats:
        return is_opener(state, participant)
    return participant is _longest_seated(state)


def waiting_for_seat(state: TableState) -> list[Participant]:
    """Return the participants who want a seat and have none, in order of arrival."""
    places = {player: place for place, player in enumerate(state.live.queue)}
    found = [
        each
        for each in state.live.participants.values()
        if each.player and not each.watching and not state.seats_of(each)
    ]
    return sorted(found, key=lambda each: places.get(each.player or "", len(places)))


def waiting_without_vacancy(state: TableState) -> list[Participant]:
    """Return the participants who are waiting for a seat, but for whom none will be free."""
    return waiting_for_seat(state)[_vacancies(state) :]


def free_seats(state: TableState) -> int:
    """Return how many seats a newcomer could take, now or between deals."""
    if state.game and not state.connected_seats:
        return 0
    return max(0, _vacancies(state) - len(waiting_for_seat(state)))


def seat_for(participant: Participant) -> Seat:
    return Seat(None, participant.name, participant.player, participant.portrait)


def fill_vacated_seats(state: TableState) -> None:
    """Before the first deal, give absent people's seats to those who are waiting.

    The host always keeps their seat. The player who opened the table keeps theirs unless they left
    on purpose.
    """
    for number, attendance in list(state.people()):
        player = state.setup.seats[number].player
        held = player == state.opener_id and attendance.state is not SeatState.LEFT
        if not (attendance.is_present or held or player == HOST_PLAYER_ID):
            state.set_seat(number, Seat())
    free = [number for number, seat in enumerate(state.setup.seats) if seat.is_open]
    for number, participant in zip(free, waiting_for_seat(state), strict=False):
        state.set_seat(number, seat_for(participant))
    dequeue_seated_players(state)


def dequeue_seated_players(state: TableState) -> None:
    """Remove seated players from the queue for seats, and record connected ones as present."""
    for player in state.players:
        state.live.queue.pop(player, None)
    for number in state.connected_seats:
        if not (attendance := state.attendance_at(number)).is_present:
            attendance.come_back()


def next_setup(state: TableState) -> Setup:
    """Return the next deal's set-up, with latecomers in the free seats and bots in the rest."""
    if state.setup.occasion and state.game:
        return ladder.next_setup(state.setup, climbed=counting.climbed_ladder(state))
    setup = state.next_setup or state.setup
    # During a match, only those who left on purpose lose their seats.
    vacated = (
        _vacated_seats(state)
        if state.match.over
        else _vacated_seats(state) & set(state.seats_left_on_purpose)
    )
    seats = enumerate(state.setup.seats)
    people = {seat.player: seat for n, seat in seats if seat.player and n not in vacated}
    # Seated players who have no seat in the new set-up get free seats before latecomers do.
    queue = [seat for player, seat in people.items() if setup.seat_of(player) is None]
    queue += map(seat_for, waiting_for_seat(state))
    for number, seat in sorted(enumerate(setup.seats), key=lambda each: bool(each[1].player)):
        if seat.player in people:
            setup = setup.with_seat_filled(number, people[seat.player])
        elif (seat.is_human or seat.stand_in) and queue:
            setup = setup.with_seat_filled(number, queue.pop(0))
        elif seat.is_open or (seat.is_human and state.match.over) or _has_a_persons_name(seat):
            setup = setup.with_seat_filled(number, stand_in_seat(setup))
    return setup


def change_setup(state: TableState, by: Participant, setup: Setup) -> None:
    check_clock(setup, state.public)
    seats = tuple(Seat() if seat.is_human else seat for seat in setup.seats)
    setup = setup._replace(seats=seats, seed=None, occasion=None)
    setup.check()
    staying = [number for number, _ in state.people() if number not in _vacated_seats(state)]
    if len(staying) > len(setup.humans):
        raise Refused(f"{len(staying)} people are seated, so that many seats must be for people")
    # Start from the planned seating, since the opener may have swapped seats since the last deal.
    planned = state.next_setup or state.setup
    people = [state.setup.seats[number] for number in staying]
    places = [planned.seat_of(seat.player or "") for seat in people]
    free = [number for number in setup.humans if number not in places]
    for seat, place in zip(people, places, strict=True):
        if place is None or place not in setup.humans:
            place = free.pop(0)
        setup = setup.with_seat(place, seat)
    setup = setup.with_bots_named()
    _set_next_setup(state, setup)
    for attendance in state.attendance.values():
        attendance.ready = False
    state.live.announce(f"{by.name} has changed the game.")


def with_another_seat(state: TableState) -> Setup | None:
    """Return the next game's set-up with one more seat for a person.

    At a full table, the seat is taken from a bot. Return None if there is no bot to replace.
    """
    setup = state.next_setup or state.setup
    if setup.has_teams:
        return teams.with_bot_seat_opened(setup)
    if len(setup.seats) < setup.rules.max_players:
        return setup._replace(seats=(*setup.seats, Seat()))
    bots = [n for n, seat in enumerate(setup.seats) if not (seat.is_human or seat.stand_in)]
    return setup.with_seat(bots[-1], Seat()) if bots else None


def swap_seats(state: TableState, first: int, second: int) -> None:
    """Swap the occupants of these two seats for the next game."""
    setup = state.next_setup or state.setup
    if not {first, second} <= set(range(len(setup.seats))):
        raise Refused(f"The seats are numbered from 1 to {len(setup.seats)}")
    swapped = setup.with_seat(first, setup.seats[second]).with_seat(second, setup.seats[first])
    _set_next_setup(state, swapped)
    for attendance in state.attendance.values():
        attendance.ready = False


def add_seat(state: TableState) -> None:
    setup = with_another_seat(state)
    assert setup
    _set_next_setup(state, setup)


def _set_next_setup(state: TableState, setup: Setup) -> None:
    if state.game is None:
        state.set_setup(setup)
        state.set_scores(())
    else:
        state.next_setup = setup


def check_clock(setup: Setup, public: bool) -> None:
    if setup.clock == 0 and public and len(setup.humans) > 1:
        raise Refused("The turn clock can be off only at a private table")


def _vacated_seats(state: TableState) -> set[int]:
    """Return the seats that newcomers may take because their players have gone.

    The host's seat is never included.
    """
    return {
        number for number in state.gone_seats if state.setup.seats[number].player != HOST_PLAYER_ID
    }


def _vacancies(state: TableState) -> int:
    """Return how many seats for people will be free at the next deal."""
    seats = sum(seat.is_human or seat.stand_in for seat in (state.next_setup or state.setup).seats)
    return max(0, seats - len(state.players) + len(_vacated_seats(state)))


def _has_a_persons_name(seat: Seat) -> bool:
    """Return whether this bot still has the name of a person who gave up the seat."""
    return seat.stand_in and seat.name not in BOT_NAMES[seat.level or ""]


def _longest_seated(state: TableState) -> Participant | None:
    return next((each for each in state.live.participants.values() if state.seats_of(each)), None)
