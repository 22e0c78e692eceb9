"""The score log: finished deals, and the tallies kept beside them."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import asdict, fields
from itertools import product

from gofish_tui.tables.settings import MALFORMED
from gofish_tui.tables.store import PastDeal, PastSeat, Standing, Tally
from gofish_tui.tables.table_state import TableState

_TALLY = ", ".join(field.name for field in fields(Tally))
_ADD_TO_TALLY = f"""
    INSERT INTO tallies (player, game, against, name, {_TALLY})
    VALUES (:player, :game, :against, :name,
            1, :won, :shared, :won, :won, :points, :coached, :matches, :won_match)
    ON CONFLICT DO UPDATE SET
        name = :name, games = games + 1, wins = wins + :won, shared = shared + :shared,
        streak = (streak + 1) * :won, best_streak = max(best_streak, (streak + 1) * :won),
        best_score = max(best_score, :points), coached = coached + :coached,
        matches = matches + :matches, match_wins = match_wins + :won_match
"""


def add(database: sqlite3.Connection, state: TableState, now: float) -> bool:
    """Enter the state's finished deal, unless it is there already."""
    game, match, setup = state.game, state.match, state.setup
    assert game and game.over
    ends_match = setup.target is not None and match.over
    seats = [
        PastSeat(
            seat.name,
            seat.level,
            seat.player,
            game.scores[number],
            number in game.winners,
            number in state.coached,
            match.totals[number],
            ends_match and number in match.winners,
        )
        for number, seat in enumerate(setup.seats)
    ]
    row = database.execute(
        "INSERT OR IGNORE INTO deals VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            state.id,
            state.dealt,
            now,
            setup.rules.game,
            setup.target,
            len(match.deals),
            json.dumps([asdict(seat) for seat in seats]),
            json.dumps(game.to_record()),
        ),
    )
    if not row.rowcount:
        return False
    games = ("", setup.rules.game)
    for seat in (seat for seat in seats if seat.player):
        database.executemany(
            "INSERT INTO deal_players VALUES (?, ?, ?)",
            [(seat.player, name, row.lastrowid) for name in games],
        )
        against = {"", *(other.level or "human" for other in seats if other is not seat)}
        shared = seat.won and len(game.winners) > 1
        facts = {**asdict(seat), "shared": shared, "matches": ends_match}
        database.executemany(
            _ADD_TO_TALLY,
            [{**facts, "game": name, "against": kind} for name, kind in product(games, against)],
        )
    return True


def past_deals(
    database: sqlite3.Connection, player: str | None, game: str | None, limit: int, before: int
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
    deals = []
    for deal_id, finished, name, target, number, seats in rows:
        with suppress(*MALFORMED):  # one bad row must not hide the others
            read = tuple(PastSeat(**seat) for seat in json.loads(seats))
            deals.append(PastDeal(deal_id, float(finished), name, target, number, read))
    return deals


def standing(database: sqlite3.Connection, player: str, game: str | None) -> Standing:
    rows = database.execute(
        f"SELECT against, name, {_TALLY} FROM tallies WHERE player = ? AND game = ?",
        (player, game or ""),
    ).fetchall()
    against = {kind: Tally(*counts) for kind, _, *counts in rows}
    name = next((name for kind, name, *_ in rows if not kind), "")
    return Standing(player, name, against.pop("", Tally()), against)


def standings(database: sqlite3.Connection, game: str | None, limit: int) -> list[Standing]:
    rows = database.execute(
        f"""SELECT player, name, {_TALLY} FROM tallies
        WHERE against = '' AND player NOT LIKE 'guest:%' AND game = ?
        ORDER BY wins DESC, games LIMIT ?""",
        (game or "", limit),
    )
    return [Standing(player, name, Tally(*counts)) for player, name, *counts in rows]
