"""Makes a puzzle by playing deals until a position is one."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from gofish_tui import dealing
from gofish_tui.cardplay.characters import BOT_NAMES
from gofish_tui.engine import CLASSIC, RANKS, Ask, Asked, Game, Move, View
from gofish_tui.engine.record import Record

from ..simulation import deal
from .clues import Clues, proves
from .levels import COUNTED, MOVED, PUZZLE_LEVELS, SAID, level_needed
from .witness import find_witness

FORMAT = "gofish-puzzle/1"

#: Cards seldom pass between two opponents, in a rank that the solver holds, at a table of three.
_PLAYERS = {SAID: 3, MOVED: 4, COUNTED: 3}
#: How many moves the solver follows: from the deal, or for counting, the last of a long game.
_OPENING_MOVES = {SAID: range(4, 8), MOVED: range(5, 10)}
_TAIL_MOVES = 8
#: With fewer ranks in hand, a guess would often do.
_FEWEST_RANKS = 3
#: About two moves.
_RECENT_EVENTS = 6


@dataclass(frozen=True, slots=True)
class Puzzle:
    level: int
    #: The whole deal, hidden cards and all. Show the solver only the view.
    record: dict[str, Any]
    view: View
    #: Exactly the legal asks that succeed in every deal that fits the view.
    answers: frozenset[Ask]
    #: Where in the view's history the moves to follow begin.
    start: int

    @property
    def number(self) -> int:
        """Of the move to be made, counting from 1."""
        return len(self.record["moves"]) + 1

    def to_json(self) -> dict[str, Any]:
        answers = sorted(self.answers, key=lambda ask: (ask.target, RANKS.index(ask.rank)))
        return {
            "format": FORMAT,
            "level": self.level,
            "record": self.record,
            "answers": [str(ask) for ask in answers],
        }


def make_puzzle(level: int, seed: int | None = None) -> Puzzle:
    """A puzzle of that level. With a seed it is the same one every time."""
    if level not in PUZZLE_LEVELS:
        levels = ", ".join(map(str, PUZZLE_LEVELS))
        raise ValueError(f"unknown puzzle level {level!r}: the levels are {levels}")
    rng = dealing.randomness(seed, "puzzle", level)
    names = rng.sample(BOT_NAMES["medium"], _PLAYERS[level])
    while True:
        game = deal(CLASSIC, names, rng.randrange(len(names)), rng)
        for view, start in _positions(game, level, rng):
            if len(view.held_ranks) < _FEWEST_RANKS or level_needed(view, start) != level:
                continue
            answers = exact_answers(Record.from_json(game.to_record()), view, start)
            if answers and len(answers) < len(view.legal_moves):
                return Puzzle(
                    level=level, record=game.to_record(), view=view, answers=answers, start=start
                )


def exact_answers(record: Record, view: View, start: int) -> frozenset[Ask] | None:
    """The sure asks, if each has a proof and every other ask has a deal in which it fails."""
    findings = Clues(view, start).findings
    answers = frozenset(ask for ask, finding in findings.items() if proves(finding))
    if all(ask in answers or find_witness(record, view, ask) for ask in findings):
        return answers
    return None


def _positions(game: Game, level: int, rng: Random) -> Iterator[tuple[View, int]]:
    """Play the game, pausing at each view that might suit the level, with where it would start."""
    while not game.over:
        view = game.view(game.turn)
        if level == COUNTED:
            # Until the pond is this low, it could hold every card that the solver wants.
            if view.stock < view.rules.book_size - 1:
                yield view, view.decisions[-_TAIL_MOVES]
        elif game.moves_made in _OPENING_MOVES[level]:
            yield view, 0
        elif game.moves_made > _OPENING_MOVES[level][-1]:
            return
        # No bot plays, so that tuning one changes no seed's puzzle.
        takes = _takes(view) if level == MOVED else []
        game.play(rng.choice(takes or view.legal_moves))


def _takes(view: View) -> list[Move]:
    """Asks for what an opponent has just asked for, which set cards moving."""
    heard = [Ask(e.seat, e.rank) for e in view.history[-_RECENT_EVENTS:] if isinstance(e, Asked)]
    return [move for move in view.legal_moves if move in heard]
