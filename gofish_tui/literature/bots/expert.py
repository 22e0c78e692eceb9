"""The expert bot, which also weighs what a miss would give away, and which sets matter."""

from collections.abc import Sequence
from operator import mul

from gofish_tui.literature.deduction import Knowledge, estimate_chances
from gofish_tui.literature.engine import Ask

from .features import FeatureBuilder, Features
from .simple import Hard

#: The weight of each feature in an ask's score. docs/dev/literature-bots.md says how they were
#: fitted.
WEIGHTS = Features(
    chance=2.87,
    chance_squared=-2.21,
    teammate_chance=-0.59,
    possible_holders=0.16,
    own_cards=0.22,
    teammates_cards=0.22,
    shown_cards=0.32,
    miss_loses_in_set=-0.47,
    miss_loses_cards=-0.35,
    miss_loses_sets=-1.02,
    miss_unknown_cards=0.06,
)
#: Asks with less than this share of the best chance are ruled out, since a human teammate would see
#: them as blunders.
_MIN_SHARE_OF_BEST_CHANCE = 1 / 3


class Expert(Hard):
    def _pick_ask(self, knowledge: Knowledge, asks: Sequence[Ask]) -> Ask:
        options = describe_options(knowledge, asks)
        return self._pick_best(list(options), lambda ask: sum(map(mul, WEIGHTS, options[ask])))

    def _pick_signal(self, knowledge: Knowledge, asks: Sequence[Ask]) -> Ask:
        return self._pick_ask(knowledge, asks)


def describe_options(knowledge: Knowledge, asks: Sequence[Ask]) -> dict[Ask, Features]:
    """Return the features of each ask whose chance is not far below the best."""
    chances = estimate_chances(knowledge)
    position = FeatureBuilder(knowledge, chances)
    least = _MIN_SHARE_OF_BEST_CHANCE * max(chances[ask.card][ask.target] for ask in asks)
    return {ask: position.describe(ask) for ask in asks if chances[ask.card][ask.target] >= least}
