"""Textual's POSIX driver, changed to parse input with ``Keyboard`` and to sleep while idle."""

import os
import select
import sys
import threading
from contextlib import suppress
from typing import Any

from textual.drivers.linux_driver import LinuxDriver
from textual.messages import ExitApp

from .keyboard import KITTY_KEYBOARD_REQUEST, Keyboard, now
from .terminal_app import TerminalApp, mouse_mode_codes


class _SelectableEvent(threading.Event):
    """An event that ``select`` can wait for."""

    def __init__(self) -> None:
        super().__init__()
        self.reader, self._writer = os.pipe()

    def set(self) -> None:
        super().set()
        os.write(self._writer, b"!")


class PosixDriver(LinuxDriver):
    def __init__(self, app: TerminalApp, **options: Any) -> None:
        super().__init__(app, **options)
        self.exit_event = self._exit_signal = _SelectableEvent()
        self._terminal_app = app
        app.send = _write_to_stdout
        app.flush = self.flush

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        if self._terminal_app.mouse_on:
            _write_to_stdout(mouse_mode_codes(True))

    def stop_application_mode(self) -> None:
        if self._terminal_app.mouse_on:
            _write_to_stdout(mouse_mode_codes(False))
        super().stop_application_mode()

    def write(self, data: str) -> None:
        if not KITTY_KEYBOARD_REQUEST.fullmatch(data):
            _write_to_stdout(self._terminal_app.frames.write(data))

    def flush(self) -> None:
        _write_to_stdout(self._terminal_app.frames.flush())

    def run_input_thread(self) -> None:
        keyboard = Keyboard()
        while not self._exit_signal.is_set():
            wait = None if keyboard.deadline is None else max(0, keyboard.deadline - now())
            ready, _, _ = select.select([self.fileno, self._exit_signal.reader], [], [], wait)
            if self._exit_signal.reader in ready:
                os.read(self._exit_signal.reader, 64)
                continue
            data = b""
            with suppress(OSError):
                data = os.read(self.fileno, 4096) if ready else b""
            if ready and not data:
                self.send_message(ExitApp())
                return
            for event in keyboard.feed(data) if data else keyboard.expire_partial_sequence():
                self.process_message(event)


def _write_to_stdout(text: str) -> None:
    data = text.encode("utf-8", "replace")
    with suppress(OSError):  # writes fail once the terminal is closed, but the app must still exit
        while data:
            assert sys.__stdout__
            data = data[os.write(sys.__stdout__.fileno(), data) :]
