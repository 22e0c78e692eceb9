"""The real ``gofish serve``."""

import json
import os
import re
import signal
import sqlite3
import stat
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

from tests.ssh.programs import need
from tests.support import lines, ssh
from tests.support.databases import sql
from tests.support.lines import LinePlayer
from tests.support.screens import END
from tests.support.tables import until
from tests.support.terminals import run

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


async def play(clients, moves=1000):
    """Whoever has the turn asks, until the game is over."""
    for _ in range(moves):
        await until(
            lambda: (
                any("Your turn" in c.text for c in clients)
                or all("Game over" in c.text for c in clients)
            ),
            lambda: "\n".join(client.text for client in clients),
        )
        for client in clients:
            if "Your turn" in client.text:
                before = client.text
                client.send("\r")
                await until(lambda client=client, before=before: client.text != before)
                break
        else:
            return


@pytest.mark.parametrize("stop", ["SIGKILL", "SIGTERM"])
@pytest.mark.slow
async def test_a_game_is_finished_through_a_dropped_link_and_a_stopped_server(start, stop):
    server, key = await start(), ssh.new_key()

    async def connect(user, command=None, key=None):
        client = await ssh.start(await ssh.log_in(server.port, user, key), command)
        await client.sees("esc menu")
        return client

    ann = await connect("ann", "play --table pond --game deluxe --speed instant", key)
    bo = await connect("bo", "join pond --speed instant")
    rejoin = f"join {re.search('rejoin code ([^ ]+)', bo.text)[1]} --speed instant"
    await play([ann, bo], 3)
    bo.connection.abort()
    await ann.sees("away")
    bo = await connect("bo", rejoin)
    await play([ann, bo], 3)
    fingerprint = re.search("fingerprint: .*", server.log)[0]
    pairs = min(map(int, re.findall(r"(\d+) pairs? left", ann.text + bo.text)))
    server.process.send_signal(getattr(signal, stop))
    await until(lambda: server.process.poll() is not None)
    assert server.process.returncode == (0 if stop == "SIGTERM" else -9)
    server = await start()
    ann, bo = await connect("ann", key=key), await connect("bo", rejoin)
    # The last move may have been saved and not yet shown.
    assert fingerprint in server.log and int(re.search(r"(\d+) pairs? left", ann.text)[1]) <= pairs
    await play([ann, bo])
    stats = await ssh.start(ann.connection, "stats", term=None)
    await stats.reads("of 1 game")


@pytest.mark.slow
async def test_the_host_is_told_what_they_need(start, home):
    server = await start(TEXTUAL_PRESS="q", TEXTUAL_LOG=str(home / "leak"), TEXTUAL_DEBUG="1")
    assert re.fullmatch(r".*ssh -p \d+ 127.0.0.1\n.*SHA256:.*\n.*--host 0.0.0.0\n", server.log)
    assert stat.S_IMODE((home / "ssh_host_ed25519_key").stat().st_mode) == 0o600
    await (await ssh.start(await ssh.log_in(server.port))).sees("Quick game")
    assert not (home / "leak").exists()
    for flags, why in (
        (["--port", server.port], "already in use"),
        (["--port", 0], "Another server"),
        (["--port", 0, "--authorized-keys", home / "none"], "Cannot read"),
    ):
        done = run(home, "serve", *flags)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1) and why in done.stderr


@pytest.mark.slow
async def test_a_server_that_cannot_save_never_says_that_it_has(start, home):
    server = await start("--web-port", 0)
    clients = [await ssh.start(await ssh.log_in(server.port)) for _ in range(2)]
    other_program = sqlite3.connect(home / "server.db", isolation_level=None)
    other_program.execute("BEGIN IMMEDIATE")
    for client in clients:
        await client.sees("Quick game")
        client.send("\r ")
        await client.sees("Not saved")
        client.send("\x1b")
        await client.sees("Leave this game")
        client.send(END)
    async with aiohttp.request(
        "GET", re.search(r"http://\S+", server.log)[0] + "/healthz"
    ) as answer:
        assert answer.status == 503
    clients[0].send("\r")
    await clients[0].ended()
    server.process.send_signal(signal.SIGTERM)
    await clients[1].reads("Games in progress could not be saved")
    for client in clients:
        assert not re.search(rb"Nothing is lost|(game|It) is saved|server\.db", client.raw)
    other_program.close()
    assert "server.db is locked by another program" in server.log


@pytest.mark.slow
async def test_two_friends_stop_for_a_week_and_finish_unseen(start, home):
    server = await start()
    ann = await LinePlayer("ann").connect(server.port, "play --seats human,human")
    code = (await until(lambda: re.search(r"join (\w+)", ann.text)))[1]
    bo = await LinePlayer("bo").connect(server.port, f"join {code}")
    await ann.reads("bo is here")
    ann.send("/good night\n")
    await bo.reads('ann says: "good night"')
    await lines.play([ann, bo], 6)
    for friend in (ann, bo):
        friend.send("quit\n")
        await friend.reads("The game is saved for 30 days")
    server.process.terminate()
    server.process.wait()
    sql(home / "server.db", "UPDATE saves SET updated = updated - 7 * 24 * 3600")

    server = await start()
    for friend in (ann, bo):
        await (await friend.connect(server.port)).reads("Welcome back.")
    cy = await LinePlayer("cy").connect(server.port)
    cy.send("lobby\n")
    await cy.reads("Here now: cy.")
    while "Game over" not in ann.text:
        (await until(lambda: [each for each in (ann, bo) if each.prompt]))[0].answer()
    assert not re.search(rf"\b({code}|ann|bo|night)\b", cy.text)
    for friend in (ann, bo):
        (player,) = json.loads((await friend.connection.run("stats --json")).stdout)["players"]
        assert (player["games"], player["rating"]) == (1, None)


def test_a_damaged_host_key_is_not_replaced(home):
    home.mkdir()
    (home / "ssh_host_ed25519_key").write_text("precious")
    assert "is damaged" in run(home, "serve", "--port", 0).stderr
    assert (home / "ssh_host_ed25519_key").read_text() == "precious"


@pytest.mark.slow
async def test_the_documented_backup_and_restore_work(start, home, tmp_path):
    need("sqlite3", "install")
    page = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
    backup, restore = re.findall(r"```sh\n(.*?)```", page.partition("## Backup")[2], re.DOTALL)[:2]

    def follow(steps):
        steps = steps.replace("/var/lib/gofish", str(home)).replace("/safe/place", str(tmp_path))
        steps = re.sub("(?m)^systemctl .*", "", steps)
        subprocess.run(["sh", "-ec", steps], check=True, cwd=tmp_path, umask=0o022)

    server, key = await start(), ssh.new_key()
    client = await ssh.start(await ssh.log_in(server.port, key=key), "play", term=None)
    await client.reads("Your turn")
    follow(backup)
    client.send("leave\ndiscard 1\nsaved\n")
    await client.reads("No unfinished")
    fingerprint = re.search("fingerprint: .*", server.log)[0]
    server.kill()
    (home / "ssh_host_ed25519_key").unlink()
    if os.geteuid() == 0:
        os.chown(home, 65534, 65534)  # as a service's own user
    follow(restore)
    for name in ("server.db", "ssh_host_ed25519_key"):
        assert (home / name).stat().st_uid == home.stat().st_uid
        assert {stat.S_IMODE((each / name).stat().st_mode) for each in (home, tmp_path)} == {0o600}
    server = await start()
    await (await ssh.start(await ssh.log_in(server.port, key=key), term=None)).reads("Your turn")
    assert fingerprint in server.log
