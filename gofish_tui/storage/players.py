"""Each player's totals, rating and place on the ladder, updated with each result."""

from collections.abc import Collection, Mapping, Sequence
from itertools import product

from gofish_tui.games import are_teammates
from gofish_tui.tables.progress import ratings
from gofish_tui.tables.progress.ratings import Rating
from gofish_tui.tables.values.history import PastSeat, Standing, Tally
from gofish_tui.tables.values.identity import GUEST_PREFIX

from .database import Connection

_TALLY_COLUMNS = ", ".join(Tally._fields)
_ADD_DEAL_TO_TALLY_SQL = f"""
    INSERT INTO tallies AS old (player, game, against, name, {_TALLY_COLUMNS})
    VALUES (:player, :game, :against, :name,
            1, :won, :shared, :won, :won, :points, :coached, 0, 0)
    ON CONFLICT (player, game, against) DO UPDATE SET
        name = :name, games = old.games + 1, wins = old.wins + :won, shared = old.shared + :shared,
        streak = (old.streak + 1) * :won,
        best_streak = old.best_streak + CASE WHEN old.streak = old.best_streak THEN :won ELSE 0 END,
        best_score = CASE WHEN old.best_score > :points THEN old.best_score ELSE :points END,
        coached = old.coached + :coached
"""
_ADD_MATCHES_TO_TALLY_SQL = f"""
    INSERT INTO tallies AS old (player, game, against, name, {_TALLY_COLUMNS})
    VALUES (:player, :game, :against, :name, 0, 0, 0, 0, 0, 0, 0, :matches, :match_wins)
    ON CONFLICT (player, game, against) DO UPDATE SET
        matches = old.matches + :matches, match_wins = old.match_wins + :match_wins
"""
_SELECT_STANDINGS = f"""
    SELECT tallies.player, name, mu, rated, rung, {_TALLY_COLUMNS}
    FROM tallies LEFT JOIN players ON players.player = tallies.player
    WHERE against = '' AND game = :game
"""
#: A player who resigned is rated as if they had this score, which is below any real one.
_RESIGNATION_POINTS = -1


def record_last_played(
    database: Connection, seats: Sequence[PastSeat], counted: Sequence[int], now: float
) -> None:
    """Record when each counted player last played, creating their row if need be.

    This also locks the rows against other servers, always in the same order to avoid deadlock.
    """
    for player in sorted(seats[number].player or "" for number in counted):
        database.execute(
            """INSERT INTO players VALUES (:player, :guest, :now, :mu, :sigma, 0, 0, 0)
            ON CONFLICT (player) DO UPDATE SET played = :now""",
            {"player": player, "guest": int(player.startswith(GUEST_PREFIX)), "now": now}
            | Rating()._asdict(),
        )


def tally_deal(
    database: Connection, game: str, seats: Sequence[PastSeat], counted: Sequence[int]
) -> None:
    for number in counted:
        seat = seats[number]
        if not seat.tallied:
            continue
        facts = {
            "player": seat.player,
            "name": seat.name,
            "points": seat.points,
            "won": int(seat.won),
            "shared": int(seat.won and sum(other.won for other in seats) > 1),
            "coached": int(seat.coached),
        }
        for row in _tally_rows(game, seats, number):
            database.execute(_ADD_DEAL_TO_TALLY_SQL, facts | row)


def tally_match(database: Connection, game: str, seats: Sequence[PastSeat], number: int) -> None:
    seat = seats[number]
    facts = {"player": seat.player, "name": seat.name, "match_wins": int(seat.won_match)}
    for row in _tally_rows(game, seats, number):
        add_matches(database, {**facts, **row, "matches": 1})


def add_matches(database: Connection, row: Mapping[str, object]) -> None:
    database.execute(_ADD_MATCHES_TO_TALLY_SQL, row)


def _tally_rows(game: str, seats: Sequence[PastSeat], number: int) -> list[dict[str, str]]:
    rivals = (other for n, other in enumerate(seats) if not are_teammates(game, n, number))
    against = {"", *(rival.level or "human" for rival in rivals)}
    return [{"game": name, "against": kind} for name, kind in product(("", game), sorted(against))]


