"""Makes a puzzle by playing random deals until a suitable position comes up."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from gofish_tui import dealing
from gofish_tui.cardplay.characters import BOT_NAMES
from gofish_tui.engine import CLASSIC, RANKS, Ask, Asked, Game, Move, View
from gofish_tui.engine.record import Record

from ..simulation import deal
from .clues import Clues, proves_hit
from .levels import COUNTING_LEVEL, MOVED_CARDS_LEVEL, OPENING_LEVEL, PUZZLE_LEVELS, level_needed
from .witness import find_counterexample

FORMAT = "gofish-puzzle/1"

#: The number of players at each puzzle level. Level 2 needs four. With three, the solver's
#: opponents seldom take cards from each other in a rank that the solver holds.
_PLAYERS_BY_LEVEL = {OPENING_LEVEL: 3, MOVED_CARDS_LEVEL: 4, COUNTING_LEVEL: 3}
#: How many moves the solver is shown. Levels 1 and 2 show a deal's first moves
#: (``_OPENING_MOVES_SHOWN``), and level 3 shows its latest (``_ENDGAME_MOVES_SHOWN``).
_OPENING_MOVES_SHOWN = {OPENING_LEVEL: range(4, 8), MOVED_CARDS_LEVEL: range(5, 10)}
_ENDGAME_MOVES_SHOWN = 8
#: The solver must hold at least this many ranks. With fewer, guessing would often succeed.
_MIN_RANKS_HELD = 3
#: How many events back an ask counts as recent, which is about two moves.
_RECENT_ASK_WINDOW_EVENTS = 6


@dataclass(frozen=True, slots=True)
class Puzzle:
    level: int
    #: The whole deal, hidden cards and all. Show the solver only the view.
    record: dict[str, Any]
    view: View
    #: The legal asks that are sure to hit, however the hidden cards lie.
    answers: frozenset[Ask]
    #: The history index of the first move that the solver is shown.
    start: int

    @property
    def number(self) -> int:
        """The number of the move to be made, counting from 1."""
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
    """Return a puzzle of that level. With a seed it is the same one every time."""
    if level not in PUZZLE_LEVELS:
        levels = ", ".join(map(str, PUZZLE_LEVELS))
        raise ValueError(f"unknown puzzle level {level!r}: the levels are {levels}")
    rng = dealing.randomness(seed, "puzzle", level)
    names = rng.sample(BOT_NAMES["medium"], _PLAYERS_BY_LEVEL[level])
    while True:
        game = deal(CLASSIC, names, rng.randrange(len(names)), rng)
        for view, start in _candidate_positions(game, level, rng):
            if len(view.held_ranks) < _MIN_RANKS_HELD or level_needed(view, start) != level:
                continue
            answers = exact_answers(Record.from_json(game.to_record()), view, start)
            if answers and len(answers) < len(view.legal_moves):
                return Puzzle(
                    level=level, record=game.to_record(), view=view, answers=answers, start=start
                )


def exact_answers(record: Record, view: View, start: int) -> frozenset[Ask] | None:
    """Return the asks that are sure to hit, or None if that set may be incomplete.

    It is complete only if, for every other ask, a deck is found in which that ask misses.
    """
    findings = Clues(view, start).findings
    answers = frozenset(ask for ask, finding in findings.items() if proves_hit(finding))
    if all(ask in answers or find_counterexample(record, view, ask) for ask in findings):
        return answers
    return None


def _candidate_positions(game: Game, level: int, rng: Random) -> Iterator[tuple[View, int]]:
    """Play the game, yielding each view that might suit the level.

    Each comes with the history index of the first move to show the solver.
    """
    while not game.over:
        view = game.view(game.turn)
        if level == COUNTING_LEVEL:
            # Counting cards proves nothing while all the missing copies of a rank could be in the
            # stock.
            if view.stock < view.rules.book_size - 1:
                yield view, view.decisions[-_ENDGAME_MOVES_SHOWN]
        elif game.moves_made in _OPENING_MOVES_SHOWN[level]:
            yield view, 0
        elif game.moves_made > _OPENING_MOVES_SHOWN[level][-1]:
            return
        # Play random moves instead of a bot's, so that changing a bot never changes the puzzle that
        # a seed gives.
        takes = _asks_for_shown_ranks(view) if level == MOVED_CARDS_LEVEL else []
        game.play(rng.choice(takes or view.legal_moves))


def _asks_for_shown_ranks(view: View) -> list[Move]:
    """Return the legal asks for a rank that the target has just asked for, and so holds."""
    heard = [
        Ask(e.seat, e.rank)
        for e in view.history[-_RECENT_ASK_WINDOW_EVENTS:]
        if isinstance(e, Asked)
    ]
    return [move for move in view.legal_moves if move in heard]
