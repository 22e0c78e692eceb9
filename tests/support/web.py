"""A page's socket on loopback, without a browser."""

import asyncio
import json
from functools import cache
from urllib.parse import quote

import aiohttp

from gofish_tui.tables.values.identity import BROWSER_PREFIX, player_id_from_secret
from gofish_tui.ui.terminal.cells import cell
from gofish_tui.ui.terminal.depth import ColourDepth
from gofish_tui.ui.terminal.terminal_frames import TerminalFrames
from gofish_tui.web.pages import Pages

from .tables import until
from .terminals import Watched


def secret_of(name):
    return name.encode().hex().ljust(43, "_")[:43]


def player_of(name):
    return player_id_from_secret(BROWSER_PREFIX, secret_of(name))


@cache
def page_version():
    return Pages().version


def with_repeats(numbers):
    """In a frame, a negative number repeats the cell before it."""
    cells = []
    for number in numbers:
        cells += [number] if number >= 0 else cells[-1:] * -number
    return cells


class PageSocket(Watched):
    """Use it with ``async with``. The same name brings the same cookie."""

    def __init__(self, port, name="Ann", headers=None, size=(80, 24), **query):
        super().__init__(size)
        self._url = f"http://127.0.0.1:{port}"
        cookies = f"gofish={secret_of(name)}; gofish-name={quote(name)}"
        headers = {"Origin": self._url, "Cookie": cookies, **(headers or {})}
        self._headers = {key: value for key, value in headers.items() if value is not None}
        query = {"width": size[0], "height": size[1], "version": page_version(), **query}
        self._query = {key: value for key, value in query.items() if value is not None}
        self._plain, self._cells, self._frames = (
            "plain" in query,
            [],
            TerminalFrames(ColourDepth.TRUE),
        )
        self._frames.forget_screen(*size)
        self._receipt = 0
        #: The latest message of each kind.
        self.told = {}

    async def __aenter__(self):
        self._http = aiohttp.ClientSession()
        try:
            self.socket = await self._http.ws_connect(
                f"{self._url}/ws", params=self._query, headers=self._headers
            )
        except BaseException:
            await self._http.close()
            raise
        self._reader = asyncio.create_task(self._read())
        return self

    async def __aexit__(self, *_):
        await self._http.close()
        await self._reader

    async def _read(self):
        async for message in self.socket:
            if message.type is aiohttp.WSMsgType.BINARY:
                self.raw += message.data
            elif message.type is aiohttp.WSMsgType.TEXT:
                kind, self.told[kind] = json.loads(message.data)
                if kind == "frame":
                    self._paint(self.told[kind])

    def _paint(self, frame):
        """By way of escape codes, so that it can be read as a terminal is."""
        self._cells[frame["known"] :] = [cell(*each) for each in frame["new"]]
        for x, y, *numbers in frame["runs"]:
            self._frames.draw(x, y, [self._cells[number] for number in with_repeats(numbers)])
        self.raw += self._frames.flush().encode()
        self._receipt = frame["receipt"] or self._receipt

    async def type(self, text):
        if not self._plain:
            await self.socket.send_json(["seen", self._receipt])
        await self.socket.send_json(["stdin" if self._plain else "text", text])

    async def reads(self, words):
        await until(lambda: words.encode() in self.raw, lambda: f"{self.raw} {self.told}")

    async def ended(self):
        """The server's last words."""
        await until(self._reader.done, lambda: self.text)
        return self.told.get("end", {}).get("words")
