"""Converts the rows of an earlier database version. Damaged rows are left as they are."""

import json
from contextlib import suppress
from typing import Any

from gofish_tui.cardplay.characters import LEVELS
from gofish_tui.games import GAME_NAMES
from gofish_tui.tables.progress import ladder
from gofish_tui.tables.table.attendance import SeatState
from gofish_tui.tables.table.state import TableState
from gofish_tui.tables.table.state_json import state_from_json
from gofish_tui.tables.values.errors import Damaged
from gofish_tui.tables.values.history import Unrated
from gofish_tui.tables.values.json_fields import parse_json, read_field, read_list, read_object
from gofish_tui.tables.values.setup import CHILDRENS_RULES, Seat, Setup

from . import players, results, saves
from .database import Connection

_UNLIMITED_DEALS = 2**62


def convert_rows(database: Connection, version: int) -> None:
    """Convert the stored JSON. Call this after the schema's migrations have run."""
    query = "SELECT id, code, address, revision, CAST(updated AS FLOAT), sitting FROM saves"
    for table_id, code, address, revision, updated, text in database.execute(query).fetchall():
        with suppress(Damaged):
            state = _read_table(database, table_id, parse_json(text), version)
            state.code = code
            state.opener_address = address
            state.revision = revision
            state.last_used = updated
            _make_private_and_unrated(state)
            saves.store(database, saves.Snapshot.of(state, shared=False))
    _renew_childrens_preset(database)
    if version == 1:
        _rate_past_deals(database)
    _find_beaten_rungs(database)


def _read_table(database: Connection, table_id: str, data: object, version: int) -> TableState:
    if not isinstance(data, dict):
        raise Damaged("it is not a table")
    if version == 1:
        scores = read_field(data, "scores", list)
        data["deals_scored"] = len(scores)
    else:
        query = "SELECT score FROM save_scores WHERE save = :id ORDER BY dealt"
        scores = [parse_json(score) for (score,) in database.execute(query, {"id": table_id})]
    state = state_from_json(table_id, {**data, "attendance": {}}, scores)
    # Choose the reader from the row's contents, not the schema version, since a version 3 database
    # can still hold rows in the older form.
    (_read_attendance if "attendance" in data else _read_seat_lists)(state, data)
    return state


def _read_attendance(state: TableState, data: dict[str, Any]) -> None:
    """Read attendance as version 3 stored it, by player."""
    for player, old in read_field(data, "attendance", dict).items():
        if former := read_field(old, "former_seat", dict, None):
            state.former_players[read_field(former, "number", int)] = read_object(Seat, former)
        elif own := state.attendance.get(player):
            own.state = SeatState.LEFT if old.get("state") == "left" else SeatState.AWAY
            own.coached = read_field(old, "coached", bool)
            own.undid = read_field(old, "undid", bool)
            own.removed_in_deal = own.removed_in_match = read_field(old, "removed_someone", bool)
            if not read_field(old, "attended", bool):
                own.unrated = Unrated.ABSENT_AT_DEAL
            elif old.get("help") == "early":
                own.unrated = Unrated.HELP


def _read_seat_lists(state: TableState, data: dict[str, Any]) -> None:
    """Read attendance as versions 1 and 2 stored it, in lists of seat numbers."""
    left = read_list(data, "left", int)
    gone = [*left, *read_list(data, "walked_out", int)]
    for number, own in state.people():
        own.state = SeatState.LEFT if number in left else SeatState.AWAY
        own.coached = number in read_list(data, "coached", int)
        own.undid = number in read_list(data, "undid", int)
        # These versions did not record who was present for the deal, so a player who may have been
        # absent is treated as having missed it.
        if number in gone and state.scores and len(state.players) > 1:
            own.unrated = Unrated.ABSENT_AT_DEAL
        elif own.took_help:
            own.unrated = Unrated.HELP
    for former in read_list(data, "forfeited", dict):
        state.former_players[read_field(former, "number", int)] = read_object(Seat, former)


def _make_private_and_unrated(state: TableState) -> None:
    """Make an old table private and, on a server, make its current deal unrated.

    In the old version, tables were public by default, and a player could have many rated deals at
    once.
    """
    state.public = False
    if state.is_on_server and state.in_deal:
        for own in state.attendance.values():
            own.unrated = own.unrated or Unrated.BEGUN_BEFORE_UPGRADE


def _renew_childrens_preset(database: Connection) -> None:
    """Update each stored set-up for young children to the preset's current rules."""
    query = "SELECT owner, value FROM settings WHERE key = 'setup'"
    for owner, text in database.execute(query).fetchall():
        with suppress(Damaged):
            if (setup := Setup.from_json(parse_json(text))).is_for_children:
                renewed = setup._replace(rules=CHILDRENS_RULES)
                database.execute(
                    "UPDATE settings SET value = :value WHERE owner = :owner AND key = 'setup'",
                    {"owner": owner, "value": json.dumps(renewed.to_json())},
                )


def _rate_past_deals(database: Connection) -> None:
    """Work out ratings from the deals of version 1, which had none."""
    for deal_id, finished, game, text in database.execute(
        "SELECT id, CAST(finished AS REAL), game, seats FROM deals ORDER BY id"
    ).fetchall():
        if seats := results.read_seats(text):
            known = game in GAME_NAMES and all(seat.level in (None, *LEVELS) for seat in seats)
            rated = known and not any(seat.coached for seat in seats)
            database.execute(
                "UPDATE deals SET rated = :rated, guests_only = :guests WHERE id = :id",
                {"rated": int(rated), "guests": results.guests_only(seats), "id": deal_id},
            )
            people = [number for number, seat in enumerate(seats) if seat.player]
            players.record_last_played(database, seats, people, finished)
            if rated:
                players.rate(database, game, seats, people)


def _find_beaten_rungs(database: Connection) -> None:
    """Work out which ladder rungs each player won.

    Earlier versions stored only how far a player had climbed. A rung that could have been skipped
    counts as won only if the player's history includes that win.
    """
    query = "SELECT player, rung FROM players WHERE rung > 0"
    for player, climbed in database.execute(query).fetchall():
        wins = {
            (deal.game, deal.seats[1].name)
            for deal in results.past_deals(database, player, None, _UNLIMITED_DEALS)
            if len(deal.seats) == 2 and deal.seats[0].won and not deal.is_win_shared
        }
        beaten = []
        for rung, opponent in enumerate(ladder.RUNGS[:climbed]):
            could_skip = rung < ladder.last_rung_of_level(rung) < climbed
            if not could_skip or (ladder.rung_rules(rung).game, opponent.name) in wins:
                beaten.append(rung)
        players.record_beaten_rungs(database, player, beaten)
