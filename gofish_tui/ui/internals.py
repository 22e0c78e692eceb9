"""Everything that touches Textual's private parts. The version is pinned for this module."""

import asyncio
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import starmap
from typing import Any, ClassVar, TypeAlias

from rich.color import ColorSystem
from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual._time import get_time
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.cache import LRUCache
from textual.driver import Driver
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip

from .art.canvas import CanvasRow
from .art.look import Depth

#: The clock that stamps input events.
now = get_time


class Line(Strip):
    """A row of a canvas. Most are only ever sent in part, so the Strip is made when first used."""

    __slots__ = ("row",)

    def __init__(self, row: CanvasRow) -> None:
        self.row, self._cell_length = row, len(row.cells)

    def __getattr__(self, name: str) -> Any:
        if name not in Strip.__slots__:
            raise AttributeError(name)
        width = len(self.row.cells)
        super().__init__(starmap(Segment, self.row.runs(0, width)), width)
        return getattr(self, name)

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        # Strip would cache a list holding itself, which makes every painted line cyclic garbage.
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


class _Parser(XTermParser):
    # The cache on this method holds key events, and through their senders, closed apps.
    _parse_extended_key = XTermParser._parse_extended_key.__wrapped__  # type: ignore[assignment]


def parse_input(sequence: str) -> list[Message]:
    """The events for plain keys or for one whole escape sequence; none if it makes no sense."""
    try:
        return list(_Parser().feed(sequence))
    except (ValueError, OverflowError):
        return []


_SYSTEMS = {
    Depth.TRUE: ColorSystem.TRUECOLOR,
    Depth.EIGHT_BIT: ColorSystem.EIGHT_BIT,
    Depth.SIXTEEN: ColorSystem.STANDARD,
}


@lru_cache(maxsize=4096)
def _codes(style: Style | None, depth: Depth) -> tuple[str, str, str]:
    """Attributes, ink and ground. Style's own cache holds the first terminal's codes for all."""
    if style is None:
        return "0", "", ""
    attributes = "0" + ";1" * bool(style.bold) + ";4" * bool(style.underline)
    ink, ground = (
        ";".join(colour.downgrade(_SYSTEMS[depth]).get_ansi_codes(foreground))
        if colour and depth in _SYSTEMS
        else ""
        for colour, foreground in ((style.color, True), (style.bgcolor, False))
    )
    return attributes + ";7" * bool(style.reverse), ink, ground


def _runs(strip: Strip, start: int, stop: int) -> Iterable[tuple[str, Style | None]]:
    if isinstance(strip, Line):
        return strip.row.runs(start, stop)
    return [(text, style) for text, style, _ in strip.crop(start, stop)]


#: For each row of the terminal, the strips that it holds, by where they begin.
_Sent: TypeAlias = dict[int, dict[int, Strip]]


class _Frame(CompositorUpdate):
    """Sends only the cells that changed, and only the part of a style that did."""

    def __init__(self, update: LayoutUpdate | ChopsUpdate, depth: Depth, sent: _Sent) -> None:
        self._update, self._depth, self._sent = update, depth, sent

    def _strips(self) -> Iterator[tuple[int, int, Strip]]:
        """Each strip of the update, after where it begins."""
        update = self._update
        if isinstance(update, LayoutUpdate):
            for y, strips in enumerate(update.strips, update.region.y):
                x = update.region.x
                for strip in strips:
                    yield x, y, strip
                    x += strip.cell_length
            return
        for y, start, stop in update.spans:
            for end, (x, part) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
                if part is not None and x < stop and start < end:
                    yield x, y, part

    def _parts(self) -> Iterator[tuple[int, int, Strip, int, int]]:
        """Each strip again, with each stretch of it that the terminal does not hold yet."""
        for x, y, strip in self._strips():
            row, width = self._sent.setdefault(y, {}), strip.cell_length
            old = row.get(x)
            if old is strip:
                continue
            for left, other in list(row.items()):
                if left < x + width and x < left + other.cell_length:
                    del row[left]
            row[x] = strip
            stretches: Iterable[tuple[int, int]] = [(0, width)]
            if isinstance(old, Line) and isinstance(strip, Line):
                alike = (old.cell_length, old.row.look) == (width, strip.row.look)
                stretches = strip.row.changes(old.row) if alike else stretches
            for start, stop in stretches:
                yield x, y, strip, start, stop

    def render_segments(self, console: Console) -> str:
        out: list[str] = []
        pen = ("", "", "")
        for x, y, strip, start, stop in self._parts():
            out.append(f"\x1b[{y + 1};{x + start + 1}H")
            for text, style in _runs(strip, start, stop):
                codes = _codes(style, self._depth)
                if codes != pen:
                    anew = codes[0] != pen[0] or not (codes[1] and codes[2])
                    changed = [
                        new for new, old in zip(codes, pen, strict=True) if anew or new != old
                    ]
                    out.append(f"\x1b[{';'.join(filter(None, changed))}m")
                    pen = codes
                out.append(text)
        return "".join(out) + "\x1b[0m"


