"""Attendance as version 2 of the database kept it, in lists of seats and of players.

Rows are read from these lists when they have no ``attendance``. The lists are also still written,
because a server of that version may be sharing the table during an upgrade.
"""

from typing import Any

from gofish_tui.engine import Asked, Drew, is_decision

from ..values.errors import Damaged
from ..values.json_fields import build, field, list_of
from ..values.setup import Seat
from .attendance import Attendance, Departure, Help, SeatState
from .state import TableState


def seat_lists(state: TableState) -> dict[str, Any]:
    people = list(state.people())
    former = [
        (each.state, *each.former_seat) for each in state.attendance.values() if each.former_seat
    ]
    forfeited = [(number, seat) for how, number, seat in former if how is SeatState.FORFEITED]
    walked_out = [
        n for n, each in people if each.has_gone and each.departure is Departure.WALKED_OUT
    ]
    return {
        "coached": [number for number, each in people if each.coached],
        "undid": [number for number, each in people if each.undid],
        "removed": [number for how, number, _ in former if how is SeatState.REMOVED],
        "forfeited": [{"number": number, **seat._asdict()} for number, seat in forfeited],
        "walked_out": walked_out + [number for number, _ in forfeited],
        "left": state.left,
        "deserted": state.deserted,
    }


def live_lists(state: TableState) -> dict[str, Any]:
    late, everyone = (SeatState.TIMED_OUT, SeatState.GONE), state.attendance.items()
    return {
        "away": {player: each.hold_until for player, each in everyone if each.hold_until},
        "timed_out": [player for player, each in everyone if each.state in late],
    }


def read_attendance(state: TableState, data: object, live: dict[str, Any]) -> dict[str, Attendance]:
    """Raises Damaged."""
    lists = {
        key: list_of(data, key, int)
        for key in ("coached", "undid", "removed", "walked_out", "left")
    }
    found = {}
    for number, seat in enumerate(state.setup.seats):
        if player := seat.player:
            found[player] = own = Attendance(hold_until=live.get("away", {}).get(player))
            own.state = _state(state, number, lists, player in live.get("timed_out", ()))
            if number in lists["walked_out"] or own.hold_until:
                own.departure = Departure.WALKED_OUT
            elif own.has_gone or field(data, "deserted", bool, False):
                own.departure = Departure.LAST_TO_GO
            own.coached, own.undid = number in lists["coached"], number in lists["undid"]
            own.help = Help.EARLY if own.coached or own.undid else Help.NONE
            own.removed_someone = bool(lists["removed"]) and player == state.opener
            covered_moves = live.get("covered_moves", {}).get(player)
            own.attended = not own.has_gone or _played_in_deal(state, number, covered_moves)
    for entry in list_of(data, "forfeited", dict):
        number, seat = field(entry, "number", int), build(Seat, entry)
        if not 0 <= number < len(state.setup.seats):
            raise Damaged(f"it has no seat {number}")
        found[seat.player or ""] = Attendance(SeatState.FORFEITED, former_seat=(number, seat))
    return found


def _state(state: TableState, number: int, lists: dict[str, list[int]], late: bool) -> SeatState:
    if number in state.here:
        return SeatState.TIMED_OUT if late else SeatState.HERE
    if number in lists["left"]:
        return SeatState.LEFT
    return SeatState.GONE if late or number in lists["walked_out"] else SeatState.AWAY


def _played_in_deal(state: TableState, number: int, covered_moves: int | None) -> bool:
    """That version did not record it. In doubt, someone absent is not given a second loss."""
    if not state.game or not state.scores:
        return True
    history = state.game.view(None).history
    own = [each for each in history if isinstance(each, Asked | Drew) and each.seat == number]
    return covered_moves is not None and covered_moves < sum(map(is_decision, own))
