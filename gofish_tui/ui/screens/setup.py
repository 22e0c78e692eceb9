"""Choosing the game, the seats and the house rules, on one screen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gofish_tui.bots import LEVELS
from gofish_tui.engine import GAMES, HOUSE_RULES, Rules
from gofish_tui.engine.rules import MIN_PLAYERS
from gofish_tui.tables.errors import Refused
from gofish_tui.tables.remote import RemoteSession
from gofish_tui.tables.setup import MAX_TARGET, Seat, Setup
from gofish_tui.text import MAX_NAME
from gofish_tui.words.rulebook import HOUSE_RULE_NAMES, HOUSE_RULE_WORDS, pitch

from ..art.spans import CHIP, pad
from ..rows import LABEL_WIDTH, Choice, Field, Row, plain
from ..widgets.bars import BACK, QUIT, Key
from .listing import ListScreen
from .settings import speed_row

_COUNTS = range(MIN_PLAYERS, max(rules.max_players for rules in GAMES.values()) + 1)
_KINDS = (None, *LEVELS)
_KIND_NOTES = {
    "easy": "Asks at random. A small child can beat it.",
    "medium": "Remembers the last few turns.",
    "hard": "Remembers everything.",
    "expert": "Remembers everything, and plays the odds. No bot sees hidden cards.",
}


class SetupScreen(ListScreen):
    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self._setup = setup
        #: Kept while another game is chosen, in case the player comes back to Classic.
        self._house_rules = setup.rules.house_rules
        self._public = True

    @property
    def _on_server(self) -> bool:
        return isinstance(self.session, RemoteSession)

    @property
    def _opens_table(self) -> bool:
        return self._on_server and len(self._setup.humans) > 1

    def rows(self, width: int) -> Sequence[Row]:
        setup, rules = self._setup, self._setup.rules
        games = Choice(
            [r.title for r in GAMES.values()], list(GAMES).index(rules.game), self._set_game
        )
        counts = Choice([str(n) for n in _COUNTS], _COUNTS.index(len(setup.seats)), self._set_count)
        rows = [
            Row(plain("Game"), note=pitch(rules), choice=games),
            Row(
                plain("Players"),
                note=f"{rules.title} is for 2 to {rules.max_players}.",
                choice=counts,
            ),
            *map(self._seat_row, range(len(setup.seats))),
            *map(self._house_row, HOUSE_RULES),
            self._match_row(),
            speed_row(self.gofish),
            *self._company_rows(),
        ]
        rows = [replace(row, subject=row.label) for row in rows]
        go = " Open the table " if self._opens_table else " Deal! "
        return [
            *rows,
            Row(),
            Row([(go, CHIP), ("  Enter, from any row", "soft")], self._start, subject="deal"),
        ]

    def top_line(self) -> str:
        return "Open a table" if self._opens_table else "New game"

    def keys(self) -> tuple[Key, ...]:
        reminders = Key("↑↓", "move", worth=1), Key("←→", "change", worth=3)
        return *reminders, Key("enter", "start", "enter", 8), BACK, QUIT

    def note(self) -> tuple[str, str]:
        try:
            self._setup.check()
        except Refused as refusal:
            return f"{refusal}.", "bad bold"
        return super().note()

    def _seat_row(self, number: int) -> Row:
        setup, seat = self._setup, self._setup.seats[number]
        kinds = Choice(
            [kind or "person" for kind in _KINDS],
            _KINDS.index(seat.level),
            lambda order: self._set_seat(number, replace(seat, level=_KINDS[order])),
        )
        label = plain(f"  Seat {number + 1}")
        if self._on_server and number in setup.humans[1:]:
            field = Field("", "open seat", 0, lambda _: None)
            return Row(label, note="A friend joins this seat.", choice=kinds, field=field)
        default = setup.with_everyone_named(self.session.settings.name).seats[number].name
        field = Field(
            seat.name,
            default,
            MAX_NAME,
            lambda name: self._set_seat(number, replace(seat, name=name)),
        )
        people = "Several people pass the keyboard." * (not self._on_server)
        note = _KIND_NOTES.get(seat.level or "", people)
        return Row(
            label, note=f"{note} Type to change the name.".strip(), choice=kinds, field=field
        )

    def _house_row(self, key: str) -> Row:
        name, values, words = HOUSE_RULE_NAMES[key], HOUSE_RULES[key], HOUSE_RULE_WORDS[key]
        if not self._setup.rules.takes_house_rules:
            return Row(plain(pad(name, LABEL_WIDTH) + " Classic only", "soft"))

        def choose(order: int) -> None:
            self._house_rules[key] = values[order]
            self._setup = replace(self._setup, rules=self._with_house_rules(self._setup.rules))

        value = getattr(self._setup.rules, key)
        choice = Choice([words[option][0] for option in values], values.index(value), choose)
        return Row(plain(name), note=words[value][2], choice=choice)

    def _match_row(self) -> Row:
        rules, target = self._setup.rules, self._setup.target
        unit = "points" if rules.match_counts == "points" else "deals won"
        presets = (2, 3, 5) if rules.match_counts == "deals" else (20, 50, 100)
        targets = [None, *sorted({*presets, target or presets[0]})]

        def set_target(value: int | None) -> None:
            self._setup = replace(self._setup, target=value)

        def retype(text: str) -> None:
            set_target(int("0" + "".join(filter(str.isdecimal, text))) or None)

        return Row(
            plain("Match to"),
            note=f"Play deals until someone has this many {unit}. Pick a number, or type one.",
            choice=Choice(
                [str(value or "one deal") for value in targets],
                targets.index(target),
                lambda order: set_target(targets[order]),
            ),
            field=Field(str(target or ""), "any number", len(str(MAX_TARGET)), retype),
        )

    def _company_rows(self) -> list[Row]:
        def set_coach(order: int) -> None:
            self._setup = replace(self._setup, coach=bool(order))

        rows = []
        if len(self._setup.humans) > 1:
            note = "Hints and the memory panel, for everyone. The score log marks who used them."
            choice = Choice(("off", "on"), self._setup.coach, set_coach)
            rows.append(Row(plain("Coach"), note=note, choice=choice))
        if self._on_server:
            note = "A public table is listed in the lobby. A private one needs its code."
            choice = Choice(("private", "public"), self._public, partial(setattr, self, "_public"))
            rows.append(Row(plain("Table"), note=note, choice=choice))
        return rows

    def _with_house_rules(self, rules: Rules) -> Rules:
        house = self._house_rules if rules.takes_house_rules else {}
        return Rules.from_options({"game": rules.game, **house})

    def _set_game(self, order: int) -> None:
        rules = self._with_house_rules(list(GAMES.values())[order])
        same_unit = rules.match_counts == self._setup.rules.match_counts
        self._setup = replace(
            self._setup, rules=rules, target=self._setup.target if same_unit else None
        )

    def _set_count(self, order: int) -> None:
        seats = self._setup.seats + (Seat("medium"),) * _COUNTS[order]
        self._setup = replace(self._setup, seats=seats[: _COUNTS[order]])

    def _set_seat(self, number: int, seat: Seat) -> None:
        self._setup = self._setup.with_seat(number, seat)

    async def action_enter(self) -> None:
        await self._start()

    async def _start(self) -> None:
        seats = tuple(replace(seat, name=seat.name.strip()) for seat in self._setup.seats)
        setup, session = replace(self._setup, seats=seats), self.session
        if isinstance(session, RemoteSession):
            await self.gofish.sit(await session.open(setup, public=bool(self._public)))
        else:
            await self.gofish.sit(await session.open(setup))
