"""The interface through which line mode uses a terminal, a pipe or an SSH channel."""

from typing import Protocol

MAX_LINE_LENGTH = 1000


class Terminal(Protocol):
    async def read_line(self) -> str | None:
        """Return the next line, or None at the end of input. Cancelling this loses no input."""

    def write_line(self, line: str) -> None: ...
