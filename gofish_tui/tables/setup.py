"""What is chosen before the deal: the rules, who sits where, and the match target."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from gofish_tui.bots import BOT_NAMES, LEVELS
from gofish_tui.engine import CLASSIC, Rules, RulesError
from gofish_tui.text import MAX_NAME, clean_name

from .errors import Refused

MAX_TARGET = 999
DEFAULT_NAME = "Player"


@dataclass(frozen=True, slots=True)
class Seat:
    #: A bot's level, or None for a person.
    level: str | None = None
    name: str = ""
    #: Whose seat this is, in the score log's terms. None for a bot or a seat still open.
    player: str | None = None

    @property
    def is_human(self) -> bool:
        return self.level is None

    @property
    def is_open(self) -> bool:
        return self.is_human and self.player is None


@dataclass(frozen=True, slots=True)
class Setup:
    rules: Rules = CLASSIC
    seats: tuple[Seat, ...] = (Seat(), Seat("medium"))
    target: int | None = None
    #: Allows hints and the memory panel even with other people at the table.
    coach: bool = False
    seed: int | None = None

    @property
    def humans(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.is_human)

    @property
    def coach_allowed(self) -> bool:
        return self.coach or len(self.humans) == 1

    def check(self) -> None:
        """Raise Refused if this cannot be played."""
        try:
            self.rules.check_players(len(self.seats))
        except RulesError as error:
            raise Refused(str(error)) from None
        if self.target is not None and not 1 <= self.target <= MAX_TARGET:
            raise Refused(f"A match target is from 1 to {MAX_TARGET}")
        names = [seat.name.casefold() for seat in self.seats]
        for seat in self.seats:
            if seat.level not in (None, *LEVELS):
                raise Refused(f"There is no bot level {seat.level!r}")
            if seat.name and names.count(seat.name.casefold()) > 1:
                raise Refused(f"Two seats are both called {seat.name}")

    def with_seat(self, number: int, seat: Seat) -> "Setup":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def seated(self, number: int, seat: Seat) -> "Setup":
        """Put someone in a seat, under a name that nobody else at the table has."""
        taken = [other.name for index, other in enumerate(self.seats) if index != number]
        choices = BOT_NAMES.get(seat.level or "") or [(seat.level or DEFAULT_NAME).capitalize()]
        name = _unused_name([seat.name] if seat.name else choices, taken)
        return self.with_seat(number, replace(seat, name=name))

    def with_bots_named(self) -> "Setup":
        setup = self
        for number, seat in enumerate(self.seats):
            if not seat.is_human:
                setup = setup.seated(number, seat)
        return setup

    def with_everyone_named(self, own_name: str) -> "Setup":
        """For one keyboard: the first person is the player, unless named otherwise."""
        setup = self
        if own_name.casefold() in [seat.name.casefold() for seat in self.seats]:
            own_name = DEFAULT_NAME
        for order, number in enumerate(self.humans, 1):
            default = own_name if order == 1 else f"{DEFAULT_NAME} {order}"
            setup = setup.seated(number, Seat(None, self.seats[number].name or default))
        return setup.with_bots_named()

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules.to_options(),
            "seats": [asdict(seat) for seat in self.seats],
            "target": self.target,
            "coach": self.coach,
            "seed": self.seed,
        }

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Setup":
        seats = tuple(
            Seat(seat["level"], clean_name(seat["name"]), seat["player"]) for seat in data["seats"]
        )
        rules = Rules.from_options(data["rules"])
        setup = Setup(rules, seats, data["target"], bool(data["coach"]), data["seed"])
        setup.check()
        return setup


def _unused_name(choices: Iterable[str], taken: Iterable[str]) -> str:
    used = {name.casefold() for name in taken}
    names = list(choices)
    names += [f"{names[0][: MAX_NAME - 2]} {number}" for number in range(2, len(used) + 2)]
    return next(name for name in names if name.casefold() not in used)
