"""Servers on PostgreSQL: a move beside one on SQLite, the database's ceiling, and a death."""

import asyncio
import json
import re
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count

import psutil

from gofish_tui.tables.lobby.peers import OnlinePlayer, PeerReport
from tests.support.lines import play, sit
from tests.support.postgres import running_postgres, why_missing

from .builds import OURS, ROOMY, cpu
from .common import heading, ms, row, times, whole
from .play import Gauge, Table, running

#: By name: the servers on PostgreSQL, or 0 for one on SQLite.
ARRANGEMENTS = {"SQLite": 0, "PostgreSQL, one server": 1, "PostgreSQL, split tables": 2}
#: Tables for each server: too few for it to leave out motion, once everyone has arrived.
SCREEN_TABLES, WARM_UP_SECONDS, SCREEN_SECONDS = 10, 14, 50
LINE_TABLES, THINKING_SECONDS, LINE_SECONDS = 12, 0.4, 15
FLAT_OUT_TABLES, FLAT_OUT_SECONDS = 32, 10
FAR_SERVERS, FAR_PEOPLE = 50, 200
#: What a move at a split table asks of the database: one server writes and tells the other to read.
MOVE = """
UPDATE saves SET revision = revision + 1, updated = updated + 1,
    sitting = sitting || '', summary = summary || '', live = live || ''
WHERE code = 't' || :client_id RETURNING id AS save \\gset
SELECT pg_notify('gofish_other', :save);
SELECT 0 AS dealt, sitting, live FROM saves WHERE id = :save
UNION ALL SELECT dealt, score, NULL FROM save_scores WHERE save = :save AND dealt > 999
ORDER BY dealt;
"""
_homes = count()


@dataclass
class Site:
    postgres: object = None
    servers: list = field(default_factory=list)

    @property
    def ports(self):
        """Of each table's first seat, and of its second."""
        return self.servers[0].port, self.servers[-1].port

    async def cost(self, moves, seconds):
        """The moves made meanwhile, and the CPU for each: the servers', then the database's."""
        made, before = moves(), self._used()
        await asyncio.sleep(seconds)
        made, after = moves() - made, self._used()
        return made, (after[0] - before[0]) / made, (after[1] - before[1]) / made

    def _used(self):
        return sum(map(cpu, self.servers)), _family_cpu(self.postgres.pid) if self.postgres else 0


def _family_cpu(pid):
    parent = psutil.Process(pid)
    used = sum(parent.cpu_times()[:4])  # with that of the children who have ended
    for child in parent.children():
        with suppress(OSError):
            used += time.clock_gettime(~child.pid << 3 | 2)
    return used


@asynccontextmanager
async def _site(run, servers):
    """Each has a PostgreSQL of its own, which waits for the disk as one in service does."""
    async with AsyncExitStack() as stack:
        site, args = Site(), (*ROOMY, "--max-per-address", 2000)
        if servers:
            site.postgres = stack.enter_context(running_postgres(durable=True))
            args += "--database", site.postgres.url
        for _ in range(servers or 1):
            serving = OURS.serving(run.home / str(next(_homes)), *args)
            site.servers.append(await stack.enter_async_context(serving))
        yield site


async def measure(run):
    if reason := why_missing():
        print(f"Skipped: {reason}")
        return
    async with AsyncExitStack() as stack:
        sites = [await stack.enter_async_context(_site(run, n)) for n in ARRANGEMENTS.values()]
        # Line mode first: its players share an address, which gives way to any other.
        for name, playing in (("Line mode", _in_lines), ("Full screen", _on_screens)):
            if run.only in name:
                # All at once, so that the machine's changes of speed fall on each alike.
                seated = asyncio.Barrier(len(sites))
                _report(name, await asyncio.gather(*(playing(run, site, seated) for site in sites)))
    for name, part in (("ceiling", _ceiling), ("lobby", _full_lobby), ("kill", _kill)):
        if run.only in name:
            async with _site(run, 2) as site:
                await part(run, site)


def _report(name, costs):
    heading(f"{name}: CPU for a move", "Servers", "Database", "Ratio", "Moves")
    for arrangement, (moves, servers, database) in zip(ARRANGEMENTS, costs, strict=True):
        ratio = times((servers + database) / costs[0][1])
        row(arrangement, ms(servers), ms(database) if database else "", ratio, whole(moves))
    print()


