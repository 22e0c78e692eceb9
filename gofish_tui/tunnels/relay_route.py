"""``--online``: a tunnel for browsers, through a public relay."""

import asyncio
import re
from collections.abc import AsyncGenerator

from .client import Output, SshClient
from .failures import TunnelFailed
from .relays import Relay
from .route import OPEN_TIMEOUT_SECONDS, Endpoint, Entrance


class RelayRoute:
    def __init__(self, relay: Relay, web_door: Endpoint) -> None:
        self._relay = relay
        self._web_door = web_door
        self._ssh = SshClient(f"{relay.user}@{relay.server}")

    async def connect(self, *, may_ask: bool) -> AsyncGenerator[Entrance, None]:
        """Open the tunnel, and yield each link that the relay gives.

        ``may_ask`` is ignored: the relay needs no password, and its host key is accepted on first
        use.
        """
        server = self._relay.server
        config = await self._ssh.read_config()
        if "remoteforward" in config:
            raise TunnelFailed(
                f"Your ssh configuration has a RemoteForward, which {server} would publish too: "
                f"leave {server} out of that Host block"
            )
        arguments = ["-R", f"{self._relay.port}:{self._web_door}"]
        arguments += ["-o", "ExitOnForwardFailure=yes", "-o", "LogLevel=INFO"]
        connecting = self._ssh.connect(arguments, config, may_ask=False, trusts_first_key=True)
        async with connecting as output:
            try:
                url = await asyncio.wait_for(self._next_url(output), OPEN_TIMEOUT_SECONDS)
            except TimeoutError:
                raise TunnelFailed(
                    f"{server} gave no link in {OPEN_TIMEOUT_SECONDS} seconds"
                ) from None
            while True:  # the relay may change the link while the tunnel is up
                output.note_tunnel_up()
                yield Entrance(url)
                url = await self._next_url(output)

    async def _next_url(self, output: Output) -> str:
        while True:
            if found := re.fullmatch(self._relay.link_line_pattern, await output.next_line()):
                return found["url"]
