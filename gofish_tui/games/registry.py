"""Finds the game that a name, some rules or a record is of."""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import Any

from gofish_tui.cardplay.errors import RecordError, RulesError, quoted
from gofish_tui.cardplay.interface import CardGame, Deal, GameRules
from gofish_tui.dealing import shuffled_deck

from .go_fish import GoFish

_GO_FISH = GoFish()

LITERATURE = "literature"
#: What ``--game`` takes.
GAME_NAMES = (*_GO_FISH.rule_sets, LITERATURE)
DEFAULT_RULES = _GO_FISH.rule_sets[GAME_NAMES[0]]


@cache
def _literature() -> CardGame:
    from .literature import Literature  # a game of Go Fish starts sooner without it

    return Literature()


def game_named(name: str) -> CardGame:
    return _literature() if name == LITERATURE else _GO_FISH


def game_of(rules: GameRules) -> CardGame:
    return game_named(rules.game)


def rules_named(name: str) -> GameRules:
    return game_named(name).rule_sets[name]


def read_rules(options: Mapping[str, object]) -> GameRules:
    """From a record's ``rules``. Raises RulesError."""
    return _game_for(options).read_rules(options)


def from_record(record: Mapping[str, Any]) -> Deal:
    """The position after a record's last move. Raises RecordError for a broken one."""
    return game_in(record).from_record(record)


def game_in(record: object) -> CardGame:
    """The game that should read a record, and say what is wrong with it if it is broken."""
    options = record.get("rules") if isinstance(record, Mapping) else None
    try:
        return _game_for(options) if isinstance(options, Mapping) else _GO_FISH
    except RulesError as error:
        raise RecordError(str(error)) from None


def _game_for(options: Mapping[str, object]) -> CardGame:
    given = options.get("game", DEFAULT_RULES.game)
    name = given.strip().lower() if isinstance(given, str) else None
    if name not in GAME_NAMES:
        raise RulesError(f"game must be one of {', '.join(GAME_NAMES)}; not {quoted(given)}")
    return game_named(name)


def is_literature(record: Mapping[str, Any]) -> bool:
    return game_in(record) is not _GO_FISH


def title_of(name: str) -> str:
    """For a name that has been stored, which may be a later release's."""
    return name.capitalize() if name in GAME_NAMES else "?"


def are_teammates(name: str, seat: int, other: int) -> bool:
    """In the game of that name. A seat is its own teammate."""
    has_teams = name in GAME_NAMES and rules_named(name).team_size > 1
    return seat % 2 == other % 2 if has_teams else seat == other


def deal(rules: GameRules, players: Sequence[str], dealer: int, rng: Random) -> Deal:
    """Shuffle, cut and deal."""
    return game_of(rules).deal(rules, players, dealer, shuffled_deck(rules, rng))
