"""A server's tables and visitors. A table is in memory only while someone is connected to it."""

import asyncio
import logging
import re
import secrets
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

from .attendance import Patience
from .errors import Refused, StorageError
from .setup import Setup
from .store import Store
from .table import Table
from .table_state import TableState

log = logging.getLogger("gofish")

MAX_CODE = 16
MAX_PAUSED = 10_000
# No vowels, so no words; and nothing that reads as 0, 1 or 5.
_CODE_LETTERS = "bcdfghjkmnpqrtvwxz2346789"
_CODE = re.compile(rf"[a-z0-9][a-z0-9_-]{{0,{MAX_CODE - 1}}}")


def make_code(length: int) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(length))


@dataclass(frozen=True, slots=True)
class HouseTerms:
    """What the host has decided."""

    max_tables: int = 200
    patience: Patience = field(default_factory=Patience)
    expiry_seconds: float = 24 * 3600
    chat: bool = True


@dataclass(frozen=True, slots=True)
class ListedTable:
    code: str
    setup: Setup
    playing: bool


class Lobby:
    def __init__(self, store: Store, terms: HouseTerms, *, lasting: bool = True) -> None:
        """``lasting`` is false for a store that ends with this process."""
        self.store = store
        self.terms = terms
        self._lasting = lasting
        self._tables: dict[str, Table] = {}
        self._empty_since: dict[str, float] = {}
        #: Each session's player and name.
        self._visitors: dict[object, tuple[str, str]] = {}
        self._news = asyncio.Event()
        self._failing = False

    @property
    def warning(self) -> str:
        """Why games are not being kept. The cause names the host's files, so it is left out."""
        return "" if self._lasting and not self._failing else "The server cannot save just now"

    @property
    def people(self) -> list[str]:
        return sorted(dict(self._visitors.values()).values(), key=str.casefold)

    @property
    def tables(self) -> Collection[Table]:
        return self._tables.values()

    @property
    def listed(self) -> list[ListedTable]:
        """The public tables, those with a seat free first."""
        states = [table.state for table in self.tables if table.has_people]
        listed = [
            ListedTable(state.code, state.setup, state.game is not None)
            for state in states
            if state.public and state.code
        ]
        return sorted(listed, key=lambda table: table.playing)

    @property
    def news(self) -> asyncio.Event:
        """Set at the next change to the people or the tables."""
        return self._news

    def greet(self, visitor: object, player: str, name: str) -> None:
        self._visitors[visitor] = player, name
        self._announce()

    def farewell(self, visitor: object) -> None:
        self._visitors.pop(visitor, None)
        self._announce()

    def open(self, setup: Setup, code: str | None, public: bool) -> Table:
        if code is not None and not _CODE.fullmatch(code):
            raise Refused(f"A table's name is up to {MAX_CODE} letters, digits, - and _")
        if code is not None and self._taken(code):
            raise Refused(f"There is already a table called {code}: join it, or pick another name")
        while code is None or self._taken(code):
            code = make_code(5)
        return self._set_out(TableState(setup, code, public))

    def find(self, code: str) -> TableState | None:
        for table in self.tables:
            if table.state.code == code:
                return table.state
        table_id = self.store.find(code)
        return self.state(table_id) if table_id else None

    def state(self, table_id: str) -> TableState | None:
        table = self._tables.get(table_id)
        return table.state if table else self.store.load(table_id)

    def table(self, state: TableState) -> Table:
        """Attach to it at once: a table is put away only when its last link goes."""
        return self._tables.get(state.id) or self._set_out(state)

    def give_up(self, state: TableState, seat: int) -> None:
        table = self.table(state)
        for link in [link for link in table.links if seat in link.seats]:
            link.close(leaving=True)
        if len(state.setup.humans) > 1:
            table.hand_to_bot(seat)
            self._tidy(table)
        else:
            self._close(table, "This game has been discarded")

    def expire(self) -> None:
        """Runs as people arrive and look for tables, so that an idle server does nothing."""
        before = time.time() - self.terms.expiry_seconds
        with suppress(StorageError):
            for table_id, since in list(self._empty_since.items()):
                if since < before:
                    self._close(self._tables[table_id], "This table has expired")
            self.store.expire(before, MAX_PAUSED + len(self._tables))

    def _taken(self, code: str) -> bool:
        if any(table.state.code == code for table in self.tables):
            return True
        try:
            return self.store.find(code) is not None
        except StorageError:  # the table can still be played, unsaved
            return False

    def _set_out(self, state: TableState) -> Table:
        if len(self._tables) >= self.terms.max_tables:
            raise Refused(f"This server is at its limit of {self.terms.max_tables} tables")
        terms = self.terms
        table = Table(state, self._save, self._tidy, patience=terms.patience, chat=terms.chat)
        self._tables[state.id] = table
        return table

    def _close(self, table: Table, reason: str) -> None:
        self._dismiss(table, reason)
        self.store.discard(table.state.id)

    def _dismiss(self, table: Table, reason: str) -> None:
        while table.links:
            table.links.pop().end(reason)
        self._tables.pop(table.state.id, None)
        self._empty_since.pop(table.state.id, None)

    def _tidy(self, table: Table) -> None:
        state = table.state
        if table.has_people:
            self._empty_since.pop(state.id, None)
        elif table.links and state.game and not state.match.over:
            self._empty_since.setdefault(state.id, time.time())
        else:
            self._dismiss(table, "Everyone has left this table")
        self._announce()

    def _announce(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    def _save(self, state: TableState) -> None:
        try:
            new_result = self.store.save(state)
        except StorageError as error:
            if not self._failing:
                log.error("games are not being saved: %s", error)
            self._failing = True
            raise StorageError(self.warning) from None
        self._failing = False
        if new_result and state.game:
            scores = zip(state.game.players, state.game.scores, strict=True)
            summary = ", ".join(f"{name!r} {score}" for name, score in scores)
            log.info("result of %s: %s", state.setup.rules.game, summary)
        if self.warning:
            raise StorageError(self.warning)
