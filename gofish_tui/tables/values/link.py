"""The protocol between a table and a front end, and the plain values that it carries."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from gofish_tui.cardplay.dealer import DrawRound
from gofish_tui.cardplay.interface import AnyMove, GameView
from gofish_tui.cardplay.match import Match

from .history import Unrated
from .setup import Deck, Occasion, Setup

#: A seat's status, as shown to players. An "away" or "idle" seat becomes "covered" when its time
#: runs out, which means that a bot plays it.
Presence: TypeAlias = Literal["bot", "open", "here", "away", "idle", "covered"]

#: What a connection can ask a table for, subject to ``table.permissions``.
Request: TypeAlias = Literal[
    "start", "next_deal", "undo", "coach", "change_setup", "add_seat", "ask_for_seat", "say",
    "remove", "invite", "ask_for_own_seat", "pause", "cover",
]  # fmt: skip


class SeatStatus(NamedTuple):
    name: str
    #: A bot's level, or None for a person.
    level: str | None
    presence: Presence
    #: The seconds from this update until a bot takes over from the player, or None if no clock is
    #: running.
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

    #: The participant id of the person who wants a seat.
    asker: str
    name: str
    #: What granting the request would do: move the person's seat here from another device, deal the
    #: cards again to include them, or add a seat for the next game.
    effect_if_granted: Literal["own seat", "new deal", "next game"]
    #: For "own seat", the name of the player in that seat.
    seat: str = ""


class ChatLine(NamedTuple):
    number: int
    #: The speaker's ``Person.id``.
    speaker: str
    name: str
    text: str


class DealScore(NamedTuple):
    """Each seat's points and books in a finished deal. Any points beyond the books are bonuses."""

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
    #: The view of each seat in ``own_seats``, and the public view under the key None. Empty before
    #: the first deal.
    views: Mapping[int | None, GameView]
    match: Match
    #: The finished deals of the current match.
    scores: tuple[DealScore, ...] = ()
    #: The cards drawn to choose the first dealer.
    draw: tuple[DrawRound, ...] = ()
    #: How many of this deal's events happened before this connection joined.
    missed_events: int = 0
    #: How many moves a bot made for this player, from the player's last move until they
    #: reconnected.
    moves_made_by_bot: int = 0
    #: The deal's record. It is given only to those who played, once the deal is over.
    record: Mapping[str, Any] | None = None
    #: Set for a daily deal, a ladder game or practice.
    occasion: Occasion | None = None
    deck: Deck = "standard"
    #: The requests that this connection may not make now, each with the reason.
    refusals: Mapping[Request, str] = {}
    #: Whether the table was opened with hints and the memory panel for everyone.
    coach_for_everyone: bool = False
    #: Whether the deck comes from ``host --seed``, so that the host could know every card.
    seeded: bool = False
    #: Why this deal is not rated for this connection's seat, if it is not.
    unrated: Unrated | None = None
    #: Those of this connection's seats that have had help in this deal.
    helped_seats: tuple[int, ...] = ()
    #: Whether taking help now would make the deal unrated. Later in the deal, help only stops the
    #: rating from rising.
    help_would_unrate: bool = False
    #: Whether the player moved up the ladder by winning the deal that has just ended.
    climbed_ladder: bool = False
    #: How long the game is kept once everyone has gone, or None if it is kept for ever.
    expiry_seconds: float | None = None
    #: How many moves have been undone at this table. A front end must redraw when this changes.
    takebacks: int = 0
    code: str | None = None
    public: bool = False
    #: The seconds allowed for a move, or 0 if moves are not timed.
    clock: int = 0
    #: Whether this connection may remove people, and between games change the set-up.
    is_opener: bool = False
    #: Whether this connection is waiting for a seat, which it can take between deals.
    waiting: bool = False
    #: Whether this connection is waiting for a seat, but none will be free.
    waits_without_vacancy: bool = False
    #: The name on the seat that this connection has asked to take back from another device, if any.
    claimed_seat: str = ""
    #: The request that ``add_seat`` would grant.
    seat_request: SeatRequest | None = None
    #: The next deal's set-up, with its seats named. None during a deal.
    next_setup: Setup | None = None
    #: Each player's tally at this table, most wins first.
    tallies: tuple[TableTally, ...] = ()
    others: tuple[Person, ...] = ()
    watcher_count: int = 0
    #: Whether play has stopped because no player is present.
    paused: bool = False
    #: The name of the player who has paused the game, or "" if it is not paused.
    paused_by: str = ""
    #: The chat since this player arrived, without the people they have muted. None if chat is off.
    chat: tuple[ChatLine, ...] | None = None
    #: The table's latest announcement, as (sequence number, text).
    notice: tuple[int, str] = (0, "")
    #: The reason that the game is not being saved, or "" if it is being saved.
    warning: str = ""
    #: Why this connection to the table has ended, or "" if it is still open.
    closed: str = ""

    @property
    def deal(self) -> int:
        return self.position[0]

    @property
    def human_seat_count(self) -> int:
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
        """Whether a bot is playing this connection's seat.

        Any key should then call ``mark_active``.
        """
        return any(self.seats[seat].presence == "covered" for seat in self.own_seats)


class Link(Protocol):
    """One connection to a table. Requests raise Refused, and change nothing when they do."""

    @property
    def latest(self) -> Update: ...

    async def wait_for_update(self) -> Update:
        """Wait until there is an update that the caller has not had yet, and return it."""

    async def play(self, position: tuple[int, int], move: AnyMove) -> None:
        """Make a move. Returns once the bots have made their moves and the game is saved."""

    async def undo(self) -> None:
        """Take back the last move that a person made, and the bots' replies."""

    async def start(self) -> None:
        """Fill the open seats with bots, and deal."""

    async def next_deal(self) -> None:
        """Ask for the next deal or a rematch. It starts once all the players have asked."""

    async def change_setup(self, setup: Setup) -> None:
        """Change the next game's set-up.

        Players who are already seated keep a seat. Any other seats for people are left open.
        """

    async def swap_seats(self, first: int, second: int) -> None:
        """Swap the occupants of these two seats for the next game, which may change the teams."""

    async def add_seat(self) -> None:
        """Grant the request for a seat that is in ``latest.seat_request``."""

    async def ask_for_seat(self) -> None:
        """Ask, as a watcher, to be given a seat when one is free between deals."""

    async def ask_to_move_seat_here(self, person: str) -> None:
        """Ask for ``person``'s seat, claiming to be that player on a different device."""

    async def pause(self, paused: bool) -> None:
        """Pause or resume. While paused, no clock runs and no bot takes over from anyone."""

    async def let_bots_play_for_absent(self) -> None:
        """Have bots play for the disconnected players until they return."""

    async def set_name_and_portrait(self, name: str, portrait: str) -> None:
        """Change how this player appears at the table."""

    async def say(self, text: str) -> None: ...

    async def mute(self, person: str, muted: bool) -> None: ...

    async def remove(self, person: str) -> None: ...

    async def use_coach(self, seat: int) -> None:
        """Record that a seat is getting help.

        Call this before showing a hint or the memory panel.
        """

    async def mark_active(self) -> None:
        """Take this player's seat back from the bot that is playing it. No clock is reset."""

    async def close(self, *, leaving: bool = False) -> None:
        """Disconnect.

        If ``leaving`` is true, a bot takes over at once. Otherwise the seat is held.
        """
