"""Adds deals to the score log, and reads them back."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from gofish_tui.tables.values.errors import Damaged
from gofish_tui.tables.values.history import PastDeal, PastSeat, Result
from gofish_tui.tables.values.identity import are_all_guests, public_id
from gofish_tui.tables.values.json_fields import parse_json, read_object

from . import dailies, housekeeping, players
from .database import Connection

#: Stored as a deal's record when a player resigned, since a resignation has no record.
_NO_RECORD = "null"
#: Stored in ``deal_players.game`` in place of a game's name, on an extra row that marks a deal with
#: more than one human player.
MULTI_HUMAN_GAME_KEY = "people"
_MAX_DEAL_ID = 2**63 - 1


def add_result(database: Connection, table_id: str, result: Result, now: float) -> None:
    """Add a result to the score log, unless it is there already."""
    seats = result.seats
    occasion = result.occasion
    players.record_last_played(
        database, seats, [*{*result.counted_seats, *result.seats_ending_match}], now
    )
    sitting = table_id
    if result.record is None:  # several people may resign one deal, each with a row of their own
        sitting += f" {public_id(seats[result.counted_seats[0]].player or '')}"
    if _is_deal_logged(database, sitting, result.deal_number):
        return
    rated = [number for number in result.counted_seats if seats[number].rated]
    _add_deal(database, sitting, result, rated=bool(rated), now=now)
    players.tally_deal(database, result.game, seats, result.counted_seats)
    players.rate(database, result.game, seats, rated)
    for number in result.seats_ending_match:
        players.tally_match(database, result.game, seats, number)
    if occasion and occasion.kind == "daily":
        dailies.finish(database, table_id, occasion.day, seat=seats[0], now=now)
    if occasion and result.won_ladder_rung:
        players.record_beaten_rungs(database, seats[0].player or "", [occasion.rung])
    housekeeping.charge_deal(database, result.quota_holders, now)


def _is_deal_logged(database: Connection, table_id: str, dealt: int) -> bool:
    query = "SELECT 1 FROM deals WHERE sitting = :table AND dealt = :dealt"
    return bool(database.execute(query, {"table": table_id, "dealt": dealt}).fetchone())


def _add_deal(database: Connection, sitting: str, result: Result, rated: bool, now: float) -> None:
    row = {
        "table": sitting,
        "dealt": result.deal_number,
        "now": now,
        "game": result.game,
        "target": result.target,
        "number": result.deal_in_match,
        "seats": json.dumps([seat._asdict() for seat in result.seats]),
        "record": json.dumps(result.record) if result.record else _NO_RECORD,
        "rated": int(rated),
        "guests": guests_only(result.seats),
        "occasion": result.occasion.kind if result.occasion else "",
    }
    database.execute(
        """INSERT INTO deals (
            sitting, dealt, finished, game, target, deal_in_match,
            seats, record, rated, guests_only, occasion
        ) VALUES (
            :table, :dealt, :now, :game, :target, :number,
            :seats, :record, :rated, :guests, :occasion
        )""",
        row,
    )
    has_company = sum(seat.level is None for seat in result.seats) > 1
    for number in result.counted_seats:
        for game in ("", result.game, MULTI_HUMAN_GAME_KEY) if has_company else ("", result.game):
            database.execute(
                """INSERT INTO deal_players
                SELECT :player, :game, id FROM deals WHERE sitting = :table AND dealt = :dealt""",
                {**row, "player": result.seats[number].player, "game": game},
            )


def guests_only(seats: Sequence[PastSeat]) -> int:
    return int(are_all_guests([seat.player for seat in seats if seat.player]))


def read_seats(text: object) -> tuple[PastSeat, ...]:
    """Parse a deal's stored seats. Returns an empty tuple if they are damaged."""
    try:
        seats = parse_json(text)
        return (
            tuple(read_object(PastSeat, seat) for seat in seats) if isinstance(seats, list) else ()
        )
    except Damaged:
        return ()


def past_deals(
    database: Connection,
    player: str | None,
    game: str | None,
    limit: int,
    before: int | None = None,
) -> list[PastDeal]:
    if player:
        source = """deal_players AS mine JOIN deals ON id = deal
            WHERE player = :player AND mine.game = :game AND deal < :before ORDER BY deal"""
    else:
        source = f"deals WHERE {'game = :game AND' if game else ''} id < :before ORDER BY id"
    rows = database.execute(
        f"""SELECT id, finished, deals.game, target, deal_in_match, seats, rated, occasion,
            record <> '{_NO_RECORD}'
        FROM {source} DESC LIMIT :limit""",
        {"player": player, "game": game or "", "before": before or _MAX_DEAL_ID, "limit": limit},
    )
    return [
        PastDeal(
            id=deal_id,
            finished_at=finished,
            game=name,
            target=target,
            deal_in_match=number,
            seats=read_seats(seats),
            rated=bool(rated),
            has_record=bool(kept),
            occasion=occasion,
        )
        if isinstance(finished, float)
        else PastDeal(
            id=deal_id, finished_at=0, game=name, target=target, deal_in_match=number, seats=()
        )
        for deal_id, finished, name, target, number, seats, rated, occasion, kept in rows
    ]


def change_seat(
    database: Connection, deal_id: int, player: str, change: Callable[[PastSeat], PastSeat]
) -> None:
    """Apply ``change`` to a player's seat in a stored deal, unless the row is damaged.

    The names in the deal's record are updated to match.
    """
    query = "SELECT seats, record FROM deals WHERE id = :id"
    seats_text, record_text = database.execute(query, {"id": deal_id}).fetchone()
    seats = [change(seat) if seat.player == player else seat for seat in read_seats(seats_text)]
    if not seats:
        return
    with suppress(Damaged):
        if isinstance(found := parse_json(record_text), dict):
            record_text = json.dumps({**found, "players": [seat.name for seat in seats]})
    database.execute(
        "UPDATE deals SET seats = :seats, record = :record WHERE id = :id",
        {"id": deal_id, "seats": json.dumps([s._asdict() for s in seats]), "record": record_text},
    )


def note_review(
    database: Connection, deal_id: int, seat: int, accuracy: float, mistakes: str
) -> None:
    row = database.execute("SELECT seats FROM deals WHERE id = :id", {"id": deal_id}).fetchone()
    if seat < len(seats := [each._asdict() for each in read_seats(row[0] if row else None)]):
        seats[seat].update(accuracy=accuracy, mistakes=mistakes)
        database.execute(
            "UPDATE deals SET seats = :new WHERE id = :id AND seats = :old",
            {"id": deal_id, "old": row[0], "new": json.dumps(seats)},
        )


def record_of_table(database: Connection, table_id: str) -> Mapping[str, Any]:
    query = "SELECT id FROM deals WHERE sitting = :table AND dealt = 1"
    row = database.execute(query, {"table": table_id}).fetchone()
    return record(database, row[0] if row else 0)


def record(database: Connection, deal_id: int) -> Mapping[str, Any]:
    query = "SELECT record, seats FROM deals WHERE id = :id"
    row = database.execute(query, {"id": deal_id}).fetchone()
    try:
        if isinstance(found := parse_json(row[0] if row else None), dict):
            # Records stored by earlier releases do not say who had help, so take that from the
            # seats.
            helped = [number for number, seat in enumerate(read_seats(row[1])) if seat.helped]
            return {**found, "helped": helped} if helped else found
    except Damaged:
        pass
    raise Damaged("The record of that game is damaged")
