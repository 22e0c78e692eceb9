"""Results that could not be stored, kept for the next write that works."""

from dataclasses import dataclass, field
from typing import TypeAlias

from gofish_tui.tables.values.history import Result

from . import results, saves
from .database import Connection

MAX_OWED = 1000

#: A table's id, its result, and when that was reached.
OwedResult: TypeAlias = tuple[str, Result, float]


@dataclass(frozen=True, slots=True)
class Backlog:
    results: list[OwedResult] = field(default_factory=list)
    #: Those tables as they last stood. An older save would offer a deal to be played again.
    tables: dict[str, saves.Snapshot] = field(default_factory=dict)

    def __add__(self, later: "Backlog") -> "Backlog":
        entries, tables = (self.results + later.results)[-MAX_OWED:], self.tables | later.tables
        return Backlog(entries, {table_id: tables[table_id] for table_id, _, _ in entries})

    def write(self, database: Connection) -> None:
        for table in self.tables.values():
            saves.catch_up(database, table)
        for entry in self.results:
            results.add(database, *entry)
