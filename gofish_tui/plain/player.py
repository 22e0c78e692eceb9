"""Commands for the player's name, portrait and results.

They work both at the main prompt and at a table.
"""

from collections.abc import Awaitable, Callable, Mapping
from typing import TypeAlias

from gofish_tui.cardplay.phrases import counted, listed
from gofish_tui.engine import Game
from gofish_tui.model.review import read_recent_form
from gofish_tui.model.today import current_daily_date, read_daily_results
from gofish_tui.tables.progress.ladder import RUNGS, why_rung_is_locked
from gofish_tui.tables.progress.ratings import GAMES_FOR_ESTABLISHED_RATING
from gofish_tui.tables.sessions.local import LocalSession
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import NameInUse, Refused
from gofish_tui.tables.values.faces import PORTRAITS
from gofish_tui.tables.values.identity import local_player_id
from gofish_tui.words.occasions import daily_board_lines, describe_ladder_opponent, ladder_tally
from gofish_tui.words.reports import changed_name_or_face_note, leaderboard_places
from gofish_tui.words.stats import accuracy_line, puzzle_record_line, stats_lines

from .console import Console
from .describe import tell_record
from .parse import split_words

#: Command handlers by name. Each is given the rest of the typed line.
Commands: TypeAlias = Mapping[str, Callable[[str], Awaitable[None]]]

_MAX_LEADERS_LISTED = 10


class PlayerCommands:
    def __init__(self, session: PlayerSession, console: Console) -> None:
        self._session = session
        self._say = console.say
        self._local_session = session if isinstance(session, LocalSession) else None
        self.commands: Commands = {
            "name": self._set_name,
            "portrait": self._set_portrait,
            "rename": self._rename_player,
            "merge": self._merge_players,
            "stats": self._print_stats,
            "leaders": self._print_leaders,
            "board": self._print_daily_board,
            "today": self._print_daily_results,
            "par": self._print_par_game,
            "map": self._print_ladder,
        }

    @property
    def help(self) -> list[str]:
        return [
            "name Ann changes your name. portrait changes the face that others see.",
            "rename OLD NEW renames any player. merge OLD NEW makes two one."
            if self._local_session
            else "",
            "stats tells your totals, leaders the best players, and board the daily deal's.",
            "After the daily deal, today tells how it went, and par how the expert plays it.",
            "map tells who is on the ladder.",
        ]

    async def _set_name(self, name: str) -> None:
        if name:
            try:
                await self._session.rename(name)
            except NameInUse as error:
                raise Refused(f"{error}. To make yours one with it, type: merge {name}") from None
        self._say(f"Your name is {self._session.settings.name}.", self._changed_name_or_face_note())

    async def _set_portrait(self, portrait: str) -> None:
        if portrait.lower() in PORTRAITS:
            await self._session.choose_portrait(portrait.lower())
        else:
            self._say(f"Type portrait and one of {listed(PORTRAITS, 'or')}.")
        self._say(
            f"Your portrait is the {self._session.settings.portrait}.",
            self._changed_name_or_face_note(),
        )

    def _changed_name_or_face_note(self) -> str:
        own = self._session.settings
        return changed_name_or_face_note(
            (own.name, own.portrait), self._session.shown_name_and_portrait
        )

    async def _rename_player(self, names: str, *, merge: bool = False) -> None:
        if self._local_session is None:
            raise Refused("On a server you can change only your own name, as in name Ann")
        match split_words(names):
            case [old, new]:
                if local_player_id(old) not in await self._local_session.viewable_players():
                    raise Refused(f"Nobody called {old} has played here")
            case _:
                raise Refused('Give the old name and the new, as in rename Anne "Ann Lee"')
        try:
            await self._local_session.rename_player(local_player_id(old), new, merge=merge)
        except NameInUse as error:
            raise Refused(f"{error}. To make the two one, type: merge {names}") from None
        self._say(f"{old} is now {new}.")

    async def _merge_players(self, names: str) -> None:
        """Merge two players. If only one is named, merge the current player into the named one."""
        if (
            self._local_session
            and local_player_id(names) in await self._local_session.viewable_players()
        ):
            await self._local_session.rename(names, merge=True)
            await self._set_name("")
        else:
            await self._rename_player(names, merge=True)

    async def _print_stats(self, _: str) -> None:
        session = self._session
        self._say(*await stats_lines(session.score_log, [session.player]))
        form = await read_recent_form(session.score_log, session.player, None, judge=True)
        self._say(accuracy_line(form.accuracies) if form.accuracies else "", form.advice)
        if session.settings.puzzles_solved:
            self._say(f"Puzzles: {puzzle_record_line(session.settings)}.")

    async def _print_daily_results(self, _: str) -> None:
        today = await read_daily_results(self._session)
        self._say(
            "To share:",
            *today.share,
            "The board:" if today.leaderboard_lines else "",
            *today.leaderboard_lines,
        )
        self._say("Recent days:", *today.recent_day_lines)

    async def _print_par_game(self, _: str) -> None:
        record = await self._session.daily_log(current_daily_date(self._session)).par_record()
        self._say(*tell_record(Game.from_record(record), "standard"))

    async def _print_ladder(self, _: str) -> None:
        standing = await self._session.score_log.standing(self._session.player, None)
        for rung, seat in enumerate(RUNGS):
            if not why_rung_is_locked(rung, standing.rung):
                card = " ".join(describe_ladder_opponent(rung, standing))
                self._say(f"{rung + 1}. {seat.name}, {seat.level}. {card}")
        self._say(f"{ladder_tally(standing)}. At the start, ladder and a name plays them.")

    async def _print_leaders(self, _: str) -> None:
        leaders = await self._session.leaders(None)
        for place, each in zip(
            leaderboard_places(leaders, by_rating=not self._local_session), leaders, strict=True
        ):
            if place <= _MAX_LEADERS_LISTED or each.player == self._session.player:
                rating = "" if each.rating is None else f"rating {each.rating}, "
                won = f"won {each.tally.wins:,} of {counted(each.tally.games, 'game')}"
                self._say(f"{place}. {each.name}: {rating}{won}.")
        if not leaders:
            needed = (
                "a game" if self._local_session else f"{GAMES_FOR_ESTABLISHED_RATING} rated games"
            )
            self._say(f"Nobody has finished {needed} yet.")

    async def _print_daily_board(self, _: str) -> None:
        log = self._session.daily_log(current_daily_date(self._session))
        attempts = await log.board()
        if not attempts:
            raise Refused("Nobody is on today's board yet")
        self._say(f"The board for {log.day}, with par {await log.par()}:")
        self._say(*daily_board_lines(attempts, self._session.player))
