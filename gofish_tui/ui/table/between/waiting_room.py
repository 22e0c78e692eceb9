"""Before the first deal: who has come, and how to bring the others."""

from functools import lru_cache

from textual.geometry import Region

from gofish_tui.tables.values.link import Update

from ...art.canvas import Canvas
from ...art.names import clip_names
from ...art.picture import Picture, from_pixels
from ...art.portraits import SMALL, empty_seat, largest_portrait, portrait
from ...art.spans import Spans, pad, wrap
from ..pieces.chat import paint_chat

_WORDS_WIDTH = 44


def paint_waiting_room(
    canvas: Canvas, space: Region, update: Update, command: str, link: str
) -> None:
    if update.chat:
        space, talk = space.split_horizontal(-min(3, len(update.chat)))
        paint_chat(canvas, talk, update.chat)
    code = _qr_code(link) if link and canvas.look.pictures and not canvas.look.touch else None
    width = min(space.width, 132)
    space = Region((canvas.width - width) // 2, space.y, width, space.height)
    if code and code.height <= space.height and code.width + _WORDS_WIDTH <= width:
        space, right = space.split_vertical(-code.width - 1)
        canvas.put(code, right.x, right.y + (right.height - code.height) // 2)
    words = _invitation(update, command, link, min(space.width, 76) - 4)
    spare = space.height - len(words) - 1
    size = largest_portrait(canvas.look, space.width // len(update.seats) - 1, min(spare - 3, 8))
    rows = size[1] + 2 if size else len(update.seats)
    top = space.y + max(0, spare - rows) // 2
    _paint_seats(canvas, Region(space.x, top, space.width, rows), update, size)
    width = min(space.width - 2, 74)
    inside = canvas.panel(
        Region(
            space.x + (space.width - width) // 2, top + rows + (spare > rows), width, len(words)
        ),
    )
    canvas.spot(inside, "copy")
    for y, line in enumerate(words, inside.y):
        canvas.centre(y, line, inside)


def _invitation(update: Update, command: str, link: str, width: int) -> list[Spans]:
    kind = "public" if update.public else "private"
    lines: list[Spans] = [
        [("Waiting for players", "text bold")],
        [(f"This table is {kind}. Its code is ", "text"), (update.code or "", "gold bold")],
    ]
    if link:
        lines += [[("Send a friend this link:", "soft")], *wrap([(link, "aqua bold")], width)]
    if command:
        how = "Or, from a terminal:" if link else "Send a friend this command:"
        lines += [[(how, "soft")], *wrap([(command, "aqua bold")], width)]
    return lines


def _paint_seats(
    canvas: Canvas, space: Region, update: Update, size: tuple[int, int] | None
) -> None:
    slot = min(space.width // len(update.seats), (size or SMALL)[0] + 6)
    names = clip_names([seat.name for seat in update.seats], slot - 1 if size else 22)
    left = space.x + (space.width - slot * len(names)) // 2
    for number, (seat, name) in enumerate(zip(update.seats, names, strict=True)):
        is_open = seat.presence == "open"
        title = ("open seat", "soft") if is_open else (name, "text bold")
        kind = "you" if number in update.mine else f"{seat.level} bot" if seat.level else ""
        kind = "away" if seat.presence == "away" else kind
        if size is None:
            line = [
                (f"{number + 1}  ", "soft"),
                (pad(title[0], 22), title[1]),
                (pad(kind, 10), "aqua"),
            ]
            canvas.centre(space.y + number, line, space)
            continue
        column = Region(left + number * slot, space.y, slot, space.height)
        picture = empty_seat(size, canvas.look) if is_open else portrait(seat.face, size, "glad")
        canvas.put(picture, column.x + (slot - size[0]) // 2, column.y)
        canvas.centre(column.y + size[1], [title], column)
        canvas.centre(column.y + size[1] + 1, [(kind, "aqua")], column)
        if number in update.mine:
            canvas.spot(column, "go_to('face')")


@lru_cache(maxsize=32)
def _qr_code(link: str) -> Picture:
    import segno  # only a server with a browser door needs it

    modules = segno.make(link, error="L", micro=False).matrix_iter(border=2)
    return from_pixels([[0x000000 if dark else 0xFFFFFF for dark in row] for row in modules])
