"""Brings the rows of a version 1 database into today's tables. Damaged rows stay as they are."""

from contextlib import suppress

from gofish_tui.bots import LEVELS
from gofish_tui.engine import GAMES
from gofish_tui.tables.table.state_json import state_from_json
from gofish_tui.tables.values.errors import Damaged
from gofish_tui.tables.values.json_fields import field, parse

from . import players, results, saves
from .database import Connection


def convert_version_1(database: Connection) -> None:
    for table_id, updated, text in database.execute(
        "SELECT id, CAST(updated AS REAL), sitting FROM saves"
    ).fetchall():
        with suppress(Damaged):
            data = parse(text)
            scores = field(data, "scores", list)
            assert isinstance(data, dict)
            state = state_from_json(table_id, {**data, "deals_scored": len(scores)}, scores)
            state.revision, state.used = 1, updated
            code = database.execute("SELECT code FROM saves WHERE id = :id", {"id": table_id})
            state.code = code.fetchone()[0]
            saves.store(database, saves.Snapshot.of(state, shared=False))
    for deal_id, finished, game, text in database.execute(
        "SELECT id, CAST(finished AS REAL), game, seats FROM deals ORDER BY id"
    ).fetchall():
        if seats := results.read_seats(text):
            known = game in GAMES and all(seat.level in (None, *LEVELS) for seat in seats)
            rated = known and not any(seat.coached for seat in seats)
            database.execute(
                "UPDATE deals SET rated = :rated, guests_only = :guests WHERE id = :id",
                {"rated": int(rated), "guests": results.guests_only(seats), "id": deal_id},
            )
            people = [number for number, seat in enumerate(seats) if seat.player]
            players.note_played(database, seats, people, finished)
            if rated:
                players.rate(database, game, seats, people)
