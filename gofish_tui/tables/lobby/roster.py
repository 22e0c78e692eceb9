"""Tracks who is online on all the servers, for the lobby's list and for admins' orders."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Protocol

from ..values.identity import public_id
from ..values.lobby_view import ListedTable, LobbyPerson, LobbyView
from .peers import OnlinePlayer, PeerReport, Peers
from .wrong_codes import WrongCodeLimiter

#: Changes to the lobby are published at most this often, however fast they happen.
PUBLISH_INTERVAL_SECONDS = 1.0


class Recipient(Protocol):
    """What the roster needs of a session."""

    @property
    def online_player(self) -> OnlinePlayer: ...

    def notify(self, text: str) -> None: ...

    def dismiss(self, farewell: str) -> None: ...


class Roster:
    def __init__(self, peers: Peers, listed: Callable[[], tuple[ListedTable, ...]]) -> None:
        self.recipients: list[Recipient] = []
        #: Called when an admin orders this server to stop once its deals end. The argument is the
        #: longest that it may wait, in seconds.
        self.on_drain: Callable[[float], None] = lambda seconds: None
        #: Called after ``on_drain`` if other servers stay up to take new connections.
        self.on_stop_accepting: Callable[[], None] = lambda: None
        #: Called with each person who disconnects from another server.
        self.on_departure: Callable[[OnlinePlayer], None] = lambda online_player: None
        self.wrong_codes = WrongCodeLimiter()
        self._peers = peers
        self._public_tables = listed
        self._view: LobbyView | None = None
        self._published_view: LobbyView | None = LobbyView()
        self._view_changed = asyncio.Event()
        self._listeners = 0
        self._timer: asyncio.TimerHandle | None = None
        self._next_publish_at = 0.0

    @property
    def online_players(self) -> list[OnlinePlayer]:
        others = [each for report in self._peers.others.values() for each in report.online_players]
        return [recipient.online_player for recipient in self.recipients] + others

    @property
    def view(self) -> LobbyView:
        if self._view is None:
            self._view = self._make_view()
            # The caller may now show a view that was never published. Make sure that the next view
            # is published, even if it equals the last published one.
            if self._view != self._published_view:
                self._published_view = None
        return self._view

    async def wait_for_change(self) -> None:
        self._listeners += 1
        try:
            await self._view_changed.wait()
        finally:
            self._listeners -= 1

    def enter(self, recipient: Recipient) -> None:
        self.recipients.append(recipient)
        # Publish at once, since other servers' limits and admin commands rely on the report.
        self._peers.publish(self._make_report)
        self.note_change()

    def leave(self, recipient: Recipient) -> None:
        self.recipients.remove(recipient)
        self._peers.publish(self._make_report)
        self.note_change()

    def on_reports_changed(
        self, before: Mapping[str, PeerReport], now: Mapping[str, PeerReport]
    ) -> None:
        """Handle new reports from the other servers, and detect players who have disconnected."""
        for server, report in before.items():
            if now.get(server) is not report:
                staying = {each.player for each in now.get(server, PeerReport()).online_players}
                for online_player in report.online_players:
                    if online_player.player not in staying:
                        self.on_departure(online_player)
        self.note_change()

    def note_change(self) -> None:
        """Mark the lobby's view as out of date, and schedule publishing it."""
        self._view = None
        if self._timer is None:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_at(max(self._next_publish_at, loop.time()), self._publish)

    async def issue_order(self, order: Mapping[str, Any], *, here: bool = False) -> None:
        """Apply an order, such as an admin's kick, on every server.

        If ``here`` is true, only the workers of this ``gofish serve`` apply it.
        """
        await self._peers.broadcast(order, here=here)
        self.apply_order(order)

    def apply_order(self, order: Mapping[str, Any]) -> None:
        match order:
            case {"say": str(text)}:
                for recipient in self.recipients:
                    recipient.notify(text)
            case {"dismiss": list(people), "farewell": str(farewell)}:
                for recipient in self.recipients:
                    if public_id(recipient.online_player.player) in people:
                        recipient.dismiss(farewell)
            case {"wrong code": str(address), "at": float(now)}:
                self.wrong_codes.charge(address, now)
            case {"drain": int(seconds) | float(seconds)}:
                self.on_drain(seconds)
                if order.get("hand_over"):
                    self.on_stop_accepting()

    def _make_report(self) -> PeerReport:
        return PeerReport(
            tuple(each.online_player for each in self.recipients), self._public_tables()
        )

    def _publish(self) -> None:
        self._timer = None
        self._next_publish_at = asyncio.get_running_loop().time() + PUBLISH_INTERVAL_SECONDS
        self._peers.publish(self._make_report)
        if self._listeners and self.view != self._published_view:
            self._published_view = self.view
            self._view_changed.set()
            self._view_changed = asyncio.Event()

    def _make_view(self) -> LobbyView:
        people: dict[str, LobbyPerson] = {}
        invitations: dict[str, tuple[tuple[str, str], ...]] = {}
        for each in self.online_players:
            key = public_id(each.player)
            # People at a private table are not listed.
            if each.public or not each.table_id:
                people[key] = LobbyPerson(key, each.name, each.portrait, bool(each.table_id))
            for invited in each.invited:
                invitations[invited] = (*invitations.get(invited, ()), (each.name, each.code))
        names = Counter(person.name.casefold() for person in people.values())
        for key, person in people.items():
            if names[person.name.casefold()] > 1:  # tell namesakes apart by their public ids
                people[key] = replace(person, name=f"{person.name} ({key[:4]})")
        reports = [report.tables for report in self._peers.others.values()]
        tables = {
            table.code: table for listed in (*reports, self._public_tables()) for table in listed
        }
        return LobbyView(
            tuple(sorted(people.values(), key=lambda person: person.name.casefold())),
            tuple(sorted(tables.values(), key=lambda table: (table.playing, not table.free))),
            invitations,
        )
