"""Tables and results that could not be stored, kept for the next write that works."""

from typing import Final, TypeAlias

from gofish_tui.tables.values.history import Result

from . import results, saves
from .database import Connection

MAX_OWED = 1000

#: A table's id, its result, and when that was reached.
OwedResult: TypeAlias = tuple[str, Result, float]


class Backlog:
    def __init__(self, results: list[OwedResult], tables: dict[str, saves.Snapshot]) -> None:
        self.results: Final = results
        #: By id, as each last stood. Until they are written, reads get these in place of the rows.
        self.tables: Final = tables

    def __add__(self, later: "Backlog") -> "Backlog":
        tables = list((self.tables | later.tables).items())[-MAX_OWED:]
        return Backlog((self.results + later.results)[-MAX_OWED:], dict(tables))

    def __bool__(self) -> bool:
        return bool(self.results or self.tables)

    def without(self, written: "Backlog") -> "Backlog":
        done = set(map(id, [*written.results, *written.tables.values()]))
        tables = {key: table for key, table in self.tables.items() if id(table) not in done}
        return Backlog([owed for owed in self.results if id(owed) not in done], tables)

    def write(self, database: Connection) -> None:
        for table in self.tables.values():
            saves.catch_up(database, table)
        for owed in self.results:
            results.add(database, *owed)
