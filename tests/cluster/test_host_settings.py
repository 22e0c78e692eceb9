"""A server sets for itself, or reports in one line, whatever it assumes of PostgreSQL."""

import asyncio
import secrets

import pytest

from gofish_tui.tables.table.store import Ban
from gofish_tui.tables.values.errors import StorageError
from tests.support.lines import play, sit
from tests.support.postgres import sql
from tests.support.relay import relay_to
from tests.support.tables import until
from tests.support.terminals import run


@pytest.mark.parametrize("isolation", ["repeatable read", "serializable"])
async def test_workers_start_together_whatever_the_isolation(cluster, postgres, isolation):
    cluster.url = postgres.new_database(default_transaction_isolation=isolation, lock_timeout="1ms")
    server = await cluster.start("--workers", 3, "--lease-seconds", 6)
    players = await sit(server.port, server.port)
    await play(players, 12)
    assert "database" not in server.log


async def test_an_idle_session_timeout_pauses_nothing(cluster, postgres):
    cluster.url = postgres.new_database(idle_session_timeout="500ms")
    server = await cluster.start("--lease-seconds", 6)
    players = await sit(server.port, server.port)
    idle = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
    await until(lambda: sql(cluster.url, f"{idle} AND state_change < now() - interval '1 s'"))
    await play(players, 4)
    assert "database" not in server.log + players[0].text + players[1].text


async def test_nobody_notices_a_firewall_closing_idle_connections(cluster, postgres):
    async with relay_to(postgres.port, idle_seconds=2) as relay:
        url = cluster.url.replace(f":{postgres.port}/", f":{relay.port}/")
        server = await cluster.start("--lease-seconds", 3, url=url)
        players = await sit(server.port, server.port)
        in_use = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'gofish'"
        await until(lambda: sql(cluster.url, in_use) == [(2,)])  # the lease's and the listener's
        await play(players, 4)
        assert "database" not in server.log + players[0].text + players[1].text


async def test_numbers_come_back_exactly(cluster, postgres):
    cluster.url = postgres.new_database(extra_float_digits=-8)
    async with cluster.store() as store:
        await store.ban(ban := Ban("a", "192.0.2.1", "", 1_798_274_527.1234567))
        assert await store.bans() == [ban]


async def test_commits_that_may_be_lost_are_reported(cluster, postgres):
    server = await cluster.start(url=postgres.new_database(synchronous_commit="off"))
    assert server.log.count("synchronous_commit is off") == 1


def test_a_read_only_database_is_named(postgres, home):
    url = postgres.new_database(default_transaction_read_only="on")
    done = run(home, "serve", "--port", 0, "--database", url)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "read-only" in done.stderr


def test_too_few_connections_are_named_with_the_number_needed(postgres, home):
    url, role = postgres.new_database(), f"few_{secrets.token_hex(4)}"
    sql(url, f"CREATE ROLE {role} LOGIN PASSWORD '{postgres.password}' CONNECTION LIMIT 3")
    sql(url, f"GRANT CREATE ON SCHEMA public TO {role}")
    done = run(home, "serve", "--port", 0, "--database", url.replace("gofish:", f"{role}:"))
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "too many connections" in done.stderr and "needs 5 connections" in done.stderr


def test_an_old_postgresql_is_named(cluster, monkeypatch):
    monkeypatch.setattr("gofish_tui.storage.postgres.schema.MIN_VERSION", 99)
    with pytest.raises(StorageError, match=r"PostgreSQL 99 or later is needed, and this is \d\d"):
        cluster.store()


async def test_a_migration_that_is_kept_waiting_gives_up(cluster, monkeypatch):
    monkeypatch.setattr("gofish_tui.storage.postgres.schema.MIGRATION_TIMEOUT_SECONDS", 0.3)
    async with cluster.store() as rival:
        await rival.database.read(lambda session: session.execute("BEGIN; LOCK gofish_version"))
        with pytest.raises(StorageError, match=r"did not answer in 0\.3 s"):
            await asyncio.to_thread(cluster.store)
