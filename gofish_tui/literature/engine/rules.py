"""Literature's rules, as the ``GameRules`` value that tables and records expect."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from gofish_tui.cardplay.cards import JOKERS, STANDARD_DECK, Card
from gofish_tui.cardplay.errors import RulesError, quoted

from .teams import SEATS, team_of

SETS_TO_WIN = 5


@dataclass(frozen=True, slots=True)
class Rules:
    """Literature has no options, so all values of this type are equal."""

    @property
    def game(self) -> str:
        return "literature"

    @property
    def title(self) -> str:
        return "Literature"

    @property
    def deck(self) -> tuple[Card, ...]:
        return STANDARD_DECK + JOKERS

    @property
    def min_players(self) -> int:
        return len(SEATS)

    @property
    def max_players(self) -> int:
        return len(SEATS)

    @property
    def team_size(self) -> int:
        return len(team_of(0))

    @property
    def match_score_unit(self) -> Literal["points", "deals"]:
        return "deals"

    @property
    def takes_house_rules(self) -> bool:
        return False

    @property
    def house_rules(self) -> dict[str, str | int]:
        return {}

    def check_players(self, players: int) -> None:
        if players != len(SEATS):
            raise RulesError(f"{self.title} is for {len(SEATS)} players, not {players}")

    def to_options(self) -> dict[str, str | int]:
        return {"game": self.game}

    @staticmethod
    def from_options(options: Mapping[str, object]) -> "Rules":
        """Build rules from the keys of a record's ``rules``."""
        game = options.get("game")
        if not isinstance(game, str) or game.strip().lower() != LITERATURE.game:
            raise RulesError(f"game must be {LITERATURE.game}, not {quoted(game)}")
        for key in options:
            if key != "game":
                raise RulesError(f"{LITERATURE.title} has no house rules: leave out {quoted(key)}")
        return LITERATURE


LITERATURE = Rules()
