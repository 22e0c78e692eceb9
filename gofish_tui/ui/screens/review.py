"""The coach's review of a game. Each mistake can be replayed, or played again from that move."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding

from gofish_tui.bots.coach import ReportedMistake
from gofish_tui.model.review import ReviewedDeal, review_of
from gofish_tui.words import coaching
from gofish_tui.words.leads import lead_by_move

from ..art.canvas import Canvas
from ..art.charts import AXIS_WIDTH, downsample, lead_chart
from ..art.names import clip_names
from ..art.spans import PICKED_STYLE, Spans, pad, wrap
from ..messages import PracticeWanted, Record, ReplayWanted
from ..widgets.canvas_widget import CanvasWidget
from ..widgets.menu import Menu, MenuItem
from ..widgets.tabbed import TabbedPage
from ..widgets.text import paragraphs

_MOVE_NUMBER_WIDTH = 9
_MISTAKE_WIDTH = max(map(len, coaching.MISTAKE_DESCRIPTIONS.values())) + len(", 10 times")
_LABEL_WIDTH = 8
#: The least and most rows for the chart's bars. Its title and its markers take two more.
_MIN_CHART_ROWS = 3
_MAX_CHART_ROWS = 8


class ReviewScreen(TabbedPage):
    DEFAULT_CSS = """
    ReviewScreen Menu { height: 1fr; }
    ReviewScreen #panel Note { height: 1; }
    """
    BINDINGS = [Binding("p", "play_on", "play on from there")]
    HEADING = "The coach's review"
    MAX_WIDTH = 90

    def __init__(self, record: Record, seats: Sequence[int], first: ReviewedDeal) -> None:
        """``first`` is the review for ``seats[0]``.

        Other seats are reviewed when their tabs open.
        """
        self._record = record
        self._reviewed_deal = first
        names = clip_names([first.voice.names[seat] for seat in seats], 44 // len(seats) - 1)
        self._seats = dict(zip(names, seats, strict=True))
        super().__init__(list(self._seats))
        self._summary = CanvasWidget(self._paint_summary)
        self._detail = CanvasWidget(self._paint_detail)
        self._chart_rows = 0
        self._mistakes_menu = Menu(self._menu_items(), self.panel_width, click_selects=True)

    @property
    def _seat(self) -> int:
        return self._seats[self.tabs.value]

    @property
    def _highlighted_mistake(self) -> ReportedMistake | None:
        moments = self._reviewed_deal.review.moments
        return moments[self._mistakes_menu.highlighted or 0] if moments else None

    def compose_panel(self) -> ComposeResult:
        if len(self._seats) > 1:
            yield self.tabs
        yield self._summary
        yield self._mistakes_menu
        yield self._detail

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"turn": len(self._seats) > 1, "play_on": bool(self._highlighted_mistake)}.get(
            action, True
        )

    def fit_panel(self, height: int) -> None:
        """Size the panel, giving the chart any rows that the text leaves free."""
        super().fit_panel(height)
        width = self.panel_width - 2
        moments = self._reviewed_deal.review.moments
        detail = max((len(self._detail_lines(each, width)) for each in moments), default=0)
        each = 3 if self.app.look.touch else 1
        tabs = each + 1 if len(self._seats) > 1 else 0
        # The constant 2 covers one row for the panel's padding and one for its note.
        others = 2 + tabs + max(1, each * len(moments)) + detail
        assert self.panel.styles.max_height
        spare = int(self.panel.styles.max_height.value) - others - len(self._verdict_lines(width))
        self._chart_rows = min(spare - 2, _MAX_CHART_ROWS) if spare - 2 >= _MIN_CHART_ROWS else 0
        summary = len(self._summary_lines(width))
        self._summary.styles.height = summary
        self._detail.styles.height = detail
        self.panel.styles.height = others + summary

    async def show_tab(self) -> None:
        self._reviewed_deal = await review_of(self._record, self._seat)
        self._mistakes_menu.highlighted = None
        self._mistakes_menu.show(self._menu_items())
        self.fit_panel(self.app.size.height)
        self.on_option_list_option_highlighted()
        self.refresh_bindings()

    def on_option_list_option_highlighted(self) -> None:
        self._summary.refresh()
        self._detail.refresh()

    def _paint_summary(self, canvas: Canvas) -> None:
        _paint_lines(canvas, self._summary_lines(canvas.width - 2), "panel")

    def _paint_detail(self, canvas: Canvas) -> None:
        if self._highlighted_mistake:
            _paint_lines(
                canvas, self._detail_lines(self._highlighted_mistake, canvas.width - 2), "bar"
            )

    def _verdict_lines(self, width: int) -> list[Spans]:
        view, voice, found = self._reviewed_deal
        judged = f"{voice.names[self._seat]}. {coaching.review_headline(found)}"
        luck = coaching.explain_luck(found, view, voice)
        return paragraphs([judged], width, "gold bold") + paragraphs([luck], width, "soft")

    def _summary_lines(self, width: int) -> list[Spans]:
        chart = self._chart_lines(width, self._chart_rows) if self._chart_rows else []
        return [*self._verdict_lines(width), *chart]

    def _detail_lines(self, moment: ReportedMistake, width: int) -> list[Spans]:
        view, voice, _ = self._reviewed_deal
        decision = moment.decision
        rows = {
            "Hand": (coaching.describe_hand_at(moment, view, voice), "text"),
            "Played": (coaching.describe_move_with_odds(decision.move, moment.hint, voice), "text"),
            "Better": (
                coaching.describe_move_with_odds(decision.best_move, moment.hint, voice),
                "good",
            ),
            "Why": (coaching.explain_mistake(moment, view, voice), "text"),
        }
        if moment.repeats:
            rows["Also"] = f"on {coaching.describe_repeats(moment)}", "soft"
        return [
            line
            for label, words in rows.items()
            for line in wrap([(pad(label, _LABEL_WIDTH), "soft"), words], width, _LABEL_WIDTH)
        ]

    def _chart_lines(self, width: int, rows: int) -> list[Spans]:
        view, _, found = self._reviewed_deal
        ahead = lead_by_move(view, self._seat)
        columns = downsample(ahead, width - AXIS_WIDTH)
        step = max(1, min(4, (width - AXIS_WIDTH) // len(columns)))
        wide = [lead for lead in columns for _ in range(step)]
        marks = [(" ", "text")] * len(wide)
        for moment in (*found.moments, *filter(None, [self._highlighted_mistake])):
            column = min(len(wide) - 1, moment.number * len(wide) // len(ahead))
            marks[column] = "▲", PICKED_STYLE if moment is self._highlighted_mistake else "bad bold"
        title = [("The lead, move by move", "aqua bold")]
        return [title, *lead_chart(wide, rows), [(" " * AXIS_WIDTH, "text"), *marks]]

    def _menu_items(self) -> list[MenuItem]:
        found = self._reviewed_deal.review
        items = []
        for order, moment in enumerate(found.moments):
            number = pad(f"Move {moment.number}", _MOVE_NUMBER_WIDTH), "soft"
            mistake = coaching.MISTAKE_DESCRIPTIONS[moment.mistake].capitalize()
            times = f", {len(moment.repeats) + 1} times" if moment.repeats else ""
            cost = f"cost {coaching.format_cost(moment.cost, found.rules)}", "bad"
            if self.app.look.touch:
                label = [number, (mistake + times, "text")]
                item = MenuItem(label, detail=[(" " * _MOVE_NUMBER_WIDTH, "text"), cost])
            else:
                if self.panel_width < 64:
                    cost = f"{moment.cost:.2f}", "bad"
                room = min(_MISTAKE_WIDTH, self.panel_width - 3 - _MOVE_NUMBER_WIDTH - len(cost[0]))
                item = MenuItem([number, (pad(mistake + times, room) + " ", "text"), cost])
            items.append(item._replace(action=f"show({order})"))
        return items or [MenuItem([("No mistake to show.", "soft")])]

    def action_show(self, order: int) -> None:
        view, voice, found = self._reviewed_deal
        moment = found.moments[order]
        at = moment.decision.at, coaching.compare_moves(moment, view, voice)
        self.post_message(ReplayWanted(self._record, self._seat, at))

    def action_play_on(self) -> None:
        assert self._highlighted_mistake
        self.post_message(
            PracticeWanted(self._record, self._highlighted_mistake.number - 1, self._seat)
        )


def _paint_lines(canvas: Canvas, lines: Sequence[Spans], background: str) -> None:
    canvas.fill(canvas.region, background)
    for y, line in enumerate(lines):
        canvas.draw_spans(1, y, line)
