"""Textual's Windows driver, writing through the app's Frames."""

from typing import Any

from textual.drivers.windows_driver import WindowsDriver

from .keyboard import KITTY_KEYBOARD
from .terminal_app import TerminalApp, mouse_mode


class ConsoleDriver(WindowsDriver):
    def __init__(self, app: TerminalApp, **options: Any) -> None:
        super().__init__(app, **options)
        self._game = app

    def start_application_mode(self) -> None:
        super().start_application_mode()
        self._game.send, self._game.flush = super().write, self.flush
        if self._game.mouse_on:
            self.write(mouse_mode(True))

    def stop_application_mode(self) -> None:
        self._game.use_mouse(False)
        super().stop_application_mode()

    def write(self, data: str) -> None:
        if not KITTY_KEYBOARD.fullmatch(data):
            super().write(self._game.frames.write(data))

    def flush(self) -> None:
        super().write(self._game.frames.flush())
        super().flush()
