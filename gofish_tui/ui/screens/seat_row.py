"""The set-up form's row for one seat: a name, and a choice of person or bot level."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import on
from textual.message import Message

from gofish_tui.cardplay.characters import LEVELS
from gofish_tui.tables.values.setup import Seat
from gofish_tui.text import MAX_NAME_LENGTH, clean_name

from ..widgets.choice import Choice
from ..widgets.field import Field
from ..widgets.form import Row

_LEVEL_NOTES = {
    None: "Several people pass the keyboard.",
    "gentle": "Lets a small child win, and never peeks.",
    "easy": "Asks at random.",
    "medium": "Remembers the last few turns.",
    "hard": "Remembers everything.",
    "expert": "Remembers everything, and plays the odds. No bot sees hidden cards.",
}
_TEAM_GAME_LEVEL_NOTES = {
    **_LEVEL_NOTES,
    "easy": "Soon forgets, and asks as a beginner does.",
    "medium": "Forgets, though less in the sets that it holds.",
}


class SeatRow(Row):
    @dataclass
    class Changed(Message):
        seat_number: int
        seat: Seat

    def __init__(self, number: int, *, names_people: bool) -> None:
        """``names_people`` is true if people's names are typed here, as in a local game."""
        self.number = number
        self.seat = Seat()
        self._takes_people_names = names_people
        self._name_field = Field("", MAX_NAME_LENGTH)
        self._level_choice = Choice(
            "", [(kind, kind or "person") for kind in (None, *LEVELS)], None
        )
        #: Whether a name was typed while this seat was set to a bot. If so, the player may have
        #: meant to seat a person.
        self._is_kind_unconfirmed = False
        self._level_notes = _LEVEL_NOTES
        super().__init__(f"  Seat {number + 1}", self._name_field, self._level_choice)

    def set_game(self, levels: Sequence[str], *, has_teams: bool) -> None:
        self._level_choice.options = [(kind, kind or "person") for kind in (None, *levels)]
        self._level_notes = _TEAM_GAME_LEVEL_NOTES if has_teams else _LEVEL_NOTES
        self.label.text = (
            f"  Team {self.number % 2 + 1}" if has_teams else f"  Seat {self.number + 1}"
        )

    @property
    def may_be_meant_as_person(self) -> bool:
        return self._is_kind_unconfirmed and bool(self.seat.name) and not self.seat.is_human

    def confirm_person_or_bot(self, *, person: bool) -> None:
        self._is_kind_unconfirmed = False
        self.seat = self.seat._replace(level=None) if person else self.seat

    def show(self, seat: Seat, default_name: str, is_open: bool, fixed: bool = False) -> None:
        self.seat = seat = seat._replace(name="") if is_open or fixed else seat
        self._name_field.disabled = is_open or fixed
        self._name_field.placeholder = "open seat" if is_open else default_name
        if clean_name(self._name_field.value) != seat.name:
            with self._name_field.prevent(Field.Changed):
                self._name_field.value = seat.name
        self._level_choice.set(seat.level)
        note = self._level_notes[seat.level]
        if seat.is_human and not self._takes_people_names:
            note = "A friend joins this seat." if is_open else "This seat is yours."
        self._level_choice.note = f"{default_name} keeps a seat." if fixed else note
        self._name_field.note = f"{note} Type to change the name."
        if self.may_be_meant_as_person and self._takes_people_names:
            self._name_field.note = (
                f"Is {seat.name} a person? Tab and ← change the seat, or Enter will ask."
            )

    @on(Field.Changed)
    def _rename(self, event: Field.Changed) -> None:
        event.stop()
        if (name := clean_name(event.value)) != self.seat.name:
            self._is_kind_unconfirmed = not self.seat.is_human
            self.post_message(self.Changed(self.number, self.seat._replace(name=name)))

    @on(Choice.Changed)
    def _change_level(self, event: Choice.Changed) -> None:
        event.stop()
        self._is_kind_unconfirmed = False
        self.post_message(
            self.Changed(self.number, self.seat._replace(level=self._level_choice.value))
        )
