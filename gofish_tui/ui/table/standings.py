"""The scores beside a large table."""

from textual.geometry import Region

from gofish_tui.words.phrases import book_name
from gofish_tui.words.story import leads

from ..art.canvas import Canvas
from ..art.charts import AXIS_WIDTH, lead_chart, squeezed
from ..art.spans import Spans, pad
from ..scene import Scene
from .log_panel import panel


def paint_standings(canvas: Canvas, space: Region, scene: Scene) -> int:
    """Returns how many rows it took."""
    view, match, width = scene.view, scene.match, space.width - 2
    books = [len(scene.books(seat)) for seat in range(len(view.players))]
    columns = {f"{book_name(view.rules)}s": books}
    if view.rules.joker_bonus:
        columns["bonus"] = [score - laid for score, laid in zip(view.scores, books, strict=True)]
        columns["points"] = list(view.scores)
    if match.target:
        counts_now = view.over or view.rules.match_counts == "points"
        earned = match.earned(view.scores) if counts_now else [0] * len(books)
        columns["match"] = [total + more for total, more in zip(match.totals, earned, strict=True)]
    room = width - 7 * len(columns)
    lines: list[Spans] = []
    for seat, name in enumerate(scene.names(room)):
        numbers = "".join(f"{column[seat]:>7}" for column in columns.values())
        lines.append(
            [(pad(name, room), "text bold" if seat == scene.home else "text"), (numbers, "gold")]
        )
    if space.height >= 32 and any(ahead := leads(view, scene.home)):
        whose = "Your" if scene.voice.you == scene.home else f"{scene.voice.names[scene.home]}'s"
        lines += [
            [],
            [(f"{whose} lead", "soft")],
            *lead_chart(squeezed(ahead, width - AXIS_WIDTH), 2),
        ]
    region = space.split_horizontal(len(lines) + 2)[0]
    inside = panel(canvas, region, "Score", [("".join(f"{name:>7}" for name in columns), "soft")])
    canvas.spot(region, "scores")
    for y, line in enumerate(lines, inside.y):
        canvas.spans(inside.x, y, line, width)
    return region.height
