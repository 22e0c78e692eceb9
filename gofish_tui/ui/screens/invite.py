"""The form for hosting a game: the host's name, the game, and who can connect."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import NameInUse
from gofish_tui.tables.values.presets import Preset, all_presets
from gofish_tui.tables.values.setup import DEFAULT_NAME
from gofish_tui.text import MAX_NAME_LENGTH, clean_name
from gofish_tui.tunnels.relays import OPEN_TO_ANYONE_NOTE, PUBLIC_RELAY
from gofish_tui.words.rulebook import describe_preset

from ..messages import HostingWanted
from ..widgets.choice import Choice, SubmitButton
from ..widgets.field import Field
from ..widgets.form import Form, Row, Rows
from ..widgets.text import paragraphs

#: The sum of the left and right margins around the text about who can connect.
_ACCESS_TEXT_MARGINS = 4
_LAST_HOSTED_GAME_NOTE = (
    "The game that you hosted last, carried on if it was left unfinished tonight."
)
_RELAY_NOTE = f"Friends in another home need a link that goes through {PUBLIC_RELAY.server}."


class InviteScreen(Form[None]):
    DEFAULT_CSS = "InviteScreen #reach { margin: 1 2; }"
    BINDINGS = [Binding("enter", "start", "open a table", priority=True)]
    HEADING = "Invite friends"
    MAX_WIDTH = 80

    def __init__(self, session: PlayerSession, local_reach: str) -> None:
        """``local_reach`` is a sentence that says who on the local network could connect."""
        super().__init__()
        self._session = session
        self._name_field = Field("", MAX_NAME_LENGTH, "your name", "What your friends will see.")
        games = [(None, "As before"), *((each, each.title) for each in all_presets())]
        self._game_choice = Choice[Preset | None]("Game", games, None, _LAST_HOSTED_GAME_NOTE)
        # This choice is never saved, so that the public relay is never used by default.
        places = [(False, "on this Wi-Fi"), (True, "anywhere")]
        self._anywhere_choice = Choice("Friends are", places, False, _RELAY_NOTE)
        self._access_explanations = {
            False: [local_reach],
            True: [OPEN_TO_ANYONE_NOTE, PUBLIC_RELAY.notice],
        }
        self._access_text = Static(local_reach, id="reach", markup=False)

    def compose_panel(self) -> ComposeResult:
        with Rows():
            if self._session.settings.name == DEFAULT_NAME:
                yield Row("Name", self._name_field)
            yield self._game_choice
            yield self._anywhere_choice
            yield self._access_text
            yield SubmitButton("Open a table", "start")

    def on_resize(self, event: events.Resize) -> None:
        """Reserve height for the longer explanation, so that changing the choice moves no rows."""
        width = self.panel_width - _ACCESS_TEXT_MARGINS
        rows = max(len(paragraphs(words, width)) for words in self._access_explanations.values())
        self._access_text.styles.min_height = rows

    def on_choice_changed(self) -> None:
        self._game_choice.note = (
            describe_preset(self._game_choice.value)
            if self._game_choice.value
            else _LAST_HOSTED_GAME_NOTE
        )
        self._access_text.update("\n".join(self._access_explanations[self._anywhere_choice.value]))
        self.show_note()

    async def action_start(self) -> None:
        if name := clean_name(self._name_field.value):
            try:
                await self._session.rename(name)
            except NameInUse:  # the name is already in the score log, so play as that player
                self._session.remember(name=name)
        self.post_message(
            HostingWanted(self._game_choice.value, anywhere=self._anywhere_choice.value)
        )
