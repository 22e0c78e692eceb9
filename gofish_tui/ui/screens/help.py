"""The rules now in force, and the keys."""

from collections.abc import Sequence

from gofish_tui.engine import Rules
from gofish_tui.words.rulebook import rulebook, summary

from ..art.spans import pad, wrap
from ..rows import Row, heading, lines, paragraph
from .base import bind
from .tabbed import TabbedScreen

_KEY_WIDTH = 13
_KEYS = (
    ("2-9 t j q k a", "Pick a rank. With one opponent, that is the ask. 0 is ten too."),
    ("w or *", "Pick the joker."),
    ("z x c v", "Ask that opponent for the picked rank."),
    ("← →", "Move along your hand."),
    ("↑ ↓ or Tab", "Choose the opponent."),
    ("Enter", "Make the picked move."),
    ("d", "Draw a card, in Split."),
    ("Space", "Skip ahead to your next decision."),
    ("h  m", "A hint; the memory panel."),
    ("s  ?  /", "The score log; this help; chat, on a server."),
    ("PgUp PgDn", "Scroll the account of play."),
    ("n  r  c", "At the end: play again; replay; the coach's review."),
    ("Esc", "The menu, or back."),
    ("Ctrl+C", "Quit. Nothing is lost."),
    ("Mouse", "Click a stack, then a seat. Click the pond to draw."),
)


class HelpScreen(TabbedScreen):
    BINDINGS = [bind("question_mark", "back")]
    HEADING = "How to play"

    def __init__(self, rules: Rules, target: int | None) -> None:
        super().__init__(("Rules", "Keys"))
        self._rules, self._target = rules, target

    def rows(self, width: int) -> Sequence[Row]:
        rows: list[Row] = []
        if self.tab == "Keys":
            for keys, use in _KEYS:
                spans = [(pad(keys, _KEY_WIDTH) + " ", "gold bold"), (use, "text")]
                rows += lines(wrap(spans, width, indent=_KEY_WIDTH + 1))
            return rows
        rows += paragraph(summary(self._rules, self._target), width, "gold bold")
        for title, sentences in rulebook(self._rules, self._target):
            rows += [Row(), heading(title)]
            for sentence in sentences:
                rows += paragraph(f"• {sentence}", width, indent=2)
        return rows
