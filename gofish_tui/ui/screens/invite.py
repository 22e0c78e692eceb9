"""Inviting friends from home: who could connect, the host's name, and which game."""

from textual.app import ComposeResult
from textual.binding import Binding

from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import NameInUse
from gofish_tui.tables.values.presets import PRESETS, Preset
from gofish_tui.tables.values.setup import DEFAULT_NAME
from gofish_tui.text import MAX_NAME, clean_name
from gofish_tui.words.rulebook import pitch

from ..art.canvas import Canvas
from ..messages import HostingWanted
from ..widgets.choice import Choice, Go
from ..widgets.field import Field
from ..widgets.form import Form, Row, Rows
from ..widgets.stage import Stage
from ..widgets.text import paragraphs

#: The words are wrapped for the narrowest screen, so that no resize can cut them short.
_WORDS_WIDTH = 46
_AS_BEFORE = "The game that you hosted last, carried on if it was left unfinished tonight."


class InviteScreen(Form[None]):
    BINDINGS = [Binding("enter", "start", "open a table", priority=True)]
    HEADING = "Invite friends"
    MAX_WIDTH = 80

    def __init__(self, session: PlayerSession, reach: str) -> None:
        super().__init__()
        self._session = session
        self._reach = paragraphs([reach], _WORDS_WIDTH)
        self._name_field = Field("", MAX_NAME, "your name", "What your friends will see.")
        choices = [(None, "As before"), *((each, each.title) for each in PRESETS)]
        self._game = Choice[Preset | None]("Game", choices, None, _AS_BEFORE)

    def compose_panel(self) -> ComposeResult:
        words = Stage(self._paint_reach)
        words.styles.height = len(self._reach) + 1
        with Rows():
            yield words
            if self._session.settings.name == DEFAULT_NAME:
                yield Row("Name", self._name_field)
            yield self._game
            yield Go("Open a table", "start")

    def _paint_reach(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "panel")
        for y, line in enumerate(self._reach):
            canvas.spans(2, y, line)

    def on_choice_changed(self) -> None:
        self._game.note = pitch(self._game.value) if self._game.value else _AS_BEFORE
        self.redraw()

    async def action_start(self) -> None:
        if name := clean_name(self._name_field.value):
            try:
                await self._session.rename(name)
            except NameInUse:  # they have played here under it before
                self._session.remember(name=name)
        self.post_message(HostingWanted(self._game.value))
