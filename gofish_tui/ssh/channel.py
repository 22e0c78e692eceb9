"""Runs one client's visit over an SSH channel."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import asyncssh

from gofish_tui.serving.client_io import ClientIO, LineEditingSettings, TerminalInfo
from gofish_tui.serving.shares import AddressCpuShare
from gofish_tui.serving.visit import Visit

from .internals import transport_of
from .settings import MAX_ENVIRONMENT_BYTES, MAX_ENVIRONMENT_VARIABLES

_Channel = asyncssh.SSHServerChannel[bytes]
_PTY_MODE_BY_EDITING_KEY = {
    "erase": asyncssh.PTY_VERASE,
    "erase_word": asyncssh.PTY_WERASE,
    "erase_line": asyncssh.PTY_VKILL,
    "interrupt": asyncssh.PTY_VINTR,
    "end": asyncssh.PTY_VEOF,
}


class ChannelIO(ClientIO):
    def __init__(self, channel: _Channel, share: AddressCpuShare) -> None:
        environment = {
            name.decode(errors="replace"): value.decode(errors="replace")
            for name, value in channel.get_environment_bytes().items()
        }
        keys = _line_editing_keys(channel.get_terminal_modes())
        terminal = TerminalInfo(channel.get_terminal_type(), environment, keys)
        super().__init__(share, terminal, channel.get_terminal_size()[:2])
        self.channel = channel

    def send(self, data: bytes, *, error: bool) -> None:
        with suppress(OSError):  # the client has gone, and the visit is about to end
            (self.channel.write_stderr if error else self.channel.write)(data)

    @property
    def unsent_bytes(self) -> int:
        # Count the socket's buffer too, since output for a client with a large SSH window piles up
        # there and not in the channel.
        connection = self.channel.get_extra_info("connection")
        transport = transport_of(connection) if connection else None
        waiting = transport.get_write_buffer_size() if transport else 0
        return self.channel.get_write_buffer_size() + waiting


class Channel(asyncssh.SSHServerSession[bytes]):
    """One SSH session, which runs a shell or a command.

    The base class refuses SFTP and the like.
    """

    def __init__(
        self,
        begin: Callable[[_Channel], Visit],
        changed: Callable[["Channel"], None],
        *,
        may_have_pty: bool,
    ) -> None:
        """``changed`` is called when the visit starts, ends, or loses its channel."""
        self.visit: Visit | None = None
        self.lost = False
        self._begin = begin
        self._changed = changed
        self._may_have_pty = may_have_pty
        self._channel: _Channel | None = None

    @property
    def running(self) -> bool:
        return self.visit is not None and not self.visit.task.done()

    @property
    def sent_too_much_environment(self) -> bool:
        """Whether the client sent too many environment variables, or too large a total.

        AsyncSSH itself sets no limit, and would keep them all in memory.
        """
        sent = self._channel.get_environment_bytes() if self._channel else {}
        size = sum(len(name) + len(value) for name, value in sent.items())
        return len(sent) > MAX_ENVIRONMENT_VARIABLES or size > MAX_ENVIRONMENT_BYTES

    def connection_made(self, chan: _Channel) -> None:
        self._channel = chan

    def pty_requested(self, *_: Any, **__: Any) -> bool:
        return self._may_have_pty

    def shell_requested(self) -> bool:
        return self.visit is None

    def exec_requested(self, command: str) -> bool:
        return self.visit is None

    def session_started(self) -> None:
        assert self._channel
        self.visit = self._begin(self._channel)
        self.visit.task.add_done_callback(self._finish)
        self._changed(self)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self.visit:
            self.visit.receive(data)

    def eof_received(self) -> bool:
        if self.visit:
            self.visit.io.end_input()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.visit:
            self.visit.io.resize(width, height)

    def connection_lost(self, exc: Exception | None) -> None:
        self.lost = True
        if self.visit:
            self.visit.end("")
        self._changed(self)

    def _finish(self, task: "asyncio.Task[int]") -> None:
        assert self._channel
        self._channel.exit(1 if task.cancelled() else task.result())
        self._changed(self)


def _line_editing_keys(modes: Mapping[int, int]) -> LineEditingSettings:
    keys = {
        name: chr(modes[mode]) if 0 < modes[mode] < 128 else ""
        for name, mode in _PTY_MODE_BY_EDITING_KEY.items()
        if mode in modes
    }
    return LineEditingSettings(echo=bool(modes.get(asyncssh.PTY_ECHO, True)), **keys)
