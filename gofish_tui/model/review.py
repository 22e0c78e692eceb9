"""Runs the coach's review of a recorded game, and sums up a player's recent play.

The work runs on a thread, since a server counts a thread's CPU time against the player's share.
"""

import asyncio
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import floor
from typing import Any, NamedTuple

from gofish_tui.bots.coach import Mistake, Review, find_mistakes, judge_moves, review, winning_score
from gofish_tui.cardplay.phrases import shown_names
from gofish_tui.engine import GAMES, Game, RecordError, View
from gofish_tui.tables.values.errors import Damaged, Refused
from gofish_tui.tables.values.history import ScoreLog
from gofish_tui.tables.values.json_fields import parse_json, read_field
from gofish_tui.tables.values.setup import read_deck
from gofish_tui.words.coaching import MISTAKE_DESCRIPTIONS, costliest_mistake_line
from gofish_tui.words.phrases import Voice

_MAX_GAMES_CHARTED = 200
#: The most games that one call reviews. It is also how many recent games are searched for the
#: player's usual mistake.
_MAX_GAMES_REVIEWED = 20
_UNGRADED_ACCURACY = -1.0
#: The player is told to work on a kind of mistake only if three figures are high enough: the number
#: of games it was made in, its cost relative to the next costliest kind, and its cost per game as a
#: fraction of a winning score.
_ADVICE_MIN_GAMES = 3
_WEAKNESS_MIN_COST_RATIO = 1.5
_ADVICE_MIN_COST_PER_GAME = 0.02


class ReviewedDeal(NamedTuple):
    view: View
    voice: Voice
    review: Review


class RecentForm(NamedTuple):
    """How a player has done lately, in games without help."""

    #: The accuracy of each game, oldest first.
    accuracies: Sequence[float] = ()
    #: A sentence about the costliest kind of mistake. Empty unless one kind stands out.
    advice: str = ""


async def review_of(record: Mapping[str, Any], seat: int, *, spoken: bool = False) -> ReviewedDeal:
    """Review one seat's play in a record. Raises RecordError."""
    view = Game.from_record(record).view(seat)
    voice = Voice(shown_names(view.players), None, spoken, read_deck(record.get("cards")))
    (found,) = await asyncio.to_thread(review, record, [seat])
    return ReviewedDeal(view, voice, found)


async def read_recent_form(
    log: ScoreLog, player: str, game: str | None, *, judge: bool
) -> RecentForm:
    """Return how well the player has played lately.

    If ``judge`` is true, first review some of their unreviewed games.
    """
    accuracies: list[float] = []
    mistakes: list[dict[Mistake, float]] = []
    budget = _MAX_GAMES_REVIEWED if judge else 0
    for deal in await log.past_deals(player, game, _MAX_GAMES_CHARTED):
        own = deal.seat_of(player)
        if deal.game not in GAMES:  # accuracy is measured only for Go Fish
            continue
        if own is None or not (own.tallied and deal.has_record) or own.left or own.helped:
            continue
        seat = deal.seats.index(own)
        is_recent = len(mistakes) < _MAX_GAMES_REVIEWED
        if budget and (own.accuracy is None or (own.mistakes is None and is_recent)):
            budget -= 1
            with suppress(Refused, RecordError):
                accuracy, costs = await asyncio.to_thread(
                    _accuracy_and_costs, await log.record(deal.id), seat
                )
                own = own._replace(accuracy=accuracy, mistakes=costs)
                await log.note_review(deal.id, seat, accuracy, costs)
        if own.accuracy is not None and own.accuracy != _UNGRADED_ACCURACY:
            accuracies.append(floor(own.accuracy))
        if own.mistakes is not None and is_recent:
            mistakes.append(_parse_mistake_costs(own.mistakes))
    return RecentForm(accuracies[::-1], what_to_work_on(mistakes))


def _accuracy_and_costs(record: Mapping[str, Any], seat: int) -> tuple[float, str]:
    """Return a seat's accuracy, and JSON that maps each kind of mistake to its cost.

    A cost is a fraction of a winning score.
    """
    view = Game.from_record(record).view(seat)
    play = judge_moves(view)
    scale = winning_score(view.rules)
    costs = {each.mistake: round(each.cost / scale, 3) for each in find_mistakes(view, play)}
    return play.accuracy if play.grade else _UNGRADED_ACCURACY, json.dumps(costs)


def _parse_mistake_costs(text: str) -> dict[Mistake, float]:
    try:
        stored = parse_json(text)
        costs = {kind: read_field(stored, kind, float, 0.0) for kind in MISTAKE_DESCRIPTIONS}
    except Damaged:
        return {}
    return {kind: cost for kind, cost in costs.items() if cost}


def what_to_work_on(games: Sequence[Mapping[Mistake, float]]) -> str:
    """Return a sentence about the costliest kind of mistake, or "" if no kind stands out.

    ``games`` has the cost of each kind of mistake in each recent game.
    """
    totals: defaultdict[Mistake, float] = defaultdict(float)
    for costs in games:
        for kind, cost in costs.items():
            totals[kind] += cost
    if not totals:
        return ""
    worst = max(totals, key=totals.__getitem__)
    cost = totals.pop(worst)
    made_in = sum(worst in costs for costs in games)
    is_clear = (
        made_in >= _ADVICE_MIN_GAMES
        and cost >= _WEAKNESS_MIN_COST_RATIO * max(totals.values(), default=0)
        and cost >= _ADVICE_MIN_COST_PER_GAME * len(games)
    )
    return costliest_mistake_line(worst, len(games)) if is_clear else ""
