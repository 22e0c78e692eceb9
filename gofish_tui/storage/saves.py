"""Reads and writes saved tables. A write succeeds only if the row's revision is unchanged."""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from gofish_tui.tables.table import counting
from gofish_tui.tables.table.state import TableState
from gofish_tui.tables.table.state_json import live_to_json, state_from_json, state_to_json
from gofish_tui.tables.table.store import ExpiryCutoffs
from gofish_tui.tables.values.errors import Damaged, RatedElsewhere, StaleTable
from gofish_tui.tables.values.history import SavedGame
from gofish_tui.tables.values.identity import are_all_guests
from gofish_tui.tables.values.json_fields import parse_json, read_field, read_list
from gofish_tui.tables.values.link import DealScore
from gofish_tui.tables.values.setup import Setup

from .database import Connection

UPDATE_SAVE = """
    UPDATE saves SET revision = :revision + 1, updated = :updated, unfinished = :unfinished,
        guests_only = :guests_only, sitting = :state, summary = :summary, live = :live
    WHERE id = :id AND revision = :revision
"""
_INSERT_SAVE = """
    INSERT INTO saves
        (id, code, address, revision, updated, unfinished, guests_only, sitting, summary, live)
    VALUES (:id, :code, :address, :revision + 1, :updated, :unfinished, :guests_only,
        :state, :summary, :live)
    ON CONFLICT DO NOTHING
"""
_SELECT_SUMMARIES = "SELECT id, updated, unfinished, summary FROM saves"
_EXPIRY_BATCH_SIZE = 200


class Snapshot(NamedTuple):
    """A table as plain values, taken on the event loop so that a thread can write it."""

    row: dict[str, Any]
    #: For each of the table's players, whether this deal is rated for them.
    players: dict[str, bool]
    scores: tuple[DealScore, ...]
    last_scored_deal: int
    #: Whether the table is worth keeping. If not, writing the snapshot deletes its row.
    is_worth_keeping: bool
    #: Whether other servers use the same database.
    is_database_shared: bool

    @staticmethod
    def of(state: TableState, *, shared: bool) -> "Snapshot":
        data = state_to_json(state)
        game = state.game
        players = _players_of(state)
        summary = {
            "setup": data["setup"],
            "standing": state.match.totals if state.setup.target or not game else game.scores,
            "moves": state.position[1],
            "dealt": game is not None,
            "left": state.seats_left_on_purpose,
            "rated": [player for player, rated in players.items() if rated],
            "resigning": [each for each in players if counting.would_resign(state, each)],
            "devices": data["devices"],
        }
        row = {
            "id": state.id,
            "code": state.code,
            "address": state.opener_address,
            "revision": state.revision,
            "updated": state.last_used,
            "unfinished": int(state.unfinished),
            "guests_only": int(are_all_guests(state.players)),
            "state": json.dumps(data),
            "summary": json.dumps(summary),
            "live": json.dumps(live_to_json(state.live)) if shared else None,
        }
        kept = not state.closed and (state.unfinished or state.code is not None)
        return Snapshot(
            row=row,
            players=players,
            scores=state.scores,
            last_scored_deal=state.last_scored_deal,
            is_worth_keeping=kept,
            is_database_shared=shared,
        )

    def to_saved_game(self) -> SavedGame:
        return _read_summary(*(self.row[key] for key in ("id", "updated", "unfinished", "summary")))

    def to_state(self) -> TableState:
        row = self.row
        scores = parse_json(json.dumps([each._asdict() for each in self.scores]))
        assert isinstance(scores, list)
        state = state_from_json(row["id"], parse_json(row["state"]), scores)
        state.revision = row["revision"]
        state.last_used = row["updated"]
        state.opener_address = row["address"]
        return state


def _players_of(state: TableState) -> dict[str, bool]:
    rated = counting.rated_players(state)
    return {player: player in rated for player in (*state.players, *state.player_by_device)}


def store(database: Connection, table: Snapshot, *, keep_rated: bool = False) -> None:
    """Write a table. Raises Stale, or RatedElsewhere unless ``keep_rated`` is set.

    ``keep_rated`` is for a deal that its players have already been told is rated.
    """
    row = table.row
    if not database.execute(UPDATE_SAVE, row).rowcount:
        # In a cluster, a missing row means that another server has closed the table.
        gone = table.is_database_shared and row["revision"]
        if gone or (table.is_worth_keeping and not database.execute(_INSERT_SAVE, row).rowcount):
            raise StaleTable
    if not table.is_worth_keeping:
        database.execute("DELETE FROM saves WHERE id = :id", row)
        return
    database.execute("DELETE FROM save_players WHERE save = :id", row)
    # Insert in sorted order, so that two servers cannot deadlock.
    for player, rated in sorted(table.players.items()):
        query = "INSERT INTO save_players VALUES (:id, :player, :rated) ON CONFLICT DO NOTHING"
        seat = {"id": row["id"], "player": player, "rated": int(rated)}
        # A unique index allows each player only one rated deal.
        if not database.execute(query, seat).rowcount:
            if not keep_rated:
                raise RatedElsewhere(player)
            database.execute(query, seat | {"rated": 0})
    first = table.last_scored_deal - len(table.scores) + 1
    database.execute(
        "DELETE FROM save_scores WHERE save = :id AND dealt < :first", {**row, "first": first}
    )
    (stored,) = database.execute(
        "SELECT max(dealt) FROM save_scores WHERE save = :id", row
    ).fetchone()
    for dealt in range(first if stored is None else stored + 1, table.last_scored_deal + 1):
        score = json.dumps(table.scores[dealt - first]._asdict())
        database.execute(
            "INSERT INTO save_scores VALUES (:id, :dealt, :score)",
            {"id": row["id"], "dealt": dealt, "score": score},
        )


