"""The part of a deal that every game's engine shares: its players, its moves and its record."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Self

from .cards import Card
from .errors import IllegalMove, RecordError
from .interface import Chooser, Deal
from .record import BaseRecord, MoveT, RulesT


class BaseDeal(ABC, Generic[RulesT, MoveT]):
    """The base class of a deal.

    A subclass deals the cards, and updates the moves, turn and winners.
    """

    record_type: type[BaseRecord[RulesT, MoveT]]

    def __init__(
        self, rules: RulesT, players: Sequence[str], dealer: int, deck: Sequence[Card]
    ) -> None:
        rules.check_players(len(players))
        self.rules = rules
        self.players = tuple(players)
        self.dealer = dealer
        self._deck = tuple(deck)
        self._moves: list[MoveT] = []
        self._turn: int | None = None
        self._winners: tuple[int, ...] = ()

    @abstractmethod
    def play(self, move: MoveT | str) -> object: ...

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        """Return the deal as it stands after the record's last move. Raises RecordError."""
        parsed = cls.record_type.from_json(record)
        game = cls(parsed.rules, parsed.players, parsed.dealer, parsed.deck)
        for number, move in enumerate(parsed.moves, 1):
            try:
                game.play(move)
            except IllegalMove as error:
                whose = "" if game.turn is None else f"it is seat {game.turn}'s turn, and "
                raise RecordError(f"move {number} ({move}) is illegal: {whose}{error}") from None
        return game

    def to_record(self) -> dict[str, Any]:
        record = self.record_type(
            rules=self.rules,
            players=self.players,
            dealer=self.dealer,
            deck=self._deck,
            moves=tuple(self._moves),
        )
        return record.to_json()

    @property
    def over(self) -> bool:
        return self._turn is None

    @property
    def turn(self) -> int | None:
        return self._turn

    @property
    def winners(self) -> tuple[int, ...]:
        return self._winners

    @property
    def moves_made(self) -> int:
        return len(self._moves)


def play_out(game: Deal, bots: Sequence[Chooser]) -> None:
    """Play the deal to its end, with one bot for each seat."""
    while (seat := game.turn) is not None:
        game.play(bots[seat].choose(game.view(seat)))
