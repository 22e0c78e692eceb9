"""A line of text being typed."""

from textual import events, getters
from textual.binding import Binding
from textual.geometry import Offset
from textual.widgets import Input

from gofish_tui.text import clean

from ..terminal.keyboard import MAX_PASTE
from .base_app import BaseApp
from .base_screen import BaseScreen

#: Words in some scripts are spelt with these, though Python does not call them printable.
_JOINERS = "\u200c\u200d\u180e\u202f"


class Field(Input, inherit_css=False):
    """Its text is cleaned where it is used, since a half-typed word may end in a joiner."""

    COMPONENT_CLASSES = Input.COMPONENT_CLASSES
    SCOPED_CSS = False  # or the app's class would be looked for inside the field
    DEFAULT_CSS = """
    Field { height: 1; padding: 0 1; background: $field; color: $text; overflow: hidden; }
    Field > .input--cursor { background: $chip; color: $ink; }
    Field > .input--selection { background: $select; text-style: bold; }
    Field > .input--placeholder { color: $soft; }
    .-touch Field { height: 3; padding: 1; }
    """
    BINDINGS = [
        Binding("alt+backspace", "delete_left_word", show=False),
        Binding("alt+d", "delete_right_word", show=False),
        Binding("alt+b", "cursor_left_word", show=False),
        Binding("alt+f", "cursor_right_word", show=False),
        # From a phone: OK beside the field, and putting the keyboard away.
        Binding("done", "submit", show=False),
        Binding("leave", "leave", show=False),
    ]
    app = getters.app(BaseApp)

    def __init__(
        self, value: str, limit: int, placeholder: str = "", note: str = "", id: str | None = None
    ) -> None:
        super().__init__(value, placeholder, max_length=limit, id=id)
        self.note = note
        self.set_reactive(Input.cursor_blink, False)  # or an idle screen would tick

    @property
    def cursor_screen_offset(self) -> Offset:
        """At the end of the text, Input's own is a cell too far."""
        return super().cursor_screen_offset - (int(self.cursor_at_end), 0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Its scrolling keys do nothing, but would hide the form's from the key bar."""
        return not action.startswith(("scroll_", "page_"))

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character in _JOINERS:
            event.stop()
            self.insert_text_at_cursor(event.character)

    def on_paste(self, event: events.Paste) -> None:
        start, end = sorted(self.selection)
        room = (self.max_length or 0) - len(self.value) + end - start
        if len(clean(event.text, MAX_PASTE)) > room:
            self.restricted()
        event.text = clean(event.text, room)

    def action_leave(self) -> None:
        self.screen.set_focus(None)

    def action_paste(self) -> None:
        """What the app has copied may be several lines."""
        self.post_message(events.Paste(self.app.clipboard))

    def on_focus(self) -> None:
        self.app.update_page_status(field=self.value)
        self.call_after_refresh(self._place_cursor)

    def on_blur(self) -> None:
        if not isinstance(self.app.focused, Field):
            self.app.update_page_status(field=None)

    def on_unmount(self) -> None:
        if self.has_focus:
            self.app.update_page_status(field=None)

    def on_input_changed(self) -> None:
        if self.has_focus:
            self.app.update_page_status(field=self.value)

    def on_resize(self) -> None:
        self._place_cursor()

    def restricted(self) -> None:
        """Some text did not fit. There is no bell, since that is kept for the player's turn."""
        if isinstance(self.screen, BaseScreen):
            self.screen.complaint = f"The limit is {self.max_length} characters."

    def _place_cursor(self) -> None:
        """An input method draws at the terminal's cursor. Input places it before it is laid out."""
        if self.has_focus and self.app.cursor_position != self.cursor_screen_offset:
            self.app.cursor_position = self.cursor_screen_offset
            self.refresh()
