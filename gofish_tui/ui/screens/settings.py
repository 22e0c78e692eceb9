"""Each player's own settings. A change shows at once, and is remembered."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gofish_tui.tables.settings import SPEEDS, THEMES
from gofish_tui.text import MAX_NAME

from ..rows import Choice, Field, Row, plain
from ..widgets.bars import BACK, QUIT, Key
from .listing import ListScreen

if TYPE_CHECKING:
    from ..app import GoFishApp

_SWITCHES = (
    ("four_colour", "Four colours", "Clubs and diamonds get colours of their own."),
    ("motion", "Motion", "Cards that travel, splashes and confetti."),
    ("mouse", "Mouse", "Off leaves clicks and text selection to your terminal."),
    ("ascii", "ASCII only", "For terminals and fonts without box drawing or suit signs."),
    ("bell", "Turn bell", "Rings when the turn comes round to you."),
)


def _row(app: "GoFishApp", key: str, label: str, note: str, values: Sequence[object]) -> Row:
    options = [("off", "on")[v] if isinstance(v, bool) else str(v) for v in values]
    chosen = values.index(getattr(app.session.settings, key))
    choice = Choice(options, chosen, lambda order: app.change_settings(**{key: values[order]}))
    return Row(plain(label), note=note, choice=choice)


def speed_row(app: "GoFishApp") -> Row:
    return _row(app, "speed", "Speed", "How fast moves are shown. Any key skips ahead.", SPEEDS)


class SettingsScreen(ListScreen):
    HEADING = "Settings"
    MAX_WIDTH = 60

    def __init__(self) -> None:
        super().__init__()
        self._old_name = self.session.settings.name
        self._typed = ""

    def rows(self, width: int) -> Sequence[Row]:
        app, name = self.gofish, Field(self._typed, self._old_name, MAX_NAME, self._rename)
        return [
            Row(
                plain("Name"), note="Type to change it. It is used from the next game.", field=name
            ),
            speed_row(app),
            _row(app, "theme", "Theme", "The colours of the table.", THEMES),
            *(_row(app, *switch, (False, True)) for switch in _SWITCHES),
        ]

    def keys(self) -> tuple[Key, ...]:
        return Key("↑↓", "move", worth=1), Key("←→", "change", worth=3), BACK, QUIT

    async def action_enter(self) -> None:
        if self.selected and self.selected.choice:
            self.action_sideways(1)
        else:
            self.action_scroll(1)

    def _rename(self, text: str) -> None:
        self._typed = text
        self.gofish.change_settings(name=text.strip() or self._old_name)
