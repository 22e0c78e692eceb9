"""A server's screens for linking another device to a player, and for deleting the player."""

from textual import on
from textual.app import ComposeResult

from gofish_tui.tables.sessions.remote import RemoteSession
from gofish_tui.words.accounts import (
    DELETE_WARNING,
    DEVICE_LINK_NOTE,
    link_code_message,
    linked_message,
)

from ..messages import SettingsChanged
from ..widgets.choice import SubmitButton
from ..widgets.field import Field
from ..widgets.form import Form, Row
from ..widgets.menu import MenuItem
from ..widgets.page import Dialog, Question

_MAX_CODE_LENGTH = 20


class DevicesScreen(Dialog[None]):
    def __init__(self, session: RemoteSession) -> None:
        self._session = session
        words = "Each of your devices is a player of its own, until you link them."
        super().__init__("Your devices", [words])

    def items(self) -> list[MenuItem]:
        name = self._session.settings.name
        return [
            MenuItem([("Show a code", "text")], "offer", f"For another device to play as {name}."),
            MenuItem([("Enter a code", "text")], "enter_code", "One shown on your other device."),
            MenuItem([("Delete me from this server", "text")], "delete", "You are asked first."),
        ]

    async def action_offer(self) -> None:
        offer = link_code_message(await self._session.create_link_code())
        how = "On your other device, open Your devices and enter it. Give it to nobody else."
        self.app.push_screen(Question("Link a device", [offer, how], "Done"))

    def action_enter_code(self) -> None:
        def done(has_linked: bool | None) -> None:
            if has_linked:
                self.menu.show(self.items())
                self.post_message(SettingsChanged())
                self.news = linked_message(self._session.settings.name)

        self.app.push_screen(LinkDeviceScreen(self._session), done)

    def action_delete(self) -> None:
        async def answered(answer: int | None) -> None:
            if answer == 1:
                await self.run_action("confirmed")

        self.app.push_screen(
            Question("Delete me", [DELETE_WARNING], "Keep me", "Delete me"), answered
        )

    async def action_confirmed(self) -> None:
        await self._session.delete_player()


class LinkDeviceScreen(Form[bool]):
    DEFAULT_CSS = "LinkDeviceScreen Row Field { width: 1fr; }"
    HEADING = "Link this device"

    def __init__(self, session: RemoteSession) -> None:
        super().__init__()
        self._session = session
        self._code_field = Field("", _MAX_CODE_LENGTH, note=DEVICE_LINK_NOTE)

    def compose_panel(self) -> ComposeResult:
        yield Row("Code", self._code_field)
        yield SubmitButton("Link", "link")

    @on(Field.Submitted)
    async def _submit_field(self) -> None:
        await self.run_action("link")

    async def action_link(self) -> None:
        await self._session.link(self._code_field.value)
        self.dismiss(True)
