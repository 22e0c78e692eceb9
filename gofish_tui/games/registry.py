"""Looks up a game by its name, its rules or one of its records."""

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
#: The values that ``--game`` accepts.
GAME_NAMES = (*_GO_FISH.rule_sets, LITERATURE)
DEFAULT_RULES = _GO_FISH.rule_sets[GAME_NAMES[0]]


@cache
def _literature() -> CardGame:
    from .literature import Literature  # imported late, so that Go Fish starts sooner

    return Literature()


def game_named(name: str) -> CardGame:
    return _literature() if name == LITERATURE else _GO_FISH


def game_of(rules: GameRules) -> CardGame:
    return game_named(rules.game)


def rules_named(name: str) -> GameRules:
    return game_named(name).rule_sets[name]


def read_rules(options: Mapping[str, object]) -> GameRules:
    """Build rules from a record's ``rules``. Raises RulesError."""
    return _game_for_options(options).read_rules(options)


def from_record(record: Mapping[str, Any]) -> Deal:
    """Return the deal as it stands after the record's last move. Raises RecordError."""
    return _game_for_record(record).from_record(record)


def _game_for_record(record: object) -> CardGame:
    """Return the game that a record names. A malformed record goes to Go Fish, which rejects it."""
    options = record.get("rules") if isinstance(record, Mapping) else None
    try:
        return _game_for_options(options) if isinstance(options, Mapping) else _GO_FISH
    except RulesError as error:
        raise RecordError(str(error)) from None


def _game_for_options(options: Mapping[str, object]) -> CardGame:
    given = options.get("game", DEFAULT_RULES.game)
    name = given.strip().lower() if isinstance(given, str) else None
    if name not in GAME_NAMES:
        raise RulesError(f"game must be one of {', '.join(GAME_NAMES)}; not {quoted(given)}")
    return game_named(name)


def is_literature(record: Mapping[str, Any]) -> bool:
    return _game_for_record(record) is not _GO_FISH


def title_of(name: str) -> str:
    """Return the title for a stored game name, or "?" for a name from a later release."""
    return name.capitalize() if name in GAME_NAMES else "?"


def are_teammates(name: str, seat: int, other: int) -> bool:
    """Return whether two seats are on one team in the named game. A seat is its own teammate."""
    has_teams = name in GAME_NAMES and rules_named(name).team_size > 1
    return seat % 2 == other % 2 if has_teams else seat == other


def deal(rules: GameRules, players: Sequence[str], dealer: int, rng: Random) -> Deal:
    """Shuffle, cut and deal."""
    return game_of(rules).deal(rules, players, dealer, shuffled_deck(rules, rng))
