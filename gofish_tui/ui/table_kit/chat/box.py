"""Opens and closes the chat's text field, and remembers any text that was left unsent."""

from typing import TYPE_CHECKING, Any

from gofish_tui.model.table import TableModel

from ..table_top import TableTop
from .panel import ChatSheet

# These are imported on first use, since loading Textual's Input would slow the app's start.
if TYPE_CHECKING:
    from .field import ChatField


class ChatController:
    def __init__(self, table_top: TableTop, model: TableModel[Any]) -> None:
        self._table_top = table_top
        self._model = model
        self._field: ChatField | None = None
        self._unsent_text = ""
        #: The widget that shows the chat over the table, or None while the chat is closed.
        self.sheet: ChatSheet | None = None

    @property
    def is_open(self) -> bool:
        return self._field is not None

    @property
    def draft(self) -> str:
        return self._field.value if self._field else ""

    async def open(self) -> None:
        from .field import ChatField

        if not self._model.is_allowed("say"):
            self.show_read_only_chat()
        elif self._field is None:
            top = self._table_top
            self._field = ChatField(self._unsent_text)
            self.sheet = top.add(ChatSheet())
            top.overlay = self.sheet
            await top.screen.mount(self._field)
            top.screen.set_focus(self._field)

    def show_read_only_chat(self) -> None:
        """Show the last lines of chat to someone who may not write, and say why they may not."""
        from .notice import ReadOnlyChat

        model = self._model
        said = [f"{line.name}: “{line.text}”" for line in (model.update.chat or ())[-2:]]
        self._table_top.app.push_screen(ReadOnlyChat("Chat", [*said, f"{model.why_not('say')}."]))

    async def send(self) -> None:
        """Send the typed line.

        A refused line stays in the field. The field stays open after sending, so that the letters
        of a second line are not taken as moves.
        """
        if field := self._field:
            await self._model.say(field.value)
            field.clear()

    async def close(self) -> None:
        field = self._field
        sheet = self.sheet
        if field and sheet:
            self._field = None
            self.sheet = None
            self._unsent_text = field.value
            self._table_top.overlay = None
            sheet.remove()
            await field.remove()
