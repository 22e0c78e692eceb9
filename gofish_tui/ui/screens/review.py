"""The coach's review of a game. Each costly move opens the replay at its moment."""

from collections.abc import Sequence

from textual.app import ComposeResult

from gofish_tui.bots.coach import Moment, Review, review
from gofish_tui.engine import Game
from gofish_tui.tables.values.setup import read_deck
from gofish_tui.words.coaching import describe_moment, explain_luck, explain_moment, verdict
from gofish_tui.words.phrases import Voice, shown_names
from gofish_tui.words.story import leads, turning_point

from ..art.canvas import Canvas
from ..art.charts import AXIS_WIDTH, lead_chart, squeezed
from ..art.names import clip_names
from ..art.spans import Spans, pad
from ..messages import Record, ReplayWanted
from ..widgets.menu import Menu, MenuItem
from ..widgets.stage import Stage
from ..widgets.text import paragraphs
from .tabbed import Tabbed


class ReviewScreen(Tabbed):
    DEFAULT_CSS = "ReviewScreen Menu { height: 1fr; margin-top: 1; }"
    HEADING = "The coach's review"
    MAX_WIDTH = 90

    def __init__(self, record: Record, seats: Sequence[int]) -> None:
        self._record, self._game = record, Game.from_record(record)
        self._voice = Voice(
            clip_names(shown_names(self._game.players)), None, deck=read_deck(record.get("cards"))
        )
        self._seats = dict(
            zip(
                clip_names([self._voice.names[s] for s in seats], 44 // len(seats) - 1),
                seats,
                strict=True,
            )
        )
        super().__init__(list(self._seats))
        self._found: Review = review(self._game.view(seats[0]))
        self._summary, self._moments = Stage(self._paint_summary), Menu(self._items(), self.column)

    @property
    def _seat(self) -> int:
        return self._seats[self.tabs.value]

    def compose_panel(self) -> ComposeResult:
        if len(self._seats) > 1:
            yield self.tabs
        yield self._summary
        yield self._moments

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or len(self._seats) > 1

    def fit_panel(self, height: int) -> None:
        super().fit_panel(height)
        self._summary.styles.height = rows = len(self._summary_lines(self.column - 2))
        each = 3 if self.app.look.touch else 1
        tabs = each + 1 if len(self._seats) > 1 else 0
        self.panel.styles.height = tabs + rows + each * len(self._moments.items) + 5

    async def show_tab(self) -> None:
        self._found = review(self._game.view(self._seat))
        self._moments.highlighted = None
        self._moments.show(self._items())
        self.fit_panel(self.app.size.height)
        self._summary.redraw()

    def on_option_list_option_highlighted(self) -> None:
        self._summary.redraw()

    def _paint_summary(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "panel")
        for y, line in enumerate(self._summary_lines(canvas.width - 2)):
            canvas.spans(1, y, line)

    def _summary_lines(self, width: int) -> list[Spans]:
        view, height = self._game.view(self._seat), self.app.size.height
        lines = paragraphs(
            [f"{self._voice.names[self._seat]}. {verdict(self._found, view.rules)}"],
            width,
            "gold bold",
        )
        lines += paragraphs([explain_luck(self._found, view.rules)], width)
        if height >= 24:
            lines += paragraphs(filter(None, [turning_point(view, self._voice)]), width, "soft")
        ahead = leads(view, self._seat)
        columns = squeezed(ahead, width - AXIS_WIDTH)
        step = max(1, min(4, (width - AXIS_WIDTH) // len(columns)))
        legend = (
            [("▲", "bad bold"), (" marks a costly move.", "soft")] if self._found.moments else []
        )
        lines.append([("The lead, move by move. ", "aqua bold"), *legend])
        wide = [lead for lead in columns for _ in range(step)]
        lines += lead_chart(wide, 2 if height < 24 else 4 if height < 34 else 8)
        marks = [(" ", "text")] * len(wide)
        notes = self._found.moments
        for note in (*notes, *notes[self._moments.highlighted or 0 :][:1]):
            column = min(len(wide) - 1, note.number * len(wide) // len(ahead))
            chosen = marks[column][0] == "▲" and note is notes[self._moments.highlighted or 0]
            marks[column] = "▲", "ink bold on chip" if chosen else "bad bold"
        return [*lines, [(" " * AXIS_WIDTH, "text"), *marks]]

    def _explain(self, moment: Moment) -> str:
        return explain_moment(moment, self._game.view(self._seat), self._voice)

    def _items(self) -> list[MenuItem]:
        items = []
        for order, moment in enumerate(self._found.moments):
            finding = describe_moment(moment, self._game.rules, self._voice)
            label = [(pad(f"Move {moment.number}", 9), "soft"), (finding, "text")]
            items.append(MenuItem(label, f"show({order})", self._explain(moment)))
        return items or [MenuItem([("No one move cost much.", "good")])]

    def action_show(self, order: int) -> None:
        moment = self._found.moments[order]
        self.post_message(
            ReplayWanted(self._record, self._seat, (moment.decision.at, self._explain(moment)))
        )
