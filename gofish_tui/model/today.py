"""Gathers the results that are shown after the daily deal has been played."""

from datetime import date
from typing import NamedTuple

from gofish_tui.engine import Game
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.history import ResultSummary
from gofish_tui.tables.values.setup import Occasion
from gofish_tui.words.occasions import daily_board_lines, daily_share_lines, recent_day_lines


class DailyResults(NamedTuple):
    day: date
    #: Lines of text: the result to paste to friends, the leaderboard, and the recent days.
    share: list[str]
    leaderboard_lines: list[str]
    recent_day_lines: list[str]


def current_daily_date(session: PlayerSession) -> date:
    """Return the date of the daily deal being played, which may be yesterday's.

    If no daily deal is being played, return today's date.
    """
    update = session.table_update
    if update and update.occasion and update.occasion.kind == "daily":
        return date.fromisoformat(update.occasion.day)
    return session.today()


async def read_daily_results(session: PlayerSession) -> DailyResults:
    """Return the day's results. Raises Refused until the player has finished the deal."""
    log = session.daily_log(current_daily_date(session))
    view = Game.from_record(await log.own_record()).view(None)
    par = await log.par()
    standing = await log.standing()
    occasion = Occasion("daily", log.day.isoformat())
    return DailyResults(
        day=log.day,
        share=daily_share_lines(view, occasion, ResultSummary(par=par, streak=standing.streak)),
        leaderboard_lines=daily_board_lines(await log.board(), session.player),
        recent_day_lines=recent_day_lines(standing.recent),
    )
