"""Keeps a server in step with the others.

Each server has a row in ``servers``, with a lease that it must keep renewing to count as running.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from time import monotonic
from typing import Any

from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.lobby.peers import PeerReport, Peers
from gofish_tui.tables.values.errors import StorageError, Unreachable

from .database import Postgres
from .listener import Listener
from .schema import CHANNEL
from .session import QUERY_TIMEOUT_SECONDS, Session

log = logging.getLogger("gofish")

DATABASE_LOST = (
    "The server has lost its database. Play is paused, and no move that you saw is lost."
)
DATABASE_BACK_MESSAGE = "The database is back, and play goes on."
#: The most status reports that all the servers together may publish each second. It is limited
#: because every server reads every report.
_MAX_REPORTS_PER_SECOND = 10

# In these queries ``:now`` comes from ``steady_now``, which does not jump. So changing the
# database's clock cannot expire a lease early, or make a server miss a new row of orders.
_LEASE_END_SQL = "to_timestamp(:now + :lease)"
_RENEW_LEASE_SQL = f"UPDATE servers SET expires = {_LEASE_END_SQL} WHERE id = :id"
_PUBLISH_REPORT_SQL = f"""
    INSERT INTO servers VALUES (:id, {_LEASE_END_SQL}, :version, :report)
    ON CONFLICT (id)
    DO UPDATE SET expires = {_LEASE_END_SQL}, version = :version, report = :report"""
_SELECT_OTHER_SERVERS = """
    SELECT id, version, CASE WHEN id || ' ' || version <> ALL(:known) THEN report END
    FROM servers WHERE id <> :id AND (expires > to_timestamp(:now) OR id = ANY(:extended))"""
_SELECT_TABLE_REVISIONS = "SELECT id, revision FROM saves WHERE id = ANY(:ids)"
_SELECT_RECENT_ORDERS = """
    SELECT id, body FROM orders
    WHERE issued > to_timestamp(greatest(:started, :now - 600))
        AND sender <> :id AND coalesce(team, :team) = :team
    ORDER BY id"""
_INSERT_ORDER_SQL = """INSERT INTO orders (issued, sender, team, body)
    VALUES (to_timestamp(:now), :id, :only, :body)"""
_DELETE_OLD_ROWS_SQL = (
    "DELETE FROM servers WHERE expires < to_timestamp(:now - 3600)",
    "DELETE FROM orders WHERE issued < to_timestamp(:now - 3600)",
)


class PostgresPeers(Peers):
    def __init__(self, database: Postgres, lease_seconds: float, team: str = "") -> None:
        """``team`` is an id shared by all the workers of one ``gofish serve``."""
        self.id = database.server
        self._database = database
        self._lease = lease_seconds
        self._shared_values = {
            "id": self.id,
            "team": team or self.id,
            "lease": lease_seconds,
            "started": self._steady_now(),
        }
        self._others: dict[str, PeerReport] = {}
        self._versions: dict[str, int] = {}
        self._applied_orders: set[int] = set()
        self._report = PeerReport()
        self._published = PeerReport()
        self._version = 0
        self._renew_at = self._publish_at = self._check_at = self._extended_until = 0.0
        self._sync_wanted = asyncio.Event()
        self._notice_came = asyncio.Event()
        self._reading = asyncio.Lock()
        self._is_cut_off = self._not_listening = False

    @asynccontextmanager
    async def syncing_with_peers(self, lobby: Lobby) -> AsyncIterator[None]:
        """Keep this lobby in step with the other servers until the ``with`` block ends."""
        self._lobby = lobby
        listener = Listener(
            url=self._database.url,
            server=self.id,
            ping_seconds=self._lease / 4,
            on_notice=self._on_notice,
            on_change=self._on_listening,
        )
        try:
            await self._check_notifications_arrive()
            for query in _DELETE_OLD_ROWS_SQL:
                await self._execute(query)
            await self._sync()
            syncing = asyncio.create_task(self._keep_syncing())
            try:
                yield
            finally:
                syncing.cancel()
        finally:
            with suppress(Unreachable):
                await self._execute("DELETE FROM servers WHERE id = :id")
            await listener.stop()

    @property
    def is_cut_off(self) -> bool:
        return self._is_cut_off

    @property
    def others(self) -> Mapping[str, PeerReport]:
        return self._others

    async def which_are_running(self, servers: set[str]) -> set[str]:
        if not servers <= self._others.keys():
            await self._read_peer_reports()
        return servers & self._others.keys()

    def publish(self, report: Callable[[], PeerReport]) -> None:
        if (latest := report()) != self._report:
            self._report = latest
            self._sync_wanted.set()

    async def broadcast(self, order: Mapping[str, Any], *, here: bool = False) -> None:
        only = self._shared_values["team"] if here else None
        await self._execute(_INSERT_ORDER_SQL, only=only, body=json.dumps(order))

    async def _check_notifications_arrive(self) -> None:
        """Check that notifications arrive, since a connection pooler can block them."""
        await self._execute("SELECT pg_notify(:channel, '')", channel=f"{CHANNEL}_{self.id}")
        try:
            await asyncio.wait_for(self._notice_came.wait(), QUERY_TIMEOUT_SECONDS)
        except TimeoutError:
            raise StorageError(
                "The database's notifications do not arrive: PgBouncer needs pool_mode = session"
            ) from None

    def _on_notice(self, notice: str) -> None:
        self._notice_came.set()
        if notice:
            table_id, _, revision = notice.rpartition(" ")
            self._lobby.refresh(table_id, int(revision))
        else:
            self._sync_wanted.set()

    def _on_listening(self, listening: bool) -> None:
        self._not_listening = not listening
        self._database.reconnect()
        self._extend_others_leases()
        if self._not_listening:
            self._set_database_lost(lost=True)
        self._lobby.refresh()
        self._sync_wanted.set()

    def _extend_others_leases(self) -> None:
        """Extend the other servers' leases, which they could not renew during the outage."""
        self._extended_until = monotonic() + self._lease

    async def _keep_syncing(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._seconds_until_sync):
                    await self._sync_wanted.wait()
            self._sync_wanted.clear()
            # Pause play if syncing takes longer than this server's lease. The query's own timeout
            # might come too late.
            silence = loop.call_later(self._lease, lambda: self._set_database_lost(lost=True))
            try:
                await self._sync()
                self._set_database_lost(lost=self._not_listening)
            except Unreachable:
                self._set_database_lost(lost=True)
            except Exception:  # if this loop ended, the lease would never be renewed
                log.exception("this server could not keep in step with the others")
            finally:
                silence.cancel()

    @property
    def _seconds_until_sync(self) -> float:
        held_back = self._publish_at - monotonic() if self._report != self._published else 0
        return min(held_back, self._lease / 4) if held_back > 0 else self._lease / 4

    def _set_database_lost(self, *, lost: bool) -> None:
        if lost != self._is_cut_off:
            self._is_cut_off = lost
            log.info("play is paused" if lost else "the database is back")
            self._lobby.roster.apply_order(
                {"say": DATABASE_LOST if lost else DATABASE_BACK_MESSAGE}
            )
            self._lobby.refresh()

    async def _sync(self) -> None:
        """Renew this server's row, read the other servers' rows, and run new commands.

        The commands are those that servers have broadcast through the ``orders`` table.
        """
        await self._write_own_row()
        await self._read_peer_reports()
        await self._check_tables()
        orders = dict(await self._execute(_SELECT_RECENT_ORDERS))
        obeyed = self._applied_orders
        self._applied_orders = set(orders)
        for number, body in orders.items():
            if number not in obeyed:
                self._lobby.roster.apply_order(json.loads(body))

    async def _write_own_row(self) -> None:
        now = monotonic()
        report = self._report
        publish = report != self._published and now >= self._publish_at
        if now >= self._renew_at:
            await self._database.check_clock(self._lease)
            publish |= not await self._execute(f"{_RENEW_LEASE_SQL} RETURNING id")
            self._renew_at = now + self._lease / 5
        if publish:
            self._version += 1
            await self._execute(
                _PUBLISH_REPORT_SQL, version=self._version, report=json.dumps(report.to_json())
            )
            self._published = report
            self._publish_at = now + len(self._others) / _MAX_REPORTS_PER_SECOND

    async def _read_peer_reports(self) -> None:
        async with self._reading:
            if self._is_cut_off:
                self._extend_others_leases()
            known = [f"{server} {version}" for server, version in self._versions.items()]
            extended = list(self._others) if monotonic() < self._extended_until else []
            rows = await self._execute(_SELECT_OTHER_SERVERS, known=known, extended=extended)
            before = self._others
            versions = {server: version for server, version, _ in rows}
            self._others = {
                server: PeerReport.from_json(json.loads(report)) if report else before[server]
                for server, _, report in rows
            }
            if versions != self._versions:
                self._versions = versions
                self._lobby.roster.on_reports_changed(before, self._others)
            if before.keys() - self._others.keys():
                self._lobby.refresh()

    async def _check_tables(self) -> None:
        """Poll for changed tables, in case a notification was lost or never sent."""
        ids = [table.state.id for table in self._lobby.tables if table.state.revision]
        if ids and monotonic() >= self._check_at:
            self._check_at = monotonic() + self._lease / 5
            revisions = dict(await self._execute(_SELECT_TABLE_REVISIONS, ids=ids))
            for table_id in ids:
                self._lobby.refresh(table_id, revisions.get(table_id))

    def _steady_now(self) -> float:
        return self._database.now() + self._database.clock_skew

    async def _execute(self, query: str, **values: object) -> list[Any]:
        def work(session: Session) -> list[Any]:
            cursor = session.execute(query, {**self._shared_values, "now": now, **values})
            return cursor.fetchall() if cursor.description else []

        now = self._steady_now()
        return await self._database.lease_pool.run(work)
