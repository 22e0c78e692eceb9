"""Sentences about the daily deal, the ladder, and a series of games at one table."""

from collections.abc import Sequence

from gofish_tui.cardplay.phrases import counted, listed
from gofish_tui.engine import View
from gofish_tui.tables.progress.daily import DailyStanding, daily_setup
from gofish_tui.tables.progress.ladder import RUNGS, rung_rules, rung_setup, why_rung_is_locked
from gofish_tui.tables.values.history import DailyAttempt, ResultSummary, Standing
from gofish_tui.tables.values.link import Update
from gofish_tui.tables.values.setup import Occasion, Seat

from .habits import HABITS_BY_BOT
from .leads import lead_by_move
from .reports import list_players
from .rulebook import game_summary

_LEADERBOARD_ROWS = 10
_SHARE_CHART_WIDTH = 12


def next_deal_label(update: Update) -> str:
    """Return the label for playing on after a deal, such as "rematch" or "next deal"."""
    if not update.over:
        return ""
    if update.occasion and update.occasion.kind == "ladder":
        if not update.climbed_ladder:
            return "rematch" if update.occasion.again else "try again"
        return "next opponent" if update.occasion.rung + 1 < len(RUNGS) else "rematch"
    if update.occasion or _is_next_game_different(update):
        return "new game"
    return "rematch" if update.match.over else "next deal"


def daily_result_line(update: Update, result: ResultSummary) -> str:
    occasion = update.occasion
    if not (update.over and occasion and occasion.day):
        return ""
    points = update.views[None].scores[0]
    score = f"You scored {points}{_par_comparison(points, result.par)}."
    if occasion.kind == "practice":
        return f"{score} This was practice, and does not count."
    return f"{score} Streak: {counted(result.streak, 'day')}." if result.streak else score


