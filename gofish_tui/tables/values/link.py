"""The boundary between a table and a front end. Only plain values cross it."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from gofish_tui.engine import DrawRound, Match, Move, View

from .history import Unrated
from .setup import Deck, Occasion, Setup

#: ``away`` and ``idle`` count down to ``covered``, in which a bot plays the seat.
Presence: TypeAlias = Literal["bot", "open", "here", "away", "idle", "covered"]

Request: TypeAlias = Literal[
    "start", "next_deal", "undo", "coach", "change_setup", "add_seat", "ask_for_seat", "say",
    "remove", "invite", "ask_for_own_seat", "pause", "cover",
]  # fmt: skip


class SeatStatus(NamedTuple):
    name: str
    level: str | None
    presence: Presence
    #: Until a bot covers, from the moment of this update.
    seconds_left: float | None = None
    #: Has asked for the next deal.
    ready: bool = False
    #: Nobody else at the table has it. Empty for an open seat.
    face: str = ""


class Person(NamedTuple):
    """Someone else at the table, who can be muted or removed."""

    id: str
    name: str
    role: Literal["playing", "waiting", "watching"]
    muted: bool = False


class Knock(NamedTuple):
    """Someone's request to play, and what granting it would do."""

    #: The id of their connection.
    asker: str
    name: str
    #: They take the seat that they had on another device; or the cards are dealt again with
    #: them; or a seat is added for the next game.
    wish: Literal["own seat", "new deal", "next game"]
    #: The name at that seat.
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


class Tonight(NamedTuple):
    """One player's deals at this table."""

    name: str
    played: int = 0
    won: int = 0


class Update(NamedTuple):
    """The table as one connection may know it."""

    #: The deal, and the moves made in it.
    position: tuple[int, int]
    seats: tuple[SeatStatus, ...]
    #: The seats played from this connection: several at a shared keyboard, none for a watcher.
    #: They can change from one deal to the next.
    mine: tuple[int, ...]
    #: A view for each of those seats, and under None the public one. Empty before the deal.
    views: Mapping[int | None, View]
    match: Match
    scores: tuple[DealScore, ...] = ()
    draw: tuple[DrawRound, ...] = ()
    #: How many of this deal's events happened before this connection came.
    missed: int = 0
    #: How many moves a bot had made for its seats by then, since their player's last.
    covered_moves: int = 0
    #: Only for those who played, and only once the deal is over.
    record: Mapping[str, Any] | None = None
    #: Its par is withheld until the deal is over.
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
    #: Whether help now would leave the deal unrated. Later help only gives up any gain.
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
    #: Whether it has no seat yet, and will take one that is free between deals.
    waiting: bool = False
    #: Whether it waits, and no seat will be free.
    is_seatless: bool = False
    #: The name at the seat that it has asked for as its own, if it has.
    claimed_seat: str = ""
    #: The request that ``add_seat`` would grant.
    knock: Knock | None = None
    #: Before a deal and after it: the next one's set-up, with its seats named.
    upcoming: Setup | None = None
    #: Most wins first.
    tonight: tuple[Tonight, ...] = ()
    others: tuple[Person, ...] = ()
    watchers: int = 0
    #: Whether no player is there.
    paused: bool = False
    #: The name of whoever has stopped the clock for everyone, if anyone has.
    paused_by: str = ""
    #: What was said since this player came, except by those muted. None where there is no chat.
    chat: tuple[ChatLine, ...] | None = None
    #: The latest word from the table itself, after a number that grows with each.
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
        return bool(self.views and self.mine) and self.unrated is None

    @property
    def over(self) -> bool:
        return bool(self.views) and self.views[None].over

    @property
    def deal_in_match(self) -> int:
        return len(self.scores) + (not self.over)

    def may(self, request: Request) -> bool:
        return request not in self.refusals

    @property
    def wants_key(self) -> bool:
        """Whether a bot covers for this connection, so that a key should call ``mark_active``."""
        return any(self.seats[seat].presence == "covered" for seat in self.mine)


class Link(Protocol):
    """One connection to a table. Requests raise Refused, and change nothing when they do."""

    @property
    def latest(self) -> Update: ...

    async def changed(self) -> Update:
        """Wait for an update that this call has not returned yet."""

    async def play(self, position: tuple[int, int], move: Move) -> None:
        """Make a move. Returns when the bots have replied and all is saved."""

    async def undo(self) -> None:
        """Take back the last move that a person made, and the bots' replies."""

    async def start(self) -> None:
        """Fill the open seats with bots, and deal."""

    async def next_deal(self) -> None:
        """Ask for the next deal or a rematch. It comes when everyone here has asked."""

    async def change_setup(self, setup: Setup) -> None:
        """For the next game. Those seated keep seats, and the other people's seats are open."""

    async def add_seat(self) -> None:
        """Grant the latest update's knock."""

    async def ask_for_seat(self) -> None:
        """As a watcher: take a seat when one is free between deals."""

    async def ask_for_own_seat(self, person: str) -> None:
        """Ask for that person's seat, as the same player on another device."""

    async def pause(self, paused: bool) -> None:
        """Stop every clock and keep every seat from the bots, or go on."""

    async def cover(self) -> None:
        """Have a bot play for those who are away, until they are back."""

    async def introduce(self, name: str, portrait: str) -> None:
        """Be known by this name and portrait from now on."""

    async def say(self, text: str) -> None: ...

    async def mute(self, person: str, muted: bool) -> None: ...

    async def remove(self, person: str) -> None: ...

    async def use_coach(self, seat: int) -> None:
        """Call before showing a hint or the memory panel, so that the score log can tell."""

    async def mark_active(self) -> None:
        """Take the seat back from a bot that covers it. No clock is reset."""

    async def close(self, *, leaving: bool = False) -> None:
        """Hang up. The seat is held, unless ``leaving`` hands it to a bot at once."""
