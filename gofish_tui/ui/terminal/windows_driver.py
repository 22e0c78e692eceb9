"""Textual's Windows driver, changed to parse input with ``Keyboard`` and write through
``Frames``."""

from typing import Any

from textual.drivers import win32
from textual.drivers.windows_driver import WindowsDriver
from textual.message import Message

from .keyboard import KITTY_KEYBOARD_REQUEST, Keyboard
from .terminal_app import TerminalApp, mouse_mode_codes


class _ConsoleKeyboard:
    """Adapts Keyboard to the interface of the parser that Textual's input thread creates."""

    def __init__(self, **_: object) -> None:
        self._keyboard = Keyboard()
        self.tick = self._keyboard.expire_partial_sequence

    def feed(self, text: str) -> list[Message]:
        # A key with no character, such as Shift, comes as NUL.
        data = text.replace("\0", "").encode()
        return self._keyboard.feed(data) if data else []


class ConsoleDriver(WindowsDriver):
    def __init__(self, app: TerminalApp, **options: Any) -> None:
        super().__init__(app, **options)
        self._terminal_app = app
        # Replace the parser class in Textual's module, since there is no way to pass one in.
        vars(win32)["XTermParser"] = _ConsoleKeyboard

    def start_application_mode(self) -> None:
        super().start_application_mode()
        self._terminal_app.send = super().write
        self._terminal_app.flush = self.flush
        if self._terminal_app.mouse_on:
            self.write(mouse_mode_codes(True))

    def stop_application_mode(self) -> None:
        self._terminal_app.use_mouse(False)
        super().stop_application_mode()

    def write(self, data: str) -> None:
        if not KITTY_KEYBOARD_REQUEST.fullmatch(data):
            super().write(self._terminal_app.frames.write(data))

    def flush(self) -> None:
        super().write(self._terminal_app.frames.flush())
        super().flush()
