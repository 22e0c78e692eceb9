"""The waiting room before the first deal, which shows who has joined and how to invite others."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import NULL_REGION, Region, Size
from textual.message import Message
from textual.reactive import reactive

from gofish_tui.tables.values.link import SeatStatus

from ..art.canvas import Canvas
from ..art.names import clip_names
from ..art.picture import Picture, from_pixels
from ..art.portraits import SMALL_FACE, empty_seat, largest_portrait, portrait
from ..art.spans import Spans, pad, wrap
from . import keys
from .between_deals import BetweenDeals

#: The least width that the seats and the instructions need beside a QR code.
_MIN_WIDTH_BESIDE_QR_CODE = 42
_MAX_ROOM_WIDTH = 132
_PANEL_WIDTH = 74
_COLUMNS_BETWEEN_TEAMS = 4
#: If possible, keep this many rows free above the QR code, so that a long notice does not cover the
#: code.
_ROWS_ABOVE_QR_CODE = 2


class Seating(NamedTuple):
    """The seats that the waiting room shows."""

    seats: tuple[SeatStatus, ...] = ()
    #: The viewer's own seats.
    own_seats: tuple[int, ...] = ()
    has_teams: bool = False


class Invitation(NamedTuple):
    code: str = ""
    public: bool = False
    link: str = ""
    ssh_command: str = ""
    #: Whether the tunnel that friends connect through is working, or None if there is no tunnel.
    tunnel_is_up: bool | None = None


class _RoomLayout(NamedTuple):
    #: The region for the seats and the instructions.
    main: Region
    chat: Region
    qr_code: Picture | None
    qr_column: Region
    #: The region for the link and the command, when they are too long to go beside the QR code.
    links_row: Region


class WaitingRoom(BetweenDeals):
    BINDINGS = [
        keys.key("enter", "start", "start", tooltip="Deal now, with bots in the open seats."),
        keys.COPY_BINDING,
        *keys.BETWEEN_DEALS_BINDINGS,
    ]

    seating = reactive(Seating(), init=False)
    invitation = reactive(Invitation(), init=False)

    class StartWanted(Message):
        pass

    def action_start(self) -> None:
        self.post_as_sender(self.StartWanted())

    def chat_place(self, size: Size) -> Region:
        return self._room_layout(size).chat

    @property
    def _link_and_command(self) -> tuple[str, str]:
        """The link and the ssh command for joining.

        Both are "" while the tunnel is down, since they may be different when it is back.
        """
        invitation = self.invitation
        if invitation.tunnel_is_up is False:
            return "", ""
        return invitation.link, invitation.ssh_command

    def _room_layout(self, size: Size) -> _RoomLayout:
        link, _ = self._link_and_command
        look = self.look
        space = self.free_region(size)
        width = min(space.width, _MAX_ROOM_WIDTH)
        space = Region((size.width - width) // 2, space.y, width, space.height)
        code = _qr_code(link) if link and look.can_show_pictures and not look.touch else None
        if code and (code.height > space.height or code.width + _MIN_WIDTH_BESIDE_QR_CODE > width):
            code = None
        links = list(filter(None, self._link_and_command))
        links_row = NULL_REGION
        column = NULL_REGION
        chat = NULL_REGION
        if code and _should_put_links_below(links, space, code):
            space, links_row = space.split_horizontal(-len(links))
        if code:
            space, column = space.split_vertical(-code.width - 1)
        if self.chat:
            space, chat = space.split_horizontal(-min(3, len(self.chat)))
        return _RoomLayout(
            main=space, chat=chat, qr_code=code, qr_column=column, links_row=links_row
        )

    def paint(self, canvas: Canvas) -> None:
        plan = self._room_layout(canvas.size)
        link, command = self._link_and_command
        width = _instructions_width(plan.main.width)
        words = _heading_lines(self.invitation, width)
        if plan.links_row:
            _paint_link_and_command(
                canvas, plan.links_row, list(filter(None, self._link_and_command))
            )
            words += _send_link_prompt_lines(command, width)
        else:
            words += _link_and_command_lines(command, link, width)
        if self.invitation.tunnel_is_up is not None:
            words += wrap(_tunnel_status_spans(self.invitation.tunnel_is_up), width)
        if plan.qr_code:
            spare = plan.qr_column.height - plan.qr_code.height
            top = plan.qr_column.y + max(spare // 2, min(spare, _ROWS_ABOVE_QR_CODE))
            canvas.put(plan.qr_code, plan.qr_column.x, top)
        if self.seating.seats:
            _paint_seats_and_instructions(canvas, plan.main, self.seating, words)
        super().paint(canvas)


def _instructions_width(column: int) -> int:
    return min(column - 2, _PANEL_WIDTH) - 2


def _should_put_links_below(links: list[str], space: Region, code: Picture) -> bool:
    """Return whether to put the link and command below the QR code, where they need not wrap.

    A wrapped link cannot be clicked or selected.
    """
    longest = max(map(len, links))
    fits_beside = longest <= _instructions_width(space.width - code.width - 1)
    fits_below = longest <= space.width and code.height + len(links) <= space.height
    return fits_below and not fits_beside


def _paint_link_and_command(canvas: Canvas, links_row: Region, links: list[str]) -> None:
    width = min(max(map(len, links)) + 4, links_row.width)
    inside = canvas.panel(
        Region(links_row.x + (links_row.width - width) // 2, links_row.y, width, len(links))
    )
    canvas.add_click_area(inside, "copy")
    for y, way in enumerate(links, links_row.y):
        canvas.draw_centred(y, [(way, "aqua bold")], links_row)


def _paint_seats_and_instructions(
    canvas: Canvas, space: Region, seating: Seating, words: list[Spans]
) -> None:
    spare = space.height - len(words) - 1
    slot = (space.width - _COLUMNS_BETWEEN_TEAMS * seating.has_teams) // len(seating.seats)
    size = largest_portrait(canvas.look, slot - 1, min(spare - 3, 8))
    rows = size[1] + 2 if size else len(seating.seats)
    top = space.y + max(0, spare - rows) // 2
    _paint_seats(canvas, Region(space.x, top, space.width, rows), seating, size)
    width = min(space.width - 2, _PANEL_WIDTH)
    inside = canvas.panel(
        Region(
            space.x + (space.width - width) // 2, top + rows + (spare > rows), width, len(words)
        ),
    )
    canvas.add_click_area(inside, "copy")
    for y, line in enumerate(words, inside.y):
        canvas.draw_centred(y, line, inside)


def _heading_lines(invitation: Invitation, width: int) -> list[Spans]:
    kind = "public" if invitation.public else "private"
    code = [(f"This table is {kind}. Its code is ", "text"), (invitation.code, "gold bold")]
    return [[("Waiting for players", "text bold")], *wrap(code, width)]


def _link_and_command_lines(command: str, link: str, width: int) -> list[Spans]:
    lines: list[Spans] = []
    if link:
        lines += [[("Send a friend this link:", "soft")], *wrap([(link, "aqua bold")], width)]
    if command:
        how = "Or, from a terminal:" if link else "Send a friend this command:"
        lines += [[(how, "soft")], *wrap([(command, "aqua bold")], width)]
    return lines


def _send_link_prompt_lines(command: str, width: int) -> list[Spans]:
    what = "the link below, or the command for a terminal" if command else "the link below"
    return [*wrap([(f"Send a friend {what}.", "soft")], width)]


def _tunnel_status_spans(is_up: bool) -> Spans:
    if not is_up:
        return [("The tunnel is down. The link will be here when it is back.", "bad bold")]
    return [("The tunnel is up.", "good")]


def _paint_seats(
    canvas: Canvas, space: Region, seating: Seating, size: tuple[int, int] | None
) -> None:
    """Draw the seats, with teams side by side or one above the other."""
    count = len(seating.seats)
    gap = _COLUMNS_BETWEEN_TEAMS * seating.has_teams
    slot = min((space.width - gap) // count, (size or SMALL_FACE)[0] + 6)
    names = clip_names([seat.name for seat in seating.seats], slot - 1 if size else 22)
    left = space.x + (space.width - slot * count - gap) // 2
    numbers = sorted(range(count), key=lambda number: number % 2 * seating.has_teams)
    if size and gap:
        canvas.draw_text(left + slot * count // 2 + 1, space.y + size[1] // 2, "vs", "gold bold")
    for order, number in enumerate(numbers):
        seat = seating.seats[number]
        name = names[number]
        is_open = seat.presence == "open"
        title = ("open seat", "soft") if is_open else (name, "text bold")
        kind = "you" if number in seating.own_seats else f"{seat.level} bot" if seat.level else ""
        kind = "away" if seat.presence == "away" else kind
        if size is None:
            line = [
                (f"Team {number % 2 + 1}  " if gap else f"{number + 1}  ", "soft"),
                (pad(title[0], 22), title[1]),
                (pad(kind, 10), "aqua"),
            ]
            canvas.draw_centred(space.y + order, line, space)
            continue
        column = Region(left + order * slot + number % 2 * gap, space.y, slot, space.height)
        picture = empty_seat(size, canvas.look) if is_open else portrait(seat.face, size, "glad")
        canvas.put(picture, column.x + (slot - size[0]) // 2, column.y)
        canvas.draw_centred(column.y + size[1], [title], column)
        canvas.draw_centred(column.y + size[1] + 1, [(kind, "aqua")], column)
        if number in seating.own_seats:
            canvas.add_click_area(column, "go_to('face')")


@lru_cache(maxsize=32)
def _qr_code(link: str) -> Picture:
    import segno  # imported late, since only a server for browsers shows QR codes

    modules = segno.make(link, error="L", micro=False).matrix_iter(border=2)
    return from_pixels([[0x000000 if dark else 0xFFFFFF for dark in row] for row in modules])
