"""Keys first.

The event loop runs all that is ready before it reads again, so a key that arrives as a hundred
watchers are drawn would wait for them all. Here such work goes one client at a time, and stands
aside for whoever has just pressed a key.
"""

import asyncio
from math import inf
from time import perf_counter

#: A client's work goes first for this long after its input.
URGENT_SECONDS = 0.1
#: However many keys there are, the rest get a turn this often.
MOST_HELD_SECONDS = 0.02
#: Steps with less than this between them were ready together.
_GAP_SECONDS = 0.0005


class Scheduled:
    """A client whose work takes turns with the others'."""

    urgent_until = -inf


class Turns:
    def __init__(self) -> None:
        #: Longest first. None while nobody waits.
        self._waiting: dict[Scheduled, list[asyncio.Future[None]]] | None = None
        self._called: Scheduled | None = None
        self._called_at = self._last_ended = -inf
        self._last: Scheduled | None = None
        self._urgent_work = False

    def hurry(self, client: Scheduled) -> None:
        client.urgent_until, self._urgent_work = perf_counter() + URGENT_SECONDS, True
        self._wake(client)

    def queue(self, client: Scheduled) -> "asyncio.Future[None] | None":
        """What a step of this client's work must wait for, if anything."""
        now = perf_counter()
        if now < client.urgent_until:
            self._urgent_work = True
            return None
        if self._waiting is None:
            if client is self._last or now - self._last_ended > _GAP_SECONDS:
                return None
            self._waiting, self._called_at = {}, now
            asyncio.get_running_loop().call_soon(self._call_next)
        elif client is self._called:
            return None
        turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(client, []).append(turn)
        return turn

    def note_step(self, client: Scheduled, ended: float) -> None:
        self._last, self._last_ended = client, ended

    def _call_next(self) -> None:
        """Once for each pass of the loop, which reads the sockets in between."""
        stand_aside = self._urgent_work and perf_counter() - self._called_at < MOST_HELD_SECONDS
        self._called, self._urgent_work = None, False
        if not self._waiting:
            self._waiting = None
            return
        if not stand_aside:
            self._called, self._called_at = next(iter(self._waiting)), perf_counter()
            self._wake(self._called)
        asyncio.get_running_loop().call_soon(self._call_next)

    def _wake(self, client: Scheduled) -> None:
        for turn in self._waiting.pop(client, ()) if self._waiting else ():
            if not turn.done():
                turn.set_result(None)
