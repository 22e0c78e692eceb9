"""Puzzles from positions in a player's own games."""

from collections.abc import Iterator, Mapping
from typing import Any

from gofish_tui.engine import Ask, Game, View
from gofish_tui.engine.record import Record

from ..coach import missed_sure_asks
from .clues import Clues, ProvedByCounting, proves_hit
from .levels import COUNTING_LEVEL, MOVED_CARDS_LEVEL, OPENING_LEVEL, level_needed
from .puzzle import Puzzle, exact_answers

#: The minimum number of moves shown to the person solving the puzzle.
_MIN_MOVES_SHOWN = 4
_MAX_MOVES_SHOWN = 16


def missed_puzzles(record: Mapping[str, Any], seat: int) -> Iterator[Puzzle]:
    """Yield a puzzle for each time that the seat overlooked a certain hit, in order.

    A card that was overlooked turn after turn makes only one puzzle.
    """
    used: set[Ask] = set()
    for missed in missed_sure_asks(Game.from_record(record).view(seat)):
        if not used.issuperset(missed.sure_asks) and (
            puzzle := puzzle_before(record, missed.number)
        ):
            used.update(missed.sure_asks)
            yield puzzle


def puzzle_before(record: Mapping[str, Any], number: int) -> Puzzle | None:
    """Return the position before move ``number`` as a puzzle, or None if it is unsuitable.

    Moves count from 1. A position is suitable if the latest moves prove that some asks will hit,
    there is at least one other ask, and every other ask could miss. Raises ValueError for a broken
    record or no such move.
    """
    made = Game.from_record(record).to_record()
    if not 1 <= number <= len(made["moves"]):
        raise ValueError(f"the record has no move {number}")
    before = {**made, "moves": made["moves"][: number - 1]}
    game = Game.from_record(before)
    view = game.view(game.turn)
    start = _index_of_first_move_shown(view)
    if start is None:
        return None
    answers = exact_answers(Record.from_json(before), view, start)
    if not answers or len(answers) == len(Clues(view, start).findings):
        return None
    return Puzzle(
        level=_closest_level(view, start), record=before, view=view, answers=answers, start=start
    )


def _index_of_first_move_shown(view: View) -> int | None:
    """Return the history index of the first move to show the puzzle's solver.

    As few moves are shown as will still prove every answer. Return None if too many are needed.
    """

    def proved(start: int) -> int:
        return sum(map(proves_hit, Clues(view, start).findings.values()))

    decisions = view.decisions
    wanted = proved(0)
    for count in range(_MIN_MOVES_SHOWN, _MAX_MOVES_SHOWN + 1):
        start = decisions[-count] if count < len(decisions) else 0
        if proved(start) == wanted:
            return start
    return None


def _closest_level(view: View, start: int) -> int:
    if any(
        isinstance(finding, ProvedByCounting) for finding in Clues(view, start).findings.values()
    ):
        return COUNTING_LEVEL
    return OPENING_LEVEL if level_needed(view, start) == OPENING_LEVEL else MOVED_CARDS_LEVEL
