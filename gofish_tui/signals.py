"""Calls a function when the system asks this process to stop."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress


def on_stop_signal(stop: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    if sys.platform == "win32":  # its event loop does not support add_signal_handler

        def call_stop_on_loop(*_: object) -> None:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(stop)

        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, call_stop_on_loop)
    else:
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, stop)
        if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # under nohup it stays ignored
            loop.add_signal_handler(signal.SIGHUP, stop)
