"""Opens and closes the field for a line of chat, and keeps what was left unsent."""

from typing import TYPE_CHECKING

from gofish_tui.model.table import TableModel

from .prompts import LONG_DRAFT
from .table_top_screen import TableTopScreen

# Fields and dialogs are imported when first wanted, so that a game starts sooner.
if TYPE_CHECKING:
    from .chat_field import ChatField


class ChatBox:
    def __init__(self, screen: TableTopScreen, model: TableModel) -> None:
        self._screen = screen
        self._model = model
        self._field: ChatField | None = None
        self._draft = ""
        self._was_long = False

    @property
    def is_open(self) -> bool:
        return self._field is not None

    @property
    def draft(self) -> str | None:
        """What is in the field, while it is open."""
        return self._field.value if self._field else None

    async def open(self) -> None:
        from .chat_field import ChatField

        if not self._model.may("say"):
            self.show_latest()
        elif self._field is None:
            self._field = ChatField(self._draft)
            await self._screen.mount(self._field)
            self._screen.set_focus(self._field)
            self._screen.redraw()

    def show_latest(self) -> None:
        """For someone who may only read it, with the reason."""
        from .chat_notice import ChatNotice

        model = self._model
        said = [f"{line.name}: “{line.text}”" for line in (model.update.chat or ())[-2:]]
        self._screen.app.push_screen(ChatNotice("Chat", [*said, f"{model.why_not('say')}."]))

    def note_typing(self) -> None:
        """Only a long line's count is drawn on the table, so a short one costs no redrawing."""
        is_long = len(self.draft or "") >= LONG_DRAFT
        if is_long or self._was_long:
            self._screen.redraw()
        self._was_long = is_long

    async def send(self) -> None:
        """The field stays open, since a second line would be played as keys. If the line is
        refused, it stays too."""
        if field := self._field:
            await self._model.link.say(field.value)
            field.clear()

    async def close(self) -> None:
        if field := self._field:
            self._field = None
            self._draft = field.value
            self._screen.focus_hand()
            await field.remove()
            self._screen.redraw()
