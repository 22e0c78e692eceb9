"""A page with several tabs."""

from collections.abc import Sequence

from textual.binding import Binding

from .choice import Tabs
from .page import Page


class TabbedPage(Page[None]):
    BINDINGS = [
        Binding("right,tab", "turn(1)", "page", key_display="←→"),
        Binding("left,shift+tab", "turn(-1)", show=False),
    ]
    MAX_WIDTH = 80
    FULL_HEIGHT = True

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self.tabs = Tabs(names)

    async def show_tab(self) -> None:
        raise NotImplementedError

    async def action_turn(self, step: int) -> None:
        names = self.tabs.names
        await self.action_tab((names.index(self.tabs.value) + step) % len(names))

    async def action_tab(self, order: int) -> None:
        self.tabs.set(self.tabs.names[order])
        await self.show_tab()
