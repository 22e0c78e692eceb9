"""The daily deal's results: text to share, the leaderboard, recent days and replays."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from gofish_tui.model.today import DailyResults
from gofish_tui.tables.sessions.player_session import PlayerSession

from ..art.spans import Spans
from ..messages import JoinedTable, ReplayWanted
from ..table_kit.keys import COPY_BINDING
from ..widgets.page import Page
from ..widgets.text import TextPane, heading, paragraphs


class DailyResultsScreen(Page[None]):
    BINDINGS = [
        Binding(COPY_BINDING.key, "copy", "copy"),
        Binding("w", "watch_par", "watch par"),
        Binding("r", "replay", "replay"),
        Binding("n", "practise", "practise"),
    ]
    FULL_HEIGHT = True

    def __init__(self, session: PlayerSession, today: DailyResults) -> None:
        super().__init__()
        self.HEADING = f"Daily deal of {today.day}"
        self._session = session
        self._results = today
        self._daily_log = session.daily_log(today.day)
        self._share_text = "\n".join(today.share)

    def compose_panel(self) -> ComposeResult:
        yield TextPane(self._result_lines, self.panel_width - 1)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # Tell the web page which text the copy key copies. Do this after the base class has handled
        # the event, since its handler clears that text.
        self.call_next(self.app.update_page_status, copies=(COPY_BINDING.key, self._share_text))

    def _result_lines(self, width: int) -> list[Spans]:
        today = self._results
        parts = {
            "To share": today.share,
            "The board": today.leaderboard_lines,
            "Recent days": today.recent_day_lines,
        }
        lines: list[Spans] = []
        for title, texts in parts.items():
            lines += [(), heading(title), *paragraphs(texts, width)] if texts else []
        return lines[1:]

    def action_copy(self) -> None:
        self.news = self.app.copy(self._share_text)

    async def action_watch_par(self) -> None:
        self.post_message(ReplayWanted(await self._daily_log.par_record(), 0, plays=True))

    async def action_replay(self) -> None:
        self.post_message(ReplayWanted(await self._daily_log.own_record(), 0))

    async def action_practise(self) -> None:
        self.post_message(JoinedTable(await self._session.daily(self._results.day)))
