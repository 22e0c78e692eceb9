"""A whole evening, in line mode, with OpenSSH and the real ``gofish serve``."""

import asyncio
import json
import re
import sys
from asyncio.subprocess import PIPE, STDOUT
from random import Random

import pytest

from tests.ssh.programs import openssh
from tests.support import ssh
from tests.support.tables import until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX file modes")

PROMPT = re.compile(r"([^\n]*)\nYou hold ([^\n]*)\nYour turn[^\n]*\n")


class Person:
    """Plays at random whenever it is their turn, for as many moves as they feel like."""

    def __init__(self, name, folder):
        self.name, self.heard, self.moves_left = name, "", 0
        self.key, self._key_file = ssh.new_key(), folder / name
        self._key_file.touch(mode=0o600)
        self.key.write_private_key(self._key_file)
        self._rng, self._answered, self.process = Random(name), 0, None

    async def connect(self, server, command=""):
        words = openssh(self._key_file.parent, server.port, None, self._key_file)
        words += ["-T", f"{self.name}@127.0.0.1", command]
        self.heard, self._answered = "", 0
        self.process = await asyncio.create_subprocess_exec(
            *map(str, words), stdin=PIPE, stdout=PIPE, stderr=STDOUT
        )
        self._listening = asyncio.create_task(self._listen())

    async def run(self, server, command):
        await self.connect(server, command)
        return await self.ended(), self.heard

    async def _listen(self):
        async for line in self.process.stdout:
            self.heard += line.decode()
            self._move()

    def plays(self, moves=10_000):
        self.moves_left = moves
        self._move()

    def _move(self):
        prompts = list(PROMPT.finditer(self.heard, self._answered))
        if prompts and self.moves_left:
            self._answered, self.moves_left = prompts[-1].end(), self.moves_left - 1
            others = re.findall(r"(\w+) has [1-9]\d* card", prompts[-1][1])
            ranks = re.findall(r"(\w+)(?:,| and|\.)", prompts[-1][2])
            self.types(f"{self._rng.choice(others)} {self._rng.choice(ranks)}")

    def types(self, line):
        self.process.stdin.write(f"{line}\n".encode())

    async def hears(self, words):
        await until(lambda: words in self.heard, lambda: self.heard[-2000:])

    async def ended(self):
        await until(self._listening.done, lambda: self.heard[-2000:])
        await self._listening
        return await self.process.wait()


@pytest.fixture
async def people(tmp_path):
    people = [Person(name, tmp_path) for name in ("Ann", "Bo", "Cy", "Di", "Host")]
    yield people
    for person in people:
        if person.process and person.process.returncode is None:
            person.process.kill()
            await person.process.wait()


@pytest.mark.slow
async def test_an_evening(start, people, tmp_path):
    ann, bo, cy, di, host = people
    host.key.write_public_key(admins := tmp_path / "admins")
    server = await start("--admin-keys", admins, "--idle-seconds", 2)
    await ann.connect(server, "play --table pond --seats human,human,human")
    await ann.hears("join pond")
    for friend in (bo, cy):
        await friend.connect(server, "join pond")
        await ann.hears(f"{friend.name} is here")

    # Bo stalls, and the others play on.
    ann.plays()
    cy.plays()
    await ann.hears("A bot covers for Bo")
    ann.plays(0)

    ann.types("remove cy")
    await cy.hears("You were removed")
    cy.types("join pond")
    await cy.hears("cannot come back")

    await di.connect(server, "join pond")
    await di.hears("take a free seat")
    bo.types("")
    await bo.hears("You are back")
    for person in (ann, bo):
        person.plays()
    for person in (ann, bo, di):
        await person.hears("Deals won at this table")
        person.plays(0)

    # Another game, with Di in the seat that Cy had.
    ann.types("change --game deluxe --seats human,human,human --clock 600")
    for person in (ann, bo):
        await person.hears("Ann has changed the game")
        person.types("n")
    await di.hears("Players: Ann, Bo and Di")
    for person in (ann, bo, di):
        person.plays(1)
    await di.hears(" asked ")

    status, listed = await host.run(server, "admin who --json")
    names = {each["name"] for each in json.loads(listed)["people"]}
    assert (status, names) == (0, {"Ann", "Bo", "Cy", "Di"})
    assert (await host.run(server, "admin drain 1"))[0] == 0
    for person in (ann, bo, cy, di):
        await person.ended()
        assert re.search("will stop when.*shutting down.*are saved", person.heard, re.DOTALL)
    await until(lambda: server.process.poll() is not None)
    assert server.process.returncode == 0 and "Traceback" not in server.log
    assert re.search(r"admin drain by .*'Host'.*left after .*'Di'", server.log, re.DOTALL)

    # After the restart, a bare ssh finds each seat.
    server = await start()
    for person in (ann, bo, di):
        await person.connect(server)
        await person.hears("The story so far")
    for person in (ann, bo, di):
        person.plays()
    for person, deals in ((ann, 2), (bo, 2), (di, 1)):
        await person.hears("Deals won at this table")
        person.types("quit")
        assert await person.ended() == 0
        assert f"of {deals} game" in (await person.run(server, "stats"))[1]
    assert "of 1 game" not in (await cy.run(server, "stats"))[1]
