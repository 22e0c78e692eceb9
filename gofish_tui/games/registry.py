"""Finds the game that a name, some rules or a record is of."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from gofish_tui.cardplay.interface import CardGame, Deal, GameRules
from gofish_tui.dealing import shuffled_deck

from .go_fish import GoFish

_GO_FISH = GoFish()

#: What ``--game`` takes.
GAME_NAMES = (*_GO_FISH.rule_sets,)
DEFAULT_RULES = _GO_FISH.rule_sets[GAME_NAMES[0]]


def game_named(name: str) -> CardGame:
    return _GO_FISH


def game_of(rules: GameRules) -> CardGame:
    return game_named(rules.game)


def rules_named(name: str) -> GameRules:
    return game_named(name).rule_sets[name]


def read_rules(options: Mapping[str, object]) -> GameRules:
    """From a record's ``rules``. Raises RulesError."""
    return _GO_FISH.read_rules(options)


def from_record(record: Mapping[str, Any]) -> Deal:
    """The position after a record's last move. Raises RecordError for a broken one."""
    return _GO_FISH.from_record(record)


def deal(rules: GameRules, players: Sequence[str], dealer: int, rng: Random) -> Deal:
    """Shuffle, cut and deal."""
    return game_of(rules).deal(rules, players, dealer, shuffled_deck(rules, rng))
