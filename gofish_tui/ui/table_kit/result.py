"""The widget for the end of a deal or match, which shows the winner, the scores and any news."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from textual.geometry import NULL_REGION, Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.timer import Timer

from ..art.canvas import Canvas
from ..art.logo import large_word
from ..art.names import clip_names
from ..art.picture import text_picture
from ..art.spans import HIGHLIGHT_STYLE, Span, Spans, pad, width_of, wrap
from ..terminal.keyboard import now
from ..widgets.key_bar import LOW_PRIORITY
from . import keys
from .between_deals import BetweenDeals
from .podium import Finisher, Podium

_MAX_PANEL_WIDTH = 78
_MAX_NAME_CELLS = 24
_CONFETTI_SECONDS = 1.2
_CONFETTI_FRAME_SECONDS = 0.1
_NEXT_DEAL_LABELS = ("next deal", "rematch", "next opponent", "try again", "new game")


class ScoreRow(NamedTuple):
    """One line of the result, for a player or a team."""

    name: str
    won: bool
    score: str
    #: The total in the match, or "" outside a match.
    total: str = ""
    #: How many books this player won, for each heading in ``ResultView.book_headings``.
    books: tuple[int, ...] = ()


class ResultView(NamedTuple):
    headline: str = ""
    #: Whether the viewer has won.
    is_win: bool = False
    ends_match: bool = False
    #: The players for the podium, and the rows of scores. Both have the winner first.
    finishers: tuple[Finisher, ...] = ()
    rows: tuple[ScoreRow, ...] = ()
    #: The column headings for the table of books won: one for each rank, or for each set in
    #: Literature.
    book_headings: tuple[str, ...] = ()
    news: tuple[str, ...] = ()


class Result(BetweenDeals):
    BINDINGS = [
        *(
            keys.key("n", f"play_on('{each}')", each, tooltip="" if order else "Play on.")
            for order, each in enumerate(_NEXT_DEAL_LABELS)
        ),
        keys.go_to_binding(
            "d", "today", "today", "After the daily deal: par, the board and your days."
        ),
        keys.go_to_binding("r", "replay", "replay", "The replay."),
        keys.go_to_binding("c", "review", "review", "The coach's review."),
        *keys.BETWEEN_DEALS_BINDINGS[:2],
        replace(keys.COPY_BINDING, group=LOW_PRIORITY),
        *keys.BETWEEN_DEALS_BINDINGS[2:],
    ]

    result_view = reactive(ResultView(), init=False)
    #: The label of the key that starts another deal, which is one of ``_NEXT_DEAL_LABELS``.
    next_label = reactive("rematch", init=False, repaint=False, bindings=True)
    #: How far the confetti has fallen, from 0 to 1, or None if there is none.
    confetti_progress: reactive[float | None] = reactive(None, init=False)

    _confetti_timer: Timer | None = None

    class NextDealWanted(Message):
        pass

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "play_on":
            return parameters[0] == self.next_label and "next_deal" in self.allowed_actions
        return super().check_action(action, parameters)

    def action_play_on(self, label: str) -> None:
        self.action_next_deal()

    def action_next_deal(self) -> None:
        self.post_as_sender(self.NextDealWanted())

    def throw_confetti(self) -> None:
        began = now()

        def fall() -> None:
            self.confetti_progress = (now() - began) / _CONFETTI_SECONDS
            if self.confetti_progress >= 1:
                self.stop_confetti()

        self._confetti_timer = self.set_interval(_CONFETTI_FRAME_SECONDS, fall)

    def stop_confetti(self) -> None:
        self.confetti_progress = None
        if self._confetti_timer:
            self._confetti_timer.stop()

    def notice_row(self, size: Size, rows: int) -> int:
        """Put notices near the bottom, so that they do not hide "Game over" in the top line."""
        return self.prompt_place(size).y - 2

    def chat_place(self, size: Size) -> Region:
        space = self.free_region(size)
        rows = min(3 if space.height > 24 else 1, len(self.chat))
        return space.split_horizontal(-rows)[1] if rows else NULL_REGION

    def make_podium(self, width: int) -> Podium:
        return Podium(self.result_view.finishers, width)

    def paint(self, canvas: Canvas) -> None:
        if self.confetti_progress is not None:
            _paint_confetti(canvas, self.confetti_progress)
        space = self.free_region(canvas.size).shrink((0, 0, self.chat_place(canvas.size).height, 0))
        if self.result_view.finishers:
            self.paint_result(canvas, space)
        super().paint(canvas)

    def paint_result(self, canvas: Canvas, space: Region, *, with_scores: bool = True) -> None:
        ending = self.result_view
        width = min(space.width - 2, _MAX_PANEL_WIDTH)
        head = self.headline(space.width)
        rows = _score_lines(ending, width - 4) if with_scores else []
        for news in ending.news if with_scores else ():
            rows += wrap([(news, "aqua")], width - 4)
        podium = self.make_podium(space.width)
        spare = space.height - len(head) - len(rows)
        size, podium_rows = podium.fit_portraits(canvas.look, spare)
        margin = int(spare - podium_rows >= 3)
        spare -= podium_rows + 3 * margin
        banner = large_word("win" if ending.is_win else "end")
        above = banner.height + 1
        if not canvas.look.can_show_pictures or above > spare or banner.width > canvas.width:
            above = 0
        y = space.y + (spare - above) // 2
        if above:
            canvas.put(banner, (canvas.width - banner.width) // 2, y)
        for row, words in enumerate(head, y + above):
            canvas.draw_centred(row, words)
        stage = Region(space.x, y + above + len(head), space.width, podium_rows + margin)
        if size:
            podium.paint(canvas, stage, size)
        if rows:
            width = min(width, max(map(width_of, rows)) + 4)
            panel = Region((canvas.width - width) // 2, stage.bottom, width, len(rows) + 2 * margin)
            inside = canvas.panel(panel)
            for row, line in enumerate(rows, inside.y + margin):
                canvas.draw_centred(row, line, inside)

    def headline(self, width: int) -> list[list[Span]]:
        return wrap(
            [(f" {self.result_view.headline} ", HIGHLIGHT_STYLE)], min(width - 2, _MAX_PANEL_WIDTH)
        )


def _score_lines(ending: ResultView, width: int) -> list[Spans]:
    """Return a line for each player or team, after a heading if one is needed."""
    rows = ending.rows
    in_match = bool(rows[0].total)
    columns = [["this deal" if in_match else "", *(row.score for row in rows)]]
    if in_match:
        columns.insert(0 if ending.ends_match else 1, ["total", *(row.total for row in rows)])
    widths = [max(map(len, column)) + 2 for column in columns]
    names = clip_names([row.name for row in rows], min(_MAX_NAME_CELLS, width - 2 - sum(widths)))
    name_width = max(width_of([(name, "")]) for name in names)
    marks = [" ", *("►" if row.won else " " for row in rows)]
    styles = ["soft", *("gold bold" if row.won else "text" for row in rows)]
    lines: list[list[Span]] = [
        [(f"{mark} {pad(name, name_width)}" + "".join(map(str.rjust, cells, widths)), style)]
        for mark, name, style, *cells in zip(marks, ("", *names), styles, *columns, strict=True)
    ]
    grid = _book_grid(ending)
    fits = width_of(lines[0]) + 1 + width_of(grid[0]) <= width
    if ending.book_headings and fits and not ending.ends_match:
        return [[*line, (" ", "text"), *more] for line, more in zip(lines, grid, strict=True)]
    return [*lines] if in_match else [*lines[1:]]


def _book_grid(ending: ResultView) -> list[Spans]:
    """Return a grid with a column for each kind of book, and a dot for each book won."""
    width = max(map(len, ending.book_headings), default=0) + 1
    width = max(3, width)
    grid: list[Spans] = [[(heading.rjust(width), "soft") for heading in ending.book_headings]]
    for row in ending.rows:
        dots = (("●" * count, "aqua") if count else ("·", "soft") for count in row.books)
        grid.append([(text.rjust(width), style) for text, style in dots])
    return grid


def _paint_confetti(canvas: Canvas, progress: float) -> None:
    """Draw falling confetti. It is kept sparse, since each piece means another row to send."""
    rng = Random(canvas.width)
    for _ in range(canvas.width // 4):
        x = rng.randrange(canvas.width)
        start = -rng.random() / 2
        speed = rng.uniform(1.5, 2)
        piece = (rng.choice("♣♦♥♠*"), rng.choice(("gold", "aqua", "good", "bad")))
        if 0 < (y := int((start + progress * speed) * canvas.height)) < canvas.height - 2:
            canvas.put(text_picture((piece,), canvas.look), x, y)
