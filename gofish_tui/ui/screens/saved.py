"""Unfinished games, to resume or discard."""

from collections.abc import Sequence
from functools import partial

from gofish_tui.tables.errors import Refused
from gofish_tui.tables.store import SavedGame
from gofish_tui.words.phrases import counted
from gofish_tui.words.reports import describe_saved, describe_setup, when

from ..art.spans import pad
from ..rows import Row, plain
from ..widgets.bars import BACK, QUIT, Key
from .base import bind
from .listing import ListScreen


class SavedScreen(ListScreen):
    BINDINGS = [bind("d,delete", "discard")]
    HEADING = "Saved games"
    MAX_WIDTH = 100
    WRAPS = False
    CLICK_SELECTS = True

    def __init__(self, games: list[SavedGame]) -> None:
        super().__init__()
        self._games = games
        #: The game that one more press would discard.
        self._doomed: object = None
        self._was_doomed: object = None

    def rows(self, width: int) -> Sequence[Row]:
        return [self._row(saved) for saved in self._games] or [
            Row(plain("There are no unfinished games.", "soft"))
        ]

    def keys(self) -> tuple[Key, ...]:
        actions = Key("enter", "resume", "enter"), Key("d", "discard", "discard")
        return *(actions if self._games else ()), BACK, QUIT

    def before_input(self) -> None:
        super().before_input()
        self._was_doomed, self._doomed = self._doomed, None

    def _row(self, saved: SavedGame) -> Row:
        setup, age = saved.setup, (pad(when(saved.updated), 13), "soft")
        if setup is None:
            label, note = ("A damaged game", "bad"), saved.damage
        else:
            label = describe_saved(saved), "text"
            note = f"{describe_setup(setup)} · {counted(saved.moves, 'move')} made"
        return Row([age, label], partial(self._resume, saved.id), note=note, subject=saved.id)

    async def _resume(self, table_id: str) -> None:
        await self.gofish.sit(await self.session.resume(table_id))

    async def action_discard(self) -> None:
        if self.selected is None:
            return
        table_id = str(self.selected.subject)
        if self._was_doomed != table_id:
            self._doomed = table_id
            raise Refused("Discard this game for good? Press d again.")
        await self.session.discard(table_id)
        self._games = [saved for saved in self._games if saved.id != table_id]
        self.notice = "Discarded."
