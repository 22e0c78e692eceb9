"""What counts, and for whom. Every entry in the score log comes from ``entry_for``.

docs/counting.md states the rules for players.
"""

from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

from gofish_tui.bots.anchors import anchors_hold
from gofish_tui.engine import Asked, Drew, is_decision

from ..values.history import Cost, PastSeat, Result
from ..values.link import Tonight
from .attendance import Departure, Help, SeatState
from .state import TableState

#: Help is early until a player has made this many moves. A game against bots can likewise be
#: given up for nothing until each seat has had one fewer.
_EARLY_MOVES = 3


class Entry(NamedTuple):
    """What a deal does to one person's record. The default is nothing."""

    in_history: bool = False
    in_totals: bool = False
    #: They did not stay to the end, which ranks below any score.
    left: bool = False
    #: Whether their rating may rise. If the deal is rated, it can always fall.
    may_gain: bool = False
    #: Whether it is also the end of a match for them.
    ends_match: bool = False


def entry_for(state: TableState, number: int, *, forfeiting: bool) -> Entry:
    """For the deal that has just ended, or with ``forfeiting``, for giving the game up now.

    Someone who was removed, or has given up already, has no seat to ask about.
    """
    setup, own = state.setup, state.attendance_at(number)
    ends_match = setup.target is not None and (forfeiting or state.match.over)
    is_in_deal = own.attended and (state.in_deal or not forfeiting)
    if not (forfeiting or own.has_gone):
        won = state.game is not None and number in state.game.winners
        in_totals = is_in_deal and not (setup.is_practice or (own.removed_someone and won))
        may_gain = not (own.help or own.removed_someone)
        return Entry(is_in_deal, in_totals, False, may_gain, ends_match)
    departure = departure_from(state, [number]) if own.is_present else own.departure
    if departure is Departure.WALKED_OUT or own.removed_someone:
        return Entry(is_in_deal, is_in_deal, left=True, ends_match=ends_match)
    # Against bots it costs rating alone, or discarding bad games would climb the board.
    is_under_way = state.position[1] >= len(setup.seats) * (_EARLY_MOVES - 1)
    if state.code and _is_solo(state) and is_in_deal and is_under_way and is_rated(state):
        return Entry(in_history=True, left=True)
    return Entry()


def is_rated(state: TableState) -> bool:
    setup = state.setup
    # Anyone can rehearse a server's daily deal under another key.
    on_trust = setup.is_practice or (setup.is_daily and state.code is not None)
    helped_early = any(each.help is Help.EARLY for each in state.attendance.values())
    return anchors_hold(setup.rules) and not (setup.coach or on_trust or helped_early)


def departure_from(state: TableState, seats: Collection[int]) -> Departure:
    """What it would be if the person in these seats went now."""
    others_stay = any(each.is_present for number, each in state.people() if number not in seats)
    return Departure.WALKED_OUT if others_stay else Departure.LAST_TO_GO


def help_now(state: TableState, number: int) -> Help:
    """How the seat would stand if it took help now. Only the first in a deal matters."""
    if taken := state.attendance_at(number).help:
        return taken
    if not (state.game and _is_solo(state)):
        return Help.LATE
    moves = (
        event
        for event in state.game.view(None).history
        if isinstance(event, Asked | Drew) and event.seat == number and is_decision(event)
    )
    return Help.LATE if len(list(islice(moves, _EARLY_MOVES))) == _EARLY_MOVES else Help.EARLY


def climbed(state: TableState) -> bool:
    """Whether the deal that has ended takes its player up the ladder."""
    occasion, game = state.setup.occasion, state.game
    if not (game and occasion and occasion.kind == "ladder") or occasion.again:
        return False
    return game.winners == (0,) and not state.attendance_at(0).help


def cost_of_giving_up(state: TableState, number: int) -> Cost:
    """Of going now, if they are still here, and never coming back."""
    if not state.unfinished:
        return Cost.NOTHING
    entry = entry_for(state, number, forfeiting=True)
    if entry.in_history:
        return Cost.LOSS if entry.in_totals else Cost.RATING
    return Cost.MATCH if entry.ends_match else Cost.NOTHING


def enter_forfeit(state: TableState, number: int) -> Cost:
    if cost := cost_of_giving_up(state, number):
        entry = entry_for(state, number, forfeiting=True)
        state.results.append(_result(state, {number: entry}))
    return cost


def enter_result(state: TableState) -> None:
    game, setup = state.game, state.setup
    assert game and game.over
    entries = {number: entry_for(state, number, forfeiting=False) for number, _ in state.people()}
    participants = state.live.participants.values()
    addresses = {each.address for each in participants if state.seats_of(each)}
    result = _result(state, entries)._replace(
        record=state.record(),
        occasion=setup.occasion,
        climbed=climbed(state),
        charged=(*state.players, *sorted(addresses)) if state.code else (),
    )
    state.results.append(result)
    for seat, past in zip(setup.seats, result.seats, strict=True):
        key = seat.player or seat.name
        before = state.tonight.get(key, Tonight(seat.name))
        won = past.won and (past.tallied or not seat.is_human)
        state.tonight[key] = Tonight(seat.name, before.played + 1, before.won + won)


def _result(state: TableState, entries: dict[int, Entry]) -> Result:
    setup = state.setup
    return Result(
        state.dealt,
        setup.rules.game,
        setup.target,
        len(state.scores) + state.in_deal,
        tuple(_past_seat(state, number, entries.get(number)) for number in range(len(setup.seats))),
        counted=tuple(number for number, entry in entries.items() if entry.in_history),
        ends_match=tuple(number for number, entry in entries.items() if entry.ends_match),
        rated=is_rated(state),
    )


def _past_seat(state: TableState, number: int, entry: Entry | None) -> PastSeat:
    assert state.game
    seat, match, own = state.setup.seats[number], state.match, None
    for each in state.attendance.values():
        if each.former_seat and each.former_seat[0] == number:
            seat, own = each.former_seat[1], each
    own = own or state.attendance.get(seat.player or "")
    past = PastSeat(
        seat.name,
        seat.level,
        seat.player,
        state.game.scores[number],
        won=number in state.game.winners,
        match_total=match.totals[number],
        won_match=match.target is not None and number in match.winners,
    )
    if own is None:
        return past
    if not own.attended:  # the others have played a bot, and are rated against one
        past = past._replace(level=state.setup.stand_in_level)
    left = entry.left if entry else own.state is SeatState.FORFEITED
    return past._replace(
        won=past.won and not left,
        won_match=past.won_match and not (left or own.removed_someone),
        coached=own.coached,
        undid=own.undid,
        left=left,
        practice=state.setup.is_practice,
        tallied=bool(entry and entry.in_totals),
        may_gain=bool(entry and entry.may_gain),
    )


def _is_solo(state: TableState) -> bool:
    return len(state.attendance) == 1
