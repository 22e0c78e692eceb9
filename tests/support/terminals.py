"""Real processes in real pseudo-terminals, and SSH clients, each with a screen to read."""

import asyncio
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress

import pyte

from .tables import until

GOFISH = [sys.executable, "-m", "gofish_tui"]
RIGHT, LEFT, DOWN = "\x1b[C", "\x1b[D", "\x1b[B"
# pyte prints the tail of the keyboard-protocol sequences instead of ignoring them.
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>]\d*u|\x1b\[\?\d+\$p")


def environment(home, **changes):
    needed = ("PATH", "SYSTEMROOT", "USERPROFILE")  # the last two on Windows
    kept = {key: os.environ[key] for key in needed if key in os.environ}
    usual = {"GOFISH_HOME": str(home), "TERM": "xterm-256color", "LANG": "C.UTF-8"}
    return {**kept, **usual, **changes}


def run(home, *args, typed="", **changes):
    return subprocess.run(
        [*GOFISH, *map(str, args)],
        input=typed,
        env=environment(home, **changes),
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )


class Watched:
    def __init__(self, size):
        self.raw = bytearray()
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._fed, self._answers = 0, False

    def answer_requests(self):
        """As a real terminal does. Until this is called, it is one that answers none."""
        self._screen.write_process_input, self._answers = self.send, True

    def _note_output(self):
        if self._answers:
            self.screen  # noqa: B018

    @property
    def screen(self):
        end = len(self.raw)
        if self.raw.rfind(b"?1049h") > self.raw.rfind(b"?1049l"):
            # Whole frames only: half of one would show two screens at once.
            end = max(self._fed, self.raw.rfind(b"\x1b[0m"))
        self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", self.raw[self._fed : end]))
        self._fed = end
        return self._screen

    @property
    def text(self):
        rows, columns = self.screen.buffer, range(self._screen.columns)
        return "\n".join(
            "".join(rows[y][x].data for x in columns) for y in range(self._screen.lines)
        )

    @property
    def restored(self):
        """Every mode that was turned on has been turned off, and the cursor is back."""
        last = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", self.raw))
        return last.pop(b"25") == last.pop(b"7") == b"h" and set(last.values()) == {b"l"}

    async def sees(self, *choices):
        await until(lambda: any(words in self.text for words in choices), lambda: self.text)

    def click(self, x, y):
        self.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")


class Terminal(Watched):
    def __init__(self, command, env, size=(80, 24), cwd=None):
        import fcntl
        import termios

        def as_in_a_shell():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            signal.signal(signal.SIGHUP, signal.SIG_DFL)  # even if the tests run under nohup

        super().__init__(size)
        self.fd, self.inside = os.openpty()
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.inside)
        self.process = subprocess.Popen(
            [str(word) for word in command],
            env=env,
            cwd=cwd,
            start_new_session=True,
            preexec_fn=as_in_a_shell,
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.inside),
        )
        os.set_blocking(self.fd, False)
        asyncio.get_running_loop().add_reader(self.fd, self.read)

    @property
    def modes(self):
        import termios

        return termios.tcgetattr(self.fd)

    def read(self):
        with suppress(OSError):
            while data := os.read(self.fd, 65536):
                self.raw += data
        self._note_output()

    def send(self, typed):
        os.write(self.fd, typed.encode() if isinstance(typed, str) else typed)

    def resize(self, width, height):
        import termios

        self.screen.resize(height, width)
        termios.tcsetwinsize(self.fd, (height, width))

    async def ended(self):
        await until(lambda: self.process.poll() is not None, lambda: self.text)
        if self.fd is not None:
            self.read()
        return self.process.returncode

    def hang_up(self):
        if self.fd is not None:
            asyncio.get_running_loop().remove_reader(self.fd)
            os.close(self.fd)
            os.close(self.inside)
            self.fd = None

    def close(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGKILL)
        self.process.wait()
        self.hang_up()


class ServerProcess:
    async def start(self, home, *args, port=0, command=GOFISH, **changes):
        self.log_path = home / "server.log"
        home.mkdir(exist_ok=True)
        with self.log_path.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "serve", "--port", str(port), *map(str, args)],
                env=environment(home, **changes),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        await until(lambda: "can connect" in self.log, lambda: self.log)
        self.port = int(re.search(r"ssh -p (\d+)", self.log)[1])
        return self

    @property
    def log(self):
        return self.log_path.read_text(encoding="utf-8")

    def kill(self):
        self.process.kill()
        self.process.wait()
