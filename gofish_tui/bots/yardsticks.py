"""The yardsticks: reference bots with well-known strategies, to measure the levels against."""

from collections import Counter

from gofish_tui.engine import DRAW, Ask, Asked, Booked, Move, Rank, View

from .bot import Bot, HistoryReader
from .deduction import RANK_INDEX, Deduction
from .odds import Odds
from .simple import AskMemory, asks_among, best_asks, copies_held


class Greedy(Bot):
    """Makes the ask that is likeliest to hit.

    When drawing is allowed instead, it scores each ask as the chance of a hit times the number of
    cards of that rank in its own hand, and draws if the best score is below 0.5.
    """

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self._reader = HistoryReader(Deduction)

    def _pick(self, view: View, moves: list[Move]) -> Move:
        odds = Odds(view, self._reader.read(view))
        asks = asks_among(moves)
        worth = [odds.chance(ask.target, RANK_INDEX[ask.rank]) for ask in asks]
        if view.rules.ask_or_draw:
            worth = [
                w * odds.held[RANK_INDEX[ask.rank]] for ask, w in zip(asks, worth, strict=True)
            ]
        most = max(worth, default=0.0)
        if len(asks) < len(moves) and most < 0.5:
            return DRAW
        return self._rng.choice([a for a, w in zip(asks, worth, strict=True) if w > most - 1e-9])


class Steady(Bot):
    """Asks for a card that it knows an opponent holds, or else for its most-held rank."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self._reader = HistoryReader(AskMemory)

    def _pick(self, view: View, moves: list[Move]) -> Move:
        recall = self._reader.read(view)
        asks = asks_among(moves)
        if sure := [ask for ask in asks if ask.rank in recall.holds[ask.target]]:
            return self._rng.choice(sure)
        hopeful = [ask for ask in asks if recall.cards_drawn_since_last_asked(ask)]
        if not hopeful:
            return DRAW if DRAW in moves else self._rng.choice(asks)
        most_held = best_asks(hopeful, lambda ask: copies_held(view, ask.rank))
        return self._rng.choice(best_asks(most_held, recall.cards_drawn_since_last_asked))


class Bsd(Bot):
    """Plays as BSD ``fish`` does in professional mode, but without peeking at the other hand."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self._reader = HistoryReader(AskMemory)

    def _pick(self, view: View, moves: list[Move]) -> Move:
        asks = asks_among(moves)
        if not asks:
            return DRAW
        ask = self._choose_ask(view, asks)
        # The BSD ``fish`` program never chooses to draw. This bot sometimes does, since a deal of
        # Split might otherwise never end.
        if len(asks) < len(moves) and not self._reader.read(view).cards_drawn_since_last_asked(ask):
            return DRAW
        return ask

    def _choose_ask(self, view: View, asks: list[Ask]) -> Ask:
        wanted, tried = _wanted_and_tried_ranks(view)
        for ask in asks:
            if ask.rank in wanted:
                return ask
        if self._rng.randrange(3) == 0:
            return max(asks, key=lambda ask: copies_held(view, ask.rank))
        return next((ask for ask in asks if ask.rank not in tried), asks[0])


def _wanted_and_tried_ranks(view: View) -> tuple[set[Rank], set[Rank]]:
    """Return the ranks that the opponent has asked for, and those that this bot has tried.

    A rank leaves the first set once the bot asks for it. The second set starts afresh once every
    rank in the hand has been tried.
    """
    wanted: set[Rank] = set()
    tried: set[Rank] = set()
    held: Counter[Rank] = Counter()
    taken = 0
    for event in view.history:
        if isinstance(event, Asked) and event.seat != view.seat:
            wanted.add(event.rank)
            held[event.rank] = 0
        elif isinstance(event, Asked):
            if event.rank in wanted:
                wanted.remove(event.rank)
            elif event.rank in tried and all(
                rank in tried or not copies for rank, copies in held.items()
            ):
                tried.clear()
            tried.add(event.rank)
        elif isinstance(event, Booked) and event.seat == view.seat:
            held[event.rank] -= len(event.cards)
        if gain := view.cards_gained_in(event):
            for card in view.gained[taken : taken + gain]:
                held[card[0]] += 1
            taken += gain
    return wanted, tried
