"""What a finished or abandoned deal puts in the score log."""

from collections.abc import Iterable
from dataclasses import replace

from gofish_tui.bots.anchors import anchors_hold

from ..values.history import PastSeat, Result
from ..values.link import Tonight
from .state import TableState


def enter_result(state: TableState) -> None:
    game, match, setup = state.game, state.match, state.setup
    assert game and game.over
    ends_match = setup.target is not None and match.over
    seats = tuple(
        replace(
            seat,
            won=number in game.winners and not seat.left,
            won_match=ends_match and number in match.winners and not seat.left,
        )
        for number, seat in enumerate(_past_seats(state))
    )
    addresses = {
        participant.address
        for participant in state.live.participants.values()
        if state.seats_of(participant)
    }
    state.results.append(
        _result(state, seats, setup.humans)._replace(
            record=game.to_record(),
            ends_match=ends_match,
            occasion=setup.occasion,
            charged=(*state.players, *sorted(addresses)) if state.code else (),
        )
    )
    for seat in seats:
        key = seat.player or seat.name
        before = state.tonight.get(key, Tonight(seat.name))
        won = seat.won and not (state.removed and seat.player == state.opener)
        state.tonight[key] = Tonight(seat.name, before.played + 1, before.won + won)


def note_walkouts(state: TableState, seats: Iterable[int]) -> None:
    """The last person at a table walks out on nobody."""
    for seat in seats:
        if set(state.setup.humans) - state.walked_out - {seat}:
            state.walked_out.add(seat)


def enter_forfeit(state: TableState, number: int) -> None:
    """For a seat given up on a server: a loss, if its player walked out on other people."""
    if not (state.game and state.unfinished):
        return
    seats = _past_seats(state)
    seats[number] = replace(seats[number], left=True)
    result = _result(state, tuple(seats), (number,))._replace(ends_match=bool(state.setup.target))
    alone = sum(seat.level is None for seat in seats) == 1
    if number in state.walked_out:
        state.results.append(result)
    elif alone and state.in_deal and state.game.moves_made >= len(seats) * 2:
        # Against bots it costs rating alone, or discarding bad games would climb the board.
        state.results.append(result._replace(tallied=False))


def _past_seats(state: TableState) -> list[PastSeat]:
    assert state.game
    seats = [state.forfeited.get(number, seat) for number, seat in enumerate(state.setup.seats)]
    return [
        PastSeat(
            seat.name,
            seat.level,
            seat.player,
            state.game.scores[number],
            coached=number in state.coached,
            match_total=state.match.totals[number],
            undid=number in state.undid,
            left=number in state.walked_out,
        )
        for number, seat in enumerate(seats)
    ]


def _result(state: TableState, seats: tuple[PastSeat, ...], counted: tuple[int, ...]) -> Result:
    setup = state.setup
    practice = setup.occasion is not None and setup.occasion.kind == "practice"
    rated = not (state.coached or state.undid or state.removed or practice)
    rated = rated and anchors_hold(setup.rules)
    game, number = setup.rules.game, len(state.scores)
    return Result(state.dealt, game, setup.target, number, seats, counted, None, rated=rated)
