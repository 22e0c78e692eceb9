"""Runs one client's visit: reads its command, runs a front end, and restores its terminal."""

import asyncio
import json
import logging
import traceback
from argparse import Namespace

from gofish_tui import options
from gofish_tui.locales import locale_supports_utf8
from gofish_tui.plain.line_mode import LineMode
from gofish_tui.tables.lobby.credentials import Credentials
from gofish_tui.tables.lobby.invitations import admit
from gofish_tui.tables.sessions.remote import RemoteSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.words.stakes import leaving_note
from gofish_tui.words.stats import stats_json, stats_lines

from . import admin, commands
from .bans import BANNED_MESSAGE
from .client_io import TOO_MUCH_INPUT, ClientIO
from .game_server import GameServer
from .lines import RemoteLineEditor
from .screens import PageIO, show_screens

log = logging.getLogger("gofish")


class Visit:
    """One client's stay on the server. It starts at once, and ``task`` gives its exit status."""

    def __init__(
        self,
        game_server: GameServer,
        io: ClientIO,
        credentials: Credentials,
        command: str = "",
        *,
        is_admin: bool = False,
    ) -> None:
        """``is_admin`` is for a client that logged in with an admin key."""
        self.io = io
        self.credentials = credentials
        #: The goodbye message. It is None until the visit ends, and "" if the client disconnected.
        self.farewell: str | None = None
        self._game_server = game_server
        self._is_admin = is_admin
        self._front_end: asyncio.Task[None] | None = None
        with io.account.charging_new_tasks(front_end=True):
            self.task = asyncio.create_task(self._run(command))
        game_server.add_visit(self)
        if game_server.lobby.stopping:
            self.end(game_server.goodbye)

    def receive(self, data: bytes) -> None:
        if self.farewell is None and not self.io.receive(data):
            self.end(TOO_MUCH_INPUT)

    def end(self, farewell: str) -> None:
        if self.farewell is None:
            self.farewell = farewell
            if self._front_end:
                self._front_end.cancel()

    async def _run(self, command: str) -> int:
        status = 0
        try:
            await self._run_command(commands.parse(command))
        except options.HelpWanted as text:
            self.io.write_lines(str(text))
        except Refused as refusal:
            self.io.write_lines(f"gofish: {refusal}", error=True)
            status = 2
        except BrokenPipeError:  # line mode raises this when the client has stopped reading
            pass
        except Exception as error:
            # Log the traceback without the error's message, which could reveal a hand.
            where = "".join(traceback.format_tb(error.__traceback__))
            log.error("a session crashed with %s\n%s", type(error).__name__, where)
            self.io.write_lines(
                "Sorry, something went wrong. Connect again to carry on.", error=True
            )
            status = 1
        # Do not write the parting message to a browser, since the page shows it itself.
        if self.farewell and not isinstance(self.io, PageIO):
            self.io.write_lines(self.farewell)
        return 1 if self.farewell else status

    async def _run_command(self, args: Namespace) -> None:
        game_server = self._game_server
        credentials = self.credentials
        if not self._is_admin and await game_server.bans.is_banned(credentials):
            log.info("%s is banned, as %r", credentials.address, credentials.name)
            self.end(BANNED_MESSAGE)
        elif args.command == "admin" and not self._is_admin:
            log.info(
                "%s was refused admin %s, as %r", credentials.address, args.order, credentials.name
            )
            raise Refused("admin is only for the keys in the server's --admin-keys")
        elif args.command == "admin":
            self.io.write_lines(await admin.run(game_server, credentials, args))
        else:
            credentials = await admit(game_server.lobby, credentials, getattr(args, "code", ""))
            async with RemoteSession(game_server.lobby, credentials) as session:
                session.dismissed.add_done_callback(lambda words: self.end(words.result()))
                try:
                    await self._run_front_end(session, args)
                finally:
                    game_server.bans.note_departure(session.online_player)

    async def _run_front_end(self, session: RemoteSession, args: Namespace) -> None:
        """Run the front end in its own task.

        That task can then be cancelled without interrupting the session's clean-up.
        """
        if self.farewell is None:
            self._front_end = asyncio.create_task(self._serve(session, args))
            await asyncio.wait([self._front_end])
            front_end = self._front_end
            self._front_end = None
            if not front_end.cancelled():
                front_end.result()

    async def _serve(self, session: RemoteSession, args: Namespace) -> None:
        io = self.io
        terminal = self.io.terminal
        if args.command == "stats":
            mine = session.score_log, [session.player]
            if args.json:
                io.write_lines(json.dumps(await stats_json(*mine)))
            else:
                io.write_lines("\n".join(await stats_lines(*mine)))
            return
        io.account.share.note_activity()
        if not await self._wait_if_busy(session, args):
            return
        session.override(
            **options.settings_overrides(args, utf8=locale_supports_utf8(terminal.environment))
        )
        await self._apply_preferences(session)
        link = await commands.join_requested_table(session, args)
        puzzle_level = args.level if args.command == "puzzle" else None
        has_screen = isinstance(io, PageIO) or terminal.term_name not in (None, "dumb")
        if not has_screen or "plain" in args:
            await LineMode(session, RemoteLineEditor(io)).run(link, puzzle_level)
            return
        await show_screens(session, link, io, self._frame_rate, puzzle_level)
        if not isinstance(io, PageIO):
            await self._say_how_to_return(session)

    async def _apply_preferences(self, session: RemoteSession) -> None:
        preferences = self.io.preferences
        if preferences.reduced_motion and not session.settings.motion_chosen:
            session.override(motion=False)
        if preferences.face and not session.settings.face_chosen:
            await session.choose_portrait(preferences.face)

    async def _say_how_to_return(self, session: RemoteSession) -> None:
        if session.table_update and (note := leaving_note(session.table_update)):
            self.io.write_lines(note.replace(". ", ".\n"))
        back = session.join_command(session.rejoin_code) if session.rejoin_code else ""
        if back and await session.latest_unfinished():
            self.io.write_lines(f"To come back: {back}")

    async def _wait_if_busy(self, session: RemoteSession, args: Namespace) -> bool:
        """Wait in the queue while the server is busy, and return False if the client quits first.

        Admins, and players returning to a seat, skip the queue.
        """
        newcomers = self._game_server.newcomers
        if (
            self._is_admin
            or not newcomers.must_wait
            or await commands.returns_to_seat(session, args)
        ):
            return True
        return await newcomers.wait(self.io)

    def _frame_rate(self) -> int:
        rate = self._game_server.load.frame_rate()
        return min(rate, 0) if self.io.account.share.near_limit else rate
