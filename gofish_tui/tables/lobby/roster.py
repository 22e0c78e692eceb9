"""The people on a server, and on its peers: who is here, what they see, and word to them all."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Protocol

from ..values.identity import handle
from ..values.lobby_view import ListedTable, LobbyPerson, LobbyView
from .peers import OnlinePlayer, PeerReport, Peers
from .wrong_codes import WrongCodes

#: Comings and goings are told at most this often, however fast they happen.
CALM_SECONDS = 1.0


class Recipient(Protocol):
    """A session, as the roster knows it."""

    @property
    def online_player(self) -> OnlinePlayer: ...

    def notify(self, text: str) -> None: ...

    def dismiss(self, farewell: str) -> None: ...


class Roster:
    def __init__(self, peers: Peers, listed: Callable[[], tuple[ListedTable, ...]]) -> None:
        self.recipients: list[Recipient] = []
        #: Called with the seconds allowed, when the host drains this server.
        self.on_drain: Callable[[float], None] = lambda seconds: None
        #: Called as well if other servers stay up, to which newcomers should now go.
        self.on_hand_over: Callable[[], None] = lambda: None
        #: Called with each person who goes from another server.
        self.on_departure: Callable[[OnlinePlayer], None] = lambda online_player: None
        self.wrong_codes = WrongCodes()
        self._peers = peers
        self._listed = listed
        self._view: LobbyView | None = None
        self._told: LobbyView | None = LobbyView()
        self._news = asyncio.Event()
        self._listeners = 0
        self._timer: asyncio.TimerHandle | None = None
        self._calm_until = 0.0

    @property
    def online_players(self) -> list[OnlinePlayer]:
        others = [each for report in self._peers.others.values() for each in report.online_players]
        return [recipient.online_player for recipient in self.recipients] + others

    @property
    def view(self) -> LobbyView:
        if self._view is None:
            self._view = self._make_view()
            if self._view != self._told:  # whoever reads it must hear if it changes back
                self._told = None
        return self._view

    async def changed(self) -> None:
        self._listeners += 1
        try:
            await self._news.wait()
        finally:
            self._listeners -= 1

    def enter(self, recipient: Recipient) -> None:
        self.recipients.append(recipient)
        # At once, since other servers' limits and the host's orders go by it.
        self._peers.publish(self._report)
        self.note_change()

    def leave(self, recipient: Recipient) -> None:
        self.recipients.remove(recipient)
        self._peers.publish(self._report)
        self.note_change()

    def note_reports(self, before: Mapping[str, PeerReport], now: Mapping[str, PeerReport]) -> None:
        """The other servers' reports have changed."""
        for server, report in before.items():
            if now.get(server) is not report:
                staying = {each.player for each in now.get(server, PeerReport()).online_players}
                for online_player in report.online_players:
                    if online_player.player not in staying:
                        self.on_departure(online_player)
        self.note_change()

    def note_change(self) -> None:
        self._view = None
        if self._timer is None:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_at(max(self._calm_until, loop.time()), self._tell)

    async def command(self, order: Mapping[str, Any], *, here: bool = False) -> None:
        """Have every server obey the host; with ``here``, this one and its fellow workers."""
        await self._peers.broadcast(order, here=here)
        self.obey(order)

    def obey(self, order: Mapping[str, Any]) -> None:
        match order:
            case {"say": str(text)}:
                for recipient in self.recipients:
                    recipient.notify(text)
            case {"dismiss": list(people), "farewell": str(farewell)}:
                for recipient in self.recipients:
                    if handle(recipient.online_player.player) in people:
                        recipient.dismiss(farewell)
            case {"wrong code": str(address), "at": float(now)}:
                self.wrong_codes.charge(address, now)
            case {"drain": int(seconds) | float(seconds)}:
                self.on_drain(seconds)
                if order.get("hand_over"):
                    self.on_hand_over()

    def _report(self) -> PeerReport:
        return PeerReport(tuple(each.online_player for each in self.recipients), self._listed())

    def _tell(self) -> None:
        self._timer = None
        self._calm_until = asyncio.get_running_loop().time() + CALM_SECONDS
        self._peers.publish(self._report)
        if self._listeners and self.view != self._told:
            self._told = self.view
            self._news.set()
            self._news = asyncio.Event()

    def _make_view(self) -> LobbyView:
        people: dict[str, LobbyPerson] = {}
        invitations: dict[str, tuple[tuple[str, str], ...]] = {}
        for each in self.online_players:
            key = handle(each.player)
            # People at a private table are not listed.
            if each.public or not each.table_id:
                people[key] = LobbyPerson(key, each.name, each.portrait, bool(each.table_id))
            for invited in each.invited:
                invitations[invited] = (*invitations.get(invited, ()), (each.name, each.code))
        names = Counter(person.name.casefold() for person in people.values())
        for key, person in people.items():
            if names[person.name.casefold()] > 1:  # the start of the id that ``admin who`` shows
                people[key] = replace(person, name=f"{person.name} ({key[:4]})")
        reports = [report.tables for report in self._peers.others.values()]
        tables = {table.code: table for listed in (*reports, self._listed()) for table in listed}
        return LobbyView(
            tuple(sorted(people.values(), key=lambda person: person.name.casefold())),
            tuple(sorted(tables.values(), key=lambda table: (table.playing, not table.free))),
            invitations,
        )
