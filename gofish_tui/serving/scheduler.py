"""Makes the server answer a key press before it does other clients' work.

The event loop runs everything that is ready before it reads its sockets again, so a key that
arrived while a hundred watchers were being drawn would wait for them all. The scheduler therefore
runs only one client's work in each pass of the loop, and a client who has just sent input goes
first.
"""

import asyncio
from math import inf
from time import perf_counter

#: A client's work has priority for this long after the client sends input.
PRIORITY_AFTER_INPUT_SECONDS = 0.1
#: However much input arrives, a client who has sent none gets to run at least this often.
MAX_STARVATION_SECONDS = 0.02
#: The event loop is assumed to have a backlog if one client's task resumes within this many seconds
#: after another client's task paused.
_BACKLOG_GAP_SECONDS = 0.0005


class ScheduledClient:
    """A client, as the scheduler sees it."""

    urgent_until = -inf


class Scheduler:
    def __init__(self) -> None:
        #: Each waiting client's futures, longest wait first. None while the loop has no backlog.
        self._waiting: dict[ScheduledClient, list[asyncio.Future[None]]] | None = None
        self._chosen: ScheduledClient | None = None
        self._chosen_at = self._last_ended = -inf
        self._last: ScheduledClient | None = None
        self._urgent_work = False

    def prioritise(self, client: ScheduledClient) -> None:
        client.urgent_until = perf_counter() + PRIORITY_AFTER_INPUT_SECONDS
        self._urgent_work = True
        self._wake(client)

    def queue(self, client: ScheduledClient) -> "asyncio.Future[None] | None":
        """Return a future that this client's next step must wait for, or None if it may run now."""
        now = perf_counter()
        if now < client.urgent_until:
            self._urgent_work = True
            return None
        if self._waiting is None:
            if client is self._last or now - self._last_ended > _BACKLOG_GAP_SECONDS:
                return None
            self._waiting = {}
            self._chosen_at = now
            asyncio.get_running_loop().call_soon(self._choose_next)
        elif client is self._chosen:
            return None
        future = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(client, []).append(future)
        return future

    def note_step(self, client: ScheduledClient, ended: float) -> None:
        self._last = client
        self._last_ended = ended

    def _choose_next(self) -> None:
        """Let one waiting client run.

        This is called once per iteration of the event loop, so the sockets are read between one
        client and the next.
        """
        input_first = (
            self._urgent_work and perf_counter() - self._chosen_at < MAX_STARVATION_SECONDS
        )
        self._chosen = None
        self._urgent_work = False
        if not self._waiting:
            self._waiting = None
            return
        if not input_first:
            self._chosen = next(iter(self._waiting))
            self._chosen_at = perf_counter()
            self._wake(self._chosen)
        asyncio.get_running_loop().call_soon(self._choose_next)

    def _wake(self, client: ScheduledClient) -> None:
        if not self._waiting:
            return
        for future in self._waiting.pop(client, ()):
            if not future.done():
                future.set_result(None)
