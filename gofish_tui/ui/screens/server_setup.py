"""A server's set-up forms, for opening a table and for changing its game."""

from typing import Any

from textual.binding import Binding
from textual.widget import Widget

from gofish_tui.model.table import TableModel
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.sessions.remote import RemoteSession
from gofish_tui.tables.values.setup import Seat, Setup

from ..messages import JoinedTable
from ..widgets.choice import Choice
from .setup import SetupScreen


class _TableSetup(SetupScreen):
    """The set-up form for a server, where other people join from their own devices."""

    ASKS_FOR_OTHER_PLAYERS_NAMES = False

    def __init__(self, session: PlayerSession, setup: Setup) -> None:
        clocks = [(None, "usual"), *((n, f"{n} s") for n in (15, 30, 60, 180)), (0, "off")]
        note = "Time for a move before a bot covers. It can be off at a private table."
        self._clock_choice = Choice("Turn clock", clocks, setup.clock, note, id="clock")
        super().__init__(session, setup)

    def extra_form_rows(self) -> list[Widget]:
        return [self._clock_choice]

    def show_setup(self) -> None:
        super().show_setup()
        self._clock_choice.display = len(self.setup.humans) > 1


class ServerSetup(_TableSetup):
    session: RemoteSession

    def __init__(self, session: RemoteSession, setup: Setup) -> None:
        note = "A public table is listed in the lobby. A private one needs its code."
        self._public_choice = Choice("Table", ((False, "private"), (True, "public")), False, note)
        super().__init__(session, setup)
        if len(setup.humans) > 1:
            self.HEADING = "Open a table"
            self.SUBMIT_LABEL = "Open the table"

    def extra_form_rows(self) -> list[Widget]:
        return [self._public_choice, *super().extra_form_rows()]

    async def start(self) -> None:
        link = await self.session.open(self.setup, public=self._public_choice.value)
        self.post_message(JoinedTable(link))


class ChangeGameScreen(_TableSetup):
    HEADING = "Change the game"
    SUBMIT_LABEL = "Change it"
    BINDINGS = [Binding("enter", "start", "change it", priority=True)]

    def __init__(self, model: TableModel[Any]) -> None:
        upcoming = model.update.next_setup
        assert upcoming
        # A bot that is only standing in for an absent person is shown as that person's seat.
        seats = tuple(Seat() if seat.stand_in else Seat(seat.level) for seat in upcoming.seats)
        self._model = model
        self._names = [seat.name if seat.player else "" for seat in upcoming.seats]
        super().__init__(model.session, upcoming._replace(seats=seats))

    def is_seat_open(self, number: int) -> bool:
        return number in self.setup.humans

    def new_seat(self) -> Seat:
        return Seat()

    def show_setup(self) -> None:
        super().show_setup()
        for row, name in zip(self._seat_rows, self._names, strict=False):
            if name and row.seat.is_human:
                row.show(row.seat, name, is_open=False, fixed=True)

    async def start(self) -> None:
        await self._model.change_setup(self.setup)
        if self.is_active:
            self.dismiss()
