"""Implements the ``CardGame`` interface for Classic, Deluxe and Split."""

from collections.abc import Mapping, Sequence
from typing import Any

from gofish_tui.bots import LEVELS, Bot, anchors, make_bot
from gofish_tui.bots.habits import make_character
from gofish_tui.cardplay.cards import Card
from gofish_tui.cardplay.characters import PAR_LEVEL
from gofish_tui.cardplay.interface import GameRules
from gofish_tui.engine import GAMES, Game, Rules


class GoFish:
    rule_sets = GAMES
    levels = LEVELS
    reference_bots = ("greedy", "bsd", "steady")

    def read_rules(self, options: Mapping[str, object]) -> Rules:
        return Rules.from_options(options)

    def deal(
        self, rules: GameRules, players: Sequence[str], dealer: int, deck: Sequence[Card]
    ) -> Game:
        assert isinstance(rules, Rules)
        return Game(rules, players, dealer, deck)

    def from_record(self, record: Mapping[str, Any]) -> Game:
        return Game.from_record(record)

    def make_bot(self, level: str, seed: int | None, character: str = "") -> Bot:
        # The expert and the reference bots are imported late, so that games without them start
        # sooner.
        if level == PAR_LEVEL:
            from gofish_tui.bots.expert import Expert

            return Expert(seed=seed)
        if level in self.reference_bots:
            from gofish_tui.bots.simulation import make_player

            return make_player(level, seed)
        return make_character(character, level, seed) if character else make_bot(level, seed)

    def is_rated(self, rules: GameRules) -> bool:
        return isinstance(rules, Rules) and anchors.ratings_are_valid(rules)

    def bot_rating(self, game: str, level: str) -> tuple[float, float]:
        return anchors.RATING_MEANS[game][level], anchors.RATING_DEVIATION
