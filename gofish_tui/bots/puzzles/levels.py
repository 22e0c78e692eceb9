"""What each level asks of the solver, and how the level follows them."""

from gofish_tui.engine import Ask, Asked, View

from .clues import Clues, Counted, Held

SAID, MOVED, COUNTED = PUZZLE_LEVELS = (1, 2, 3)

_SOLVED_TO_RISE = 3
_MISSED_TO_FALL = 2


def level_needed(view: View, start: int) -> int | None:
    """The level of the moves from ``start`` on, or None if they are no clear case of any."""
    findings = Clues(view, start).findings
    if counted := [ask for ask, finding in findings.items() if isinstance(finding, Counted)]:
        # It takes no counting if an ask from before the start gives it away.
        whole = Clues(view, 0)
        return None if any(isinstance(whole.finding(ask), Held) for ask in counted) else COUNTED
    sure = {ask for ask, finding in findings.items() if isinstance(finding, Held)}
    asks = [event for event in view.history[start:] if isinstance(event, Asked)]
    hits = [ask for ask in asks if ask.got and ask.rank in view.held_ranks]
    if not hits:
        return SAID if sure else None
    # Who asked is not enough to go by, once one opponent has taken what another asked for.
    misleading = {Ask(ask.seat, ask.rank) for ask in asks if ask.seat != view.seat} - sure
    for hit in hits:
        if Ask(hit.seat, hit.rank) in sure and Ask(hit.target, hit.rank) in misleading:
            return MOVED
    return None


def next_level(level: int, run: int, solved: bool) -> tuple[int, int]:
    """The level and run after a puzzle. A run counts solves in a row, or misses below zero."""
    run = max(run, 0) + 1 if solved else min(run, 0) - 1
    if run >= _SOLVED_TO_RISE and level < COUNTED:
        return level + 1, 0
    if run <= -_MISSED_TO_FALL and level > SAID:
        return level - 1, 0
    return level, run
