"""What the tests of earlier releases share with the script that records a release."""

import asyncio
import json
import re
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import asyncssh
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from . import ssh
from .databases import DATA
from .terminals import ServerProcess, environment
from .web import PageSocket

ROOT = Path(__file__).parents[2]
RELEASES = DATA / "releases"
#: Typed in line mode, these play any game of Classic for two to its end. The empty line lifts the
#: cover, when the keyboard has changed hands.
EVERY_ASK = "".join(f"\n{rank}\n" for rank in "23456789tjqka") * 80
HOST = "host --host 127.0.0.1"

# -P keeps the working directory off the path, where it would stand in for another release.
_GOFISH = [sys.executable, "-P", "-m", "gofish_tui"]
#: Runs many commands in one process, and prints each one's output as a line of JSON.
_RUN_MANY = """
import contextlib, io, json, sys
from gofish_tui.cli import main
for line in json.load(sys.stdin):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        assert main(line) == 0, line
    print(json.dumps(out.getvalue()))
"""


class Build:
    """The game from one folder of source, with one data folder."""

    def __init__(self, home, source=ROOT):
        home.mkdir(parents=True, exist_ok=True)
        self.home = home
        self._variables = {"PYTHONPATH": str(source)}

    def run(self, line, typed=""):
        return self._run([*_GOFISH, *line.split()], typed)

    def run_many(self, lines):
        """Return each command's output, by command."""
        typed = json.dumps([line.split() for line in lines])
        printed = self._run([sys.executable, "-P", "-c", _RUN_MANY], typed).splitlines()
        return dict(zip(lines, map(json.loads, printed), strict=True))

    def record(self, line, typed=""):
        self.run(f"{line} --record record.json", typed)
        return json.loads((self.home / "record.json").read_text(encoding="utf-8"))

    def offered(self, lines):
        """Return the options and choices that each ``--help`` command lists."""
        return {
            line: sorted(set(re.findall(r"--[\w-]+|(?<=[{,])\w+(?=[,}])", text)))
            for line, text in self.run_many(lines).items()
        }

    def replay(self, records):
        (self.home / "records").write_text("\n".join(map(json.dumps, records)))
        return [json.loads(line) for line in self.run("replay records --json").splitlines()]

    @asynccontextmanager
    async def serving(self, *, browsers, database=None):
        """With ``browsers``, it also serves the page, and takes ann's key as an admin's."""
        options = ["--database", database] if database else []
        if browsers:
            key_of("ann").write_public_key(self.home / "admins")
            options += ["--web-port", 0, "--admin-keys", self.home / "admins"]
        server = ServerProcess()
        try:
            await server.start(self.home, *options, command=_GOFISH, **self._variables)
            server.fingerprint = re.search("fingerprint: (.*)", server.log)[1]
            server.url = re.search(r"http://\S+", server.log)[0] if browsers else None
            yield server
            server.process.terminate()
            await asyncio.to_thread(server.process.wait)
        finally:
            server.kill()

    def _run(self, command, typed):
        done = subprocess.run(
            command,
            input=typed,
            env=environment(self.home, **self._variables),
            cwd=self.home,
            capture_output=True,
            encoding="utf-8",
            timeout=60,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout


def key_of(name):
    """Return an SSH key that is the same on every run, since stored players are known by theirs."""
    key = Ed25519PrivateKey.from_private_bytes(name.encode().ljust(32))
    text = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return asyncssh.import_private_key(text)


async def over_ssh(server, key, command, typed=""):
    async with await ssh.log_in(server.port, "ann", key) as connection:
        return (await connection.run(command, input=typed and f"{typed}quit\n", check=True)).stdout


async def visit_in_browser(server, cookies, typed=""):
    """Return who the server takes a browser for, its hand, and what the admin reports hold."""
    port = server.url.rpartition(":")[2]
    async with aiohttp.ClientSession() as http, http.get(server.url) as answer:
        found = re.search(r"/static/(\w{10})/", await answer.text())
    version = found[1] if found else None  # the second release's page had none
    async with PageSocket(port, headers={"Cookie": cookies}, plain=1, version=version) as page:
        if typed:
            await page.type(typed)
        await page.reads("Your turn")
        who, bans, totals = [
            json.loads(await over_ssh(server, key_of("ann"), f"admin {order} --json"))
            for order in ("who", "bans", "totals")
        ]
    (person,) = [each for each in who["people"] if each["door"] == "browser"]
    return {
        "id": person["id"],
        "name": person["name"],
        "hand": hand_in(page.raw.decode()),
        "bans": bans,
        "fields": dict.fromkeys([*person, *totals]),
    }


def hand_in(text):
    return re.findall("You hold .*", text)[-1]


def holds(now, then):
    """Return whether ``now`` equals ``then``, apart from keys that a later version has added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then
