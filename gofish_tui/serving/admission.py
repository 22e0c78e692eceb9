"""Limits connections, in total and for each address, across SSH and the web."""

import logging
import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic

from gofish_tui.tables.lobby.peers import Peers
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.identity import public_id

from . import limits
from .addresses import address_of, read_ip, tunnel_address
from .shares import AddressCpuShare, CpuShares

log = logging.getLogger("gofish")


@dataclass(eq=False, slots=True)
class Ticket:
    """The record of one connection, kept from when its socket is accepted."""

    ip: str
    #: The address that limits apply to: the IP address, or its IPv6 /64.
    address: str
    share: AddressCpuShare
    hang_up: Callable[[], None]
    #: The client's name and id for the log, once they have logged in.
    log_label: str = ""
    since: float = field(default_factory=monotonic)
    #: Whether it came through a tunnel, in which case ``ip`` is the tunnel's own.
    is_tunnelled: bool = False
    #: Whether the client has logged in through a tunnel, but has not shown an invitation yet.
    is_uninvited: bool = False


class Admission:
    """Tracks every connection, and decides whether there is room for another.

    Only logged-in connections count toward the configured limits. Connections that have not logged
    in have separate limits, above which the oldest is dropped. All clients of a tunnel arrive from
    the same address, so behind a tunnel the per-address limits apply to each guest instead. That
    way no guest can use up the others' share.
    """

    def __init__(
        self,
        max_connections: int,
        max_per_address: int,
        shares: CpuShares,
        peers: Peers,
        *,
        behind_tunnel: bool = False,
    ) -> None:
        self.max_connections = max_connections
        self.max_per_address = max_per_address
        #: The most sockets that may be open without having logged in.
        self.max_waiting = max(limits.MAX_PENDING_LOGINS, max_connections)
        #: The connections that have not logged in yet, oldest first.
        self.waiting: list[Ticket] = []
        self.admitted: list[Ticket] = []
        self._shares = shares
        self._peers = peers
        self._behind_tunnel = behind_tunnel

    def connect(self, ip: str, hang_up: Callable[[], None], player: str = "") -> Ticket:
        """Register a new socket. ``hang_up`` is called if it must be dropped to make room.

        Pass the ticket to ``release`` when the socket closes.
        """
        # A guest with a public IP address connected through a forwarded port, not through the
        # tunnel.
        is_tunnelled = self._behind_tunnel and not read_ip(ip).is_global
        address = tunnel_address(player or secrets.token_hex()) if is_tunnelled else address_of(ip)
        ticket = Ticket(
            ip, address, self._shares.for_address(address), hang_up, is_tunnelled=is_tunnelled
        )
        ticket.share.connections += 1
        self.waiting.append(ticket)
        counts = Counter(each.address for each in self.waiting)
        most = max(counts.values())
        too_many = len(self.waiting) > self.max_waiting
        if too_many or most > max(limits.MAX_PENDING_LOGINS_PER_ADDRESS, self.max_per_address):
            oldest = next(each for each in self.waiting if counts[each.address] == most)
            self.waiting.remove(oldest)
            oldest.hang_up()
        return ticket

    def delay_for(self, ticket: Ticket) -> float:
        """How long a new connection or session must wait, if its address opens them too fast."""
        rate = max(self.max_per_address / 2, limits.MIN_ARRIVALS_PER_SECOND)
        return ticket.share.connection_rate.spend(1 / rate)

    def check_server_capacity(self, ticket: Ticket) -> None:
        if len(self.admitted) >= self.max_connections and not self._drop_uninvited_client():
            raise Refused(f"This server is full: its connection limit is {self.max_connections}.")
        elsewhere = [
            each for report in self._peers.others.values() for each in report.online_players
        ]
        addresses = [each.address for each in self.admitted] + [each.address for each in elsewhere]
        if addresses.count(ticket.address) >= self.max_per_address:
            raise Refused(
                f"Too many connections from your address: the limit is {self.max_per_address}."
            )

    def log_in(self, ticket: Ticket, name: str, player: str | None, *, admin: bool = False) -> None:
        """Count a connection as logged in.

        Raises Refused if there is no room, except for an admin.
        """
        if ticket not in self.waiting:
            raise Refused("Too many are logging in at once: try again.")
        if ticket.is_tunnelled:
            self._change_address(ticket, tunnel_address(player or name))
        if not admin:
            self.check_server_capacity(ticket)
        self.waiting.remove(ticket)
        self.admitted.append(ticket)
        identity = f"{player.removeprefix('key:')}, id {public_id(player)}" if player else "a guest"
        ticket.log_label = f"{name!r}, {identity}"
        ticket.since = monotonic()
        log.info("%s connected as %s", ticket.ip, ticket.log_label)

    def release(self, ticket: Ticket) -> None:
        ticket.share.connections -= 1
        if ticket in self.waiting:
            self.waiting.remove(ticket)
        if ticket in self.admitted:
            self.admitted.remove(ticket)
            log.info(
                "%s left after %.0f s: %s", ticket.ip, monotonic() - ticket.since, ticket.log_label
            )

    def _change_address(self, ticket: Ticket, address: str) -> None:
        ticket.share.connections -= 1
        ticket.address = address
        ticket.share = self._shares.for_address(address)
        ticket.share.connections += 1

    def _drop_uninvited_client(self) -> bool:
        """Drop one tunnelled client who has no invitation. Returns False if there is none."""
        stranger = next((each for each in self.admitted if each.is_uninvited), None)
        if stranger:
            self.admitted.remove(stranger)
            stranger.hang_up()
        return stranger is not None
