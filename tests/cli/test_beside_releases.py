"""Each earlier release is run from git. Its data opens whole here, and gets the same answers."""

import asyncio
import json
import re
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager
from functools import partial

import aiohttp
import pytest

from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.sessions.local import LocalSession
from tests.support import postgres, ssh
from tests.support.databases import sql
from tests.support.lines import LinePlayer, play
from tests.support.releases import EVERY_ASK, FIRST, ROOT, SECOND, holds, release
from tests.support.tables import until
from tests.support.terminals import GOFISH, environment
from tests.support.web import PageSocket

pytestmark = pytest.mark.slow

#: Runs many commands in one process, and prints each one's status and output.
_MANY = """
import contextlib, io, json, sys
from gofish_tui.cli import main
for line in json.load(sys.stdin):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        print(json.dumps([main(line), out.getvalue()]), file=sys.__stdout__)
"""
#: None is the default. Each is stored as JSON under its name.
SETTINGS = {"theme": "light", "four_colour": True, "mouse": False, "motion": False, "bell": True}
LATER_SETTINGS = {"portrait": "cat", "chatter": False, "puzzle_level": 3, "puzzle_run": -1}


class Build:
    def __init__(self, home, command=GOFISH, variables=None):
        self.home, self.command, self.variables = home, command, variables or {}

    def run(self, line, typed=""):
        return self._run([*self.command, *line.split()], typed)

    def answers(self, lines):
        typed = json.dumps([line.split() for line in lines])
        printed = self._run([sys.executable, "-P", "-c", _MANY], typed).splitlines()
        return dict(zip(lines, map(json.loads, printed), strict=True))

    def record(self, line, typed=""):
        self.run(f"{line} --record record.json", typed)
        return json.loads((self.home / "record.json").read_text(encoding="utf-8"))

    def _run(self, command, typed):
        self.home.mkdir(exist_ok=True)
        options = {"cwd": self.home, "capture_output": True, "encoding": "utf-8", "timeout": 60}
        env = environment(self.home, **self.variables)
        done = subprocess.run(command, input=typed, env=env, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout


@pytest.fixture(params=[FIRST, SECOND])
def commit(request):
    return request.param


@pytest.fixture
def old(commit, tmp_path, tmp_path_factory):
    return Build(tmp_path / "old", *release(commit, tmp_path_factory.getbasetemp()))


@pytest.fixture
def new(tmp_path):
    return Build(tmp_path / "new", variables={"PYTHONPATH": str(ROOT)})


only_the_second = pytest.mark.parametrize("commit", [SECOND])


def test_every_command_option_and_choice_is_still_offered(old, new):
    commands = re.findall(r"(?m)^    (\w+)", old.run("--help"))
    assert {"play", "serve", "stats"} <= set(commands)
    lines = ["--help", *(f"{command} --help" for command in commands)]
    before, now = old.answers(lines), new.answers(lines)
    for line in lines:
        offered = [
            set(re.findall(r"--[\w-]+|(?<=[{,])\w+(?=[,}])", each[line][1]))
            for each in (before, now)
        ]
        assert offered[0] <= offered[1], line


def test_its_records_replay_to_the_same_positions(old, new):
    rules = ["--game classic", "--game deluxe", "--game split", "--book-size 2 --lucky-draw match"]
    options = "--games 4 --seed 1 --seats easy,medium,easy --records"
    old.answers([f"simulate {each} {options} {number}" for number, each in enumerate(rules)])
    records = [
        json.loads(line)
        for number in range(len(rules))
        for line in (old.home / str(number)).read_text().splitlines()
    ]
    records += [{**each, "moves": each["moves"][:9]} for each in records]
    (old.home / "all").write_text("\n".join(map(json.dumps, records)))
    shutil.copytree(old.home, new.home)
    before, now = (each.run("replay all --json").splitlines() for each in (old, new))
    assert len(before) == 32 and holds([*map(json.loads, now)], [*map(json.loads, before)])


@only_the_second
def test_a_seed_gives_the_same_puzzle(old, new):
    lines = [f"puzzle --level {n} --seed {seed} --json" for n in (1, 2, 3) for seed in range(8)]
    before, now = old.answers(lines), new.answers(lines)
    for line in lines:
        assert holds(json.loads(now[line][1]), json.loads(before[line][1])), line


@only_the_second
@pytest.mark.parametrize("day", ["2026-01-05", "2026-01-06", "2026-01-10"])
def test_a_date_gives_the_same_daily_deal(old, new, day):
    before, now = (each.record(f"daily --date {day}") for each in (old, new))
    assert holds(now, {**before, "moves": now["moves"]})  # bots may have improved


async def test_its_local_folder_opens_whole(commit, old, new):
    old.run("play --seed 1 --seats Ann=human,easy --speed instant", EVERY_ASK)
    old.run("play --seed 2 --seats Ann=human,Bo=human", EVERY_ASK)
    if commit == SECOND:
        old.run("ladder", EVERY_ASK)
    unfinished = old.record("play --seed 3 --seats Ann=human,Bo=human --to 50", EVERY_ASK[:90])
    settings = SETTINGS | LATER_SETTINGS if commit == SECOND else SETTINGS
    ((owner,),) = sql(old.home / "gofish.db", "SELECT DISTINCT owner FROM settings")
    for key, value in settings.items():
        row = owner, key, json.dumps(value)
        sql(old.home / "gofish.db", "REPLACE INTO settings VALUES (?, ?, ?)", *row)
    shutil.copytree(old.home, new.home)

    before, now = (json.loads(each.run("stats --json")) for each in (old, new))
    assert len(before["players"]) > 1 and holds(now, before)
    assert unfinished["moves"] and new.record("play --resume") == unfinished
    async with sqlite_store(new.home / "gofish.db") as store, LocalSession(store) as session:
        assert holds(session.settings._asdict(), {**settings, "speed": "instant"})
        assert (session.last_setup.target, len(session.last_setup.humans)) == (50, 2)


@only_the_second
def test_its_hosted_table_is_reopened(old, new):
    host = "host --host 127.0.0.1"
    unfinished = old.record(f"{host} --seats human,easy --seed 1", EVERY_ASK[:39])
    shutil.copytree(old.home, new.home)
    finished = new.record(f"{host} --resume", EVERY_ASK)
    made = len(unfinished["moves"])
    assert made and {**finished, "moves": finished["moves"][:made]} == unfinished


def hand_in(text):
    return re.findall("You hold .*", text)[-1]


async def ask(server, key, command, typed=""):
    async with await ssh.log_in(server.port, "ann", key) as connection:
        return (await connection.run(command, input=typed and f"{typed}quit\n", check=True)).stdout


@pytest.fixture
def serving(start, home):
    @asynccontextmanager
    async def serving(build, *options):
        server = await start(*options, command=build.command, **build.variables)
        server.fingerprint = re.search("fingerprint: .*", server.log)[0]
        yield server
        server.process.terminate()
        await asyncio.to_thread(server.process.wait)

    return serving


async def test_its_server_keeps_its_key_players_and_seats(old, new, serving):
    key = (ann := LinePlayer("ann")).key
    async with serving(old) as first:
        await ann.connect(first.port, "play --seats human,easy --to 999 --speed instant")
        while ann.deal < 2:
            await play([ann], 1)
        await until(lambda: ann.prompt)
        stats = json.loads(await ask(first, key, "stats --json"))
        guest = await ask(first, None, "play", "hand\n")
    async with serving(new) as second:
        assert second.fingerprint == first.fingerprint
        assert stats["players"] and holds(json.loads(await ask(second, key, "stats --json")), stats)
        assert hand_in(await ask(second, key, "play --resume", "hand\n")) == hand_in(ann.text)
        rejoin = re.search(r"join \w{5}-\w{5}", guest)[0]
        assert hand_in(await ask(second, None, rejoin, "hand\n")) == hand_in(guest)


@only_the_second
@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
async def test_its_server_keeps_its_cookies_secrets_and_bans(
    old, new, serving, kind, home, tmp_path, request
):
    key, other = ssh.new_key(), ssh.new_key()
    key.write_public_key(tmp_path / "admins")
    options = ["--web-port", 0, "--admin-keys", tmp_path / "admins"]
    query = partial(sql, home / "server.db")
    if kind == "postgres":
        options += ["--database", request.getfixturevalue("postgres").new_url()]
        query = partial(postgres.sql, options[-1])
    cookies, seen = "", []
    for build, player in ((old, key), (new, other)):
        async with serving(build, *options) as server:
            url = re.search(r"http://\S+", server.log)[0]
            cookies = cookies or await cookies_for(url, "Zoë")
            port, headers = url.rpartition(":")[2], {"Cookie": cookies}
            async with PageSocket(port, headers=headers, plain=1) as page:
                if build is old:
                    await page.type("play\n")
                    await ask(server, key, "admin ban 203.0.113.9")
                await page.reads("Your turn")
                reports = [
                    json.loads(await ask(server, key, f"admin {order} --json"))
                    for order in ("who", "bans", "totals")
                ]
            (person,), bans, totals = reports[0]["people"], reports[1], reports[2]
            await ask(server, player, "daily", "hand\n")
            seen.append(
                {
                    "host key": server.fingerprint,
                    "browser": [person["id"], person["name"], hand_in(page.raw.decode())],
                    "bans": bans,
                    "fields": dict.fromkeys([*person, *totals]),
                }
            )
    assert seen[0]["browser"][1] == "Zoë" and seen[0]["bans"]["bans"]
    assert holds(seen[1], seen[0]), seen
    # The day's deck comes from a secret in the database.
    dailies = query("SELECT sitting FROM saves JOIN dailies ON save = id")
    first, second = (re.search(r"(\S\S ){51}", text)[0] for (text,) in dailies)
    assert first == second


async def cookies_for(url, name):
    async with aiohttp.ClientSession() as http:
        form = {"data": {"name": name}, "headers": {"Origin": url}, "allow_redirects": False}
        async with http.post(url, **form) as answer:
            return "; ".join(f"{key}={each.value}" for key, each in answer.cookies.items())
