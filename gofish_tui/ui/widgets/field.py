"""A one-line text input."""

from textual import events, getters
from textual.binding import Binding
from textual.geometry import Offset
from textual.widgets import Input

from gofish_tui.text import clean

from ..terminal.keyboard import MAX_PASTE_LENGTH
from .base_app import BaseApp
from .base_screen import BaseScreen

#: Joining characters that some scripts need, though Python does not count them as printable.
_JOINING_CHARACTERS = "\u200c\u200d\u180e\u202f"


class Field(Input, inherit_css=False):
    """A one-line text input.

    Callers must sanitise the text that they read from it. Sanitising after each keystroke would
    strip a zero-width joiner before the rest of its word had been typed.
    """

    COMPONENT_CLASSES = Input.COMPONENT_CLASSES
    SCOPED_CSS = False  # scoped CSS could not match the app's -touch class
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
        # The web page sends these keys when a phone's OK button is tapped or its keyboard is
        # hidden.
        Binding("done", "submit", show=False),
        Binding("leave", "leave", show=False),
    ]
    app = getters.app(BaseApp)

    def __init__(
        self, value: str, limit: int, placeholder: str = "", note: str = "", id: str | None = None
    ) -> None:
        super().__init__(value, placeholder, max_length=limit, id=id)
        self.note = note
        # Blinking would send frames while the screen is idle.
        self.set_reactive(Input.cursor_blink, False)

    @property
    def cursor_screen_offset(self) -> Offset:
        """The cursor's position on screen.

        At the end of the text, ``Input`` reports it one cell too far right, so this corrects it.
        """
        return super().cursor_screen_offset - (int(self.cursor_at_end), 0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Disable the inherited scrolling keys, which would hide the form's keys in the key bar."""
        return not action.startswith(("scroll_", "page_"))

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character in _JOINING_CHARACTERS:
            event.stop()
            self.insert_text_at_cursor(event.character)

    def on_paste(self, event: events.Paste) -> None:
        start, end = sorted(self.selection)
        room = (self.max_length or 0) - len(self.value) + end - start
        if len(clean(event.text, MAX_PASTE_LENGTH)) > room:
            self.restricted()
        event.text = clean(event.text, room)

    def action_leave(self) -> None:
        self.screen.set_focus(None)

    def action_paste(self) -> None:
        """Paste through ``on_paste``, which cleans text that may have several lines."""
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
        """Say that the text is too long.

        Input would ring the bell, but here a bell means "your turn".
        """
        if isinstance(self.screen, BaseScreen):
            self.screen.complaint = f"The limit is {self.max_length} characters."

    def _place_cursor(self) -> None:
        """Move the terminal's cursor into the field, since input methods draw their text there.

        Input does this too, but before the field has been laid out.
        """
        if self.has_focus and self.app.cursor_position != self.cursor_screen_offset:
            self.app.cursor_position = self.cursor_screen_offset
            self.refresh()