def rate(
    database: Connection, game: str, seats: Sequence[PastSeat], counted: Sequence[int]
) -> None:
    if not counted:
        return
    before = [
        ratings.bot_rating(seat.level, game)
        if seat.level
        else _read_rating(database, seat.player or "")
        for seat in seats
    ]
    for number in counted:
        seat = seats[number]
        others = [(before[n], other.points) for n, other in enumerate(seats) if n != number]
        after = ratings.rate(
            before[number], _RESIGNATION_POINTS if seat.left else seat.points, others
        )
        if not seat.may_gain and after.mu > before[number].mu:
            # This deal may not raise the player's rating. So keep the old rating, or leave a new
            # player unrated.
            if not before[number].games:
                continue
            after = before[number]._replace(games=after.games)
        row = {"player": seat.player, **after._asdict()}
        database.execute(
            "UPDATE players SET mu = :mu, sigma = :sigma, rated = :games WHERE player = :player",
            row,
        )
        database.execute("INSERT INTO ratings VALUES (:player, :games, :mu)", row)


def record_beaten_rungs(database: Connection, player: str, rungs: Collection[int]) -> None:
    """Record the ladder rungs that a player has won.

    The player moves to the rung above the highest of them, even if that skips some.
    """
    database.execute(
        """UPDATE players SET beaten = beaten | :bits,
            rung = CASE WHEN rung > :rung THEN rung ELSE :rung END
        WHERE player = :player""",
        {
            "player": player,
            "bits": sum(1 << rung for rung in rungs),
            "rung": max(rungs, default=-1) + 1,
        },
    )


def beaten_rungs(database: Connection, *players: str) -> frozenset[int]:
    """Return the rungs of the ladder that any of these players has won."""
    query = "SELECT beaten FROM players WHERE player = :player"
    return frozenset(
        rung
        for player in players
        for (bits,) in database.execute(query, {"player": player}).fetchall()
        for rung in range(bits.bit_length())
        if bits >> rung & 1
    )


def standing(database: Connection, player: str, game: str | None) -> Standing:
    key = {"player": player, "game": game or ""}
    rows = database.execute(
        f"""SELECT against, name, {_TALLY_COLUMNS} FROM tallies
        WHERE player = :player AND game = :game""",
        key,
    ).fetchall()
    against = {kind: Tally(*counts) for kind, _, *counts in rows}
    name = next((name for kind, name, *_ in rows if not kind), "")
    mu, rated, rung = database.execute(
        "SELECT mu, rated, rung FROM players WHERE player = :player", key
    ).fetchone() or (0, 0, 0)
    return Standing(
        player=player,
        name=name,
        tally=against.pop("", Tally()),
        against=against,
        rating=_displayed_rating(mu, rated),
        rated_games=rated,
        rung=rung,
        beaten_rungs=beaten_rungs(database, player),
    )


def most_wins(database: Connection, game: str | None, limit: int) -> list[Standing]:
    order = "AND tallies.player NOT LIKE 'guest:%' ORDER BY wins DESC, games"
    return _read_standings(database, order, game, limit)


def best_rated(database: Connection, game: str | None, limit: int) -> list[Standing]:
    order = f"AND guest = 0 AND rated >= {ratings.GAMES_FOR_ESTABLISHED_RATING} ORDER BY mu DESC"
    return _read_standings(database, order, game, limit)


def latest_ratings(database: Connection, player: str, limit: int) -> list[int]:
    rows = database.execute(
        "SELECT mu FROM ratings WHERE player = :player ORDER BY number DESC LIMIT :limit",
        {"player": player, "limit": limit},
    )
    return [Rating(mu).displayed_rating for (mu,) in rows][::-1]


def _read_standings(
    database: Connection, order: str, game: str | None, limit: int
) -> list[Standing]:
    rows = database.execute(
        f"{_SELECT_STANDINGS} {order} LIMIT :limit", {"game": game or "", "limit": limit}
    )
    return [
        Standing(
            player=player,
            name=name,
            tally=Tally(*counts),
            against={},
            rating=_displayed_rating(mu, rated),
            rated_games=rated or 0,
            rung=rung or 0,
        )
        for player, name, mu, rated, rung, *counts in rows
    ]


def _displayed_rating(mu: float, rated: int | None) -> int | None:
    return Rating(mu).displayed_rating if rated else None


def _read_rating(database: Connection, player: str) -> Rating:
    row = database.execute(
        "SELECT mu, sigma, rated FROM players WHERE player = :player", {"player": player}
    ).fetchone()
    return Rating(*row) if row else Rating()
