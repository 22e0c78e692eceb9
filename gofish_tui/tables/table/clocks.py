"""The clocks on those who keep other people waiting."""

from ..values.link import Presence
from .live import TurnClock
from .state import TableState
from .terms import Terms

#: A table that everyone dropped from, as in a restart, waits this many times as long for them.
WAKING_PATIENCE = 4
#: Each time-out halves a player's time, down to this.
LEAST_SECONDS = 10


def turn_seconds(state: TableState, terms: Terms) -> float:
    return terms.idle_seconds if state.setup.clock is None else state.setup.clock


def schedule(state: TableState, terms: Terms, now: float, *, waking: bool) -> None:
    """Start the clocks that should run and stop the rest. None runs unless a person is waiting."""
    live, here, covered = state.live, state.here, state.covered
    awaited, allowed = _awaited(state), turn_seconds(state, terms)
    away, clocks = {}, {}
    for number, seat in enumerate(state.setup.seats):
        player = seat.player
        if player is None or number in covered or not here - covered - {number}:
            continue
        if number not in here and (terms.hold_seconds or player in live.away):
            patience = terms.hold_seconds * (WAKING_PATIENCE if waking else 1)
            away[player] = live.away.get(player, now + patience)
        clock = live.clocks.get(player)
        if clock and clock.position == state.position and number in awaited:
            clocks[player] = clock  # dropping the link and coming back buys no time
        elif allowed and number in awaited and number in here:
            seconds = max(allowed / 2 ** live.strikes.get(player, 0), LEAST_SECONDS)
            seconds = min(seconds, allowed)
            clocks[player] = TurnClock(state.position, now + seconds * 2 / 3, now + seconds)
    live.away, live.clocks = away, clocks


def cover_the_late(state: TableState, now: float) -> None:
    live = state.live
    late = {player for player, deadline in live.away.items() if deadline <= now}
    for player, clock in live.clocks.items():
        if clock.deadline <= now:
            late.add(player)
            live.strikes[player] = live.strikes.get(player, 0) + state.in_deal
    live.timed_out += sorted(late - set(live.timed_out))


def next_alarm(state: TableState, now: float) -> float | None:
    """When the table will next have something to do or to tell."""
    times = list(state.live.away.values())
    for clock in state.live.clocks.values():
        times.append(clock.warning if clock.warning > now else clock.deadline)
    return min(times, default=None)


def presence(state: TableState, seat: int, now: float) -> tuple[Presence, float | None]:
    """How a person's seat stands, and the seconds left if they are to be shown."""
    if seat in state.covered:
        return "covered", None
    player = state.setup.seats[seat].player or ""
    clock = state.live.clocks.get(player)
    if seat not in state.here:
        deadlines = [state.live.away.get(player), clock.deadline if clock else None]
        soonest = min(filter(None, deadlines), default=None)
        return "away", None if soonest is None else soonest - now
    if clock and clock.warning <= now:
        return "idle", clock.deadline - now
    return "here", None


def ready_seats(state: TableState) -> set[int]:
    participants = state.live.participants.values()
    return {
        seat
        for participant in participants
        if participant.ready
        for seat in state.seats_of(participant)
    }


def _awaited(state: TableState) -> set[int]:
    if state.game is None:
        return set()
    if state.game.turn is not None:
        return {state.game.turn}
    ready = ready_seats(state)
    return set(state.setup.humans) - ready if ready else set()
