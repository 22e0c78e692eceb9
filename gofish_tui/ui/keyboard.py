"""A terminal's bytes to events, whatever a slow link or a fast typist has done to them.

Textual's parser reads Esc and the next key as one Alt key, and the pieces of a delayed arrow
key as letters, which here would be moves. So it is handed only whole sequences.
"""

import codecs
import re

from textual import events, messages
from textual.message import Message

from .internals import now, parse_input

#: How long a lone Esc waits to see whether it begins a sequence.
ESCAPE_SECONDS = 0.1
#: How long the rest of a sequence, or the end of a paste, is waited for.
PATIENCE_SECONDS = 2.0
MAX_PASTE = 1000

_ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
# In order: an old-style mouse report, a Linux console function key, CSI and SS3.
_WHOLE = re.compile(r"\x1b(?:\[M[^\x1b]{3}|\[\[[A-E]|\[(?![M\[])[0-?]*[ -/]*[@-~]|O[ -~])")
_BEGUN = re.compile(r"\x1b(?:\[M[^\x1b]{0,2}|\[\[|\[[0-?]*[ -/]*|O)?")
_MAX_SEQUENCE = 32
# Not resizes: a size comes from the terminal driver, where it is checked.
_WANTED = (events.InputEvent, messages.TerminalSupportsSynchronizedOutput)


class Keyboard:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._pending = ""
        self._paste: str | None = None
        self._escape_sent = False
        #: When ``tick`` should next be called, on the clock of ``now``.
        self.deadline: float | None = None

    def feed(self, data: bytes) -> list[Message]:
        found = self.tick() if self._paste is not None or self._escape_sent else []
        text = self._decoder.decode(data)
        if self._escape_sent and text[:1] not in ("[", "O"):
            self._pending = ""
        text, self._escape_sent = self._pending + text, False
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
        return found

    def tick(self) -> list[Message]:
        if self.deadline is None or now() < self.deadline:
            return []
        if self._pending == _ESC and self._paste is None and not self._escape_sent:
            # It is kept a while longer, in case it was an arrow key whose rest is on its way.
            self._escape_sent, self.deadline = True, now() + PATIENCE_SECONDS
            return [events.Key("escape", _ESC)]
        self._pending, self._paste, self._escape_sent, self.deadline = "", None, False, None
        return []

    def _read_key(self, text: str, found: list[Message]) -> str:
        if text[0] != _ESC:
            keys, escape, rest = text.partition(_ESC)
            found += parse_input(keys)
            return escape + rest
        if whole := _WHOLE.match(text):
            if whole[0] == _PASTE_START:
                self._paste, self.deadline = "", now() + PATIENCE_SECONDS
            elif len(whole[0]) <= _MAX_SEQUENCE:
                found += [event for event in parse_input(whole[0]) if isinstance(event, _WANTED)]
            return text[whole.end() :]
        begun = _BEGUN.match(text)
        assert begun
        if begun.end() == len(text):
            return text
        if begun[0] == _ESC:
            found.append(events.Key("escape", _ESC))
        return text[begun.end() :]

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
