"""The SSH and web listeners of ``gofish host``, and the addresses that invitations give."""

import socket
from argparse import Namespace
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from gofish_tui.tables.sessions.hosted import Addresses
from gofish_tui.tunnels.route import Entrance

from . import network
from .reach import HostingReach

if TYPE_CHECKING:
    from .doors import Doors


class HostDoors:
    """A host's SSH and web servers, which can move to another network or behind a tunnel."""

    def __init__(self, doors: "Doors", reach: HostingReach) -> None:
        assert doors.web
        self.ssh = doors.ssh
        self.web = doors.web
        self._doors = doors
        self._reach = reach
        self._address = reach.address

    @property
    def networks(self) -> Mapping[str, str]:
        return self._reach.networks

    @property
    def listening_note(self) -> str:
        """A sentence that says where the servers listen, for a host who runs their own tunnel."""
        places = self._reach.address or "every address"
        if self._reach.with_loopback:
            places += f" and {network.LOOPBACK}"
        return (
            f"It listens on {places}: port {self.web.port} for browsers, {self.ssh.port} for ssh."
        )

    async def listen(self, args: Namespace) -> Addresses:
        """Start listening, and return the addresses for invitations. Raises Refused."""
        reach = self._reach
        if reach.with_loopback:
            # Replace port 0 with a specific free port, or the system would give each address a
            # different one.
            ssh_ports = [port or _free_port() for port in reach.ssh_ports]
            web_ports = [port or _free_port() for port in reach.web_ports]
            await self._doors.listen((reach.address, network.LOOPBACK), ssh_ports, web_ports)
        else:
            await self._doors.listen(reach.address, reach.ssh_ports, reach.web_ports)
        name, port = args.address or (None, None)
        self._set_public_addresses(args.web_url, name, port)
        is_everywhere = reach.address in network.WILDCARD_ADDRESSES
        return self._addresses(network.local_address() if is_everywhere else reach.address)

    async def move_to(self, address: str) -> Addresses:
        """Listen on another of this machine's networks, and return the invitation addresses."""
        if self._address not in (address, *network.WILDCARD_ADDRESSES):
            await self._doors.listen(address, (self.ssh.port, 0), (self.web.port, 0))
            self._address = address
        return self._addresses(address)

    def use_entrance(self, entrance: Entrance) -> Addresses:
        name, port = entrance.ssh or (None, None)
        self._set_public_addresses(entrance.web_url, name, port)
        ssh_target = self.ssh.settings.target(*entrance.ssh) if entrance.ssh else ""
        return Addresses(ssh_target, entrance.web_url)

    def _set_public_addresses(
        self, web_url: str | None, name: str | None, ssh_port: int | None
    ) -> None:
        self.ssh.settings = replace(self.ssh.settings, public_name=name, public_port=ssh_port)
        self.web.settings = replace(self.web.settings, public_url=web_url, public_name=name)
        # Replace the callbacks that give the addresses, since they still use the old settings.
        public = self.ssh.game_server.public_addresses
        public.ssh_target = lambda reached: self._addresses(reached).ssh_target
        public.web_url = lambda reached: self._addresses(reached).web_url

    def _addresses(self, reached: str) -> Addresses:
        ssh_target = self.ssh.settings.target(reached, self.ssh.port)
        return Addresses(ssh_target, self.web.settings.url(reached, self.web.port))


def _free_port() -> int:
    """Return a free port, or 0 on failure. The later attempt to listen then reports the error."""
    with suppress(OSError), socket.create_server((network.LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])
    return 0
