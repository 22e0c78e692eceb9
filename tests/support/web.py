"""A page's socket on loopback, without a browser."""

import asyncio
import json
from urllib.parse import quote

import aiohttp

from gofish_tui.tables.identity import BROWSER, secret_player

from .tables import until
from .terminals import Watched


def secret_of(name):
    return name.encode().hex().ljust(43, "_")[:43]


def player_of(name):
    return secret_player(BROWSER, secret_of(name))


class PageSocket(Watched):
    """Use it with ``async with``. The same name brings the same cookie."""

    def __init__(self, port, name="Ann", headers=None, size=(80, 24), **query):
        super().__init__(size)
        self._url = f"http://127.0.0.1:{port}"
        cookies = f"gofish={secret_of(name)}; gofish-name={quote(name)}"
        headers = {"Origin": self._url, "Cookie": cookies, **(headers or {})}
        self._headers = {key: value for key, value in headers.items() if value is not None}
        self._query = {"width": size[0], "height": size[1], **query}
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

    async def type(self, text):
        await self.socket.send_json(["stdin", text])

    async def reads(self, words):
        await until(lambda: words.encode() in self.raw, lambda: f"{self.raw} {self.told}")

    async def ended(self):
        """The server's last words."""
        await until(self._reader.done, lambda: self.text)
        return self.told.get("end", {}).get("words")
