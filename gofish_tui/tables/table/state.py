"""The whole state of a table: its seats, its match, its deal and who is connected."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from gofish_tui.cardplay.dealer import DrawRound
from gofish_tui.cardplay.interface import Deal
from gofish_tui.cardplay.match import Match

from ..values.faces import faces_of
from ..values.history import Result
from ..values.identity import HOST_PLAYER_ID
from ..values.link import DealScore, TableTally
from ..values.setup import Seat, Setup
from .attendance import Attendance, SeatState
from .live import LiveState, Participant


@dataclass(slots=True)
class TableState:
    setup: Setup
    #: The code by which people join the table. None for a local game.
    code: str | None = None
    public: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    #: The current or latest deal. None until the first one.
    game: Deal | None = None
    #: How many deals there have been at this table, including rematches.
    deal_count: int = 0
    #: The cards drawn to choose the first dealer.
    draw: tuple[DrawRound, ...] = ()
    #: The finished deals of the current match.
    scores: tuple[DealScore, ...] = ()
    match: Match = field(init=False)
    #: The attendance of each seated player, by player id.
    attendance: dict[str, Attendance] = field(default_factory=dict)
    #: The people who gave up this deal or were removed from it, by seat number.
    former_players: dict[int, Seat] = field(default_factory=dict)
    #: Maps the id of each extra device that shares a player's seat to that player's id.
    player_by_device: dict[str, str] = field(default_factory=dict)
    #: How many moves have been undone at this table.
    takebacks: int = 0
    #: The name of the player who has paused the game, or "" if it is not paused.
    paused_by: str = ""

    #: The set-up that the table's opener chose for the next game, or None if it is unchanged.
    next_setup: Setup | None = None
    #: The id of the player who opened the table.
    opener_id: str | None = None
    #: The opener's network address. This table counts toward that address's quota.
    opener_address: str = ""
    #: The time at which each removed player may return. Each key is a player id, an address, or
    #: "ADDRESS NAME" with the name that the player connected with.
    barred_until: dict[str, float] = field(default_factory=dict)
    #: Deals played and won at this table, by player id or bot name. The JSON key for this field is
    #: "tonight".
    tallies: dict[str, TableTally] = field(default_factory=dict)
    #: When a player was last at the table.
    last_used: float = 0.0
    #: Why the table has closed. Empty while it is open.
    closed: str = ""
    live: LiveState = field(default_factory=LiveState)

    #: Results that the next save will add to the score log.
    results: list[Result] = field(default_factory=list)
    #: The revision of the stored row, or 0 if there is no row.
    revision: int = 0
    #: Whether the deal was rated for each player, by player id, when the table was last saved or
    #: loaded.
    stored_is_rated_by_player: dict[str, bool] | None = None
    #: The servers that had connections to the table when it was last saved.
    stored_servers: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        self.set_scores(self.scores)
        self.set_setup(self.setup)

    def set_scores(self, scores: tuple[DealScore, ...]) -> None:
        setup = self.setup
        deals = tuple(score.points for score in scores)
        self.scores = scores
        self.match = Match(setup.rules, len(setup.seats), setup.target, deals)

    def set_setup(self, setup: Setup) -> None:
        self.setup = setup
        self.attendance = {each: self.attendance.get(each) or Attendance() for each in self.players}
        self.player_by_device = {
            key: own for key, own in self.player_by_device.items() if own in self.attendance
        }

    def set_seat(self, number: int, seat: Seat) -> None:
        setup = self.setup.with_seat(number, seat)
        self.set_setup(setup if seat.is_open else setup.with_seat_filled(number, seat))
        if self.game:
            self.game.players = tuple(seat.name for seat in self.setup.seats)

    @property
    def faces(self) -> tuple[str, ...]:
        return faces_of((seat.name, seat.level, seat.portrait) for seat in self.setup.seats)

    def record(self, *, with_faces: bool = True) -> dict[str, Any]:
        """Return the deal's record, adding who had help, the card style and the portraits."""
        assert self.game
        record = self.game.to_record()
        if self.setup.deck != "standard":
            record["cards"] = self.setup.deck
        if helped := [number for number, each in self.people() if each.took_help]:
            record["helped"] = helped
        return {**record, "faces": list(self.faces)} if with_faces else record

    @property
    def position(self) -> tuple[int, int]:
        """The deal's number, and how many moves have been made in it.

        This is used to detect a move that arrives late or twice.
        """
        return self.deal_count, self.game.moves_made if self.game else 0

    @property
    def in_deal(self) -> bool:
        return self.game is not None and not self.game.over

    @property
    def last_scored_deal(self) -> int:
        """The number of the deal that the latest score belongs to."""
        return self.deal_count - self.in_deal

    @property
    def unfinished(self) -> bool:
        """Whether there is a game or a match to come back to."""
        return self.game is not None and not self.match.over

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(seat.player for seat in self.setup.seats if seat.player)

    @property
    def people_dealt_in(self) -> int:
        """How many people began this deal, including any who have since lost their seats."""
        return len(self.players) + len(self.former_players)

    @property
    def is_on_server(self) -> bool:
        """Whether the table is on a ``gofish serve`` server, rather than local or hosted."""
        return self.code is not None and self.opener_id != HOST_PLAYER_ID

    def people(self) -> Iterator[tuple[int, Attendance]]:
        """Yield the seat number and attendance of each seated person."""
        for number, seat in enumerate(self.setup.seats):
            if seat.player:
                yield number, self.attendance[seat.player]

    def seat_of(self, player: str) -> int | None:
        """Return the seat of a player, or of a device that was given a player's seat."""
        return self.setup.seat_of(self.player_by_device.get(player, player))

    def attendance_at(self, number: int) -> Attendance:
        return self.attendance[self.setup.seats[number].player or ""]

    def seats_of(self, participant: Participant) -> tuple[int, ...]:
        if participant.watching:
            return ()
        if participant.player is None:
            return self.setup.humans
        seat = self.setup.seat_of(participant.player)
        return () if seat is None else (seat,)

    @property
    def connected_seats(self) -> set[int]:
        """The seats whose people are connected."""
        return {seat for each in self.live.participants.values() for seat in self.seats_of(each)}

    @property
    def seats_played_by_bot(self) -> set[int]:
        """The seats that belong to people but are being played by a bot."""
        return {number for number, each in self.people() if each.is_played_by_bot}

    @property
    def gone_seats(self) -> set[int]:
        """The seats whose people are neither connected nor being waited for."""
        return {number for number, each in self.people() if each.has_gone}

    @property
    def seats_left_on_purpose(self) -> list[int]:
        """The seats whose people left on purpose."""
        return [number for number, each in self.people() if each.state is SeatState.LEFT]

    @property
    def paused(self) -> bool:
        """Whether play has stopped because no player is present.

        A game with only bots is paused while nobody is watching.
        """
        if not self.setup.humans:
            return not self.live.participants
        return not any(each.state is SeatState.HERE for _, each in self.people())
