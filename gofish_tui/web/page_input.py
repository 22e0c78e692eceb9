"""Converts a page's messages about keys, touches and the mouse into Textual events."""

import re

from textual import events

from gofish_tui.serving.limits import MAX_HEIGHT, MAX_WIDTH
from gofish_tui.ui.terminal.input_queue import ButtonPress
from gofish_tui.ui.terminal.internals import parse_input
from gofish_tui.ui.terminal.keyboard import MAX_PASTE_LENGTH, AltKey, digit_row_key
from gofish_tui.ui.terminal.receipts import FrameArrived, Receipt

_KEY_NAME_PATTERN = re.compile(r"(?:ctrl\+)?(?:shift\+)?[a-z0-9_]{1,24}")
_MOUSE_EVENT_AND_BUTTON: dict[str, tuple[type[events.MouseEvent], int]] = {
    "down": (events.MouseDown, 1),
    "up": (events.MouseUp, 1),
    "drag": (events.MouseMove, 1),
    "move": (events.MouseMove, 0),
    "wheel up": (events.MouseScrollUp, 0),
    "wheel down": (events.MouseScrollDown, 0),
}


def read_events(message: object) -> list[events.Event] | None:
    """Return the events for a page's message, or None if the message is not valid."""
    match message:
        case ["key", str(name)] if _KEY_NAME_PATTERN.fullmatch(name):
            return [events.Key(name, None)]
        case ["alt key", str(name)] if _KEY_NAME_PATTERN.fullmatch(name):
            return [AltKey(events.Key(name, None))]
        case ["button", str(name)] if _KEY_NAME_PATTERN.fullmatch(name):
            return [ButtonPress(events.Key(name, None))]
        case ["digit key", str(digit), str(text)] if re.fullmatch("[0-9]", digit):
            return [
                digit_row_key(digit, character) for character in _without_control_codes(text)[:1]
            ]
        case ["text", str(text)]:
            typed = parse_input(_without_control_codes(text))
            return [event for event in typed if isinstance(event, events.Key)]
        case ["paste", str(text)]:
            return [events.Paste(_without_control_codes(text.replace("\n", " ")))]
        case ["field", str(text)]:  # replaces all the text in the focused input field
            return [
                events.Key("ctrl+e", None),
                events.Key("ctrl+u", None),
                events.Paste(_without_control_codes(text)),
            ]
        case ["mouse", str(how), int(x), int(y)] if how in _MOUSE_EVENT_AND_BUTTON:
            kind, button = _MOUSE_EVENT_AND_BUTTON[how]
            x = min(max(x, 0), MAX_WIDTH)
            y = min(max(y, 0), MAX_HEIGHT)
            event = kind(
                widget=None,
                x=x,
                y=y,
                delta_x=0,
                delta_y=0,
                button=button,
                shift=False,
                meta=False,
                ctrl=False,
            )
            return [event]
        case ["focus", bool(gained)]:
            return [events.AppFocus() if gained else events.AppBlur()]
        case ["seen", int(number)]:
            return [Receipt(number)]
        case ["arrived", int(number)]:
            return [FrameArrived(number)]
    return None


def _without_control_codes(text: str) -> str:
    """Remove control codes and lone surrogates, which JSON text can contain."""
    return re.sub("[\x00-\x1f\x7f\ud800-\udfff]", "", text[:MAX_PASTE_LENGTH])
