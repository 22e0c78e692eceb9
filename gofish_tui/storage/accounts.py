"""The SQL for linking a device to a player, and for deleting a player."""

import json
from collections.abc import Mapping
from functools import partial

from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.history import PastSeat, Tally
from gofish_tui.tables.values.identity import DELETED_NAME

from . import dailies, players, results
from .database import Connection, Database

_TALLY_COLUMNS = ", ".join(Tally._fields)
#: When a device is linked to a player, adds the totals earned on that device to the player's
#: totals. The player's current streak is left as it is.
_MERGE_TALLIES_SQL = f"""
    INSERT INTO tallies AS old (player, game, against, name, {_TALLY_COLUMNS})
    SELECT :player, game, against, name, {_TALLY_COLUMNS} FROM tallies WHERE player = :device
    ON CONFLICT (player, game, against) DO UPDATE SET
        games = old.games + excluded.games,
        wins = old.wins + excluded.wins,
        shared = old.shared + excluded.shared,
        coached = old.coached + excluded.coached,
        matches = old.matches + excluded.matches,
        match_wins = old.match_wins + excluded.match_wins,
        best_streak = CASE WHEN excluded.best_streak > old.best_streak
            THEN excluded.best_streak ELSE old.best_streak END,
        best_score = CASE WHEN excluded.best_score > old.best_score
            THEN excluded.best_score ELSE old.best_score END
"""
_SELECT_KNOWN_PLAYERS = """
    SELECT owner, '' FROM settings WHERE owner <> 'server:'
    UNION SELECT player, '' FROM save_players
    UNION SELECT player, name FROM tallies WHERE game = '' AND against = ''
    ORDER BY 2
"""


class SqlAccounts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def player_of(self, device: str) -> str:
        found = await self._read_first_column(
            "SELECT player FROM links WHERE device = :device", device=device
        )
        return found[0] if found else device

    async def create_link_code(self, player: str, code_digest: str, until: float) -> None:
        await self._database.write_one(
            """INSERT INTO link_codes VALUES (:player, :digest, :until)
            ON CONFLICT (player) DO UPDATE SET digest = :digest, expires = :until""",
            {"player": player, "digest": code_digest, "until": until},
        )

    async def link_code_owner(self, code_digest: str, now: float) -> str | None:
        query = "SELECT player FROM link_codes WHERE digest = :digest AND expires > :now"
        return next(iter(await self._read_first_column(query, digest=code_digest, now=now)), None)

    async def link(self, device: str, code_digest: str) -> None:
        await self._database.write(partial(_link, device=device, digest=code_digest))

    async def known_players(self) -> Mapping[str, str]:
        return await self._database.read(
            lambda database: dict(database.execute(_SELECT_KNOWN_PLAYERS).fetchall())
        )

    async def tables_mentioning(self, player: str) -> list[str]:
        query = "SELECT id FROM saves WHERE sitting LIKE :pattern"
        return await self._read_first_column(query, pattern=_like_pattern(player))

    async def delete(self, player: str) -> None:
        await self._database.write(partial(_delete, player=player))
        await self._database.purge_deleted()

    async def _read_first_column(self, query: str, **values: object) -> list[str]:
        return await self._database.read(lambda db: [row[0] for row in db.execute(query, values)])


def _link(database: Connection, device: str, digest: str) -> None:
    key = {"device": device, "digest": digest}
    owner = database.execute("SELECT player FROM link_codes WHERE digest = :digest", key).fetchone()
    if not database.execute("DELETE FROM link_codes WHERE digest = :digest", key).rowcount:
        raise Refused("That code has just been used")
    player = key["player"] = owner[0]
    # If the device's old player id and the player that it is being linked to both took part in a
    # deal, list that deal only once in the merged history. Both results stay in the totals.
    database.execute(
        """DELETE FROM deal_players WHERE player = :device
        AND deal IN (SELECT deal FROM deal_players WHERE player = :player AND game = '')""",
        key,
    )
    for deal in _deals_mentioning(database, device):
        results.change_seat(database, deal, device, lambda seat: seat._replace(player=player))
    dailies.keep_first_attempts(database, device, player)
    _merge_standings(database, key)
    for table in ("deal_players", "dailies", "links"):
        database.execute(f"UPDATE {table} SET player = :player WHERE player = :device", key)
    _delete_rows(database, device)
    database.execute("INSERT INTO links VALUES (:device, :player)", key)


def _merge_standings(database: Connection, key: dict[str, str]) -> None:
    """Add a device's totals to its player's. Keep the device's rating if the player has none."""
    database.execute(_MERGE_TALLIES_SQL, key)
    both = "FROM players WHERE player IN (:device, :player)"
    beaten = players.beaten_rungs(database, key["device"], key["player"])
    has_rating = database.execute("SELECT 1 FROM ratings WHERE player = :player", key).fetchone()
    if not has_rating and database.execute(f"SELECT 1 {both} AND player = :device", key).fetchone():
        database.execute("DELETE FROM players WHERE player = :player", key)
        for table in ("players", "ratings"):
            database.execute(f"UPDATE {table} SET player = :player WHERE player = :device", key)
    players.record_beaten_rungs(database, key["player"], beaten)


def _delete(database: Connection, player: str) -> None:
    _delete_rows(database, player)
    for deal in _deals_mentioning(database, player):
        row = {"deal": deal}
        if database.execute("SELECT 1 FROM deal_players WHERE deal = :deal", row).fetchone():
            results.change_seat(database, deal, player, _anonymise_seat)
        else:
            database.execute("DELETE FROM deals WHERE id = :deal", row)


def _anonymise_seat(seat: PastSeat) -> PastSeat:
    return seat._replace(name=DELETED_NAME, player=None)


def _delete_rows(database: Connection, player: str) -> None:
    columns = {
        "deal_players": "player",
        "tallies": "player",
        "ratings": "player",
        "players": "player",
        "dailies": "player",
        "links": "player",
        "link_codes": "player",
        "settings": "owner",
        "deals_used": "who",
    }
    for table, column in columns.items():
        database.execute(f"DELETE FROM {table} WHERE {column} = :player", {"player": player})


def _deals_mentioning(database: Connection, player: str) -> list[int]:
    """Return the id of every deal that a player sat in.

    This searches the ``seats`` column, since ``deal_players`` omits deals that did not count
    towards the player's results.
    """
    query = "SELECT id FROM deals WHERE seats LIKE :pattern"
    return [deal for (deal,) in database.execute(query, {"pattern": _like_pattern(player)})]


def _like_pattern(player: str) -> str:
    """Return a LIKE pattern that finds this player's id in stored JSON."""
    return f"%{json.dumps(player)}%"
