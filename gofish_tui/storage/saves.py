"""Stored tables. A row is written only on the condition that its revision is the one read."""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from gofish_tui.tables.table.counting import cost_of_giving_up
from gofish_tui.tables.table.state import TableState
from gofish_tui.tables.table.state_json import live_to_json, state_from_json, state_to_json
from gofish_tui.tables.values.errors import Damaged, Stale
from gofish_tui.tables.values.history import Cost, SavedGame
from gofish_tui.tables.values.json_fields import field, list_of, parse
from gofish_tui.tables.values.link import DealScore
from gofish_tui.tables.values.setup import Setup

from .database import Connection

UPDATE = """
    UPDATE saves SET revision = :revision + 1, updated = :updated, unfinished = :unfinished,
        sitting = :state, summary = :summary, company = :company
    WHERE id = :id AND revision = :revision
"""
_INSERT = """
    INSERT INTO saves (id, code, address, revision, updated, unfinished, sitting, summary, company)
    VALUES (:id, :code, :address, :revision + 1, :updated, :unfinished, :state, :summary, :company)
    ON CONFLICT DO NOTHING
"""
_LISTED = "SELECT id, updated, unfinished, summary FROM saves"
_SWEPT_AT_ONCE = 200


class Snapshot(NamedTuple):
    """A table as plain values, taken on the event loop so that a thread can write it."""

    row: dict[str, Any]
    players: tuple[str, ...]
    scores: tuple[DealScore, ...]
    last_scored: int
    #: False when there is nothing to come back to, and the row is to go.
    kept: bool
    shared: bool

    @staticmethod
    def of(state: TableState, *, shared: bool) -> "Snapshot":
        data, game = state_to_json(state), state.game
        summary = {
            "setup": data["setup"],
            "standing": state.match.totals if state.setup.target or not game else game.scores,
            "moves": state.position[1],
            "dealt": game is not None,
            "left": data["left"],
            "deserted": data["deserted"],
            "costs": {str(n): cost_of_giving_up(state, n) for n, _ in state.people()},
        }
        row = {
            "id": state.id,
            "code": state.code,
            "address": state.address,
            "revision": state.revision,
            "updated": state.used,
            "unfinished": int(state.unfinished),
            "state": json.dumps(data),
            "summary": json.dumps(summary),
            "company": json.dumps(live_to_json(state)) if shared else None,
        }
        kept = not state.closed and (state.unfinished or state.code is not None)
        return Snapshot(row, state.players, state.scores, state.last_scored, kept, shared)

    def listed(self) -> SavedGame:
        return _listed(*(self.row[key] for key in ("id", "updated", "unfinished", "summary")))

    def restored(self) -> TableState:
        row, scores = self.row, parse(json.dumps([each._asdict() for each in self.scores]))
        assert isinstance(scores, list)
        state = state_from_json(row["id"], parse(row["state"]), scores)
        state.revision, state.used, state.address = row["revision"], row["updated"], row["address"]
        return state


def store(database: Connection, table: Snapshot) -> None:
    """Raises Stale."""
    row = table.row
    if not database.execute(UPDATE, row).rowcount:
        # Between servers, a row that has gone means a table that has closed.
        gone = table.shared and row["revision"]
        if gone or (table.kept and not database.execute(_INSERT, row).rowcount):
            raise Stale
    if not table.kept:
        database.execute("DELETE FROM saves WHERE id = :id", row)
        return
    database.execute("DELETE FROM save_players WHERE save = :id", row)
    for player in table.players:
        database.execute(
            "INSERT INTO save_players VALUES (:id, :player)", {**row, "player": player}
        )
    first = table.last_scored - len(table.scores) + 1
    database.execute(
        "DELETE FROM save_scores WHERE save = :id AND dealt < :first", {**row, "first": first}
    )
    (stored,) = database.execute(
        "SELECT max(dealt) FROM save_scores WHERE save = :id", row
    ).fetchone()
    for dealt in range(first if stored is None else stored + 1, table.last_scored + 1):
        score = json.dumps(table.scores[dealt - first]._asdict())
        database.execute(
            "INSERT INTO save_scores VALUES (:id, :dealt, :score)",
            {"id": row["id"], "dealt": dealt, "score": score},
        )


