"""The ladder screen: a map of the opponents to beat, with one row for each level."""

from typing import NamedTuple

from textual.binding import Binding
from textual.geometry import Region

from gofish_tui.bots import LEVELS
from gofish_tui.tables.progress.ladder import RUNGS, RUNGS_PER_LEVEL, why_rung_is_locked
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.history import Standing
from gofish_tui.words.occasions import describe_ladder_opponent, ladder_tally

from ..art.canvas import Canvas
from ..art.portraits import LARGE_FACE, SMALL_FACE, Mood, empty_seat, largest_portrait, portrait
from ..art.sea import sea
from ..art.spans import HIGHLIGHT_STYLE, PICKED_STYLE, Spans
from ..messages import JoinedTable
from ..widgets.base_screen import BaseScreen
from ..widgets.key_bar import KEY_REMINDER
from ..widgets.text import paragraphs

#: The details panel needs this width to go beside the map, or this many rows to go beneath it.
_MIN_DETAILS_WIDTH = 24
_MIN_DETAILS_ROWS = 7


class _RungSize(NamedTuple):
    """The size of one opponent's area on the ladder map.

    The area holds a stretch of the path, a portrait and a name.
    """

    width: int
    height: int
    #: The portrait's size, or None if only the name fits.
    face: tuple[int, int] | None = None


#: The sizes to try, from the largest to the smallest.
_RUNG_SIZES = (
    _RungSize(24, 10, LARGE_FACE),
    _RungSize(16, 7, SMALL_FACE),
    _RungSize(14, 6, SMALL_FACE),
    _RungSize(11, 4),
    _RungSize(10, 4),
    _RungSize(11, 3),
    _RungSize(10, 3),
    _RungSize(10, 2),
)


class _MapLayout(NamedTuple):
    grid: Region
    details: Region
    rung_size: _RungSize

    def region_of(self, rung: int) -> Region:
        row, column = divmod(rung, RUNGS_PER_LEVEL)
        width, height, _ = self.rung_size
        return Region(self.grid.x + column * width, self.grid.y + row * height, width, height)

    def path_point(self, rung: int) -> tuple[int, int]:
        """Return the point at which the ladder's path crosses this opponent's name."""
        region = self.region_of(rung)
        below_top = 1 + self.rung_size.face[1] if self.rung_size.face else region.height // 2
        return region.x + region.width // 2, region.y + below_top


