"""A line of chat being written."""

from textual import events

from gofish_tui.tables.chat import MAX_CHAT, QUICK_PHRASES

from .art.spans import CHIP, Spans, cells, pad, width_of
from .screens.base import edited

_PHRASE_STEPS = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1}
_CURSOR_STEPS = {
    "left": -1,
    "right": 1,
    **dict.fromkeys(("home", "ctrl+a"), -MAX_CHAT),
    **dict.fromkeys(("end", "ctrl+e"), MAX_CHAT),
}
_FIELD = "text on select"


class ChatBox:
    def __init__(self) -> None:
        # The text on each side of the cursor.
        self._before = self._after = ""

    @property
    def text(self) -> str:
        return self._before + self._after

    @staticmethod
    def phrase(order: int) -> str:
        return QUICK_PHRASES[order % len(QUICK_PHRASES)]

    def take(self, event: events.Key | events.Paste) -> None:
        key, text = event.key if isinstance(event, events.Key) else "", self.text
        if step := _PHRASE_STEPS.get(key):
            order = QUICK_PHRASES.index(text) + step if text in QUICK_PHRASES else 0
            self._before, self._after = self.phrase(order), ""
        elif step := _CURSOR_STEPS.get(key):
            cursor = max(0, len(self._before) + step)
            self._before, self._after = text[:cursor], text[cursor:]
        elif key == "delete":
            self._after = self._after[1:]
        elif (before := edited(self._before, event, MAX_CHAT - len(self._after))) is not None:
            self._before = before

    def spans(self, width: int) -> Spans:
        """The text round the cursor, in a field as wide as the terminal."""
        room = max(4, width - 7)
        cursor = (self._after[0], CHIP) if self._after else ("_", _FIELD)
        ahead = min(len(cells(self._after[1:])), room // 3)
        shown = [
            ("".join(cells(self._before)[width_of([cursor]) + ahead - room :]), _FIELD),
            cursor,
        ]
        return [
            ("Say: ", "good bold"),
            *shown,
            (pad(self._after[1:], room - width_of(shown)), _FIELD),
        ]
