"""Before the first deal: who has come, and how to bring the others."""

from functools import lru_cache

from textual.geometry import Region

from gofish_tui.tables.sessions.hosted import TUNNEL_DOWN
from gofish_tui.tables.values.link import Update

from ...art.canvas import Canvas
from ...art.names import clip_names
from ...art.picture import Picture, from_pixels
from ...art.portraits import SMALL, empty_seat, largest_portrait, portrait
from ...art.spans import Spans, pad, wrap
from ..pieces.chat import paint_chat

#: The least that the seats and words need, beside a QR code.
_WORDS_WIDTH = 42
_MAX_WIDTH = 132
_PANEL_WIDTH = 74
#: A long notice runs on from the top line into these, and must not hide the QR code.
_NOTICE_ROWS = 2


def paint_waiting_room(
    canvas: Canvas, space: Region, update: Update, command: str, link: str, tunnel_note: str = ""
) -> None:
    if tunnel_note == TUNNEL_DOWN:  # it may come back with another link
        command = link = ""
    width = min(space.width, _MAX_WIDTH)
    space = Region((canvas.width - width) // 2, space.y, width, space.height)
    code = _qr_code(link) if link and canvas.look.pictures and not canvas.look.touch else None
    if code and (code.height > space.height or code.width + _WORDS_WIDTH > width):
        code = None
    ways = [way for way in (link, command) if way]
    ways_are_below = code is not None and _belong_below(ways, space, code)
    if ways_are_below:
        space, strip = space.split_horizontal(-len(ways))
        _paint_ways(canvas, strip, ways)
    if code:
        space, right = space.split_vertical(-code.width - 1)
        spare = right.height - code.height
        canvas.put(code, right.x, right.y + max(spare // 2, min(spare, _NOTICE_ROWS)))
    if update.chat:
        space, talk = space.split_horizontal(-min(3, len(update.chat)))
        paint_chat(canvas, talk, update.chat)
    width = _words_width(space.width)
    words = _heading(update, width)
    words += _pointer_to_ways(command, width) if ways_are_below else _ways(command, link, width)
    if tunnel_note:
        words += wrap(_tunnel_state(tunnel_note), width)
    _paint_seats_and_words(canvas, space, update, words)


def _words_width(column: int) -> int:
    return min(column - 2, _PANEL_WIDTH) - 2


def _belong_below(ways: list[str], space: Region, code: Picture) -> bool:
    """A link that is broken over two lines can be neither clicked nor selected whole."""
    longest = max(map(len, ways))
    fits_beside = longest <= _words_width(space.width - code.width - 1)
    fits_below = longest <= space.width and code.height + len(ways) <= space.height
    return fits_below and not fits_beside


def _paint_ways(canvas: Canvas, strip: Region, ways: list[str]) -> None:
    width = min(max(map(len, ways)) + 4, strip.width)
    inside = canvas.panel(Region(strip.x + (strip.width - width) // 2, strip.y, width, len(ways)))
    canvas.spot(inside, "copy")
    for y, way in enumerate(ways, strip.y):
        canvas.centre(y, [(way, "aqua bold")], strip)


def _paint_seats_and_words(
    canvas: Canvas, space: Region, update: Update, words: list[Spans]
) -> None:
    spare = space.height - len(words) - 1
    size = largest_portrait(canvas.look, space.width // len(update.seats) - 1, min(spare - 3, 8))
    rows = size[1] + 2 if size else len(update.seats)
    top = space.y + max(0, spare - rows) // 2
    _paint_seats(canvas, Region(space.x, top, space.width, rows), update, size)
    width = min(space.width - 2, _PANEL_WIDTH)
    inside = canvas.panel(
        Region(
            space.x + (space.width - width) // 2, top + rows + (spare > rows), width, len(words)
        ),
    )
    canvas.spot(inside, "copy")
    for y, line in enumerate(words, inside.y):
        canvas.centre(y, line, inside)


def _heading(update: Update, width: int) -> list[Spans]:
    kind = "public" if update.public else "private"
    code = [(f"This table is {kind}. Its code is ", "text"), (update.code or "", "gold bold")]
    return [[("Waiting for players", "text bold")], *wrap(code, width)]


def _ways(command: str, link: str, width: int) -> list[Spans]:
    lines: list[Spans] = []
    if link:
        lines += [[("Send a friend this link:", "soft")], *wrap([(link, "aqua bold")], width)]
    if command:
        how = "Or, from a terminal:" if link else "Send a friend this command:"
        lines += [[(how, "soft")], *wrap([(command, "aqua bold")], width)]
    return lines


def _pointer_to_ways(command: str, width: int) -> list[Spans]:
    what = "the link below, or the command for a terminal" if command else "the link below"
    return [*wrap([(f"Send a friend {what}.", "soft")], width)]


def _tunnel_state(note: str) -> Spans:
    if note == TUNNEL_DOWN:
        return [("The tunnel is down. The link will be here when it is back.", "bad bold")]
    return [("The tunnel is up.", "good")]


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
