"""Esc at the table."""

from collections.abc import Sequence
from functools import partial

from ..rows import Row, paragraph, plain
from .listing import ListScreen
from .settings import SettingsScreen
from .table import TableScreen


class MenuScreen(ListScreen):
    HEADING = "Menu"
    MAX_WIDTH = 60

    def __init__(self, table: TableScreen) -> None:
        super().__init__()
        self._table = table

    def rows(self, width: int) -> Sequence[Row]:
        app, table, update = self.gofish, self._table, self._table.update
        leaving, quitting = "It is saved, and you can continue it later.", "Nothing is lost."
        if update.warning:
            leaving = quitting = f"Not saved. {update.warning}."
        if update.code and update.people > 1:
            leaving = "A bot covers for you until you come back."
        if not (update.mine and update.views) or update.match.over:
            leaving = "Back to the first screen."
        rows = [
            Row(plain("Back to the table", "text bold"), self.action_back, "esc"),
            Row(plain("Score log"), table.action_scores, "s", "Points, and every move so far."),
            Row(plain("Rules and keys"), table.action_help, "?"),
            Row(
                plain("Settings"),
                lambda: app.push_screen(SettingsScreen()),
                "o",
                "Speed, theme and more.",
            ),
            Row(plain("Leave this game"), partial(app.leave_table, table), "l", leaving),
            Row(plain("Quit"), app.exit, "q", quitting),
        ]
        if update.code:
            rows += [Row(), *paragraph(f"This table's code is {update.code}.", width, "soft")]
        if update.mine and (rejoin := self.session.rejoin_code):
            rows += paragraph("If your link drops, this brings you back:", width, "soft")
            rows += paragraph(self.session.join_command(rejoin), width, "aqua")
        return rows
