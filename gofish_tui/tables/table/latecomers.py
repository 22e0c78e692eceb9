"""Handles seat requests from people who arrive at a table and have no seat."""

from ..values.errors import Refused
from ..values.identity import HOST_PLAYER_ID, public_id
from ..values.link import SeatRequest
from . import counting, lineup, play
from .live import Participant
from .state import TableState

_MAX_WAITING_FOR_SEAT = 4


def takes_latecomers(state: TableState) -> bool:
    """Return whether anyone may wait for a seat here.

    Nobody may in a public game against bots, a daily deal, a ladder game or a practice game.
    """
    seats = sum(seat.is_human or seat.stand_in for seat in state.setup.seats)
    return bool(state.code) and not state.setup.occasion and (seats > 1 or not state.public)


def has_room_to_wait(state: TableState, player: str, now: float) -> bool:
    """Return whether the queue for seats has room for this player.

    Expired entries are removed from the queue first.
    """
    connected = {each.player for each in lineup.waiting_for_seat(state)}
    places = state.live.queue.items()
    queue = state.live.queue = {who: end for who, end in places if who in connected or end > now}
    return player in queue or (len(queue) < _MAX_WAITING_FOR_SEAT and takes_latecomers(state))


def ask_for_seat(state: TableState, watcher: Participant, now: float) -> None:
    if not has_room_to_wait(state, watcher.player or "", now):
        raise Refused(f"{_MAX_WAITING_FOR_SEAT} people are waiting for seats already")
    watcher.watching = False
    state.live.queue.setdefault(watcher.player or "", 0.0)
    announce_request(state, watcher)


def ask_for_own_seat(state: TableState, asker: Participant, person: str, now: float) -> None:
    """Record a player's request to move their seat here from another device."""
    owner = next((each for each in state.players if public_id(each) == person), None)
    if owner is None or owner == HOST_PLAYER_ID:
        raise Refused("That seat cannot be asked for")
    asker.own_seat = owner
    ask_for_seat(state, asker, now)


def announce_request(state: TableState, asker: Participant) -> None:
    if (seat := seat_claimed_by(state, asker)) is not None:
        state.live.announce(f"{asker.name} asks for {state.setup.seats[seat].name}'s seat.")
    elif state.game and asker in lineup.waiting_without_vacancy(state):
        state.live.announce(f"{asker.name} would like to play, but there is no free seat.")


def seat_claimed_by(state: TableState, asker: Participant) -> int | None:
    """Return the seat that a newcomer wants to take over as their own, or None.

    This is the seat that they asked for or, at a private table, that of an absent player with the
    same name.
    """
    if asker.own_seat:
        return state.setup.seat_of(asker.own_seat)
    for number, attendance in state.people():
        seat = state.setup.seats[number]
        is_namesake = seat.name.casefold() == asker.name.casefold()
        if is_namesake and not (
            attendance.is_present or state.public or seat.player == HOST_PLAYER_ID
        ):
            return number
    return None


def seat_request_for(state: TableState, who: Participant) -> SeatRequest | None:
    """Return the first seat request that this participant may grant, if there is one."""
    queue = lineup.waiting_for_seat(state)
    claims = [(each, seat_claimed_by(state, each)) for each in queue]
    for asker, seat in claims:
        if seat is not None and _may_give_seat(state, who, seat):
            return SeatRequest(asker.id, asker.name, "own seat", state.setup.seats[seat].name)
    newcomers = [asker for asker, seat in claims if seat is None]
    if not (newcomers and lineup.is_in_charge(state, who)):
        return None
    seatless = [each for each in lineup.waiting_without_vacancy(state) if each in newcomers]
    if _can_deal_again(state) and (newcomers[0] not in seatless or lineup.with_another_seat(state)):
        return SeatRequest(newcomers[0].id, newcomers[0].name, "new deal")
    return SeatRequest(seatless[0].id, seatless[0].name, "next game") if seatless else None


def grant_request(state: TableState, by: Participant, request: SeatRequest | None) -> None:
    """Grant a seat request. Raises Refused if it has changed since it was shown."""
    if request is None or request != seat_request_for(state, by):
        raise Refused("That has just changed: look again")
    asker = state.live.participants[request.asker]
    if request.effect_if_granted == "own seat":
        _give_seat(state, asker)
    elif request.effect_if_granted == "next game":
        lineup.add_seat(state)
        when = "in the next game" if state.game else "too"
        state.live.announce(f"{asker.name} will have a seat {when}.")
    else:
        if asker in lineup.waiting_without_vacancy(state):
            lineup.add_seat(state)
        play.deal(state, afresh=True)
        state.live.announce(f"{by.name} has dealt again, to include {asker.name}.")


def _may_give_seat(state: TableState, who: Participant, seat: int) -> bool:
    """Return whether a participant may hand this seat to another device.

    At a public table only the seat's own player may, so that whoever opened the table cannot take
    over an opponent's cards.
    """
    is_own = seat in state.seats_of(who)
    return is_own or (not state.public and lineup.is_in_charge(state, who))


def _give_seat(state: TableState, asker: Participant) -> None:
    """Let a new device play a seat. The seat and its results still belong to the same player."""
    number = seat_claimed_by(state, asker)
    live = state.live
    assert number is not None and asker.player
    seat = state.setup.seats[number]
    for old in list(live.participants.values()):
        if number in state.seats_of(old):
            live.dismiss(old, "Your seat has moved to another device")
    live.queue.pop(asker.player, None)
    state.player_by_device[asker.player] = seat.player or ""
    # The new device still sees only the chat that was sent after it connected.
    live.said_before[seat.player or ""] = live.said_before.get(asker.player, live.lines_said)
    asker.player = seat.player
    asker.own_seat = ""
    state.attendance_at(number).come_back()
    live.announce(f"{seat.name} is back, on another device.")


def _can_deal_again(state: TableState) -> bool:
    """Return whether the cards may be dealt again.

    This is allowed only in a private table's first deal, before any move has scored, and only if it
    would not count as a loss for anyone.
    """
    if not (state.game and state.in_deal) or state.public or state.scores:
        return False
    view = state.game.view(None)
    as_dealt = view.at(view.decisions[0]) if view.decisions else view
    resigns = any(counting.would_resign(state, player) for player in state.players)
    return view.scores == as_dealt.scores and not resigns
