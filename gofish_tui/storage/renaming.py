"""Moves a player's history to a new name. For a local player, that is a new id too."""

from contextlib import suppress

from gofish_tui.tables.table import seating
from gofish_tui.tables.values.errors import Damaged, Refused
from gofish_tui.tables.values.history import PastSeat
from gofish_tui.tables.values.identity import LOCAL_PREFIX

from . import dailies, players, results, saves
from .database import Connection


def rename(database: Connection, old: str, new: str, name: str) -> None:
    key = {"old": old, "new": new, "name": name}
    if old.startswith(LOCAL_PREFIX):  # local players only: a server's past deals keep the old name
        if old != new:
            _check_never_played_together(database, key)
        _rename_in_deals(database, key)
        _rename_in_saves(database, key)
    if old != new:
        _move_history(database, key)
    for table in ("tallies", "dailies"):
        database.execute(f"UPDATE {table} SET name = :name WHERE player = :new", key)


def _check_never_played_together(database: Connection, key: dict[str, str]) -> None:
    for table, column in (("deal_players", "deal"), ("save_players", "save")):
        if database.execute(
            f"""SELECT 1 FROM {table} AS one JOIN {table} AS other ON one.{column} = other.{column}
            WHERE one.player = :old AND other.player = :new LIMIT 1""",
            key,
        ).fetchone():
            raise Refused(f"{key['name']} has played against them, so they are not one person")


def _move_history(database: Connection, key: dict[str, str]) -> None:
    dailies.keep_first_attempts(database, key["old"], key["new"])
    merges = database.execute("SELECT 1 FROM players WHERE player = :new", key).fetchone()
    tables: tuple[str, ...] = ("deal_players", "dailies")
    tables += () if merges else ("tallies", "ratings", "players")
    for table in tables:
        database.execute(f"UPDATE {table} SET player = :new WHERE player = :old", key)
    if merges:
        _recount_totals(database, key)


def _rename_in_deals(database: Connection, key: dict[str, str]) -> None:
    def renamed(seat: PastSeat) -> PastSeat:
        return seat._replace(name=key["name"], player=key["new"])

    query = "SELECT deal FROM deal_players WHERE player = :old AND game = ''"
    for (deal,) in database.execute(query, key).fetchall():
        results.change_seat(database, deal, key["old"], renamed)


def _rename_in_saves(database: Connection, key: dict[str, str]) -> None:
    rows = database.execute("SELECT save FROM save_players WHERE player = :old", key).fetchall()
    for (table_id,) in rows:
        with suppress(Damaged):
            if state := saves.load(database, table_id):
                seating.rename(state, key["old"], key["new"], key["name"])
                saves.store(database, saves.Snapshot.of(state, shared=False))


def _recount_totals(database: Connection, key: dict[str, str]) -> None:
    """Recompute two merged players' totals from their deals.

    The totals cannot simply be added, since streaks and ratings depend on the order of the deals.
    """
    both = "WHERE player IN (:old, :new)"
    beaten = players.beaten_rungs(database, key["old"], key["new"])
    matches = database.execute(
        f"SELECT game, against, matches, match_wins FROM tallies {both} AND matches > 0", key
    ).fetchall()
    for table in ("tallies", "ratings", "players"):
        database.execute(f"DELETE FROM {table} {both}", key)
    for finished, game, rated, text in database.execute(
        """SELECT finished, deals.game, rated, seats
        FROM deals JOIN deal_players AS mine ON deal = id
        WHERE player = :new AND mine.game = '' ORDER BY id""",
        key,
    ).fetchall():
        seats = results.read_seats(text)
        own = [number for number, seat in enumerate(seats) if seat.player == key["new"]]
        players.record_last_played(database, seats, own, finished)
        players.tally_deal(database, game, seats, own)
        players.rate(database, game, seats, [n for n in own if rated and seats[n].rated])
    for game, against, played, won in matches:
        row = {"player": key["new"], "name": key["name"], "game": game, "against": against}
        players.add_matches(database, {**row, "matches": played, "match_wins": won})
    players.record_beaten_rungs(database, key["new"], beaten)
