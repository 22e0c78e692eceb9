"""Fast estimates of an ask's chance of a hit, allowing for how players choose their asks.

They are used only to measure luck, since a hit that a good player could foresee is not lucky.
"""

from gofish_tui.engine import Rank, View

from ..deduction import RANK_INDEX, Deduction
from ..odds import Odds
from .beliefs import Proofs, clamp_unproved

#: The weight given to the chance computed for careful players, who always ask for a card that they
#: know an opponent holds. The rest goes to the chance computed without that assumption.
_CAREFUL_PLAY_WEIGHT = 0.6
#: ``Odds`` overestimates high chances, since it ignores the fact that no hand can hold a whole
#: book. So the part of a chance above one half is scaled down by the factor given here for the book
#: size. The factors were fitted to games between bots.
_HIGH_CHANCE_SHRINK_BY_BOOK_SIZE = {2: 0.75, 3: 0.9, 4: 0.88}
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
        # A careful player asks for any rank that they hold twice, which reveals it. So the cards
        # that stay hidden are more often single copies than chance alone would make them.
        all_single = min(trusting.expected[seat][place], 1.0)
        chance = (chance + all_single) / 2
    return clamp_unproved(
        min(chance, 0.5 + (chance - 0.5) * _HIGH_CHANCE_SHRINK_BY_BOOK_SIZE[view.rules.book_size])
    )
