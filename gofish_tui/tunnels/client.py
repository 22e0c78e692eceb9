"""The system's ``ssh``, so that the host's own configuration, keys and known hosts apply."""

import asyncio
import shutil
from collections import deque
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress

from gofish_tui.text import clean

from .failures import TunnelFailed, diagnose
from .processes import running

_MAX_LINE = 400
#: Enough for the whole warning about a changed host key.
_LINES_KEPT = 30
_CONFIG_SECONDS = 5
#: Options on the command line win over the host's configuration.
_OPTIONS = {
    "ConnectTimeout": "15",
    # A dead link is noticed in about 20 seconds.
    "ServerAliveInterval": "5",
    "ServerAliveCountMax": "3",
    # A shared connection would keep the forwards open after the game.
    "ControlPath": "none",
    # The server gets nothing of this machine but the game's doors.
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
        """Nothing printed so far can explain a later failure."""
        self._latest.clear()
        self._was_up = True

    async def next_line(self) -> str:
        """Raises TunnelFailed, with the cause, once ssh has ended."""
        while True:
            try:
                data = await self._stream.readline()
            except ValueError:  # too long, and already dropped
                continue
            if not data:
                raise diagnose(self._latest, self._server, was_up=self._was_up)
            line = clean(data.decode(errors="replace"), _MAX_LINE)
            if line and not line.startswith("debug1:"):
                self._latest.append(line)
            return line


class SshClient:
    def __init__(self, destination: str) -> None:
        """``destination`` is ``[USER@]HOST``."""
        self._destination = destination
        self.server = destination.rpartition("@")[2]

    async def read_config(self) -> dict[str, str]:
        """The host's settings for this server, by their names in lower case. Nothing is sent."""
        config = {}
        # If the configuration is broken, connecting will say how.
        with suppress(TimeoutError):
            async with self._running(["-G", "-N", "-T"], on_terminal=False) as stream:
                printed = await asyncio.wait_for(stream.read(), _CONFIG_SECONDS)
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
        """With ``trusts_first_key``, an unknown server's key is recorded without a question."""
        options = dict(_OPTIONS)
        if not may_ask:
            options["BatchMode"] = "yes"
        # A changed key is refused even if the configuration says not to check. A stricter
        # setting is left alone.
        checking = config.get("stricthostkeychecking", "ask")
        if checking in ("false", "no", "off") or (checking == "ask" and trusts_first_key):
            options["StrictHostKeyChecking"] = "accept-new"
        # Only where it is set, since OpenSSH before 8.7 refuses the name.
        if config.get("forkafterauthentication") == "yes":
            options["ForkAfterAuthentication"] = "no"
        words = [word for name, value in options.items() for word in ("-o", f"{name}={value}")]
        async with self._running(["-T", *arguments, *words], on_terminal=may_ask) as stream:
            yield Output(stream, self.server)

    @asynccontextmanager
    async def _running(
        self, arguments: Sequence[str], *, on_terminal: bool
    ) -> AsyncIterator[asyncio.StreamReader]:
        command = [find_ssh(), *arguments, self._destination]
        try:
            async with running(command, on_terminal=on_terminal) as process:
                assert process.stdout
                yield process.stdout
        except TimeoutError:  # a kind of OSError, but the caller's
            raise
        except OSError as error:
            raise TunnelFailed(f"Cannot run ssh: {error.strerror}") from None


def find_ssh() -> str:
    if program := shutil.which("ssh"):
        return program
    raise TunnelFailed("There is no ssh program on the path: install the OpenSSH client")
