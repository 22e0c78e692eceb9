"""A terminal's bytes to events, whatever a slow link or a fast typist has done to them.

Textual's parser reads the pieces of a delayed arrow key as letters, which here would be moves.
So it is handed only whole sequences.
"""

import codecs
import re
from time import perf_counter

from textual import events, messages
from textual.message import Message

from .internals import parse_input

#: How long a lone Esc waits to see whether it begins a sequence.
ESCAPE_SECONDS = 0.1
#: How long the rest of a sequence, or the end of a paste, is waited for.
PATIENCE_SECONDS = 2.0
MAX_PASTE = 1000
#: Textual asks for this protocol, under which Ctrl+C on a Russian layout and words from an input
#: method are lost. The drivers leave the request out.
KITTY_KEYBOARD = re.compile(r"\x1b\[[<>]\d*u")

_ESC = "\x1b"
#: Esc, Ctrl+C and Ctrl+Z: someone who is trying to get out presses them in quick succession.
_NEVER_WITH_ALT = "\x1b\x03\x1a"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
# In order: an old-style mouse report, a Linux console function key, CSI and SS3.
_WHOLE = re.compile(r"\x1b(?:\[M[^\x1b]{3}|\[\[[A-E]|\[(?![M\[])[0-?]*[ -/]*[@-~]|O[ -~])")
_BEGUN = re.compile(r"\x1b(?:\[M[^\x1b]{0,2}|\[\[|\[[0-?]*[ -/]*|O)?")
# What may follow an Esc that has already been sent on, and still be the rest of its sequence.
_LATE_REST = re.compile(r"\[[0-9;<A-DFHIMOZ]|O[A-DFHP-S]")
# Textual takes a mouse's Back and Forward buttons, which are numbered from 128, for the first two.
_EXTRA_BUTTON = re.compile(r"\x1b\[<0*(?:12[89]|1[3-9]\d|[2-9]\d\d|\d{4,});")
_MAX_SEQUENCE = 32
# Not resizes: a size comes from the terminal driver, where it is checked.
_WANTED = (
    events.InputEvent,
    events.AppFocus,
    events.AppBlur,
    events.CursorPosition,
    messages.TerminalSupportsSynchronizedOutput,
)


def now() -> float:
    """The clock that stamps events."""
    return perf_counter()


class AltKey(events.Key):
    """Esc and a key in one read. It may yet prove to be two keys, typed ahead."""

    def __init__(self, key: events.Key) -> None:
        super().__init__(f"alt+{key.key}", None)
        self.second = key


class Keyboard:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._pending = ""
        self._paste: str | None = None
        #: The start of a sequence that has been sent on as keys, in case the rest is only late.
        self._sent = ""
        #: When ``tick`` should next be called, on the clock of ``now``.
        self.deadline: float | None = None

    def feed(self, data: bytes, arrived: float | None = None) -> list[Message]:
        """All that came together is stamped with one time."""
        found = self.tick() if self._paste is not None or self._sent else []
        text = self._pending + self._decoder.decode(data)
        if self._sent == _ESC and text in ("[", "O"):
            self._sent += text
            found += parse_input(text)
        else:
            sent, self._sent = self._sent, ""
            self._read(sent + text if _LATE_REST.match(sent[1:] + text) else text, found)
        moment = now() if arrived is None else arrived
        for event in found:
            event.time = moment
        return found

    def _read(self, text: str, found: list[Message]) -> None:
        while text:
            rest = (
                self._read_key(text, found)
                if self._paste is None
                else self._read_paste(text, found)
            )
            if rest == text:
                break
            text = rest
        # An endless sequence keeps its start, so that its end is still known for what it is.
        self._pending = text[: _MAX_SEQUENCE + 1]
        if self._paste is None:
            wait = ESCAPE_SECONDS if text == _ESC else PATIENCE_SECONDS
            self.deadline = now() + wait if text else None

    def tick(self) -> list[Message]:
        if self.deadline is None or now() < self.deadline:
            return []
        lone_escape = self._pending == _ESC and self._paste is None
        self._pending, self._paste, self._sent, self.deadline = "", None, "", None
        if lone_escape:
            self._sent, self.deadline = _ESC, now() + PATIENCE_SECONDS
            return [events.Key("escape", _ESC)]
        return []

    def _read_key(self, text: str, found: list[Message]) -> str:
        if text[0] != _ESC:
            keys, escape, rest = text.partition(_ESC)
            found += parse_input(keys)
            return escape + rest
        if whole := _WHOLE.match(text):
            if whole[0] == _PASTE_START:
                self._paste, self.deadline = "", now() + PATIENCE_SECONDS
            elif len(whole[0]) <= _MAX_SEQUENCE and not _EXTRA_BUTTON.match(whole[0]):
                found += [event for event in parse_input(whole[0]) if isinstance(event, _WANTED)]
            return text[whole.end() :]
        begun = _BEGUN.match(text)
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
            pasted, rest = text[: -len(tail)], tail
        self._paste = (self._paste + pasted)[:MAX_PASTE]
        if ended:
            found.append(events.Paste(self._paste))
            self._paste = None
        return rest
