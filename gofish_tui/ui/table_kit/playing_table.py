"""The base class of each game's table during a deal.

It holds the log, the chat and the keys that give the player help, such as a hint.
"""

from typing import NamedTuple

from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive

from gofish_tui.tables.values.link import ChatLine

from .chat.panel import ChatPanel
from .keys import key
from .log import MoveLogPanel
from .phase_widget import PhaseWidget

#: The keys for skipping ahead, hints, the memory panel, undo and scrolling. Each game's table adds
#: them to its own keys for moves.
HELP_AND_SCROLL_BINDINGS = [
    key("space", "skip", tooltip="Skip ahead to your next decision.", key_display="Space"),
    key("h", "hint", "hint", tooltip="A hint, and its reason."),
    key("m", "memory", "memory", tooltip="The memory panel."),
    key("u", "undo", "undo", tooltip="Take back a move, in a local game."),
    key("pageup", "scroll(-3)", tooltip="Scroll the account of play.", key_display="PgUp PgDn"),
    key("pagedown", "scroll(3)"),
]


class TableChat(NamedTuple):
    """The chat at a table.

    A wide layout shows all the chat lines, and a narrow layout shows only the recent ones.
    """

    lines: tuple[ChatLine, ...] = ()
    recent: tuple[ChatLine, ...] = ()

    def visible_lines(self, *, wide: bool) -> tuple[ChatLine, ...]:
        return self.lines if wide else self.recent


class PlayingTable(PhaseWidget):
    memory_open = reactive(False, init=False)
    chat = reactive(TableChat(), init=False)

    class HintWanted(Message):
        pass

    class MemoryWanted(Message):
        """Asks for the memory panel to be opened or closed."""

    class UndoWanted(Message):
        pass

    def __init__(self, log: MoveLogPanel | None = None) -> None:
        super().__init__()
        self.move_log = self.add(MoveLogPanel() if log is None else log)
        self.chat_panel = ChatPanel()

    def progress_phrases(self, size: Size) -> list[str]:
        """Return phrases for the top line that say how far the deal has got."""
        return []

    def chat_place(self, size: Size) -> Region:
        """Return the chat's region, which is empty if there is no room for it."""
        raise NotImplementedError

    def watch_chat(self) -> None:
        if not self.chat_panel.is_attached:
            self.add(self.chat_panel)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("hint", "memory"):
            return "coach" in self.allowed_actions
        return super().check_action(action, parameters)

    def action_skip(self) -> None:
        """Do nothing, since ``TableScreen.before_input`` already skips ahead on almost any key."""

    def action_scroll(self, entries: int) -> None:
        self.move_log.action_scroll(entries)

    def action_hint(self) -> None:
        self.post_as_sender(self.HintWanted())

    def action_memory(self) -> None:
        self.post_as_sender(self.MemoryWanted())

    def action_undo(self) -> None:
        self.post_as_sender(self.UndoWanted())
