"""The order in which every bot thinks. They differ in their memory and their choice of ask."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from gofish_tui.literature.deduction import Knowledge, best_guess, deduce, sure_claims
from gofish_tui.literature.engine import Ask, Claim, Move, Pass, View, teammates_of

T = TypeVar("T")

#: Scores closer than this differ only by rounding.
_TIE = 1e-9


class Player(ABC):
    """The move depends on the view and the bot's dice alone."""

    def __init__(self, seed: int | None = None) -> None:
        self._dice = Random(seed)

    def choose(self, view: View) -> Move:
        """The move for the view's seat. Raises ValueError unless that seat is on turn."""
        if view.seat is None or view.seat != view.turn:
            raise ValueError("the deal is over" if view.over else "it is not this seat's turn")
        knowledge = self._recall(view)
        if not view.hand:
            teammates = [seat for seat in teammates_of(view.seat) if view.hand_sizes[seat]]
            return Pass(self._pick_teammate(knowledge, teammates))
        if claims := sure_claims(knowledge):
            # A claim that empties the hand gives up the turn, so those that use no card go first.
            return min(claims, key=lambda claim: view.seat in claim.holders)
        if asks := knowledge.sure_asks() or knowledge.possible_asks():
            return self._pick_ask(knowledge, asks)
        if signals := self._signals(knowledge):
            return self._pick_signal(knowledge, signals)
        return self._guess(knowledge)

    def _recall(self, view: View) -> Knowledge:
        return deduce(view)

    @abstractmethod
    def _pick_ask(self, knowledge: Knowledge, asks: Sequence[Ask]) -> Ask:
        """``asks`` are those that must hit, or if there are none, those that may."""

    def _signals(self, knowledge: Knowledge) -> list[Ask]:
        """Asks that must miss, but show the team a card that this seat was not known to lack."""
        view = knowledge.view
        assert view.seat is not None
        public = deduce(view.watched())
        cards = [card for card in view.askable_cards if view.seat in public.possible_holders(card)]
        return [Ask(target, card) for card in cards for target in view.askable_seats]

    def _pick_signal(self, knowledge: Knowledge, asks: Sequence[Ask]) -> Ask:
        return self._dice.choice(asks)

    def _pick_teammate(self, knowledge: Knowledge, teammates: Sequence[int]) -> int:
        return self._best(teammates, knowledge.view.hand_sizes.__getitem__)

    def _guess(self, knowledge: Knowledge) -> Claim:
        """With no ask that can hit, the team must own every set that this seat holds."""
        owned = filter(knowledge.team_owns, knowledge.view.sets_in_play)
        guesses = [best_guess(knowledge, card_set) for card_set in owned]
        return self._best(guesses, lambda guess: guess.chance).claim

    def _best(self, options: Sequence[T], score: Callable[[T], float]) -> T:
        """The dice settle ties, so that the order of the cards and seats gives nothing away."""
        scores = [score(option) for option in options]
        enough = max(scores) - _TIE
        return self._dice.choice(
            [option for option, value in zip(options, scores, strict=True) if value >= enough]
        )
