"""The score log's deals."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from gofish_tui.tables.values.errors import Damaged
from gofish_tui.tables.values.history import PastDeal, PastSeat, Result
from gofish_tui.tables.values.identity import GUEST
from gofish_tui.tables.values.json_fields import build, parse

from . import dailies, housekeeping, players
from .database import Connection


def add(database: Connection, table_id: str, result: Result, now: float) -> None:
    """Enter a result, unless it is there already."""
    if result.record and not _add_deal(database, table_id, result, now):
        return
    seats, counted, occasion = result.seats, result.counted, result.occasion
    players.note_played(database, seats, counted, now)
    if result.tallied:
        players.tally(database, result.game, seats, counted, result.ends_match)
    if result.rated:
        players.rate(database, result.game, seats, counted)
    if occasion and occasion.kind == "daily":
        dailies.finish(database, table_id, occasion.day, seats[0], now)
    if occasion and occasion.kind == "ladder" and [seat.won for seat in seats] == [True, False]:
        players.climb(database, seats[0].player or "", occasion.rung + 1)
    housekeeping.charge_deal(database, result.charged, now)


def _add_deal(database: Connection, table_id: str, result: Result, now: float) -> bool:
    row = {
        "table": table_id,
        "dealt": result.dealt,
        "now": now,
        "game": result.game,
        "target": result.target,
        "number": result.deal_in_match,
        "seats": json.dumps([asdict(seat) for seat in result.seats]),
        "record": json.dumps(result.record),
        "rated": int(result.rated),
        "guests": guests_only(result.seats),
    }
    if not database.execute(
        """INSERT INTO deals
        (sitting, dealt, finished, game, target, deal_in_match, seats, record, rated, guests_only)
        VALUES (:table, :dealt, :now, :game, :target, :number, :seats, :record, :rated, :guests)
        ON CONFLICT DO NOTHING""",
        row,
    ).rowcount:
        return False
    for player in filter(None, (seat.player for seat in result.seats)):
        for game in ("", result.game):
            database.execute(
                """INSERT INTO deal_players
                SELECT :player, :game, id FROM deals WHERE sitting = :table AND dealt = :dealt""",
                {**row, "player": player, "game": game},
            )
    return True


def guests_only(seats: Sequence[PastSeat]) -> int:
    people = [seat.player for seat in seats if seat.player]
    return int(bool(people) and all(player.startswith(GUEST) for player in people))


def read_seats(text: object) -> tuple[PastSeat, ...]:
    """Empty if they are damaged."""
    try:
        seats = parse(text)
        return tuple(build(PastSeat, seat) for seat in seats) if isinstance(seats, list) else ()
    except Damaged:
        return ()


def past_deals(
    database: Connection, player: str | None, game: str | None, limit: int, before: int
) -> list[PastDeal]:
    if player:
        source = """deal_players AS mine JOIN deals ON id = deal
            WHERE player = :player AND mine.game = :game AND deal < :before ORDER BY deal"""
    else:
        source = f"deals WHERE {'game = :game AND' if game else ''} id < :before ORDER BY id"
    rows = database.execute(
        f"""SELECT id, finished, deals.game, target, deal_in_match, seats
        FROM {source} DESC LIMIT :limit""",
        {"player": player, "game": game or "", "before": before, "limit": limit},
    )
    return [
        PastDeal(deal_id, finished, name, target, number, read_seats(seats))
        if isinstance(finished, float)
        else PastDeal(deal_id, 0, name, target, number, ())
        for deal_id, finished, name, target, number, seats in rows
    ]


def record(database: Connection, deal_id: int) -> Mapping[str, Any]:
    row = database.execute("SELECT record FROM deals WHERE id = :id", {"id": deal_id}).fetchone()
    try:
        if isinstance(found := parse(row[0] if row else None), dict):
            return found
    except Damaged:
        pass
    raise Damaged("The record of that game is damaged")
