"""A server's queries for quotas, bans and totals, and for deleting guests' old history."""

from collections.abc import Sequence

from gofish_tui.tables.table.store import Ban, Usage

from .database import Connection

_DAY_SECONDS = 24 * 3600
_DELETE_BATCH_SIZE = 200
_SELECT_OLD_GUESTS = (
    "SELECT player FROM players WHERE guest = 1 AND played < :before ORDER BY played"
)
_SELECT_OLD_GUEST_DEALS = (
    "SELECT id FROM deals WHERE guests_only = 1 AND finished < :before ORDER BY finished"
)


def saves_used(database: Connection, player: str, address: str) -> Usage:
    """Return how many saved games a player, an address and the whole server have."""
    row = database.execute(
        """SELECT
        (SELECT count(*) FROM save_players JOIN saves ON id = save
            WHERE player = :player AND unfinished = 1),
        (SELECT count(*) FROM saves WHERE address = :address),
        (SELECT count(*) FROM saves)""",
        {"player": player, "address": address},
    )
    return Usage(*row.fetchone())


def charge_deal(database: Connection, charged: Sequence[str], now: float) -> None:
    """Count one deal toward the daily quota of each of these players and addresses."""
    for who in sorted(charged):
        database.execute(
            """INSERT INTO deals_used AS old VALUES (:day, :who, 1)
            ON CONFLICT (day, who) DO UPDATE SET deals = old.deals + 1""",
            {"day": int(now // _DAY_SECONDS), "who": who},
        )


def deals_today(database: Connection, player: str, address: str, now: float) -> Usage:
    rows = database.execute(
        "SELECT who, deals FROM deals_used WHERE day = :day AND who IN (:player, :address)",
        {"day": int(now // _DAY_SECONDS), "player": player, "address": address},
    )
    used = dict(rows.fetchall())
    return Usage(used.get(player, 0), used.get(address, 0), 0)


def has_old_guest_data(database: Connection, before: float) -> bool:
    """Return whether ``forget_guests`` has anything to delete, without taking a write lock."""
    values = {"before": before, "day": int(before // _DAY_SECONDS)}
    queries = (
        _SELECT_OLD_GUESTS,
        _SELECT_OLD_GUEST_DEALS,
        "SELECT 1 FROM deals_used WHERE day < :day",
    )
    return any(database.execute(f"{query} LIMIT 1", values).fetchone() for query in queries)


def forget_guests(database: Connection, before: float) -> None:
    values = {"before": before, "limit": _DELETE_BATCH_SIZE, "day": int(before // _DAY_SECONDS)}
    for (deal,) in database.execute(f"{_SELECT_OLD_GUEST_DEALS} LIMIT :limit", values).fetchall():
        database.execute("DELETE FROM deal_players WHERE deal = :deal", {"deal": deal})
        database.execute("DELETE FROM deals WHERE id = :deal", {"deal": deal})
    for (player,) in database.execute(f"{_SELECT_OLD_GUESTS} LIMIT :limit", values).fetchall():
        for table in ("deal_players", "tallies", "ratings", "dailies", "players"):
            database.execute(f"DELETE FROM {table} WHERE player = :player", {"player": player})
    database.execute("DELETE FROM deals_used WHERE day < :day", values)


def bans(database: Connection, who: Sequence[str] | None) -> list[Ban]:
    names = {f"who{number}": each for number, each in enumerate(who or [""])}
    only = "" if who is None else f"WHERE who IN (:{', :'.join(names)})"
    rows = database.execute(f"SELECT id, who, name, since FROM bans {only} ORDER BY since", names)
    return [Ban(*row) for row in rows]


def totals(database: Connection) -> dict[str, int]:
    counts = {
        "players": "players WHERE guest = 0",
        "deals": "deals",
        "unfinished_games": "saves WHERE unfinished = 1",
        "bans": "bans",
    }
    return {
        name: database.execute(f"SELECT count(*) FROM {source}").fetchone()[0]
        for name, source in counts.items()
    }
