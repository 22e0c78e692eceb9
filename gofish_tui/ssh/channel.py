"""One channel's lifetime: read its command, run a front end, and leave the terminal as it was."""

import asyncio
import json
import logging
import traceback
from collections.abc import Callable, Mapping
from functools import partial
from typing import cast

import asyncssh
from textual import events
from textual.driver import Driver

from gofish_tui import options
from gofish_tui.plain.line_mode import LineMode
from gofish_tui.tables.errors import Refused
from gofish_tui.tables.link import Link
from gofish_tui.tables.remote import RemoteSession
from gofish_tui.ui.app import GoFishApp
from gofish_tui.ui.art.look import depth_of
from gofish_tui.ui.motion import Load
from gofish_tui.words.stats import stats_json, stats_lines

from . import commands, limits
from .channel_io import ChannelIO
from .driver import SshDriver, window_size
from .lines import ChannelTerminal

log = logging.getLogger("gofish")


class Channel(asyncssh.SSHServerSession[bytes]):
    """The base class refuses subsystems such as SFTP, and this one leaves it so."""

    def __init__(
        self, arrive: Callable[[], RemoteSession], load: Load, changed: Callable[["Channel"], None]
    ) -> None:
        """``changed`` is called when the session starts, ends, or loses its channel."""
        self.task: asyncio.Task[None] | None = None
        self.lost = False
        self._arrive, self._load, self._changed = arrive, load, changed
        self._io: ChannelIO
        self._app: GoFishApp | None = None
        self._farewell: str | None = None
        self._resize: asyncio.TimerHandle | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._io = ChannelIO(chan)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        self.task = asyncio.create_task(self._run())
        self.task.add_done_callback(self._finish)
        self._changed(self)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._farewell is None and not self._io.receive(data):
            self.end(f"Too much input: the limit is {limits.MAX_UNREAD_INPUT // 1024} KB waiting.")

    def eof_received(self) -> bool:
        self._io.end_input()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._resize is None:
            loop = asyncio.get_running_loop()
            self._resize = loop.call_later(limits.RESIZE_SECONDS, self._apply_size)

    def connection_lost(self, exc: Exception | None) -> None:
        self.lost = True
        self.end("")
        self._changed(self)

    @property
    def sent_too_much_environment(self) -> bool:
        """AsyncSSH keeps every variable that it is sent, for as long as the channel is open."""
        sent = self._io.channel.get_environment_bytes() if hasattr(self, "_io") else {}
        size = sum(len(name) + len(value) for name, value in sent.items())
        return len(sent) > limits.MAX_VARIABLES or size > limits.MAX_ENVIRONMENT

    def end(self, farewell: str) -> None:
        if self._farewell is not None:
            return
        self._farewell = farewell
        if self._app:
            self._app.exit()
        elif self.task:
            self.task.cancel()
        else:
            self._io.channel.close()

    @property
    def _size(self) -> tuple[int, int]:
        return window_size(*self._io.channel.get_terminal_size()[:2])

    def _apply_size(self) -> None:
        self._resize = None
        if self._app:
            self._app.post_message(events.Resize.from_dimensions(self._size, None))
            # Even at the old size: the window may have shrunk and grown again since.
            self._app.call_later(self._app.repaint_terminal)

    async def _run(self) -> None:
        args = commands.parse(self._io.channel.get_command() or "")
        async with self._arrive() as session:
            if args.command == "stats":
                mine = session.store, [session.player]
                if args.json:
                    self._tell(json.dumps(await stats_json(*mine)))
                else:
                    self._tell("\n".join(await stats_lines(*mine)))
                return
            terminal = self._io.channel.get_terminal_type()
            environment = {**self._environment(), "TERM": terminal or ""}
            session.override(**options.screen_changes(args, utf8=_is_utf8(environment)))
            link = await commands.first_table(session, args)
            if terminal in (None, "dumb") or "plain" in args:
                lines = ChannelTerminal(self._io, pty=terminal is not None)
                await LineMode(session, lines).run(link)
            else:
                await self._show_screens(session, link, environment)

    async def _show_screens(
        self, session: RemoteSession, link: Link | None, environment: Mapping[str, str]
    ) -> None:
        driver = cast(type[Driver], partial(SshDriver, io=self._io))
        app = self._app = GoFishApp(
            session, link, depth=depth_of(environment), load=self._load, driver_class=driver
        )
        try:
            await app.serve(mouse=session.settings.mouse, size=self._size)
        finally:
            self._app = None
        if app.fault:
            raise app.fault
        if session.rejoin_code and await session.latest_unfinished():
            saved = "" if session.lobby.warning else "Your game is saved. "
            self._tell(f"{saved}To come back: {session.join_command(session.rejoin_code)}")

    def _environment(self) -> Mapping[str, str]:
        try:
            return self._io.channel.get_environment()
        except ValueError:
            return {}

    def _finish(self, task: "asyncio.Task[None]") -> None:
        error = None if task.cancelled() else task.exception()
        status = 1 if self._farewell else 0
        if isinstance(error, options.HelpWanted):
            self._tell(str(error))
        elif isinstance(error, Refused):
            self._tell(f"gofish: {error}", error=True)
            status = 2
        elif error and not isinstance(error, BrokenPipeError):
            # Where, and not with what values: those could be a hand.
            where = "".join(traceback.format_tb(error.__traceback__))
            log.error("a session crashed with %s\n%s", type(error).__name__, where)
            self._tell("Sorry, something went wrong. Connect again to carry on.", error=True)
            status = 1
        if self._farewell:
            self._tell(self._farewell)
        self._io.channel.exit(status)
        self._changed(self)

    def _tell(self, text: str, *, error: bool = False) -> None:
        ending = "\n" if self._io.channel.get_terminal_type() is None else "\r\n"
        self._io.write("".join(line + ending for line in text.splitlines()), error=error)


def _is_utf8(environment: Mapping[str, str]) -> bool:
    """Many clients send no locale, and nearly all of those can show UTF-8."""
    names = (environment.get(key) for key in ("LC_ALL", "LC_CTYPE", "LANG"))
    return "utf" in next(filter(None, names), "utf-8").lower()
