"""The first screen."""

from collections.abc import Sequence
from dataclasses import replace

from textual.geometry import Region

from gofish_tui.tables.errors import StorageError
from gofish_tui.tables.store import SavedGame
from gofish_tui.words.reports import describe_saved, describe_setup, when

from ..art import cards, lettering
from ..art.canvas import Canvas
from ..art.spans import wrap
from ..art.water import water
from ..rows import Row, plain
from ..widgets.bars import QUIT, Key
from .listing import ListScreen

_FAN = ("AS", "KH", "QC", "JD", "TS")


class HomeScreen(ListScreen):
    MAX_WIDTH = 30

    def __init__(self) -> None:
        super().__init__()
        self._saved: SavedGame | None = None

    async def load(self) -> None:
        try:
            self._saved = await self.session.latest_unfinished()
        except StorageError as error:
            self._saved, self.complaint = None, str(error)

    def rows(self, width: int) -> Sequence[Row]:
        return self.menu()

    def menu(self) -> list[Row]:
        setup, saved = self.session.quick_setup, self._saved
        carry_on = []
        if saved and saved.setup:
            note = f"{describe_saved(saved)} · {when(saved.updated)}"
            label = [*plain("Continue"), *plain(f" {saved.setup.rules.title}", "soft")]
            carry_on = [Row(label, self._continue, "c", note)]
        rows = [
            Row(plain("Quick game", "text bold"), self._quick_game, "enter", describe_setup(setup)),
            *carry_on,
            Row(plain("New game"), self._set_up, "n", "Choose the game, players and house rules."),
            *self.more_ways_to_play(),
            Row(plain("Saved games"), self._show_saved, "g", "Resume or discard unfinished games."),
            Row(plain("Score log"), self.gofish.show_scores, "s", "Totals, history and replays."),
            Row(plain("Settings"), self._settings, "o", "Your name, speed, theme and more."),
            Row(plain("How to play"), self._help, "?", "The rules and the keys."),
            Row(plain("Quit"), self.app.exit, "q", "Games are saved after every move."),
        ]
        return [replace(row, subject=row.key) for row in rows]

    def more_ways_to_play(self) -> list[Row]:
        return []

    def keys(self) -> tuple[Key, ...]:
        return Key("↑↓", "move", worth=1), Key("enter", "choose", "enter"), QUIT

    def note(self) -> tuple[str, str]:
        if self.session.warning and not self.complaint:
            return f"{self.session.warning}. You can play, but nothing is saved.", "bad"
        return super().note()

    def paint_page(self, canvas: Canvas) -> None:
        count = len(self.current_rows)
        spare = canvas.height - lettering.HEIGHT - count - 4
        depth = min(6, spare // 2) if spare > 2 else 0
        water(canvas, Region(0, canvas.height - depth, canvas.width, depth))
        spare -= depth
        fan = 10 if spare >= 12 else 0
        y = (spare - fan + 1) // 2
        lettering.headline(canvas, y, "GO FISH", ("aqua", "gold"))
        y += lettering.HEIGHT + 1
        for order, card in enumerate(_FAN * bool(fan)):
            cards.face(canvas, Region(canvas.width // 2 - 29 + order * 12, y, 11, 9), card)
        y += fan
        left = (canvas.width - self.MAX_WIDTH) // 2
        self.paint_scrolling(canvas, Region(left, y, self.MAX_WIDTH, count), range(count))
        if canvas.width >= 76 and not fan:
            cards.fan_of_faces(canvas, Region(left - 20, y, 15, 7), _FAN[:3], 9)
            cards.fan_of_backs(canvas, Region(left + self.MAX_WIDTH + 5, y, 15, 7), 3, 9)
        for row, line in enumerate(wrap([self.note()], canvas.width - 2)[:2], y + count + 1):
            canvas.centre(row, line)

    async def action_back(self) -> None:
        """There is nowhere further back."""

    async def _quick_game(self) -> None:
        await self.gofish.sit(await self.session.open(self.session.quick_setup))

    async def _continue(self) -> None:
        await self.gofish.sit(await self.session.resume_latest())

    async def _set_up(self) -> None:
        from .setup import SetupScreen

        await self.app.push_screen(SetupScreen(self.session.settings.setup))

    async def _show_saved(self) -> None:
        from .saved import SavedScreen

        await self.app.push_screen(SavedScreen(await self.session.unfinished()))

    async def _settings(self) -> None:
        from .settings import SettingsScreen

        await self.app.push_screen(SettingsScreen())

    async def _help(self) -> None:
        setup = self.session.quick_setup
        await self.gofish.show_help(setup.rules, setup.target)
