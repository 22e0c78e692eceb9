"""People who come to a table with no seat: asking for one, and being let in or given their own."""

from ..values.errors import Refused
from ..values.identity import HOST, handle
from ..values.link import Knock
from . import counting, lineup, play
from .live import Participant
from .state import TableState

_MAX_WAITING = 4


def takes_latecomers(state: TableState) -> bool:
    """A stranger cannot ask to join a game against bots, and nobody can join an occasion."""
    seats = sum(seat.is_human or seat.stand_in for seat in state.setup.seats)
    return bool(state.code) and not state.setup.occasion and (seats > 1 or not state.public)


def has_room_to_wait(state: TableState, player: str, now: float) -> bool:
    """Forgets those in the queue whose link dropped too long ago."""
    connected = {each.player for each in lineup.waiting(state)}
    places = state.live.queue.items()
    queue = state.live.queue = {who: end for who, end in places if who in connected or end > now}
    return player in queue or (len(queue) < _MAX_WAITING and takes_latecomers(state))


def ask_for_seat(state: TableState, watcher: Participant, now: float) -> None:
    if not has_room_to_wait(state, watcher.player or "", now):
        raise Refused(f"{_MAX_WAITING} people are waiting for seats already")
    watcher.watching = False
    state.live.queue.setdefault(watcher.player or "", 0.0)
    announce(state, watcher)


def ask_for_own_seat(state: TableState, asker: Participant, person: str, now: float) -> None:
    """For someone who was playing on another device."""
    owner = next((each for each in state.players if handle(each) == person), None)
    if owner is None or owner == HOST:
        raise Refused("That seat cannot be asked for")
    asker.own_seat = owner
    ask_for_seat(state, asker, now)


def announce(state: TableState, asker: Participant) -> None:
    if (seat := seat_claimed_by(state, asker)) is not None:
        state.live.announce(f"{asker.name} asks for {state.setup.seats[seat].name}'s seat.")
    elif state.game and asker in lineup.seatless(state):
        state.live.announce(f"{asker.name} would like to play, but there is no free seat.")


def seat_claimed_by(state: TableState, asker: Participant) -> int | None:
    """The one that they have asked for, or that of an absent player who has their name."""
    if asker.own_seat:
        return state.setup.seat_of(asker.own_seat)
    for number, attendance in state.people():
        seat = state.setup.seats[number]
        is_namesake = seat.name.casefold() == asker.name.casefold()
        if is_namesake and not (attendance.is_present or state.public or seat.player == HOST):
            return number
    return None


def knock_for(state: TableState, who: Participant) -> Knock | None:
    """The first request that is this person's to answer."""
    queue = lineup.waiting(state)
    claims = [(each, seat_claimed_by(state, each)) for each in queue]
    for asker, seat in claims:
        if seat is not None and _may_give(state, who, seat):
            return Knock(asker.id, asker.name, "own seat", state.setup.seats[seat].name)
    newcomers = [asker for asker, seat in claims if seat is None]
    if not (newcomers and lineup.is_in_charge(state, who)):
        return None
    seatless = [each for each in lineup.seatless(state) if each in newcomers]
    if _can_deal_again(state) and (newcomers[0] not in seatless or lineup.with_another_seat(state)):
        return Knock(newcomers[0].id, newcomers[0].name, "new deal")
    return Knock(seatless[0].id, seatless[0].name, "next game") if seatless else None


def let_in(state: TableState, by: Participant, knock: Knock | None) -> None:
    """``knock`` is the one that they were shown."""
    if knock is None or knock != knock_for(state, by):
        raise Refused("That has just changed: look again")
    asker = state.live.participants[knock.asker]
    if knock.wish == "own seat":
        _give_seat(state, asker)
    elif knock.wish == "next game":
        lineup.add_seat(state)
        when = "in the next game" if state.game else "too"
        state.live.announce(f"{asker.name} will have a seat {when}.")
    else:
        if asker in lineup.seatless(state):
            lineup.add_seat(state)
        play.deal(state, afresh=True)
        state.live.announce(f"{by.name} has dealt again, to include {asker.name}.")


def _may_give(state: TableState, who: Participant, seat: int) -> bool:
    """Among strangers only its own player may, or an opener could take over a rival's hand."""
    is_own = seat in state.seats_of(who)
    return is_own or (not state.public and lineup.is_in_charge(state, who))


def _give_seat(state: TableState, asker: Participant) -> None:
    """The seat stays its player's, with its results. The new device plays as them, here."""
    number = seat_claimed_by(state, asker)
    live = state.live
    assert number is not None and asker.player
    seat = state.setup.seats[number]
    for old in list(live.participants.values()):
        if number in state.seats_of(old):
            live.dismiss(old, "Your seat has moved to another device")
    live.queue.pop(asker.player, None)
    state.devices[asker.player] = seat.player or ""
    asker.player = seat.player
    asker.own_seat = ""
    state.attendance_at(number).come_back()
    live.announce(f"{seat.name} is back, on another device.")


def _can_deal_again(state: TableState) -> bool:
    """Only among friends, and while nobody would lose a point that they have played for."""
    if not (state.game and state.in_deal) or state.public or state.scores:
        return False
    view = state.game.view(None)
    as_dealt = view.at(view.decisions[0]) if view.decisions else view
    resigns = any(counting.would_resign(state, player) for player in state.players)
    return view.scores == as_dealt.scores and not resigns
