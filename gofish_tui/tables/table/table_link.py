"""Implements ``Link``, a front end's connection, for a table in this process."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from gofish_tui.cardplay.interface import AnyMove
from gofish_tui.text import clean_name

from ..values.chat import NO_CHAT_MESSAGE
from ..values.errors import Refused
from ..values.link import Request, Update
from ..values.setup import Setup
from . import chat, clocks, latecomers, lineup, permissions, play, seating
from .live import Participant
from .state import TableState
from .table import Change, Table
from .updates import ArrivalPoint, UpdateBuilder


class TableLink:
    latest: Update

    def __init__(self, table: Table, participant: Participant) -> None:
        self.table = table
        self.participant = participant
        #: Whether this link has had its first update.
        self.has_had_first_update = False
        #: Called at each update. The session uses this callback because only one task can await
        #: ``wait_for_update``, and the front end already does.
        self.on_update: Callable[[], None] = lambda: None
        self._arrived = ArrivalPoint()
        self._covered_moves = 0
        self._closing = False
        self._updated = asyncio.Event()

    @classmethod
    async def connect(
        cls,
        table: Table,
        participant: Participant,
        check: Change | None = None,
        *,
        is_new: bool = False,
    ) -> "TableLink":
        """Connect a participant to a table.

        ``check`` may raise Refused to keep them out. Set ``is_new`` for a table that has just been
        opened, so that the player sees the cards being dealt.
        """
        link = cls(table, participant)

        def arrive(state: TableState) -> None:
            if check:
                check(state)
            seating.arrive(state, participant, link._now)
            missed = state.game if state.position[1] or not is_new else None
            events = len(missed.view(None).history) if missed else 0
            link._arrived = ArrivalPoint(state.deal_count, state.takebacks, events)
            link._covered_moves = state.live.covered_moves.get(participant.player or "", 0)

        table.links[participant.id] = link
        try:
            await table.change(arrive)
            if not link.has_had_first_update:
                raise Refused("Everyone has left this table")
        except BaseException:  # the caller never gets the link, so clean up here
            table.links.pop(participant.id, None)
            table.refresh()
            raise
        return link

    # Called by the table

    def send_update(self, participant: Participant, updates: UpdateBuilder) -> None:
        if self._closing:
            return
        self.participant = participant
        update = updates.build_for(participant, self._arrived, self._covered_moves)
        if not self.has_had_first_update or update != self.latest:
            self.has_had_first_update = True
            self._publish(update)

    def warn(self, warning: str) -> None:
        if self.has_had_first_update and self.latest.warning != warning:
            self._publish(self.latest._replace(warning=warning))

    def end(self, reason: str) -> None:
        self.table.links.pop(self.participant.id, None)
        self._publish(self.latest._replace(closed=reason))

    # Called by the front end

    async def wait_for_update(self) -> Update:
        await self._updated.wait()
        self._updated.clear()
        return self.latest

    async def play(self, position: tuple[int, int], move: AnyMove) -> None:
        await self._request(lambda state, own: play.play(state, own, position, move))

    async def undo(self) -> None:
        await self._request(lambda state, own: play.undo(state), "undo")

    async def start(self) -> None:
        await self._check_deal()
        await self._request(lambda state, own: play.deal(state), "start")

    async def next_deal(self) -> None:
        await self._check_deal()
        await self._request(play.ask_for_deal, "next_deal")

    async def change_setup(self, setup: Setup) -> None:
        await self._request(
            lambda state, own: lineup.change_setup(state, own, setup), "change_setup"
        )

    async def swap_seats(self, first: int, second: int) -> None:
        await self._request(
            lambda state, _: lineup.swap_seats(state, first, second), "change_setup"
        )

    async def add_seat(self) -> None:
        request = self.latest.seat_request
        if request and request.effect_if_granted == "new deal":
            await self._check_deal()
        await self._request(
            lambda state, own: latecomers.grant_request(state, own, request), "add_seat"
        )

    async def ask_for_seat(self) -> None:
        await self._request(
            lambda state, own: latecomers.ask_for_seat(state, own, self._now), "ask_for_seat"
        )

    async def ask_to_move_seat_here(self, person: str) -> None:
        await self._request(
            lambda state, own: latecomers.ask_for_own_seat(state, own, person, self._now),
            "ask_for_own_seat",
        )

    async def pause(self, paused: bool) -> None:
        await self._request(lambda state, own: clocks.pause(state, own, paused), "pause")

    async def let_bots_play_for_absent(self) -> None:
        await self._request(lambda state, own: clocks.hand_absent_seats_to_bots(state), "cover")

    async def set_name_and_portrait(self, name: str, portrait: str) -> None:
        if not (name := clean_name(name)):
            raise Refused("A name needs at least one letter")
        await self._request(
            lambda state, own: seating.set_name_and_portrait(state, own, name, portrait)
        )

    async def say(self, text: str) -> None:
        if self.latest.chat is None:
            raise Refused(NO_CHAT_MESSAGE)
        await self._request(lambda state, own: chat.say(state, own, text, self._now), "say")

    async def mute(self, person: str, muted: bool) -> None:
        await self._request(lambda state, own: chat.mute(state, own, person, muted))

    async def remove(self, person: str) -> None:
        await self._request(
            lambda state, own: seating.remove(state, own, person, self._now), "remove"
        )

    async def use_coach(self, seat: int) -> None:
        await self._request(lambda state, own: play.use_coach(state, own, seat), "coach")

    async def mark_active(self) -> None:
        await self._request(lambda state, own: None)

    async def close(self, *, leaving: bool = False) -> None:
        if self.latest.closed:
            return

        def depart(state: TableState) -> None:
            if own := state.live.participants.get(self.participant.id):
                seating.depart(state, own, self._now, leaving=leaving)

        self._publish(self.latest._replace(closed="You have left this table"))
        self.has_had_first_update = False
        self._closing = True
        try:
            with suppress(Refused):
                await self.table.change(depart)
        finally:
            self.table.links.pop(self.participant.id, None)
            self.table.owner.note_table_changed(self.table)

    @property
    def _now(self) -> float:
        return self.table.owner.store.steady_now()

    def _publish(self, update: Update) -> None:
        self.latest = update
        self._updated.set()
        self.on_update()

    async def _check_deal(self) -> None:
        await self.table.owner.check_deal(self.participant.player or "", self.participant.address)

    async def _request(
        self, change: Callable[[TableState, Participant], None], request: Request | None = None
    ) -> None:
        def checked_change(state: TableState) -> None:
            participant = state.live.participants.get(self.participant.id)
            if participant is None:
                raise Refused("You are no longer at this table")
            if request and (why := permissions.why_not(request, state, participant)):
                raise Refused(why)
            change(state, participant)
            seating.mark_active(state, participant)

        if self.latest.closed:
            raise Refused(self.latest.closed)
        await self.table.change(checked_change)
