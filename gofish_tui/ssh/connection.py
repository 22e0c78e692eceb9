"""One SSH connection: its PROXY header, its limits and its sessions."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from time import perf_counter

import asyncssh

from gofish_tui.serving import limits
from gofish_tui.serving.addresses import is_in_networks, read_ip
from gofish_tui.serving.admission import Ticket
from gofish_tui.serving.game_server import GameServer
from gofish_tui.serving.shares import CpuAccount
from gofish_tui.serving.visit import Visit
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.identity import KEY_PREFIX

from .channel import Channel, ChannelIO
from .internals import disable_filler_packets
from .login import Login
from .proxy import Endpoints, split_header
from .settings import (
    MAX_CHANNELS,
    MAX_ENVIRONMENT_BYTES,
    MAX_ENVIRONMENT_VARIABLES,
    PROXY_HEADER_TIMEOUT_SECONDS,
    SshSettings,
)
from .throttle import Throttle

log = logging.getLogger("gofish")


class Connection(Login):
    """One client's SSH connection. The base class refuses every kind of forwarding."""

    def __init__(
        self,
        game_server: GameServer,
        settings: SshSettings,
        everyone: set[asyncssh.SSHServerConnection],
    ) -> None:
        super().__init__(settings)
        self._game_server = game_server
        self._all_connections = everyone
        self._ssh: asyncssh.SSHServerConnection
        self._throttle: Throttle
        self._endpoints: Endpoints
        self._account: CpuAccount
        #: The ticket that counts this connection toward the server's limits. Behind a proxy, it is
        #: None until the PROXY header has given the client's address.
        self._ticket: Ticket | None = None
        self._header = b""
        self._channels: set[Channel] = set()
        self._had_session = False
        self._refusal = ""
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn
        self._throttle = Throttle(conn, self._deliver)
        self._all_connections.add(conn)
        disable_filler_packets(conn)
        if not (peer := conn.get_extra_info("peername")):  # the client has already disconnected
            conn.abort()
            return
        self._endpoints = Endpoints(peer[0], *conn.get_extra_info("sockname")[:2])
        if self._settings.proxy_protocol and is_in_networks(
            peer[0], self._game_server.trusted_proxies
        ):
            self._set_timer(PROXY_HEADER_TIMEOUT_SECONDS, conn.abort)
        else:
            self._register()

    def connection_lost(self, exc: Exception | None) -> None:
        self._set_timer(None)
        self._all_connections.discard(self._ssh)
        if self._ticket is None:
            return
        self._game_server.admission.release(self._ticket)
        if not self._ticket.log_label:
            offer = (
                f"It offered the key {self.player.removeprefix(KEY_PREFIX)}." if self.player else ""
            )
            name = f" as {self.user!r}" if self.user else ""
            why = self._refusal or offer or "It did not log in."
            log.info("%s was not let in%s. %s", self.ip, name, why)

    # Before logging in

    def _register(self) -> None:
        admission = self._game_server.admission
        self.ip = str(read_ip(self._endpoints.ip))
        self._ticket = admission.connect(self.ip, self._drop_to_make_room)
        self._account = CpuAccount(self._ticket.share)
        self._throttle.pause(max(admission.delay_for(self._ticket), self._ticket.share.delay))
        self._set_timer(None)

    def _drop_to_make_room(self) -> None:
        self._refusal = "It had not logged in, and made way for another."
        self._ssh.abort()

    def _deliver(self, data: bytes) -> None:
        if self._ticket is None and not (data := self._strip_proxy_header(data)):
            return
        began = perf_counter()
        with self._account.charging_new_tasks():
            self._ssh.data_received(data)
        self._check_environment()
        self._account.charge(perf_counter() - began)
        self._throttle.pause(self._account.share.delay)

    def _strip_proxy_header(self, data: bytes) -> bytes:
        self._header += data
        try:
            found = split_header(self._header, self._endpoints)
        except ValueError as error:
            log.info("the relay %s sent a bad PROXY header: %s", self._endpoints.ip, error)
            self._ssh.abort()
            return b""
        if found is None:
            return b""
        self._endpoints, rest = found
        self._register()
        return rest

    def check_server_capacity(self) -> None:
        assert self._ticket
        try:
            self._game_server.admission.check_server_capacity(self._ticket)
        except Refused as refusal:
            self._refusal = str(refusal)
            # Dropbear hides the reason for a disconnection, so send it as a banner too.
            if "dropbear" in self._ssh.get_extra_info("client_version"):
                self._ssh.send_auth_banner(f"{refusal}\n")
            raise asyncssh.DisconnectError(
                asyncssh.DISC_TOO_MANY_CONNECTIONS, self._refusal
            ) from None

    def auth_completed(self) -> None:
        assert self._ticket
        try:
            self._game_server.admission.log_in(
                self._ticket, self.user, self.player, admin=self.is_admin
            )
        except Refused as refusal:
            self._refusal = str(refusal)
            self._ssh.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self._refusal)
        else:
            self._ticket.is_uninvited = self._ticket.is_tunnelled
            self._account.share = self._ticket.share
            self._update_idle_timer()

    # Sessions

    def session_requested(self) -> Channel:
        assert self._ticket
        if len(self._channels) >= MAX_CHANNELS:
            reason = f"The limit is {MAX_CHANNELS} sessions on one connection"
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        if self._had_session:  # the first session was already counted when the connection opened
            self._throttle.pause(self._game_server.admission.delay_for(self._ticket))
        self._had_session = True
        channel = Channel(
            self._start_visit, self._on_channel_changed, may_have_pty=self.may_have_pty
        )
        self._channels.add(channel)
        return channel

    def _start_visit(self, channel: asyncssh.SSHServerChannel[bytes]) -> Visit:
        assert self._ticket
        host = str(read_ip(self._endpoints.host))
        credentials = self._game_server.credentials(
            self._ticket, self.user, self.player, "ssh", host
        )
        # Invitations give the port that this client connected to. Behind a proxy, it differs from
        # the port that the server listens on.
        ssh_target = self._settings.target(host, self._endpoints.port)
        credentials = replace(
            credentials, ssh_target=ssh_target, on_table_change=self._mark_as_invited
        )
        io = ChannelIO(channel, self._ticket.share)
        command = channel.get_command() or ""
        return Visit(self._game_server, io, credentials, command, is_admin=self.is_admin)

    def _mark_as_invited(self, path: str, watching: bool) -> None:
        assert self._ticket
        self._ticket.is_uninvited = False

    def _check_environment(self) -> None:
        if any(channel.sent_too_much_environment for channel in self._channels):
            limit = f"{MAX_ENVIRONMENT_VARIABLES} variables and {MAX_ENVIRONMENT_BYTES // 1024} KB"
            reason = f"Too much environment: the limit is {limit}."
            self._ssh.disconnect(asyncssh.DISC_SERVICE_NOT_AVAILABLE, reason)

    def _on_channel_changed(self, channel: Channel) -> None:
        if channel.lost and not channel.running:
            self._channels.discard(channel)
        self._update_idle_timer()

    def _update_idle_timer(self) -> None:
        """Disconnect a connection that has had no session running for a while."""
        if any(channel.running for channel in self._channels) or self._ssh.is_closed():
            self._set_timer(None)
        elif self._timer is None:
            code = asyncssh.DISC_BY_APPLICATION
            reason = "No game was started."
            self._set_timer(
                limits.LOGIN_TIMEOUT_SECONDS, lambda: self._ssh.disconnect(code, reason)
            )

    def _set_timer(self, seconds: float | None, then: Callable[[], None] = lambda: None) -> None:
        if self._timer:
            self._timer.cancel()
        loop = asyncio.get_running_loop()
        self._timer = None if seconds is None else loop.call_later(seconds, then)
