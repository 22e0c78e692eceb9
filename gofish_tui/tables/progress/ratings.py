"""Players' ratings, by openskill's Plackett-Luce model. The bots' ratings never change."""

from collections.abc import Sequence
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from gofish_tui import games

#: A player's rating is provisional until they have played this many rated games. Until then they
#: are left off a server's leader board.
GAMES_FOR_ESTABLISHED_RATING = 10
#: Winning cannot lift a player's estimated skill (``mu``) more than this above that of their best
#: opponent.
_MAX_MU_ABOVE_BEST_OPPONENT = 2.0


class Rating(NamedTuple):
    #: The estimate of the player's skill.
    mu: float = 23.0
    #: The uncertainty of that estimate, as a standard deviation.
    sigma: float = 2.5
    games: int = 0

    @property
    def displayed_rating(self) -> int:
        """The rating as players see it, on a scale where a medium bot is 1000."""
        return round(1000 + 100 * (self.mu - 25))


def bot_rating(level: str, game: str) -> Rating:
    return Rating(*games.game_named(game).bot_rating(game, level), GAMES_FOR_ESTABLISHED_RATING)


def is_out_of_reach(rating: int, levels: Sequence[str], game: str) -> bool:
    """Return whether a rating, as players see it, is too high to reach by beating these bots."""
    return all(
        rating >= Rating(bot_rating(level, game).mu + _MAX_MU_ABOVE_BEST_OPPONENT).displayed_rating
        for level in levels
    )


def rate(own: Rating, points: int, opponents: Sequence[tuple[Rating, int]]) -> Rating:
    """Return a player's new rating after a deal.

    Opponents with provisional ratings are normally ignored, so that a player cannot gain rating by
    creating new accounts and beating them.
    """
    known = [
        (rating, score)
        for rating, score in opponents
        if rating.games >= GAMES_FOR_ESTABLISHED_RATING
    ]
    if (
        own.games < GAMES_FOR_ESTABLISHED_RATING
    ):  # a player whose own rating is provisional is rated against every opponent
        known = list(opponents)
    if not known:
        return own._replace(games=own.games + 1)
    ahead = sum(score > points for _, score in known)
    level = sum(score == points for _, score in known)
    # Average over every order of the opponents, so that the result depends on the player's place
    # and not on who finished ahead. Otherwise a worse place could earn more. For a tie, also
    # average over the tied places.
    outcomes = [
        _rating_for_place(own, place, order)
        for order in permutations(rating for rating, _ in known)
        for place in range(ahead, ahead + level + 1)
    ]
    ceiling = max(own.mu, max(rating.mu for rating, _ in known) + _MAX_MU_ABOVE_BEST_OPPONENT)
    mu = min(fmean(each.mu for each in outcomes), ceiling)
    return Rating(mu, fmean(each.sigma for each in outcomes), own.games + 1)


def _rating_for_place(own: Rating, place: int, opponents: Sequence[Rating]) -> Rating:
    """Return the rating for losing to the first ``place`` opponents and beating the rest."""
    from openskill.models import PlackettLuce  # imported late, so that a game starts sooner

    model = PlackettLuce()
    finishers = [*opponents[:place], own, *opponents[place:]]
    after = model.rate([[model.rating(each.mu, each.sigma)] for each in finishers])[place][0]
    return Rating(after.mu, after.sigma)
