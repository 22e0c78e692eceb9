"""Decides a position's puzzle level, and when a solver moves up or down a level."""

from gofish_tui.engine import Ask, Asked, View

from .clues import Clues, ProvedByAsking, ProvedByCounting

OPENING_LEVEL, MOVED_CARDS_LEVEL, COUNTING_LEVEL = PUZZLE_LEVELS = (1, 2, 3)

_SOLVES_IN_A_ROW_TO_LEVEL_UP = 3
_FAILURES_IN_A_ROW_TO_LEVEL_DOWN = 2


def level_needed(view: View, start: int) -> int | None:
    """Return a position's puzzle level, or None if no level clearly fits.

    The solver is shown the history from index ``start`` on.
    """
    findings = Clues(view, start).findings
    if counted := [
        ask for ask, finding in findings.items() if isinstance(finding, ProvedByCounting)
    ]:
        # Reject the position if the moves that the solver is not shown would give the answer
        # directly.
        whole = Clues(view, 0)
        return (
            None
            if any(isinstance(whole.finding_for(ask), ProvedByAsking) for ask in counted)
            else COUNTING_LEVEL
        )
    sure = {ask for ask, finding in findings.items() if isinstance(finding, ProvedByAsking)}
    asks = [event for event in view.history[start:] if isinstance(event, Asked)]
    hits = [ask for ask in asks if ask.got and ask.rank in view.held_ranks]
    if not hits:
        return OPENING_LEVEL if sure else None
    # Level 2 needs a misleading ask: one opponent asked for a rank, and another then took that
    # opponent's cards of the rank.
    misleading = {Ask(ask.seat, ask.rank) for ask in asks if ask.seat != view.seat} - sure
    for hit in hits:
        if Ask(hit.seat, hit.rank) in sure and Ask(hit.target, hit.rank) in misleading:
            return MOVED_CARDS_LEVEL
    return None


def next_level(level: int, run: int, solved: bool) -> tuple[int, int]:
    """Return the solver's new level and streak. A negative streak counts failures in a row."""
    run = max(run, 0) + 1 if solved else min(run, 0) - 1
    if run >= _SOLVES_IN_A_ROW_TO_LEVEL_UP and level < COUNTING_LEVEL:
        return level + 1, 0
    if run <= -_FAILURES_IN_A_ROW_TO_LEVEL_DOWN and level > OPENING_LEVEL:
        return level - 1, 0
    return level, run
