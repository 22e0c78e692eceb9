"""Reads and writes lines for a remote client in line mode."""

import codecs
import re
from collections import deque

from rich.cells import cell_len

from gofish_tui.plain.terminal import MAX_LINE_LENGTH

from .client_io import ClientIO

_ESCAPE_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.)")
_PARTIAL_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]{0,16}|O)?\Z")
# Invisible characters that are allowed, since some languages need them for spelling.
_JOINERS = "\u200c\u200d\u180e\u202f"
_LAST_WORD = re.compile(r"[^ ]* *\Z")


class RemoteLineEditor:
    """Edits and echoes a client's line of input, since its terminal is in raw mode."""

    def __init__(self, io: ClientIO) -> None:
        self._io = io
        self._keys = io.terminal.keys
        self._echoes = io.terminal.term_name is not None and self._keys.echo
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._lines: deque[str | None] = deque()
        self._typed = self._partial = ""
        self._after_return = False
        self._spent_before: float | None = None

    async def read_line(self) -> str | None:
        if (spent := self._spent_before) is not None:
            self._spent_before = None
            await self._io.throttle(spent)
        while not self._lines:
            _, data = await self._io.read()
            if not data:
                self._lines += [self._typed, None] if self._typed else [None]
                self._typed = ""
            echo = "".join(map(self._handle_character, self._without_sequences(data)))
            if self._echoes and echo and not self._io.is_congested:
                self._io.write(echo)
        self._spent_before = self._io.account.spent
        return self._lines.popleft()

    def write_line(self, line: str) -> None:
        if self._io.is_congested:
            # Give up on a client that is not reading: unlike frames, lines cannot be dropped and
            # redrawn.
            raise BrokenPipeError
        self._io.write_lines(line)

    def _without_sequences(self, data: bytes) -> str:
        """Decode input and drop escape sequences such as arrow keys, even if split across reads."""
        text = _ESCAPE_SEQUENCE.sub("", self._partial + self._decoder.decode(data))
        partial = _PARTIAL_SEQUENCE.search(text)
        self._partial = partial[0] if partial else ""
        return text.removesuffix(self._partial)

    def _handle_character(self, character: str) -> str:
        """Apply one typed character to the line, and return what to echo."""
        keys = self._keys
        typed = self._typed
        after_return = self._after_return
        self._after_return = character == "\r"
        if character == "\r" or (character == "\n" and not after_return):
            self._lines.append(typed)
            self._typed = ""
            return "\r\n"
        if character == keys.interrupt or (character == keys.end and not typed):
            self._lines.append(None)
        # Accept both DEL and Backspace, since a client often sends one of them although its
        # terminal settings give the other as the erase key.
        elif character in (keys.erase, "\x7f", "\b"):
            return self._erase_to(typed[:-1])
        elif character == keys.erase_word:
            return self._erase_to(_LAST_WORD.sub("", typed, count=1))
        elif character == keys.erase_line:
            return self._erase_to("")
        elif len(typed) < MAX_LINE_LENGTH:
            self._typed += _printable(character)
        return self._typed[len(typed) :]

    def _erase_to(self, kept: str) -> str:
        width = cell_len(self._typed) - cell_len(kept)
        self._typed = kept
        return "\b \b" * width


def _printable(character: str) -> str:
    if character.isprintable() or character in _JOINERS:
        return character
    return " " if character.isspace() and character != "\n" else ""
