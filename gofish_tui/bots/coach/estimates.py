"""Fast estimates of an ask's chance, which allow for how players choose their asks.

They are never shown to a player. Luck is measured against them, since a hit that good play could
foresee is not luck.
"""

from gofish_tui.engine import Rank, View

from ..deduction import RANK_INDEX, Deduction
from ..odds import Odds
from .beliefs import Proofs, clamp_unproved

#: The weight given to the assumption that a player takes every sure card, until seen not to.
_CAREFUL_PLAY_WEIGHT = 0.6
#: The factor, by book size, that shrinks the part of a chance above one half. ``Odds`` overshoots,
#: most for small books, as it ignores that no hand holds a whole book. Fitted to games between
#: bots.
_SHRINK_FACTORS = {2: 0.75, 3: 0.9, 4: 0.88}
_FITTING_PASSES = 12


def chance_of_hit(view: View, deduction: Deduction, seat: int, rank: Rank) -> float:
    if proven := Proofs(view, deduction).belief(seat, rank):
        return proven.chance
    place = RANK_INDEX[rank]
    plain = Odds(view, deduction, passes=_FITTING_PASSES)
    trusting = Odds(view, deduction, presume=True, passes=_FITTING_PASSES)
    chance = _CAREFUL_PLAY_WEIGHT * trusting.chance(seat, place) + (
        1 - _CAREFUL_PLAY_WEIGHT
    ) * plain.chance(seat, place)
    if view.rules.ask_or_draw and not deduction.hands[seat].lapses:
        # A careful player asks for a rank that they hold twice, so the cards that they keep
        # hidden are spread over more ranks than chance alone would have it.
        all_single = min(trusting.expected[seat][place], 1.0)
        chance = (chance + all_single) / 2
    return clamp_unproved(min(chance, 0.5 + (chance - 0.5) * _SHRINK_FACTORS[view.rules.book_size]))
