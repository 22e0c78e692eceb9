"""The form for setting up a game: its preset, its seats and any house rules."""

from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from gofish_tui.engine import GAMES, HOUSE_RULES, Rules
from gofish_tui.engine.rules import MIN_PLAYERS
from gofish_tui.games import game_of
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.faces import faces_of
from gofish_tui.tables.values.presets import all_presets, preset_of, with_preset
from gofish_tui.tables.values.setup import DECKS, MAX_MATCH_TARGET, Seat, Setup
from gofish_tui.words.reports import describe_setup
from gofish_tui.words.rulebook import HOUSE_RULE_NAMES, HOUSE_RULE_TEXTS, describe_preset

from ..art.canvas import Canvas
from ..art.portraits import empty_seat, largest_portrait, portrait
from ..art.spans import Spans
from ..messages import JoinedTable
from ..widgets.choice import Choice, SubmitButton
from ..widgets.face_picker import FacePicker
from ..widgets.field import Field
from ..widgets.form import Form, Row, Rows
from ..widgets.page import Question
from .face_row import FaceRow
from .seat_row import SeatRow
from .settings import setting_choice

_PLAYER_COUNTS = range(MIN_PLAYERS, max(rules.max_players for rules in GAMES.values()) + 1)
_OFF_ON_OPTIONS = ((False, "off"), (True, "on"))


