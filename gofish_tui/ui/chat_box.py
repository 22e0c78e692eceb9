"""A line of chat being written."""

from textual import events

from gofish_tui.tables.chat import MAX_CHAT, QUICK_PHRASES

from .art.spans import Spans, cells
from .screens.base import edited

_STEPS = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1}


class ChatBox:
    def __init__(self) -> None:
        self.text = ""

    @staticmethod
    def phrase(order: int) -> str:
        return QUICK_PHRASES[order % len(QUICK_PHRASES)]

    def take(self, event: events.Key | events.Paste) -> None:
        if isinstance(event, events.Key) and (step := _STEPS.get(event.key)):
            known = self.text in QUICK_PHRASES
            self.text = self.phrase(QUICK_PHRASES.index(self.text) + step if known else 0)
        elif (text := edited(self.text, event, MAX_CHAT)) is not None:
            self.text = text

    def spans(self, width: int) -> Spans:
        """The end of the text, in a field as wide as the terminal."""
        room = max(1, width - 8)
        tail = "".join(cells(self.text)[-room:])
        field = tail + "_" + " " * (room - len(cells(tail)))
        return [("Say: ", "good bold"), (field, "text on select")]
