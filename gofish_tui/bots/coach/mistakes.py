"""Classifies a move as a kind of mistake, by comparing it with the hint's move and reason."""

from typing import Literal, TypeAlias

from gofish_tui.engine import DRAW, Move, View

from .hints import LONG_SHOT_PERCENT, Hint, Option, reveals_too_much

Mistake: TypeAlias = Literal[
    "sure card",  # the hinted ask was certain to hit, and the move made was not
    "hopeless",  # the ask made could not hit
    "book",  # the hinted ask would complete a book if it hit, and the ask made might not
    "fewer held",  # the player held fewer cards of the rank they asked for than of the hinted rank
    "worse odds",  # the ask made was clearly less likely to hit
    "new rank",  # the ask made revealed a new rank, and the hinted move would not have
    "long shot",  # the hint was a draw, and the ask made was unlikely to hit
    "drew",  # the player drew, though the hinted ask had a fair chance of a book
]

#: An ask has "worse odds" only if it is at least this many percentage points less likely to hit,
#: since the chances are estimates.
_WORSE_ODDS_MARGIN_PERCENT = 5
#: Revealing a new rank is no mistake if it raises the chance of a hit by more than this many
#: percentage points.
_MAX_PERCENT_WORTH_LOSING_TO_HIDE_RANK = 20


def mistake_in(move: Move, hint: Hint, view: View) -> Mistake | None:
    """Return the kind of mistake, or None if the hint's reason shows no fault in the move."""
    made = hint.options.get(move)
    best = hint.option
    if move == hint.move or (best and not best.percent):
        return None
    if best and best.is_sure:
        return _mistake_if_best_ask_is_sure(made, best, view)
    if made and not made.percent:
        return "hopeless"
    if hint.passes_up_sure_card:
        return None
    if best is None:
        return _compare_with_draw(made, view) if made and hint.reason != "plain draw" else None
    if _is_long_shot_or_giveaway(best, view):
        return "worse odds" if made and _has_worse_odds(made, best, hint) else None
    if made is None:
        return "drew" if hint.reason == "book" else None
    return _compare_with_ask(made, best, hint)


def _is_long_shot_or_giveaway(best: Option, view: View) -> bool:
    """Return whether the coach would call this ask a long shot, or say that it reveals too much."""
    return DRAW in view.legal_moves and (
        best.percent < LONG_SHOT_PERCENT or reveals_too_much(best, view)
    )


def _mistake_if_best_ask_is_sure(made: Option | None, best: Option, view: View) -> Mistake | None:
    if made is None or not made.is_sure:
        return "sure card"
    # Both asks were sure to hit. Skipping the one that makes a book is a mistake only in Split,
    # since in the other games a hit keeps the turn, and the player can make that ask next.
    missed_book = view.rules.ask_or_draw and best.completes_book and not made.completes_book
    return "book" if missed_book else None


def _compare_with_draw(made: Option, view: View) -> Mistake | None:
    if made.completes_book and made.percent < LONG_SHOT_PERCENT:
        return "long shot"
    return "new rank" if reveals_too_much(made, view) else None


def _compare_with_ask(made: Option, best: Option, hint: Hint) -> Mistake | None:
    if hint.reason == "book" and not made.completes_book:
        return "book"
    if hint.reason == "most held" and made.held < best.held:
        return "fewer held"
    if hint.reason == "already shown" and not made.is_rank_revealed:
        return (
            "new rank"
            if made.percent - best.percent <= _MAX_PERCENT_WORTH_LOSING_TO_HIDE_RANK
            else None
        )
    return "worse odds" if _has_worse_odds(made, best, hint) else None


def _has_worse_odds(made: Option, best: Option, hint: Hint) -> bool:
    same_rank = made.ask.rank == best.ask.rank
    compared = hint.likeliest_among is not None and (
        hint.likeliest_among != "for its rank" or same_rank
    )
    return compared and best.percent - made.percent >= _WORSE_ODDS_MARGIN_PERCENT
