"""A form: a page with one field or choice in each row."""

from typing import TypeVar

from textual import events
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widget import Widget

from .choice import Choice, Label
from .field import Field
from .key_bar import KEY_REMINDER
from .page import Group, Page

T = TypeVar("T")


class Row(Group):
    """A label, and the widgets beside it."""

    def __init__(self, label: str, *widgets: Widget) -> None:
        self.label = Label(label)
        super().__init__(self.label, *widgets)

    def on_key(self, event: events.Key) -> None:
        """Make ← and → in an empty field change the choice beside it."""
        field, *others = self.children[1:]
        empty = isinstance(field, Field) and field.has_focus and not field.value
        if empty and event.key in ("left", "right") and others and isinstance(others[0], Choice):
            event.stop()
            # Change the choice from the Choice widget's own task. Otherwise this row would count as
            # the sender of the Changed message, which would then bubble no further.
            others[0].call_later(others[0].action_step, 1 if event.key == "right" else -1)

    def on_descendant_focus(self) -> None:
        self.label.refresh()

    def on_descendant_blur(self) -> None:
        self.label.refresh()


class Rows(VerticalScroll, can_focus=False, inherit_bindings=False):
    """The scrolling container for a form's rows."""


class Form(Page[T]):
    DEFAULT_CSS = """
    Form Rows { height: auto; max-height: 100%; }
    Form Row { layout: horizontal; }
    Form Row, Form Choice, Form Label, Form SubmitButton { height: 1; }
    .-touch Form Row, .-touch Form Choice, .-touch Form Label,
    .-touch Form SubmitButton { height: 3; }
    Form Label { width: 15; }
    Form Row Field { width: 12; }
    Form Row Choice { width: 1fr; }
    """
    SCOPED_CSS = False  # scoped CSS could not match the app's -touch class
    BINDINGS = [
        Binding("up", "row(-1)", "move", key_display="↑↓", group=KEY_REMINDER),
        Binding("down", "row(1)", show=False),
        Binding("tab", "app.focus_next", show=False),
        Binding("shift+tab", "app.focus_previous", show=False),
    ]

    def on_mount(self) -> None:
        # On a phone, start with the focus on a choice, since a text field would open the keyboard.
        if self.app.look.touch and (choices := self.query(Choice)):
            self.set_focus(choices.first(), scroll_visible=False)

    def action_row(self, step: int) -> None:
        """Move the focus to the first control of the next or previous row."""
        rows: dict[object, Widget] = {}
        for widget in self.focus_chain:
            rows.setdefault(_row_of(widget), widget)
        order = list(rows).index(_row_of(self.focused)) if self.focused else -step
        self.set_focus(list(rows.values())[(order + step) % len(rows)])

    def on_mouse_down(self, event: events.MouseDown) -> None:
        pressed, _ = self.get_widget_at(*event.screen_offset)
        if isinstance(pressed, Label):
            self.set_focus(pressed.siblings[0])


def _row_of(widget: Widget) -> object:
    return widget.parent if isinstance(widget.parent, Row) else widget
