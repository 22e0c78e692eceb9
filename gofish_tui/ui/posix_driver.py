"""Textual's POSIX driver, reading through Keyboard. It sleeps until there is input."""

import os
import select
import sys
import threading
from contextlib import suppress
from typing import Any

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.messages import ExitApp

from .internals import now
from .keyboard import Keyboard


class _Alarm(threading.Event):
    """An event that ``select`` can wait for."""

    def __init__(self) -> None:
        super().__init__()
        self.reader, self._writer = os.pipe()

    def set(self) -> None:
        super().set()
        os.write(self._writer, b"!")


class _Terminal:
    """After a hang-up writes fail, which must not stop the app from closing."""

    def write(self, text: str) -> None:
        data = text.encode("utf-8", "replace")
        with suppress(OSError):
            while data:
                assert sys.__stdout__
                data = data[os.write(sys.__stdout__.fileno(), data) :]

    def flush(self) -> None:
        """Nothing is buffered."""


class PosixDriver(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self.exit_event = self._alarm = _Alarm()
        self._file = _Terminal()  # type: ignore[assignment]

    def run_input_thread(self) -> None:
        keyboard = Keyboard()
        while not self._alarm.is_set():
            wait = None if keyboard.deadline is None else max(0, keyboard.deadline - now())
            ready, _, _ = select.select([self.fileno, self._alarm.reader], [], [], wait)
            if self._alarm.reader in ready:
                os.read(self._alarm.reader, 64)
                continue
            data = b""
            with suppress(OSError):
                data = os.read(self.fileno, 4096) if ready else b""
            if ready and not data:
                self.send_message(ExitApp())
                return
            for event in keyboard.feed(data) if data else keyboard.tick():
                self.process_message(event)
