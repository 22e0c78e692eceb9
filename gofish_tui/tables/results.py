"""What a finished or abandoned deal puts in the score log."""

from dataclasses import replace

from .history import PastSeat, Result
from .link import Tonight
from .table_state import TableState


def enter_result(state: TableState) -> None:
    game, match, setup = state.game, state.match, state.setup
    assert game and game.over
    ends_match = setup.target is not None and match.over
    against_people = len(setup.humans) + len(state.forfeited) > 1
    walked_out = {*state.forfeited, *(state.gone if against_people else ())}
    seats = tuple(
        replace(
            seat,
            won=number in game.winners and number not in walked_out,
            won_match=ends_match and number in match.winners and number not in walked_out,
            left=number in walked_out,
        )
        for number, seat in enumerate(_past_seats(state))
    )
    addresses = {guest.address for guest in state.company.guests.values() if state.seats_of(guest)}
    state.results.append(
        replace(
            _result(state, seats, setup.humans),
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


def enter_forfeit(state: TableState, number: int) -> bool:
    """For a seat given up in mid-deal on a server. True if it walks out on other people."""
    game = state.game
    if not (state.code and game and state.in_deal):
        return False
    earlier = state.left[: state.left.index(number)] if number in state.left else state.left
    walks_out = bool(set(state.setup.humans) - {number, *earlier})
    # Against bots it costs rating alone, or discarding bad games would climb the board.
    alone = len(state.setup.humans) == 1 and not state.forfeited
    if walks_out or (alone and game.moves_made >= len(game.players) * 2):
        seats = _past_seats(state)
        seats[number] = replace(seats[number], left=True)
        state.results.append(replace(_result(state, tuple(seats), (number,)), tallied=walks_out))
    return walks_out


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
        )
        for number, seat in enumerate(seats)
    ]


def _result(state: TableState, seats: tuple[PastSeat, ...], counted: tuple[int, ...]) -> Result:
    setup = state.setup
    practice = setup.occasion is not None and setup.occasion.kind == "practice"
    rated = not (state.coached or state.undid or state.removed or practice)
    game, number = setup.rules.game, len(state.scores)
    return Result(state.dealt, game, setup.target, number, seats, counted, None, rated=rated)
