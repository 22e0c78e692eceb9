"""The daily deal's results: text to share, the leaderboard, recent days and replays."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from gofish_tui.model.today import Today
from gofish_tui.tables.sessions.player_session import PlayerSession

from ..art.spans import Spans
from ..messages import ReplayWanted, Seated
from ..table_kit.keys import COPY
from ..widgets.page import Page
from ..widgets.text import TextPane, heading, paragraphs


class TodayScreen(Page[None]):
    BINDINGS = [
        Binding(COPY.key, "copy", "copy"),
        Binding("w", "watch_par", "watch par"),
        Binding("r", "replay", "replay"),
        Binding("n", "practise", "practise"),
    ]
    FULL_HEIGHT = True

    def __init__(self, session: PlayerSession, today: Today) -> None:
        super().__init__()
        self.HEADING = f"Daily deal of {today.day}"
        self._session = session
        self._today = today
        self._log = session.daily_log(today.day)
        self._share = "\n".join(today.share)

    def compose_panel(self) -> ComposeResult:
        yield TextPane(self._lines, self.panel_width - 1)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # Tell the web page what the copy key copies. Do it later, since the base class's handler
        # for this event clears that text.
        self.call_next(self.app.update_page_status, copies=(COPY.key, self._share))

    def _lines(self, width: int) -> list[Spans]:
        today = self._today
        parts = {"To share": today.share, "The board": today.board, "Recent days": today.recent}
        lines: list[Spans] = []
        for title, texts in parts.items():
            lines += [(), heading(title), *paragraphs(texts, width)] if texts else []
        return lines[1:]

    def action_copy(self) -> None:
        self.news = self.app.copy(self._share)

    async def action_watch_par(self) -> None:
        self.post_message(ReplayWanted(await self._log.par_record(), 0, plays=True))

    async def action_replay(self) -> None:
        self.post_message(ReplayWanted(await self._log.own_record(), 0))

    async def action_practise(self) -> None:
        self.post_message(Seated(await self._session.daily(self._today.day)))
