"""Stores attempts at the daily deal.

A row is added before the cards are shown, so that nobody can look and then start again.
"""

from gofish_tui.tables.values.history import DailyAttempt, PastSeat

from .database import Connection

#: Stored until par has been worked out, since the column cannot be null.
_NO_PAR = -1
_SELECT_ATTEMPTS = f"SELECT day, player, name, save, NULLIF(par, {_NO_PAR}), points FROM dailies"


def begin(database: Connection, attempt: DailyAttempt) -> bool:
    query = f"""INSERT INTO dailies (player, day, name, save, par)
        VALUES (:player, :day, :name, :table_id, {_NO_PAR}) ON CONFLICT DO NOTHING"""
    return bool(database.execute(query, attempt._asdict()).rowcount)


def note_par(database: Connection, day: str, par: int) -> None:
    """Store a day's par in each of that day's attempts that lacks it."""
    query = f"UPDATE dailies SET par = :par WHERE day = :day AND par = {_NO_PAR}"
    database.execute(query, {"day": day, "par": par})


def finish(database: Connection, table_id: str, day: str, seat: PastSeat, now: float) -> None:
    database.execute(
        """UPDATE dailies SET points = :points, finished = :now, name = :name
        WHERE player = :player AND day = :day AND save = :table""",
        {**seat._asdict(), "table": table_id, "day": day, "now": now},
    )


def keep_first_attempts(database: Connection, one: str, other: str) -> None:
    """Before merging two players, keep only the first-finished attempt at each daily deal."""
    for loser, keeper in ((one, other), (other, one)):
        database.execute(
            """DELETE FROM dailies WHERE player = :loser AND EXISTS (
                SELECT 1 FROM dailies AS other WHERE other.player = :keeper
                AND other.day = dailies.day
                AND (dailies.finished IS NULL OR other.finished <= dailies.finished)
            )""",
            {"loser": loser, "keeper": keeper},
        )


def attempts_of(database: Connection, player: str, limit: int) -> list[DailyAttempt]:
    query = f"{_SELECT_ATTEMPTS} WHERE player = :player ORDER BY day DESC LIMIT :limit"
    return [
        DailyAttempt(*row) for row in database.execute(query, {"player": player, "limit": limit})
    ]


def leaderboard(database: Connection, day: str, limit: int) -> list[DailyAttempt]:
    query = f"""{_SELECT_ATTEMPTS}
        WHERE day = :day AND points IS NOT NULL AND player NOT LIKE 'guest:%'
        ORDER BY points DESC, finished LIMIT :limit"""
    return [DailyAttempt(*row) for row in database.execute(query, {"day": day, "limit": limit})]
