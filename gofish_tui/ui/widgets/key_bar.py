"""The bar at the bottom of a screen, which shows its key bindings as buttons."""

from functools import cache
from typing import NamedTuple, cast

from textual import events, getters
from textual.binding import Binding
from textual.dom import DOMNode
from textual.geometry import Region
from textual.reactive import reactive

from ..art.canvas import Canvas
from ..art.spans import Spans, width_of
from ..terminal.cells import Cell
from .base_app import BaseApp
from .canvas_widget import CanvasWidget

_KEY_NAMES = {"escape": "esc", "question_mark": "?", "slash": "/", "full_stop": ".", "ctrl+c": "^c"}


def key_name(binding: Binding) -> str:
    """Return the name shown for a binding's key in the key bar, the menus and the help."""
    first = binding.key.split(",")[0]
    return binding.key_display or _KEY_NAMES.get(first, first)


class _Button(NamedTuple):
    node: DOMNode
    binding: Binding

    @property
    def spans(self) -> Spans:
        key = key_name(self.binding).strip()
        label = f" {self.binding.description} "
        return [(f" {key}", "gold bold"), (label, "soft")] if key else [(label, "text")]

    @property
    def is_reminder(self) -> bool:
        """Whether this button describes several keys, and so cannot be clicked."""
        return self.binding.group is KEY_REMINDER


class KeyBar(CanvasWidget):
    """A lighter replacement for Textual's Footer, which rebuilds its widgets when bindings
    change."""

    app = getters.app(BaseApp)
    buttons: reactive[tuple[_Button, ...]] = reactive((), init=False)

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self.read_bindings, immediate=True)

    def read_bindings(self, *_: object) -> None:
        shown: dict[str, _Button] = {}
        for node, binding, enabled, _tip in self.screen.active_bindings.values():
            if binding.show and enabled:
                shown.setdefault(binding.description, _Button(node, binding))
        self.buttons = tuple(sorted(shown.values(), key=_sort_key))
        if self.screen.is_active:
            # Leave Quit out of the web page's buttons, since the menus already have a Quit item,
            # which warns before quitting.
            pressable = [each.binding for each in self.buttons if not each.is_reminder]
            pressable = [each for each in pressable if each.action != "quit"]
            self.app.update_page_status(
                buttons=tuple((each.description, each.key) for each in pressable)
            )

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "bar")
        buttons = list(self.buttons)
        while (spare := canvas.width - sum(width_of(each.spans) for each in buttons)) < 0:
            # Drop buttons until they fit: Quit first, then reminders, then others from the right.
            buttons.remove(max(reversed(buttons), key=_drop_priority))
        x = 0
        for button in buttons:
            region = Region(x, 0, width_of(button.spans), 1)
            if not button.is_reminder and canvas.add_click_area(
                region, str(self.buttons.index(button))
            ):
                canvas.fill(region, "hover")
            x = canvas.draw_spans(x, 0, button.spans) + (spare >= len(buttons))

    def draw(self) -> None:
        """Send the bar's cells straight to ``Frames``, bypassing Textual's rendering."""
        if self.outer_size:
            cells = cast("list[Cell]", self.canvas_to_render().rows([0])[0])
            self.app.frames.draw(*self.region.offset, cells)

    async def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        event.stop()
        if order := self.action_at(event):
            node, binding = self.buttons[int(order)]
            await self.app.run_action(binding.action, node)


def _sort_key(button: _Button) -> tuple[int, bool, int, int]:
    """Order the buttons: the focused widget's, the screen's, low-priority ones, Esc, and Quit."""
    node, binding = button
    last = {"escape": 1, "ctrl+c": 2}.get(binding.key, 0)
    declared = _declaration_order(type(node)).get(binding.action, 0)
    return last, binding.group is LOW_PRIORITY, -len(node.ancestors), declared


@cache
def _declaration_order(kind: type) -> dict[str, int]:
    bindings = [each for base in kind.__mro__[::-1] for each in vars(base).get("BINDINGS", ())]
    return {each.action: n for n, each in enumerate(bindings) if isinstance(each, Binding)}


def _drop_priority(button: _Button) -> int:
    if button.is_reminder:
        return 2
    return {"ctrl+c": 3, "escape": 0}.get(button.binding.key, 1)


#: The group for a binding whose button describes several keys, such as the arrows.
KEY_REMINDER = Binding.Group("reminder")
#: The group for a binding whose button is dropped before others when the bar is full.
LOW_PRIORITY = Binding.Group("spare")
