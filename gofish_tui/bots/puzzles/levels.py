"""Decides a position's puzzle level, and when a solver moves up or down a level."""

from gofish_tui.engine import Ask, Asked, View

from .clues import Clues, Held, ProvedByCounting

SAID, MOVED, COUNTED = PUZZLE_LEVELS = (1, 2, 3)

_SOLVED_TO_RISE = 3
_MISSED_TO_FALL = 2


def level_needed(view: View, start: int) -> int | None:
    """Return the level of the puzzle that starts at ``start``, or None if no level clearly fits."""
    findings = Clues(view, start).findings
    if counted := [
        ask for ask, finding in findings.items() if isinstance(finding, ProvedByCounting)
    ]:
        # Reject the position if an ask from before ``start`` gives the answer without counting.
        whole = Clues(view, 0)
        return None if any(isinstance(whole.finding(ask), Held) for ask in counted) else COUNTED
    sure = {ask for ask, finding in findings.items() if isinstance(finding, Held)}
    asks = [event for event in view.history[start:] if isinstance(event, Asked)]
    hits = [ask for ask in asks if ask.got and ask.rank in view.held_ranks]
    if not hits:
        return SAID if sure else None
    # Level 2 needs a misleading ask: one opponent asked for a rank, and another then took it.
    misleading = {Ask(ask.seat, ask.rank) for ask in asks if ask.seat != view.seat} - sure
    for hit in hits:
        if Ask(hit.seat, hit.rank) in sure and Ask(hit.target, hit.rank) in misleading:
            return MOVED
    return None


def next_level(level: int, run: int, solved: bool) -> tuple[int, int]:
    """Return the solver's new level and streak. A negative streak counts failures in a row."""
    run = max(run, 0) + 1 if solved else min(run, 0) - 1
    if run >= _SOLVED_TO_RISE and level < COUNTED:
        return level + 1, 0
    if run <= -_MISSED_TO_FALL and level > SAID:
        return level - 1, 0
    return level, run
