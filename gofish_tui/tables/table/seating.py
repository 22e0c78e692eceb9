"""Who sits where: coming, going, being removed, and the seats for the next deal."""

from dataclasses import replace
from math import ceil

from gofish_tui.bots import BOT_NAMES

from ..progress import ladder
from ..values.errors import Refused
from ..values.identity import GUEST, handle
from ..values.setup import STAND_IN, Seat, Setup
from .counting import enter_forfeit, note_walkouts
from .live import Participant
from .state import TableState
from .terms import BARRED_SECONDS

_MAX_WAITING = 4
_BOT = Seat(STAND_IN, stand_in=True)


def arrive(state: TableState, participant: Participant, now: float) -> None:
    """Take a seat back from any older connection, or a free one, or wait for one, or watch."""
    if not state.seats_of(participant):
        _check_barred(state, participant, now)
        was_waiting = participant.player in [other.player for other in waiting(state)]
        if not (participant.watching or participant.player is None or was_waiting):
            _check_vacancy(state)
    if not participant.watching:
        for old in list(state.live.participants.values()):
            if old.player == participant.player and not old.watching:
                participant.ready = old.ready
                state.live.dismiss(old, "You took this seat from another connection")
    state.live.participants[participant.id] = participant
    mark_active(state, participant)


def ask_for_seat(state: TableState, participant: Participant) -> None:
    playing = [other.player for other in state.live.participants.values() if not other.watching]
    if participant.player in (*state.players, *playing):
        raise Refused("You already have a seat here, or are waiting for one")
    for_friends = sum(seat.is_human or seat.stand_in for seat in state.setup.seats) > 1
    if not for_friends or len(waiting(state)) >= _MAX_WAITING:
        raise Refused("There is no seat to wait for at this table")
    participant.watching = False


def mark_active(state: TableState, participant: Participant) -> None:
    for seat in state.seats_of(participant):
        state.deserted = False
        state.walked_out.discard(seat)
        state.left = [other for other in state.left if other != seat]
        if (player := state.setup.seats[seat].player) in state.live.timed_out:
            state.live.timed_out.remove(player)


def depart(state: TableState, participant: Participant, *, leaving: bool) -> None:
    seats = state.seats_of(participant)
    del state.live.participants[participant.id]
    if state.game is None and (leaving or participant.player != state.opener):
        for seat in seats:
            state.set_seat(seat, Seat())
    elif leaving:
        state.left += seats
    if seats and not state.here:
        state.deserted = True


def settle_waiting_room(state: TableState) -> None:
    """Before the deal, a seat is kept only for someone present, or for an opener who dropped."""
    for number in set(state.setup.humans) - state.here:
        player = state.setup.seats[number].player
        if player != state.opener or number in state.covered:
            state.set_seat(number, Seat())
    state.live.timed_out.clear()
    free = [number for number, seat in enumerate(state.setup.seats) if seat.is_open]
    for number, participant in zip(free, waiting(state), strict=False):
        state.set_seat(number, _seat_for(participant))


def give_up(state: TableState, player: str) -> None:
    """Hand a seat to a bot for good. With no other person seated, the table closes."""
    number = state.setup.seat_of(player)
    if number is None:
        raise Refused("That game has ended or expired")
    seat = state.setup.seats[number]
    if state.unfinished:
        note_walkouts(state, [number])
        enter_forfeit(state, number)
        state.forfeited[number] = seat
    _dismiss(state, player, "You have left this table")
    _vacate(state, number, replace(_BOT, name=seat.name, portrait=seat.portrait))
    if not state.players:
        state.closed = "This game has been discarded"


def expire(state: TableState) -> None:
    """Those who walked out, or left a game against bots to lapse, do not escape the loss."""
    if state.here:
        raise Refused("Someone is at this table")
    for number in state.setup.humans:
        enter_forfeit(state, number)
    state.closed = "This table has expired"


def remove(state: TableState, by: Participant, person: str, now: float) -> None:
    if not is_opener(state, by):
        raise Refused("Only the player who opened the table can remove someone")
    names = {
        participant.player: participant.name for participant in state.live.participants.values()
    }
    names |= {seat.player: seat.name for seat in state.setup.seats}
    player = next((each for each in names if each and handle(each) == person), None)
    if player is None or player == by.player:
        raise Refused("There is no such person to remove")
    until = now + BARRED_SECONDS
    state.barred = {key: end for key, end in state.barred.items() if end > now} | {player: until}
    for participant in state.live.participants.values():
        if participant.player == player and participant.mark:
            # A new name is one way back, so a second removal bars the address's other newcomers.
            again = any(key.startswith(f"{participant.address} ") for key in state.barred)
            state.barred[
                participant.address if again else f"{participant.address} {participant.mark}"
            ] = until
    _dismiss(state, player, _removed(state, BARRED_SECONDS))
    if (number := state.setup.seat_of(player)) is not None:
        if state.in_deal:
            state.removed.add(number)
        state.walked_out.discard(number)
        _vacate(state, number, _BOT)
    state.live.chat = tuple(line for line in state.live.chat if line.speaker != person)
    state.live.announce(f"{names[player]} was removed from the table.")


def introduce(state: TableState, participant: Participant, name: str, portrait: str) -> None:
    participant.name, participant.portrait = name, portrait
    if participant.player and (number := state.setup.seat_of(participant.player)) is not None:
        state.set_seat(number, _seat_for(participant))
        rename(state, participant.player, participant.player, name)


