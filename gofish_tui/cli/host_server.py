"""The temporary server that ``gofish host`` runs while the host plays."""

import asyncio
import logging
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from gofish_tui.storage import files
from gofish_tui.tables.sessions.hosted import HostedLobby
from gofish_tui.tables.sessions.local import LocalSession
from gofish_tui.tables.table.state import TableState
from gofish_tui.tables.table.store import Store
from gofish_tui.tables.values.errors import Refused

from .databases import open_store

if TYPE_CHECKING:
    from .doors import Doors

#: Hosted games have their own database. A server deletes saved games once they are old, and would
#: do that to the local games too if it shared their database.
HOSTED_DATABASE = "hosted.db"

_GOODBYES = (
    "The host has quit. You can come back if they reopen this table.",
    "The host has quit, and the game could not be saved.",
)


class _RecordingLobby(HostedLobby):
    """A lobby that also saves each finished deal to the host's score log and ``--record`` file."""

    def __init__(
        self, store: Store, local: LocalSession, record: Path | None, *, online: bool
    ) -> None:
        super().__init__(store, online=online)
        self._local = local
        self._record = record

    async def save(self, state: TableState) -> None:
        results = list(state.results)
        try:
            await super().save(state)
        finally:
            for result in results:
                await self._local.add_hosted_result(state.id, result)
            # A record reveals the whole deck, so it is written only once the deal is over.
            if self._record and state.game and state.game.over:
                await asyncio.to_thread(
                    files.write_record, self._record, state.record(with_faces=False)
                )


@asynccontextmanager
async def hosted_server(
    local: LocalSession, record: Path | None, *, online: bool
) -> AsyncIterator[tuple[HostedLobby, "Doors"]]:
    """Yield the lobby and its servers, not yet listening. ``online`` means open to the internet."""
    _redirect_library_logs()
    from gofish_tui.serving.game_server import GameServer
    from gofish_tui.ssh.host_key import load_host_key
    from gofish_tui.ssh.settings import SshSettings
    from gofish_tui.web.settings import WebSettings

    from .doors import open_doors

    async with open_store(HOSTED_DATABASE, print, to_serve=True) as store:
        if not await store.claim("host"):
            raise Refused("You are hosting in another window already")
        key = load_host_key(files.data_folder() / files.HOST_KEY)
        lobby = _RecordingLobby(store, local, record, online=online)
        # No proxy is trusted, since a tunnel may pass on headers that a guest has forged.
        game_server = GameServer(
            lobby, trusted_proxies=(), behind_tunnel=online, goodbyes=_GOODBYES
        )
        async with open_doors(game_server, key, SshSettings(), WebSettings()) as doors:
            try:
                yield lobby, doors
            finally:
                lobby.host_ready.set()


def _redirect_library_logs() -> None:
    """Send the libraries' messages to the game's log, so that none prints over the screen."""
    warnings.filterwarnings("ignore", module=r"asyncssh\.")
    for name in ("asyncio", "asyncssh", "aiohttp"):
        logging.getLogger(name).parent = logging.getLogger("gofish")
