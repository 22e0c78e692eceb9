"""The one authority over a game: it checks a move, applies it, saves it, then tells each seat."""

import asyncio
from collections import Counter
from collections.abc import Callable

from gofish_tui import dealing
from gofish_tui.bots import make_bot
from gofish_tui.engine import IllegalMove, Move

from .attendance import Attendance, Patience
from .chat import Chat
from .errors import Refused, StorageError
from .link import SeatStatus, Update
from .setup import Seat
from .table_link import TableLink
from .table_state import TableState

#: Fills open seats, and covers for people. Not the strongest, so that leaving never pays.
STAND_IN = "medium"


class Table:
    def __init__(
        self,
        state: TableState,
        save: Callable[[TableState], None],
        comings_and_goings: Callable[["Table"], None],
        *,
        patience: Patience | None = None,
        chat: bool = False,
    ) -> None:
        self.state = state
        self.links: list[TableLink] = []
        self._save = save
        self._comings_and_goings = comings_and_goings
        self._attendance = Attendance(patience, self._carry_on)
        self._attendance.covered |= state.left
        self._chat = Chat() if chat else None
        self._ready: set[int] = set()
        #: For each seat, the moves that a bot has made in this deal since a person made one.
        self._bot_moves: Counter[int] = Counter()
        self._warning = ""
        self._bots: asyncio.Task[None] | None = None

    @property
    def has_people(self) -> bool:
        return bool(self._attendance.here)

    @property
    def _paused(self) -> bool:
        return not (self._attendance.active if self.state.setup.humans else self.links)

    async def attach(self, seats: tuple[int, ...]) -> TableLink:
        """Connect to these seats, taking them from any older link; to none, as a watcher."""
        link = TableLink(self, seats, sum(self._bot_moves[seat] for seat in seats))
        for old in [old for old in self.links if set(old.seats) & set(seats)]:
            self.links.remove(old)
            old.end("You took this seat from another connection")
        self.links.append(link)
        for seat in seats:
            self._attendance.mark_active(seat)
        if self.state.left & set(seats):
            self.state.left -= set(seats)
            self._store()
        self._carry_on()
        self._comings_and_goings(self)
        try:
            await self._bots_done()
        except BaseException:  # nobody else has the link yet, to close it
            link.close()
            raise
        return link

    def detach(self, link: TableLink, leaving: bool) -> None:
        self.links.remove(link)
        self._attendance.here -= set(link.seats)
        self._ready -= set(link.seats)
        if self.state.game is None:
            for seat in link.seats:
                self.state.setup = self.state.setup.with_seat(seat, Seat())
        elif link.seats:
            if leaving:
                self.state.left |= set(link.seats)
                self._attendance.covered |= set(link.seats)
            self._store()  # also marks when the table was last in use
        self._carry_on()
        self._comings_and_goings(self)

    def hand_to_bot(self, seat: int) -> None:
        """Give up a seat for good."""
        setup = self.state.setup
        self.state.setup = setup.with_seat(seat, Seat(STAND_IN, setup.seats[seat].name))
        self.state.left.discard(seat)
        self._attendance.covered.discard(seat)
        self._store()
        self._carry_on()

    async def play(self, link: TableLink, position: tuple[int, int], move: Move) -> None:
        game = self.state.game
        if game is None or game.turn not in link.seats:
            raise Refused("It is not your turn")
        if position != self.state.position:
            raise Refused("The table has moved on")
        try:
            self.state.play(move)
        except IllegalMove as error:
            raise Refused(str(error).capitalize()) from None
        for seat in link.seats:
            del self._bot_moves[seat]
        self._store()
        await self._acted(link)

    async def start(self, link: TableLink) -> None:
        if self.state.game:
            raise Refused("The cards have already been dealt")
        if not self._may_start(link):
            raise Refused("Only the player who opened the table can start it")
        for number, seat in enumerate(self.state.setup.seats):
            if seat.is_open:
                self.state.setup = self.state.setup.seated(number, Seat(STAND_IN))
        await self._acted(link)

    async def next_deal(self, link: TableLink) -> None:
        if not (self.state.game and self.state.game.over):
            raise Refused("This deal is not over")
        if not self.state.setup.humans:
            self._deal()
        elif not link.seats:
            raise Refused("Only players can ask for another deal")
        self._ready |= set(link.seats)
        await self._acted(link)

    async def say(self, link: TableLink, text: str) -> None:
        if self._chat is None:
            raise Refused("There is no chat at this table")
        if not link.seats:
            raise Refused("Watchers can read the chat, but not join in")
        seat = link.seats[0]
        self._chat.say(seat, self.state.setup.seats[seat].name, text, self.state.moment)
        await self._acted(link)

    def use_coach(self, link: TableLink, seat: int) -> None:
        if not (self.state.setup.coach_allowed and seat in link.seats):
            raise Refused("The coach is off at this table")
        if seat not in self.state.coached:
            self.state.coached.add(seat)
            self._store()

    async def mark_active(self, link: TableLink) -> None:
        if any(self._attendance.status(seat)[0] != "here" for seat in link.seats):
            await self._acted(link)
            return
        # This comes with every key, and there is nothing to tell anyone.
        for seat in link.seats:
            self._attendance.mark_active(seat)
        self._wind_clocks()

    def update_for(self, link: TableLink) -> Update:
        state, game = self.state, self.state.game
        played = bool(link.seats) or not state.setup.humans
        return Update(
            position=state.position,
            seats=tuple(map(self._status, range(len(state.setup.seats)))),
            mine=link.seats,
            views={seat: game.view(seat) for seat in (None, *link.seats)} if game else {},
            match=state.match,
            scores=state.scores,
            draw=state.draw,
            missed=link.arrived[1] if link.arrived[0] == state.dealt else 0,
            covered_moves=link.covered_moves,
            record=game.to_record() if game and game.over and played else None,
            coach=state.setup.coach_allowed,
            code=state.code,
            public=state.public,
            may_start=self._may_start(link),
            watchers=sum(not other.seats for other in self.links) if state.code else 0,
            paused=self._paused,
            chat=self._chat.lines if self._chat else None,
            warning=self._warning,
        )

    async def _acted(self, link: TableLink) -> None:
        for seat in link.seats:
            self._attendance.mark_active(seat)
        self._carry_on()
        await self._bots_done()

    def _status(self, number: int) -> SeatStatus:
        seat = self.state.setup.seats[number]
        if not seat.is_human or seat.is_open:
            return SeatStatus(seat.name, seat.level, "open" if seat.is_open else "bot")
        return SeatStatus(seat.name, None, *self._attendance.status(number), number in self._ready)

    def _may_start(self, link: TableLink) -> bool:
        """The opener may; when they go, whoever has sat longest."""
        first = next((other for other in self.links if other.seats), None)
        return self.state.game is None and link is first

    def _carry_on(self) -> None:
        """Do whatever is due, then tell everyone."""
        if self._deal_is_due():
            self._deal()
        if self._bot_on_turn() and not self._bots:
            self._bots = asyncio.create_task(self._run_bots())
        self._wind_clocks()
        # A run of bot moves is told as one update, when it ends.
        if not self._bots:
            for link in self.links:
                link.tell(self.update_for(link))

    def _wind_clocks(self) -> None:
        game, humans = self.state.game, self.state.setup.humans
        if game and game.turn is not None:
            self._attendance.wind(humans, awaited=[game.turn])
        elif game:
            self._attendance.wind(humans, awaited=set(humans) - self._ready if self._ready else ())

    def _deal_is_due(self) -> bool:
        setup, game = self.state.setup, self.state.game
        if game is None:
            return not any(seat.is_open for seat in setup.seats)
        awaited = set(setup.humans) - self._attendance.covered
        return game.over and bool(awaited) and awaited <= self._ready

    def _deal(self) -> None:
        state = self.state
        if state.match.over:  # a rematch must not go on the record of someone who has gone
            for seat in self._attendance.covered - self._attendance.here:
                state.setup = state.setup.seated(seat, Seat(STAND_IN))
                self._attendance.covered.discard(seat)
                state.left.discard(seat)
        self._ready.clear()
        self._bot_moves.clear()
        state.deal()
        self._store()
        self._comings_and_goings(self)

    def _bot_on_turn(self) -> str | None:
        game = self.state.game
        if game is None or game.turn is None or self._paused:
            return None
        covered = game.turn in self._attendance.covered
        return STAND_IN if covered else self.state.setup.seats[game.turn].level

    async def _run_bots(self) -> None:
        try:
            await asyncio.sleep(0)  # an eager task factory would run this before `_bots` is set
            while level := self._bot_on_turn():
                state, game = self.state, self.state.game
                assert game and game.turn is not None
                self._bot_moves[game.turn] += 1
                # Seeded by the position, so that a resumed game goes as it would have.
                rng = dealing.randomness(state.setup.seed, "move", state.position)
                state.play(make_bot(level, rng.getrandbits(64)).choose(game.view(game.turn)))
                self._store()
                await asyncio.sleep(0)
        finally:
            self._bots = None
        self._carry_on()

    async def _bots_done(self) -> None:
        if self._bots:
            await asyncio.shield(self._bots)

    def _store(self) -> None:
        """Each save is the whole state, so the next good one makes up for any that fail."""
        if self.state.game is None:
            return
        try:
            self._save(self.state)
            self._warning = ""
        except StorageError as error:
            self._warning = str(error)
