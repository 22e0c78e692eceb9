"""Runs a release, and keeps its data and outputs as fixtures. See tests/data/README.md."""

import argparse
import asyncio
import json
import re
import shutil
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from . import postgres
from .databases import sql
from .lines import LinePlayer, play
from .releases import EVERY_ASK, HOST, RELEASES, Build, hand_in, key_of, over_ssh, visit_in_browser
from .tables import until

#: None of these is the default. Each is stored as JSON under its name.
_SETTINGS = {"theme": "light", "four_colour": True, "mouse": False, "motion": False, "bell": True}
_LATER_SETTINGS = {"portrait": "cat", "chatter": False, "puzzle_level": 3, "puzzle_run": -1}
_RULES = ("--game classic", "--game deluxe", "--game split", "--book-size 2 --lucky-draw match")
_DAYS = ("2026-01-05", "2026-01-06", "2026-01-10")
_DATA_FILES = ("*.db", "*.db-wal", "ssh_host_*_key")
#: The lines of pg_dump's output that would tie it to one schema, or that only psql can read.
_DUMP_NOISE = re.compile(r"(?m)^(--|SET |SELECT pg_catalog.set_config|CREATE SCHEMA|\\|$).*\n")


def record_replays(build):
    options = "--games 4 --seed 1 --seats easy,medium,easy --records"
    build.run_many([f"simulate {each} {options} {number}" for number, each in enumerate(_RULES)])
    records = [
        json.loads(line)
        for number in range(len(_RULES))
        for line in (build.home / str(number)).read_text().splitlines()
    ]
    records += [{**each, "moves": each["moves"][:9]} for each in records]
    return {"records": records, "positions": build.replay(records)}


def record_puzzles(build):
    lines = [f"puzzle --level {n} --seed {seed} --json" for n in (1, 2, 3) for seed in range(8)]
    return {line: json.loads(text) for line, text in build.run_many(lines).items()}


def record_local(build, *, is_first):
    build.run("play --seed 1 --seats Ann=human,easy --speed instant", EVERY_ASK)
    build.run("play --seed 2 --seats Ann=human,Bo=human", EVERY_ASK)
    if not is_first:
        build.run("ladder", EVERY_ASK)
    unfinished = build.record("play --seed 3 --seats Ann=human,Bo=human --to 50", EVERY_ASK[:90])
    settings = _SETTINGS if is_first else _SETTINGS | _LATER_SETTINGS
    path = build.home / "gofish.db"
    ((owner,),) = sql(path, "SELECT DISTINCT owner FROM settings")
    for key, value in settings.items():
        sql(path, "REPLACE INTO settings VALUES (?, ?, ?)", owner, key, json.dumps(value))
    stats = json.loads(build.run("stats --json"))
    return {"unfinished": unfinished, "settings": settings | {"speed": "instant"}, "stats": stats}


async def record_server(build, *, is_first, database=None):
    ann = LinePlayer("ann")
    ann.key = key_of("ann")
    async with build.serving(browsers=not is_first, database=database) as server:
        await ann.connect(server.port, "play --seats human,easy --to 999 --speed instant")
        # She is still connected, in the middle of a match, when the server stops.
        while ann.deal < 2:
            await play([ann], 1)
        await until(lambda: ann.prompt)
        guest = await over_ssh(server, None, "play", "hand\n")
        seen = {
            "fingerprint": server.fingerprint,
            "stats": json.loads(await over_ssh(server, ann.key, "stats --json")),
            "hand": hand_in(ann.text),
            "guest": {"command": re.search(r"join \w{5}-\w{5}", guest)[0], "hand": hand_in(guest)},
        }
        if is_first:
            return seen
        await over_ssh(server, ann.key, "admin ban 203.0.113.9")
        seen["cookies"] = await _cookies_for(server.url, "Zoë")
        seen["browser"] = await visit_in_browser(server, seen["cookies"], "play\n")
        await over_ssh(server, key_of("bo"), "daily", "hand\n")
    query = partial(postgres.sql, database) if database else partial(sql, build.home / "server.db")
    ((day, table),) = query("SELECT day, sitting FROM saves JOIN dailies ON save = id")
    return seen | {"daily": {"day": day, "deck": json.loads(table)["record"]["deck"]}}


async def _cookies_for(url, name):
    form = {"data": {"name": name}, "headers": {"Origin": url}, "allow_redirects": False}
    async with aiohttp.ClientSession() as http, http.post(url, **form) as answer:
        return "; ".join(f"{key}={each.value}" for key, each in answer.cookies.items())


def _dump(server, url):
    schema = url.rpartition("%3D")[2]
    text = server.run("pg_dump", "--inserts", "--no-owner", "--schema", schema, server.url)
    return _DUMP_NOISE.sub("", text).replace(f"{schema}.", "")


def record_release(source, target, scratch):
    def build(name):
        return Build(scratch / name, source)

    plain = build("plain")
    commands = re.findall(r"(?m)^    (\w+)", plain.run("--help"))
    # The first release had no puzzles, daily deal, ladder, host, browsers or PostgreSQL.
    is_first = "host" not in commands
    outputs = {
        "offered": plain.offered(["--help", *(f"{command} --help" for command in commands)]),
        "replays": record_replays(plain),
        "local": record_local(build("local"), is_first=is_first),
        "server": asyncio.run(record_server(build("server"), is_first=is_first)),
    }
    target.mkdir(parents=True)
    if not is_first:
        outputs["puzzles"] = record_puzzles(plain)
        outputs["dailies"] = {day: build(day).record(f"daily --date {day}") for day in _DAYS}
        hosting = f"{HOST} --seats human,easy --seed 1"
        outputs["hosted"] = build("hosted").record(hosting, EVERY_ASK[:39])
        with postgres.running_postgres() as server:
            url = server.new_url()
            recording = record_server(build("postgres"), is_first=False, database=url)
            outputs["postgres"] = asyncio.run(recording)
            (target / "postgres.sql").write_text(_dump(server, url), encoding="utf-8")
    for name in outputs.keys() & {"local", "server", "hosted"}:
        (target / name).mkdir()
        for pattern in _DATA_FILES:
            for path in (scratch / name).glob(pattern):
                shutil.copy(path, target / name)
    lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in outputs.items()]
    (target / "outputs.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="the folder that has the release's gofish_tui")
    parser.add_argument("name", help="the new folder's name, such as v4")
    args = parser.parse_args()
    if not (args.source / "gofish_tui").is_dir():
        parser.error(f"there is no gofish_tui in {args.source}")
    with TemporaryDirectory() as folder:
        record_release(args.source.absolute(), RELEASES / args.name, Path(folder))
