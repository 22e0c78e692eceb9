"""What hides the cards while a shared keyboard changes hands."""

from collections.abc import Sequence

from textual.geometry import Region

from gofish_tui.cardplay.log import since_last_move

from ...art import cards
from ...art.canvas import Canvas
from ...art.portraits import SMALL, largest_portrait, portrait
from ...art.signs import sign
from ...art.spans import Spans, width_of, wrap
from ...scene import Scene
from ..pieces.log import entry_spans


def paint_cover(canvas: Canvas, space: Region, scene: Scene) -> None:
    """Made from the public view, since the last player may still be looking."""
    seat = scene.view.turn or 0
    canvas.spot(space, "lift_cover")
    title = [("Pass the keyboard to ", "text bold"), (scene.voice.names[seat], "gold bold")]
    news = scene.entries[since_last_move(scene.entries, seat) :]
    if scene.voice.deck == "pictures" and canvas.look.pictures:
        people = (each for n, each in enumerate(scene.seats) if n != seat and not each.level)
        others = [each.face for each in people]
        _paint_in_pictures(canvas, space, scene.seats[seat].face, others, title)
        return
    lines = [line for each in news for line in wrap(entry_spans(each), min(space.width - 6, 72), 2)]
    size = largest_portrait(canvas.look, space.width, space.height - min(len(lines), 8) - 5) or (
        0,
        0,
    )
    lines = lines[-(space.height - size[1] - 4) :]
    top = space.y + (space.height - size[1] - len(lines) - 4) // 2
    if size[0]:
        canvas.put(
            portrait(scene.seats[seat].face, size, "glad"), (canvas.width - size[0]) // 2, top
        )
    width = min(space.width, max(map(width_of, [title, *lines])) + 4)
    inside = canvas.panel(Region((canvas.width - width) // 2, top + size[1], width, len(lines) + 4))
    canvas.centre(inside.y + 1, title, inside)
    for y, line in enumerate(lines, inside.y + 3):
        canvas.spans(inside.x + 1, y, line)


def _paint_in_pictures(
    canvas: Canvas, space: Region, face: str, others: Sequence[str], title: Spans
) -> None:
    """An arrow to the next face, with a finger on it. Beneath are those who must look away."""
    look = canvas.look
    size = largest_portrait(look, space.width - 20, space.height - 8) or SMALL
    x = (canvas.width - size[0]) // 2
    y = space.y + 2 + (space.height - size[1] - 7) // 2
    canvas.centre(y - 2, title)
    canvas.put(cards.halo(*size, "chip", look), x - 1, y)
    canvas.put(portrait(face, size, "glad"), x, y)
    arrow = sign("arrow", look, "gold")
    finger = sign("finger left", look)
    canvas.put(arrow, x - arrow.width - 3, y + (size[1] - arrow.height) // 2)
    canvas.put(finger, x + size[0], y + (size[1] - finger.height) // 2)
    hide = sign("hide", look)
    faces = others[: (canvas.width - 2) // (SMALL[0] + 1) - 1]
    left = (canvas.width - hide.width - (SMALL[0] + 1) * len(faces)) // 2
    for picture in (*(portrait(each, SMALL) for each in faces), hide):
        canvas.put(picture, left, y + size[1] + 1)
        left += picture.width + 1
