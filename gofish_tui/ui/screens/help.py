"""The help screen, which shows the current game's rules and the keys."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from gofish_tui.cardplay.interface import GameRules
from gofish_tui.tables.values.setup import Deck
from gofish_tui.words.rulebook import game_summary, rulebook

from ..art.spans import Spans, pad, wrap
from ..games import table_screen_for
from ..table_kit.replay_screen import ReplayScreen
from ..table_kit.result import Result
from ..table_kit.table_screen import TableScreen
from ..widgets.key_bar import key_name
from ..widgets.tabbed import TabbedPage
from ..widgets.text import TextPane, heading, paragraphs

_KEY_COLUMN_WIDTH = 10
#: This binding is only listed in the help. The web page handles the key itself.
_LINE_MODE_KEY = Binding("F9", "", tooltip="Leave the game for the page's link to line mode.")
_TOUCH_HELP = (
    "Tap anywhere to skip ahead while others move.",
    "Swipe to scroll, and pinch to zoom.",
    "Everything else is a button at the edge of the screen, or under More.",
)


class HelpScreen(TabbedPage):
    BINDINGS = [Binding("question_mark", "back", show=False)]
    HEADING = "How to play"

    def __init__(self, rules: GameRules, target: int | None, deck: Deck) -> None:
        super().__init__(("Rules", "Taps" if self.app.look.touch else "Keys"))
        self._rules = rules
        self._target = target
        self._deck = deck
        self._table_class = table_screen_for(rules)
        self._text_pane = TextPane(self._rule_lines, self.panel_width - 1)

    def compose_panel(self) -> ComposeResult:
        yield self.tabs
        yield self._text_pane

    async def show_tab(self) -> None:
        line_makers = {"Rules": self._rule_lines, "Keys": self._key_lines, "Taps": self._tap_lines}
        self._text_pane.write(line_makers[self.tabs.value])

    def _rule_lines(self, width: int) -> list[Spans]:
        lines = paragraphs(
            [game_summary(self._rules, self._target, self._deck)], width, "gold bold"
        )
        for title, sentences in rulebook(self._rules, self._target, self._deck):
            lines += [(), heading(title)]
            lines += paragraphs((f"• {sentence}" for sentence in sentences), width, indent=2)
        return lines

    def _key_lines(self, width: int) -> list[Spans]:
        in_browser = [heading("In a browser"), *_binding_lines([_LINE_MODE_KEY], width), ()]
        return [
            *(in_browser if self.app.surroundings.browser else ()),
            heading("At the table"),
            *_binding_lines(self._table_class.MOVE_KEYS, width),
            *_binding_lines([*TableScreen.BINDINGS, *self.app.BINDINGS], width),
            *paragraphs([self._table_class.MOUSE_HELP], width, "soft"),
            (),
            heading("After a deal"),
            *_binding_lines(Result.BINDINGS, width),
            (),
            heading("In a replay"),
            *_binding_lines(ReplayScreen.BINDINGS, width),
        ]

    def _tap_lines(self, width: int) -> list[Spans]:
        sentences = (*self._table_class.TOUCH_HELP, *_TOUCH_HELP)
        return paragraphs((f"• {sentence}" for sentence in sentences), width, indent=2)


def _binding_lines(bindings: Iterable[BindingType], width: int) -> list[Spans]:
    return [
        line
        for each in bindings
        if isinstance(each, Binding) and each.tooltip
        for line in wrap(
            [(pad(key_name(each), _KEY_COLUMN_WIDTH), "gold bold"), (each.tooltip, "text")],
            width,
            _KEY_COLUMN_WIDTH,
        )
    ]
