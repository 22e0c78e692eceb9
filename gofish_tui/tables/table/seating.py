"""Handles players who sit down, disconnect, leave, give up a game or are removed."""

from math import ceil

from ..values.errors import Refused
from ..values.identity import DELETED_NAME, HOST_PLAYER_ID, public_id
from ..values.setup import Seat
from . import chat, counting, latecomers, lineup
from .attendance import SeatState
from .live import Participant
from .state import TableState
from .terms import REJOIN_WAIT_SECONDS, RETURN_WINDOW_SECONDS

LINKED_MESSAGE = "This device has been linked to another player: connect again"
DELETED_MESSAGE = "You have been deleted from this server"


def arrive(state: TableState, newcomer: Participant, now: float) -> None:
    """Admit a participant: to their own seat, to the queue for one, or as a watcher.

    Any older connection of the same player is dismissed.
    """
    live = state.live
    player = newcomer.player or ""
    newcomer.player = state.player_by_device.get(player, newcomer.player)
    joins_queue = False
    if not state.seats_of(newcomer):
        _check_barred(state, newcomer, now)
        newcomer.watching = newcomer.watching or not latecomers.has_room_to_wait(state, player, now)
        joins_queue = not (newcomer.watching or player in live.queue)
    chat.note_arrival(state, newcomer.player or "")
    for old in list(live.participants.values()):
        if old.player == newcomer.player and not (old.watching or newcomer.watching):
            live.dismiss(old, "You took this seat from another connection")
    live.participants[newcomer.id] = newcomer
    mark_active(state, newcomer)
    if joins_queue:
        live.queue[player] = 0.0
        latecomers.announce_request(state, newcomer)


def hold_absent_seats(state: TableState) -> None:
    """Reserve each absent player's seat again, so no bot takes it when the game resumes."""
    for _, attendance in state.people():
        if attendance.has_gone:
            attendance.state = SeatState.AWAY


def mark_active(state: TableState, participant: Participant) -> None:
    """Note that a participant has acted, which takes their seat back from any bot."""
    for seat in state.seats_of(participant):
        state.attendance_at(seat).come_back()


def depart(state: TableState, participant: Participant, now: float, *, leaving: bool) -> None:
    """Remove a participant. Unless they left on purpose, hold their seat or place in the queue."""
    seats = state.seats_of(participant)
    player = participant.player or ""
    del state.live.participants[participant.id]
    if leaving:
        state.live.queue.pop(player, None)
    elif player in state.live.queue:
        state.live.queue[player] = now + RETURN_WINDOW_SECONDS
    for seat in seats:
        if leaving:
            state.attendance_at(seat).leave()
        else:
            state.attendance_at(seat).note_disconnected()


def sync_attendance(state: TableState) -> None:
    """Mark each player present or absent, according to whether they are connected.

    Attendance can be out of date after a reload or a server's crash.
    """
    here = state.connected_seats
    for number, attendance in state.people():
        if attendance.is_present and number not in here:
            attendance.note_disconnected()
        elif number in here and not attendance.is_present:
            attendance.come_back()


def give_up_seat(state: TableState, player: str) -> bool:
    """Give the player's seat to a bot permanently.

    Return whether that counts as resigning a rated deal. If no other person is seated, the table
    closes.
    """
    number = state.seat_of(player)
    if number is None:
        raise Refused("That game has ended or expired")
    _dismiss(state, state.player_by_device.get(player, player), "You have left this table")
    if resigned := counting.would_resign(state, player):
        counting.queue_resignation(state, number)
    seat = state.setup.seats[number]
    bot = lineup.stand_in_seat(state.setup)
    _vacate(state, number, bot._replace(name=seat.name, portrait=seat.portrait))
    if not state.players:
        state.closed = "This game has been discarded"
    return resigned


def link_device(state: TableState, device: str, player: str) -> None:
    """When a device is linked to a player, transfer the device's seat to that player."""
    _dismiss(state, device, LINKED_MESSAGE)
    if state.seat_of(player) is not None:
        return
    if device in state.player_by_device:
        state.player_by_device[player] = state.player_by_device.pop(device)
    elif (number := state.setup.seat_of(device)) is not None:
        rename(state, device, player, state.setup.seats[number].name)


