"""Starts and stops the SSH and web servers ("doors") for ``serve`` and ``host``."""

import asyncio
import errno
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from asyncssh import SSHKey

from gofish_tui.serving.game_server import GameServer
from gofish_tui.ssh.server import SshServer
from gofish_tui.ssh.settings import SshSettings
from gofish_tui.tables.values.errors import Refused
from gofish_tui.ui.served_app import import_all_screens
from gofish_tui.web.settings import WebSettings

from .accepting import survive_failed_accepts
from .network import describe_listen_error
from .open_files import fit_open_file_limit

if TYPE_CHECKING:
    from gofish_tui.web.server import WebServer

#: One address to listen on, or several.
Hosts = str | tuple[str, ...]


class Doors:
    """The SSH server and the optional web server, which start and stop together."""

    def __init__(self, ssh: SshServer, web: "WebServer | None") -> None:
        self.ssh = ssh
        self.web = web
        self._all: list[SshServer | WebServer] = [ssh, web] if web else [ssh]

    async def listen(
        self, address: Hosts, ssh_ports: Sequence[int], web_ports: Sequence[int], **options: Any
    ) -> None:
        """Listen on the first free port of each list. Raises Refused."""
        await _listen(
            door=self.ssh, address=address, ports=ssh_ports, flag="--port", options=options
        )
        if self.web:
            await _listen(
                door=self.web, address=address, ports=web_ports, flag="--web-port", options=options
            )

    def stop_listening(self) -> None:
        for door in self._all:
            door.stop_listening()

    async def hang_up(self) -> None:
        await asyncio.gather(*(door.hang_up() for door in self._all))


def preload(*, web: bool) -> None:
    """Import everything now, so that no player has to wait for an import."""
    import_all_screens()
    if web:
        import_module("gofish_tui.web.server")


@asynccontextmanager
async def open_doors(
    game_server: GameServer, key: SSHKey, ssh: SshSettings, web: WebSettings | None
) -> AsyncIterator[Doors]:
    """Yield the servers, not yet listening. On exit, say goodbye to players and save every game."""
    web_door = None
    if web:  # Imported late, so that an SSH-only server does not load aiohttp.
        from gofish_tui.web.server import WebServer

        web_door = WebServer(game_server, web)
    doors = Doors(SshServer(game_server, key, ssh), web_door)
    roster = game_server.lobby.roster
    roster.on_stop_accepting = doors.stop_listening
    roster.on_departure = game_server.bans.note_departure
    fit_open_file_limit(game_server.admission)
    survive_failed_accepts(asyncio.get_running_loop())
    preload(web=web is not None)
    try:
        yield doors
    finally:
        doors.stop_listening()
        await game_server.stop()
        await doors.hang_up()


async def _listen(
    door: "SshServer | WebServer", address: Hosts, ports: Sequence[int], flag: str, options: Any
) -> None:
    for port in ports:
        try:
            # asyncio takes several hosts, though AsyncSSH's annotation names only one.
            await door.listen(cast(str, address), port, **options)
            return
        except (OSError, UnicodeError) as error:
            # Windows gives EACCES for the ports that it reserves.
            is_taken = getattr(error, "errno", 0) in (errno.EADDRINUSE, errno.EACCES)
            if port == ports[-1] or not is_taken:
                first = address if isinstance(address, str) else address[0]
                raise Refused(describe_listen_error(first, port, error, flag)) from None
