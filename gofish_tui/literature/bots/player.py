"""The base class of Literature's bots, which differ only in what they remember and ask for."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from gofish_tui.literature.deduction import Knowledge, best_guess, deduce, sure_claims
from gofish_tui.literature.engine import Ask, Claim, Move, Pass, View, teammates_of

T = TypeVar("T")

#: Scores closer than this differ only by rounding.
_TIE_TOLERANCE = 1e-9


class Player(ABC):
    """A bot whose move depends only on the view and its own random generator."""

    def __init__(self, seed: int | None = None) -> None:
        self._rng = Random(seed)

    def choose(self, view: View) -> Move:
        """Return a move for the view's seat. Raises ValueError unless it is that seat's turn."""
        if view.seat is None or view.seat != view.turn:
            raise ValueError("the deal is over" if view.over else "it is not this seat's turn")
        knowledge = self._recall(view)
        if not view.hand:
            teammates = [seat for seat in teammates_of(view.seat) if view.hand_sizes[seat]]
            return Pass(self._pick_teammate(knowledge, teammates))
        if claims := sure_claims(knowledge):
            # Prefer a claim that uses none of the bot's own cards, since emptying its hand would
            # end its turn.
            return min(claims, key=lambda claim: view.seat in claim.holders)
        if asks := knowledge.sure_asks() or knowledge.possible_asks():
            return self._pick_ask(knowledge, asks)
        if signals := self._signalling_asks(knowledge):
            return self._pick_signalling_ask(knowledge, signals)
        return self._guess_claim(knowledge)

    def _recall(self, view: View) -> Knowledge:
        return deduce(view)

    @abstractmethod
    def _pick_ask(self, knowledge: Knowledge, asks: Sequence[Ask]) -> Ask:
        """Choose one of ``asks``.

        These are the sure hits if any exist, and otherwise the possible hits.
        """

    def _signalling_asks(self, knowledge: Knowledge) -> list[Ask]:
        """Return the asks that must miss, but would show teammates that this seat lacks a card."""
        view = knowledge.view
        assert view.seat is not None
        public = deduce(view.without_hand())
        cards = [card for card in view.askable_cards if view.seat in public.possible_holders(card)]
        return [Ask(target, card) for card in cards for target in view.askable_seats]

    def _pick_signalling_ask(self, knowledge: Knowledge, asks: Sequence[Ask]) -> Ask:
        return self._rng.choice(asks)

    def _pick_teammate(self, knowledge: Knowledge, teammates: Sequence[int]) -> int:
        return self._pick_best(teammates, knowledge.view.hand_sizes.__getitem__)

    def _guess_claim(self, knowledge: Knowledge) -> Claim:
        """Return the likeliest claim of a set that the team owns, when no ask is worth making."""
        owned = filter(knowledge.team_owns, knowledge.view.sets_in_play)
        guesses = [best_guess(knowledge, card_set) for card_set in owned]
        return self._pick_best(guesses, lambda guess: guess.chance).claim

    def _pick_best(self, options: Sequence[T], score: Callable[[T], float]) -> T:
        """Return the best option. Ties are broken at random, so that the choice reveals nothing."""
        scores = [score(option) for option in options]
        enough = max(scores) - _TIE_TOLERANCE
        return self._rng.choice(
            [option for option, value in zip(options, scores, strict=True) if value >= enough]
        )
