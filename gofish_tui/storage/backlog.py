"""Tables and results that could not be stored, kept for the next write that works."""

from typing import Final, TypeAlias

from gofish_tui.tables.values.history import Result

from . import results, saves
from .database import Connection

MAX_BACKLOG_ITEMS = 1000

#: A table's id, its result, and the time at which the deal ended.
PendingResult: TypeAlias = tuple[str, Result, float]


class Backlog:
    def __init__(self, results: list[PendingResult], tables: dict[str, saves.Snapshot]) -> None:
        self.results: Final = results
        #: The latest snapshot of each table, by id. Reads use these until they have been written.
        self.tables: Final = tables

    def __add__(self, later: "Backlog") -> "Backlog":
        tables = list((self.tables | later.tables).items())[-MAX_BACKLOG_ITEMS:]
        return Backlog((self.results + later.results)[-MAX_BACKLOG_ITEMS:], dict(tables))

    def __bool__(self) -> bool:
        return bool(self.results or self.tables)

    def without(self, written: "Backlog") -> "Backlog":
        """Return this backlog without the items that have been written. Newer items stay."""
        done = set(map(id, [*written.results, *written.tables.values()]))
        tables = {key: table for key, table in self.tables.items() if id(table) not in done}
        return Backlog([pending for pending in self.results if id(pending) not in done], tables)

    def write(self, database: Connection) -> None:
        for table in self.tables.values():
            saves.retry_store(database, table)
        for pending in self.results:
            results.add_result(database, *pending)
