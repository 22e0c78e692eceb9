"""The base of every widget: paint a canvas, and refresh only the rows that changed.

A widget for each card would cost several times the memory and start-up time, which matters
when one server runs hundreds of apps.
"""

from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar, cast

from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from ..art.canvas import Canvas
from ..art.look import Look
from ..internals import Line

if TYPE_CHECKING:
    from ..app import GoFishApp

State = TypeVar("State")


class Clicked(Message):
    """Goes to the app, which runs clicks and keys one at a time, in the order they came."""

    def __init__(self, screen: Screen[object], action: str, time: float) -> None:
        super().__init__()
        self.screen, self.action, self.time = screen, action, time


class Sprite(NamedTuple):
    """Something passing over the widgets, at a place on the screen."""

    canvas: Canvas
    x: int
    y: int


class Painted(Widget, Generic[State], inherit_bindings=False, inherit_css=False):
    GROUND = "table"

    def __init__(self, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self._state: State | None = None
        self._stale = False
        self._hovered = ""
        self._sprite: Sprite | None = None
        self._painting: Canvas | None = None
        #: The painting with any sprite on it; None while it is out of date.
        self._on_screen: Canvas | None = None
        self._lines: dict[int, Strip] = {}

    @property
    def look(self) -> Look:
        return cast("GoFishApp", self.app).look

    def paint(self, canvas: Canvas, state: State) -> None:
        raise NotImplementedError

    def show(self, state: State) -> None:
        if state != self._state or (self._on_screen and self._on_screen.look != self.look):
            self._state = state
            self.repaint()

    def repaint(self) -> None:
        """Put off until idle, since one key can change the state several times."""
        if self._is_current():
            self._stale = True
            self.check_idle()
        else:
            self._on_screen = None
            self.refresh()

    def on_idle(self) -> None:
        self._freshen()

    def _freshen(self) -> None:
        if self._stale and self._is_current():
            self._painting = self._paint()
            self._present()

    def show_sprite(self, sprite: Sprite | None) -> None:
        if sprite:
            area = self.region
            x, y = sprite.x - area.x, sprite.y - area.y
            covers = area.overlaps(sprite.canvas.region.translate((sprite.x, sprite.y)))
            sprite = Sprite(sprite.canvas, x, y) if covers else None
        if sprite or self._sprite:
            self._sprite = sprite
            if self._is_current():
                self._present()
            else:
                self._on_screen = None

    def render_lines(self, crop: Region) -> list[Strip]:
        if not self._is_current():
            self._painting = self._paint()
            self._on_screen = self._with_sprite()
            self._lines.clear()
        canvas = self._on_screen
        assert canvas
        rows = crop.line_range[: max(0, canvas.height - crop.y)]
        self._lines |= {y: Line(canvas.row(y)) for y in rows if y not in self._lines}
        if crop.width == canvas.width:
            return [self._lines[y] for y in rows]
        return [self._lines[y].crop(crop.x, crop.right) for y in rows]

    def scroll_lines(self, lines: int) -> None:
        self.app.post_message(Clicked(self.screen, f"scroll({lines})", 0))

    def on_click(self, event: events.Click) -> None:
        event.stop()
        self.app.post_message(Clicked(self.screen, self._action_at(event), event.time))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        event.stop()
        self._hover(self._action_at(event))

    def on_leave(self) -> None:
        self._hover("")

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.scroll_lines(-1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.scroll_lines(1)

    def _action_at(self, event: events.MouseEvent) -> str:
        self._freshen()
        return self._painting.action_at(event.x, event.y) if self._painting else ""

    def _hover(self, action: str) -> None:
        if action != self._hovered:
            self._hovered = action
            self.repaint()

    def _is_current(self) -> bool:
        canvas = self._on_screen
        return bool(
            canvas
            and (canvas.width, canvas.height) == self.outer_size
            and canvas.look == self.look
            and self.display
        )

    def _paint(self) -> Canvas:
        self._stale = False
        canvas = Canvas(*self.outer_size, self.look, self.GROUND, self._hovered)
        if self._state is not None and self.outer_size:
            self.paint(canvas, self._state)
        return canvas

    def _with_sprite(self) -> Canvas:
        assert self._painting
        return self._painting.with_sprite(*self._sprite) if self._sprite else self._painting

    def _present(self) -> None:
        assert self._on_screen
        old, new = self._on_screen, self._with_sprite()
        self._on_screen = new
        if changed := [y for y in range(new.height) if new.row(y) != old.row(y)]:
            for y in changed:
                self._lines.pop(y, None)
            self.refresh(Region(0, changed[0], new.width, changed[-1] - changed[0] + 1))
