"""Implements the ``CardGame`` interface for Literature."""

from collections.abc import Mapping, Sequence
from typing import Any

from gofish_tui.cardplay.cards import Card
from gofish_tui.cardplay.interface import GameRules
from gofish_tui.literature.bots import LEVELS, YARDSTICKS, Player, make_player
from gofish_tui.literature.engine import LITERATURE, Game, Rules


class Literature:
    rule_sets = {LITERATURE.game: LITERATURE}
    levels = LEVELS
    reference_bots = YARDSTICKS

    def read_rules(self, options: Mapping[str, object]) -> Rules:
        return Rules.from_options(options)

    def deal(
        self, rules: GameRules, players: Sequence[str], dealer: int, deck: Sequence[Card]
    ) -> Game:
        return Game(LITERATURE, players, dealer, deck)

    def from_record(self, record: Mapping[str, Any]) -> Game:
        return Game.from_record(record)

    def make_bot(self, level: str, seed: int | None, character: str = "") -> Player:
        return make_player(level, seed)

    def is_rated(self, rules: GameRules) -> bool:
        return False

    def bot_rating(self, game: str, level: str) -> tuple[float, float]:
        raise LookupError("Literature has no ratings")
