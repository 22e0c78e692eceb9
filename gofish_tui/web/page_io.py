"""A page's socket, as a terminal. Its output is binary, and all other messages are JSON lists."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress

from aiohttp import web
from textual.keys import key_to_character

from gofish_tui.serving.client_io import TerminalInfo
from gofish_tui.serving.screens import PageIO
from gofish_tui.serving.shares import Share
from gofish_tui.ui.widgets.base_app import PageStatus

_SCREEN = TerminalInfo("xterm-256color", {"COLORTERM": "truecolor"})
_LINES = TerminalInfo(None)
_MOVING_KEYS = ("up", "down", "right", "left", "home", "end", "shift+tab")
_NAMED_KEYS = {
    "enter": "\r",
    "escape": "\x1b",
    "tab": "\t",
    "space": " ",
    "slash": "/",
    "backspace": "\x7f",
    "delete": "\x1b[3~",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    **{name: f"\x1b[{letter}" for name, letter in zip(_MOVING_KEYS, "ABCDHFZ", strict=True)},
    **{f"ctrl+{chr(code + 96)}": chr(code) for code in range(1, 27)},
    **{f"f{number}": f"\x1bO{letter}" for number, letter in enumerate("PQRS", 1)},
    **{f"f{n}": f"\x1b[{code}~" for n, code in enumerate((15, 17, 18, 19, 20, 21, 23, 24), 5)},
}


class SocketIO(PageIO):
    def __init__(self, socket: web.WebSocketResponse, share: Share, query: Mapping[str, str]):
        size = _number(query.get("width", "")), _number(query.get("height", ""))
        super().__init__(share, _LINES if "plain" in query else _SCREEN, size)
        self.touch = "touch" in query
        #: What the visit wrote as errors, which the page shows in its own way.
        self.complaint = ""
        self._socket = socket
        self._table: tuple[str, bool] | None = None
        self._outgoing: list[bytes] = []
        self._waiting = 0
        self._writer: asyncio.Task[None] | None = None
        #: Of each kind of message, only the latest is worth sending.
        self._news: dict[str, object] = {}

    def send(self, data: bytes, *, error: bool) -> None:
        if error:
            self.complaint += data.decode().removeprefix("gofish: ")
        else:
            self._outgoing.append(data)
            self._waiting += len(data)
            self._start_writing()

    @property
    def unsent(self) -> int:
        return self._waiting

    def tell(self, kind: str, value: object) -> None:
        self._news[kind] = value
        self._start_writing()

    def tell_page(self, status: PageStatus) -> None:
        buttons = [[label, keys] for label, key in status.buttons if (keys := typed_by(key))]
        self.tell("status", {"title": status.title, "buttons": buttons, "field": status.field})

    def tell_table(self, path: str, watching: bool) -> None:
        if self._table != (path, watching):
            self._table = path, watching
            self.tell("table", {"path": path or "/", "watching": watching})

    async def written(self) -> None:
        if self._writer:
            await asyncio.shield(self._writer)

    def _start_writing(self) -> None:
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())

    async def _write(self) -> None:
        with suppress(ConnectionError):  # the page has gone, and the visit is about to end
            while self._outgoing or self._news:
                news, self._news = self._news, {}
                data = b"".join(self._outgoing)
                self._outgoing.clear()
                if data:
                    await self._socket.send_bytes(data)
                    self._waiting -= len(data)
                for message in news.items():
                    await self._socket.send_str(json.dumps(message))


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 6 else 0


def typed_by(key: str) -> str | None:
    """What a terminal sends for the key that Textual calls this."""
    return _NAMED_KEYS.get(key) or key_to_character(key)
