"""Line mode from start to finish: the home prompt, and the tables it leads to."""

import shlex

from gofish_tui import options
from gofish_tui.tables.errors import Refused
from gofish_tui.tables.link import Link
from gofish_tui.tables.player_session import PlayerSession
from gofish_tui.tables.remote import RemoteSession
from gofish_tui.text import clean, to_ascii
from gofish_tui.words.phrases import listed, with_commas
from gofish_tui.words.reports import describe_saved, describe_setup, when
from gofish_tui.words.stats import stats_lines

from .table import LineTable
from .terminal import MAX_LINE, Terminal


class LineMode:
    def __init__(self, session: PlayerSession, terminal: Terminal) -> None:
        self._session, self._terminal = session, terminal
        self._remote = session if isinstance(session, RemoteSession) else None

    async def run(self, link: Link | None) -> None:
        link, invite = link or await self._home(), self._session.join_command
        while link:
            if link.latest.mine and (code := self._session.rejoin_code):
                self._say(f"Your rejoin code is {code}. To come back: {invite(code)}")
            stays = await LineTable(link, self._terminal, self._say, invite).run()
            update = link.latest
            if not stays and update.views and update.mine and not update.match.over:
                self._say("The game is not saved." if update.warning else "The game is saved.")
            link = await self._home() if stays else None
        self._say("Goodbye.")

    def _say(self, text: str) -> None:
        text = with_commas(text)
        for line in (to_ascii(text) if self._session.settings.ascii else text).splitlines():
            self._terminal.write_line(line)

    async def _home(self) -> Link | None:
        self._say(f"Go Fish. Hello, {self._session.settings.name}.")
        if self._session.warning:
            self._say(f"{self._session.warning}. You can play, but nothing is saved.")
        self._help()
        while (line := await self._terminal.read_line()) is not None:
            try:
                word, *rest = shlex.split(clean(line, MAX_LINE)) or [""]
                if word.lower() in ("quit", "exit"):
                    break
                if link := await self._obey(word.lower(), rest):
                    return link
            except options.HelpWanted as text:
                self._say(str(text))
            except (Refused, ValueError) as refusal:  # shlex raises ValueError
                self._say(f"{refusal}.")
        return None

    def _help(self) -> None:
        self._say(f"play starts a game: {describe_setup(self._session.last_setup)}.")
        self._say("It takes options, as in play --game split --seats human,hard.")
        self._say("resume carries on a game. saved lists them. score tells your totals.")
        if self._remote:
            self._say("lobby tells who is here. join CODE and watch CODE go to a table.")
        self._say("quit stops.")

    async def _obey(self, word: str, rest: list[str]) -> Link | None:
        session, remote = self._session, self._remote
        match word, rest:
            case "play", _:
                parser = options.Parser(prog="play")
                options.add_play_options(parser, on_server=bool(remote))
                if remote:
                    return await options.sit_down_on_server(remote, parser.parse_args(rest))
                return await options.sit_down(session, parser.parse_args(rest))
            case "resume" | "continue", []:
                return await session.resume_latest()
            case "resume" | "discard", [number]:
                games = await session.unfinished()
                if not (number.isdecimal() and 1 <= int(number) <= len(games)):
                    raise Refused(f"There is no saved game {number}")
                if word == "resume":
                    return await session.resume(games[int(number) - 1].id)
                await session.discard(games[int(number) - 1].id)
                self._say("Discarded.")
            case "saved", []:
                await self._list_saved()
            case "score" | "scores" | "stats", []:
                self._say("\n".join(await stats_lines(session.store, [session.player])))
            case "join", [code] if remote:
                return await remote.join(code)
            case "watch", [code] if remote:
                return await remote.watch(code)
            case "lobby", [] if remote:
                self._list_lobby(remote)
            case _:
                self._help()
        return None

    async def _list_saved(self) -> None:
        games = await self._session.unfinished()
        for number, saved in enumerate(games, 1):
            self._say(f"{number}. {describe_saved(saved)}, {when(saved.updated)}.")
        self._say("Type resume or discard, and a number." if games else "No unfinished games.")

    def _list_lobby(self, remote: RemoteSession) -> None:
        view = remote.lobby.hall.view
        self._say(f"Here now: {listed([person.name for person in view.people])}.")
        for table in view.tables:
            names = listed([seat.name for seat in table.setup.seats if not seat.is_open])
            verb = "watch" if table.playing else "join"
            self._say(f"{verb} {table.code}: {describe_setup(table.setup)}, with {names}.")
