"""Puzzles in line mode."""

from gofish_tui.cardplay.phrases import listed
from gofish_tui.engine import Ask
from gofish_tui.model.puzzle import PuzzleModel
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.words.move_log import move_log
from gofish_tui.words.phrases import book_name

from .console import Console
from .describe import tell_hand, tell_table
from .parse import read_ask

_PUZZLE_HELP = (
    "Which asks are sure to succeed? Type each as a player and a rank, one a line, and then done.",
    "Type one again to drop it. moves tells the puzzle again. leave goes back to the start.",
)
_NEXT_PUZZLE_PROMPT = "Type n for another puzzle, or leave or quit."


class LinePuzzles:
    def __init__(
        self, session: PlayerSession, console: Console, level: int, seed: int | None = None
    ) -> None:
        """``level`` 0 means the player's current level. A seed fixes the first puzzle."""
        self._session = session
        self._console = console
        self._say = console.say
        self._level = level
        self._seed = seed

    async def run(self) -> bool:
        """Run puzzles until the player leaves them (True) or quits the program (False)."""
        model = await PuzzleModel.new(self._session, self._level, self._seed, spoken=True)
        self._introduce_puzzle(model)
        while (line := await self._console.read()) is not None:
            try:
                match line.lower():
                    case "leave":
                        return True
                    case "moves" | "hand":
                        self._tell_position(model)
                    case "n" | "next":
                        self._introduce_puzzle(model := await model.next())
                    case _ if model.verdict:
                        self._say(_NEXT_PUZZLE_PROMPT)
                    case "" | "help" | "?":
                        self._say(*_PUZZLE_HELP)
                    case "done":
                        self._check_answer(model)
                    case _:
                        self._toggle_mark(model, line)
            except Refused as refusal:
                self._console.say_refusal(refusal)
        return False

    def _introduce_puzzle(self, model: PuzzleModel) -> None:
        self._say(f"Puzzle, {model.title}.")
        self._tell_position(model)
        self._say(*_PUZZLE_HELP)

    def _tell_position(self, model: PuzzleModel) -> None:
        view = model.view
        voice = model.voice
        start = model.puzzle.start
        others = listed([voice.names[seat] for seat in view.opponents])
        self._say(f"You are playing {view.rules.title} with {others}.")
        if laid := [voice.plural(book.rank) for book in view.at(start).books]:
            self._say(f"Earlier, {book_name(view.rules)}s were laid of {listed(laid)}.")
        numbers = {at: number for number, at in enumerate(view.decisions, 1)}
        for line in move_log(view, voice):
            if line.start >= start:
                number = numbers.get(line.start)
                self._say(f"Move {number}. {line.text}" if number else line.text)
        self._say(tell_table(view), tell_hand(view, voice))

    def _toggle_mark(self, model: PuzzleModel, line: str) -> None:
        view = model.view
        voice = model.voice
        target, rank = read_ask(line, voice)
        if target is None or rank is None:
            example = f"{voice.names[view.opponents[0]]} {voice.plural(view.held_ranks[0])}"
            raise Refused(f"Type a player and a rank, such as {example}")
        model.toggle_mark(Ask(target, rank))
        so_far = listed([voice.move(each) for each in model.marked]) or "nothing"
        self._say(f"So far: {so_far}. Type another, or done.")

    def _check_answer(self, model: PuzzleModel) -> None:
        verdict = model.check()
        self._say("Solved!" if verdict.solved else "Not quite.")
        self._say(
            *(
                f"{each.label}: {model.voice.move(each.ask)}. {each.explanation}"
                for each in verdict.asks
            )
        )
        self._say(verdict.level_news, _NEXT_PUZZLE_PROMPT)
