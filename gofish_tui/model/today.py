"""What there is to see once today's deal has been played."""

from typing import NamedTuple

from gofish_tui.engine import Game
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.setup import Occasion
from gofish_tui.words.occasions import daily_board_lines, daily_share, recent_days


class Today(NamedTuple):
    share: list[str]
    board: list[str]
    recent: list[str]


async def read_today(session: PlayerSession) -> Today:
    """Raises Refused until the player's attempt is finished."""
    view = Game.from_record(await session.daily_log.own_record()).view(None)
    standing = await session.daily_log.standing()
    occasion = standing.attempt and Occasion("daily", standing.attempt.day, standing.attempt.par)
    return Today(
        daily_share(view, occasion, standing.streak),
        daily_board_lines(await session.daily_log.board(), session.player),
        recent_days(standing.recent),
    )
