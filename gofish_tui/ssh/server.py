"""Listens for SSH clients, and disconnects them when the server stops."""

import asyncio
from typing import Any

import asyncssh

from gofish_tui.serving import limits
from gofish_tui.serving.game_server import GameServer

from .algorithms import ALGORITHMS
from .connection import Connection
from .internals import allow_any_user_name
from .login import player_of
from .settings import KEEPALIVE_SECONDS, SshSettings


class SshServer:
    def __init__(
        self, game_server: GameServer, key: asyncssh.SSHKey, settings: SshSettings
    ) -> None:
        self.game_server = game_server
        self.key = key
        self.settings = settings
        #: The port being listened on. It is 0 until ``listen`` has been called.
        self.port = 0
        self.connections: set[asyncssh.SSHServerConnection] = set()
        self._listener: asyncssh.SSHAcceptor | None = None
        game_server.public_addresses.ssh_target = lambda reached: settings.target(
            reached, self.port
        )
        if admins := settings.admin_keys:
            game_server.admins = lambda: {player_of(entry.key) for entry in admins.entries}
        allow_any_user_name()

    async def listen(self, host: str, port: int, **socket_options: Any) -> None:
        """Listen on ``host`` and ``port``, and stop listening on any earlier address.

        Existing connections are kept.
        """
        listener = await asyncssh.listen(
            host,
            port,
            server_factory=lambda: Connection(self.game_server, self.settings, self.connections),
            server_host_keys=[self.key],
            config=None,
            backlog=512,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            login_timeout=limits.LOGIN_TIMEOUT_SECONDS,
            keepalive_interval=KEEPALIVE_SECONDS,
            keepalive_count_max=3,
            **(ALGORITHMS | socket_options),
        )
        self.stop_listening()
        self._listener = listener
        self.port = listener.get_port()

    def stop_listening(self) -> None:
        if self._listener:
            self._listener.close()

    async def hang_up(self) -> None:
        # Wait briefly, since clients disconnect by themselves once they have read the goodbye.
        leaving = [asyncio.create_task(each.wait_closed()) for each in self.connections]
        if leaving:
            await asyncio.wait(leaving, timeout=1)
        for connection in list(self.connections):
            connection.abort()
        await asyncio.gather(*leaving)
