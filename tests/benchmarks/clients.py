"""Players' screens: local, over SSH and in a browser. Hundreds can run beside a server."""

import asyncio
import codecs
import json
import re
from itertools import count, pairwise
from time import perf_counter

import aiohttp

from tests.support import ssh
from tests.support.terminals import RIGHT, Terminal
from tests.support.web import page_version, secret_of, with_repeats

PATIENCE_SECONDS = 60
#: As the keyboard protocol spells it, so that the server need not wait to see if more follows.
ESCAPE = "\x1b[27u"
_MOVE = re.compile(r"\x1b\[(\d+);(\d+)H")
_REQUEST = re.compile(rb"\x1b\[(\d+);(\d+)H\x1b\[6n")
_OTHER_CODES = re.compile(r"\x1b\[[<>?]?[\d;]*\$?[a-zJK]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|[\r\n]")
_UNFINISHED = re.compile(r"\x1b\[?[<>?\d;$]*\Z")
_PICKED = re.compile(r"\[[2-9tjqka]\]")
_HAND_SIZE = re.compile(r"\d+ cards?\b")
# Alone, and so not the "a" or the "7" of a sentence on the same row.
_KEY = re.compile(r"(?<![\w'’])(?<!\w\w )[2-9tjqka](?![\w'’.,♣♦♥♠]| \w\w)")
#: OpenSSH's first choices.
_CIPHERS = "chacha20-poly1305@openssh.com", "aes128-ctr"
_addresses = (f"127.1.{number // 250}.{number % 250 + 1}" for number in count())


class Reader:
    """A screen's text, without colours. A real emulator would cost more than the game does."""

    def begin(self, size):
        self.received = self.frames = 0
        self._rows = [" " * size[0]] * size[1]
        self._unread, self._x, self._y = bytearray(), 0, 0
        self._decoder, self._begun = codecs.getincrementaldecoder("utf-8")(), ""
        self._wanted = None

    def take(self, data):
        moment = perf_counter()
        self.received += len(data)
        self.frames += 1
        self._unread += data
        if self._wanted and not self._wanted[1].done() and self._wanted[0]():
            self._wanted[1].set_result(moment)

    @property
    def rows(self):
        if self._unread:
            text = self._begun + self._decoder.decode(self._unread)
            self._unread.clear()
            cut = _UNFINISHED.match(text, text.rfind("\x1b"))
            self._begun = cut[0] if cut else ""
            parts = _MOVE.split(_OTHER_CODES.sub("", text.removesuffix(self._begun)))
            self._put(parts[0])
            for at in range(1, len(parts), 3):
                self._y, self._x = int(parts[at]) - 1, int(parts[at + 1]) - 1
                self._put(parts[at + 2])
        return self._rows

    def has_read(self, words):
        """For line mode, whose output is never made into rows."""
        return words.encode() in self._unread

    def _put(self, text):
        row, x = self._rows[self._y], self._x
        self._x += len(text)
        self._rows[self._y] = row[:x] + text + row[self._x :]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def prompt(self):
        """The line that offers a move, or nothing while the table waits for someone else."""
        return next((row for row in self.rows if "Your turn" in row), "")

    @property
    def ranks(self):
        """The keys beneath the cards."""
        for row, above in pairwise(reversed(self.rows)):
            if picked := _PICKED.search(row):
                # On a wide screen the player's own seat is to the right, with its books' ranks.
                seat = _HAND_SIZE.search(above, picked.end())
                return _KEY.findall(row[: seat.start() if seat else None])
        return []

    @property
    def may_ask(self):
        return bool(self.prompt and (self.ranks or "Pick a" in self.prompt))

    async def ask(self, rng, opponents=1):
        """Or pick a rank again, if the last key was for one that had just gone."""
        whom = rng.choice("zxcv"[:opponents]) if opponents > 1 and self.ranks else ""
        return await self.press(rng.choice(self.ranks or [RIGHT]) + whom)

    async def until(self, condition):
        """When the output that made it true arrived."""
        if condition():
            return perf_counter()
        self._wanted = condition, asyncio.get_running_loop().create_future()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await self._wanted[1]
        except TimeoutError:
            raise TimeoutError(f"The screen stayed like this:\n{self.text}") from None
        finally:
            self._wanted = None

    async def shows(self, *choices):
        return await self.until(lambda: any(words in self.text for words in choices))

    async def press(self, keys, watching="text"):
        """The seconds until the text, or only the prompt, has changed."""
        before, began = getattr(self, watching), perf_counter()
        self.send(keys)
        return await self.until(lambda: getattr(self, watching) != before) - began


