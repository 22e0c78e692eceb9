"""Ratings, by openskill's Plackett-Luce model, with the bots as fixed anchors."""

from collections.abc import Sequence
from typing import NamedTuple

from gofish_tui.bots import anchors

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
    return Rating(anchors.MU[game][level], anchors.SIGMA, ENOUGH_GAMES)


def rate(own: Rating, points: int, opponents: Sequence[tuple[Rating, int]]) -> Rating:
    """After a deal with these points. Newcomers prove nothing, or throwaway keys would pay."""
    from openskill.models import PlackettLuce  # most starts never need it

    model = PlackettLuce()
    known = [(rating, score) for rating, score in opponents if rating.games >= ENOUGH_GAMES]
    if own.games < ENOUGH_GAMES:  # two newcomers can still find their feet together
        known = list(opponents)
    if not known:
        return own
    everyone = [(own, points), *known]
    teams = [[model.rating(rating.mu, rating.sigma)] for rating, _ in everyone]
    after = model.rate(teams, ranks=[-score for _, score in everyone])[0][0]
    ceiling = max(own.mu, max(rating.mu for rating, _ in known) + _MOST_ABOVE)
    return Rating(min(after.mu, ceiling), after.sigma, own.games + 1)
