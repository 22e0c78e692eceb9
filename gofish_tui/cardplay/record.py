"""Converts the record of one deal to and from JSON values."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from .cards import JOKERS, Card, read_card
from .errors import IllegalMove, RecordError, RulesError, quoted
from .interface import GameRules

_FORMAT_NAME = "gofish-record"
_VERSION = 1
FORMAT = f"{_FORMAT_NAME}/{_VERSION}"

T = TypeVar("T")
RulesT = TypeVar("RulesT", bound=GameRules)
MoveT = TypeVar("MoveT")


@dataclass(frozen=True)
class BaseRecord(ABC, Generic[RulesT, MoveT]):
    """Every game's record has the same keys. A subclass reads its own rules and moves."""

    rules: RulesT
    players: tuple[str, ...]
    dealer: int
    deck: tuple[Card, ...]
    moves: tuple[MoveT, ...]

    @staticmethod
    @abstractmethod
    def read_rules(options: Mapping[str, object]) -> RulesT:
        """Build the game's rules from a record's ``rules``. Raises RulesError."""

    @staticmethod
    @abstractmethod
    def read_move(text: object) -> MoveT:
        """Parse one of a record's moves. Raises IllegalMove."""

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "rules": self.rules.to_options(),
            "players": list(self.players),
            "dealer": self.dealer,
            "deck": " ".join(self.deck),
            "moves": [str(move) for move in self.moves],
        }

    @classmethod
    def from_json(cls, data: object) -> Self:
        """Parse and check a record. Whether its moves are legal is found only by playing them."""
        if not isinstance(data, Mapping):
            raise RecordError(f"a record is a JSON object, not {quoted(data)}")
        _check_format(_read_field(data, "format", str, "text"))
        players = _read_field(data, "players", list, "a list of names")
        if not all(isinstance(name, str) for name in players):
            raise RecordError(f'"players" must be a list of names, not {quoted(players)}')
        try:
            rules = cls.read_rules(
                _read_field(data, key="rules", kind=dict, expected="an object", default={})
            )
            rules.check_players(len(players))
        except RulesError as error:
            raise RecordError(str(error)) from None
        dealer = _read_field(data, "dealer", int, "a seat number")
        if not 0 <= dealer < len(players):
            last = len(players) - 1
            raise RecordError(f"the dealer must be a seat from 0 to {last}, not {quoted(dealer)}")
        deck = _read_deck(_read_field(data, "deck", str, "cards with spaces between"), rules)
        moves = cls._read_moves(_read_field(data, "moves", list, "a list"))
        return cls(rules=rules, players=tuple(players), dealer=dealer, deck=deck, moves=moves)

    @classmethod
    def _read_moves(cls, texts: list[Any]) -> tuple[MoveT, ...]:
        moves = []
        for number, text in enumerate(texts, 1):
            try:
                moves.append(cls.read_move(text))
            except IllegalMove as error:
                raise RecordError(f"move {number}: {error}") from None
        return tuple(moves)


def _read_field(
    data: Mapping[str, Any], key: str, kind: type[T], expected: str, default: T | None = None
) -> T:
    if key not in data and default is None:
        raise RecordError(f'the record has no "{key}"')
    value = data.get(key, default)
    if not isinstance(value, kind) or isinstance(value, bool):
        raise RecordError(f'"{key}" must be {expected}, not {quoted(value)}')
    return value


def _check_format(name: str) -> None:
    if name.strip().lower() == FORMAT:
        return
    family, _, version = name.lower().partition("/")
    if family == _FORMAT_NAME and version.isdecimal() and version.lstrip("0") not in ("", "1"):
        raise RecordError(f"{quoted(name)} is a newer format than {FORMAT}: upgrade gofish-tui")
    raise RecordError(f"the format is {quoted(name)}, not {FORMAT}")


def _read_deck(text: str, rules: GameRules) -> tuple[Card, ...]:
    deck = []
    known = frozenset(rules.deck)
    for word in text.split():
        card = read_card(word)
        if card is None:
            raise RecordError(f"{quoted(word)} in the deck is not a card")
        if card in JOKERS and card not in known:
            raise RecordError(f"the deck has the joker {card}, and {rules.title} uses none")
        if card not in known:
            raise RecordError(f"the deck has {card}, and the short deck runs from two to ten")
        deck.append(card)
    counts = Counter(deck)
    faults = [
        f"{card} is doubled" if count == 2 else f"{card} appears {count} times"
        for card, count in counts.items()
        if count > 1
    ]
    faults += [f"{card} is missing" for card in rules.deck if card not in counts]
    if faults:
        more = f", and {len(faults) - 4} more" if len(faults) > 4 else ""
        raise RecordError(f"in the deck of {len(deck)} cards, {', '.join(faults[:4])}{more}")
    return tuple(deck)