class Local(Reader, Terminal):
    def __init__(self, command, env, size=(80, 24)):
        super().__init__(command, env, size)
        self.begin(size)

    def read(self):
        super().read()
        self.take(self.raw)
        self.raw.clear()


class Remote(Reader, ssh.Client):
    def __init__(self, size):
        self.closed = False
        self.begin(size)

    def data_received(self, data, datatype):
        for row, column in _REQUEST.findall(data):  # as a real terminal answers
            self.send(b"\x1b[%b;%bR" % (row, column))
        self.take(data)

    def close(self):
        self.connection.abort()


class Page(Reader):
    """A browser's socket. Its keys are sent as the page sends them."""

    def __init__(self, http, socket, size):
        self.begin(size)
        self._http, self._socket, self._signs, self._receipt = http, socket, [], 0
        self._returned, self._outgoing, self.told = 0, asyncio.Queue(), {}
        self._tasks = [asyncio.create_task(each) for each in (self._read(), self._write())]

    async def _read(self):
        async for message in self._socket:
            if message.type is aiohttp.WSMsgType.BINARY:  # its place in a busy server's queue
                continue
            kind, self.told[kind] = json.loads(message.data)
            if kind == "frame":
                self._paint(self.told[kind])
            self.received += len(message.data)
            self.frames -= kind != "frame"
            self.take(b"")

    def _paint(self, frame):
        self._signs[frame["known"] :] = [cell[0] for cell in frame["new"]]
        for self._x, self._y, *numbers in frame["runs"]:
            self._put("".join(map(self._signs.__getitem__, with_repeats(numbers))))
        self._receipt = frame["receipt"] or self._receipt
        if frame["receipt"] and self.told["version"] == page_version():  # a baseline may refuse it
            self._outgoing.put_nowait(["arrived", frame["receipt"]])

    async def _write(self):
        while True:
            await self._socket.send_json(await self._outgoing.get())

    def send(self, typed):
        if self._returned < self._receipt:
            self._outgoing.put_nowait(["seen", self._receipt])
            self._returned = self._receipt
        named = {RIGHT: "right", "\r": "enter", ESCAPE: "escape"}.get(typed)
        self._outgoing.put_nowait(["key", named] if named else ["text", typed])

    def close(self):
        for task in self._tasks:
            task.cancel()
        self._tasks = [asyncio.create_task(self._http.close())]


def new_address():
    """One on loopback for each player, since a server shares its time by address."""
    return next(_addresses)


def _headers(url, name):
    return {"Origin": url, "Cookie": f"gofish={secret_of(name)}; gofish-name={name}"}


async def version_served(url):
    """Another build has another page. A server's first message is its version."""
    async with (
        aiohttp.ClientSession() as http,
        http.ws_connect(f"{url}/ws", headers=_headers(url, "ann")) as socket,
    ):
        return (await socket.receive_json())[1]


async def open_page(url, name, size, table="", version=None):
    http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(local_addr=(new_address(), 0)))
    version = version or page_version()
    query = {"width": size[0], "height": size[1], "version": version, "table": table}
    socket = await http.ws_connect(f"{url}/ws", params=query, headers=_headers(url, name))
    return Page(http, socket, size)


async def connect(port, command=None, size=(80, 24), name="ann", key=None):
    source = new_address(), 0
    connection = await ssh.log_in(port, name, key, local_addr=source, encryption_algs=_CIPHERS)
    return await ssh.start(connection, command, size=size, kind=Remote, env={"LANG": "C.UTF-8"})