def retry_store(database: Connection, table: Snapshot) -> None:
    """Retry a failed save, unless the table's row has changed since the failure."""
    found = database.execute("SELECT revision FROM saves WHERE id = :id", table.row).fetchone()
    if (found[0] if found else 0) != table.row["revision"]:
        return
    with suppress(StaleTable):  # another table now has this table's code
        store(database, table, keep_rated=True)
        # Put the old revision back. The table in memory does not know of this write, so its next
        # save would otherwise fail as stale.
        database.execute("UPDATE saves SET revision = :revision WHERE id = :id", table.row)


def load(
    database: Connection, table_id: str, earlier: TableState | None = None
) -> TableState | None:
    # Read the table and its scores in one statement, so that both are of the same revision.
    rows = database.execute(
        """SELECT 0 AS dealt, sitting, revision, updated, address, live FROM saves WHERE id = :id
        UNION ALL SELECT dealt, score, 0, 0, '', NULL FROM save_scores
            WHERE save = :id AND dealt > :after
        ORDER BY dealt""",
        {"id": table_id, "after": earlier.last_scored_deal if earlier else 0},
    ).fetchall()
    if not rows:
        return None
    _, text, revision, updated, address, live_text = rows[0]
    try:
        scores = [parse_json(row[1]) for row in rows[1:]]
        live = json.loads(live_text) if live_text else None
        state = state_from_json(
            table_id, data=parse_json(text), scores=scores, earlier=earlier, live=live
        )
    except Damaged as damage:
        raise Damaged(f"This saved game is damaged: {damage}") from None
    state.revision = revision
    state.last_used = _read_time(updated)
    state.opener_address = address
    state.stored_is_rated_by_player = _players_of(state)
    state.stored_servers = state.live.servers
    return state


def find(database: Connection, code: str) -> SavedGame | None:
    row = database.execute(f"{_SELECT_SUMMARIES} WHERE code = :code", {"code": code}).fetchone()
    return _read_summary(*row) if row else None


def latest_saved_games(
    database: Connection, player: str | None, limit: int, unfinished_only: bool
) -> list[SavedGame]:
    whose = "JOIN save_players ON save = id AND player = :player" if player else ""
    rows = database.execute(
        f"""{_SELECT_SUMMARIES} {whose}
        WHERE unfinished >= :unfinished ORDER BY updated DESC LIMIT :limit""",
        {"player": player, "limit": limit, "unfinished": int(unfinished_only)},
    )
    return [_read_summary(*row) for row in rows]


def expired_table_ids(database: Connection, before: ExpiryCutoffs) -> list[str]:
    rows = database.execute(
        """SELECT id FROM saves WHERE updated < :between_games AND (
            unfinished = 0 OR updated < :unfinished OR (guests_only = 1 AND updated < :guests_only)
        ) LIMIT :limit""",
        {**before._asdict(), "limit": _EXPIRY_BATCH_SIZE},
    )
    return [table_id for (table_id,) in rows]


def _read_summary(table_id: str, updated: object, unfinished: int, text: object) -> SavedGame:
    try:
        data = parse_json(text)
        setup = Setup.from_json(read_field(data, "setup", dict))
        standing = tuple(read_list(data, "standing", int))
        if len(standing) != len(setup.seats):
            raise Damaged("its scores do not fit its seats")
        return SavedGame(
            id=table_id,
            updated=_read_time(updated),
            setup=setup,
            standing=standing,
            moves=read_field(data, "moves", int),
            has_been_dealt=read_field(data, "dealt", bool),
            unfinished=bool(unfinished),
            departed_seats=tuple(read_list(data, "left", int)),
            rated=tuple(read_list(data, "rated", str)),
            players_who_would_resign=tuple(read_list(data, "resigning", str)),
            devices=read_field(data, "devices", dict),
        )
    except Damaged as damage:
        cause = f"This saved game is damaged: {damage}"
        return SavedGame(table_id, _read_time(updated), None, unreadable_reason=cause)


def _read_time(stored: object) -> float:
    return stored if isinstance(stored, int | float) else 0.0
