"""The form for renaming a player in the score log, or merging them with another."""

from textual import on
from textual.app import ComposeResult

from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import NameInUse
from gofish_tui.tables.values.identity import local_player_id
from gofish_tui.text import MAX_NAME_LENGTH, clean_name

from ..widgets.choice import SubmitButton
from ..widgets.field import Field
from ..widgets.form import Form, Row
from ..widgets.page import Question


class RenameScreen(Form[str]):
    """The form for renaming a player. It is dismissed with the player's new id."""

    DEFAULT_CSS = "RenameScreen Row Field { width: 1fr; }"

    def __init__(self, session: PlayerSession, player: str, name: str) -> None:
        super().__init__()
        self.HEADING = f"Rename {name}"
        self._session = session
        self._player = player
        self._name_field = Field(
            name, MAX_NAME_LENGTH, note="Their history and saved games come with them."
        )

    def compose_panel(self) -> ComposeResult:
        yield Row("New name", self._name_field)
        yield SubmitButton("Rename", "rename")

    @on(Field.Submitted)
    async def _submit_field(self) -> None:
        await self.run_action("rename")

    async def action_rename(self, merge: bool = False) -> None:
        async def answered(answer: int | None) -> None:
            if answer == 1:
                await self.run_action("rename(True)")

        try:
            await self._session.rename_player(self._player, self._name_field.value, merge=merge)
        except NameInUse as refusal:
            words = [f"{refusal}. Make the two one player? A copy of your data is kept first."]
            self.app.push_screen(
                Question("Rename", words, "Keep them apart", "Merge them"), answered
            )
        else:
            self.dismiss(local_player_id(clean_name(self._name_field.value)))
