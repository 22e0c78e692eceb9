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
_WORDS_WIDTH = 42
_MAX_WIDTH = 132
_PANEL_WIDTH = 74
_TEAM_GAP = 4
#: The rows kept free above the QR code if possible, so that a long notice does not hide it.
_NOTICE_ROWS = 2


class Company(NamedTuple):
    """The seats that the waiting room shows."""

    seats: tuple[SeatStatus, ...] = ()
    #: The viewer's own seats.
    own_seats: tuple[int, ...] = ()
    has_teams: bool = False


class Invitation(NamedTuple):
    code: str = ""
    public: bool = False
    link: str = ""
    command: str = ""
    #: Whether the tunnel that friends connect through is working, or None if there is no tunnel.
    tunnel_is_up: bool | None = None


class _Plan(NamedTuple):
    #: The region for the seats and the instructions.
    main: Region
    chat: Region
    qr_code: Picture | None
    qr_column: Region
    #: The region for the link and the command, when they are too long to go beside the QR code.
    strip: Region


class WaitingRoom(BetweenDeals):
    BINDINGS = [
        keys.key("enter", "start", "start", use="Deal now, with bots in the open seats."),
        keys.COPY,
        *keys.BETWEEN_DEALS,
    ]

    company = reactive(Company(), init=False)
    invitation = reactive(Invitation(), init=False)

    class Started(Message):
        pass

    def action_start(self) -> None:
        self.announce(self.Started())

    def chat_place(self, size: Size) -> Region:
        return self._plan(size).chat

    @property
    def _ways(self) -> tuple[str, str]:
        """The link and the ssh command for joining.

        Both are "" while the tunnel is down, since they may be different when it is back.
        """
        invitation = self.invitation
        if invitation.tunnel_is_up is False:
            return "", ""
        return invitation.link, invitation.command

    def _plan(self, size: Size) -> _Plan:
        link, _ = self._ways
        look = self.look
        space = self.space(size)
        width = min(space.width, _MAX_WIDTH)
        space = Region((size.width - width) // 2, space.y, width, space.height)
        code = _qr_code(link) if link and look.pictures and not look.touch else None
        if code and (code.height > space.height or code.width + _WORDS_WIDTH > width):
            code = None
        ways = list(filter(None, self._ways))
        strip = NULL_REGION
        column = NULL_REGION
        chat = NULL_REGION
        if code and _belong_below(ways, space, code):
            space, strip = space.split_horizontal(-len(ways))
        if code:
            space, column = space.split_vertical(-code.width - 1)
        if self.chat:
            space, chat = space.split_horizontal(-min(3, len(self.chat)))
        return _Plan(main=space, chat=chat, qr_code=code, qr_column=column, strip=strip)

    def paint(self, canvas: Canvas) -> None:
        plan = self._plan(canvas.size)
        link, command = self._ways
        width = _words_width(plan.main.width)
        words = _heading(self.invitation, width)
        if plan.strip:
            _paint_ways(canvas, plan.strip, list(filter(None, self._ways)))
            words += _pointer_to_ways(command, width)
        else:
            words += _ways(command, link, width)
        if self.invitation.tunnel_is_up is not None:
            words += wrap(_tunnel_state(self.invitation.tunnel_is_up), width)
        if plan.qr_code:
            spare = plan.qr_column.height - plan.qr_code.height
            top = plan.qr_column.y + max(spare // 2, min(spare, _NOTICE_ROWS))
            canvas.put(plan.qr_code, plan.qr_column.x, top)
        if self.company.seats:
            _paint_seats_and_words(canvas, plan.main, self.company, words)
        super().paint(canvas)


def _words_width(column: int) -> int:
    return min(column - 2, _PANEL_WIDTH) - 2


def _belong_below(ways: list[str], space: Region, code: Picture) -> bool:
    """Return whether to put the link and command below the QR code, where they need not wrap.

    A wrapped link cannot be clicked or selected.
    """
    longest = max(map(len, ways))
    fits_beside = longest <= _words_width(space.width - code.width - 1)
    fits_below = longest <= space.width and code.height + len(ways) <= space.height
    return fits_below and not fits_beside


def _paint_ways(canvas: Canvas, strip: Region, ways: list[str]) -> None:
    width = min(max(map(len, ways)) + 4, strip.width)
    inside = canvas.panel(Region(strip.x + (strip.width - width) // 2, strip.y, width, len(ways)))
    canvas.add_click_area(inside, "copy")
    for y, way in enumerate(ways, strip.y):
        canvas.centre(y, [(way, "aqua bold")], strip)


def _paint_seats_and_words(
    canvas: Canvas, space: Region, company: Company, words: list[Spans]
) -> None:
    spare = space.height - len(words) - 1
    slot = (space.width - _TEAM_GAP * company.has_teams) // len(company.seats)
    size = largest_portrait(canvas.look, slot - 1, min(spare - 3, 8))
    rows = size[1] + 2 if size else len(company.seats)
    top = space.y + max(0, spare - rows) // 2
    _paint_seats(canvas, Region(space.x, top, space.width, rows), company, size)
    width = min(space.width - 2, _PANEL_WIDTH)
    inside = canvas.panel(
        Region(
            space.x + (space.width - width) // 2, top + rows + (spare > rows), width, len(words)
        ),
    )
    canvas.add_click_area(inside, "copy")
    for y, line in enumerate(words, inside.y):
        canvas.centre(y, line, inside)


def _heading(invitation: Invitation, width: int) -> list[Spans]:
    kind = "public" if invitation.public else "private"
    code = [(f"This table is {kind}. Its code is ", "text"), (invitation.code, "gold bold")]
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


def _tunnel_state(is_up: bool) -> Spans:
    if not is_up:
        return [("The tunnel is down. The link will be here when it is back.", "bad bold")]
    return [("The tunnel is up.", "good")]


def _paint_seats(
    canvas: Canvas, space: Region, company: Company, size: tuple[int, int] | None
) -> None:
    """Draw the seats, with teams side by side or one above the other."""
    count = len(company.seats)
    gap = _TEAM_GAP * company.has_teams
    slot = min((space.width - gap) // count, (size or SMALL_FACE)[0] + 6)
    names = clip_names([seat.name for seat in company.seats], slot - 1 if size else 22)
    left = space.x + (space.width - slot * count - gap) // 2
    numbers = sorted(range(count), key=lambda number: number % 2 * company.has_teams)
    if size and gap:
        canvas.text(left + slot * count // 2 + 1, space.y + size[1] // 2, "vs", "gold bold")
    for order, number in enumerate(numbers):
        seat = company.seats[number]
        name = names[number]
        is_open = seat.presence == "open"
        title = ("open seat", "soft") if is_open else (name, "text bold")
        kind = "you" if number in company.own_seats else f"{seat.level} bot" if seat.level else ""
        kind = "away" if seat.presence == "away" else kind
        if size is None:
            line = [
                (f"Team {number % 2 + 1}  " if gap else f"{number + 1}  ", "soft"),
                (pad(title[0], 22), title[1]),
                (pad(kind, 10), "aqua"),
            ]
            canvas.centre(space.y + order, line, space)
            continue
        column = Region(left + order * slot + number % 2 * gap, space.y, slot, space.height)
        picture = empty_seat(size, canvas.look) if is_open else portrait(seat.face, size, "glad")
        canvas.put(picture, column.x + (slot - size[0]) // 2, column.y)
        canvas.centre(column.y + size[1], [title], column)
        canvas.centre(column.y + size[1] + 1, [(kind, "aqua")], column)
        if number in company.own_seats:
            canvas.add_click_area(column, "go_to('face')")


@lru_cache(maxsize=32)
def _qr_code(link: str) -> Picture:
    import segno  # imported late, since only a server for browsers shows QR codes

    modules = segno.make(link, error="L", micro=False).matrix_iter(border=2)
    return from_pixels([[0x000000 if dark else 0xFFFFFF for dark in row] for row in modules])
