"""The host's output, and friends who come by a link as a browser does."""

import asyncio
import re
import socket
import ssl
from contextlib import AsyncExitStack

import aiohttp
from yarl import URL

from tests.support.tables import until
from tests.support.web import PageSocket

LINK = r"https?://\S+/t/\w+"


async def prints(terminal, pattern, after=0):
    """The first match in what a program in line mode has printed, past that many bytes."""

    def printed():
        return terminal.raw[after:].decode(errors="replace")

    return await until(lambda: re.search(pattern, printed()), printed)


async def link_from(host, after=0):
    return (await prints(host, rf"({LINK})\s", after))[1]


class _Loopback(aiohttp.abc.AbstractResolver):
    async def resolve(self, host, port=0, family=socket.AF_INET):
        place = {"hostname": host, "host": "127.0.0.1", "port": port}
        return [{**place, "family": socket.AF_INET, "proto": 0, "flags": 0}]

    async def close(self):
        pass


def browser(certificate=None):
    """It keeps cookies and checks certificates, and every name leads it to loopback."""
    trust = ssl.create_default_context(cafile=certificate)
    connector = aiohttp.TCPConnector(resolver=_Loopback(), ssl=trust)
    return aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.CookieJar(unsafe=True))


class Friend(PageSocket):
    """Gives a name on the first page, as a new browser must, and then plays in line mode."""

    def __init__(self, link, name, certificate=None, headers=None):
        self._link = URL(link)
        super().__init__(0, name, plain=1, table=self._link.name)
        self._name = name
        self._certificate = certificate
        self._headers = {"Origin": str(self._link.origin()), **(headers or {})}

    async def __aenter__(self):
        async with AsyncExitStack() as stack:
            self._http = await stack.enter_async_context(browser(self._certificate))
            form = {"name": self._name}
            async with self._http.post(self._link, data=form, headers=self._headers) as page:
                page.raise_for_status()
                self.cookies = page.cookies
            self.socket = await self._http.ws_connect(
                self._link.with_path("/ws"), params=self._query, headers=self._headers
            )
            stack.pop_all()
        self._reader = asyncio.create_task(self._read())
        return self
