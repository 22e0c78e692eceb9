"""Each level's fixed rating, on the scale of openskill's Plackett-Luce model with its defaults.

``python -m gofish_tui.bots.tuning.fit_anchors`` makes these. Run it again when a level changes.
"""

from collections.abc import Mapping

#: By game, then by level. House rules share their game's ratings.
MU: Mapping[str, Mapping[str, float]] = {
    "classic": {"gentle": 19.2, "easy": 24.1, "medium": 25.0, "hard": 26.1, "expert": 29.2},
    "deluxe": {"gentle": 19.6, "easy": 24.2, "medium": 25.0, "hard": 25.8, "expert": 28.1},
    "split": {"gentle": 16.2, "easy": 23.3, "medium": 25.0, "hard": 26.2, "expert": 30.0},
}
#: Small, because a bot's strength is well known and never changes.
SIGMA = 1.0