def forget_player(state: TableState, player: str) -> None:
    """Remove every trace of a deleted player.

    A bot takes their seat, and no result is recorded for them.
    """
    _dismiss(state, player, DELETED_MESSAGE)
    state.live.announce("A player has been deleted.")  # overwrites any notice with their name
    if (number := state.setup.seat_of(player)) is not None:
        if state.paused_by == state.setup.seats[number].name:
            state.paused_by = DELETED_NAME
        _vacate(state, number, lineup.stand_in_seat(state.setup))
    for number, seat in state.former_players.items():
        if seat.player == player:
            state.former_players[number] = Seat(seat.level, DELETED_NAME)
    if state.next_setup and (number := state.next_setup.seat_of(player)) is not None:
        state.next_setup = state.next_setup.with_seat(number, Seat())
    if state.opener_id == player:
        state.opener_id = next(iter(state.players), None)
        state.opener_address = ""
    for by_player in (state.tallies, state.player_by_device, state.barred_until):
        by_player.pop(player, None)
    state.live.forget(player)
    if not state.players:
        state.closed = "This game has been discarded"


def expire(state: TableState) -> None:
    if state.connected_seats:
        raise Refused("Someone is at this table")
    state.closed = "This table has expired"


def remove(state: TableState, by: Participant, person: str, now: float) -> None:
    names = {each.player: each.name for each in state.live.participants.values()}
    names |= {seat.player: seat.name for seat in state.setup.seats}
    player = next((each for each in names if each and public_id(each) == person), None)
    if player is None or player == by.player:
        raise Refused("There is no such person to remove")
    if player == HOST_PLAYER_ID:
        raise Refused("The host cannot be removed")
    _bar_from_table(state, player, now)
    _dismiss(state, player, _removed_message(state, REJOIN_WAIT_SECONDS))
    if (number := state.setup.seat_of(player)) is not None:
        remover = state.attendance[by.player or ""]
        remover.removed_in_deal |= state.in_deal
        remover.removed_in_match |= state.unfinished
        _vacate(state, number, lineup.stand_in_seat(state.setup))
    state.live.chat = tuple(line for line in state.live.chat if line.speaker != person)
    state.live.announce(f"{names[player]} was removed from the table.")


def set_name_and_portrait(
    state: TableState, participant: Participant, name: str, portrait: str
) -> None:
    participant.name = name
    participant.portrait = portrait
    if (player := participant.player) and (number := state.setup.seat_of(player)) is not None:
        state.set_seat(number, lineup.seat_for(participant))
        rename(state, player, player, name)


def rename(state: TableState, player: str, new_player: str, name: str) -> None:
    if (number := state.setup.seat_of(player)) is not None:
        state.attendance[new_player] = state.attendance[player]
        state.player_by_device = {
            device: new_player if own == player else own
            for device, own in state.player_by_device.items()
            if device != new_player
        }
        state.set_seat(number, state.setup.seats[number]._replace(name=name, player=new_player))
    if state.opener_id == player:
        state.opener_id = new_player
    if tally := state.tallies.pop(player, None):
        state.tallies[new_player] = tally._replace(name=name)


def _bar_from_table(state: TableState, player: str, now: float) -> None:
    until = now + REJOIN_WAIT_SECONDS
    ids = [player, *(device for device, own in state.player_by_device.items() if own == player)]
    state.barred_until = {key: end for key, end in state.barred_until.items() if end > now}
    state.barred_until |= dict.fromkeys(ids, until)
    for each in state.live.participants.values():
        if each.player == player and each.removal_key:
            # The first removal from an address bans only that name at that address. A second bans
            # everyone there who has no SSH key, since changing one's name is easy.
            again = any(key.startswith(f"{each.address} ") for key in state.barred_until)
            state.barred_until[each.address if again else f"{each.address} {each.removal_key}"] = (
                until
            )


def _check_barred(state: TableState, newcomer: Participant, now: float) -> None:
    marks = (
        (newcomer.address, f"{newcomer.address} {newcomer.removal_key}")
        if newcomer.removal_key
        else ()
    )
    until = max(state.barred_until.get(key or "", 0) for key in (newcomer.player, *marks))
    if until > now:
        raise Refused(_removed_message(state, until - now))


def _removed_message(state: TableState, seconds: float) -> str:
    wait = f"{ceil(seconds / 60)} minutes" if seconds > 60 else "a minute"
    return f"You were removed from table {state.code}, and cannot come back for {wait}"


def _dismiss(state: TableState, player: str, reason: str) -> None:
    state.live.queue.pop(player, None)
    for each in list(state.live.participants.values()):
        if each.player == player:
            state.live.dismiss(each, reason)


def _vacate(state: TableState, number: int, bot: Seat) -> None:
    """Give a seat to a bot, noting who had it. Before the first deal the seat is opened instead."""
    if state.game:
        seat = state.setup.seats[number]
        missed = state.attendance_at(number).missed_deal
        state.former_players[number] = seat._replace(level=bot.level) if missed else seat
    state.set_seat(number, bot if state.game else Seat())
