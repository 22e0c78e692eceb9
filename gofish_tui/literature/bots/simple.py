"""The three levels below the expert. Easy and medium forget old asks, as people do."""

from collections import Counter
from collections.abc import Sequence

from gofish_tui.literature.deduction import Knowledge, deduce, estimate_chances
from gofish_tui.literature.engine import Ask, Asked, Claim, Claimed, View, set_of

from .player import Player

#: A bonus to an ask's chance of a hit, added for each card that the bot holds in the same set.
_BONUS_PER_CARD_HELD = 0.02
#: After this many moves with no claim, a forgetful bot's memory grows by one move with every move
#: played, so that the deal cannot stall.
_MOVES_BEFORE_MEMORY_GROWS = 40


class Hard(Player):
    """Remembers everything and asks for a card that it is likely to get, whatever that reveals."""

    def _pick_ask(self, knowledge: Knowledge, asks: Sequence[Ask]) -> Ask:
        chances = estimate_chances(knowledge)
        held = Counter(map(set_of, knowledge.view.hand))
        return self._pick_best(
            asks,
            lambda ask: (
                chances[ask.card][ask.target] + _BONUS_PER_CARD_HELD * held[set_of(ask.card)]
            ),
        )

    def _pick_teammate(self, knowledge: Knowledge, teammates: Sequence[int]) -> int:
        sure_cards = {seat: len(knowledge.cards_takeable_by(seat)) for seat in teammates}
        if any(sure_cards.values()):
            return self._pick_best(teammates, sure_cards.__getitem__)
        return super()._pick_teammate(knowledge, teammates)


class _ShortMemory(Hard):
    """A bot that remembers its own misses, and everyone's recent asks.

    The more cards it holds of a set, the longer it remembers the asks in that set.
    """

    #: The bot remembers an ask for ``moves_remembered`` moves, plus ``moves_remembered_per_card``
    #: for each card that the bot holds in that ask's set.
    moves_remembered: int
    moves_remembered_per_card: int

    def _recall(self, view: View) -> Knowledge:
        held = Counter(map(set_of, view.hand))
        least = self.moves_remembered + max(
            0, _events_since_claim(view) - _MOVES_BEFORE_MEMORY_GROWS
        )
        spans = {
            each: least + self.moves_remembered_per_card * held[each] for each in view.sets_in_play
        }
        remembered = []
        moved = set()
        for age, event in enumerate(reversed(view.history)):
            if isinstance(event, Asked) and (moves_remembered := spans.get(set_of(event.card))):
                if event.hit:
                    moved.add(event.card)
                if age < moves_remembered or (event.seat == view.seat and event.card not in moved):
                    remembered.append(event)
        return deduce(view, remembered[::-1])

    def _guess_claim(self, knowledge: Knowledge) -> Claim:
        """Guess a claim using every past ask, even those that this bot normally forgets."""
        return super()._guess_claim(deduce(knowledge.view))


class Medium(_ShortMemory):
    moves_remembered = 4
    moves_remembered_per_card = 4


class Easy(_ShortMemory):
    """Ignores the odds and, like a beginner, asks for a card of the set in which it holds most."""

    moves_remembered = 4
    moves_remembered_per_card = 2

    def _pick_ask(self, knowledge: Knowledge, asks: Sequence[Ask]) -> Ask:
        held = Counter(map(set_of, knowledge.view.hand))
        return self._pick_best(asks, lambda ask: held[set_of(ask.card)])


def _events_since_claim(view: View) -> int:
    ages = (age for age, event in enumerate(reversed(view.history)) if isinstance(event, Claimed))
    return next(ages, len(view.history))
