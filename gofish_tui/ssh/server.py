"""Listening, letting clients in or turning them away, and stopping."""

import asyncio
import ipaddress
import logging
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import asyncssh

from gofish_tui.tables.identity import KEY
from gofish_tui.tables.lobby import Lobby
from gofish_tui.tables.remote import Arrival, RemoteSession
from gofish_tui.ui.motion import Load

from . import limits
from .channel import Channel
from .identity import Identifying
from .meter import Meter
from .token_bucket import TokenBucket

log = logging.getLogger("gofish")

_GOODBYE_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Admission:
    max_connections: int = 200
    max_per_address: int = 20
    authorized_keys: Path | None = None
    #: The host name for invitations. Without it, the address that the client reached.
    public_name: str | None = None


def ssh_target(host: str, port: int) -> str:
    return host if port == 22 else f"-p {port} {host}"


class Server:
    def __init__(self, lobby: Lobby, admission: Admission) -> None:
        self.lobby, self.admission = lobby, admission
        self.load = Load()
        self.sessions: set[Channel] = set()
        self._clients: set[_Client] = set()
        self._admitted: Counter[str] = Counter()
        self._arrivals: dict[str, TokenBucket] = {}
        self._listener: asyncssh.SSHAcceptor | None = None

    async def listen(self, host: str, port: int, key: asyncssh.SSHKey) -> int:
        """Returns the port, which the system picks when given 0."""
        self._listener = await asyncssh.listen(
            host,
            port,
            server_factory=lambda: _Client(self),
            server_host_keys=[key],
            config=None,
            backlog=512,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            compression_algs=["none"],
            login_timeout=limits.LOGIN_SECONDS,
            keepalive_interval=limits.KEEPALIVE_SECONDS,
            keepalive_count_max=3,
        )
        return self._listener.get_port()

    async def stop(self) -> None:
        if self._listener:
            self._listener.close()
        self.lobby.stopping = True
        fate = "could not be saved" if self.lobby.warning else "are saved"
        for session in list(self.sessions):
            session.end(f"The server is shutting down. Games in progress {fate}.")
        tasks = [session.task for session in self.sessions if session.task]
        if tasks:
            await asyncio.wait(tasks, timeout=_GOODBYE_SECONDS)
        # Clients hang up by themselves once they have read the goodbye.
        leaving = [asyncio.create_task(client.connection.wait_closed()) for client in self._clients]
        if leaving:
            await asyncio.wait(leaving, timeout=1)
        for client in list(self._clients):
            client.connection.abort()
        await asyncio.gather(*leaving)
        await self.lobby.settled()

    def admit(self, client: "_Client") -> str:
        """Counts from the first byte, logged in or not. Returns why not, if not."""
        self._clients.add(client)
        admission = self.admission
        if self._admitted.total() >= admission.max_connections:
            return f"This server is full: its connection limit is {admission.max_connections}."
        if self._admitted[client.network] >= admission.max_per_address:
            return (
                f"Too many connections from your address: the limit is {admission.max_per_address}."
            )
        self._admitted[client.network] += 1
        return ""

    def queue(self, client: "_Client") -> float:
        """How long it must wait: logging in and starting an app cost as much as many keys."""
        self._arrivals = {key: each for key, each in self._arrivals.items() if not each.full}
        bucket = self._arrivals.setdefault(client.network, TokenBucket())
        return bucket.spend(limits.RECONNECT_SECONDS / self.admission.max_per_address)

    def forget(self, client: "_Client") -> None:
        self._clients.discard(client)
        if not client.refusal:
            self._admitted -= Counter([client.network])

    @property
    def being_refused(self) -> int:
        return len(self._clients) - self._admitted.total()


class _Client(Identifying):
    """One connection. The base class refuses every kind of forwarding."""

    def __init__(self, server: Server) -> None:
        super().__init__(server.admission.authorized_keys)
        self.connection: asyncssh.SSHServerConnection
        self._server = server
        self._sessions: set[Channel] = set()
        self._meter: Meter
        self._had_session = False
        self._timer: asyncio.TimerHandle | None = None
        self._logged_in = False

    @property
    def network(self) -> str:
        """One household has a whole IPv6 /64."""
        if ":" not in self.address or "." in self.address:
            return self.address
        return str(ipaddress.ip_network(f"{self.address.partition('%')[0]}/64", strict=False))

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self.address = (conn.get_extra_info("peername") or ("unknown",))[0]
        self.refusal = self._server.admit(self)
        self._meter = Meter(conn, self._check_sessions)
        self._meter.hold(self._server.queue(self))
        if self.refusal:
            crowded = self._server.being_refused > limits.MAX_BEING_REFUSED
            self._hang_up_in(0 if crowded else limits.REFUSAL_SECONDS)

    def auth_completed(self) -> None:
        self._logged_in = True
        log.info("%s connected as %r, %s", self.address, self.user, self.fingerprint or "a guest")
        self._hang_up_in(limits.LOGIN_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        self._hang_up_in(None)
        self._server.forget(self)
        if not self._logged_in:
            offer = f"It offered the key {self.fingerprint}." if self.fingerprint else ""
            why, name = self.refusal or offer, f" as {self.user!r}" * bool(self.user)
            log.info("%s was not let in%s. %s", self.address, name, why or "It did not log in.")

    def session_requested(self) -> Channel:
        if len(self._sessions) >= limits.MAX_CHANNELS:
            reason = f"The limit is {limits.MAX_CHANNELS} sessions on one connection"
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        if self._had_session:  # the first was paid for with the connection
            self._meter.hold(self._server.queue(self))
        self._had_session = True
        session = Channel(self._arrive, self._server.load, self._session_changed)
        self._sessions.add(session)
        self._server.sessions.add(session)
        return session

    def _arrive(self) -> RemoteSession:
        host, port = self.connection.get_extra_info("sockname")[:2]
        target = ssh_target(self._server.admission.public_name or host, port)
        player = KEY + self.fingerprint if self.fingerprint else None
        arrival = Arrival(self.user, player, self.network, ssh_target=target)
        return RemoteSession(self._server.lobby, arrival)

    def _check_sessions(self) -> None:
        if any(session.sent_too_much_environment for session in self._sessions):
            limit = f"{limits.MAX_VARIABLES} variables and {limits.MAX_ENVIRONMENT // 1024} KB"
            reason = f"Too much environment: the limit is {limit}."
            self.connection.disconnect(asyncssh.DISC_SERVICE_NOT_AVAILABLE, reason)

    def _session_changed(self, session: Channel) -> None:
        if session.lost and not _is_running(session):
            self._sessions.discard(session)
            self._server.sessions.discard(session)
        # A connection that plays nothing may not keep its place.
        playing = any(map(_is_running, self._sessions)) or self.connection.is_closed()
        self._hang_up_in(None if playing else limits.LOGIN_SECONDS)

    def _hang_up_in(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if seconds is not None:
            code, reason = asyncssh.DISC_BY_APPLICATION, self.refusal or "No game was started."
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(seconds, self.connection.disconnect, code, reason)


def _is_running(session: Channel) -> bool:
    return session.task is not None and not session.task.done()
