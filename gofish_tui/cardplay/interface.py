"""The protocols through which tables, the lobby, storage and the servers use any game."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any, Literal, Protocol, Self, TypeAlias

from .cards import Card

#: A move in any game. Calling ``str`` on a move gives the text that a record stores.
AnyMove: TypeAlias = Any


class GameRules(Protocol):
    """The rules of one game, as an immutable value that can be compared with ``==``."""

    @property
    def game(self) -> str:
        """The name that ``--game`` and records use."""

    @property
    def title(self) -> str: ...

    @property
    def deck(self) -> tuple[Card, ...]: ...

    @property
    def min_players(self) -> int: ...

    @property
    def max_players(self) -> int: ...

    @property
    def team_size(self) -> int:
        """The players in a team, or 1 without teams. Teammates sit in alternate seats."""

    @property
    def match_score_unit(self) -> Literal["points", "deals"]: ...

    @property
    def takes_house_rules(self) -> bool: ...

    @property
    def house_rules(self) -> Mapping[str, str | int]:
        """The house rules whose values differ from the default."""

    def check_players(self, players: int) -> None:
        """Raise RulesError unless this many players can play."""

    def to_options(self) -> dict[str, str | int]:
        """Return the rules in the form that a record stores under ``rules``."""


class GameView(Protocol):
    """The public history, and one seat's own cards. A watcher has no seat and no cards."""

    @property
    def rules(self) -> GameRules: ...

    @property
    def seat(self) -> int | None: ...

    @property
    def players(self) -> tuple[str, ...]: ...

    @property
    def hand(self) -> tuple[Card, ...]: ...

    @property
    def hand_sizes(self) -> tuple[int, ...]: ...

    @property
    def scores(self) -> tuple[int, ...]: ...

    @property
    def books_won(self) -> tuple[int, ...]:
        """Each seat's score without any bonus points."""

    @property
    def turn(self) -> int | None: ...

    @property
    def over(self) -> bool: ...

    @property
    def winners(self) -> tuple[int, ...]: ...

    @property
    def history(self) -> Sequence[object]: ...

    @property
    def decisions(self) -> list[int]:
        """The history index of each move's first event."""

    @property
    def movers(self) -> list[int]:
        """The seat that made each move."""

    @property
    def legal_moves(self) -> Sequence[AnyMove]: ...

    def fault(self, move: AnyMove) -> Enum | None:
        """Return why the move would be illegal on this seat's turn, or None if it is legal."""

    def at(self, events: int) -> Self:
        """Return this view as it was after this many events of its history."""


class Deal(Protocol):
    """The full state of a deal, hidden cards included. Players get only views of it."""

    #: The players' names, which change when someone else takes a seat.
    players: tuple[str, ...]

    @property
    def rules(self) -> GameRules: ...

    @property
    def dealer(self) -> int: ...

    @property
    def turn(self) -> int | None: ...

    @property
    def over(self) -> bool: ...

    @property
    def scores(self) -> tuple[int, ...]: ...

    @property
    def winners(self) -> tuple[int, ...]: ...

    @property
    def moves_made(self) -> int: ...

    def view(self, seat: int | None) -> GameView: ...

    def play(self, move: AnyMove) -> object:
        """Make a move, which may be given as text, for the seat on turn. Raises IllegalMove."""

    def position(self) -> dict[str, Any]:
        """Return every hand and score, as ``gofish replay --json`` prints them."""

    def to_record(self) -> dict[str, Any]: ...


class Chooser(Protocol):
    """Anything that chooses moves, such as a bot."""

    def choose(self, view: Any) -> AnyMove:
        """Return a move for the view's seat. It must be that seat's turn."""


class CardGame(Protocol):
    """A family of rule sets that share an engine and bots."""

    @property
    def rule_sets(self) -> Mapping[str, GameRules]:
        """The game's rule sets by name, each without house rules."""

    @property
    def levels(self) -> tuple[str, ...]:
        """The difficulty levels of the game's bots, weakest first."""

    @property
    def reference_bots(self) -> tuple[str, ...]:
        """The names of the reference bots, which exist only to measure the levels against."""

    def read_rules(self, options: Mapping[str, object]) -> GameRules:
        """Build rules from a record's ``rules``. Raises RulesError."""

    def deal(
        self, rules: GameRules, players: Sequence[str], dealer: int, deck: Sequence[Card]
    ) -> Deal: ...

    def from_record(self, record: Mapping[str, Any]) -> Deal:
        """Return the deal as it stands after the record's last move. Raises RecordError."""

    def make_bot(self, level: str, seed: int | None, character: str = "") -> Chooser:
        """Make a bot, given a difficulty level or the name of a reference bot.

        If ``character`` names a character with a habit, the bot gets that habit.
        """

    def is_rated(self, rules: GameRules) -> bool:
        """Return whether the bots' fixed ratings are valid under these rules."""

    def bot_rating(self, game: str, level: str) -> tuple[float, float]:
        """Return the mean and the deviation of a level's rating in a rated rule set."""
