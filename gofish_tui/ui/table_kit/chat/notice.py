"""A dialog that shows the latest chat to someone who is not allowed to write in it."""

from textual import events

from gofish_tui.tables.values.errors import Refused

from ...widgets.menu import MenuItem
from ...widgets.page import Dialog


class ReadOnlyChat(Dialog[None]):
    """A read-only chat dialog.

    Enter does not close it if the player has been typing. They may think that they are chatting,
    and with the dialog closed their next line would be taken as moves.
    """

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
