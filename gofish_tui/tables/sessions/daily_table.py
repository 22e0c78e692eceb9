"""Sets up the daily deal, and works out its par, which is the expert's average score."""

import asyncio
import hashlib
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from gofish_tui.cardplay.characters import PAR_LEVEL
from gofish_tui.cardplay.deal import play_out
from gofish_tui.cardplay.interface import Deal
from gofish_tui.games import game_of

from ..progress.daily import daily_setup
from ..table.state import TableState
from ..values.setup import Occasion, Seat

#: How many times the expert plays a day's deal, to set its par.
PAR_GAMES = 128
_DAYS_CACHED = 8
_PAR_SEAT = Seat(None, "Par")


def daily_state(day: date, secret: str, player: Seat, *, counts: bool) -> TableState:
    """Return a new table with the day's cards dealt. ``secret`` makes the deck unguessable."""
    occasion = Occasion("daily" if counts else "practice", day.isoformat())
    setup = daily_setup(day).with_seat_filled(0, player)
    setup = setup._replace(seed=_seed_for(day, secret, "bots"), occasion=occasion)
    names = [seat.name for seat in setup.seats]
    # Shuffle by hashing, since ``random`` may shuffle differently in another version of Python.
    deck = sorted(setup.rules.deck, key=lambda card: _seed_for(day, secret, card))
    dealer = _seed_for(day, secret, "dealer") % len(names)
    game = game_of(setup.rules).deal(setup.rules, names, dealer, deck)
    return TableState(setup, game=game, deal_count=1)


async def work_out_par(day: date, secret: str) -> int:
    """Return the expert's average score with the day's deal, to the nearest point."""
    games = await _all_par_scores(day, secret)
    return round(sum(scores[0] for scores in games) / len(games))


async def typical_game(day: date, secret: str, par: int) -> Deal:
    """Return a game in which the expert scored about par and each rival about average."""
    games = await _all_par_scores(day, secret)
    means = [sum(column) / len(games) for column in zip(*games, strict=True)]

    def distance_from_typical(number: int) -> tuple[int, float]:
        gaps = [abs(score - mean) for score, mean in zip(games[number], means, strict=True)]
        return abs(games[number][0] - par), max(gaps)

    return await asyncio.to_thread(
        play_par_game, day, secret, min(range(PAR_GAMES), key=distance_from_typical)
    )


def play_par_game(day: date, secret: str, number: int) -> Deal:
    """Play the daily deal with the expert bot in the player's seat. ``number`` seeds the bots."""
    state = daily_state(day, secret, _PAR_SEAT, counts=False)
    bots = []
    for order, seat in enumerate(state.setup.seats):
        seed = _seed_for(day, secret, f"par {number} {order}")
        bots.append(game_of(state.setup.rules).make_bot(seat.level or PAR_LEVEL, seed))
    game = state.game
    assert game
    play_out(game, bots)
    return game


async def _all_par_scores(day: date, secret: str) -> Sequence[tuple[int, ...]]:
    # Play one game at a time, so that cancelling the task stops the work promptly.
    return [await asyncio.to_thread(_par_scores, day, secret, each) for each in range(PAR_GAMES)]


@lru_cache(maxsize=_DAYS_CACHED * PAR_GAMES)
def _par_scores(day: date, secret: str, number: int) -> tuple[int, ...]:
    return play_par_game(day, secret, number).scores


def _seed_for(day: date, secret: str, purpose: str) -> int:
    return int.from_bytes(hashlib.sha256(f"{secret} {day} {purpose}".encode()).digest()[:7])
