"""The parts of one server that SSH and the web share."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from time import monotonic, process_time
from typing import Protocol

from gofish_tui.tables.lobby.credentials import Credentials
from gofish_tui.tables.lobby.lobby import Lobby

from .addresses import LOOPBACK, Network, tunnel_address
from .admission import Admission, Ticket
from .bans import Bans
from .load import Load
from .newcomers import NewcomerQueue
from .shares import CpuShares

log = logging.getLogger("gofish")

DRAINING_MESSAGE = "The server is about to stop, so no new deal can start"
_GOODBYES = (
    "The server is shutting down. Games in progress are saved.",
    "The server is shutting down. Games in progress could not be saved.",
)
_VISIT_END_TIMEOUT_SECONDS = 5
_DRAIN_POLL_SECONDS = 0.2
#: ``on_empty`` is called once no client has been connected for this many seconds.
_ON_EMPTY_DELAY_SECONDS = 1.0
#: How long a server that is about to stop lets players read the last deal's result.
RESULT_READING_SECONDS = 3.0


class RunningVisit(Protocol):
    """The part of ``Visit`` that the server uses. This module cannot import that class."""

    @property
    def task(self) -> "asyncio.Task[int]": ...

    def end(self, farewell: str) -> None: ...


@dataclass(slots=True)
class PublicAddresses:
    """The server's addresses, as given in invitations.

    The SSH server and the web server each fill in their own address.
    """

    #: Each function takes the address by which a client reached the server, and returns the text
    #: for that client's invitations.
    ssh_target: Callable[[str], str] = lambda reached: ""
    web_url: Callable[[str], str] = lambda reached: ""


class GameServer:
    """The state that SSH and the web share.

    Create it on the running loop, serve until ``stop_wanted`` is set, and then await ``stop``.
    """

    def __init__(
        self,
        lobby: Lobby,
        *,
        max_connections: int = 200,
        trusted_proxies: tuple[Network, ...] = LOOPBACK,
        behind_tunnel: bool = False,
        load: Load | None = None,
        goodbyes: tuple[str, str] = _GOODBYES,
    ) -> None:
        """``goodbyes`` holds two shutdown messages: the first is used if the games were saved, and
        the second if saving failed."""
        self.lobby = lobby
        self.trusted_proxies = trusted_proxies
        self._goodbyes = goodbyes
        self.bans = Bans(lobby)
        self.public_addresses = PublicAddresses()
        shares = self._shares = CpuShares()
        self.load = load or Load(process_time, lambda: shares.spent)
        self.newcomers = NewcomerQueue(self.load)
        self.admission = Admission(
            max_connections,
            lobby.terms.max_per_address,
            self._shares,
            lobby.peers,
            behind_tunnel=behind_tunnel,
        )
        self.visits: set[RunningVisit] = set()
        #: Returns the player ids of the admin keys, which are exempt from bans.
        self.admins: Callable[[], set[str]] = set
        self.started = monotonic()
        self.stop_wanted = asyncio.Event()
        self._drain: asyncio.Task[None] | None = None
        self.on_empty: Callable[[], None] = lambda: None
        self._empty_timer: asyncio.TimerHandle | None = None
        lobby.roster.on_drain = self.drain
        self._shares.start()

    @property
    def is_accepting_players(self) -> bool:
        """Whether a newcomer could start playing at once, and have their game saved."""
        full = len(self.admission.admitted) >= self.admission.max_connections
        closing = self.lobby.why_no_deals or self.lobby.stopping
        cannot_save = self.lobby.warning or self.lobby.peers.is_cut_off
        return not (full or closing or cannot_save or self.newcomers.must_wait)

    def credentials(
        self, ticket: Ticket, name: str, player: str | None, door: str, reached: str
    ) -> Credentials:
        """Build a client's credentials. ``reached`` is the address that the client connected to."""
        ssh_target = self.public_addresses.ssh_target(reached)
        web_url = self.public_addresses.web_url(reached)
        # Tunnelled guests share an IP address and can get new cookies, so a guest who was removed
        # from a table can be recognised only by name.
        address = tunnel_address(name.casefold()) if ticket.is_tunnelled else ticket.address
        return Credentials(
            name, player, address, door, ssh_target, web_url, is_tunnelled=ticket.is_tunnelled
        )

    def add_visit(self, visit: RunningVisit) -> None:
        if self._empty_timer:
            self._empty_timer.cancel()
        self.visits.add(visit)
        visit.task.add_done_callback(lambda _: self._remove_visit(visit))

    def _remove_visit(self, visit: RunningVisit) -> None:
        self.visits.discard(visit)
        if not self.visits:
            self._empty_timer = asyncio.get_running_loop().call_later(
                _ON_EMPTY_DELAY_SECONDS, self.on_empty
            )

    def drain(self, seconds: float) -> None:
        """Warn everyone, and stop once their deals end or the time limit is reached."""
        log.info("draining, for at most %.0f s", seconds)
        self.lobby.why_no_deals = DRAINING_MESSAGE
        warning = (
            f"The server will stop when the deals in play end, or in {_format_duration(seconds)}. "
            "No new deal can start until it is back."
        )
        self.lobby.roster.apply_order({"say": warning})
        if self._drain:
            self._drain.cancel()
        self._drain = asyncio.create_task(self._stop_when_deals_end(monotonic() + seconds))

    async def _stop_when_deals_end(self, deadline: float) -> None:
        while self.lobby.deals_in_play and monotonic() < deadline:
            await asyncio.sleep(_DRAIN_POLL_SECONDS)
        if self.lobby.roster.recipients:
            await asyncio.sleep(min(RESULT_READING_SECONDS, deadline - monotonic()))
        self.stop_wanted.set()

    @property
    def goodbye(self) -> str:
        saved, unsaved = self._goodbyes
        return unsaved if self.lobby.warning else saved

    async def stop(self) -> None:
        """End every client's visit, and save the games.

        Stop listening before calling this, and close the sockets afterwards.
        """
        self.lobby.stopping = True
        self.lobby.store.prepare_to_stop()
        self._shares.stop()
        if self._drain:
            self._drain.cancel()
        visits = list(self.visits)
        for visit in visits:
            visit.end(self.goodbye)
        if visits:
            await asyncio.wait([visit.task for visit in visits], timeout=_VISIT_END_TIMEOUT_SECONDS)
        await self.lobby.wait_for_changes()


def _format_duration(seconds: float) -> str:
    count, unit = (ceil(seconds / 60), "minute") if seconds >= 120 else (ceil(seconds), "second")
    return f"{count} {unit}" if count == 1 else f"{count} {unit}s"
