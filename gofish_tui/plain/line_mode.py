"""Runs line mode, moving between the main prompt, tables and puzzles."""

from contextlib import closing

from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.link import Link

from .console import Console
from .home import LineHome
from .puzzles import LinePuzzles
from .table import LineModeTable
from .terminal import Terminal


class LineMode:
    def __init__(self, session: PlayerSession, terminal: Terminal, screen_height: int = 0) -> None:
        """``screen_height`` is how many blank lines it takes to scroll a hand out of sight."""
        self._session = session
        self._console = Console(session, terminal, screen_height)

    async def run(
        self, link: Link | None, puzzle_level: int | None = None, puzzle_seed: int | None = None
    ) -> None:
        """Run until the player quits.

        Start at the given table or puzzle, or else at the main prompt.
        """
        session = self._session
        console = self._console
        place: LineModeTable | LinePuzzles | None = None
        if link:
            place = LineModeTable(session, console, link)
        elif puzzle_level is not None:
            place = LinePuzzles(session, console, puzzle_level, puzzle_seed)
        home = LineHome(session, console)
        with closing(console):
            place = place or await home.run()
            while place and await place.run():
                link = place.next_link if isinstance(place, LineModeTable) else None
                place = LineModeTable(session, console, link) if link else await home.run()
        console.say("Goodbye.")
