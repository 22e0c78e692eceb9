"""Converts a table's state to and from JSON. A match's scores are stored separately."""

from dataclasses import asdict
from typing import Any

from gofish_tui import games
from gofish_tui.cardplay.dealer import DrawRound
from gofish_tui.cardplay.errors import RecordError
from gofish_tui.cardplay.interface import Deal

from ..values.errors import Damaged
from ..values.history import Unrated
from ..values.json_fields import read_field, read_list, read_object
from ..values.link import ChatLine, DealScore, TableTally
from ..values.setup import Seat, Setup
from .attendance import Attendance, SeatState
from .live import LiveState, Participant, TurnClock
from .state import TableState


def state_to_json(state: TableState) -> dict[str, Any]:
    return {
        "setup": state.setup.to_json(),
        "code": state.code,
        "public": state.public,
        "record": state.game.to_record() if state.game else None,
        "dealt": state.deal_count,
        "draw": state.draw,
        "deals_scored": len(state.scores),
        "attendance": {player: vars(each).copy() for player, each in state.attendance.items()},
        "former": [{"number": n, **seat._asdict()} for n, seat in state.former_players.items()],
        "devices": dict(state.player_by_device),
        "takebacks": state.takebacks,
        "paused_by": state.paused_by,
        "plan": state.next_setup.to_json() if state.next_setup else None,
        "opener": state.opener_id,
        "barred": dict(state.barred_until),
        "tonight": {key: tally._asdict() for key, tally in state.tallies.items()},
    }


def live_to_json(live: LiveState) -> dict[str, Any]:
    return asdict(live)


def live_from_json(data: dict[str, Any]) -> LiveState:
    live = LiveState(**data)
    live.participants = {key: Participant(**each) for key, each in data["participants"].items()}
    live.clocks = {
        player: TurnClock(tuple(clock["position"]), clock["warning"], clock["deadline"])
        for player, clock in data["clocks"].items()
    }
    live.chat = tuple(ChatLine(*line) for line in data["chat"])
    live.notice = tuple(data["notice"])
    return live


def state_from_json(
    table_id: str,
    data: object,
    scores: list[object],
    earlier: TableState | None = None,
    live: dict[str, Any] | None = None,
) -> TableState:
    """Rebuild a table's state from the output of ``state_to_json``.

    Raises Damaged. ``scores`` holds the stored scores, oldest first. If a previous state of the
    table is given as ``earlier``, ``scores`` holds only the scores added since then.
    """
    setup = Setup.from_json(read_field(data, "setup", dict))
    count = len(setup.seats)
    scored = read_field(data, "deals_scored", int)
    known = earlier.scores if earlier else ()
    if not 0 <= scored <= len(known) + len(scores):
        raise Damaged("some of its scores are missing")
    fresh = tuple(_read_score(score, count) for score in scores[max(0, len(scores) - scored) :])
    plan = read_field(data, "plan", dict, None)
    barred: dict[str, object] = read_field(data, "barred", dict, {})
    tallies: dict[str, object] = read_field(data, "tonight", dict, {})
    attendance: dict[str, object] = read_field(data, "attendance", dict)
    devices: dict[str, object] = read_field(data, "devices", dict, {})

    state = TableState(
        setup=setup,
        code=read_field(data, "code", str, None),
        public=read_field(data, "public", bool),
        id=table_id,
        game=_read_game(read_field(data, "record", dict, None), setup),
        deal_count=read_field(data, "dealt", int),
        draw=tuple(_read_draw_round(cards, setup) for cards in read_list(data, "draw", list)),
        attendance={player: _read_attendance(each) for player, each in attendance.items()},
        former_players={
            _checked_seat(read_field(each, "number", int), count): read_object(Seat, each)
            for each in read_list(data, "former", dict)
        },
        player_by_device={device: read_field(devices, device, str) for device in devices},
        takebacks=read_field(data, "takebacks", int, 0),
        paused_by=read_field(data, "paused_by", str, ""),
        next_setup=Setup.from_json(plan) if plan else None,
        opener_id=read_field(data, "opener", str, None),
        barred_until={key: read_field(barred, key, float) for key in barred},
        tallies={key: read_object(TableTally, tally) for key, tally in tallies.items()},
        live=live_from_json(live) if live else LiveState(),
    )
    # If there are no new scores, reuse the totals rather than add up a long match at every move.
    if earlier and scored and not fresh:
        state.scores = earlier.scores
        state.match = earlier.match
    else:
        state.set_scores(known[len(known) + len(fresh) - scored :] + fresh)
    return state


def _read_attendance(data: object) -> Attendance:
    unrated = read_field(data, "unrated", str, None)
    try:
        return Attendance(
            state=SeatState(read_field(data, "state", str)),
            hold_until=read_field(data, "hold_until", float, None),
            removed_in_match=read_field(data, "removed_in_match", bool),
            unrated=Unrated(unrated) if unrated else None,
            coached=read_field(data, "coached", bool),
            undid=read_field(data, "undid", bool),
            removed_in_deal=read_field(data, "removed_in_deal", bool),
            ready=read_field(data, "ready", bool),
            bot_moves=read_field(data, "bot_moves", int),
        )
    except ValueError:
        raise Damaged("a seat is in no known state") from None


def _read_game(record: dict[str, Any] | None, setup: Setup) -> Deal | None:
    if record is None:
        return None
    try:
        game = games.from_record(record)
    except RecordError as error:
        raise Damaged(str(error)) from None
    if (game.rules, len(game.players)) != (setup.rules, len(setup.seats)):
        raise Damaged("its deal does not fit its seats")
    game.players = tuple(seat.name for seat in setup.seats)
    return game


def _checked_seat(number: int, count: int) -> int:
    if not 0 <= number < count:
        raise Damaged(f"it has no seat {number}")
    return number


def _read_score(data: object, count: int) -> DealScore:
    points, books = (tuple(read_list(data, key, int)) for key in ("points", "books"))
    if not len(points) == len(books) == count:
        raise Damaged("its scores do not fit its seats")
    return DealScore(points, books)


def _read_draw_round(cards: list[object], setup: Setup) -> DrawRound:
    drawn = []
    for pair in cards:
        match pair:
            case [int(seat), str(card)] if card in setup.rules.deck:
                drawn.append((_checked_seat(seat, len(setup.seats)), card))
            case _:
                raise Damaged("its draw for dealer has an unknown card")
    return tuple(drawn)
