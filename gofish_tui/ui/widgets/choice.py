"""Form controls: a label, a choice of values, tabs and a submit button.

Textual's RadioSet and Select take five times as long to open, and five times the memory.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from textual.binding import Binding
from textual.geometry import Region
from textual.message import Message
from textual.reactive import reactive

from ..art.canvas import MIN_TAP_SIZE, Canvas
from ..art.spans import HIGHLIGHT_STYLE, clip, width_of
from .canvas_widget import CanvasWidget
from .key_bar import KEY_REMINDER

T = TypeVar("T")

LABEL_WIDTH = 14


class Label(CanvasWidget):
    """A field's label, which is highlighted while the focus is in its row."""

    text = reactive("", init=False)

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text

    def paint(self, canvas: Canvas) -> None:
        focused = self.screen.focused
        paint_label(canvas, self.text, focused is not None and focused.parent is self.parent)


class Choice(CanvasWidget, Generic[T], can_focus=True):
    """A control for choosing one of a few values, with ← and → or a click."""

    BINDINGS = [
        Binding("left", "step(-1)", "change", key_display="←→", group=KEY_REMINDER),
        Binding("right,space", "step(1)", show=False),
    ]

    # None is only a placeholder, until __init__ sets the real value.
    value: reactive[T] = reactive(cast(T, None), init=False)
    options: reactive[Sequence[tuple[T, str]]] = reactive((), init=False)

    @dataclass
    class Changed(Message):
        choice: "Choice[object]"

        @property
        def control(self) -> "Choice[object]":
            return self.choice

    def __init__(
        self,
        label: str,
        options: Sequence[tuple[T, str]],
        value: T,
        note: str = "",
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self.label = label
        self.options = options
        self.value = value
        self.note = note

    def set(self, value: T, options: Sequence[tuple[T, str]] | None = None) -> None:
        """Set the value, and optionally the options, without posting ``Changed``."""
        self.value = value
        self.options = options or self.options

    def action_step(self, step: int) -> None:
        self.action_choose((self._chosen_index + step) % len(self.options))

    def action_choose(self, order: int) -> None:
        self.set(self.options[order][0])
        self.post_message(self.Changed(self))  # type: ignore[arg-type]

    def watch_has_focus(self, focused: bool) -> None:
        """Repaint when the focus changes.

        Textual's version also reapplies CSS, which is not needed.
        """
        self.refresh()

    @property
    def _chosen_index(self) -> int:
        return next((n for n, (value, _) in enumerate(self.options) if value == self.value), 0)

    def paint(self, canvas: Canvas) -> None:
        x = paint_label(canvas, self.label, self.has_focus)
        y = canvas.height // 2
        lit = HIGHLIGHT_STYLE if self.has_focus else "text bold on select"
        count = len(self.options)
        least = MIN_TAP_SIZE.width if canvas.look.touch else 0
        labels = [f" {label} ".center(least) for _, label in self.options]
        if sum(width_of([(label, "")]) for label in labels) <= canvas.width - x:
            for order, label in enumerate(labels):
                style = lit if self.options[order][0] == self.value else "soft"
                x = canvas.button(x, y, [(label, style)], f"choose({order})")
            return
        before, after = (f"choose({(self._chosen_index + step) % count})" for step in (-1, 1))
        x = canvas.button(x, y, [("◄ ".center(least), "gold")], before)
        chosen = clip(labels[self._chosen_index], canvas.width - x - 2)
        arrow = " ►".center(min(least, canvas.width - x - width_of([(chosen, "")])))
        canvas.button(x, y, [(chosen, lit), (arrow, "gold")], after)


class Tabs(Choice[str], can_focus=False):
    """A row of tabs.

    It cannot take the focus, which stays on the tab's content, so the screen handles the keys that
    switch tabs.
    """

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__("", [(name, name) for name in names], names[0])

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self.options]

    def set_tab_present(self, name: str, wanted: bool) -> None:
        """Add or remove the tab with this name, depending on ``wanted``.

        A new tab goes at the end.
        """
        names = [each for each in self.names if each != name] + ([name] if wanted else [])
        self.set(self.value if self.value in names else names[0], [(n, n) for n in names])

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "panel")
        x = 0
        y = (canvas.height - 1) // 2
        margin = " " if sum(len(name) + 2 for name, _ in self.options) <= canvas.width else ""
        for order, (name, _) in enumerate(self.options):
            style = HIGHLIGHT_STYLE if name == self.value else "soft"
            label = f"{margin}{name} ".center(MIN_TAP_SIZE.width if canvas.look.touch else 0)
            x = canvas.button(x, y, [(label, style)], f"tab({order})")
        canvas.draw_text(0, canvas.height - 1, "─" * canvas.width, "line")


class SubmitButton(CanvasWidget, can_focus=True):
    def __init__(self, label: str, action: str) -> None:
        super().__init__()
        self.label = label
        self.note = ""
        self._action = action

    def watch_has_focus(self, focused: bool) -> None:
        self.refresh()

    def paint(self, canvas: Canvas) -> None:
        paint_label(canvas, "", False)
        y = canvas.height // 2
        canvas.add_click_area(canvas.region, f"screen.{self._action}")
        canvas.draw_text(0, y, "►" if self.has_focus else " ", "gold bold")
        end = canvas.draw_text(2, y, f"  {self.label}  ", HIGHLIGHT_STYLE)
        if not canvas.look.touch:
            canvas.draw_text(end + 2, y, "Enter, from any row", "soft")


def paint_label(canvas: Canvas, text: str, focused: bool) -> int:
    """Paint a form row's label, and return the column where the row's control begins."""
    canvas.fill(canvas.region, "panel")
    if not text:
        return 1
    y = canvas.height // 2
    if focused:
        canvas.fill(Region(0, y, LABEL_WIDTH, 1), "select")
        canvas.draw_text(0, y, "►", "gold bold")
    canvas.draw_spans(2, y, [(text, "text bold" if focused else "text")], LABEL_WIDTH - 2)
    return LABEL_WIDTH + 1
