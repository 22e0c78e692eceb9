"""Formats past games, totals and the leaderboard as lines of styled text."""

from collections.abc import Sequence
from typing import NamedTuple

from gofish_tui.bots import LEVELS
from gofish_tui.cardplay.phrases import counted
from gofish_tui.games import are_teammates, title_of
from gofish_tui.model.review import RecentForm
from gofish_tui.tables.progress.ratings import GAMES_FOR_ESTABLISHED_RATING
from gofish_tui.tables.values.history import PastDeal, PastSeat, Rivalry, Standing
from gofish_tui.tables.values.identity import LOCAL_PREFIX
from gofish_tui.words.occasions import ladder_tally
from gofish_tui.words.reports import (
    leaderboard_places,
    opponent_kind_label,
    rating_line,
    rivalry_line,
    tally_lines,
    time_ago,
    win_rate,
)
from gofish_tui.words.stats import accuracy_line

from ..art.charts import trend_chart
from ..art.names import clip_names
from ..art.spans import Span, clip_spans, pad, width_of, wrap

_MAX_BAR_WIDTH = 20
_SEAT_FIELD_BY_TAG = {"coached": "coached", "undo": "undid", "left": "left", "practice": "practice"}


def _outcome_span(deal: PastDeal, player: str | None) -> Span:
    seat = deal.seat_of(player)
    if seat is None:
        return "", "soft"
    return (
        (("Tied", "gold") if deal.is_win_shared else ("Won", "good bold"))
        if seat.won
        else ("Lost", "bad")
    )


def _seats_with_names(deal: PastDeal) -> list[tuple[str, PastSeat]]:
    names = clip_names([seat.name for seat in deal.seats], 12)
    return list(zip(names, deal.seats, strict=True))


def _players_or_teams(deal: PastDeal, player: str | None) -> list[tuple[str, PastSeat]]:
    """Return a (name, seat) pair for each player, or for each team in a team game.

    The team that includes ``player`` is shown under that player's name.
    """
    named = _seats_with_names(deal)
    if not are_teammates(deal.game, 0, 2):
        return named
    leaders = (min(named[team::2], key=lambda each: each[1].player != player) for team in (0, 1))
    return [(f"{name}'s team", seat) for name, seat in leaders]


def _team_score(deal: PastDeal, player: str | None) -> list[Span]:
    """Return a team game's score with the given player's team first, or [] if they had no team."""
    own = deal.seat_of(player)
    if own is None or not are_teammates(deal.game, 0, 2):
        return []
    other = next(seat for _, seat in _players_or_teams(deal, player) if seat is not own)
    return [(f"{counted(own.points, 'set')} to {other.points}", "text")]


def deal_line(deal: PastDeal, player: str | None, width: int, you: tuple[str, str]) -> list[Span]:
    """Return one deal's line in a player's history.

    ``you`` is the id and name of whoever is reading.
    """
    if not deal.seats:
        return [("A damaged entry", "bad")]
    outcome, style = _outcome_span(deal, player)
    line = [(pad(time_ago(deal.finished_at), 13), "soft")] if width > 60 else []
    title = title_of(deal.game)
    game = (f"{outcome} at {title}: " if outcome else f"{title}: ").ljust(17 if player else 9)
    line += [(outcome, style), (game[len(outcome) :], "text")]
    tags = [deal.occasion] if deal.occasion in ("daily", "ladder") else []
    tags += [_match_tag(deal, player)] if deal.target else []
    tags += [
        word
        for word, mark in _SEAT_FIELD_BY_TAG.items()
        if any(getattr(s, mark) for s in deal.seats)
    ]
    tail = [(f"  {' · '.join(tags)}", "aqua")] if tags else []
    room = width - width_of(tail)
    seats = sorted(_players_or_teams(deal, player or you[0]), key=lambda each: -each[1].points)
    # If the line is too long to fit, put the player's own score first so that it is not cut off.
    if width_of([*line, *_score_spans(seats, you, width)]) > room:
        seats.sort(key=lambda each: each[1].player != (player or you[0]))
    scores = _team_score(deal, player) or _score_spans(seats, you, width)
    return [*clip_spans([*line, *scores], room), *tail]


def _score_spans(
    seats: Sequence[tuple[str, PastSeat]], you: tuple[str, str], width: int
) -> list[Span]:
    spans = []
    for order, (name, seat) in enumerate(seats):
        # Add "(you)" after the viewer's name. On a narrow line, do so only if they played this deal
        # under a different name.
        is_marked = seat.player == you[0] and (width > 60 or seat.name != you[1])
        score = f"{', ' if order else ''}{name}{' (you)' if is_marked else ''} {seat.points}"
        spans.append((score, "text" if seat.won else "soft"))
    return spans


def _match_tag(deal: PastDeal, player: str | None) -> str:
    if not any(seat.won_match for seat in deal.seats):
        return f"deal {deal.deal_in_match}"
    own = deal.seat_of(player)
    verdict = "ended" if own is None else "won" if own.won_match else "lost"
    best = sorted((seat.match_total for _, seat in _players_or_teams(deal, player)), reverse=True)
    return (
        f"match {verdict} {best[0]}–{best[1] if own is None or own.won_match else own.match_total}"
    )


