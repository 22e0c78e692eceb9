"""Two people at a table, playing at normal speed as people do."""

import asyncio
from contextlib import asynccontextmanager
from itertools import count
from random import Random
from statistics import median
from time import perf_counter

from tests.support.terminals import RIGHT

from .builds import cpu
from .clients import connect, open_page

ASK_SECONDS = 2.5
_numbers = count()


class AskedToWait(Exception):
    """The server has put a newcomer in its queue."""


async def _let_in(player, words):
    await player.shows(words, "The server is busy")
    if words not in player.text:
        raise AskedToWait


class Table:
    def __init__(self, number, browsing):
        self.code, self.browsing, self._rng = f"t{number}", browsing, Random(number)
        #: How long each key took to paint, and how many asks there have been.
        self.keys, self.asks = [], 0

    @classmethod
    async def open_in_browsers(cls, url, size=(80, 24)):
        self = cls(number := next(_numbers), browsing=True)
        opener = await open_page(url, f"ann{number}", size)
        for words, key in (("Here now", "t"), ("Turn clock", "\r")):
            await opener.shows(words)
            opener.send(key)
        await opener.until(lambda: "/t/" in opener.told.get("table", {}).get("path", ""))
        joiner = await open_page(url, f"bob{number}", size, opener.told["table"]["path"][3:])
        await joiner.shows(f"ann{number}")
        self.players = opener, joiner
        return self

    @classmethod
    async def open(cls, port, size=(80, 24), *, browsing=True, other_port=None):
        """With ``browsing``, a player moves the cursor once before each ask."""
        self = cls(number := next(_numbers), browsing)
        opening = f"play --seats human,human --table {self.code} --speed normal"
        opener = await connect(port, opening, size, f"ann{number}")
        await _let_in(opener, f"join {self.code}")
        joining = f"join {self.code} --speed normal"
        joiner = await connect(other_port or port, joining, size, f"bob{number}")
        await _let_in(joiner, f"ann{number}")
        self.players = opener, joiner
        return self

    async def play(self):
        due = perf_counter() + self._rng.uniform(0, ASK_SECONDS)
        while True:
            player = await self.on_turn()
            await asyncio.sleep((due - perf_counter()) * self._rng.uniform(0.3, 0.7))
            if self.browsing and player.may_ask and len(player.ranks) > 1:
                self.keys.append(await player.press(RIGHT, "prompt"))
            await asyncio.sleep(due - perf_counter())
            if not player.may_ask:  # on a swamped server, that prompt was the last turn's
                continue
            could_ask = player.ranks
            self.keys.append(await player.ask(self._rng))
            if could_ask and "Pick a" not in player.prompt:
                self.asks += 1
            # Time lost to a long animation or a new deal is made up, but never in a rush.
            due = max(due + ASK_SECONDS, perf_counter() + ASK_SECONDS / 2)

    async def play_impatiently(self):
        """Each ask is followed by a key that skips its motion, from both players. The one who
        is waiting also presses a card's key, and is told that it is not their turn."""
        await asyncio.sleep(self._rng.uniform(0, ASK_SECONDS))
        while True:
            player = await self.on_turn()
            (other,) = (each for each in self.players if each is not player)
            other.send(self._rng.choice(other.ranks or " "))
            await asyncio.sleep(ASK_SECONDS / 4)
            if not player.may_ask:
                continue
            could_ask = player.ranks
            await player.ask(self._rng)
            self.asks += bool(could_ask and "Pick a" not in player.prompt)
            await asyncio.sleep(0.15)
            for each in self.players:
                each.send(" ")
            await asyncio.sleep(ASK_SECONDS / 4)

    async def on_turn(self):
        """Waits out the animation, and starts the next game if this one is over."""
        while True:
            await asyncio.sleep(0.1)
            for player in self.players:
                if player.may_ask:
                    return player
            if all("Game over" in player.text for player in self.players):
                await asyncio.sleep(1)
                for player in self.players:
                    player.send("n")
                for player in self.players:
                    await player.until(lambda player=player: "Game over" not in player.text)

    def close(self):
        for player in self.players:
            player.close()


@asynccontextmanager
async def running(*work):
    """Endless work, for the length of the block. If any of it fails, so does the block."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(each) for each in work]
        yield
        for task in tasks:
            task.cancel()


async def table_with_a_cursor(port):
    """A table, and its player on turn. Now and then a hand has only one rank to move among."""
    while True:
        table = await Table.open(port)
        if len((player := await table.on_turn()).ranks) > 1:
            return table, player
        table.close()


async def cursor_keys(player, seconds):
    rng, times, end = Random(1), [], perf_counter() + seconds
    while perf_counter() < end:
        await asyncio.sleep(rng.uniform(0.05, 0.15))
        times.append(await player.press(RIGHT, "prompt"))
    return times


async def quiet_median(port):
    """The yardstick for every load: a cursor key, with nothing else going on."""
    table, player = await table_with_a_cursor(port)
    times = await cursor_keys(player, 4)
    table.close()
    return median(times[len(times) // 4 :])


class Gauge:
    """A server's share of a core from now on."""

    def __init__(self, server):
        self._server, self._began, self._used = server, perf_counter(), cpu(server)

    @property
    def seconds(self):
        return cpu(self._server) - self._used

    @property
    def share(self):
        return self.seconds / (perf_counter() - self._began)
