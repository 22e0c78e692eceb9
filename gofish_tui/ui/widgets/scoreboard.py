"""The scores beside a large table."""

from gofish_tui.words.phrases import book_name

from ..art.canvas import Canvas
from ..art.names import clip_names
from ..art.spans import pad
from ..scene import Scene
from ..score_sheet import lead_lines
from .painted import Painted


class Scoreboard(Painted[Scene]):
    def paint(self, canvas: Canvas, state: Scene) -> None:
        view, match = state.view, state.match
        x, y, width, height = canvas.box(canvas.region).shrink((0, 1, 0, 1))
        canvas.spot(canvas.region, "scores")
        canvas.titles(canvas.region, [("Score", "text bold")])
        books = [len(state.books(seat)) for seat in range(len(view.players))]
        columns = {f"{book_name(view.rules)}s": books}
        if view.rules.joker_bonus:
            columns["bonus"] = [
                score - laid for score, laid in zip(view.scores, books, strict=True)
            ]
            columns["points"] = list(view.scores)
        if match.target:
            counts_now = view.over or view.rules.match_counts == "points"
            columns["match"] = list((match.after(view.scores) if counts_now else match).totals)
        room = width - 8 * len(columns)
        lines = [[(" " * room + "".join(f"{name:>8}" for name in columns), "soft")]]
        for seat, name in enumerate(clip_names(state.voice.names, room)):
            numbers = "".join(f"{column[seat]:>8}" for column in columns.values())
            ink = "text bold" if seat == state.home else "text"
            lines.append([(pad(name, room), ink), (numbers, "gold")])
        if (spare := height - len(lines)) >= 7:
            lines += [[], *lead_lines(state, width, reach=(spare - 3) // 2)]
        for row, line in enumerate(lines[:height]):
            canvas.spans(x, y + row, line, width)
