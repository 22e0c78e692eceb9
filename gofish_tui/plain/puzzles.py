"""Puzzles in line mode."""

import asyncio

from gofish_tui.bots.puzzles import Puzzle, make_puzzle, next_level
from gofish_tui.engine import Ask, View, plural
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.words.move_log import move_log
from gofish_tui.words.phrases import book_name, listed
from gofish_tui.words.puzzles import LEVEL_NAMES, explain

from .console import Console
from .describe import tell_hand, tell_table, voice_for
from .parse import read_ask

_HELP = (
    "Which asks are sure to succeed? Type each as a player and a rank, one a line, and then done.",
    "Type one again to drop it. moves tells the puzzle again. leave goes back to the start.",
)
_ONWARD = "Type n for another puzzle, or leave or quit."


class LinePuzzles:
    def __init__(
        self, session: PlayerSession, console: Console, level: int, seed: int | None = None
    ) -> None:
        """At level 0 the level follows the player. A seed fixes the first puzzle."""
        self._session, self._console, self._say = session, console, console.say
        self._level, self._seed = level, seed
        #: None once the answer is in.
        self._chosen: list[Ask] | None = None

    async def run(self) -> bool:
        """False when the player has quit, True when they have only left the puzzles."""
        puzzle = await self._set(self._seed)
        while (line := await self._console.read()) is not None:
            match line.lower():
                case "leave":
                    return True
                case "moves" | "hand":
                    self._tell(puzzle)
                case "n" | "next" if self._chosen is None:
                    puzzle = await self._set(None)
                case _ if self._chosen is None:
                    self._say(_ONWARD)
                case "" | "help" | "?":
                    self._say(*_HELP)
                case "done":
                    self._mark(puzzle, self._chosen)
                case _:
                    try:
                        self._choose(puzzle.view, self._chosen, line)
                    except Refused as refusal:
                        self._console.refuse(refusal)
        return False

    async def _set(self, seed: int | None) -> Puzzle:
        level = self._level or self._session.settings.puzzle_level
        puzzle = await asyncio.to_thread(make_puzzle, level, seed)
        self._chosen = []
        self._say(f"Puzzle, level {level}: {LEVEL_NAMES[level]}.")
        self._tell(puzzle)
        self._say(*_HELP)
        return puzzle

    def _tell(self, puzzle: Puzzle) -> None:
        view, voice = puzzle.view, voice_for(puzzle.view)
        others = listed([voice.names[seat] for seat in view.opponents])
        self._say(f"You are playing {view.rules.title} with {others}.")
        if laid := [plural(book.rank) for book in view.at(puzzle.start).books]:
            self._say(f"Earlier, {book_name(view.rules)}s were laid of {listed(laid)}.")
        numbers = {at: number for number, at in enumerate(view.decisions, 1)}
        for line in move_log(view, voice):
            if line.start >= puzzle.start:
                number = numbers.get(line.start)
                self._say(f"Move {number}. {line.text}" if number else line.text)
        self._say(tell_table(view), tell_hand(view))

    def _choose(self, view: View, chosen: list[Ask], line: str) -> None:
        voice = voice_for(view)
        target, rank = read_ask(line, voice.names, view.seat or 0)
        if target is None or rank is None:
            example = f"{voice.names[view.opponents[0]]} {plural(view.held_ranks[0])}"
            raise Refused(f"Type a player and a rank, such as {example}")
        ask = Ask(target, rank)
        if fault := view.fault(ask):
            raise Refused(voice.refusal(fault, ask))
        if ask in chosen:
            chosen.remove(ask)
        else:
            chosen.append(ask)
        so_far = listed([voice.move(each) for each in chosen]) or "nothing"
        self._say(f"So far: {so_far}. Type another, or done.")

    def _mark(self, puzzle: Puzzle, chosen: list[Ask]) -> None:
        voice, solved = voice_for(puzzle.view), set(chosen) == puzzle.answers
        self._chosen = None
        self._say("Solved!" if solved else "Not quite.")
        for ask in puzzle.view.legal_moves:
            if isinstance(ask, Ask) and (ask in chosen or ask in puzzle.answers):
                sure = "Right" if ask in chosen else "Missed"
                mark = sure if ask in puzzle.answers else "Not sure"
                self._say(f"{mark}: {voice.move(ask)}. {explain(puzzle, ask, voice)}")
        if not self._level:
            level, run = next_level(puzzle.level, self._session.settings.puzzle_run, solved)
            self._session.remember(puzzle_level=level, puzzle_run=run)
            if level != puzzle.level:
                self._say(f"{'Up' if solved else 'Back'} to level {level}: {LEVEL_NAMES[level]}.")
        self._say(_ONWARD)
