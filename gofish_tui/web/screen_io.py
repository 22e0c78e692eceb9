"""The I/O and the Textual driver for a browser page that shows the Textual app."""

import asyncio
import json
from collections import deque
from collections.abc import Mapping
from functools import partial
from typing import Any, cast

from aiohttp import web
from textual import events

from gofish_tui.serving import limits
from gofish_tui.serving.driver import RemoteDriver
from gofish_tui.serving.screens import PageIO
from gofish_tui.serving.shares import AddressCpuShare
from gofish_tui.ui.terminal.keyboard import now
from gofish_tui.ui.widgets.base_app import PageStatus, Sound, Surroundings

from .page_frames import PageFrames
from .page_io import SocketIO


class FullScreenSocketIO(SocketIO, PageIO):
    def __init__(
        self, socket: web.WebSocketResponse, share: AddressCpuShare, query: Mapping[str, str]
    ):
        super().__init__(socket, share, query)
        self.frames = PageFrames()
        self._touch = "touch" in query
        #: The page's unread messages, each stored as a pair of its events and its size.
        self._messages: deque[tuple[list[events.Event], int]] = deque()
        self._messages_size = 0
        self._message_came = asyncio.Event()

    def surroundings(self) -> Surroundings:
        driver = cast(Any, partial(_PageDriver, io=self))
        return Surroundings(driver_class=driver, browser=self, touch=self._touch)

    def show_status(self, status: PageStatus) -> None:
        self.send_status("status", status._asdict())

    def copy(self, text: str) -> None:
        self.send_status("copy", text)

    def play(self, sound: Sound | None, speech: str = "") -> None:
        if self.is_congested:  # drop the sound, since it would be heard too late
            return
        # Send any pending status first, since it tells the page whether sound is on by default.
        if status := self._latest.pop("status", None):
            self.send_in_order(json.dumps(["status", status]))
        self.send_in_order(json.dumps(["play", {"sound": sound, "speech": speech}]))

    def receive_events(self, found: list[events.Event], size: int) -> bool:
        """Queue events from the page. Returns False if too much input is now waiting."""
        messages = self._messages
        moment = now()
        for event in found:
            event.time = moment
        # Drop a queued mouse movement that another follows, since only the last position matters.
        if messages and _is_movement(found) and _is_movement(messages[-1][0]):
            self._messages_size -= messages.pop()[1]
        messages.append((found, size))
        self._messages_size += size
        self._message_came.set()
        self.account.note_input()
        return self._messages_size <= limits.MAX_UNREAD_INPUT_BYTES

    async def next_events(self) -> list[events.Event]:
        while not self._messages:
            self._message_came.clear()
            await self._message_came.wait()
        found, size = self._messages.popleft()
        self._messages_size -= size
        return found


def _is_movement(found: list[events.Event]) -> bool:
    return len(found) == 1 and isinstance(found[0], events.MouseMove)


class _PageDriver(RemoteDriver):
    _io: FullScreenSocketIO

    def _write_frame(self, data: str) -> None:
        self._io.send_in_order(data)

    async def _read(self) -> None:
        while True:
            for event in await self._io.next_events():
                await self._deliver(event)
