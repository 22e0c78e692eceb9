"""A Link to a table in this process."""

import asyncio
from dataclasses import replace
from typing import TYPE_CHECKING

from gofish_tui.engine import Move

from .errors import Refused
from .link import Update

if TYPE_CHECKING:
    from .table import Table


class TableLink:
    def __init__(self, table: "Table", seats: tuple[int, ...], covered_moves: int) -> None:
        self.seats, self.covered_moves = seats, covered_moves
        self.arrived = table.state.moment
        self.latest = table.update_for(self)
        self._table = table
        self._news = asyncio.Event()

    def tell(self, update: Update) -> None:
        self.latest = update
        self._news.set()

    def end(self, reason: str) -> None:
        self.tell(replace(self.latest, closed=reason))

    async def changed(self) -> Update:
        await self._news.wait()
        self._news.clear()
        return self.latest

    async def play(self, position: tuple[int, int], move: Move) -> None:
        await self._open_table().play(self, position, move)

    async def start(self) -> None:
        await self._open_table().start(self)

    async def next_deal(self) -> None:
        await self._open_table().next_deal(self)

    async def say(self, text: str) -> None:
        await self._open_table().say(self, text)

    async def use_coach(self, seat: int) -> None:
        self._open_table().use_coach(self, seat)

    async def mark_active(self) -> None:
        await self._open_table().mark_active(self)

    def close(self, *, leaving: bool = False) -> None:
        if self in self._table.links:
            self.end("You have left this table")
            self._table.detach(self, leaving)

    def _open_table(self) -> "Table":
        if self.latest.closed:
            raise Refused(self.latest.closed)
        return self._table
