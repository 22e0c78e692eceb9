"""The text field in which a line of chat is typed."""

from textual.binding import Binding

from gofish_tui.tables.values.chat import MAX_CHAT_LENGTH, QUICK_PHRASES

from ...widgets.field import Field


class ChatField(Field):
    DEFAULT_CSS = "ChatField { layer: panel; dock: bottom; width: 100%; }"
    BINDINGS = [
        Binding("enter", "submit", "send"),
        Binding("tab,down", "step(1)", "phrases", key_display="tab"),
        Binding("shift+tab,up", "step(-1)", show=False),
        *(
            Binding(f"f{order + 2}", f"screen.say({phrase!r})", phrase, key_display=" ")
            for order, phrase in enumerate(QUICK_PHRASES)
        ),
        Binding("escape", "screen.close_chat", "close"),
        # The web page sends this key when a phone's keyboard is hidden.
        Binding("leave", "screen.close_chat", show=False),
    ]

    def __init__(self, draft: str) -> None:
        super().__init__(draft, MAX_CHAT_LENGTH, "Say something to the table")
        self.select_on_focus = False
        if not self.app.look.touch:
            self.styles.margin = 0, 0, 1, 0  # leave a row for the key bar beneath the field

    def action_step(self, step: int) -> None:
        order = QUICK_PHRASES.index(self.value) + step if self.value in QUICK_PHRASES else 0
        self.value = QUICK_PHRASES[order % len(QUICK_PHRASES)]
        self.action_end()
