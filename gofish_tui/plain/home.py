"""The home prompt in line mode."""

from gofish_tui import options
from gofish_tui.cardplay.phrases import counted, listed
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.sessions.remote import RemoteSession
from gofish_tui.tables.values.errors import Refused, StorageError
from gofish_tui.tables.values.history import SavedGame
from gofish_tui.tables.values.link import Link
from gofish_tui.words.accounts import DELETE_WARNING, link_code_message, linked_message
from gofish_tui.words.occasions import describe_daily, describe_rung, progress_line
from gofish_tui.words.phrases import dots_to_commas
from gofish_tui.words.reports import describe_saved, describe_setup, time_ago
from gofish_tui.words.stakes import discard_report, discard_warning, expiry_note

from .console import Console
from .parse import read_command, read_options
from .player import PlayerCommands
from .puzzles import LinePuzzles
from .table import LineModeTable

_ACCOUNT_HELP = "link makes another key or browser you too. delete removes you from this server."


async def link_devices(session: RemoteSession, code: str) -> str:
    """Link this device using ``code``.

    If that is empty, create a code. Return the text to print.
    """
    if not code:
        offer = link_code_message(await session.create_link_code())
        return (
            f"{offer}\nOn your other device, choose Your devices or type link, and give the code."
        )
    await session.link(code)
    return linked_message(session.settings.name)


class LineHome:
    def __init__(self, session: PlayerSession, console: Console) -> None:
        self._session = session
        self._console = console
        self._say = console.say
        self._remote = session if isinstance(session, RemoteSession) else None
        self._player_commands = PlayerCommands(session, console)
        self._invitations_told: tuple[tuple[str, str], ...] = ()

    async def run(self) -> LineModeTable | LinePuzzles | None:
        """Run the home prompt. Return the table or puzzles to go to, or None to quit."""
        self._say(f"Go Fish. Hello, {self._session.settings.name}.")
        if self._session.warning:
            self._say(f"{self._session.warning}. You can play, but nothing is saved.")
        await self._print_menu()
        self._say("help tells more. quit stops.")
        while (line := await self._read_next_line()) is not None:
            word, rest = read_command(line)
            try:
                if word in ("puzzle", "puzzles"):
                    args = read_options(word, rest, options.add_puzzle_options)
                    return LinePuzzles(self._session, self._console, args.level)
                if link := await self._run_command(word, rest):
                    return LineModeTable(self._session, self._console, link)
            except options.HelpWanted as text:
                self._say(str(text))
            except Refused as refusal:
                self._console.say_refusal(refusal)
        return None

    async def _read_next_line(self) -> str | None:
        """Wait for the player's next line, announcing any invitations that arrive meanwhile."""
        if remote := self._remote:
            self._tell_invitations(remote)
            while not await self._console.wait_for_line(remote.wait_for_lobby_change()):
                self._tell_invitations(remote)
        return await self._console.read()

    async def _print_menu(self) -> None:
        session = self._session
        try:
            today = await session.daily_log().standing()
            standing = await session.score_log.standing(session.player, None)
        except StorageError:  # leave out the player's progress, since games can still be played
            daily = rung = ""
        else:
            daily = f": {describe_daily(today)}"
            rung = f": {describe_rung(standing.rung)}"
            if progress := progress_line(standing, today.streak):
                self._say(f"{dots_to_commas(progress)}.")
        self._say(
            f"play starts a game: {describe_setup(session.last_setup)}.",
            "It takes options, as in play --game split --seats human,hard.",
            f"daily is today's deal{daily}.",
            f"ladder is your next opponent{rung}.",
            "puzzle sets a puzzle, with no luck in it.",
            "resume carries on a game. saved lists them. score tells your totals.",
        )
        if self._remote:
            self._say("lobby tells who is here. join CODE and watch CODE go to a table.")

    async def _run_command(self, word: str, rest: str) -> Link | None:
        session = self._session
        remote = self._remote
        match word:
            case "play":
                args = read_options(word, rest, options.add_play_options, on_server=bool(remote))
                if not rest:
                    return await session.open_quick(options.setup_from(args, session.last_setup))
                if remote:
                    return await options.sit_down_on_server(remote, args)
                return await options.sit_down(session, args)
            case "daily":
                args = read_options(word, rest, options.add_daily_options, on_server=bool(remote))
                return await options.sit_down_for_daily(session, args)
            case "ladder":
                args = read_options(word, rest, options.add_ladder_options)
                return await options.sit_down_for_ladder(session, args)
            case "resume" | "continue" if not rest:
                return await session.resume_latest()
            case "resume":
                return await session.resume((await self._find_saved_game(rest)).id)
            case "discard" if rest:
                await self._discard(await self._find_saved_game(rest))
            case "saved":
                await self._list_saved()
            case "score" | "scores":
                await self._player_commands.commands["stats"](rest)
            case "join" if remote and rest:
                return await remote.join(rest)
            case "watch" if remote and rest:
                return await remote.watch(rest)
            case "link" if remote:
                self._say(await link_devices(remote, rest))
            case "delete" if remote:
                self._say(f"{DELETE_WARNING} Type yes to go on.")
                await self._require_yes("Nothing is deleted")
                await remote.delete_player()
            case "lobby" | "who" if remote:
                self._list_lobby(remote)
            case _ if word in self._player_commands.commands:
                await self._player_commands.commands[word](rest)
            case _:
                await self._print_menu()
                self._say(
                    *self._player_commands.help, _ACCOUNT_HELP if remote else "", "quit stops."
                )
        return None

    async def _discard(self, saved: SavedGame) -> None:
        session = self._session
        if cost := discard_warning(saved, session.player):
            self._say(f"{cost} Type yes to discard it.")
            await self._require_yes("It is kept")
        self._say(discard_report(saved, await session.discard(saved.id), session.warning))

    async def _require_yes(self, otherwise: str) -> None:
        if (await self._console.read() or "").lower() != "yes":
            raise Refused(otherwise)

    async def _find_saved_game(self, number: str) -> SavedGame:
        games = await self._session.unfinished()
        if not (number.isdecimal() and 1 <= int(number) <= len(games)):
            raise Refused(f"There is no saved game {number}")
        return games[int(number) - 1]

    async def _list_saved(self) -> None:
        session = self._session
        for number, saved in enumerate(games := await session.unfinished(), 1):
            self._say(f"{number}. {describe_saved(saved)}, {time_ago(saved.updated)}.")
            self._say("It is rated." if session.player in saved.rated else "")
            self._say(expiry_note(session.seconds_to_expiry(saved)))
        self._say("Type resume or discard, and a number." if games else "No unfinished games.")

    def _list_lobby(self, remote: RemoteSession) -> None:
        view = remote.lobby_view
        self._say(f"Here now: {listed([person.name for person in view.people])}.")
        for table in view.tables:
            names = listed([seat.name for seat in table.setup.seats if not seat.is_open])
            verb = "join" if table.free else "watch"
            later = " at the next deal" if table.playing else ""
            free = f" {counted(table.free, 'seat')} free{later}." if table.free else ""
            self._say(f"{verb} {table.code}: {describe_setup(table.setup)}, with {names}.{free}")
        self._invitations_told = ()
        self._tell_invitations(remote)

    def _tell_invitations(self, remote: RemoteSession) -> None:
        for name, code in remote.invitations:
            if (name, code) not in self._invitations_told:
                self._say(f"{name} invites you to a game. To accept, type join {code}")
        self._invitations_told = remote.invitations
