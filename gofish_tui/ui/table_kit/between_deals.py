"""The base class of the waiting room and the result, which both show the chat along the bottom."""

from collections.abc import Mapping

from textual.geometry import Region, Size
from textual.reactive import reactive

from gofish_tui.tables.values.link import ChatLine

from .chat.panel import ChatPanel
from .phase_widget import PhaseWidget
from .piece import Piece


class BetweenDeals(PhaseWidget):
    chat: reactive[tuple[ChatLine, ...]] = reactive((), init=False)

    def __init__(self) -> None:
        super().__init__()
        self._chat_panel = ChatPanel()

    def chat_place(self, size: Size) -> Region:
        """Return the chat's region, which is empty while nothing has been said."""
        raise NotImplementedError

    def watch_chat(self) -> None:
        self._chat_panel.chat = self.chat
        if not self._chat_panel.is_attached:
            self.add(self._chat_panel)

    def place_children(self, size: Size) -> Mapping[Piece, Region]:
        return {self._chat_panel: self.chat_place(size)}
