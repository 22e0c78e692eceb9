"""What is chosen before the deal: the rules, who sits where, and the match target."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from gofish_tui import games
from gofish_tui.cardplay.characters import BOT_NAMES
from gofish_tui.cardplay.errors import RulesError
from gofish_tui.cardplay.interface import GameRules
from gofish_tui.text import MAX_NAME_LENGTH, clean_name

from .errors import Damaged, Refused
from .json_fields import read_field, read_object

MAX_MATCH_TARGET = 999
MIN_CLOCK_SECONDS = 10
MAX_CLOCK_SECONDS = 3600
DEFAULT_NAME = "Player"
#: In a game for teams, a person's partners have this level unless another is chosen.
PARTNER_LEVEL = "hard"
_CHILDRENS_OPTIONS_EXCEPT_REFILL = {"ranks": 9, "book_size": 2, "lucky_draw": "match"}
#: The rules of the children's preset. A player who draws to refill an empty hand loses that turn.
#: With that rule, a child who asks at random wins two games in three.
CHILDRENS_RULES = games.read_rules({**_CHILDRENS_OPTIONS_EXCEPT_REFILL, "after_refill": "pass"})

#: Which pictures the cards show. It has no effect on the rules.
Deck: TypeAlias = Literal["standard", "pictures"]
DECKS: tuple[Deck, ...] = get_args(Deck)


class Seat(NamedTuple):
    #: A bot's level, or None for a person.
    level: str | None = None
    name: str = ""
    #: The id of the player in this seat. None for a bot or an open seat.
    player: str | None = None
    portrait: str = ""
    #: Whether this is a bot in a seat meant for a person, who may still come and take it.
    stand_in: bool = False

    @property
    def is_human(self) -> bool:
        return self.level is None

    @property
    def is_open(self) -> bool:
        return self.is_human and self.player is None


class Occasion(NamedTuple):
    """Marks a deal as a daily deal, a ladder game or practice."""

    #: "daily", "ladder" or "practice".
    kind: str
    #: For a daily deal, or a practice game that replays one, the daily deal's date.
    day: str = ""
    #: For a ladder game, its rung, counting from 0.
    rung: int = 0
    #: Whether the player had already climbed past this rung of the ladder.
    again: bool = False

    @property
    def is_from_earlier_game(self) -> bool:
        """Whether this is a practice game that starts partway through an earlier game."""
        return self.kind == "practice" and not self.day


class Setup(NamedTuple):
    rules: GameRules = games.DEFAULT_RULES
    seats: tuple[Seat, ...] = (Seat(), Seat("medium"))
    #: The total that wins the match, or None for a single deal.
    target: int | None = None
    #: Allows hints and the memory panel even with other people at the table.
    coach: bool = False
    seed: int | None = None
    #: The seconds allowed for a move. None means the server's default, and 0 means no limit.
    clock: int | None = None
    occasion: Occasion | None = None
    deck: Deck = "standard"

    @property
    def humans(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.is_human)

    @property
    def is_daily(self) -> bool:
        return self.occasion is not None and self.occasion.kind == "daily"

    @property
    def is_practice(self) -> bool:
        return self.occasion is not None and self.occasion.kind == "practice"

    @property
    def has_teams(self) -> bool:
        return self.rules.team_size > 1

    @property
    def is_for_children(self) -> bool:
        return is_for_children(self.rules, self.deck)

    @property
    def stand_in_level(self) -> str:
        """The level of the bots that fill or take over people's seats.

        It is not a strong level, so that nobody gains by leaving a bot to play for them.
        """
        if self.has_teams:
            return PARTNER_LEVEL
        return "gentle" if self.is_for_children else "medium"

    @property
    def coach_allowed(self) -> bool:
        return not self.is_daily and (self.coach or len(self.humans) == 1)

    def seat_of(self, player: str) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.player == player), None)

    def check(self) -> None:
        """Raise Refused if this cannot be played."""
        try:
            self.rules.check_players(len(self.seats))
        except RulesError as error:
            raise Refused(str(error)) from None
        if self.target is not None and not 1 <= self.target <= MAX_MATCH_TARGET:
            raise Refused(f"A match target is from 1 to {MAX_MATCH_TARGET}")
        if self.clock and not MIN_CLOCK_SECONDS <= self.clock <= MAX_CLOCK_SECONDS:
            raise Refused(
                f"A turn clock is from {MIN_CLOCK_SECONDS} to {MAX_CLOCK_SECONDS} seconds"
            )
        if self.has_teams and self.deck != "standard":
            raise Refused(f"{self.rules.title} has no picture deck, since it needs the suits")
        names = [seat.name.casefold() for seat in self.seats]
        for seat in self.seats:
            if seat.level not in (None, *games.game_of(self.rules).levels):
                raise Refused(f"{self.rules.title} has no bot level {seat.level!r}")
            if seat.name and names.count(seat.name.casefold()) > 1:
                raise Refused(f"Two seats are both called {seat.name}")

    def with_seat(self, number: int, seat: Seat) -> "Setup":
        return self._replace(seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_seat_filled(self, number: int, seat: Seat, first_name_index: int = 0) -> "Setup":
        """Return a copy with this seat filled, renaming the player if their name is taken."""
        taken = [other.name for index, other in enumerate(self.seats) if index != number]
        choices = BOT_NAMES.get(seat.level or "") or [(seat.level or DEFAULT_NAME).capitalize()]
        start = first_name_index % len(choices)
        in_turn = [*choices[start:], *choices[:start]]
        if self.has_teams:  # six players are easier to follow if their initials differ
            initials = {name[:1].upper() for name in taken}
            in_turn.sort(key=lambda name: name[0] in initials)
        name = _unused_name([seat.name] if seat.name else in_turn, taken)
        return self.with_seat(number, seat._replace(name=name))

    def with_bots_named(self, first_name_index: int = 0) -> "Setup":
        """Give each unnamed bot a name from its level's list, starting at ``first_name_index``."""
        setup = self
        for number, seat in enumerate(self.seats):
            if not seat.is_human:
                setup = setup.with_seat_filled(number, seat, first_name_index)
        return setup

    def with_everyone_named(self, own_name: str) -> "Setup":
        """Name every seat of a local game.

        If the first person has no name, they get ``own_name``.
        """
        setup = self
        if own_name.casefold() in [seat.name.casefold() for seat in self.seats]:
            own_name = DEFAULT_NAME
        for order, number in enumerate(self.humans, 1):
            default = own_name if order == 1 else f"{DEFAULT_NAME} {order}"
            seat = self.seats[number]
            setup = setup.with_seat_filled(
                number, Seat(None, seat.name or default, portrait=seat.portrait)
            )
        return setup.with_bots_named()

    def for_settings(self) -> "Setup":
        """Return the set-up to store for next time, without its seed.

        The coach is turned off if only one person plays, so that an old choice cannot make later
        games unrated.
        """
        return self._replace(seed=None, coach=self.coach and len(self.humans) > 1)

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules.to_options(),
            "seats": [seat._asdict() for seat in self.seats],
            "target": self.target,
            "coach": self.coach,
            "seed": self.seed,
            "clock": self.clock,
            "occasion": self.occasion._asdict() if self.occasion else None,
            "deck": self.deck,
        }

    @staticmethod
    def from_json(data: object) -> "Setup":
        """Read what ``to_json`` wrote. Raises Damaged."""
        seats = [read_object(Seat, seat) for seat in read_field(data, "seats", list)]
        occasion = read_field(data, "occasion", dict, None)
        try:
            setup = Setup(
                rules=games.read_rules(read_field(data, "rules", dict)),
                seats=tuple(_with_distinct_names(seats)),
                target=read_field(data, "target", int, None),
                coach=read_field(data, "coach", bool),
                seed=read_field(data, "seed", int, None),
                clock=read_field(data, "clock", int, None),
                occasion=read_object(Occasion, occasion) if occasion else None,
                deck=read_deck(read_field(data, "deck", str, None)),
            )
            setup.check()
        except (Refused, RulesError) as error:
            raise Damaged(str(error)) from None
        return setup


def is_for_children(rules: GameRules, deck: Deck) -> bool:
    """Return whether the rules and deck match the children's preset.

    The ``after_refill`` rule is ignored.
    """
    return deck == "pictures" and rules.house_rules in (
        _CHILDRENS_OPTIONS_EXCEPT_REFILL,
        CHILDRENS_RULES.house_rules,
    )


def read_deck(stored: object) -> Deck:
    """Return the stored deck, or the standard one if it is missing or unknown."""
    return next((deck for deck in DECKS if deck == stored), DECKS[0])


def _with_distinct_names(seats: Iterable[Seat]) -> Iterator[Seat]:
    """Apply ``clean_name`` to each seat's name, and add a number to any duplicate."""
    taken: list[str] = []
    for seat in seats:
        name = clean_name(seat.name)
        taken.append(name and _unused_name([name], taken))
        yield seat._replace(name=taken[-1])


def _unused_name(choices: Iterable[str], taken: Iterable[str]) -> str:
    used = {name.casefold() for name in taken}
    names = list(choices)
    names += [
        f"{clean_name(names[0][: MAX_NAME_LENGTH - 2])} {number}"
        for number in range(2, len(used) + 2)
    ]
    return next(name for name in names if name.casefold() not in used)
