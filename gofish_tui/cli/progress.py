"""A line on standard error that shows how far a long command has got."""

import sys
from typing import Self

_BAR_WIDTH = 30


class Progress:
    """A progress line, shown only if standard error is a terminal, and erased at the end."""

    def __init__(self) -> None:
        self._shown = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def show(self, text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{text:{len(self._shown)}}", end="", file=sys.stderr, flush=True)
            self._shown = text

    def show_bar(self, done: int, total: int) -> None:
        """Draw a progress bar. Once full, it is left on the screen."""
        bar = "#" * (_BAR_WIDTH * done // total)
        self.show(f"[{bar:<{_BAR_WIDTH}}] {done:,} of {total:,}")
        if done == total and self._shown:
            print(file=sys.stderr)
            self._shown = ""

    def clear(self) -> None:
        if self._shown:
            print(f"\r{' ' * len(self._shown)}\r", end="", file=sys.stderr, flush=True)
            self._shown = ""
