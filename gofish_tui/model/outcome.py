"""Sums up a finished deal: the winners, the order of the players, and any other news."""

from typing import NamedTuple

from gofish_tui.cardplay.phrases import BaseVoice
from gofish_tui.tables.values.history import ResultSummary, Unrated
from gofish_tui.tables.values.link import Update
from gofish_tui.words import occasions
from gofish_tui.words.reports import rating_news, unfinished_match_line
from gofish_tui.words.stakes import rating_note, unexpected_rating_note


class Outcome(NamedTuple):
    #: The winners of the match if it is over, or else of the deal.
    winners: tuple[int, ...]
    #: The seats, best first.
    places: tuple[int, ...]
    headline: str
    ends_match: bool
    #: Further sentences about the result, most important first.
    news: tuple[str, ...]
    #: The part of ``news`` that fits on a screen: its first sentence, and any about the rating.
    main_news: tuple[str, ...]


def outcome_of(update: Update, summary: ResultSummary, voice: BaseVoice) -> Outcome:
    view = update.views[None]
    match = update.match
    if ends_match := bool(match.target and match.over):
        winners = match.winners
        scores = match.totals
        prize = "the match"
    else:
        winners = view.winners
        scores = view.scores
        prize = f"deal {update.deal_in_match}" if match.target else ""
    places = sorted(range(len(scores)), key=lambda seat: (seat not in winners, -scores[seat]))
    own = bool(update.own_seats)
    rating = _rating_sentence(update, summary)
    others = (
        occasions.daily_result_line(update, summary) if own else "",
        occasions.ladder_news(update) if own else "",
        occasions.next_game_line(update, only_changes=True),
        "" if match.over else unfinished_match_line(match),
        occasions.table_tally_line(update),
    )
    news = tuple(filter(None, others))
    rated = (rating,) if rating else ()
    headline = voice.announce_winners(winners, prize)
    return Outcome(
        winners=winners,
        places=tuple(places),
        headline=headline,
        ends_match=ends_match,
        news=(*news, *rated),
        main_news=(*news[:1], *rated),
    )


def _rating_sentence(update: Update, summary: ResultSummary) -> str:
    if summary.standing is None:
        return ""
    if not update.rated:
        is_news = update.unrated is Unrated.HELP or unexpected_rating_note(update)
        return rating_note(update) if is_news else ""
    return rating_news(update, summary.ratings)
