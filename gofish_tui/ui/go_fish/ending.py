"""Builds the data that the result and the score log show for a deal of Go Fish."""

from collections import Counter

from gofish_tui.cardplay.phrases import counted, listed
from gofish_tui.engine import Booked
from gofish_tui.model.outcome import Outcome
from gofish_tui.words.phrases import Voice, book_name

from ..score_sheet import ScoreSheet
from ..table_kit.podium import Finisher
from ..table_kit.result import ResultView, ScoreRow
from .motion.playback import GoFishPlayback
from .pieces.seat_words import score_with_unit
from .scene import Scene

_BONUS_NAMES = {"joker": "joker bonus", "repeat": "all-four bonus"}


def result_view_of(playback: GoFishPlayback, outcome: Outcome) -> ResultView:
    scene = playback.scene
    reaction_maker = playback.reaction_maker
    # With the picture deck, omit the per-rank columns, since the creatures' names are too long.
    ranks = scene.view.rules.ranks if scene.voice.deck == "standard" else ""
    finishers = (
        Finisher(
            name=scene.full_names[seat],
            face=scene.seats[seat].face,
            won=seat in outcome.winners,
            points=scene.view.scores[seat],
            final_reaction=reaction_maker.react_to_result(seat, outcome.winners),
        )
        for seat in outcome.places
    )
    return ResultView(
        headline=outcome.headline,
        is_win=outcome.winners == (scene.voice.you,),
        ends_match=outcome.ends_match,
        finishers=tuple(finishers),
        rows=tuple(_score_row(scene, seat, outcome, ranks) for seat in outcome.places),
        book_headings=tuple(map(scene.voice.label, ranks)),
        news=outcome.main_news,
    )


def _score_row(scene: Scene, seat: int, outcome: Outcome, ranks: str) -> ScoreRow:
    match = scene.match
    unit = "point" if match.rules.match_score_unit == "points" else "deal"
    laid = Counter(book.rank for book in scene.books(seat))
    return ScoreRow(
        name="You" if seat == scene.voice.you else scene.full_names[seat],
        won=seat in outcome.winners,
        score=score_with_unit(scene, seat).text,
        total=counted(scene.match_totals[seat], unit) if match.target else "",
        books=tuple(laid[rank] for rank in ranks),
    )


def score_sheet_of(playback: GoFishPlayback) -> ScoreSheet | None:
    if playback.board is None:
        return None
    scene = playback.scene
    breakdown = []
    for seat, name in enumerate(scene.full_names):
        books = [_describe_book(book, scene.voice) for book in scene.books(seat)]
        breakdown.append((name, listed(books) or f"no {book_name(scene.view.rules)}s"))
    return ScoreSheet(playback.board._replace(view=scene.view), scene.log_lines, breakdown)


def _describe_book(book: Booked, voice: Voice) -> str:
    bonus = f" (+{book.points - 1} {_BONUS_NAMES[book.bonus]})" if book.bonus else ""
    return voice.plural(book.rank) + bonus
