"""Sends output to a page's WebSocket: lines of text as binary, and all else as JSON lists."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress

from aiohttp import web

from gofish_tui.scheduling import start_shared_task
from gofish_tui.serving.client_io import ClientIO, Preferences, TerminalInfo
from gofish_tui.serving.shares import AddressCpuShare
from gofish_tui.tables.values.faces import PORTRAITS


class SocketIO(ClientIO):
    """The I/O of a web page in line mode.

    ``FullScreenSocketIO`` extends it for the full-screen interface.
    """

    def __init__(
        self, socket: web.WebSocketResponse, share: AddressCpuShare, query: Mapping[str, str]
    ):
        size = _parse_dimension(query.get("width", "")), _parse_dimension(query.get("height", ""))
        super().__init__(share, TerminalInfo(None), size)
        face = query["face"] if query.get("face") in PORTRAITS else ""
        self.preferences = Preferences(face, reduced_motion="reduced-motion" in query)
        #: The error messages written during this visit. They are sent to the page when the visit
        #: ends.
        self.error_text = ""
        self._socket = socket
        self._table: tuple[str, bool] | None = None
        self._outgoing: list[bytes | str] = []
        self._waiting = 0
        self._writer: asyncio.Task[None] | None = None
        #: The unsent status messages, by kind. A newer one replaces an older one of the same kind.
        self._latest: dict[str, object] = {}

    def send(self, data: bytes, *, error: bool) -> None:
        if error:
            self.error_text += data.decode().removeprefix("gofish: ")
        else:
            self.send_in_order(data)

    def send_in_order(self, message: bytes | str) -> None:
        self._outgoing.append(message)
        self._waiting += len(message)
        self._start_writing()

    @property
    def unsent_bytes(self) -> int:
        return self._waiting

    def send_status(self, kind: str, value: object) -> None:
        self._latest[kind] = value
        self._start_writing()

    def send_table_path(self, path: str, watching: bool) -> None:
        if self._table != (path, watching):
            self._table = path, watching
            self.send_status("table", {"path": path or "/", "watching": watching})

    async def wait_until_written(self) -> None:
        if self._writer:
            await asyncio.shield(self._writer)

    def _start_writing(self) -> None:
        if self._writer is None or self._writer.done():
            self._writer = start_shared_task(self._write())

    async def _write(self) -> None:
        socket = self._socket
        with suppress(ConnectionError):  # the page has gone, and the visit is about to end
            while self._outgoing or self._latest:
                outgoing = self._outgoing
                latest = self._latest
                self._outgoing = []
                self._latest = {}
                for data in outgoing:
                    await (
                        socket.send_str(data) if isinstance(data, str) else socket.send_bytes(data)
                    )
                    self._waiting -= len(data)
                for message in latest.items():
                    await socket.send_str(json.dumps(message))


def _parse_dimension(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 6 else 0
