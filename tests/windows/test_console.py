"""The real process in a Windows console. What it draws is not read, as Wine's cannot show it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from gofish_tui import Game
from gofish_tui.storage import files
from gofish_tui.tables.values.errors import StorageError
from tests.support import ssh
from tests.support.tables import until
from tests.support.terminals import GOFISH, environment, run

KEY_LOGGER = """
import asyncio, sys
from gofish_tui.ui.terminal import local
from gofish_tui.ui.terminal.depth import depth_of
from gofish_tui.ui.terminal.terminal_app import TerminalApp

class App(TerminalApp):
    def on_ready(self):
        self.keys = open(sys.argv[1], "w", buffering=1, encoding="utf-8")

    def on_key(self, event):
        print(event.key, file=self.keys)

asyncio.run(local.run(App(depth_of({}), local.local_driver())))
"""


@pytest.fixture
def in_console(home):
    started = []

    def start(*command, **streams):
        flags = subprocess.CREATE_NO_WINDOW
        env = environment(home)
        started.append(subprocess.Popen(map(str, command), env=env, creationflags=flags, **streams))
        return started[-1]

    yield start
    for each in started:
        each.kill()
        each.wait()


def type_into(process, *texts):
    typist = Path(__file__).with_name("typist.py")
    subprocess.run([sys.executable, typist, str(process.pid), *texts], check=True, timeout=60)


async def test_a_delayed_arrow_and_alt_with_a_key_are_never_letters(in_console, tmp_path):
    path = tmp_path / "keys"
    process = in_console(sys.executable, "-c", KEY_LOGGER, path)
    await until(path.exists)
    type_into(process, "\x1b[", "A", "\x1bk", "é", "z")
    await until(lambda: "z" in path.read_text(encoding="utf-8").split())
    assert path.read_text(encoding="utf-8").split() == ["up", "é", "z"]


async def test_the_screens_take_a_move_and_ctrl_c_keeps_the_game(in_console, home, tmp_path):
    path = tmp_path / "record.json"
    process = in_console(*GOFISH, "play", "--seed", 5, "--speed", "instant", "--record", path)
    await until(path.exists)
    game = Game.from_record(json.loads(path.read_text()))
    rank = game.view(0).hand[0][0]

    def has_moved():
        type_into(process, rank.lower())
        return f"1:{rank}" in json.loads(path.read_text())["moves"]

    await until(has_moved)
    type_into(process, "\x03")
    assert process.wait(60) == 0
    assert "Your turn" in run(home, "play", "--resume").stdout


async def test_ctrl_c_stops_a_server_in_good_order(in_console, tmp_path):
    path = tmp_path / "log"
    with path.open("w") as log:
        process = in_console(*GOFISH, "serve", "--port", 0, stdout=log, stderr=log)
    await until(lambda: "can connect" in path.read_text(), path.read_text)
    port = int(path.read_text().split("-p ")[1].split()[0])
    client = await ssh.start(await ssh.log_in(port), "play")
    await client.sees("Your turn")
    type_into(process, "\x03")
    await client.ended()
    await until(lambda: process.poll() is not None)
    assert process.returncode == 0 and client.restored and "Traceback" not in path.read_text()


def test_a_closed_pipe_is_no_error(home):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*GOFISH, "--help"], env=environment(home), **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_record_that_a_reader_holds_open_stays_whole(tmp_path):
    path = tmp_path / "record.json"
    files.write_atomically(path, b"old")
    with path.open(), pytest.raises(StorageError, match="Cannot write"):
        files.write_atomically(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_workers_are_refused_with_the_reason(home):
    done = run(home, "serve", "--workers", 2, "--database", "postgresql://127.0.0.1/none")
    assert done.returncode == 2 and "needs a POSIX system" in done.stderr


@pytest.mark.parametrize(("utf8_mode", "name"), [("0", "sakura"), ("1", "さくら")])
def test_a_pipe_gets_ascii_unless_it_is_utf8(home, utf8_mode, name):
    done = run(home, "play", "--seats", "human,さくら=easy", PYTHONUTF8=utf8_mode)
    assert f"{name} (easy)" in done.stdout
