"""Opens and closes the field for a line of chat, and keeps what was left unsent."""

from typing import TYPE_CHECKING

from gofish_tui.model.table import TableModel

from .table_top_screen import TableTopScreen

# Fields and dialogs are imported when first wanted, so that a game starts sooner.
if TYPE_CHECKING:
    from .chat_field import ChatField


class ChatBox:
    def __init__(self, screen: TableTopScreen, model: TableModel) -> None:
        self._screen, self._model = screen, model
        self._field: ChatField | None = None
        self._draft = ""

    @property
    def is_open(self) -> bool:
        return self._field is not None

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
        from .dialogs import Notice

        model = self._model
        said = [f"{line.name}: “{line.text}”" for line in (model.update.chat or ())[-2:]]
        self._screen.app.push_screen(Notice("Chat", [*said, f"{model.why_not('say')}."]))

    async def send(self) -> None:
        """If that is refused, the line stays as the draft."""
        if field := self._field:
            if field.value.strip():
                await self._model.link.say(field.value)
            field.clear()

    async def close(self) -> None:
        if field := self._field:
            self._field, self._draft = None, field.value
            self._screen.focus_hand()
            await field.remove()
            self._screen.redraw()
