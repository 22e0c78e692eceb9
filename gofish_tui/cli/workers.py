"""``serve --workers``: one process that keeps several servers running on the same ports."""

import asyncio
import logging
import multiprocessing
import secrets
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from time import monotonic
from typing import TYPE_CHECKING

from gofish_tui.tables.values.errors import Refused

if TYPE_CHECKING:
    from gofish_tui.serving.game_server import GameServer

log = logging.getLogger("gofish")

_POLL_INTERVAL_SECONDS = 0.1
_RESTART_DELAY_SECONDS = 1.0
#: A server that takes longer than this to stop is killed. That is safe, since each move is saved
#: before it is shown.
STOP_TIMEOUT_SECONDS = 9.0


class StandaloneServer:
    """The start-up hooks for a server that runs without a supervisor.

    Such a server prints its own start-up message.
    """

    team = ""
    shares_ports = False

    def attach(self, game_server: "GameServer") -> None:
        pass

    def announce_ready(self, announcement: str) -> None:
        print(announcement, flush=True)


class Worker(StandaloneServer):
    """The behaviour of a server that runs as one of a supervisor's worker processes.

    All workers of one supervisor share a ``team`` id.
    """

    shares_ports = True

    def __init__(self, team: str, pipe: Connection) -> None:
        self.team = team
        self._pipe = pipe

    def attach(self, game_server: "GameServer") -> None:
        def stop() -> None:
            loop.remove_reader(self._pipe)
            game_server.stop_wanted.set()

        def drain(seconds: float) -> None:
            self.report("draining")
            game_server.drain(seconds)

        loop = asyncio.get_running_loop()
        # The supervisor stops a worker by closing the pipe between them. The pipe also closes if
        # the supervisor dies.
        loop.add_reader(self._pipe, stop)
        game_server.lobby.roster.on_drain = drain

    def announce_ready(self, announcement: str) -> None:
        self.report("ready", announcement)

    def report(self, kind: str, text: str = "") -> None:
        with suppress(OSError):
            self._pipe.send((kind, text))


def check_platform() -> None:
    # macOS and the BSDs let processes share a port too, but give one of them every connection.
    if not sys.platform.startswith("linux"):
        raise Refused("--workers needs Linux: here, start servers on different ports")


def free_port(host: str, port: int) -> int:
    """Return ``port`` if it is free, or any free port if ``port`` is 0.

    Raises OSError if it is in use. The workers cannot detect this themselves: they bind with
    SO_REUSEPORT, which succeeds even if another server's workers have the port.
    """
    found = socket.getaddrinfo(host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    with socket.create_server((host, port), family=found[0][0]) as probe:
        return int(probe.getsockname()[1])


@dataclass(slots=True)
class _WorkerProcess:
    process: BaseProcess
    ready: bool = False


class Supervisor:
    def __init__(self, count: int, serve: Callable[[Worker], None]) -> None:
        self._count = count
        self._serve = serve
        self._team = secrets.token_hex(6)
        self._children: dict[Connection, _WorkerProcess] = {}
        self._announced = self._draining = self._stopping = False
        self._start_at = 0.0
        self._refusal = ""

    def run(self) -> None:
        """Run the workers until a stop signal arrives, or they all exit after a drain order.

        Raises Refused if no worker can start.
        """
        for number in _stop_signals():
            signal.signal(number, self._note_signal)
        try:
            while not self._stopping and (self._children or not self._draining):
                self._start_missing_workers()
                self._read_reports()
        finally:
            self._stop_all()
        if self._refusal:
            raise Refused(self._refusal)

    def _note_signal(self, *_: object) -> None:
        self._stopping = True

    def _start_missing_workers(self) -> None:
        while len(self._children) < self._count and not self._draining:
            if monotonic() < self._start_at:
                return
            ours, theirs = multiprocessing.Pipe()
            # Fork, so that a replacement worker starts quickly and with the same arguments.
            process = multiprocessing.get_context("fork").Process(
                target=self._run_worker, args=(ours, theirs)
            )
            process.start()
            theirs.close()
            self._children[ours] = _WorkerProcess(process)

    def _run_worker(self, ours: Connection, theirs: Connection) -> None:
        for number in _stop_signals():
            signal.signal(number, signal.SIG_DFL)
        # Close the supervisor's ends of the pipes, which the fork inherited. While they stay open,
        # no worker would notice the supervisor's death.
        for pipe in (ours, *self._children):
            pipe.close()
        worker = Worker(self._team, theirs)
        try:
            self._serve(worker)
        except Refused as refusal:
            worker.report("refused", str(refusal))

    def _read_reports(self) -> None:
        readable = wait(list(self._children), _POLL_INTERVAL_SECONDS)
        for pipe in [each for each in self._children if each in readable]:
            try:
                self._on_report(self._children[pipe], *pipe.recv())
            except (EOFError, OSError):
                self._on_exit(pipe)

    def _on_report(self, child: _WorkerProcess, kind: str, text: str) -> None:
        if kind == "draining":
            self._draining = True
        elif kind == "refused" and self._announced:
            log.error("a worker could not start: %s", text)
        elif kind == "refused":
            self._refusal = self._refusal or text
            self._stopping = True
        else:
            child.ready = True
            log.info("worker %d is serving", child.process.pid)
            if self._draining:  # it started too late to get the drain order
                child.process.terminate()
            if not self._announced and all(each.ready for each in self._children.values()):
                self._announced = True
                print(text, flush=True)

    def _on_exit(self, pipe: Connection) -> None:
        process = self._children.pop(pipe).process
        pipe.close()
        process.join()
        if self._stopping or self._draining:
            return
        if not self._announced:
            self._refusal = "A worker died as it started"
            self._stopping = True
            return
        log.error("worker %d ended with status %d, and is replaced", process.pid, process.exitcode)
        self._start_at = monotonic() + _RESTART_DELAY_SECONDS

    def _stop_all(self) -> None:
        deadline = monotonic() + STOP_TIMEOUT_SECONDS
        for pipe, child in self._children.items():
            pipe.close()
            if not child.ready:  # it may be waiting for the database, and not watching its pipe
                child.process.terminate()
        for child in self._children.values():
            child.process.join(max(0, deadline - monotonic()))
            child.process.kill()


def _stop_signals() -> list[int]:
    """Return the signals that stop the server. SIGHUP is left out if ignored, as under nohup."""
    numbers = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
    return [n for n in numbers if n != signal.SIGHUP or signal.getsignal(n) is not signal.SIG_IGN]
