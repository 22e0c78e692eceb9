"""The ladder as a map: a row of characters for each level, deeper as they get harder."""

from typing import NamedTuple

from textual.binding import Binding
from textual.geometry import Region

from gofish_tui.bots import LEVELS
from gofish_tui.tables.progress.ladder import PER_LEVEL, RUNGS, why_closed
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.words.occasions import rung_card

from ..art.canvas import Canvas
from ..art.portraits import LARGE, SMALL, Mood, empty_seat, largest_portrait, portrait
from ..art.sea import sea
from ..art.spans import CHIP, PICKED, Spans
from ..messages import Seated
from ..widgets.base_screen import BaseScreen
from ..widgets.key_bar import REMINDER
from ..widgets.text import paragraphs

#: The least room for the card, beside the map or beneath it.
_CARD_WIDTH = 24
_CARD_ROWS = 7


class _Plan(NamedTuple):
    grid: Region
    card: Region
    #: None where there is room only for names.
    face: tuple[int, int] | None


class LadderScreen(BaseScreen[None]):
    BINDINGS = [
        Binding("left", "step(-1)", "move", key_display="←↑↓→", group=REMINDER),
        Binding("right", "step(1)", show=False),
        Binding("up", f"step({-PER_LEVEL})", show=False),
        Binding("down", f"step({PER_LEVEL})", show=False),
        Binding("enter,l", "play", "play"),
        Binding("escape", "dismiss", "back"),
    ]

    def __init__(self, session: PlayerSession, beaten: int) -> None:
        super().__init__()
        self._session = session
        self._beaten = beaten
        self._cursor = min(beaten, len(RUNGS) - 1)

    def paint(self, canvas: Canvas) -> None:
        plan = _plan(canvas)
        canvas.put(
            sea(canvas.width, canvas.height, floor=1, look=canvas.look, clear=plan[:2]), 0, 0
        )
        self.paint_banner(canvas, "The ladder", [f"{self._beaten} of {len(RUNGS)} beaten"])
        width = plan.grid.width // PER_LEVEL
        height = plan.grid.height // len(LEVELS)
        for rung in range(len(RUNGS)):
            row, column = divmod(rung, PER_LEVEL)
            cell = Region(plan.grid.x + column * width, plan.grid.y + row * height, width, height)
            self._paint_rung(canvas, cell, rung, plan.face)
        self._paint_card(canvas, plan.card)

    def _paint_rung(
        self, canvas: Canvas, cell: Region, rung: int, size: tuple[int, int] | None
    ) -> None:
        name = RUNGS[rung].name
        is_open = not why_closed(rung, self._beaten)
        picked = canvas.spot(cell, f"choose({rung})") or rung == self._cursor
        mark = "✓" if rung < self._beaten else "►" if rung == self._beaten else ""
        ink = CHIP if rung == self._beaten else "good bold on panel" if mark else "soft on panel"
        y = cell.y + (cell.height - 1) // 2
        if size:
            face = Region(cell.x + (cell.width - size[0]) // 2, cell.y, *size)
            if picked:
                canvas.fill(face, "pick")
            if not is_open:  # still in its bubble, with its name across it
                canvas.put(empty_seat(size, canvas.look), *face.offset)
                canvas.centre(face.y + size[1] // 2, [(name, PICKED if picked else ink)], cell)
                return
            mood: Mood = "glum" if rung < self._beaten else "glad"
            canvas.put(portrait(name.lower(), size, mood), *face.offset)
            if (y := face.bottom) == cell.bottom:  # no row for its name, so only its mark
                canvas.spans(face.x, y - 1, [(f" {mark} " if mark else "", ink)])
                return
        canvas.centre(y, [(f"{mark}{name}", PICKED if picked else ink)], cell)

    def _paint_card(self, canvas: Canvas, space: Region) -> None:
        seat = RUNGS[self._cursor]
        width = space.width - 2
        lines: list[Spans] = [[(seat.name, "gold bold"), (f"  {seat.level}", "soft")]]
        game, state, *habit = rung_card(self._cursor, self._beaten)
        lines += paragraphs([game, state], width) + paragraphs(habit, width, "aqua")
        lines += paragraphs(filter(None, [self.complaint]), width, "bad bold")
        size = largest_portrait(canvas.look, width, min(LARGE[1], space.height - len(lines)))
        rows = size[1] if size else 0
        inside = canvas.panel(space.clip(space.right, space.y + rows + len(lines)))
        if size:
            canvas.put(
                portrait(seat.name.lower(), size), inside.x + (width - size[0]) // 2, inside.y
            )
        for y, line in enumerate(lines, inside.y + rows):
            canvas.spans(inside.x, y, line, width)

    def action_step(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(RUNGS)
        self.backdrop.refresh()

    async def action_choose(self, rung: int) -> None:
        """The first click shows the card, and the next plays."""
        if rung == self._cursor:
            await self.action_play()
        else:
            self.action_step(rung - self._cursor)

    async def action_play(self) -> None:
        if not why_closed(self._cursor, self._beaten):  # or else the card says why not
            self.post_message(Seated(await self._session.ladder(self._cursor)))


def _plan(canvas: Canvas) -> _Plan:
    """The largest faces that fit with the card beside them or beneath, with names if possible."""
    space = canvas.region.shrink((1, 0, 0, 0))
    cells = [(LARGE, 23, 9), (SMALL, 14, 6), (SMALL, 11, 5), (SMALL, 10, 5), (SMALL, 11, 4)]
    for face, width, height in [*(cells if canvas.look.pictures else ()), (None, 10, 3)]:
        grid = Region(0, 0, width * PER_LEVEL, height * len(LEVELS))
        if grid.width + 1 + _CARD_WIDTH <= space.width and grid.height <= space.height:
            card = min(40, space.width - grid.width - 1)
            left = (space.width - grid.width - 1 - card) // 2
            grid = grid.translate((left, space.y + (space.height - grid.height) // 2))
            return _Plan(grid, Region(grid.right + 1, grid.y, card, grid.height), face)
        if grid.width <= space.width and grid.height + _CARD_ROWS <= space.height:
            return _beneath(space, grid, face)
    return _beneath(space, Region(0, 0, 10 * PER_LEVEL, 2 * len(LEVELS)), None)


def _beneath(space: Region, grid: Region, face: tuple[int, int] | None) -> _Plan:
    grid = grid.translate(((space.width - grid.width) // 2, space.y))
    return _Plan(grid, Region(grid.x, grid.bottom, grid.width, space.bottom - grid.bottom), face)
