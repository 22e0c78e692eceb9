"""The settings screen. Each change takes effect at once and is saved."""

from contextlib import suppress
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding

from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import NameInUse, Refused
from gofish_tui.tables.values.faces import PORTRAITS
from gofish_tui.tables.values.settings import SPEEDS, THEMES, Settings
from gofish_tui.text import MAX_NAME_LENGTH, clean_name
from gofish_tui.words.reports import changed_name_or_face_note

from ..art.canvas import Canvas
from ..art.portraits import LARGE_FACE, SMALL_FACE, portrait
from ..messages import SettingsChanged
from ..widgets.canvas_widget import CanvasWidget
from ..widgets.choice import Choice
from ..widgets.field import Field
from ..widgets.form import Form, Row, Rows
from ..widgets.page import Question

_OFF_ON = (False, True)
#: For each setting: its label, its possible values, and the note that explains it.
_SETTING_CHOICES: dict[str, tuple[str, tuple[Any, ...], str]] = {
    "portrait": ("Portrait", PORTRAITS, "How the others see you."),
    "speed": ("Speed", SPEEDS, "How fast moves are shown. You can always skip ahead."),
    "theme": ("Theme", THEMES, "The colours of the table."),
    "chatter": ("Bots talk", _OFF_ON, "Off, they say only what the game needs."),
    "four_colour": ("Four colours", _OFF_ON, "Clubs and diamonds get colours of their own."),
    "motion": ("Motion", _OFF_ON, "Cards that travel, splashes and confetti."),
    "mouse": ("Mouse", _OFF_ON, "Off leaves clicks and text selection to your terminal."),
    "ascii": ("ASCII only", _OFF_ON, "For terminals and fonts without box drawing or suit signs."),
    "alerts": (
        "Turn alerts",
        _OFF_ON,
        "Among other people: your turn shows in the window's title, and as a notification.",
    ),
    "bell": ("Turn bell", _OFF_ON, "Rings when the turn comes round to you."),
}


def setting_choice(settings: Settings, key: str) -> Choice[Any]:
    label, values, note = _SETTING_CHOICES[key]
    options = [(each, ("off", "on")[each] if values is _OFF_ON else each) for each in values]
    return Choice(label, options, getattr(settings, key), note, id=key)


class SettingsScreen(Form[None]):
    DEFAULT_CSS = """
    SettingsScreen Row Field { width: 1fr; max-width: 34; }
    SettingsScreen #faces { height: 4; }
    """
    BINDINGS = [Binding("enter", "next", show=False)]
    HEADING = "Settings"

    def __init__(self, session: PlayerSession) -> None:
        super().__init__()
        self._session = session
        name = session.settings.name
        self._name_field = Field(
            name, MAX_NAME_LENGTH, name, "Type to change it. Your history comes with you."
        )
        self._faces = CanvasWidget(self._paint_faces, id="faces")

    def compose_panel(self) -> ComposeResult:
        # Hide these two settings in a browser, which always needs the mouse and can draw every
        # symbol.
        left_out = ("mouse", "ascii") if self.app.surroundings.browser else ()
        keys = [key for key in _SETTING_CHOICES if key not in left_out]
        rows = [setting_choice(self._session.settings, key) for key in keys]
        self._faces.display = self.app.look.can_show_pictures
        yield Rows(Row("Name", self._name_field), rows[0], self._faces, *rows[1:])

    def _paint_faces(self, canvas: Canvas) -> None:
        """Paint a row of portraits, with the chosen one smiling in the middle."""
        canvas.fill(canvas.region, "panel")
        chosen = PORTRAITS.index(self._session.settings.portrait)
        count = canvas.width // (SMALL_FACE[0] + 1)
        for place in range(count):
            face = PORTRAITS[(chosen + place - count // 2) % len(PORTRAITS)]
            x = place * (SMALL_FACE[0] + 1) + canvas.width % (SMALL_FACE[0] + 1) // 2
            area = canvas.region.clip(*SMALL_FACE).translate((x, 0))
            if canvas.add_click_area(area, f"portrait({face!r})") or place == count // 2:
                canvas.fill(area, "select")
            canvas.put(portrait(face, SMALL_FACE, "glad" if place == count // 2 else "calm"), x, 0)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if (
            canvas.look.can_show_pictures
            and (x := (canvas.width - self.MAX_WIDTH) // 2 - LARGE_FACE[0] - 3) > 0
        ):
            canvas.put(
                portrait(self._session.settings.portrait, LARGE_FACE, "glad"),
                x,
                canvas.height // 2 - 8,
            )

    @on(Choice.Changed)
    async def _apply_choice(self, event: Choice.Changed) -> None:
        key = event.choice.id or ""
        value = event.choice.value
        if key == "portrait":
            await self.run_action(f"portrait({value!r})")
        else:
            self._session.remember(**{key: value})
            self.post_message(SettingsChanged())

    async def action_portrait(self, face: str) -> None:
        self.query_one("#portrait", Choice).set(face)
        await self._session.choose_portrait(face)
        self._faces.refresh()
        self.news = self._changed_name_or_face_note()

    @on(Field.Submitted)
    async def _submit_field(self) -> None:
        await self.run_action("next")

    @on(Field.Blurred)
    async def _save_name_on_blur(self) -> None:
        # If a new deal closed the screen, the name may be half typed, so it is not saved.
        if self.is_active:
            await self.run_action("keep_name")

    async def action_keep_name(self) -> None:
        await self._save_typed_name()

    async def action_next(self) -> None:
        if isinstance(self.focused, Choice):
            self.focused.action_step(1)
        elif await self._save_typed_name():
            self.action_row(1)

    async def action_back(self) -> None:
        if await self._save_typed_name():
            self.dismiss()

    async def before_quitting(self) -> None:
        with suppress(Refused):
            name = clean_name(self._name_field.value)
            if name not in ("", self._session.settings.name):
                await self._session.rename(name)

    async def _save_typed_name(self) -> bool:
        """Save the typed name. Return False if the player must first answer a question about it."""
        old = self._session.settings.name
        name = clean_name(self._name_field.value)
        if name in ("", old):
            return True
        try:
            await self._session.rename(name)
        except NameInUse as refusal:
            words = [f"{refusal}. Are {old} and {name} the same person?"]
            answers = f"No: play as {name}", "Yes: merge their histories"
            self.app.push_screen(Question("Your name", words, *answers), self._on_merge_answer)
            return False
        except Refused:
            # Restore the old name, so that the next Esc can close the screen.
            self._name_field.value = old
            raise
        self.news = self._changed_name_or_face_note() or f"You are {name} now."
        return True

    def _changed_name_or_face_note(self) -> str:
        own = self._session.settings
        return changed_name_or_face_note(
            (own.name, own.portrait), self._session.shown_name_and_portrait
        )

    async def _on_merge_answer(self, answer: int | None) -> None:
        await self.run_action(f"answer_merge({answer})")

    async def action_answer_merge(self, answer: int | None) -> None:
        name = clean_name(self._name_field.value)
        try:
            if answer == 0:
                self._session.remember(name=name)
            elif answer == 1:
                await self._session.rename(name, merge=True)
        finally:
            self._name_field.value = self._session.settings.name