async def _on_screens(run, site, seated):
    first, second = site.ports
    tables = [
        await Table.open(first, browsing=False, other_port=second)
        for _ in range(SCREEN_TABLES * len(site.servers))
    ]
    await seated.wait()
    async with running(*(table.play() for table in tables)):
        await asyncio.sleep(WARM_UP_SECONDS)
        seconds = run.seconds or SCREEN_SECONDS
        cost = await site.cost(lambda: sum(table.asks for table in tables), seconds)
    for table in tables:
        table.close()
    return cost


async def _in_lines(run, site, seated):
    players = await _seat(site, LINE_TABLES * len(site.servers), "line")
    await seated.wait()
    cost = await _play_on(site, players, THINKING_SECONDS, run.seconds or LINE_SECONDS)
    for player in players:
        player.connection.abort()
    return cost


async def _seat(site, tables, code):
    players = []
    for number in range(tables):
        players += await sit(*site.ports, f"{code}{number}", (f"ann{number}", f"bo{number}"))
    return players


async def _play_on(site, players, thinking, seconds):
    async with running(*(player.play_on(thinking) for player in players)):
        await asyncio.sleep(2)
        return await site.cost(lambda: sum(player.moves for player in players), seconds)


async def _ceiling(run, site):
    seconds = run.seconds or FLAT_OUT_SECONDS
    players = await _seat(site, FLAT_OUT_TABLES, "t")
    moves, servers, database = await _play_on(site, players, 0, seconds)
    heading(f"{FLAT_OUT_TABLES} split tables, flat out", "Moves a second")
    row(
        f"Line-mode clients; the servers use {servers * moves / seconds:.1f} cores",
        whole(moves / seconds),
    )
    row(
        f"The same, for each core that the database uses ({ms(database)} a move)",
        whole(1 / database),
    )
    for server in site.servers:  # which leaves their rows as they were in play
        server.kill()
    row("The database alone, by pgbench on those rows", whole(_pgbench(site.postgres, seconds)))
    print()


def _pgbench(postgres, seconds):
    options = f"-n -M prepared -f - -c {FLAT_OUT_TABLES} -T {max(1, round(seconds))}"
    said = postgres.run("pgbench", *options.split(), postgres.url, typed=MOVE)
    return float(re.search(r"tps = ([\d.]+)", said)[1])


async def _full_lobby(run, site):
    """Rows stand in for the far servers, and change as often as real ones may."""
    import psycopg

    def report(server, version):
        numbers = range(version, version + FAR_PEOPLE)
        names = [f"p{server}-{number}" for number in numbers]
        people = (OnlinePlayer(f"key:{n}", n, "frog", n, "ssh", 0.0, n[:-1], n[:-1]) for n in names)
        return json.dumps(PeerReport(tuple(people)).to_json())

    async def publish(turn):
        await database.execute(
            """INSERT INTO servers VALUES (%(id)s, 'infinity', %(version)s, %(report)s)
            ON CONFLICT (id) DO UPDATE SET version = %(version)s, report = %(report)s""",
            {
                "id": f"far{turn % FAR_SERVERS}",
                "version": turn,
                "report": report(turn % FAR_SERVERS, turn),
            },
        )

    async def churn():
        for turn in count(FAR_SERVERS):
            await asyncio.gather(publish(turn), asyncio.sleep(0.1))

    heading("One server, with nobody on it", "Share of a core")
    gauge = Gauge(site.servers[0])
    await asyncio.sleep(3)
    row("Beside one other", f"{gauge.share:.1%}")
    connecting = psycopg.AsyncConnection.connect(site.postgres.url, autocommit=True)
    async with await connecting as database:
        for turn in range(FAR_SERVERS):
            await publish(turn)
        async with running(churn()):
            await asyncio.sleep(2)
            gauge = Gauge(site.servers[0])
            await asyncio.sleep(run.seconds or 8)
            people = whole(FAR_SERVERS * FAR_PEOPLE)
            row(f"Following {people} people on {FAR_SERVERS} others", f"{gauge.share:.1%}")
    print()


async def _kill(run, site):
    ann, bo = await sit(*site.ports)
    await play([ann, bo], 4)
    cy, di = await sit(*site.ports, "reef", ("cy", "di"))
    site.servers[1].kill()
    began = time.perf_counter()
    heading("After kill -9 of one of two servers", "Time")
    await bo.connect(site.ports[0])
    await play([ann, bo], 4)
    row(
        "Its player is back through the other, and four moves are made",
        ms(time.perf_counter() - began),
    )
    await cy.reads(f"{di.name} is away")
    row("One who does not come back is shown as away", ms(time.perf_counter() - began))
