"""Several real servers are one."""

import asyncio
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from gofish_tui.cli import main
from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.table.terms import TableLimits
from tests.support import databases, ssh
from tests.support.lines import LinePlayer, play, sit
from tests.support.postgres import sql
from tests.support.tables import finish, setup, until, visitor
from tests.support.terminals import environment, run


def fingerprint(server):
    return re.search("fingerprint: (.*)", server.log)[1]


def workers_of(server):
    return [int(pid) for pid in re.findall(r"worker (\d+) is serving", server.log)]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


async def people(cluster, server, count):
    async with asyncio.timeout(30):
        while (
            len(found := json.loads(await cluster.admin(server, "who --json"))["people"]) != count
        ):
            await asyncio.sleep(0.2)
    return {person["name"]: person["id"] for person in found}


async def test_servers_share_a_key_chat_limits_and_the_hosts_orders(cluster):
    first, second = await asyncio.gather(*(cluster.start("--max-per-address", 2) for _ in range(2)))
    assert fingerprint(first) == fingerprint(second)
    ann, bo = await sit(first.port, second.port)
    ann.send("/ahoy\n")
    await bo.reads('ann says: "ahoy"')
    ids = await people(cluster, first, 2)
    with pytest.raises(ssh.asyncssh.Error):
        await ssh.log_in(first.port, "cy", ssh.new_key())
    await cluster.admin(first, "say supper")
    await bo.reads("The host says: supper")
    await cluster.admin(first, f"ban {ids['bo']}")
    await bo.reads("banned")
    bo.connection.close()
    await people(cluster, first, 1)
    await (await bo.connect(first.port)).reads("banned")
    ann.connection.close()
    await people(cluster, second, 0)
    assert "ann, by the key" in await cluster.admin(second, f"ban {ids['ann']}")


async def test_draining_one_server_at_a_time_replaces_both_and_loses_no_game(cluster):
    old = await asyncio.gather(cluster.start(), cluster.start())
    players = await sit(old[0].port, old[1].port)
    await people(cluster, old[0], 2)
    for server, player, other in zip(old, players, players[::-1], strict=True):
        new = await cluster.start()
        seen = len(other.text)
        await cluster.admin(server, "drain 2 --here")
        await player.reads("The server will stop")
        assert not is_listening(server.port)
        await play(players, 2)
        assert await asyncio.to_thread(server.process.wait, 30) == 0
        await player.connect(new.port)
        await play(players, 4)
        assert "will stop" not in other.text[seen:]


async def test_workers_share_a_port_are_replaced_and_stop_together(cluster, tmp_path):
    server = await cluster.start("--workers", 2)
    assert server.log.count("Go Fish is being served") == 1
    rival = run(tmp_path, "serve", "--port", server.port, "--workers", 2, "--database", cluster.url)
    assert "already in use" in rival.stderr
    players = await sit(server.port, server.port)
    for pid in workers_of(server):
        os.kill(pid, signal.SIGKILL)
    await until(lambda: len(workers_of(server)) == 4, lambda: server.log)
    for player in players:
        await player.connect(server.port)
    await play(players, 6)
    server.process.terminate()
    for player in players:
        await player.reads("shutting down")
    assert await asyncio.to_thread(server.process.wait, 30) == 0
    assert not is_listening(server.port)


@pytest.mark.parametrize("how", ["drain --here", "kill"])
async def test_no_worker_outlives_its_server(cluster, how):
    server, bystander = await asyncio.gather(cluster.start("--workers", 2), cluster.start())
    if how == "kill":
        server.kill()
    else:
        await cluster.admin(server, how)
        assert await asyncio.to_thread(server.process.wait, 30) == 0
    await until(lambda: sql(cluster.url, "SELECT count(*) FROM servers") == [(1,)])
    assert not is_listening(server.port)
    await (await LinePlayer("ann").connect(bystander.port, "play --to 9")).reads("Your turn")


@pytest.mark.parametrize("workers", [(), ("--workers", "2")])
def test_a_wrong_url_gets_one_line(postgres, tmp_path, workers):
    url = postgres.url.replace(postgres.password, "hunter2")
    done = run(tmp_path, "serve", "--port", 0, "--database", url, *workers)
    reason = "Cannot connect to the database: password authentication failed for user"
    assert (done.returncode, done.stdout, done.stderr) == (2, "", f"gofish: {reason}\n")


def test_a_newer_schema_gets_one_line(cluster, tmp_path):
    sql(cluster.url, "CREATE TABLE gofish_version AS SELECT 99 AS version")
    done = run(tmp_path, "serve", "--port", 0, "--workers", 2, GOFISH_DATABASE=cluster.url)
    reason = "The database is from a newer version of gofish-tui"
    assert (done.returncode, done.stdout, done.stderr) == (2, "", f"gofish: {reason}\n")


@pytest.mark.parametrize("words", ["serve", "serve --db", "serve --workers", "transfer"])
def test_a_url_in_the_wrong_place_is_not_quoted(words, capsys):
    assert main([*words.split(), "postgresql://gofish:hunter2@127.0.0.1/gofish"]) == 2
    said = capsys.readouterr().err
    assert said.count("\n") == 1 and "hunter2" not in said


def test_a_missing_driver_gets_one_line(tmp_path):
    code = "import sys; sys.modules['psycopg'] = None; import gofish_tui.cli as c; exit(c.main())"
    command = [sys.executable, "-c", code, "serve", "--database", "postgresql://a:hunter2@/b"]
    done = subprocess.run(command, env=environment(tmp_path), capture_output=True, text=True)
    assert done.returncode == 2 and done.stderr.count("\n") == 1
    assert "[postgres]" in done.stderr and "hunter2" not in done.stderr


@pytest.mark.parametrize("platform", ["darwin", "freebsd14", "win32"])
def test_workers_need_a_database_and_linux(monkeypatch, capsys, platform):
    monkeypatch.delenv("GOFISH_DATABASE", raising=False)
    monkeypatch.setattr("gofish_tui.cli.workers.sys", SimpleNamespace(platform=platform))
    for more, why in (([], "needs --database"), (["--database", "postgresql:///b"], "Linux")):
        assert main(["serve", "--workers", "2", *more]) == 2
        assert why in capsys.readouterr().err


@pytest.mark.parametrize("fixture", ["server-v1.db", "server-v2.db"])
async def test_a_servers_file_is_transferred_whole_and_once(cluster, home, fixture):
    home.mkdir()
    path, key = home / "server.db", ssh.new_key()
    shutil.copy(databases.DATA / fixture, path)
    key.write_private_key(home / "ssh_host_ed25519_key")
    async with cluster.store() as store:
        await store.get_or_create_secret("host key")  # as a server that was tried out leaves it
    assert run(home, "transfer", "--database", cluster.url).returncode == 0
    assert path.read_bytes() == (databases.DATA / fixture).read_bytes()
    assert "played on already" in run(home, "transfer", path, GOFISH_DATABASE=cluster.url).stderr
    async with sqlite_store(path) as original:
        await original.claim("server")
        assert "stop it first" in run(home, "transfer", "--database", cluster.url).stderr
    for (table,) in databases.sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        rows = {row for row in sql(cluster.url, f"SELECT * FROM {table}") if "host key" not in row}
        assert rows == set(databases.sql(path, f"SELECT * FROM {table}"))
    async with cluster.store() as store, visitor(Lobby(store, TableLimits()), "cy") as cy:
        deals = (await store.totals())["deals"]
        await finish(await cy.open(setup()))
        assert (await store.past_deals(cy.player, None, 1))[0].id == deals + 1
    assert fingerprint(await cluster.start()) == key.get_fingerprint()
