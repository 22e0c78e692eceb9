"""Quick chances that allow for how players choose their asks. They are never shown to a player.

Luck is measured against these, since a hit that good play could foresee is no luck.
"""

from gofish_tui.engine import Rank, View

from ..deduction import PLACE, Deduction
from ..odds import Odds
from .beliefs import Proofs, in_doubt

#: How far to trust that a player who has never been seen to pass up a sure card never has.
_TRUST = 0.6
#: By book size, how much of a chance's excess over one half is real. The odds ignore that no hand
#: holds a whole book, and overshoot most where books are small. Fitted to games between bots.
_EXCESS_KEPT = {2: 0.75, 3: 0.9, 4: 0.88}
_FITTING_PASSES = 12


def chance_of_hit(view: View, deduction: Deduction, seat: int, rank: Rank) -> float:
    if proven := Proofs(view, deduction).belief(seat, rank):
        return proven.chance
    place = PLACE[rank]
    plain = Odds(view, deduction, passes=_FITTING_PASSES)
    trusting = Odds(view, deduction, presume=True, passes=_FITTING_PASSES)
    chance = _TRUST * trusting.chance(seat, place) + (1 - _TRUST) * plain.chance(seat, place)
    if view.rules.ask_or_draw and not deduction.hands[seat].lapses:
        # A careful player asks for a rank that they hold twice, so the cards that they keep
        # hidden are spread over more ranks than chance alone would have it.
        all_single = min(trusting.expected[seat][place], 1.0)
        chance = (chance + all_single) / 2
    return in_doubt(min(chance, 0.5 + (chance - 0.5) * _EXCESS_KEPT[view.rules.book_size]))
