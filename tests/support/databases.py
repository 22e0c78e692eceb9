"""Databases, from outside the store."""

import sqlite3
from contextlib import closing
from pathlib import Path

DATA = Path(__file__).parents[1] / "data"


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, values).fetchall()


def shown(link):
    """What the fixtures note of a stored game, as its player saw it."""
    update = link.latest
    return {
        "position": list(update.position),
        "hand": " ".join(update.views[update.own_seats[0]].hand),
        "totals": list(update.match.totals),
        "names": [seat.name for seat in update.seats],
    }
