"""Turns a terminal's bytes into events, even when they are split up or run together.

If an arrow key's escape sequence arrives in pieces, Textual's parser reads it as letters, which
here would make moves. So that parser is given only whole sequences.
"""

import codecs
import re
from time import perf_counter

from textual import events, messages
from textual.message import Message

from .internals import parse_input

#: How long to wait after an Esc byte, to see whether it is the start of an escape sequence.
ESCAPE_WAIT_SECONDS = 0.1
#: How long to wait for the rest of an escape sequence or a paste. There must be a limit, since
#: Alt+[ looks like the start of a sequence, and the end of a paste can be lost.
SEQUENCE_WAIT_SECONDS = 2.0
MAX_PASTE_LENGTH = 1000
#: Matches Textual's requests for the Kitty keyboard protocol, so that the drivers can drop them.
#: With that protocol, Ctrl+C on a Russian layout and text from input methods are both lost.
KITTY_KEYBOARD_REQUEST = re.compile(r"\x1b\[[<>]\d*u")

_ESC = "\x1b"
#: Esc, Ctrl+C and Ctrl+Z. Straight after Esc they count as separate keys, not as Alt keys, since
#: someone trying to quit presses them quickly.
_NEVER_WITH_ALT = "\x1b\x03\x1a"
_PASTE_START = "\x1b[200~"
_PASTE_END = "\x1b[201~"
# Matches a whole escape sequence: an old-style mouse report, a Linux console function key, or a
# standard CSI or SS3 sequence.
_COMPLETE_SEQUENCE = re.compile(
    r"\x1b(?:\[M[^\x1b]{3}|\[\[[A-E]|\[(?![M\[])[0-?]*[ -/]*[@-~]|O[ -~])"
)
# Matches a terminal's reply to an earlier program's query, such as one for its colours.
_QUERY_REPLY_PATTERN = r"(?:\]\d|P[>!\d])[ -~]*"
_PARTIAL_SEQUENCE = re.compile(
    rf"\x1b(?:\[M[^\x1b]{{0,2}}|\[\[|\[[0-?]*[ -/]*|O|{_QUERY_REPLY_PATTERN})?"
)
# ``_KNOWN_ESCAPE_SEQUENCE`` matches the escape sequences that terminals really send, whole or cut
# short. When the rest of a sequence arrives late, this pattern distinguishes it from ordinary
# typing.
_PARAMETERS_PATTERN = r"\d{0,4}(?:;\d{0,4}){0,3}"
_KNOWN_ESCAPE_SEQUENCE = re.compile(
    rf"""\x1b(?:
        \[{_PARAMETERS_PATTERN}(?:[A-Z~n]|\Z)     # a key, or a focus, cursor or status report
      | \[<{_PARAMETERS_PATTERN}(?:[Mm]|\Z)       # the mouse
      | \[\?[\d;]*(?:\$?[cy]|\$?\Z)    # a mode, or the terminal's features
      | \[\[(?:[A-E]|\Z)
      | O[A-DFHP-S]
      | {_QUERY_REPLY_PATTERN}[\x07\x1b]
    )""",
    re.VERBOSE,
)
# Matches a mouse's Back and Forward buttons, which Textual would mistake for left and middle
# clicks.
_EXTRA_MOUSE_BUTTON = re.compile(r"\x1b\[<0*(?:12[89]|1[3-9]\d|[2-9]\d\d|\d{4,});")
# Matches an unshifted key in the digit row, from a terminal that reports which key was pressed. The
# three numbers are its character, its shifted character, and its character on a US layout.
_DIGIT_ROW_KEY = re.compile(r"\x1b\[(3[3-9]|[4-9]\d|[1-9]\d{2,3}):\d*:(4[89]|5[0-7])(?:;1)?u")
_MAX_SEQUENCE_LENGTH = 32
# The events that are passed on from the parser. Resizes are not, since the driver checks and
# reports the size itself.
_WANTED_EVENTS = (
    events.InputEvent,
    events.AppFocus,
    events.AppBlur,
    events.CursorPosition,
    messages.TerminalSupportsSynchronizedOutput,
)


def now() -> float:
    """Return the time on the clock that input events are stamped with."""
    return perf_counter()


def digit_row_key(digit: str, typed: str) -> events.Key:
    """Return a key event for the digit row.

    Bindings see ``digit``, and text fields see the character in ``typed``. On a French keyboard,
    for example, the 2 key types é unless it is shifted.
    """
    return events.Key(digit, typed)