def deal_note(deal: PastDeal) -> str:
    levels = [seat.level for seat in deal.seats if seat.level]
    facts = [time_ago(deal.finished_at).capitalize()]
    if deal.target:
        totals = ", ".join(
            f"{name} {seat.match_total}" for name, seat in _players_or_teams(deal, None)
        )
        facts.append(f"Match to {deal.target}, after deal {deal.deal_in_match}: {totals}")
    facts += [f"{name} used the coach" for name, seat in _seats_with_names(deal) if seat.coached]
    facts += [f"{name} took back a move" for name, seat in _seats_with_names(deal) if seat.undid]
    facts += [f"{name} gave it up" for name, seat in _seats_with_names(deal) if seat.left]
    if deal.rated:
        facts += [
            f"Not rated for {name}" for name, seat in _seats_with_names(deal) if not seat.rated
        ]
    else:
        facts.append("Not rated")
    facts += [f"Bots: {', '.join(levels)}"] if levels else []
    return ". ".join(facts) + "."


class PlayerTotals(NamedTuple):
    standing: Standing
    recent_deals: Sequence[PastDeal]
    ratings: Sequence[int]
    best_scores: str
    #: The puzzle statistics. They are kept in private settings, so this is empty for other players.
    puzzle_stats_text: str
    form: RecentForm
    rivalries: Sequence[Rivalry]


def totals_lines(totals: PlayerTotals, width: int) -> list[list[Span]]:
    standing, recent, ratings, best, puzzles, (accuracies, advice), rivalries = totals
    rows = [("Puzzles", puzzles)] if puzzles else []
    if standing.tally.games:
        rows[:0] = (
            *tally_lines(standing.tally, best),
            ("Ladder", ladder_tally(standing)),
        )
    lines = [
        line
        for label, value in rows
        for line in wrap([(pad(label, 13), "soft"), (value, "text")], width, 13)
    ]
    if not standing.tally.games:
        return [[("No finished games yet.", "soft")], *lines]
    if advice:
        lines += [[], *wrap([(advice, "gold")], width)]
    if rivalries:
        lines += [[], [("Against friends", "aqua bold")]]
        for each in rivalries:
            name = pad(each.name, 12) + " "
            lines += wrap([(name, "soft"), (rivalry_line(each), "text")], width, 13)
    if accuracies:
        lines += [[], *wrap([(accuracy_line(accuracies), "aqua bold")], width)]
        lines += trend_chart([*map(round, accuracies)], 4, width) if len(accuracies) > 1 else []
    lines += [[], *wrap([(rating_line(standing), "aqua bold")], width)]
    lines += trend_chart(ratings, 4, width) if len(ratings) > 1 else []
    lines += [[], [("Against", "aqua bold")]]
    for kind in (kind for kind in (*LEVELS, "human") if kind in standing.against):
        tally = standing.against[kind]
        room = min(_MAX_BAR_WIDTH, width - 36)
        won = round(room * tally.wins / tally.games)
        record = f" {win_rate(tally):>4}  {tally.wins:,} of {tally.games:,}"
        bar = [("▇" * won, "ahead"), ("─" * (room - won), "line")]
        lines.append([(pad(opponent_kind_label(kind), 13), "soft"), *bar, (record, "text")])
    return [*lines, [], *_recent_results_lines(standing.player, recent[: width // 2])]


def _recent_results_lines(player: str, recent: Sequence[PastDeal]) -> list[list[Span]]:
    counted_deals = [deal for deal in recent if (own := deal.seat_of(player)) and own.tallied]
    outcomes = (_outcome_span(deal, player) for deal in reversed(counted_deals))
    title = [("Recent form", "aqua bold"), ("  won, lost or tied, the latest last", "soft")]
    return [title, [(f"{outcome[0]} ", style) for outcome, style in outcomes]]


def leaderboard_lines(standings: Sequence[Standing], player: str, width: int) -> list[list[Span]]:
    is_local = player.startswith(LOCAL_PREFIX)
    if not standings:
        needs = "a finished game" if is_local else f"{GAMES_FOR_ESTABLISHED_RATING} rated games"
        return [[(f"Nobody yet. A place here takes {needs}.", "soft")]]
    room = min(30, width - 31)
    lines = [[(pad("", room + 4) + " rating   wins  games  rate", "soft")]]
    for place, standing in zip(
        leaderboard_places(standings, by_rating=not is_local), standings, strict=True
    ):
        tally = standing.tally
        style = "gold bold" if standing.player == player else "text"
        # Names on a server are not unique, so the end of the player's id is shown too.
        tag = "" if standing.player.startswith(LOCAL_PREFIX) else f" #{standing.player[-4:]}"
        numbers = f"{standing.rating or '-':>7}{tally.wins:>7}{tally.games:>7}{win_rate(tally):>6}"
        name = pad(standing.name, room - len(tag))
        lines.append([(f"{place:>3} {name}", style), (tag, "soft"), (numbers, style)])
    return lines
