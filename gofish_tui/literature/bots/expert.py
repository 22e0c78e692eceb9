"""The expert bot. It also considers what a miss would reveal, and which sets matter most."""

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
    set_cards_lost_on_miss=-0.47,
    miss_loses_in_all_sets=-0.35,
    sets_lost_on_miss=-1.02,
    target_unknown_cards=0.06,
)
#: An ask is ruled out if its chance of a hit is below this fraction of the best ask's chance, since
#: a human teammate would see it as a blunder.
_MIN_SHARE_OF_BEST_CHANCE = 1 / 3


class Expert(Hard):
    def _pick_ask(self, knowledge: Knowledge, asks: Sequence[Ask]) -> Ask:
        options = features_of_likely_asks(knowledge, asks)
        return self._pick_best(list(options), lambda ask: sum(map(mul, WEIGHTS, options[ask])))

    def _pick_signal(self, knowledge: Knowledge, asks: Sequence[Ask]) -> Ask:
        return self._pick_ask(knowledge, asks)


def features_of_likely_asks(knowledge: Knowledge, asks: Sequence[Ask]) -> dict[Ask, Features]:
    """Return the features of each ask that is not much less likely to hit than the best one."""
    chances = estimate_chances(knowledge)
    position = FeatureBuilder(knowledge, chances)
    least = _MIN_SHARE_OF_BEST_CHANCE * max(chances[ask.card][ask.target] for ask in asks)
    return {
        ask: position.features_of(ask) for ask in asks if chances[ask.card][ask.target] >= least
    }