class AltKey(events.Key):
    """An Esc byte and a key that arrived together: either Alt with that key, or two quick
    presses."""

    def __init__(self, key: events.Key) -> None:
        super().__init__(f"alt+{key.key}", None)
        self.second = key


class Keyboard:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._pending = ""
        self._paste: str | None = None
        self._paste_overdue_at = 0.0
        #: The start of an escape sequence that timed out, kept in case the rest arrives late.
        self._timed_out_sequence = ""
        #: When ``expire_partial_sequence`` should next be called, on the clock that ``now()``
        #: reads. None if there is no need to call it.
        self.deadline: float | None = None

    def feed(self, data: bytes, arrived: float | None = None) -> list[Message]:
        """Return the events in these bytes, all stamped with the same arrival time."""
        found: list[Message] = []
        text = self._pending + self._decoder.decode(data)
        if self._paste is not None and now() >= self._paste_overdue_at:
            self._paste_overdue_at = now() + SEQUENCE_WAIT_SECONDS
            if _is_one_key(text):
                self._paste = None
        if self._timed_out_sequence == _ESC and text in ("[", "O"):
            self._timed_out_sequence += text
            found += parse_input(text)
        else:
            resumed = self._timed_out_sequence + text
            self._timed_out_sequence = ""
            self._parse_text(resumed if _KNOWN_ESCAPE_SEQUENCE.match(resumed) else text, found)
        moment = now() if arrived is None else arrived
        for event in found:
            event.time = moment
        return found

    def _parse_text(self, text: str, found: list[Message]) -> None:
        while text:
            rest = (
                self._read_key(text, found)
                if self._paste is None
                else self._read_paste(text, found)
            )
            if rest == text:
                break
            text = rest
        # Truncate an overlong sequence but keep its start, so that its end is still recognised.
        self._pending = text[: _MAX_SEQUENCE_LENGTH + 1]
        wait = ESCAPE_WAIT_SECONDS if text == _ESC else SEQUENCE_WAIT_SECONDS
        self.deadline = now() + wait if text and self._paste is None else None

    def expire_partial_sequence(self) -> list[Message]:
        """Give up on a partial sequence once ``deadline`` has passed. A lone Esc becomes a key."""
        if self.deadline is None or now() < self.deadline:
            return []
        self._timed_out_sequence = self._pending
        self._pending = ""
        self.deadline = None
        return [events.Key("escape", _ESC)] if self._timed_out_sequence == _ESC else []

    def _read_key(self, text: str, found: list[Message]) -> str:
        if text[0] != _ESC:
            keys, escape, rest = text.partition(_ESC)
            found += parse_input(keys)
            return escape + rest
        if whole := _COMPLETE_SEQUENCE.match(text):
            if whole[0] == _PASTE_START:
                self._paste = ""
                self._paste_overdue_at = now() + SEQUENCE_WAIT_SECONDS
            elif reported := _DIGIT_ROW_KEY.fullmatch(whole[0]):
                found.append(digit_row_key(chr(int(reported[2])), chr(int(reported[1]))))
            elif len(whole[0]) <= _MAX_SEQUENCE_LENGTH and not _EXTRA_MOUSE_BUTTON.match(whole[0]):
                found += [
                    event for event in parse_input(whole[0]) if isinstance(event, _WANTED_EVENTS)
                ]
            return text[whole.end() :]
        begun = _PARTIAL_SEQUENCE.match(text)
        assert begun
        if begun.end() == len(text):
            return text
        if begun[0] != _ESC:
            return text[begun.end() :]
        if text[1] in _NEVER_WITH_ALT:
            found.append(events.Key("escape", _ESC))
            return text[1:]
        found += [AltKey(key) for key in parse_input(text[1]) if isinstance(key, events.Key)]
        return text[2:]

    def _read_paste(self, text: str, found: list[Message]) -> str:
        assert self._paste is not None
        pasted, ended, rest = text.partition(_PASTE_END)
        if not ended and _PASTE_END.startswith(tail := text[max(0, text.rfind(_ESC)) :]):
            pasted = text[: -len(tail)]
            rest = tail
        self._paste = (self._paste + pasted)[:MAX_PASTE_LENGTH]
        if ended:
            found.append(events.Paste(self._paste))
            self._paste = None
        return rest


def _is_one_key(text: str) -> bool:
    return len(text) == 1 or (text != _PASTE_END and _COMPLETE_SEQUENCE.fullmatch(text) is not None)
