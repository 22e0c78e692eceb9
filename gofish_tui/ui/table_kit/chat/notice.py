"""The chat, for someone who may not write in it."""

from textual import events

from gofish_tui.tables.values.errors import Refused

from ...widgets.menu import MenuItem
from ...widgets.page import Dialog


class ChatNotice(Dialog[None]):
    """Stays open after a line is typed, or the next line would be played as move keys."""

    _has_typed = False

    def items(self) -> list[MenuItem]:
        return [MenuItem([("Back to the table", "text")], "back", key="enter")]

    def on_key(self, event: events.Key) -> None:
        self._has_typed |= event.is_printable

    async def action_back(self) -> None:
        source = self.app.input
        if self._has_typed and source.key == "enter" and not source.by_pointer:
            self._has_typed = False
            raise Refused("That was not sent.")
        await super().action_back()
