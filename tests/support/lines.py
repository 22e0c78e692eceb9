"""A player in line mode over SSH, who remembers what they typed and were shown."""

import asyncio
import re
from contextlib import suppress
from random import Random

from gofish_tui.engine import RANKS, plural, rank_name

from . import ssh
from .tables import until

_RANKS = {name(rank): rank for rank in RANKS for name in (plural, rank_name)}
_ASKED = re.compile(r"(\w+) asked \w+ for (\w+)")
_DEAL = re.compile(r"Classic(?:, deal (\d+)|.*Players: )")
_TRY_AGAIN = "The server cannot reach its database just now."


class LinePlayer(ssh.Client):
    """Plays Classic for two, in a match."""

    def __init__(self, name):
        self.name, self.key, self.closed = name, ssh.new_key(), True
        self.raw, self.deal, self.moves = bytearray(), 0, 0
        #: Each rank typed; and for each deal on each connection, the asks that were told.
        self.typed, self.runs = [], []
        self._rng, self._due = Random(name), asyncio.Event()
        self._prompt = self._answered = None

    async def connect(self, port, command=None):
        """A new connection. An older one is left as it is, and no longer read."""
        self.port, self.raw, self._read, self._prompt = port, bytearray(), 0, None
        self.connection = await ssh.log_in(port, self.name, self.key)
        self._session = _Session(self)
        self.closed = False
        self.channel, _ = await self.connection.create_session(
            lambda: self._session, command, encoding=None
        )
        return self

    @property
    def text(self):
        return self.raw.decode(errors="replace")

    @property
    def prompt(self):
        """``ask`` or ``next`` while the table waits for this player."""
        return None if self.closed else self._prompt

    def answer(self):
        self._answered, self._prompt = self._prompt, None
        if self._answered == "ask":
            self.typed.append(self._rng.choice(self._hand))
        with suppress(BrokenPipeError):
            self.send(f"{plural(self.typed[-1]) if self._answered == 'ask' else 'n'}\n")

    async def play_on(self, think=0):
        while True:
            await self._due.wait()
            await asyncio.sleep(think)
            self._due.clear()
            if self.prompt:
                self.answer()

    def hear(self, data):
        self.raw += data
        end = self.raw.rfind(b"\n") + 1
        for line in self.raw[self._read : end].decode().splitlines():
            self._note(line)
        self._read = end
        if self._prompt:
            self._due.set()

    def _note(self, line):
        if found := _ASKED.match(line):
            self.moves += found[1] == "You"
            self.runs[-1][1].append((found[1] == "You", _RANKS[found[2]]))
        elif found := _DEAL.match(line):
            self.deal, self._prompt = int(found[1] or 1), None
            self.runs.append((self.deal, []))
        elif line.startswith("You hold"):
            words = re.findall(r"(?:one|two|three) (\w+)", line)
            self._hand = [_RANKS[word] for word in words]
        elif line.startswith("Your turn"):
            self._prompt = "ask"
        elif line.startswith("Type n for"):
            self._prompt = "next"
        elif line == _TRY_AGAIN:
            self._prompt = self._prompt or self._answered


class _Session(ssh.Client):
    def __init__(self, player):
        self._player = player

    def data_received(self, data, datatype):
        if self._player._session is self:
            self._player.hear(data)

    def connection_lost(self, exc):
        if self._player._session is self:
            self._player.closed = True


async def sit(port, other_port, code="pond", names=("ann", "bo")):
    command = f"play --game classic --seats human,human --to 999 --table {code}"
    first = await LinePlayer(names[0]).connect(port, command)
    await first.reads("Waiting for players")
    second = await LinePlayer(names[1]).connect(other_port, f"join {code}")
    await until(lambda: first.deal and second.deal, lambda: first.text + second.text)
    return first, second


async def play(players, moves):
    """Until that many more asks have been made and shown."""
    goal = sum(each.moves for each in players) + moves

    def done():
        if sum(each.moves for each in players) >= goal:
            return True
        for each in players:
            if each.prompt:
                each.answer()
        return False

    await until(done, lambda: "\n---\n".join(each.text[-800:] for each in players))
