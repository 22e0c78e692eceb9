"""``--via``: a tunnel for browsers and for ssh, through the host's own SSH server."""

import asyncio
import re
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass
from typing import NamedTuple

from .client import Output, SshClient
from .failures import TunnelFailed
from .probes import is_ssh_reachable, is_url_reachable
from .route import OPEN_TIMEOUT_SECONDS, Endpoint, Entrance

_PORT_ALLOCATED_PATTERN = re.compile(
    r"Allocated port (?P<port>\d+) for remote forward to \S+:(?P<door>\d+)"
)
_FORWARD_RESULT_PATTERN = re.compile(
    r"debug1: remote forward (?P<answer>success|failure) for: "
    r"listen \S*?(?P<port>\d+), connect \S+:(?P<door>\d+)"
)
_GATEWAY_ADVICE = "set GatewayPorts clientspecified in its sshd_config, and open port {port}"


class ServerOptions(NamedTuple):
    #: The server to log in to, as ``[USER@]HOST``.
    destination: str
    #: The ports for the server to listen on. With 0, the server picks one.
    ssh_port: int = 0
    web_port: int = 0
    #: The addresses by which friends reach the server, if they differ from those that this machine
    #: uses.
    public_name: str | None = None
    public_ssh_port: int | None = None
    web_url: str | None = None


@dataclass(slots=True)
class _Forward:
    #: The SSH or web listener on this machine that the forward leads to.
    local_endpoint: Endpoint
    #: The interfaces that the server is asked to listen on.
    bind_address: str
    #: The port that the host asked for, or 0 to let the SSH server choose.
    chosen_port: int
    #: The port to ask for next, which is the one that the server last granted.
    port: int


class _OldPortTaken(Exception):
    """The server refused to reuse the port that it assigned to an earlier connection."""


class ServerRoute:
    def __init__(self, options: ServerOptions, ssh_door: Endpoint, web_door: Endpoint) -> None:
        self._options = options
        self._ssh = SshClient(options.destination)
        # With an https address, listen only on the server's loopback interface, so that the page
        # can be reached only through the server's TLS proxy.
        web_interfaces = "localhost" if (options.web_url or "").startswith("https:") else "*"
        self._web_forward = _Forward(web_door, web_interfaces, options.web_port, options.web_port)
        self._ssh_forward = _Forward(ssh_door, "*", options.ssh_port, options.ssh_port)

    async def connect(self, *, may_ask: bool) -> AsyncGenerator[Entrance, None]:
        """Open the tunnel, asking for the same ports as before so that the link is unchanged."""
        while True:
            with suppress(_OldPortTaken):
                async with aclosing(self._connect_once(may_ask)) as entrances:
                    async for entrance in entrances:
                        yield entrance

    async def _connect_once(self, may_ask: bool) -> AsyncGenerator[Entrance, None]:
        config = await self._ssh.read_config()
        # ssh reports a successful forward of a fixed port only at log level DEBUG1. ssh must not
        # exit when a forward fails, since the failure may be in an unrelated forward from the
        # user's ssh configuration.
        arguments = ["-N", "-o", "LogLevel=DEBUG1", "-o", "ExitOnForwardFailure=no"]
        for forward in (self._web_forward, self._ssh_forward):
            arguments += ["-R", f"{forward.bind_address}:{forward.port}:{forward.local_endpoint}"]
        async with self._ssh.connect(arguments, config, may_ask=may_ask) as output:
            try:
                await asyncio.wait_for(
                    self._read_ports(output), None if may_ask else OPEN_TIMEOUT_SECONDS
                )
            except TimeoutError:
                raise TunnelFailed(f"{self._ssh.server} does not answer") from None
            output.note_tunnel_up()
            yield await self._checked_entrance(config)
            while True:
                await output.next_line()

    async def _read_ports(self, output: Output) -> None:
        """Read ssh's output until the server has granted both forwards, and note their ports."""
        awaited = {
            each.local_endpoint.port: each for each in (self._web_forward, self._ssh_forward)
        }
        while awaited:
            line = await output.next_line()
            found = _PORT_ALLOCATED_PATTERN.fullmatch(line) or _FORWARD_RESULT_PATTERN.fullmatch(
                line
            )
            if not found or not (forward := awaited.get(int(found["door"]))):
                continue
            if found.groupdict().get("answer") == "failure":
                raise self._error_for_refused_forward(forward)
            if port := int(found["port"]):
                forward.port = port
                del awaited[forward.local_endpoint.port]

    def _error_for_refused_forward(self, forward: _Forward) -> Exception:
        server = self._ssh.server
        if forward.port != forward.chosen_port:
            forward.port = 0
            return _OldPortTaken()
        if forward.port:
            return TunnelFailed(
                f"{server} refused to forward port {forward.port}: "
                "it is in use there, or sshd does not allow it"
            )
        return TunnelFailed(
            f"{server} refused to forward a port: see AllowTcpForwarding in its sshd_config"
        )

    async def _checked_entrance(self, config: Mapping[str, str]) -> Entrance:
        """Return the entrance, after testing that it can be reached from outside.

        By default sshd forwards only connections from its own machine, and gives no warning of
        that.
        """
        options = self._options
        name = options.public_name or config.get("hostname", self._ssh.server)
        url = options.web_url or f"http://{Endpoint(name, self._web_forward.port)}"
        ssh = Endpoint(name, options.public_ssh_port or self._ssh_forward.port)
        has_web, has_ssh = await asyncio.gather(is_url_reachable(url), is_ssh_reachable(ssh))
        if not has_web:
            advice = _GATEWAY_ADVICE
            if self._web_forward.bind_address == "localhost":
                advice = "its TLS proxy must pass requests to 127.0.0.1:{port}"
            advice = advice.format(port=self._web_forward.port)
            raise TunnelFailed(f"{url} does not answer. On {self._ssh.server}, {advice}")
        if not has_ssh:
            advice = _GATEWAY_ADVICE.format(port=self._ssh_forward.port)
            warning = f"Only browsers can come. For ssh too, on {self._ssh.server}, {advice}."
            return Entrance(url, warning=warning)
        return Entrance(url, ssh)
