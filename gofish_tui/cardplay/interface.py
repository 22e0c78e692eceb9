"""All that a table, the lobby, storage and the servers may know of a game."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any, Literal, Protocol, Self, TypeAlias

from .cards import Card

#: Each game has its own types of move. ``str`` gives a move as a record writes it.
AnyMove: TypeAlias = Any


class GameRules(Protocol):
    """A value: equal rules make the same game."""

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
        """1 where each plays alone. Otherwise teammates sit at every other seat."""

    @property
    def match_counts(self) -> Literal["points", "deals"]: ...

    @property
    def takes_house_rules(self) -> bool: ...

    @property
    def house_rules(self) -> Mapping[str, str | int]:
        """Those that differ from the default."""

    def check_players(self, players: int) -> None:
        """Raises RulesError."""

    def to_options(self) -> dict[str, str | int]:
        """As a record's ``rules``."""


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
        """By seat: its score without any bonus."""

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
        """Where in the history each move begins."""

    @property
    def movers(self) -> list[int]:
        """The seat that made each move."""

    @property
    def legal_moves(self) -> Sequence[AnyMove]: ...

    def fault(self, move: AnyMove) -> Enum | None:
        """Why this seat could not make the move on its turn, if it could not."""

    def at(self, events: int) -> Self:
        """This view as it was after the first ``events`` of its history."""


class Deal(Protocol):
    """The whole truth about one deal. Hand out views of it, never the deal itself."""

    #: The names, which change when someone else takes a seat.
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
        """For the seat on turn. Takes a move or its text, and raises IllegalMove."""

    def position(self) -> dict[str, Any]:
        """Every hand and score, as ``gofish replay --json`` prints them."""

    def to_record(self) -> dict[str, Any]: ...


class Chooser(Protocol):
    """A bot."""

    def choose(self, view: Any) -> AnyMove:
        """The move for the view's seat, which must be on turn."""


class CardGame(Protocol):
    """A family of rule sets that share an engine and bots."""

    @property
    def rule_sets(self) -> Mapping[str, GameRules]:
        """By name, each without house rules."""

    @property
    def levels(self) -> tuple[str, ...]:
        """Those of its bots, weakest first."""

    @property
    def yardsticks(self) -> tuple[str, ...]:
        """The bots that are only for measuring the others."""

    def read_rules(self, options: Mapping[str, object]) -> GameRules:
        """From a record's ``rules``. Raises RulesError."""

    def deal(
        self, rules: GameRules, players: Sequence[str], dealer: int, deck: Sequence[Card]
    ) -> Deal: ...

    def from_record(self, record: Mapping[str, Any]) -> Deal:
        """The position after its last move. Raises RecordError."""

    def make_bot(self, level: str, seed: int | None, character: str = "") -> Chooser:
        """A level or a yardstick. A ``character`` has its own habits, where the game has any."""

    def is_rated(self, rules: GameRules) -> bool:
        """Whether its bots have ratings that hold under these rules."""

    def bot_rating(self, game: str, level: str) -> tuple[float, float]:
        """The mean and the deviation, for a rule set that is rated."""