def catch_up(database: Connection, table: Snapshot) -> None:
    """Store a table whose save failed, if its row is still the one from before then."""
    found = database.execute("SELECT revision FROM saves WHERE id = :id", table.row).fetchone()
    if (found[0] if found else 0) != table.row["revision"]:
        return
    with suppress(Stale):  # another table has taken its code
        store(database, table)
        # The table, if it is still being played, knows nothing of this write.
        database.execute("UPDATE saves SET revision = :revision WHERE id = :id", table.row)


def load(
    database: Connection, table_id: str, earlier: TableState | None = None
) -> TableState | None:
    # One statement, so that the scores are those of this revision.
    rows = database.execute(
        """SELECT 0 AS dealt, sitting, revision, updated, address, company FROM saves WHERE id = :id
        UNION ALL SELECT dealt, score, 0, 0, '', NULL FROM save_scores
            WHERE save = :id AND dealt > :after
        ORDER BY dealt""",
        {"id": table_id, "after": earlier.last_scored if earlier else 0},
    ).fetchall()
    if not rows:
        return None
    _, text, revision, updated, address, company = rows[0]
    try:
        scores = [parse(row[1]) for row in rows[1:]]
        live = json.loads(company) if company else None
        state = state_from_json(table_id, parse(text), scores, earlier, live)
    except Damaged as damage:
        raise Damaged(f"This saved game is damaged: {damage}") from None
    state.revision, state.used, state.address = revision, _time(updated), address
    state.stored_players, state.stored_servers = state.players, state.live.servers
    return state


def find(database: Connection, code: str) -> SavedGame | None:
    row = database.execute(f"{_LISTED} WHERE code = :code", {"code": code}).fetchone()
    return _listed(*row) if row else None


def latest(
    database: Connection, player: str | None, limit: int, unfinished_only: bool
) -> list[SavedGame]:
    whose = "JOIN save_players ON save = id AND player = :player" if player else ""
    rows = database.execute(
        f"{_LISTED} {whose} WHERE unfinished >= :unfinished ORDER BY updated DESC LIMIT :limit",
        {"player": player, "limit": limit, "unfinished": int(unfinished_only)},
    )
    return [_listed(*row) for row in rows]


def expired(database: Connection, unfinished_before: float, others_before: float) -> list[str]:
    rows = database.execute(
        """SELECT id FROM saves
        WHERE updated < :others AND (unfinished = 0 OR updated < :unfinished) LIMIT :limit""",
        {"unfinished": unfinished_before, "others": others_before, "limit": _SWEPT_AT_ONCE},
    )
    return [table_id for (table_id,) in rows]


def _listed(table_id: str, updated: object, unfinished: int, text: object) -> SavedGame:
    try:
        data = parse(text)
        setup = Setup.from_json(field(data, "setup", dict))
        standing = tuple(list_of(data, "standing", int))
        if len(standing) != len(setup.seats):
            raise Damaged("its scores do not fit its seats")
        return SavedGame(
            table_id,
            _time(updated),
            setup,
            standing,
            field(data, "moves", int),
            field(data, "dealt", bool),
            bool(unfinished),
            tuple(list_of(data, "left", int)),
            field(data, "deserted", bool),
            _costs(field(data, "costs", dict, None), setup),
        )
    except Damaged as damage:
        cause = f"This saved game is damaged: {damage}"
        return SavedGame(table_id, _time(updated), None, damage=cause)


def _costs(stored: dict[str, object] | None, setup: Setup) -> dict[int, Cost]:
    if stored is None:  # from version 2, so the worst that it could be
        worst = Cost.LOSS if len(setup.humans) > 1 else Cost.RATING
        return dict.fromkeys(setup.humans, worst)
    return {n: cost for n in setup.humans for cost in Cost if stored.get(str(n)) == cost}


def _time(stored: object) -> float:
    return stored if isinstance(stored, int | float) else 0.0
