"""The queue at the door, for when the server has nothing left to give up but quick keys."""

import asyncio
import logging
from collections import deque

from .client_io import ClientIO
from .load import Load

log = logging.getLogger("gofish")

#: Between one newcomer and the next, so that the load of each shows before many more are in.
GAP_SECONDS = 0.25
#: Seldom, since a screen reader reads each line aloud.
RETELL_SECONDS = 15.0


class Newcomers:
    def __init__(self, load: Load) -> None:
        self._load = load
        self._turns: deque[asyncio.Future[None]] = deque()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def waiting(self) -> int:
        return len(self._turns)

    @property
    def must_wait(self) -> bool:
        return bool(self._turns) or self._load.is_full()

    async def wait(self, io: ClientIO) -> bool:
        """Until it is this client's turn. False if they would rather go."""
        turn = asyncio.get_running_loop().create_future()
        self._turns.append(turn)
        if self._timer is None:
            log.info("the server is busy, so newcomers wait")
            self._look_later()
        leaving = asyncio.create_task(_gives_up(io))
        try:
            io.write_lines("The server is busy. Stay here, and you will be let in.")
            told = 0
            while not (turn.done() or leaving.done()):
                if told != (place := self._turns.index(turn) + 1):
                    io.write_lines(f"You are number {place} in the queue.")
                    told = place
                await asyncio.wait(
                    [turn, leaving], timeout=RETELL_SECONDS, return_when=asyncio.FIRST_COMPLETED
                )
            return not leaving.done()
        finally:
            leaving.cancel()
            if not turn.done():
                self._turns.remove(turn)

    def _look_later(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(GAP_SECONDS, self._let_one_in)

    def _let_one_in(self) -> None:
        if self._turns and not self._load.is_full():
            self._turns.popleft().set_result(None)
        if self._turns:
            self._look_later()
        else:
            self._timer = None
            log.info("no newcomers are waiting now")


async def _gives_up(io: ClientIO) -> None:
    """Keys pressed to pass the time are dropped, or they would be played. Piped lines are kept."""
    if io.terminal.kind is None:
        await asyncio.Event().wait()
    keys = io.terminal.keys
    ways_out = [key.encode() for key in ("\x03", keys.interrupt, keys.end) if key]
    while (typed := (await io.read())[1]) and not any(key in typed for key in ways_out):
        pass
