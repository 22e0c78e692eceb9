"""Limits the rate at which one socket's bytes reach aiohttp, and drops sockets that idle."""

import asyncio
from time import perf_counter
from typing import cast

from gofish_tui.serving import limits
from gofish_tui.serving.addresses import is_in_networks, read_ip
from gofish_tui.serving.admission import Ticket
from gofish_tui.serving.game_server import GameServer
from gofish_tui.serving.shares import CpuAccount
from gofish_tui.serving.token_bucket import TokenBucket

from .settings import STALL_TIMEOUT_SECONDS

_BYTES_PER_READ = 2048
#: An HTTP connection is reused until it is this old, and is closed if idle for this long. It
#: therefore closes cleanly before ``LOGIN_TIMEOUT_SECONDS`` would cut it off.
SOCKET_REUSE_SECONDS = 20


class Throttle(asyncio.BufferedProtocol):
    """Rate-limits one socket.

    Until a game starts on the socket, it is treated as a connection that has not logged in.
    """

    def __init__(
        self, game_server: GameServer, http: asyncio.Protocol, everyone: set["Throttle"]
    ) -> None:
        self._game_server = game_server
        self._http = http
        self._everyone = everyone
        self._transport: asyncio.Transport
        self._buffer = bytearray(_BYTES_PER_READ)
        self._bucket = TokenBucket()
        self._opened = perf_counter()
        self._ticket: Ticket | None = None
        self._account: CpuAccount | None = None
        self._timers: dict[str, asyncio.TimerHandle] = {}

    @property
    def is_reusable(self) -> bool:
        return perf_counter() - self._opened < SOCKET_REUSE_SECONDS

    def hang_up(self) -> None:
        self._transport.abort()

    def note_game_started(self, account: CpuAccount) -> None:
        self._account = account
        self._set_timer("no game", None)
        self._release_ticket()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._everyone.add(self)
        self._http.connection_made(transport)
        self._set_timer("no game", limits.LOGIN_TIMEOUT_SECONDS)
        # A socket has no peer name if its client has already disconnected.
        if not (peer := transport.get_extra_info("peername")):
            self.hang_up()
        # A trusted proxy's sockets carry many clients' requests, so they are exempt from the per-
        # address limit.
        elif not is_in_networks(peer[0], self._game_server.trusted_proxies):
            self._ticket = self._game_server.admission.connect(str(read_ip(peer[0])), self.hang_up)

    def connection_lost(self, exc: Exception | None) -> None:
        self._everyone.discard(self)
        self._release_ticket()
        for timer in self._timers.values():
            timer.cancel()
        self._http.connection_lost(exc)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        began = perf_counter()
        self._http.data_received(bytes(self._buffer[:nbytes]))
        wait = self._bucket.spend(nbytes / limits.BYTES_PER_SECOND)
        if self._account:
            self._account.charge(perf_counter() - began)
            wait = max(wait, self._account.share.delay)
        # If reading is already paused, leave it alone, since aiohttp will resume it.
        if wait and self._transport.is_reading():
            self._transport.pause_reading()
            asyncio.get_running_loop().call_later(wait, self._transport.resume_reading)

    def eof_received(self) -> None:
        self._http.eof_received()

    def pause_writing(self) -> None:
        self._set_timer("stalled", STALL_TIMEOUT_SECONDS)
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._set_timer("stalled", None)
        self._http.resume_writing()

    def _release_ticket(self) -> None:
        if self._ticket:
            self._game_server.admission.release(self._ticket)
            self._ticket = None

    def _set_timer(self, name: str, seconds: float | None) -> None:
        if timer := self._timers.pop(name, None):
            timer.cancel()
        if seconds is not None:
            self._timers[name] = asyncio.get_running_loop().call_later(seconds, self.hang_up)
