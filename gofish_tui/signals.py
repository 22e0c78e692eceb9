"""Stopping in good order when the system asks."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress


def on_stop_signal(stop: Callable[[], object]) -> None:
    for name in ("SIGTERM", "SIGHUP", "SIGINT"):
        with suppress(AttributeError, NotImplementedError):  # Windows
            number = getattr(signal, name)
            if name != "SIGHUP" or signal.getsignal(number) is not signal.SIG_IGN:  # nohup
                asyncio.get_running_loop().add_signal_handler(number, stop)