def rename(state: TableState, player: str, new_player: str, name: str) -> None:
    if (number := state.setup.seat_of(player)) is not None:
        state.set_seat(number, replace(state.setup.seats[number], name=name, player=new_player))
    if tally := state.tonight.pop(player, None):
        state.tonight[new_player] = replace(tally, name=name)


def change_setup(state: TableState, by: Participant, setup: Setup) -> None:
    if not is_opener(state, by) or state.setup.occasion:
        raise Refused("Only the player who opened the table can change the game")
    if state.unfinished:
        raise Refused("The game can be changed once this one is over")
    check_clock(setup, state.public)
    seats = tuple(Seat() if seat.is_human else seat for seat in setup.seats)
    setup = replace(setup, seats=seats, seed=None, occasion=None)
    setup.check()
    staying = [n for n in state.setup.humans if n not in state.gone and state.setup.seats[n].player]
    if len(staying) > len(setup.humans):
        raise Refused(f"{len(staying)} people are seated, so that many seats must be for people")
    free = [number for number in setup.humans if number not in staying]
    for number in staying:
        place = number if number in setup.humans else free.pop(0)
        setup = setup.with_seat(place, state.setup.seats[number])
    setup = setup.with_bots_named()
    if state.game is None:
        state.setup = setup
        state.set_scores(())
    else:
        state.plan = setup
    for participant in state.live.participants.values():
        participant.ready = False
    state.live.announce(f"{by.name} has changed the game.")


def check_clock(setup: Setup, public: bool) -> None:
    if setup.clock == 0 and public and len(setup.humans) > 1:
        raise Refused("The turn clock can be off only at a private table")


def is_opener(state: TableState, participant: Participant) -> bool:
    """The one who opened it is; once they have gone, whoever has sat longest."""
    if participant.player is None or not state.seats_of(participant):
        return False
    seat = state.setup.seat_of(state.opener or "")
    if seat is not None and seat not in state.gone:
        return participant.player == state.opener
    return participant is _longest_seated(state)


def may_start(state: TableState, participant: Participant) -> bool:
    """Others need not wait for an opener who has dropped out."""
    opener_here = state.setup.seat_of(state.opener or "") in state.here
    first = is_opener(state, participant) if opener_here else participant is _longest_seated(state)
    return state.game is None and first


def waiting(state: TableState) -> list[Participant]:
    participants = state.live.participants.values()
    return [g for g in participants if g.player and not g.watching and not state.seats_of(g)]


def free_seats(state: TableState) -> int:
    """Those that a newcomer could have, now or between deals."""
    if state.game and not state.here:
        return 0
    seats = sum(seat.is_human or seat.stand_in for seat in (state.plan or state.setup).seats)
    return max(0, seats - len(state.players) + len(state.gone) - len(waiting(state)))


def lineup(state: TableState) -> Setup:
    """The next deal's set-up, with latecomers in the free seats and bots in those left over."""
    if state.setup.occasion and state.game:
        return ladder.after(state.setup, state.game.winners)
    setup = state.plan or state.setup
    # In mid-match, a dropped link costs nobody their seat.
    gone = state.gone if state.match.over else set(state.left)
    people = {s.player: s for n, s in enumerate(state.setup.seats) if s.player and n not in gone}
    # Someone who was away when the game was changed is first in the queue.
    queue = [seat for player, seat in people.items() if setup.seat_of(player) is None]
    queue += map(_seat_for, waiting(state))
    for number, seat in sorted(enumerate(setup.seats), key=lambda each: bool(each[1].player)):
        if seat.player in people:
            setup = setup.seated(number, people[seat.player])
        elif (seat.is_human or seat.stand_in) and queue:
            setup = setup.seated(number, queue.pop(0))
        elif seat.is_open or (seat.is_human and state.match.over) or _wears_a_name(seat):
            setup = setup.seated(number, _BOT)
    return setup


def _wears_a_name(seat: Seat) -> bool:
    """A bot finishes a deal under the name of the person who gave it up."""
    return seat.stand_in and seat.name not in BOT_NAMES[STAND_IN]


def _longest_seated(state: TableState) -> Participant | None:
    return next(
        (
            participant
            for participant in state.live.participants.values()
            if state.seats_of(participant)
        ),
        None,
    )


def _seat_for(participant: Participant) -> Seat:
    return Seat(None, participant.name, participant.player, participant.portrait)


def _check_barred(state: TableState, participant: Participant, now: float) -> None:
    marks = (
        (participant.address, f"{participant.address} {participant.mark}")
        if participant.mark
        else ()
    )
    until = max(state.barred.get(key or "", 0) for key in (participant.player, *marks))
    if until > now:
        raise Refused(_removed(state, until - now))


def _removed(state: TableState, seconds: float) -> str:
    wait = f"{ceil(seconds / 60)} minutes" if seconds > 60 else "a minute"
    return f"You were removed from table {state.code}, and cannot come back for {wait}"


def _check_vacancy(state: TableState) -> None:
    if not free_seats(state):
        participants = any(player.startswith(GUEST) for player in state.players)
        back = ". If a seat there is yours, join with your rejoin code" if participants else ""
        raise Refused(f"Table {state.code} is full; you can still watch it{back}")


def _dismiss(state: TableState, player: str, reason: str) -> None:
    for participant in list(state.live.participants.values()):
        if participant.player == player:
            state.live.dismiss(participant, reason)


def _vacate(state: TableState, number: int, bot: Seat) -> None:
    state.left = [seat for seat in state.left if seat != number]
    state.set_seat(number, bot if state.game else Seat())
