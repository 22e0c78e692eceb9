"""The watchdog, the causes of failure and the waits between tries, without a network."""

import asyncio
import subprocess
import sys

import pytest

from gofish_tui.tunnels import processes, tunnel
from gofish_tui.tunnels.failures import LoginRefused, TunnelFailed, diagnose
from gofish_tui.tunnels.route import Entrance


@pytest.mark.parametrize("kind", ["SHELL_WATCHDOG", "PYTHON_WATCHDOG"])
def test_a_watchdog_kills_its_process_when_its_input_closes(kind):
    if kind == "SHELL_WATCHDOG" and sys.platform == "win32":
        pytest.skip("needs a POSIX shell")
    waiting = [sys.executable, "-c", "input()"]
    with (
        subprocess.Popen(waiting, stdin=subprocess.PIPE) as watched,
        subprocess.Popen(getattr(processes, kind), stdin=subprocess.PIPE) as watchdog,
    ):
        watchdog.stdin.write(f"{watched.pid}\n".encode())
        watchdog.stdin.flush()
        with pytest.raises(subprocess.TimeoutExpired):
            watched.wait(0.3)
        watchdog.stdin.close()
        assert abs(watched.wait(10)) == 9


@pytest.mark.parametrize(
    ("printed", "words"),
    [
        ("ssh: Could not resolve hostname a: Temporary failure in name resolution", "no network"),
        ("ssh: Could not resolve hostname a: No such host is known.", "no network"),
        ("ssh: connect to host a port 22: Network is unreachable", "no network"),
        ("ssh: connect to host a port 22: Operation timed out", "a does not answer"),
        ("Timeout, server a not responding.", "a does not answer"),
        ("kex: \x1b[2Jwho knows.", "ssh said: kex: who knows"),
    ],
)
def test_the_cause_is_named(printed, words):
    assert words in str(diagnose(["Welcome!", printed], "a", was_up=False))


class Script:
    """A route that does as it is told, and the watcher of it."""

    def __init__(self, *steps):
        self.steps = list(steps)
        self.asked = []
        self.finished = asyncio.Event()

    async def connect(self, *, may_ask):
        self.asked.append(may_ask)
        while self.steps:
            if isinstance(step := self.steps.pop(0), Exception):
                raise step
            yield step
        self.finished.set()
        await asyncio.Event().wait()

    async def on_tunnel_up(self, entrance):
        pass

    async def on_tunnel_down(self, cause):
        pass


async def test_tries_grow_further_apart_and_a_refused_login_is_not_hammered(monkeypatch):
    waits = []

    async def note_wait(seconds):
        waits.append(seconds)

    monkeypatch.setattr(asyncio, "sleep", note_wait)
    script = Script(Entrance("https://a.test"), *[TunnelFailed()] * 7, LoginRefused())
    async with tunnel.Tunnel() as kept:
        await kept.open(script, script)
        await script.finished.wait()
    assert waits == [0.5, 1, 2, 4, 8, 15, 15, 120]
    assert script.asked == [True, *[False] * 8]
