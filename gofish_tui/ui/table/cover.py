"""What hides the cards while a shared keyboard changes hands."""

from textual.geometry import Region

from gofish_tui.words.move_log import since_last_move

from ..art.canvas import Canvas
from ..art.portraits import largest_portrait, portrait
from ..art.spans import width_of
from ..scene import Scene
from .log_panel import entry_spans, panel, wrapped


def paint_cover(canvas: Canvas, space: Region, scene: Scene, seat: int) -> None:
    """Made from the public view, since the last player may still be looking."""
    canvas.spot(space, "enter")
    title = [("Pass the keyboard to ", "text bold"), (scene.voice.names[seat], "gold bold")]
    news = scene.entries[since_last_move(scene.entries, seat) :]
    lines = wrapped(map(entry_spans, news), min(space.width - 6, 72))
    size = largest_portrait(canvas.look, space.width, space.height - min(len(lines), 8) - 5) or (
        0,
        0,
    )
    lines = lines[-(space.height - size[1] - 4) :]
    top = space.y + (space.height - size[1] - len(lines) - 4) // 2
    if size[0]:
        canvas.put(portrait(scene.faces[seat], size, "glad"), (canvas.width - size[0]) // 2, top)
    width = min(space.width, max(map(width_of, [title, *lines])) + 4)
    inside = panel(
        canvas, Region((canvas.width - width) // 2, top + size[1], width, len(lines) + 4)
    )
    canvas.centre(inside.y + 1, title, inside)
    for y, line in enumerate(lines, inside.y + 3):
        canvas.spans(inside.x + 1, y, line)
