"""The numbers that the expert uses to score an ask, computed from its own view alone."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from gofish_tui.literature.deduction import Chances, Knowledge
from gofish_tui.literature.deduction.masks import SEATS_IN_MASK, mask_of
from gofish_tui.literature.engine import Ask, CardSet, cards_of, set_of, team_of


class Features(NamedTuple):
    """The features of one ask. The last four are multiplied by the chance of a miss."""

    chance: float
    chance_squared: float
    #: The chance that a teammate has the card.
    teammate_chance: float
    #: How many seats may have the card.
    possible_holders: float
    #: Counts of the cards in the asked card's set. ``own_cards`` are in this hand,
    #: ``teammates_cards`` are known to be with a teammate, and ``shown_cards`` are known by
    #: everyone to be with this team.
    own_cards: float
    teammates_cards: float
    shown_cards: float
    #: The chance of a miss, times the expected number of cards that the target could then take.
    #: Only cards that everyone can place in a hand on this team are counted: first those in this
    #: set, and then those in all sets.
    set_cards_lost_on_miss: float
    miss_loses_in_all_sets: float
    #: The chance of a miss, times the expected number of sets in which the target could then take
    #: all of this team's cards.
    sets_lost_on_miss: float
    #: How many of the target's cards are unknown, multiplied by the chance of a miss.
    target_unknown_cards: float


class FeatureBuilder:
    """Computes the features of each possible ask, doing the work that they share only once."""

    def __init__(self, knowledge: Knowledge, chances: Chances) -> None:
        view = knowledge.view
        assert view.seat is not None
        team = team_of(view.seat)
        self._knowledge = knowledge
        self._chances = chances
        self._team = mask_of(team)
        self._with_team = {card: sum([row[seat] for seat in team]) for card, row in chances.items()}
        self._shown = {
            card_set: self._count_public_team_cards(card_set) for card_set in view.sets_in_play
        }
        self._cards_lost = dict.fromkeys(view.askable_seats, 0.0)
        self._sets_lost = dict.fromkeys(view.askable_seats, 0.0)
        for card_set, shown in self._shown.items():
            stripped = self._chance_of_losing_all(card_set)
            for seat in view.askable_seats:
                can_ask = self._chance_of_any(seat, card_set)
                self._cards_lost[seat] += can_ask * shown
                self._sets_lost[seat] += can_ask * stripped

    def features_of(self, ask: Ask) -> Features:
        knowledge = self._knowledge
        card_set = set_of(ask.card)
        cards = cards_of(card_set)
        chance = self._chances[ask.card][ask.target]
        miss = 1 - chance
        own = sum([card in knowledge.view.hand for card in cards])
        placed = sum(
            [self._is_one_teammate(knowledge.possible_holder_masks[card]) for card in cards]
        )
        others = [self._chances[card][ask.target] for card in cards if card != ask.card]
        return Features(
            chance=chance,
            chance_squared=chance**2,
            teammate_chance=self._with_team[ask.card],
            possible_holders=len(knowledge.possible_holders(ask.card)),
            own_cards=own,
            teammates_cards=placed - own,
            shown_cards=self._shown[card_set],
            set_cards_lost_on_miss=miss * _chance_of_at_least_one(others) * self._shown[card_set],
            miss_loses_in_all_sets=miss * self._cards_lost[ask.target],
            sets_lost_on_miss=miss * self._sets_lost[ask.target],
            target_unknown_cards=miss * knowledge.unknown_counts[ask.target],
        )

    def _is_one_teammate(self, seats: int) -> bool:
        return len(SEATS_IN_MASK[seats]) == 1 and bool(seats & self._team)

    def _count_public_team_cards(self, card_set: CardSet) -> int:
        public = self._knowledge.evidence.possible_holders
        return sum([self._is_one_teammate(public[card]) for card in cards_of(card_set)])

    def _chance_of_any(self, seat: int, card_set: CardSet) -> float:
        if self._knowledge.must_hold_one(seat, card_set):
            return 1.0
        return _chance_of_at_least_one([self._chances[card][seat] for card in cards_of(card_set)])

    def _chance_of_losing_all(self, card_set: CardSet) -> float:
        """Return the chance that an opponent takes all the team's cards of this set in one turn."""
        cards = cards_of(card_set)
        if not any(map(self._with_team.get, cards)):
            return 0.0
        chance = 1.0
        for card in cards:
            if with_team := self._with_team[card]:
                places = SEATS_IN_MASK[self._knowledge.evidence.possible_holders[card] & self._team]
                chance *= 1 - with_team + with_team / len(places)
        return chance


def _chance_of_at_least_one(chances: Sequence[float]) -> float:
    return 1 - prod([1 - chance for chance in chances])
