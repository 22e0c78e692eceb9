"""Ratings, by openskill's Plackett-Luce model, with the bots as fixed anchors."""

from collections.abc import Sequence
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from gofish_tui import games

#: Rated games before a player is on a server's board, or counts as an opponent.
ENOUGH_GAMES = 10
#: Winning cannot lift a player further than this above their best opponent.
_MOST_ABOVE = 2.0


class Rating(NamedTuple):
    mu: float = 23.0
    sigma: float = 2.5
    games: int = 0

    @property
    def shown(self) -> int:
        """A medium bot is 1000."""
        return round(1000 + 100 * (self.mu - 25))


def bot_rating(level: str, game: str) -> Rating:
    return Rating(*games.game_named(game).bot_rating(game, level), ENOUGH_GAMES)


def is_out_of_reach(rating: int, levels: Sequence[str], game: str) -> bool:
    """Return whether bots of these levels are too weak for a win to lift that shown rating."""
    return all(rating >= Rating(bot_rating(level, game).mu + _MOST_ABOVE).shown for level in levels)


def rate(own: Rating, points: int, opponents: Sequence[tuple[Rating, int]]) -> Rating:
    """After a deal with these points. Newcomers prove nothing, or throwaway keys would pay."""
    known = [(rating, score) for rating, score in opponents if rating.games >= ENOUGH_GAMES]
    if own.games < ENOUGH_GAMES:  # two newcomers can still find their feet together
        known = list(opponents)
    if not known:
        return own._replace(games=own.games + 1)
    ahead = sum(score > points for _, score in known)
    level = sum(score == points for _, score in known)
    # Only the place matters, and a tie is the average of the places that it could have been.
    # Going by who was ahead, a worse place behind weaker players could earn more.
    outcomes = [
        _after(own, place, order)
        for order in permutations(rating for rating, _ in known)
        for place in range(ahead, ahead + level + 1)
    ]
    ceiling = max(own.mu, max(rating.mu for rating, _ in known) + _MOST_ABOVE)
    mu = min(fmean(each.mu for each in outcomes), ceiling)
    return Rating(mu, fmean(each.sigma for each in outcomes), own.games + 1)


def _after(own: Rating, place: int, opponents: Sequence[Rating]) -> Rating:
    """With the opponents in order of finishing, and so many of them ahead."""
    from openskill.models import PlackettLuce  # most starts never need it

    model = PlackettLuce()
    finishers = [*opponents[:place], own, *opponents[place:]]
    after = model.rate([[model.rating(each.mu, each.sigma)] for each in finishers])[place][0]
    return Rating(after.mu, after.sigma)
