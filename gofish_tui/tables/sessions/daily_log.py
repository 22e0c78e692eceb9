"""Reads one player's standing, and the leader board, for one day's daily deal."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from datetime import date
from typing import Any

from ..progress.daily import DailyStanding, streak
from ..table.store import Store
from ..values.errors import Refused, StorageError
from ..values.history import DailyAttempt
from .daily_table import typical_game, work_out_par

_MAX_BOARD_ENTRIES = 1000
_MAX_STREAK_DAYS = 4000
_RECENT_ATTEMPTS_SHOWN = 7


class DailyLog:
    def __init__(
        self, store: Store, player: str, day: date, secret: Callable[[], Awaitable[str]]
    ) -> None:
        self.day = day
        self._store = store
        self._player = player
        self._secret = secret

    async def standing(self, player: str | None = None) -> DailyStanding:
        attempts = await self._store.daily_attempts(player or self._player, _MAX_STREAK_DAYS)
        day = self.day
        attempt = next((each for each in attempts if each.day == day.isoformat()), None)
        return DailyStanding(day, attempt, streak(attempts, day), attempts[:_RECENT_ATTEMPTS_SHOWN])

    async def board(self) -> list[DailyAttempt]:
        """Return everyone's finished attempts at the day's deal, best first."""
        return await self._store.daily_board(self.day.isoformat(), _MAX_BOARD_ENTRIES)

    async def own_record(self) -> Mapping[str, Any]:
        return await self._store.record_of_table((await self._finished_attempt()).table_id)

    async def par(self) -> int:
        """Return the day's par, which is the expert bot's average score.

        If the par has not been stored, calculating it takes about a second.
        """
        attempt = (await self.standing()).attempt
        if attempt and attempt.par is not None:
            return attempt.par
        par = await work_out_par(self.day, await self._secret())
        if attempt:
            with suppress(StorageError):  # the par can be calculated again later
                await self._store.note_par(self.day.isoformat(), par)
        return par

    async def par_record(self) -> Mapping[str, Any]:
        """Return the record of a typical game that the expert played with the day's deal.

        It reveals the deck, so the player must finish their own attempt first.
        """
        await self._finished_attempt()
        return (await typical_game(self.day, await self._secret(), await self.par())).to_record()

    async def _finished_attempt(self) -> DailyAttempt:
        attempt = (await self.standing()).attempt
        if attempt is None or attempt.points is None:
            raise Refused("Finish today's deal first")
        return attempt