def daily_share_lines(view: View, occasion: Occasion | None, result: ResultSummary) -> list[str]:
    """Return a daily deal's result as lines to paste to friends. They reveal no card or move."""
    if not (view.over and occasion and result.par is not None):
        return []
    points = view.scores[0]
    lead = lead_by_move(view, 0)
    samples = [
        lead[step * (len(lead) - 1) // _SHARE_CHART_WIDTH]
        for step in range(1, _SHARE_CHART_WIDTH + 1)
    ]
    trail = "".join("+" if ahead > 0 else "-" if ahead < 0 else "=" for ahead in samples)
    note = "practice" if occasion.kind == "practice" else f"streak {result.streak}"
    return [
        f"Go Fish daily {occasion.day}, {view.rules.title}",
        f"{counted(points, 'point')}{_par_comparison(points, result.par)}, {note}",
        f"><> {trail}",
    ]


def daily_board_lines(attempts: Sequence[DailyAttempt], player: str) -> list[str]:
    """Return the top of the daily leaderboard, and this player's row even if it is lower."""
    scores = [attempt.points or 0 for attempt in attempts]
    lines = []
    for order, (attempt, points) in enumerate(zip(attempts, scores, strict=True)):
        if order < _LEADERBOARD_ROWS or attempt.player == player:
            place = 1 + sum(other > points for other in scores)
            name = f"{attempt.name} (you)" if attempt.player == player else attempt.name
            lines.append(f"{place}. {name}: {counted(points, 'point')}")
    return lines


def describe_daily(standing: DailyStanding) -> str:
    attempt = standing.attempt
    if attempt is None:
        setup = daily_setup(standing.day)
        news = f"{setup.rules.title} against {listed([seat.name for seat in setup.seats[1:]])}"
    elif attempt.points is None:
        news = "Begun, and not finished"
    else:
        news = f"Scored {attempt.points}{_par_comparison(attempt.points, attempt.par)}"
    return f"{news} · streak {standing.streak}" if standing.streak else news


def progress_line(standing: Standing, streak: int) -> str:
    """Return the home screen's summary of the player's rating, ladder position and daily streak."""
    rung = "Ladder done" if standing.rung >= len(RUNGS) else f"Rung {standing.rung + 1}"
    parts = [
        "" if standing.rating is None else f"Rating {standing.rating}",
        rung if standing.rung else "",
        f"Daily streak {streak}" if streak else "",
    ]
    return " · ".join(filter(None, parts))


def describe_rung(rung: int) -> str:
    if rung >= len(RUNGS):
        return f"At the top · play {RUNGS[-1].name} again"
    return f"{rung + 1} of {len(RUNGS)} · {_describe_opponent(rung)}"


def ladder_tally(standing: Standing) -> str:
    beaten = f"{len(standing.beaten_rungs)} of {len(RUNGS)} beaten"
    skipped = standing.rung - len(standing.beaten_rungs)
    return f"{beaten}, {skipped} skipped" if skipped else beaten


def ladder_news(update: Update) -> str:
    occasion = update.occasion
    if not (update.over and occasion and occasion.kind == "ladder"):
        return ""
    name = RUNGS[occasion.rung].name
    won = update.views[None].winners == (0,)
    if occasion.again:
        return HABITS_BY_BOT[name].description if won else ""
    if not update.climbed_ladder:
        goal = "Win" if len(update.seats) > 2 else f"Beat {name}"
        return f"{goal}{' without help' if won else ''} to climb the ladder."
    if occasion.rung + 1 == len(RUNGS):
        return f"You have reached the top of the ladder! {HABITS_BY_BOT[name].description}"
    return f"{HABITS_BY_BOT[name].description} Next: {_describe_opponent(occasion.rung + 1)}."


def describe_ladder_opponent(rung: int, standing: Standing) -> list[str]:
    """Describe a ladder opponent: their game, their habit, and whether they have been beaten."""
    setup = rung_setup(rung, Seat())
    habit = HABITS_BY_BOT[RUNGS[rung].name]
    others = [seat.name for seat in setup.seats[2:]]
    game = f"Plays {setup.rules.title}" + (f", with {listed(others)}." if others else ".")
    if rung in standing.beaten_rungs:
        return [game, "Beaten.", habit.description]
    if why := why_rung_is_locked(rung, standing.rung):
        return [game, f"{why}."]
    if rung < standing.rung:
        return [game, "Skipped, and still to beat.", habit.hint]
    if rung == standing.rung:
        return [game, "Your next opponent.", habit.hint]
    return [game, "Win this to skip the rest of the level.", habit.hint]


def recent_day_lines(attempts: Sequence[DailyAttempt]) -> list[str]:
    return [
        f"{each.day}: not finished"
        if each.points is None
        else f"{each.day}: {each.points}{_par_comparison(each.points, each.par)}"
        for each in attempts
    ]


def table_tally_line(update: Update) -> str:
    """Say how many deals each player has won at this table. Empty with fewer than two people."""
    if not update.tallies or update.human_seat_count < 2:
        return ""
    wins = ", ".join(f"{each.name} {each.won} of {each.played}" for each in update.tallies)
    return f"Deals won at this table: {wins}."


def next_game_line(update: Update, *, only_changes: bool = False) -> str:
    """Describe the next game at a server's table, and who is seated for it."""
    setup = update.next_setup
    if not (update.over and update.code and setup):
        return ""
    same_seats = [seat.name for seat in setup.seats] == [seat.name for seat in update.seats]
    alone = max(update.human_seat_count, len(setup.humans)) < 2
    if (alone or (only_changes and same_seats)) and not _is_next_game_different(update):
        return ""
    names = list_players([seat.name for seat in setup.seats], has_teams=setup.has_teams)
    return f"Next: {game_summary(setup.rules, setup.target, setup.deck)}, with {names}."


def _par_comparison(points: int, par: int | None) -> str:
    """Compare a score with par (the expert bot's typical score), as in ", 2 above par (5)".

    Return "" if there is no par.
    """
    if par is None:
        return ""
    if points == par:
        return f", level with par ({par})"
    return f", {abs(points - par)} {'above' if points > par else 'below'} par ({par})"


def _describe_opponent(rung: int) -> str:
    return f"{RUNGS[rung].name} ({RUNGS[rung].level}) at {rung_rules(rung).title}"


def _is_next_game_different(update: Update) -> bool:
    setup = update.next_setup
    now = update.match.rules, update.match.target, len(update.seats), update.deck
    return setup is not None and (setup.rules, setup.target, len(setup.seats), setup.deck) != now
