"""Each level's fixed rating, on the scale of openskill's Plackett-Luce model with its defaults.

``python -m tools.tuning.fit_anchors`` makes these. Run it again when a level changes.
"""

from collections.abc import Mapping

from gofish_tui.engine import Rules

#: The mean of each level's rating, by game and then by level. A game with house rules uses the same
#: ratings, provided that ``ratings_are_valid`` accepts those rules.
RATING_MEANS: Mapping[str, Mapping[str, float]] = {
    "classic": {"gentle": 19.2, "easy": 24.1, "medium": 25.0, "hard": 26.1, "expert": 29.2},
    "deluxe": {"gentle": 19.6, "easy": 24.2, "medium": 25.0, "hard": 25.8, "expert": 28.1},
    "split": {"gentle": 16.2, "easy": 23.3, "medium": 25.0, "hard": 26.2, "expert": 30.0},
}
#: The deviation of every bot's rating. It is small, since a bot's strength never changes.
RATING_DEVIATION = 1.0
#: Games with these house rules are unrated. Each rule shifts the win rate between some pair of bot
#: levels by over ten percentage points.
_UNRATED_HOUSE_RULES = frozenset({"ranks", "ending", "after_refill"})


def ratings_are_valid(rules: Rules) -> bool:
    """Return whether the bots are as strong under these rules as their ratings say."""
    return _UNRATED_HOUSE_RULES.isdisjoint(rules.house_rules)
