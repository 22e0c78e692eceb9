"""The rules of Classic, Deluxe and Split, each a value of the type ``Rules``."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from gofish_tui.cardplay.cards import JOKER, JOKERS, RANKS, STANDARD_DECK, SUITS, Card, Rank
from gofish_tui.cardplay.errors import RulesError, quoted

MIN_PLAYERS = 2

#: Each house rule's values, the default first.
HOUSE_RULES: Mapping[str, tuple[str | int, ...]] = {
    "lucky_draw": ("book", "match", "never"),
    "book_size": (4, 2),
    "next_turn": ("left", "asked"),
    "refill": (1, 5),
    "ranks": (13, 9),
    "ending": ("books", "out"),
    "after_refill": ("ask", "pass"),
}
#: The house rules whose field in ``Rules`` has another name.
_FIELD_BY_HOUSE_RULE = {"ranks": "rank_count"}


@dataclass(frozen=True, slots=True)
class Rules:
    """The settings in which the games, and their house rules, differ from one another."""

    #: The game's name, such as "classic".
    game: str
    #: The size of a dealt hand with two players, with three, and so on up to the most allowed.
    hand_sizes: tuple[int, ...]
    book_size: int
    #: How many ranks the deck has, from the two upwards, besides any jokers.
    rank_count: int = 13
    jokers: bool = False
    takes_house_rules: bool = False
    #: Whether a turn is exactly one ask or one draw, as in Split. A miss then draws nothing.
    ask_or_draw: bool = False
    #: Whether a player who draws the rank that they just asked for may ask again: only if the card
    #: completes a book ("book"), always ("match"), or never ("never").
    lucky_draw: Literal["book", "match", "never"] = "never"
    #: Who plays after a miss: the player on the left, or the one who was asked.
    next_turn: Literal["left", "asked"] = "left"
    #: How many cards a player draws when their hand is empty.
    refill: int = 0
    #: Whether an empty hand is refilled at once, without waiting for its player's turn.
    refill_at_once: bool = False
    #: Whether a player who has drawn a new hand goes on to ask, or loses the turn.
    after_refill: Literal["ask", "pass"] = "ask"
    #: Extra points for a book of jokers, and for a player's second book of one rank.
    joker_bonus: int = 0
    repeat_bonus: int = 0
    #: The number of books that wins the deal at once. With None, every card is played out.
    books_to_win: int | None = None
    #: With "out", the deal ends as soon as a player empties their hand by laying down a book.
    ending: Literal["books", "out"] = "books"
    #: Whether a match adds up points, or deals won.
    match_score_unit: Literal["points", "deals"] = "points"

    @property
    def title(self) -> str:
        return self.game.capitalize()

    @property
    def team_size(self) -> int:
        return 1

    @property
    def min_players(self) -> int:
        return MIN_PLAYERS

    @property
    def max_players(self) -> int:
        return MIN_PLAYERS + len(self.hand_sizes) - 1

    @property
    def deck(self) -> tuple[Card, ...]:
        cards = STANDARD_DECK[: self.rank_count * len(SUITS)]
        return cards + JOKERS if self.jokers else cards

    @property
    def ranks(self) -> str:
        ranks = RANKS[: self.rank_count]
        return ranks + JOKER if self.jokers else ranks

    @property
    def total_books(self) -> int:
        joker_books = len(JOKERS) // self.book_size if self.jokers else 0
        return self.rank_count * (len(SUITS) // self.book_size) + joker_books

    @property
    def leaves_dead_cards(self) -> bool:
        return len(SUITS) % self.book_size != 0

    @property
    def house_rules(self) -> dict[str, str | int]:
        """The house rules that differ from the default."""
        if not self.takes_house_rules:
            return {}
        chosen = {key: self.house_rule(key) for key in HOUSE_RULES}
        return {key: value for key, value in chosen.items() if value != HOUSE_RULES[key][0]}

    def house_rule(self, key: str) -> str | int:
        """Return the current value of the house rule with this key in ``HOUSE_RULES``."""
        value: str | int = getattr(self, _FIELD_BY_HOUSE_RULE.get(key, key))
        return value

    def copies(self, rank: Rank) -> int:
        if rank not in self.ranks:
            return 0
        return len(JOKERS) if rank == JOKER else len(SUITS)

    def hand_size(self, players: int) -> int:
        return self.hand_sizes[players - MIN_PLAYERS]

    def check_players(self, players: int) -> None:
        if not MIN_PLAYERS <= players <= self.max_players:
            raise RulesError(
                f"{self.title} is for {MIN_PLAYERS} to {self.max_players} players, not {players}"
            )

    def to_options(self) -> dict[str, str | int]:
        return {"game": self.game, **self.house_rules}

    @staticmethod
    def from_options(options: Mapping[str, object]) -> "Rules":
        """Build rules from the keys of a record's ``rules``."""
        rules = GAMES[str(_read_choice("game", options.get("game", CLASSIC.game), tuple(GAMES)))]
        changes: dict[str, Any] = {}
        for key, value in options.items():
            if key == "game":
                continue
            if key not in HOUSE_RULES:
                raise RulesError(f"unknown rule {quoted(key)}")
            if not rules.takes_house_rules:
                raise RulesError(f"{key} is a house rule of {CLASSIC.title}, not of {rules.title}")
            changes[_FIELD_BY_HOUSE_RULE.get(key, key)] = _read_choice(key, value, HOUSE_RULES[key])
        return replace(rules, **changes) if changes else rules


def _read_choice(key: str, value: object, allowed: tuple[str | int, ...]) -> str | int:
    wanted = value.strip().lower() if isinstance(value, str) else value
    for choice in allowed:
        # The type check stops True from matching 1.
        if type(wanted) is type(choice) and wanted == choice:
            return choice
    raise RulesError(f"{key} must be one of {', '.join(map(str, allowed))}; not {quoted(value)}")


CLASSIC = Rules(
    "classic",
    hand_sizes=(7, 7, 5, 5),
    book_size=4,
    takes_house_rules=True,
    lucky_draw="book",
    refill=1,
)
DELUXE = Rules(
    "deluxe",
    hand_sizes=(7, 7, 7, 7),
    book_size=2,
    jokers=True,
    lucky_draw="match",
    refill=7,
    refill_at_once=True,
    joker_bonus=1,
    repeat_bonus=1,
)
SPLIT = Rules(
    "split",
    hand_sizes=(7, 7, 7),
    book_size=3,
    ask_or_draw=True,
    books_to_win=3,
    match_score_unit="deals",
)
GAMES: Mapping[str, Rules] = {rules.game: rules for rules in (CLASSIC, DELUXE, SPLIT)}
