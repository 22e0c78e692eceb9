"""Queues new arrivals while the server is too busy to let them in without slowing its players."""

import asyncio
import logging
from collections import deque

from .client_io import ClientIO
from .load import Load

log = logging.getLogger("gofish")

#: The pause between admitting newcomers. It gives time to measure the load that each one adds
#: before more are admitted.
ADMISSION_INTERVAL_SECONDS = 0.25
#: The longest wait before a client is told its new place in the queue. It is long, since screen
#: readers read each line aloud.
QUEUE_POSITION_REPORT_SECONDS = 15.0


class NewcomerQueue:
    def __init__(self, load: Load) -> None:
        self._load = load
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def waiting_count(self) -> int:
        return len(self._waiting)

    @property
    def must_wait(self) -> bool:
        """Whether a newcomer who arrived now would have to queue."""
        return bool(self._waiting) or self._load.is_full()

    async def wait(self, io: ClientIO) -> bool:
        """Wait until this client is let in. Returns False if they quit first."""
        let_in = asyncio.get_running_loop().create_future()
        self._waiting.append(let_in)
        if self._timer is None:
            log.info("the server is busy, so newcomers wait")
            self._schedule_next()
        leaving = asyncio.create_task(_wait_for_quit(io))
        try:
            io.write_lines("The server is busy. Stay here, and you will be let in.")
            told = 0
            while not (let_in.done() or leaving.done()):
                if told != (place := self._waiting.index(let_in) + 1):
                    io.write_lines(f"You are number {place} in the queue.")
                    told = place
                await asyncio.wait(
                    [let_in, leaving],
                    timeout=QUEUE_POSITION_REPORT_SECONDS,
                    return_when=asyncio.FIRST_COMPLETED,
                )
            return not leaving.done()
        finally:
            leaving.cancel()
            if not let_in.done():
                self._waiting.remove(let_in)

    def _schedule_next(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(
            ADMISSION_INTERVAL_SECONDS, self._let_one_in
        )

    def _let_one_in(self) -> None:
        if self._waiting and not self._load.is_full():
            self._waiting.popleft().set_result(None)
        if self._waiting:
            self._schedule_next()
        else:
            self._timer = None
            log.info("no newcomers are waiting now")


async def _wait_for_quit(io: ClientIO) -> None:
    """Return when the client quits. Other keys are discarded, but piped input is left unread."""
    if io.terminal.term_name is None:
        await asyncio.Event().wait()
    keys = io.terminal.keys
    quit_keys = [key.encode() for key in ("\x03", keys.interrupt, keys.end) if key]
    while (typed := (await io.read())[1]) and not any(key in typed for key in quit_keys):
        pass
