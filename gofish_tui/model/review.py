"""The coach's review of a record, and a player's accuracy from game to game.

Each is worked out on a thread, where a server charges it to the player's share of time.
"""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from gofish_tui.bots.coach import Review, accuracy, review
from gofish_tui.engine import Game, RecordError, View
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.history import ScoreLog
from gofish_tui.tables.values.setup import read_deck
from gofish_tui.words.phrases import Voice, shown_names

#: How many of the latest games are charted, and how many that lack an accuracy get one at a time.
_GAMES_CHARTED = 200
_GAMES_JUDGED = 20
_TOO_FEW_CHOICES = -1.0


class Reviewed(NamedTuple):
    view: View
    voice: Voice
    found: Review


async def review_of(record: Mapping[str, Any], seat: int, *, spoken: bool = False) -> Reviewed:
    """Raises RecordError."""
    view = Game.from_record(record).view(seat)
    voice = Voice(shown_names(view.players), None, spoken, read_deck(record.get("cards")))
    return Reviewed(view, voice, await asyncio.to_thread(review, view))


async def accuracies(log: ScoreLog, player: str, game: str | None, *, judge: bool) -> list[float]:
    """Oldest first. With ``judge``, the latest games that have not been reviewed are now."""
    found = []
    budget = _GAMES_JUDGED if judge else 0
    for deal in await log.past_deals(player, game, _GAMES_CHARTED):
        own = deal.seat_of(player)
        if own is None or not (own.tallied and deal.has_record) or own.left:
            continue
        value = own.accuracy
        seat = deal.seats.index(own)
        if value is None and budget:
            budget -= 1
            with suppress(Refused, RecordError):
                value = await asyncio.to_thread(accuracy, await log.record(deal.id), seat)
                await log.note_accuracy(deal.id, seat, _TOO_FEW_CHOICES if value is None else value)
        if value is not None and value != _TOO_FEW_CHOICES:
            found.append(value)
    return found[::-1]
