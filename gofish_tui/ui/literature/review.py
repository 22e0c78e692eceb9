"""The review of a deal of Literature.

Each mistake can be replayed, or played again from that move.
"""

import asyncio
from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding

from gofish_tui.cardplay.phrases import shown_names
from gofish_tui.literature.coach import Finding, HopelessAsk, MissedCards, Review, review
from gofish_tui.literature.engine import Game
from gofish_tui.literature.words.coaching import describe_asks_and_claims, explain_finding, verdict
from gofish_tui.literature.words.phrases import Voice, set_name

from ..art.canvas import Canvas
from ..art.names import clip_names
from ..art.spans import Spans, pad
from ..messages import PracticeWanted, Record, ReplayWanted
from ..widgets.canvas_widget import CanvasWidget
from ..widgets.menu import Menu, MenuItem
from ..widgets.tabbed import TabbedPage
from ..widgets.text import paragraphs

_MOVE_NUMBER_WIDTH = 10
#: The height of each of two text blocks: the summary, and a mistake's explanation. It is enough
#: even on a phone.
_TEXT_BLOCK_ROWS = 4


class LiteratureReview(TabbedPage):
    DEFAULT_CSS = f"""
    LiteratureReview Menu {{ height: 1fr; }}
    LiteratureReview #summary, LiteratureReview #reason {{ height: {_TEXT_BLOCK_ROWS}; }}
    LiteratureReview #panel Note {{ height: 1; }}
    """
    BINDINGS = [Binding("p", "play_on", "play on from there")]
    HEADING = "The coach's review"

    def __init__(self, record: Record, seats: Sequence[int], first: Review) -> None:
        """``first`` is the review for ``seats[0]``.

        Other seats are reviewed when their tabs open.
        """
        self._record = record
        self._game = Game.from_record(record)
        self._voice = Voice(shown_names(self._game.players), None)
        self._review = first
        names = clip_names([self._voice.names[seat] for seat in seats], 44 // len(seats) - 1)
        self._seats = dict(zip(names, seats, strict=True))
        super().__init__(list(self._seats))
        self._summary = CanvasWidget(self._paint_summary, id="summary")
        self._reason = CanvasWidget(self._paint_reason, id="reason")
        self._findings_menu = Menu(self._menu_items(), self.panel_width, click_selects=True)

    @classmethod
    async def from_record(cls, record: Record, seats: Sequence[int]) -> "LiteratureReview":
        view = Game.from_record(record).view(seats[0])
        return cls(record, seats, await asyncio.to_thread(review, view))

    @property
    def _highlighted_finding(self) -> Finding | None:
        findings = self._review.findings
        return findings[self._findings_menu.highlighted or 0] if findings else None

    def compose_panel(self) -> ComposeResult:
        if len(self._seats) > 1:
            yield self.tabs
        yield self._summary
        yield self._findings_menu
        yield self._reason

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"turn": len(self._seats) > 1, "play_on": bool(self._highlighted_finding)}.get(
            action, True
        )

    async def show_tab(self) -> None:
        view = self._game.view(self._seats[self.tabs.value])
        self._review = await asyncio.to_thread(review, view)
        self._findings_menu.highlighted = None
        self._findings_menu.show(self._menu_items())
        self._summary.refresh()
        self._reason.refresh()
        self.refresh_bindings()

    def on_option_list_option_highlighted(self) -> None:
        self._reason.refresh()

    def _explain_finding(self, finding: Finding) -> str:
        return explain_finding(finding, self._game.view(self._review.seat), self._voice)

    def _paint_summary(self, canvas: Canvas) -> None:
        width = canvas.width - 2
        found = self._review
        heading = f"{self._voice.names[found.seat]}. {verdict(found)}"
        lines = paragraphs([heading], width, "gold bold") + paragraphs(
            [describe_asks_and_claims(found)], width, "soft"
        )
        _paint_lines(canvas, lines, "panel")

    def _paint_reason(self, canvas: Canvas) -> None:
        reason = (
            [self._explain_finding(self._highlighted_finding)] if self._highlighted_finding else []
        )
        _paint_lines(canvas, paragraphs(reason, canvas.width - 2), "bar" if reason else "panel")

    def _menu_items(self) -> list[MenuItem]:
        items = [
            MenuItem(
                [
                    (pad(f"Move {each.number}", _MOVE_NUMBER_WIDTH), "soft"),
                    (self._finding_title(each), "text"),
                ],
                f"show({order})",
            )
            for order, each in enumerate(self._review.findings)
        ]
        return items or [
            MenuItem([("Only what can be proved is listed, and not guesses.", "soft")])
        ]

    def _finding_title(self, finding: Finding) -> str:
        if isinstance(finding, MissedCards):
            return f"Left {self._voice.cards([ask.card for ask in finding.asks])} untaken"
        if isinstance(finding, HopelessAsk):
            return f"An ask for {self._voice.card(finding.ask.card)} that had to fail"
        return f"Left the {set_name(finding.claim.card_set)} unclaimed"

    def action_show(self, order: int) -> None:
        finding = self._review.findings[order]
        moment = (finding.index, self._explain_finding(finding))
        self.post_message(ReplayWanted(self._record, self._review.seat, moment))

    def action_play_on(self) -> None:
        assert self._highlighted_finding
        self.post_message(
            PracticeWanted(self._record, self._highlighted_finding.number - 1, self._review.seat)
        )


def _paint_lines(canvas: Canvas, lines: Sequence[Spans], background: str) -> None:
    canvas.fill(canvas.region, background)
    for y, line in enumerate(lines):
        canvas.draw_spans(1, y, line)
