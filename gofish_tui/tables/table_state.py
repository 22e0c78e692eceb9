"""Everything about a table that outlives the process: its seats, its match and its deal."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gofish_tui import dealing
from gofish_tui.engine import DrawRound, Game, Match, Move

from .errors import StorageError
from .settings import MALFORMED
from .setup import Setup


@dataclass(frozen=True, slots=True)
class DealScore:
    """A finished deal, by seat. Points beyond the books are bonuses."""

    points: tuple[int, ...]
    books: tuple[int, ...]


@dataclass(slots=True)
class TableState:
    setup: Setup
    code: str | None = None
    public: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    #: None until the first deal.
    game: Game | None = None
    #: Counts every deal at this table, rematches too.
    dealt: int = 0
    draw: tuple[DrawRound, ...] = ()
    #: The finished deals of the current match.
    scores: tuple[DealScore, ...] = ()
    #: Seats that have used the coach in this deal.
    coached: set[int] = field(default_factory=set)
    #: Seats whose people got up on purpose.
    left: set[int] = field(default_factory=set)

    @property
    def match(self) -> Match:
        deals = tuple(score.points for score in self.scores)
        return Match(self.setup.rules, len(self.setup.seats), self.setup.target, deals)

    @property
    def position(self) -> tuple[int, int]:
        """Names this position and no other, so that a late or doubled move can be told."""
        return self.dealt, self.game.moves_made if self.game else 0

    @property
    def moment(self) -> tuple[int, int]:
        """The deal, and the length of its history."""
        return self.dealt, len(self.game.view(None).history) if self.game else 0

    def seat_of(self, player: str) -> int | None:
        seats = enumerate(self.setup.seats)
        return next((number for number, seat in seats if seat.player == player), None)

    def deal(self) -> None:
        setup, count = self.setup, len(self.setup.seats)
        rng = dealing.randomness(setup.seed, "deal", self.dealt)
        if self.game is None:
            dealer, self.draw = dealing.choose_dealer(setup.rules, count, rng)
        else:
            dealer, self.draw = (self.game.dealer + 1) % count, ()
        if self.match.over:
            self.scores = ()
        self.game = dealing.deal(setup.rules, [seat.name for seat in setup.seats], dealer, rng)
        self.dealt += 1
        self.coached = set()

    def play(self, move: Move) -> None:
        assert self.game
        self.game.play(move)
        if self.game.over:
            owners = [book.seat for book in self.game.view(None).books]
            books = tuple(owners.count(seat) for seat in range(len(self.setup.seats)))
            self.scores += (DealScore(self.game.scores, books),)

    def to_json(self) -> dict[str, Any]:
        assert self.game
        return {
            "setup": self.setup.to_json(),
            "code": self.code,
            "public": self.public,
            "record": self.game.to_record(),
            "dealt": self.dealt,
            "draw": self.draw,
            "scores": [{"points": score.points, "books": score.books} for score in self.scores],
            "coached": sorted(self.coached),
            "left": sorted(self.left),
        }

    @staticmethod
    def from_json(table_id: str, data: Mapping[str, Any]) -> "TableState":
        try:
            setup, game = Setup.from_json(data["setup"]), Game.from_record(data["record"])
            if (game.rules, game.players) != (setup.rules, tuple(s.name for s in setup.seats)):
                raise ValueError("its deal does not fit its seats")
            seats = range(len(setup.seats))

            def by_seat(numbers: list[int]) -> tuple[int, ...]:
                return tuple(int(numbers[seat]) for seat in seats)

            return TableState(
                setup,
                data["code"],
                bool(data["public"]),
                table_id,
                game,
                int(data["dealt"]),
                tuple(
                    tuple((seats[seat], _card(card, game)) for seat, card in cards)
                    for cards in data["draw"]
                ),
                tuple(DealScore(by_seat(s["points"]), by_seat(s["books"])) for s in data["scores"]),
                {seats[seat] for seat in data["coached"]},
                {seats[seat] for seat in data["left"]},
            )
        except MALFORMED as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise StorageError(f"This saved game is damaged: {cause}") from None


def _card(card: str, game: Game) -> str:
    if card not in game.rules.deck:
        raise ValueError("its draw for dealer has an unknown card")
    return card
