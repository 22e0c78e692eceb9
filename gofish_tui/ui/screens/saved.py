"""The list of unfinished games, where each can be resumed or discarded."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from gofish_tui.cardplay.phrases import counted
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.history import SavedGame
from gofish_tui.words.reports import describe_saved, describe_setup, time_ago
from gofish_tui.words.stakes import discard_report, discard_warning, expiry_note

from ..art.spans import pad
from ..messages import JoinedTable
from ..widgets.menu import Menu, MenuItem
from ..widgets.page import Page

_GAMES_PER_BATCH = 40


class SavedGamesScreen(Page[None]):
    BINDINGS = [Binding("d,delete", "discard", "discard")]
    HEADING = "Saved games"
    MAX_WIDTH = 90

    def __init__(self, session: PlayerSession) -> None:
        super().__init__()
        self._session = session
        self._games: list[SavedGame] = []
        self._listed_count = _GAMES_PER_BATCH
        self._menu = Menu([], self.panel_width, click_selects=True)
        #: Discarding takes two presses in a row. The first press stores the game's id in
        #: ``_id_to_confirm``. Any later input moves the id to ``_previous_id_to_confirm``. If that
        #: input is a second press, it finds the id there and discards the game.
        self._id_to_confirm = self._previous_id_to_confirm = ""

    def compose_panel(self) -> ComposeResult:
        yield self._menu

    async def on_mount(self) -> None:
        await self.run_action("read")

    async def action_read(self) -> None:
        self._games = await self._session.unfinished()
        self._show_games()

    def on_option_list_option_highlighted(self, event: Menu.OptionHighlighted) -> None:
        if (
            event.option_index >= self._listed_count - _GAMES_PER_BATCH // 2
            and self._listed_count < len(self._games)
        ):
            self._listed_count += _GAMES_PER_BATCH
            self._show_games()

    def _show_games(self) -> None:
        items = [
            self._menu_item(order, saved)
            for order, saved in enumerate(self._games[: self._listed_count])
        ]
        self._menu.show(items or [MenuItem([("There are no unfinished games.", "soft")])])
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "discard" or bool(self._games)

    def before_input(self, event: events.Key | events.MouseDown) -> None:
        super().before_input(event)
        self._previous_id_to_confirm = self._id_to_confirm
        self._id_to_confirm = ""

    async def action_resume(self, order: int) -> None:
        self.post_message(JoinedTable(await self._session.resume(self._games[order].id)))

    async def action_discard(self) -> None:
        saved = self._games[self._menu.highlighted or 0]
        source = self.app.input
        if (
            self._previous_id_to_confirm != saved.id
            or source.is_double_press
            or await source.is_key_auto_repeat()
        ):
            self._id_to_confirm = saved.id
            cost = discard_warning(saved, self._session.player)
            again = "Tap Discard again." if self.app.look.touch else "Press d again."
            raise Refused(" ".join(filter(None, ("Discard this game for good?", cost, again))))
        resigned = await self._session.discard(saved.id)
        self._games.remove(saved)
        self._show_games()
        self.news = discard_report(saved, resigned, self._session.warning)

    def _menu_item(self, order: int, saved: SavedGame) -> MenuItem:
        age = (pad(time_ago(saved.updated), 13), "soft")
        session = self._session
        if saved.setup is None:
            return MenuItem(
                [age, ("A damaged game", "bad")], f"resume({order})", saved.unreadable_reason
            )
        note = expiry_note(session.seconds_to_expiry(saved))
        if session.player in saved.rated:
            note = f"Your other deals are unrated until you finish this one. {note}"
        note = note or f"{describe_setup(saved.setup)} · {counted(saved.moves, 'move')} made"
        return MenuItem([age, (describe_saved(saved), "text")], f"resume({order})", note)
