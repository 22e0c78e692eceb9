"""All that there is to know about a table: its seats, its match, its deal and its company."""

import secrets
from dataclasses import dataclass, field

from gofish_tui.engine import DrawRound, Game, Match

from ..values.history import Result
from ..values.link import DealScore, Tonight
from ..values.setup import Seat, Setup
from .live import LiveState, Participant


@dataclass(slots=True)
class TableState:
    setup: Setup
    #: None for a local game.
    code: str | None = None
    public: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    #: None until the first deal.
    game: Game | None = None
    #: Counts every deal at this table, rematches too.
    dealt: int = 0
    draw: tuple[DrawRound, ...] = ()
    #: The finished deals of the current match.
    scores: tuple[DealScore, ...] = ()
    match: Match = field(init=False)

    # In this deal: seats that used the coach, took back a move, or whose player was removed.
    coached: set[int] = field(default_factory=set)
    undid: set[int] = field(default_factory=set)
    removed: set[int] = field(default_factory=set)
    #: Who had each seat that was given up for good in this deal.
    forfeited: dict[int, Seat] = field(default_factory=dict)
    #: Seats whose people went from this deal while another person stayed, and have not come back.
    walked_out: set[int] = field(default_factory=set)
    takebacks: int = 0

    #: Seats whose people got up on purpose, in that order. They may come back.
    left: list[int] = field(default_factory=list)
    #: The opener's set-up for the next game, if it is to change.
    plan: Setup | None = None
    opener: str | None = None
    #: The opener's network address, whose share of the server this table uses.
    address: str = ""
    #: Until when each removed player, or ``Guest.mark``, is kept out.
    barred: dict[str, float] = field(default_factory=dict)
    #: By player, or for a bot, by name.
    tonight: dict[str, Tonight] = field(default_factory=dict)
    #: Whether the last person went of their own accord, rather than with the server.
    deserted: bool = False
    #: When a player was last here.
    used: float = 0.0
    #: Why the table is no more, once it is.
    closed: str = ""
    live: LiveState = field(default_factory=LiveState)

    #: Results that the next save will enter.
    results: list[Result] = field(default_factory=list)
    #: The store's own notes: the row's revision, or 0 with no row; its players and servers.
    revision: int = 0
    stored_players: tuple[str, ...] | None = None
    stored_servers: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        self.set_scores(self.scores)

    def set_scores(self, scores: tuple[DealScore, ...]) -> None:
        setup, deals = self.setup, tuple(score.points for score in scores)
        self.scores, self.match = scores, Match(setup.rules, len(setup.seats), setup.target, deals)

    def set_seat(self, number: int, seat: Seat) -> None:
        self.setup = self.setup.with_seat(number, seat)
        if not seat.is_open:
            self.setup = self.setup.seated(number, seat)
        if self.game:
            self.game.players = tuple(seat.name for seat in self.setup.seats)

    @property
    def position(self) -> tuple[int, int]:
        """Names this position, so that a late or doubled move can be told."""
        return self.dealt, self.game.moves_made if self.game else 0

    @property
    def in_deal(self) -> bool:
        return self.game is not None and not self.game.over

    @property
    def last_scored(self) -> int:
        """The deal that the last of the scores is of."""
        return self.dealt - self.in_deal

    @property
    def unfinished(self) -> bool:
        """Whether there is a game or a match to come back to."""
        return self.game is not None and not self.match.over

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(seat.player for seat in self.setup.seats if seat.player)

    def seats_of(self, participant: Participant) -> tuple[int, ...]:
        if participant.watching:
            return ()
        if participant.player is None:
            return self.setup.humans
        seat = self.setup.seat_of(participant.player)
        return () if seat is None else (seat,)

    @property
    def here(self) -> set[int]:
        return {
            seat
            for participant in self.live.participants.values()
            for seat in self.seats_of(participant)
        }

    @property
    def covered(self) -> set[int]:
        """The people's seats that a bot is playing."""
        seats, timed_out = self.setup.seats, self.live.timed_out
        return {*self.left, *(n for n, seat in enumerate(seats) if seat.player in timed_out)}

    @property
    def gone(self) -> set[int]:
        """The seats whose people have left, or dropped out and not come back in time."""
        return self.covered - self.here

    @property
    def paused(self) -> bool:
        return not (self.here - self.covered if self.setup.humans else self.live.participants)
