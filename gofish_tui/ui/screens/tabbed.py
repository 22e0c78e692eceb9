"""A list screen with several pages."""

from collections.abc import Sequence

from ..art.canvas import Canvas
from ..art.spans import CHIP
from ..rows import plain
from ..widgets.bars import BACK, QUIT, Key
from .base import bind
from .listing import ListScreen


class TabbedScreen(ListScreen):
    BINDINGS = [bind("tab", "sideways(1)"), bind("shift+tab", "sideways(-1)")]
    WRAPS = False

    def __init__(self, tabs: Sequence[str]) -> None:
        super().__init__()
        self.tabs, self.tab = tabs, tabs[0]

    def keys(self) -> tuple[Key, ...]:
        turn = Key("←→", "page", "sideways(1)", 4)
        return turn, Key("↑↓", "scroll", "page(1)", 1), *self.tab_keys(), BACK, QUIT

    def tab_keys(self) -> Sequence[Key]:
        return ()

    def action_sideways(self, step: int) -> None:
        self.action_tab((self.tabs.index(self.tab) + step) % len(self.tabs))

    def action_tab(self, order: int) -> None:
        self.tab = self.tabs[order]
        self.to_top()

    def paint_page(self, canvas: Canvas) -> None:
        left = x = (canvas.width - self.column_width) // 2
        y = int(canvas.height > 24)
        for order, tab in enumerate(self.tabs):
            ink = CHIP if tab == self.tab else "soft"
            x = canvas.button(x + 1, y, plain(f" {tab} ", ink), f"tab({order})")
        canvas.text(left, y + 1, "─" * self.column_width, "line")
        self.paint_list(canvas, canvas.region.shrink((y + 2, 0, 0, 0)))