class SharedApp(App[None], inherit_bindings=False, inherit_css=False):
    """An app that can share a process with others, and leaves that process as it found it."""

    ENABLE_COMMAND_PALETTE = False  # its Screenshot command would write to the host's disk
    ALLOW_SELECT = False

    _parsed_css: ClassVar[LRUCache[Any, Any]] = LRUCache(64)
    _css_variables: ClassVar[dict[str, str]] = {}

    def __init__(self, depth: Depth, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class)
        self.depth = depth
        #: What ended the app, if a fault did.
        self.fault: Exception | None = None
        self._rows_sent: _Sent = {}
        self.stylesheet._parse_cache = self._parsed_css
        self._disable_tooltips = self._disable_notifications = True

    def get_css_variables(self) -> dict[str, str]:
        if not self._css_variables:
            self._css_variables.update(super().get_css_variables())
        return self._css_variables

    async def serve(self, *, mouse: bool, size: tuple[int, int] | None = None) -> None:
        """As ``run_async``, which would set an eager task factory on the whole loop."""
        # Redirecting to where they already point: overlapping apps would restore them wrongly.
        self._capture_stdout, self._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]
        self._loop = asyncio.get_running_loop()
        with self._context():
            try:
                await self._process_messages(mouse=mouse, terminal_size=size)
            finally:
                await asyncio.shield(self._shutdown())

    def repaint_terminal(self) -> None:
        """For when the terminal may not hold what was last sent to it."""
        self._rows_sent.clear()
        self.refresh()

    def paint_now(self) -> None:
        """A new screen would otherwise wait a whole frame for its timer's first tick."""
        if self._screen_stack:
            self.screen._compositor._dirty_regions.add(self.size.region)
            self.screen._compositor_refresh()

    def on_resize(self, event: events.Resize) -> None:
        if event.size != self.size:
            self.repaint_terminal()

    def _set_pointer_shape(self, shape: str) -> None:
        """Its escape sequence ends in a bell, which older terminals ring."""

    def use_mouse(self, wanted: bool) -> None:
        driver: Any = self._driver
        if hasattr(driver, "_enable_mouse_support") and driver._mouse != wanted:
            driver._mouse = True
            (driver._enable_mouse_support if wanted else driver._disable_mouse_support)()
            driver._mouse = wanted

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if isinstance(renderable, LayoutUpdate | ChopsUpdate):
            renderable = _Frame(renderable, self.depth, self._rows_sent)  # type: ignore[assignment]
        super()._display(screen, renderable)

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print a traceback with locals, hands among them.
        self.fault = self.fault or error
        self._exception = self.fault
        self._exception_event.set()
        self._return_code = 1
        self._close_messages_no_wait()

    async def _dispatch_message(self, message: Message) -> None:
        try:
            await super()._dispatch_message(message)
        except SystemExit as error:  # would end every app on the loop
            raise RuntimeError("a handler tried to exit the process") from error
