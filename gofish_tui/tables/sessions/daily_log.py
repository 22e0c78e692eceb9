"""Reads one player's standing, and the leader board, for one day's daily deal."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from datetime import date
from typing import Any

from ..progress.daily import DailyStanding, streak
from ..table.store import Store
from ..values.errors import Refused
from ..values.history import DailyAttempt
from ..values.setup import Seat
from .daily_table import par_game

_PAR_NAME = "Par"
_MAX_BOARD = 1000
_LONGEST_STREAK = 4000
_RECENT_DAYS = 7


class DailyLog:
    def __init__(
        self, store: Store, player: str, day: date, secret: Callable[[], Awaitable[str]]
    ) -> None:
        self.day = day
        self._store = store
        self._player = player
        self._secret = secret

    async def standing(self, player: str | None = None) -> DailyStanding:
        attempts = await self._store.dailies(player or self._player, _LONGEST_STREAK)
        day = self.day
        attempt = next((each for each in attempts if each.day == day.isoformat()), None)
        return DailyStanding(day, attempt, streak(attempts, day), attempts[:_RECENT_DAYS])

    async def board(self) -> list[DailyAttempt]:
        """Finished attempts, best first."""
        return await self._store.daily_board(self.day.isoformat(), _MAX_BOARD)

    async def own_record(self) -> Mapping[str, Any]:
        return await self._store.record_of_table((await self._finished_attempt()).table_id)

    async def par_record(self) -> Mapping[str, Any]:
        """Return the record of the expert's play.

        It reveals the deck, so the player must finish first.
        """
        await self._finished_attempt()
        par = Seat(None, _PAR_NAME)
        secret = await self._secret()
        return (await asyncio.to_thread(par_game, self.day, secret, par)).to_record()

    async def _finished_attempt(self) -> DailyAttempt:
        attempt = (await self.standing()).attempt
        if attempt is None or attempt.points is None:
            raise Refused("Finish today's deal first")
        return attempt
