"""Turn clocks, and the time for which an absent player's seat is held."""

from ..values.link import Presence
from .attendance import SeatState
from .live import Participant, TurnClock
from .state import TableState
from .terms import TableLimits

#: When the first player returns to an empty table, as after a restart, the time for which the other
#: seats are held is multiplied by this.
RESUME_HOLD_FACTOR = 4
#: Each time-out halves a player's time for a move, down to this minimum.
MIN_TURN_SECONDS = 10


def turn_seconds(state: TableState, terms: TableLimits) -> float:
    return terms.default_move_seconds if state.setup.clock is None else state.setup.clock


def update_clocks(state: TableState, terms: TableLimits, now: float, *, resuming: bool) -> None:
    """Start the clocks that should run, and stop the rest.

    A player's clock runs only while someone else is present and waiting for that player.
    ``resuming`` means that the table was empty until now.
    """
    if state.paused_by:
        stop(state)
        return
    live = state.live
    awaited = _seats_waited_for(state)
    allowed = turn_seconds(state, terms)
    active = {number for number, each in state.people() if each.state is SeatState.HERE}
    clocks = {}
    for number, attendance in state.people():
        player = state.setup.seats[number].player or ""
        if attendance.is_played_by_bot or not active - {number}:
            continue
        is_held = attendance.state is SeatState.AWAY
        if is_held and not terms.seat_hold_seconds:
            continue
        if is_held and (resuming or attendance.hold_until is None):
            attendance.hold_until = now + terms.seat_hold_seconds * (
                RESUME_HOLD_FACTOR if resuming else 1
            )
        clock = live.clocks.get(player)
        if clock and clock.position == state.position and number in awaited:
            clocks[player] = clock  # reconnecting does not reset the clock
        elif allowed and number in awaited and number in active:
            seconds = max(allowed / 2 ** live.timeouts.get(player, 0), MIN_TURN_SECONDS)
            seconds = min(seconds, allowed)
            clocks[player] = TurnClock(state.position, now + seconds * 2 / 3, now + seconds)
    live.clocks = clocks


def stop(state: TableState) -> None:
    state.live.clocks = {}
    for _, attendance in state.people():
        attendance.hold_until = None


def pause(state: TableState, by: Participant, paused: bool) -> None:
    if paused == bool(state.paused_by):
        return
    name = state.setup.seats[state.seats_of(by)[0]].name
    state.paused_by = name if paused else ""
    state.live.announce(
        f"{name} has paused the game." if paused else f"{name} has ended the pause."
    )
    if paused:
        stop(state)
        for _, attendance in state.people():
            attendance.undo_timeout()


def hand_absent_seats_to_bots(state: TableState) -> None:
    for _, attendance in state.people():
        if attendance.state is SeatState.AWAY:
            attendance.run_out_of_time()


def hand_timed_out_seats_to_bots(state: TableState, now: float) -> None:
    """Put a bot in each seat whose turn clock, or wait for a reconnection, has expired."""
    live = state.live
    for number, attendance in state.people():
        player = state.setup.seats[number].player or ""
        clock = live.clocks.get(player)
        hold = attendance.hold_until
        timed_out = clock is not None and clock.deadline <= now
        if timed_out:
            live.timeouts[player] = live.timeouts.get(player, 0) + state.in_deal
        if timed_out or (hold is not None and hold <= now):
            attendance.run_out_of_time()


def next_deadline(state: TableState, now: float) -> float | None:
    """Return when the next time warning is due, or a turn clock or held seat runs out, if ever."""
    if not state.connected_seats:
        return None
    times = [each.hold_until for _, each in state.people() if each.hold_until is not None]
    for clock in state.live.clocks.values():
        times.append(clock.warning if clock.warning > now else clock.deadline)
    return min(times, default=None)


def presence(state: TableState, seat: int, now: float) -> tuple[Presence, float | None]:
    """Return how a person's seat is shown, and the countdown to show with it, if any."""
    attendance = state.attendance_at(seat)
    if state.game is None:
        return "here" if attendance.is_present else "away", None
    if attendance.is_played_by_bot:
        return "covered", None
    clock = state.live.clocks.get(state.setup.seats[seat].player or "")
    if not attendance.is_present:
        deadlines = [attendance.hold_until, clock.deadline if clock else None]
        soonest = min(filter(None, deadlines), default=None)
        return "away", None if soonest is None or state.paused else soonest - now
    if clock and clock.warning <= now:
        return "idle", clock.deadline - now
    return "here", None


def ready_seats(state: TableState) -> set[int]:
    return {number for number, attendance in state.people() if attendance.ready}


def _seats_waited_for(state: TableState) -> set[int]:
    if state.game is None:
        return set()
    if state.game.turn is not None:
        return {state.game.turn}
    ready = ready_seats(state)
    return set(state.setup.humans) - ready if ready else set()
