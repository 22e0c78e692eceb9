"""Coming and going: taking a seat, dropping, leaving, giving up and being removed."""

from math import ceil

from ..values.errors import Refused
from ..values.history import Cost
from ..values.identity import GUEST, HOST, handle
from ..values.setup import Seat
from . import counting, lineup
from .attendance import Departure
from .live import Participant
from .state import TableState
from .terms import BARRED_SECONDS, HELD_SECONDS

_MAX_WAITING = 4


def arrive(state: TableState, newcomer: Participant, now: float) -> None:
    """Take a seat back from any older connection, or a free one, or wait for one, or watch."""
    live = state.live
    if not state.seats_of(newcomer):
        _check_barred(state, newcomer, now)
        if newcomer.player and not newcomer.watching:
            if newcomer.player not in _places_kept(state, now):
                _check_vacancy(state)
            live.queue.setdefault(newcomer.player, 0.0)
    for old in list(live.participants.values()):
        if old.player == newcomer.player and not (old.watching or newcomer.watching):
            newcomer.ready = old.ready
            live.dismiss(old, "You took this seat from another connection")
    live.participants[newcomer.id] = newcomer
    for seat in state.seats_of(newcomer):
        own = state.attendance_at(seat)
        if own.hold_until is not None and now <= own.hold_until:
            # They had not really gone, so whoever went during their hold was not the last.
            for _, other in state.people():
                if other.departure is Departure.LAST_TO_GO:
                    other.departure = Departure.WALKED_OUT
        own.come_back()


def ask_for_seat(state: TableState, watcher: Participant, now: float) -> None:
    if len(_places_kept(state, now)) >= _MAX_WAITING:
        raise Refused("There is no seat to wait for at this table")
    watcher.watching, state.live.queue[watcher.player or ""] = False, 0.0
    if watcher in lineup.seatless(state):
        state.live.announce(f"{watcher.name} would like to play, but there is no free seat.")


def mark_active(state: TableState, participant: Participant) -> None:
    for seat in state.seats_of(participant):
        state.attendance_at(seat).come_back()


def depart(
    state: TableState, participant: Participant, now: float, *, leaving: bool, with_server: bool
) -> None:
    seats, player = state.seats_of(participant), participant.player or ""
    del state.live.participants[participant.id]
    if leaving:
        state.live.queue.pop(player, None)
    elif player in state.live.queue:
        state.live.queue[player] = now + HELD_SECONDS
    departure = Departure.NONE if with_server else counting.departure_from(state, seats)
    for seat in seats:
        if leaving:
            state.attendance_at(seat).leave(departure)
        else:
            state.attendance_at(seat).drop(departure)


def match_connections(state: TableState) -> None:
    """After a server has died with its connections, or the table has been read again."""
    here = state.here
    for number, attendance in state.people():
        if attendance.is_present and number not in here:
            attendance.drop(Departure.NONE)
        elif number in here and not attendance.is_present:
            attendance.come_back()


def give_up(state: TableState, player: str) -> Cost:
    """Hand a seat to a bot for good. With no other person seated, the table closes."""
    number = state.setup.seat_of(player)
    if number is None:
        raise Refused("That game has ended or expired")
    _dismiss(state, player, "You have left this table")
    cost, seat = _forfeit(state, number), state.setup.seats[number]
    bot = lineup.stand_in_seat(state.setup)
    _vacate(state, number, bot._replace(name=seat.name, portrait=seat.portrait))
    if not state.players:
        state.closed = "This game has been discarded"
    return cost


def expire(state: TableState) -> None:
    if state.here:
        raise Refused("Someone is at this table")
    for number, _ in state.people():
        _forfeit(state, number)
    state.closed = "This table has expired"


def remove(state: TableState, by: Participant, person: str, now: float) -> None:
    names = {each.player: each.name for each in state.live.participants.values()}
    names |= {seat.player: seat.name for seat in state.setup.seats}
    player = next((each for each in names if each and handle(each) == person), None)
    if player is None or player == by.player:
        raise Refused("There is no such person to remove")
    if player == HOST:
        raise Refused("The host cannot be removed")
    _bar(state, player, now)
    _dismiss(state, player, _removed(state, BARRED_SECONDS))
    if (number := state.setup.seat_of(player)) is not None:
        if state.game:
            state.attendance[player].remove(number, state.setup.seats[number])
            state.attendance[by.player or ""].removed_someone |= state.in_deal
        _vacate(state, number, lineup.stand_in_seat(state.setup))
    state.live.chat = tuple(line for line in state.live.chat if line.speaker != person)
    state.live.announce(f"{names[player]} was removed from the table.")


def introduce(state: TableState, participant: Participant, name: str, portrait: str) -> None:
    participant.name, participant.portrait = name, portrait
    if (player := participant.player) and (number := state.setup.seat_of(player)) is not None:
        state.set_seat(number, lineup.seat_for(participant))
        rename(state, player, player, name)


def rename(state: TableState, player: str, new_player: str, name: str) -> None:
    if (number := state.setup.seat_of(player)) is not None:
        state.attendance[new_player] = state.attendance[player]
        state.set_seat(number, state.setup.seats[number]._replace(name=name, player=new_player))
    if tally := state.tonight.pop(player, None):
        state.tonight[new_player] = tally._replace(name=name)


def _forfeit(state: TableState, number: int) -> Cost:
    cost = counting.enter_forfeit(state, number)
    if state.game:
        state.attendance_at(number).forfeit(number, state.setup.seats[number])
    return cost


def _places_kept(state: TableState, now: float) -> dict[str, float]:
    """The queue, without those whose link dropped too long ago."""
    connected = {each.player for each in lineup.waiting(state)}
    queue = state.live.queue.items()
    state.live.queue = {who: until for who, until in queue if who in connected or until > now}
    return state.live.queue


def _bar(state: TableState, player: str, now: float) -> None:
    until = now + BARRED_SECONDS
    state.barred = {key: end for key, end in state.barred.items() if end > now} | {player: until}
    for each in state.live.participants.values():
        if each.player == player and each.mark:
            # A new name is one way back, so a second removal bars the address's other newcomers.
            again = any(key.startswith(f"{each.address} ") for key in state.barred)
            state.barred[each.address if again else f"{each.address} {each.mark}"] = until


def _check_barred(state: TableState, newcomer: Participant, now: float) -> None:
    marks = (newcomer.address, f"{newcomer.address} {newcomer.mark}") if newcomer.mark else ()
    until = max(state.barred.get(key or "", 0) for key in (newcomer.player, *marks))
    if until > now:
        raise Refused(_removed(state, until - now))


def _removed(state: TableState, seconds: float) -> str:
    wait = f"{ceil(seconds / 60)} minutes" if seconds > 60 else "a minute"
    return f"You were removed from table {state.code}, and cannot come back for {wait}"


def _check_vacancy(state: TableState) -> None:
    if not lineup.free_seats(state):
        has_guests = any(player.startswith(GUEST) for player in state.players)
        back = ". If a seat there is yours, join with your rejoin code" if has_guests else ""
        raise Refused(f"Table {state.code} is full. You can watch it, and ask for a seat{back}")


def _dismiss(state: TableState, player: str, reason: str) -> None:
    state.live.queue.pop(player, None)
    for each in list(state.live.participants.values()):
        if each.player == player:
            state.live.dismiss(each, reason)


def _vacate(state: TableState, number: int, bot: Seat) -> None:
    state.set_seat(number, bot if state.game else Seat())