class LadderScreen(BaseScreen[None]):
    BINDINGS = [
        Binding("left", "step(-1)", "move", key_display="←↑↓→", group=KEY_REMINDER),
        Binding("right", "step(1)", show=False),
        Binding("up", f"step({-RUNGS_PER_LEVEL})", show=False),
        Binding("down", f"step({RUNGS_PER_LEVEL})", show=False),
        Binding("enter,l", "play", "play"),
        Binding("escape", "dismiss", "back"),
    ]

    def __init__(self, session: PlayerSession, standing: Standing) -> None:
        super().__init__()
        self._session = session
        self._standing = standing
        self._cursor = min(standing.rung, len(RUNGS) - 1)

    def paint(self, canvas: Canvas) -> None:
        layout = _map_layout(canvas)
        canvas.put(
            sea(canvas.width, canvas.height, floor=1, look=canvas.look, clear=layout[:2]), 0, 0
        )
        self.paint_banner(canvas, "The ladder", [ladder_tally(self._standing)])
        canvas.fill(layout.grid, "panel")
        for rung in range(len(RUNGS)):
            self._paint_path_to(canvas, layout, rung)
        for rung in range(len(RUNGS)):
            self._paint_rung(canvas, layout, rung)
        self._paint_details(canvas, layout.details)

    def _paint_path_to(self, canvas: Canvas, layout: _MapLayout, rung: int) -> None:
        """Draw the path from the previous rung, with the level's name if this rung starts one."""
        is_reached = rung <= self._standing.rung
        style = "gold" if is_reached else "line"
        x, y = layout.path_point(rung)
        from_x, from_y = layout.path_point(rung - 1)
        if rung % RUNGS_PER_LEVEL:
            canvas.draw_text(from_x, y, "─" * (x - from_x), style)
            return
        top = layout.region_of(rung).y
        if rung:
            canvas.draw_text(x, top, f"╭{'─' * (from_x - x - 1)}╯", style)
            for row in range(from_y + 1, top):
                canvas.draw_text(from_x, row, "│", style)
        else:
            canvas.draw_text(x, top, "╭─", style)
        for row in () if layout.rung_size.face else range(top + 1, y):
            canvas.draw_text(x, row, "│", style)
        level = f" {LEVELS[rung // RUNGS_PER_LEVEL].capitalize()} "
        canvas.draw_text(x + 2, top, level, "aqua bold" if is_reached else "soft")

    def _paint_rung(self, canvas: Canvas, layout: _MapLayout, rung: int) -> None:
        name = RUNGS[rung].name
        region = layout.region_of(rung)
        is_open = not why_rung_is_locked(rung, self._standing.rung)
        is_picked = canvas.add_click_area(region, f"choose({rung})") or rung == self._cursor
        mark, style = self._rung_symbol_and_style(rung)
        label = f"{mark}{name}" if region.width < 14 else f" {mark}{name} "
        x, y = layout.path_point(rung)
        canvas.draw_text(x - len(label) // 2, y, label, PICKED_STYLE if is_picked else style)
        if size := layout.rung_size.face:
            mood: Mood = "glum" if rung in self._standing.beaten_rungs else "glad"
            face = portrait(name.lower(), size, mood) if is_open else empty_seat(size, canvas.look)
            canvas.put(face, x - size[0] // 2, y - size[1])

    def _rung_symbol_and_style(self, rung: int) -> tuple[str, str]:
        """Return the symbol that goes before a rung's name, and the style for both."""
        if rung in self._standing.beaten_rungs:
            return "✓", "good"
        if rung < self._standing.rung:
            return "○", "text"
        if rung == self._standing.rung:
            return "►", HIGHLIGHT_STYLE
        return "", "soft" if why_rung_is_locked(rung, self._standing.rung) else "gold bold"

    def _paint_details(self, canvas: Canvas, space: Region) -> None:
        seat = RUNGS[self._cursor]
        width = space.width - 2
        lines: list[Spans] = [[(seat.name, "gold bold"), (f"  {seat.level}", "soft")]]
        game, state, *habit = describe_ladder_opponent(self._cursor, self._standing)
        lines += paragraphs([game, state], width) + paragraphs(habit, width, "aqua")
        lines += paragraphs(filter(None, [self.complaint]), width, "bad bold")
        size = largest_portrait(canvas.look, width, min(LARGE_FACE[1], space.height - len(lines)))
        rows = size[1] if size else 0
        inside = canvas.panel(space.clip(space.right, space.y + rows + len(lines)))
        if size:
            canvas.put(
                portrait(seat.name.lower(), size), inside.x + (width - size[0]) // 2, inside.y
            )
        for y, line in enumerate(lines, inside.y + rows):
            canvas.draw_spans(inside.x, y, line, width)

    def action_step(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(RUNGS)
        self.backdrop.refresh()

    async def action_choose(self, rung: int) -> None:
        """Select the clicked rung. If it is already selected, start a game against its opponent."""
        if rung == self._cursor:
            await self.action_play()
        else:
            self.action_step(rung - self._cursor)

    async def action_play(self) -> None:
        # A locked opponent needs no error message, since the details panel already says why.
        if not why_rung_is_locked(self._cursor, self._standing.rung):
            self.post_message(JoinedTable(await self._session.play_ladder(self._cursor)))


def _map_layout(canvas: Canvas) -> _MapLayout:
    """Choose the largest rung size that leaves room for details beside or below the map."""
    space = canvas.region.shrink((1, 0, 0, 0))
    for rung_size in _RUNG_SIZES:
        if rung_size.face and not canvas.look.can_show_pictures:
            continue
        grid = Region(0, 0, rung_size.width * RUNGS_PER_LEVEL, rung_size.height * len(LEVELS))
        if grid.width + 1 + _MIN_DETAILS_WIDTH <= space.width and grid.height <= space.height:
            details = min(40, space.width - grid.width - 1)
            left = (space.width - grid.width - 1 - details) // 2
            grid = grid.translate((left, space.y + (space.height - grid.height) // 2))
            return _MapLayout(grid, Region(grid.right + 1, grid.y, details, grid.height), rung_size)
        if grid.width <= space.width and grid.height + _MIN_DETAILS_ROWS <= space.height:
            break
    grid = grid.translate(((space.width - grid.width) // 2, space.y))
    return _MapLayout(
        grid, Region(grid.x, grid.bottom, grid.width, space.bottom - grid.bottom), rung_size
    )
