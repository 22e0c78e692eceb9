"""One page's WebSocket: letting it in, reading its messages, and closing it."""

import asyncio
import json
import logging
import shlex
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from aiohttp import WSMsgType, web

from gofish_tui.serving.admission import Ticket
from gofish_tui.serving.client_io import TOO_MUCH_INPUT
from gofish_tui.serving.game_server import GameServer
from gofish_tui.serving.visit import Visit
from gofish_tui.tables.lobby.credentials import Credentials
from gofish_tui.tables.lobby.invitations import admit
from gofish_tui.tables.values.codes import read_code
from gofish_tui.tables.values.errors import Refused, StorageError

from .page_input import read_events
from .page_io import SocketIO
from .screen_io import FullScreenSocketIO
from .settings import KEEPALIVE_SECONDS, MAX_MESSAGE_BYTES

log = logging.getLogger("gofish")

_CLOSE_TIMEOUT_SECONDS = 2
#: The exit status of a visit whose command was refused.
_REFUSED_EXIT_STATUS = 2


def make_websocket() -> web.WebSocketResponse:
    # Compression is off. It would take 300 KB of memory for each player, and frames are already
    # small.
    return web.WebSocketResponse(
        timeout=_CLOSE_TIMEOUT_SECONDS,
        heartbeat=KEEPALIVE_SECONDS,
        max_msg_size=MAX_MESSAGE_BYTES,
        compress=False,
    )


class Connection:
    def __init__(
        self,
        game_server: GameServer,
        ticket: Ticket,
        socket: web.WebSocketResponse,
        query: Mapping[str, str],
    ) -> None:
        self._game_server = game_server
        self._ticket = ticket
        self._socket = socket
        self._query = query
        self._io = (SocketIO if "plain" in query else FullScreenSocketIO)(
            socket, ticket.share, query
        )
        self.account = self._io.account

    async def run(self, credentials: Credentials, version: str) -> None:
        """Serve the page until its visit ends.

        An outdated page is only told the current version, and then reloads itself.
        """
        game_server = self._game_server
        query = self._query
        self._io.send_in_order(json.dumps(["version", version]))
        if query.get("version") != version:
            await self._close("")
            return
        code = read_code(query.get("table", ""))
        try:
            credentials = await admit(game_server.lobby, credentials, code, query.get("key", ""))
            game_server.admission.log_in(self._ticket, credentials.name, credentials.player)
        except Refused as refusal:
            log.info("%s was not let in as %r. %s", self._ticket.ip, credentials.name, refusal)
            # A StorageError's message may name the host's files, so it is not sent to the client.
            failing = isinstance(refusal, StorageError)
            await self._close("The server cannot reach its data" if failing else str(refusal))
            return
        credentials = replace(credentials, on_table_change=self._io.send_table_path)
        # SSH is for members only, so leave it out of a guest's invitations.
        if credentials.invited_table_id:
            credentials = replace(credentials, ssh_target="")
        command = shlex.join(["watch" if "watch" in query else "join", "--", code]) if code else ""
        visit = Visit(game_server, self._io, credentials, command)
        with self.account.charging_new_tasks():
            reading = asyncio.create_task(self._read(visit))
        try:
            await asyncio.wait([visit.task])
        finally:
            visit.end("")
            reading.cancel()
        await asyncio.wait([reading])
        gone = (
            bool(code)
            and visit.task.result() == _REFUSED_EXIT_STATUS
            and await self._is_table_gone(code)
        )
        await self._close(visit.farewell or self._io.error_text, gone=gone)

    async def _is_table_gone(self, code: str) -> bool:
        with suppress(Refused):
            return not await self._game_server.lobby.find(code)
        return False

    async def _read(self, visit: Visit) -> None:
        try:
            async for message in self._socket:
                if message.type is not WSMsgType.TEXT or not self._handle_message(
                    visit, message.data
                ):
                    visit.end("The page sent something that the server does not understand.")
                    return
        except ConnectionError:  # the socket failed while aiohttp was answering a ping
            pass
        visit.end("")

    def _handle_message(self, visit: Visit, text: str) -> bool:
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            return False
        io = self._io
        match message:
            case ["stdin", str(typed)] if not isinstance(io, FullScreenSocketIO):
                visit.receive(typed.encode(errors="replace"))
            case ["resize", {"width": int(width), "height": int(height)}]:
                io.resize(width, height)
            case ["ping"]:
                io.send_status("pong", None)
            case _ if (
                isinstance(io, FullScreenSocketIO) and (found := read_events(message)) is not None
            ):
                if not io.receive_events(found, len(text)):
                    visit.end(TOO_MUCH_INPUT)
            case _:
                return False
        return True

    async def _close(self, message: str, *, gone: bool = False) -> None:
        """Tell the page why the visit has ended, and close the socket.

        ``message`` is empty if the player quit. ``gone`` means that there is no such table.
        """
        lobby = self._game_server.lobby
        ending = {
            "words": message.strip(),
            "gone": gone,
            "again": lobby.stopping,
            "lobby": lobby.members is None,
        }
        self._io.send_status("end", ending)
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSE_TIMEOUT_SECONDS):
                await self._io.wait_until_written()
                await self._socket.close()
