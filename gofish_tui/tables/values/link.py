"""The boundary between a table and a front end. Only plain values cross it."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from gofish_tui.cardplay.dealer import DrawRound
from gofish_tui.cardplay.interface import AnyMove, GameView
from gofish_tui.cardplay.match import Match

from .history import Unrated
from .setup import Deck, Occasion, Setup

#: How a seat is shown. ``away`` and ``idle`` count down to ``covered``, when a bot plays it.
Presence: TypeAlias = Literal["bot", "open", "here", "away", "idle", "covered"]

#: What a connection can ask a table for, subject to ``table.permissions``.
Request: TypeAlias = Literal[
    "start", "next_deal", "undo", "coach", "change_setup", "add_seat", "ask_for_seat", "say",
    "remove", "invite", "ask_for_own_seat", "pause", "cover",
]  # fmt: skip


class SeatStatus(NamedTuple):
    name: str
    level: str | None
    presence: Presence
    #: Seconds from this update until a bot covers for the player.
    seconds_left: float | None = None
    #: Whether the player has asked for the next deal.
    ready: bool = False
    #: The seat's portrait, which is unique at the table. Empty for an open seat.
    face: str = ""


class Person(NamedTuple):
    """Someone else at the table, who can be muted or removed."""

    id: str
    name: str
    role: Literal["playing", "waiting", "watching"]
    muted: bool = False


class SeatRequest(NamedTuple):
    """Someone's request to play, and what granting it would do."""

    #: The participant id of the person who asks.
    asker: str
    name: str
    #: What granting it does: gives them the seat that they had on another device, deals again with
    #: them included, or adds a seat for the next game.
    wish: Literal["own seat", "new deal", "next game"]
    #: For "own seat", the name of the player in that seat.
    seat: str = ""


class ChatLine(NamedTuple):
    number: int
    #: The speaker's ``Person.id``.
    speaker: str
    name: str
    text: str


class DealScore(NamedTuple):
    """A finished deal, by seat. Points beyond the books are bonuses."""

    points: tuple[int, ...]
    books: tuple[int, ...]


class TableTally(NamedTuple):
    """How many deals one player has played and won at this table."""

    name: str
    played: int = 0
    won: int = 0