class SetupScreen(Form[None]):
    """The set-up form. Each change makes a new Setup, and ``show_setup`` then updates the rows."""

    BINDINGS = [Binding("enter", "start", "start", priority=True)]
    HEADING = "New game"
    SUBMIT_LABEL = "Deal!"
    MAX_WIDTH = 80
    #: Whether the other people's names are typed on this form. If not, their seats are left open.
    ASKS_FOR_OTHER_PLAYERS_NAMES = True

    def __init__(self, session: PlayerSession, setup: Setup) -> None:
        super().__init__()
        self.session = session
        self.setup = setup
        self._seat_rows = [self._seat_row(number) for number in range(len(setup.seats))]
        self._house_rule_rows: list[Choice[Any]] = []
        #: The seats as they were before a team game was chosen. They are restored on switching
        #: back.
        self._seats_before_teams: tuple[Seat, ...] | None = None
        presets = [(each, each.title) for each in all_presets()]
        self._preset_choice = Choice("Game", presets, preset_of(setup), id="preset")
        note = "Pictures put a sea creature on each rank, for everyone at the table."
        self._deck_choice = Choice(
            "Deck", [(each, each) for each in DECKS], setup.deck, note, id="deck"
        )
        self._face_row = FaceRow()
        self._player_count_choice = Choice(
            "Players", [(n, str(n)) for n in _PLAYER_COUNTS], len(setup.seats), id="count"
        )
        self._target_choice = Choice[int | None]("", [(None, "")], None, id="target")
        self._target_field = Field("", len(str(MAX_MATCH_TARGET)), "any number", id="typed-target")
        self._target_field.restrict = "[0-9]*"
        self._show_house_rules = Choice(
            "House rules", [(False, "hide"), (True, "show")], False, id="fold"
        )
        coach = "Hints and the memory panel, for everyone. The score log marks who used them."
        self._coach_choice = Choice("Coach", _OFF_ON_OPTIONS, setup.coach, coach, id="coach")
        self._rows = Rows()
        self.show_setup()

    def _seat_row(self, number: int) -> SeatRow:
        return SeatRow(number, names_people=self.ASKS_FOR_OTHER_PLAYERS_NAMES)

    def extra_form_rows(self) -> list[Widget]:
        return []

    def compose_panel(self) -> ComposeResult:
        with self._rows:
            yield from (self._preset_choice, self._player_count_choice)
            yield from self._seat_rows
            yield self._face_row
            yield Row("Match to", self._target_field, self._target_choice)
            yield from (
                self._show_house_rules,
                self._deck_choice,
                setting_choice(self.session.settings, "speed"),
                self._coach_choice,
            )
            yield from self.extra_form_rows()
            yield SubmitButton(self.SUBMIT_LABEL, "start")

    def paint(self, canvas: Canvas) -> None:
        """Paint the players' portraits above the form, if there is room."""
        super().paint(canvas)
        seats = self.setup.seats
        floor = self.panel.region.y
        if size := largest_portrait(canvas.look, canvas.width // len(seats) - 1, min(floor - 1, 8)):
            slot = min(canvas.width // len(seats), size[0] + 4)
            left = (canvas.width - slot * len(seats) + slot - size[0]) // 2
            for number, face in enumerate(self._seat_faces()):
                picture = portrait(face, size, "glad")
                if self.is_seat_open(number):
                    picture = empty_seat(size, canvas.look)
                canvas.put(picture, left + number * slot, floor - size[1])

    def on_mount(self) -> None:
        self.screen_layout_refresh_signal.subscribe(self, lambda _: self.backdrop.refresh())

    def top_line(self) -> str:
        return f"{self.HEADING} · {describe_setup(self.setup)}"

    def note_spans(self) -> Spans:
        try:
            self.setup.check()
        except Refused as refusal:
            return [(f"{refusal}.", "bad bold")]
        return super().note_spans()

    def show_setup(self) -> None:
        setup = self.setup
        rules = self.setup.rules
        named = setup.with_everyone_named(self.session.settings.name)
        for number, row in enumerate(self._seat_rows):
            row.display = number < len(setup.seats)
            if row.display:
                row.set_game(game_of(rules).levels, has_teams=setup.has_teams)
                row.show(setup.seats[number], named.seats[number].name, self.is_seat_open(number))
        self._player_count_choice.display = not setup.has_teams
        self._deck_choice.display = not setup.has_teams
        self._player_count_choice.note = f"{rules.title} is for 2 to {rules.max_players}."
        self._player_count_choice.set(len(setup.seats))
        self._preset_choice.set(preset_of(setup))
        self._preset_choice.note = describe_preset(self._preset_choice.value)
        self._deck_choice.set(setup.deck)
        faces = self._seat_faces()
        self._face_row.faces = {
            number: faces[number] for number in self._seats_with_choosable_faces()
        }
        self._face_row.display = bool(
            setup.deck == "pictures"
            and self.app.look.can_show_pictures
            and self._seats_with_choosable_faces()
        )
        presets = (2, 3, 5) if rules.match_score_unit == "deals" else (20, 50, 100)
        targets = [None, *sorted({*presets, setup.target or presets[0]})]
        self._target_choice.set(setup.target, [(each, str(each or "one deal")) for each in targets])
        unit = "points" if rules.match_score_unit == "points" else "deals won"
        note = f"Play deals until someone has this many {unit}. Pick a number, or type one."
        self._target_choice.note = self._target_field.note = note
        self._show_house_rules.display = rules.takes_house_rules
        self._show_house_rules.note = (
            "Pairs, a short deck, lucky draws, who goes next, refills and the ending."
        )
        for choice in self._house_rule_rows:
            key = choice.id or ""
            choice.display = rules.takes_house_rules and self._show_house_rules.value
            if choice.display:
                choice.set(rules.house_rules.get(key, HOUSE_RULES[key][0]))
                choice.note = HOUSE_RULE_TEXTS[key][choice.value][2]
        self._coach_choice.display = len(setup.humans) > 1

    def is_seat_open(self, number: int) -> bool:
        return not self.ASKS_FOR_OTHER_PLAYERS_NAMES and number in self.setup.humans[1:]

    def new_seat(self) -> Seat:
        """Return a seat to add to the table.

        If friends will join from their own devices, it is an open seat. Otherwise it is of the same
        kind as the last seat.
        """
        last = self.setup.seats[-1]
        return (
            Seat()
            if len(self.setup.humans) > 1 and not self.ASKS_FOR_OTHER_PLAYERS_NAMES
            else Seat(last.level)
        )

    @on(Choice.Changed)
    async def _apply_choice(self, event: Choice.Changed) -> None:
        key = event.choice.id or ""
        setup = self.setup
        value: Any = event.choice.value
        if key == "preset":
            if not setup.has_teams:
                self._seats_before_teams = setup.seats
            elif self._seats_before_teams:
                setup = setup._replace(rules=value.rules, seats=self._seats_before_teams)
            self.setup = with_preset(setup, value)
        elif key == "count":
            self.setup = setup._replace(seats=(*setup.seats, *[self.new_seat()] * value)[:value])
        elif key in ("target", "coach", "clock", "deck"):
            self.setup = setup._replace(**{key: value})
        elif key in HOUSE_RULES:
            self.setup = setup._replace(
                rules=Rules.from_options({**setup.rules.to_options(), key: value})
            )
        elif key == "speed":
            self.session.remember(speed=value)
        elif key == "fold" and not self._house_rule_rows:
            self._house_rule_rows = [_house_rule_choice(name) for name in HOUSE_RULES]
            await self._rows.mount(*self._house_rule_rows, after=self._show_house_rules)
        if self.setup.target != setup.target:
            with self.prevent(Field.Changed):
                self._target_field.clear()
        await self._refresh_form()

    @on(Field.Changed, "#typed-target")
    async def _apply_typed_target(self, event: Field.Changed) -> None:
        if event.input.has_focus:
            self.setup = self.setup._replace(target=int(event.value or 0) or None)
            await self._refresh_form()

    @on(Field.Submitted)
    def _close_field(self) -> None:
        """Unfocus the text field when a phone's OK button is tapped.

        The Enter key does not come here, since it starts the game.
        """
        self.set_focus(None)

    @on(SeatRow.Changed)
    async def _change_seat(self, event: SeatRow.Changed) -> None:
        self.setup = self.setup.with_seat(event.seat_number, event.seat)
        await self._refresh_form()

    async def _refresh_form(self) -> None:
        while len(self._seat_rows) < len(self.setup.seats):
            self._seat_rows.append(self._seat_row(len(self._seat_rows)))
            await self._rows.mount(self._seat_rows[-1], after=self._seat_rows[-2])
        self.show_setup()
        self.show_note()
        self.backdrop.refresh()

    def action_face(self, number: int) -> None:
        async def picked(face: str | None) -> None:
            if face and number == self.setup.humans[0]:
                await self.session.choose_portrait(face)
            elif face:
                self.setup = self.setup.with_seat(
                    number, self.setup.seats[number]._replace(portrait=face)
                )
            await self._refresh_form()

        faces = self._seat_faces()
        named = self.setup.with_everyone_named(self.session.settings.name)
        taken = tuple(faces[seat] for seat in self._seats_with_choosable_faces())
        self.app.push_screen(FacePicker(named.seats[number].name, faces[number], taken), picked)

    def _seat_faces(self) -> tuple[str, ...]:
        seats = self.setup.with_everyone_named(self.session.settings.name).seats
        own = dict.fromkeys(self.setup.humans[:1], self.session.settings.portrait)
        return faces_of((s.name, s.level, own.get(n, s.portrait)) for n, s in enumerate(seats))

    def _seats_with_choosable_faces(self) -> list[int]:
        """Return the numbers of the seats whose portraits can be chosen on this form."""
        return [number for number in self.setup.humans if not self.is_seat_open(number)]

    async def action_start(self) -> None:
        if len(self.setup.seats) > self.setup.rules.max_players:
            self.set_focus(self._player_count_choice)
        self.setup.check()
        self.setup = self.setup.for_settings()
        rows = self._seat_rows[: len(self.setup.seats)]
        doubtful = next((row for row in rows if row.may_be_meant_as_person), None)
        if doubtful is None or not self.ASKS_FOR_OTHER_PLAYERS_NAMES:
            await self.start()
            return

        async def answered(answer: int | None) -> None:
            if answer is not None:
                doubtful.confirm_person_or_bot(person=answer == 0)
                self.setup = self.setup.with_seat(doubtful.number, doubtful.seat)
                await self.run_action("start")

        name = doubtful.seat.name
        answers = f"Yes, {name} plays at this keyboard", f"No, it is a bot called {name}"
        self.app.push_screen(Question("New game", [f"Is {name} a person?"], *answers), answered)

    async def start(self) -> None:
        raise NotImplementedError


class LocalSetup(SetupScreen):
    async def start(self) -> None:
        self.post_message(JoinedTable(await self.session.open(self.setup)))


def _house_rule_choice(key: str) -> Choice[Any]:
    options = [(value, HOUSE_RULE_TEXTS[key][value][0]) for value in HOUSE_RULES[key]]
    return Choice(HOUSE_RULE_NAMES[key], options, options[0][0], id=key)
