"""The coach's review of a game. Each costly move opens the replay there, or plays on from it."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding

from gofish_tui.bots.coach import Moment
from gofish_tui.engine import Ask, Move
from gofish_tui.model.review import Reviewed, review_of
from gofish_tui.words.coaching import amount, explain_luck, explain_moment, verdict
from gofish_tui.words.story import leads

from ..art.canvas import Canvas
from ..art.charts import AXIS_WIDTH, lead_chart, squeezed
from ..art.names import clip_names
from ..art.spans import PICKED, Spans, pad
from ..messages import PracticeWanted, Record, ReplayWanted
from ..widgets.menu import Menu, MenuItem
from ..widgets.stage import Stage
from ..widgets.text import paragraphs
from .tabbed import Tabbed

_NUMBER_WIDTH = 5
_COST_WIDTH = 10


class ReviewScreen(Tabbed):
    DEFAULT_CSS = """
    ReviewScreen Menu { height: 1fr; }
    ReviewScreen #panel Note { height: 3; }
    """
    BINDINGS = [Binding("p", "play_on", "play on from there")]
    HEADING = "The coach's review"
    MAX_WIDTH = 90

    def __init__(self, record: Record, seats: Sequence[int], first: Reviewed) -> None:
        """``first`` is the review of the first of the seats."""
        self._record = record
        self._reviewed = first
        names = clip_names([first.voice.names[seat] for seat in seats], 44 // len(seats) - 1)
        self._seats = dict(zip(names, seats, strict=True))
        super().__init__(list(self._seats))
        self._summary = Stage(self._paint_summary)
        self._moments = Menu(self._items(), self.column, click_selects=True)

    @property
    def _seat(self) -> int:
        return self._seats[self.tabs.value]

    @property
    def _moment(self) -> Moment | None:
        moments = self._reviewed.found.moments
        return moments[max(0, (self._moments.highlighted or 1) - 1)] if moments else None

    def compose_panel(self) -> ComposeResult:
        if len(self._seats) > 1:
            yield self.tabs
        yield self._summary
        yield self._moments

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"turn": len(self._seats) > 1, "play_on": bool(self._moment)}.get(action, True)

    def fit_panel(self, height: int) -> None:
        super().fit_panel(height)
        self._summary.styles.height = rows = len(self._summary_lines(self.column - 2))
        each = 3 if self.app.look.touch else 1
        tabs = each + 1 if len(self._seats) > 1 else 0
        self.panel.styles.height = tabs + rows + each * len(self._moments.items) + 5

    async def show_tab(self) -> None:
        self._reviewed = await review_of(self._record, self._seat)
        self._moments.highlighted = None
        self._moments.show(self._items())
        self.fit_panel(self.app.size.height)
        self._summary.refresh()
        self.refresh_bindings()

    def on_option_list_option_highlighted(self) -> None:
        self._summary.refresh()

    def _paint_summary(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "panel")
        for y, line in enumerate(self._summary_lines(canvas.width - 2)):
            canvas.spans(1, y, line)

    def _summary_lines(self, width: int) -> list[Spans]:
        """A short screen leaves out the chart, so that the moves are in view."""
        (view, voice, found) = self._reviewed
        height = self.app.size.height
        judged = f"{voice.names[self._seat]}. {verdict(found, view.rules)}"
        lines = paragraphs([judged], width, "gold bold")
        lines += paragraphs([explain_luck(found.luck, view.rules)], width, "soft")
        if height < 24:
            return lines
        return [*lines, *self._chart(width, 4 if height < 44 else 8)]

    def _chart(self, width: int, rows: int) -> list[Spans]:
        view, _, found = self._reviewed
        ahead = leads(view, self._seat)
        columns = squeezed(ahead, width - AXIS_WIDTH)
        step = max(1, min(4, (width - AXIS_WIDTH) // len(columns)))
        wide = [lead for lead in columns for _ in range(step)]
        marks = [(" ", "text")] * len(wide)
        for moment in (*found.moments, *filter(None, [self._moment])):
            column = min(len(wide) - 1, moment.number * len(wide) // len(ahead))
            marks[column] = "▲", PICKED if moment is self._moment else "bad bold"
        title = [("The lead, move by move", "aqua bold")]
        return [title, *lead_chart(wide, rows), [(" " * AXIS_WIDTH, "text"), *marks]]

    def _explain(self, moment: Moment) -> str:
        return explain_moment(moment, self._reviewed.view, self._reviewed.voice)

    def _items(self) -> list[MenuItem]:
        view, voice, found = self._reviewed
        width = min(28, (self.column - 3 - _NUMBER_WIDTH - _COST_WIDTH) // 2)

        def words(move: Move) -> str:
            if not isinstance(move, Ask):
                return "draw"
            ranks = voice.plural(move.rank)
            name = clip_names(voice.names, max(4, width - len(ranks) - 3))[move.target]
            return ranks if len(view.players) == 2 else f"{name}: {ranks}"

        def row(number: str, made: str, better: str, cost: str, *inks: str) -> Spans:
            cells = pad(number, _NUMBER_WIDTH), pad(made, width), pad(better, width), cost
            return list(zip(cells, inks, strict=True))

        items = [MenuItem(row("Move", "Played", "Better", "Cost", *["aqua bold"] * 4))]
        for order, moment in enumerate(found.moments):
            made = moment.decision.move
            best = moment.decision.best
            cost = moment.decision.cost
            cells = str(moment.number), words(made), words(best), amount(cost, view.rules)
            label = row(*cells, "soft", "text", "good", "text")
            items.append(MenuItem(label, f"show({order})", self._explain(moment)))
        return items if found.moments else [MenuItem([("No one move cost much.", "good")])]

    def action_show(self, order: int) -> None:
        moment = self._reviewed.found.moments[order]
        at = moment.decision.at, self._explain(moment)
        self.post_message(ReplayWanted(self._record, self._seat, at))

    def action_play_on(self) -> None:
        assert self._moment
        self.post_message(PracticeWanted(self._record, self._moment.number - 1, self._seat))
