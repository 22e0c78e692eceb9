"""A server sets for itself, or reports in one line, whatever it assumes of its machine."""

import asyncio
import re
import shutil
import sqlite3
import stat
import subprocess
import sys
from configparser import ConfigParser
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from gofish_tui.cli.open_files import raise_open_file_limit
from gofish_tui.storage.disks import network_file_system
from tests.ssh.programs import need
from tests.support import ssh
from tests.support.databases import sql
from tests.support.tables import until
from tests.support.terminals import GOFISH, environment

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and signals")


def limited(option):
    return ["sh", "-c", f'ulimit {option} 256 && exec "$@"', "sh", *GOFISH]


def after(code):
    """The command, in a process that has run this first."""
    return [
        sys.executable,
        "-c",
        f"{code}\nfrom gofish_tui.cli import main; raise SystemExit(main())",
    ]


@pytest.fixture
async def knock():
    """Opens sockets that say nothing. Gives a reader for each."""
    with ExitStack() as sockets:

        async def knock(port, count):
            readers = []
            for _ in range(count):
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
                sockets.callback(writer.close)
                readers.append(reader)
            return readers

        raise_open_file_limit(1000)  # for this process too
        yield knock


async def test_a_soft_limit_on_open_files_is_raised(start, knock):
    server = await start("--max-connections", 400, "--max-per-address", 400, command=limited("-Sn"))
    told = server.log
    async with asyncio.timeout(30):
        for reader in await knock(server.port, 300):
            assert (await reader.readline()).startswith(b"SSH-")
    assert server.log == told and "files" not in told


@pytest.mark.slow
async def test_a_hard_limit_is_reported_and_kept_to(start, knock):
    server = await start("--max-per-address", 400, command=limited("-n"))
    assert "only 256 files may be open, so the limit is 144 connections" in server.log
    await knock(server.port, 300)
    await (await ssh.start(await ssh.log_in(server.port), "play", term=None)).reads("Your turn")
    assert server.log.count("\n") < 320 and "Traceback" not in server.log


@pytest.mark.slow
async def test_running_out_of_files_is_logged_once(start, knock):
    """A trusted relay's sockets are not counted until they make a request."""
    server = await start("--web-port", 0, command=limited("-n"))
    await knock(re.search(r"http://.*:(\d+)", server.log)[1], 300)
    await until(lambda: "no more files" in server.log)
    server.process.terminate()
    assert await asyncio.to_thread(server.process.wait, 10) == 0
    assert server.log.count("no more files") == 1 and server.log.count("\n") < 9


async def test_a_server_starts_where_there_are_no_such_limits(start):
    await start(command=after("import sys, psutil; sys.modules['resource'] = None"))


@pytest.mark.slow
async def test_a_locked_database_does_not_hold_up_the_stop(start, home):
    server = await start()
    seats = "play --table pond --seats human,human,human,human,human"
    players = []
    for name in "abcde":
        command = "join pond" if players else seats
        players.append(await ssh.start(await ssh.log_in(server.port, name), command, term=None))
        await players[-1].reads("rejoin code")
    with closing(sqlite3.connect(home / "server.db", isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        server.process.terminate()
        assert await asyncio.to_thread(server.process.wait, 10) == 0
    for player in players:
        await player.reads("shutting down")


async def test_a_thread_that_is_stuck_does_not_hold_up_the_stop(start):
    stuck = "import threading; threading.Thread(target=threading.Event().wait).start()"
    quick = "from gofish_tui.cli import workers; workers.STOP_TIMEOUT_SECONDS = 0.5"
    server = await start(command=after(f"{stuck}\n{quick}"))
    server.process.terminate()
    assert await asyncio.to_thread(server.process.wait, 10) == 1
    assert "had not stopped after 0.5 s" in server.log


async def test_the_database_is_private_in_a_folder_that_is_not(start, home):
    home.mkdir(mode=0o755)
    await start()
    assert {stat.S_IMODE(path.stat().st_mode) for path in home.glob("server.db*")} == {0o600}


@pytest.mark.parametrize(
    ("folder", "kind"), [("/net/ann/data", "nfs4"), ("/network", ""), ("/net/disk/data", "")]
)
def test_the_nearest_mount_decides_whether_a_folder_is_remote(monkeypatch, folder, kind):
    mounts = [("/", "ext4"), ("/net", "autofs"), ("/net", "nfs4"), ("/net/disk", "xfs")]
    found = [SimpleNamespace(mountpoint=place, fstype=name) for place, name in mounts]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: found)
    assert network_file_system(Path(folder)) == kind


async def test_a_data_folder_on_nfs_gets_no_write_ahead_log(start, home):
    mount = "types.SimpleNamespace(mountpoint='/', fstype='nfs4')"
    await start(
        command=after(f"import psutil, types; psutil.disk_partitions = lambda all: [{mount}]")
    )
    assert sql(home / "server.db", "PRAGMA journal_mode") == [("delete",)]


@pytest.fixture
def unit():
    manual = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
    return re.search(r"```ini\n(\[Unit\].*?)```", manual, re.DOTALL)[1]


def test_the_manuals_systemd_unit_keeps_trying(unit):
    (settings := ConfigParser()).read_string(unit)
    assert settings["Unit"]["StartLimitIntervalSec"] == "0"
    assert "postgresql.service" in settings["Unit"]["After"].split()
    assert settings["Service"]["Restart"] == "on-failure"
    assert int(settings["Service"]["RestartSec"]) >= 1


def test_systemd_understands_every_line_of_it(unit, tmp_path):
    need("curl")
    if not shutil.which("systemd-analyze"):
        pytest.skip("needs systemd-analyze: apt install systemd")
    path = tmp_path / "gofish.service"
    path.write_text(unit.replace("/opt/gofish/bin/gofish", sys.executable))
    done = subprocess.run(["systemd-analyze", "verify", path], capture_output=True, text=True)
    assert done.returncode == 0 and path.name not in done.stderr, done.stderr


@pytest.mark.slow
async def test_the_units_server_passes_its_health_check_and_has_an_admin(unit, start, tmp_path):
    need("curl")
    (settings := ConfigParser()).read_string(unit)
    service = settings["Service"]
    assert service["AmbientCapabilities"] == "CAP_NET_BIND_SERVICE"  # for port 22
    key = ssh.new_key()
    key.write_public_key(tmp_path / "admins.pub")
    options = service["ExecStart"].replace("/etc/gofish", str(tmp_path)).split()[2:]
    server = await start(*options, "--host", "127.0.0.1", "--port", 0, "--web-port", 0)
    web_port = re.search(r"http://.*:(\d+)", server.log)[1]
    check = service["ExecStartPost"].replace("8080", web_port).split()
    assert subprocess.check_output(check, env=environment(tmp_path)) == b"ok\n"
    admin = await ssh.start(await ssh.log_in(server.port, key=key), "admin totals", term=None)
    await admin.reads("people online")