class Update(NamedTuple):
    """Everything that one connection is allowed to know about its table, at one moment."""

    #: The deal's number, and how many moves have been made in it.
    position: tuple[int, int]
    seats: tuple[SeatStatus, ...]
    #: The seats played from this connection: several at a shared keyboard, none for a watcher.
    #: They can change from one deal to the next.
    own_seats: tuple[int, ...]
    #: A view for each of those seats, and under None the public one. Empty before the deal.
    views: Mapping[int | None, GameView]
    match: Match
    scores: tuple[DealScore, ...] = ()
    draw: tuple[DrawRound, ...] = ()
    #: How many of this deal's events happened before this connection joined.
    missed_events: int = 0
    #: How many moves a bot had made for this player when they connected, since their last own move.
    covered_moves: int = 0
    #: The deal's record. It is given only to those who played, once the deal is over.
    record: Mapping[str, Any] | None = None
    #: Set for a daily deal, a ladder game or practice.
    occasion: Occasion | None = None
    deck: Deck = "standard"
    #: What this connection may not ask for now, and why.
    refusals: Mapping[Request, str] = {}
    #: Whether the table was opened with hints and the memory panel for everyone.
    open_coach: bool = False
    #: Whether the deck comes from ``host --seed``, so that the host could know every card.
    seeded: bool = False
    #: Why this deal is not rated for this connection's seat, if it is not.
    unrated: Unrated | None = None
    #: Those of this connection's seats that have had help in this deal.
    helped: tuple[int, ...] = ()
    #: Whether help now would make the deal unrated. Later help only stops the rating rising.
    help_is_early: bool = False
    #: Whether the deal that has ended was a step up the ladder.
    climbed: bool = False
    #: How long the game is kept once everyone has gone. None is for ever.
    expiry_seconds: float | None = None
    #: How many moves have been taken back at this table. When it grows, the history shrinks.
    takebacks: int = 0
    code: str | None = None
    public: bool = False
    #: Seconds for a move, or 0 where no clock runs.
    clock: int = 0
    #: Whether this connection may remove people, and between games change the set-up.
    is_opener: bool = False
    #: Whether this connection is waiting for a seat, which it can take between deals.
    waiting: bool = False
    #: Whether this connection is waiting, but no seat will be free for it.
    is_seatless: bool = False
    #: If this connection has asked for a seat as its own, the name of the player in it.
    claimed_seat: str = ""
    #: The request that ``add_seat`` would grant.
    seat_request: SeatRequest | None = None
    #: The next deal's set-up, with its seats named. None during a deal.
    upcoming: Setup | None = None
    #: Each player's tally at this table, most wins first.
    tonight: tuple[TableTally, ...] = ()
    others: tuple[Person, ...] = ()
    watchers: int = 0
    #: Whether play has stopped because no player is present.
    paused: bool = False
    #: The name of whoever has stopped the clock for everyone, if anyone has.
    paused_by: str = ""
    #: What was said since this player came, except by those muted. None where there is no chat.
    chat: tuple[ChatLine, ...] | None = None
    #: The table's latest announcement, as (sequence number, text).
    notice: tuple[int, str] = (0, "")
    #: Why the game is not being saved, if it is not.
    warning: str = ""
    #: Why this link has ended, if it has.
    closed: str = ""

    @property
    def deal(self) -> int:
        return self.position[0]

    @property
    def people(self) -> int:
        return sum(seat.level is None for seat in self.seats)

    @property
    def rated(self) -> bool:
        return bool(self.views and self.own_seats) and self.unrated is None

    @property
    def over(self) -> bool:
        return bool(self.views) and self.views[None].over

    @property
    def deal_in_match(self) -> int:
        return len(self.scores) + (not self.over)

    def may(self, request: Request) -> bool:
        return request not in self.refusals

    @property
    def is_covered_by_bot(self) -> bool:
        """Whether a bot covers for this connection, so that a key should call ``mark_active``."""
        return any(self.seats[seat].presence == "covered" for seat in self.own_seats)


class Link(Protocol):
    """One connection to a table. Requests raise Refused, and change nothing when they do."""

    @property
    def latest(self) -> Update: ...

    async def changed(self) -> Update:
        """Wait until there is an update that the caller has not had yet, and return it."""

    async def play(self, position: tuple[int, int], move: AnyMove) -> None:
        """Make a move. Returns when the bots have replied and all is saved."""

    async def undo(self) -> None:
        """Take back the last move that a person made, and the bots' replies."""

    async def start(self) -> None:
        """Fill the open seats with bots, and deal."""

    async def next_deal(self) -> None:
        """Ask for the next deal or a rematch. It comes when everyone here has asked."""

    async def change_setup(self, setup: Setup) -> None:
        """Change the next game's set-up. Those who are seated keep seats, and the rest are open."""

    async def swap_seats(self, first: int, second: int) -> None:
        """For the next game, have whoever is in these seats change places, and so teams."""

    async def add_seat(self) -> None:
        """Grant the seat request in the latest update."""

    async def ask_for_seat(self) -> None:
        """As a watcher: take a seat when one is free between deals."""

    async def ask_for_own_seat(self, person: str) -> None:
        """Ask for that person's seat, as the same player on another device."""

    async def pause(self, paused: bool) -> None:
        """Pause or resume. While paused, no clock runs and no bot covers for anyone."""

    async def cover(self) -> None:
        """Have a bot play for those who are away, until they are back."""

    async def set_name_and_portrait(self, name: str, portrait: str) -> None:
        """Change how this player appears at the table."""

    async def say(self, text: str) -> None: ...

    async def mute(self, person: str, muted: bool) -> None: ...

    async def remove(self, person: str) -> None: ...

    async def use_coach(self, seat: int) -> None:
        """Call before showing a hint or the memory panel, so that the score log can tell."""

    async def mark_active(self) -> None:
        """Take the seat back from a bot that covers it. No clock is reset."""

    async def close(self, *, leaving: bool = False) -> None:
        """Disconnect. The seat is held, unless ``leaving`` hands it to a bot at once."""
