"""Classifies a move as a kind of mistake, by comparing it with the hint's move and reason."""

from typing import Literal, TypeAlias

from gofish_tui.engine import DRAW, Move, View

from .hints import LONG_SHOT, Hint, Option, is_better_hidden

Mistake: TypeAlias = Literal[
    "sure card",  # the hint was certain to hit, and the move made was not
    "hopeless",  # the ask made could not hit
    "book",  # a hit on the hint would complete a book, and one on the ask made might not
    "fewer held",  # the ask made was for a rank held less often
    "worse odds",  # the ask made was clearly less likely to hit
    "new rank",  # the ask made showed a rank, and the hint did not
    "long shot",  # the hint was a draw, and the ask made was unlikely to hit
    "drew",  # the move made was a draw, and the hint had a fair chance of a book
]

#: The smallest gap between two chances, in percent, that counts. They are only estimates.
_CLEAR_GAP_PERCENT = 5
#: The most chance of a hit, in percent, that a player should give up to keep a rank hidden.
_MAX_PERCENT_FOR_SECRECY = 20


def mistake_in(move: Move, hint: Hint, view: View) -> Mistake | None:
    """Return the kind of mistake, or None if the hint's reason does not show it to be one."""
    made = hint.options.get(move)
    best = hint.option
    if move == hint.move or (best and not best.percent):
        return None
    if best and best.is_sure:
        return _compare_with_sure_card(made, best, view)
    if made and not made.percent:
        return "hopeless"
    if hint.leaves_sure_card:
        return None
    if best is None:
        return _compare_with_draw(made, view) if made and hint.reason != "plain draw" else None
    if _would_be_warned_against(best, view):
        return "worse odds" if made and _has_worse_odds(made, best, hint) else None
    if made is None:
        return "drew" if hint.reason == "book" else None
    return _compare_with_ask(made, best, hint)


def _would_be_warned_against(best: Option, view: View) -> bool:
    """Return whether the coach would itself call the expert's ask a long shot or a giveaway."""
    return DRAW in view.legal_moves and (best.percent < LONG_SHOT or is_better_hidden(best, view))


def _compare_with_sure_card(made: Option | None, best: Option, view: View) -> Mistake | None:
    if made is None or not made.is_sure:
        return "sure card"
    # Where a hit keeps the turn, the other sure card is still there to take.
    missed_book = view.rules.ask_or_draw and best.completes_book and not made.completes_book
    return "book" if missed_book else None


def _compare_with_draw(made: Option, view: View) -> Mistake | None:
    if made.completes_book and made.percent < LONG_SHOT:
        return "long shot"
    return "new rank" if is_better_hidden(made, view) else None


def _compare_with_ask(made: Option, best: Option, hint: Hint) -> Mistake | None:
    if hint.reason == "book" and not made.completes_book:
        return "book"
    if hint.reason == "most held" and made.held < best.held:
        return "fewer held"
    if hint.reason == "already shown" and not made.shown:
        return "new rank" if made.percent - best.percent <= _MAX_PERCENT_FOR_SECRECY else None
    return "worse odds" if _has_worse_odds(made, best, hint) else None


def _has_worse_odds(made: Option, best: Option, hint: Hint) -> bool:
    same_rank = made.ask.rank == best.ask.rank
    compared = hint.likeliest is not None and (hint.likeliest != "for its rank" or same_rank)
    return compared and best.percent - made.percent >= _CLEAR_GAP_PERCENT
