"""The other servers on the database: each has a row, which lapses unless it is renewed."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from time import monotonic
from typing import Any

from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.lobby.peers import PeerReport, Peers
from gofish_tui.tables.values.errors import Unreachable

from .connections import Connections, Session
from .database import Postgres
from .listener import Listener

log = logging.getLogger("gofish")

LOST = "The server has lost its database. Play is paused, and no move that you saw is lost."
FOUND = "The database is back, and play goes on."
#: Every server reads each new report, so together they publish at most this many a second.
_REPORTS_PER_SECOND = 10

_EXPIRES = "now() + make_interval(secs => :lease)"
_RENEW = f"UPDATE servers SET expires = {_EXPIRES} WHERE id = :id"
_PUBLISH = f"""INSERT INTO servers VALUES (:id, {_EXPIRES}, :version, :crowd)
    ON CONFLICT (id) DO UPDATE SET expires = {_EXPIRES}, version = :version, crowd = :crowd"""
_OTHERS = """
    SELECT id, version, CASE WHEN id || ' ' || version <> ALL(:known) THEN crowd END
    FROM servers WHERE id <> :id AND (expires > now() OR id = ANY(:excused))"""
_REVISIONS = "SELECT id, revision FROM saves WHERE id = ANY(:ids)"
_ORDERS = """
    SELECT id, body FROM orders
    WHERE issued > to_timestamp(:started) AND issued > now() - interval '10 minutes'
        AND sender <> :id AND coalesce(team, :team) = :team
    ORDER BY id"""


class PostgresPeers(Peers):
    def __init__(self, database: Postgres, lease_seconds: float, team: str = "") -> None:
        """``team`` is the same for the workers of one ``gofish serve``."""
        self.id, self.started = database.server, database.now()
        self._database, self._lease = database, lease_seconds
        self._facts = {
            "id": self.id,
            "team": team or self.id,
            "lease": lease_seconds,
            "started": self.started,
        }
        # Its own, so that tables which are waiting cannot cost this server its lease.
        self._connection = Connections(database.url, 1)
        self._others: dict[str, PeerReport] = {}
        self._versions: dict[str, int] = {}
        self._obeyed: set[int] = set()
        self._report, self._published, self._version = PeerReport(), PeerReport(), 0
        self._renew_at = self._publish_at = self._check_at = self._excuse_until = 0.0
        self._news = asyncio.Event()
        self._reading = asyncio.Lock()
        self._lost = self._deaf = False

    @asynccontextmanager
    async def joined(self, lobby: Lobby) -> AsyncIterator[None]:
        """Keep this lobby in step with the others until the block ends."""
        self._lobby = lobby
        listener = Listener(self._database.url, self.id, self._hear, self._catch_up)
        try:
            await self._connection.run(_clear_away)
            await self._exchange()
            keeping = asyncio.create_task(self._keep_in_touch())
            try:
                yield
            finally:
                keeping.cancel()
        finally:
            with suppress(Unreachable):
                await self._execute("DELETE FROM servers WHERE id = :id")
            await listener.stop()
            self._connection.close()

    @property
    def cut_off(self) -> bool:
        return self._lost

    @property
    def others(self) -> Mapping[str, PeerReport]:
        return self._others

    async def running(self, servers: set[str]) -> set[str]:
        if not servers <= self._others.keys():
            await self._read_others()
        return servers & self._others.keys()

    def publish(self, report: Callable[[], PeerReport]) -> None:
        if (latest := report()) != self._report:
            self._report = latest
            self._news.set()

    async def broadcast(self, order: Mapping[str, Any], *, here: bool = False) -> None:
        await self._execute(
            "INSERT INTO orders (issued, sender, team, body) VALUES (now(), :id, :only, :body)",
            only=self._facts["team"] if here else None,
            body=json.dumps(order),
        )

    def _hear(self, notice: str) -> None:
        if notice:
            table_id, _, revision = notice.rpartition(" ")
            self._lobby.refresh(table_id, int(revision))
        else:
            self._news.set()

    def _catch_up(self, listening: bool) -> None:
        self._deaf = not listening
        self._database.connections.distrust()
        self._connection.distrust()
        self._excuse_others()
        if self._deaf:
            self._note_reach(lost=True)
        self._lobby.refresh()
        self._news.set()

    def _excuse_others(self) -> None:
        """While the database was away they could not renew either, so give them time to."""
        self._excuse_until = monotonic() + self._lease

    async def _keep_in_touch(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._pause):
                    await self._news.wait()
            self._news.clear()
            # A database that hangs raises nothing.
            silence = loop.call_later(self._lease, lambda: self._note_reach(lost=True))
            try:
                await self._exchange()
                self._note_reach(lost=self._deaf)
            except Unreachable:
                self._note_reach(lost=True)
            except Exception:  # to stop would be to lose the lease for good
                log.exception("this server could not keep in step with the others")
            finally:
                silence.cancel()

    @property
    def _pause(self) -> float:
        held_back = self._publish_at - monotonic() if self._report != self._published else 0
        return min(held_back, self._lease / 4) if held_back > 0 else self._lease / 4

    def _note_reach(self, *, lost: bool) -> None:
        if lost != self._lost:
            self._lost = lost
            log.info("play is paused" if lost else "the database is back")
            self._lobby.roster.obey({"say": LOST if lost else FOUND})
            self._lobby.refresh()

    async def _exchange(self) -> None:
        await self._write_own_row()
        await self._read_others()
        await self._check_tables()
        orders = dict(await self._execute(_ORDERS))
        obeyed, self._obeyed = self._obeyed, set(orders)
        for number, body in orders.items():
            if number not in obeyed:
                self._lobby.roster.obey(json.loads(body))

    async def _write_own_row(self) -> None:
        now, report = monotonic(), self._report
        publish = report != self._published and now >= self._publish_at
        if now >= self._renew_at:
            await self._connection.run(self._database.set_clock)
            publish |= not await self._execute(f"{_RENEW} RETURNING id")
            self._renew_at = now + self._lease / 5
        if publish:
            self._version += 1
            await self._execute(_PUBLISH, version=self._version, crowd=json.dumps(report.to_json()))
            self._published, self._publish_at = (
                report,
                now + len(self._others) / _REPORTS_PER_SECOND,
            )

    async def _read_others(self) -> None:
        async with self._reading:
            if self._lost:
                self._excuse_others()
            known = [f"{server} {version}" for server, version in self._versions.items()]
            excused = list(self._others) if monotonic() < self._excuse_until else []
            rows = await self._execute(_OTHERS, known=known, excused=excused)
            before, versions = self._others, {server: version for server, version, _ in rows}
            self._others = {
                server: PeerReport.from_json(json.loads(report)) if report else before[server]
                for server, _, report in rows
            }
            if versions != self._versions:
                self._versions = versions
                self._lobby.roster.note_reports(before, self._others)
            if before.keys() - self._others.keys():
                self._lobby.refresh()

    async def _check_tables(self) -> None:
        """A notice is lost if its sender dies first, or this server is not listening."""
        ids = [table.state.id for table in self._lobby.tables if table.state.revision]
        if ids and monotonic() >= self._check_at:
            self._check_at = monotonic() + self._lease / 5
            revisions = dict(await self._execute(_REVISIONS, ids=ids))
            for table_id in ids:
                self._lobby.refresh(table_id, revisions.get(table_id))

    async def _execute(self, query: str, **values: object) -> list[Any]:
        def work(session: Session) -> list[Any]:
            cursor = session.execute(query, self._facts | values)
            return cursor.fetchall() if cursor.description else []

        return await self._connection.run(work)


def _clear_away(session: Session) -> None:
    session.execute("DELETE FROM servers WHERE expires < now() - interval '1 hour'")
    session.execute("DELETE FROM orders WHERE issued < now() - interval '1 hour'")
