"""Runs the system's ``ssh``, so that the host's own configuration, keys and known hosts apply."""

import asyncio
import shutil
from collections import deque
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress

from gofish_tui.text import clean

from .failures import TunnelFailed, diagnose
from .processes import run_child

_MAX_LINE_LENGTH = 400
#: How many lines of ssh's output are kept: enough for its whole warning about a changed host key.
_LINES_KEPT = 30
_READ_CONFIG_TIMEOUT_SECONDS = 5
#: Options for ssh's command line, where they override the host's own configuration.
_SSH_OPTIONS = {
    "ConnectTimeout": "15",
    # A dead link is noticed in about 20 seconds.
    "ServerAliveInterval": "5",
    "ServerAliveCountMax": "3",
    # Share no connection with other ssh processes, so that the forwarded ports close with the game.
    "ControlPath": "none",
    # Give the remote server access to nothing here but the game's ports.
    "ForwardAgent": "no",
    "ForwardX11": "no",
    "RemoteCommand": "none",
}


class Output:
    """What a running ssh prints. Some of it comes from the server, so none of it is trusted."""

    def __init__(self, stream: asyncio.StreamReader, server: str) -> None:
        self._stream = stream
        self._server = server
        self._latest: deque[str] = deque(maxlen=_LINES_KEPT)
        self._was_up = False

    def note_tunnel_up(self) -> None:
        """Record that the tunnel is up.

        Discard the output so far, since it is irrelevant to any later failure.
        """
        self._latest.clear()
        self._was_up = True

    async def next_line(self) -> str:
        """Return ssh's next line of output.

        Raises TunnelFailed, with the cause, once ssh has ended.
        """
        while True:
            try:
                data = await self._stream.readline()
            except ValueError:  # the line was too long, and the stream has dropped it
                continue
            if not data:
                raise diagnose(self._latest, self._server, was_up=self._was_up)
            line = clean(data.decode(errors="replace"), _MAX_LINE_LENGTH)
            if line and not line.startswith("debug1:"):
                self._latest.append(line)
            return line


class SshClient:
    def __init__(self, destination: str) -> None:
        """``destination`` is ``[USER@]HOST``."""
        self._destination = destination
        self.server = destination.rpartition("@")[2]

    async def read_config(self) -> dict[str, str]:
        """Return the user's ssh settings for this server, by lower-case name."""
        config = {}
        # Ignore a failure here. If the configuration is broken, connecting will report how.
        with suppress(TimeoutError):
            async with self._run_ssh(["-G", "-N", "-T"], on_terminal=False) as stream:
                printed = await asyncio.wait_for(stream.read(), _READ_CONFIG_TIMEOUT_SECONDS)
            for line in printed.decode(errors="replace").splitlines():
                name, _, value = line.partition(" ")
                config[name] = value
        return config

    @asynccontextmanager
    async def connect(
        self,
        arguments: Sequence[str],
        config: Mapping[str, str],
        *,
        may_ask: bool,
        trusts_first_key: bool = False,
    ) -> AsyncIterator[Output]:
        """Run ssh for the ``with`` block, and yield its output.

        ``may_ask`` lets it prompt on the terminal. ``trusts_first_key`` makes it accept an unknown
        server's key without a prompt.
        """
        options = dict(_SSH_OPTIONS)
        if not may_ask:
            options["BatchMode"] = "yes"
        # Always refuse a changed host key, even if the configuration says not to check. A stricter
        # setting is left alone.
        checking = config.get("stricthostkeychecking", "ask")
        if checking in ("false", "no", "off") or (checking == "ask" and trusts_first_key):
            options["StrictHostKeyChecking"] = "accept-new"
        # Override this option only if it is set, since OpenSSH before 8.7 rejects it as unknown.
        if config.get("forkafterauthentication") == "yes":
            options["ForkAfterAuthentication"] = "no"
        words = [word for name, value in options.items() for word in ("-o", f"{name}={value}")]
        async with self._run_ssh(["-T", *arguments, *words], on_terminal=may_ask) as stream:
            yield Output(stream, self.server)

    @asynccontextmanager
    async def _run_ssh(
        self, arguments: Sequence[str], *, on_terminal: bool
    ) -> AsyncIterator[asyncio.StreamReader]:
        command = [find_ssh(), *arguments, self._destination]
        try:
            async with run_child(command, on_terminal=on_terminal) as process:
                assert process.stdout
                yield process.stdout
        # ``TimeoutError`` is an ``OSError``, but it comes from the caller's block and not from ssh,
        # so let it through.
        except TimeoutError:
            raise
        except OSError as error:
            raise TunnelFailed(f"Cannot run ssh: {error.strerror}") from None


def find_ssh() -> str:
    if program := shutil.which("ssh"):
        return program
    raise TunnelFailed("There is no ssh program on the path: install the OpenSSH client")
