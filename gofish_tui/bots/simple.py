"""The bots below the expert level, which use rules of thumb that a person could follow."""

from collections.abc import Callable
from copy import copy
from typing import TypeVar

from gofish_tui.engine import (
    DRAW,
    Ask,
    Asked,
    Booked,
    Drew,
    Event,
    Move,
    Rank,
    Rules,
    TurnBegan,
    View,
)

from .bot import Bot, HistoryReader

#: How many past turns the medium bot remembers.
MEDIUM_MEMORY_TURNS = 3
#: In two-player Split a miss costs a whole turn, so a rank is worth asking for again only after the
#: opponent has drawn this many cards.
_DRAWS_BEFORE_ASKING_AGAIN = 2

WorthT = TypeVar("WorthT", int, tuple[int, ...])


class AskMemory:
    """Remembers who has shown each rank, and who has drawn since being asked for it."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.holds: list[set[Rank]] = [set() for _ in range(players)]
        self._drawn = [rules.hand_size(players)] * players
        self._drawn_when_asked: dict[tuple[int, Rank], int] = {}

    def cards_drawn_since_last_asked(self, ask: Ask) -> int:
        """Return how many cards the target has drawn since last being asked for this rank.

        If that is 0, asking again must fail. If the target was never asked for the rank, the count
        includes the cards that they were dealt.
        """
        return self._drawn[ask.target] - self._drawn_when_asked.get((ask.target, ask.rank), 0)

    def see(self, event: Event) -> None:
        if isinstance(event, Asked):
            self.holds[event.seat].add(event.rank)
            self.holds[event.target].discard(event.rank)
            self._drawn_when_asked[event.target, event.rank] = self._drawn[event.target]
        elif isinstance(event, Drew):
            self._drawn[event.seat] += event.count
        elif isinstance(event, Booked):
            self.holds[event.seat].discard(event.rank)


class Easy(Bot):
    """Asks at random. Where drawing is a choice, it draws half the time."""

    def _pick(self, view: View, moves: list[Move]) -> Move:
        asks = asks_among(moves)
        if not asks or (len(asks) < len(moves) and self._rng.random() < 0.5):
            return DRAW
        return self._pick_among_equals(view, self._shortlist(view, asks))

    def _shortlist(self, view: View, asks: list[Ask]) -> list[Ask]:
        return asks


class Gentle(Easy):
    """Lets a child win by missing on purpose.

    It asks each player for a rank which that player was last seen to lack.
    """

    def _shortlist(self, view: View, asks: list[Ask]) -> list[Ask]:
        # Once the stock is empty, allow every ask, since missing on purpose would then make the
        # deal endless.
        if not view.stock:
            return asks
        # For each (seat, rank), the history index at which the seat was last seen to lack the rank,
        # or -1 if the seat has asked for that rank since.
        lacked: dict[tuple[int, Rank], int] = {}
        for when, event in enumerate(view.history):
            if isinstance(event, Asked):
                lacked[event.target, event.rank] = when
                lacked[event.seat, event.rank] = -1
            elif isinstance(event, Booked):
                lacked[event.seat, event.rank] = when
        # When books are pairs, an ask for a rank that already has a book is unlikely to hit, since
        # only one other card of that rank is left.
        laid = {book.rank for book in view.books}

        def unlikeliness(ask: Ask) -> tuple[bool, bool, int]:
            when = lacked.get((ask.target, ask.rank), 0)
            return when >= 0, ask.rank in laid, when

        return best_asks(asks, unlikeliness)


class Hard(Bot):
    """Asks for a card that it knows an opponent holds, or else avoids certain misses."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self._reader = HistoryReader(AskMemory)

    def _recall(self, view: View) -> AskMemory:
        return self._reader.read(view)

    def _pick(self, view: View, moves: list[Move]) -> Move:
        recall = self._recall(view)
        asks = asks_among(moves)
        if sure := [ask for ask in asks if ask.rank in recall.holds[ask.target]]:
            if view.rules.ask_or_draw:
                sure = best_asks(sure, lambda ask: copies_held(view, ask.rank))
            return self._pick_among_equals(view, sure)
        hopeful = [ask for ask in asks if recall.cards_drawn_since_last_asked(ask)]
        if len(asks) == len(moves):
            return self._pick_among_equals(view, hopeful or asks)
        if _is_two_player_split(view):
            hopeful = [
                ask
                for ask in hopeful
                if recall.cards_drawn_since_last_asked(ask) >= _DRAWS_BEFORE_ASKING_AGAIN
            ]
        elif len(view.players) == 4:
            hopeful = [ask for ask in hopeful if ask.rank not in self._ranks_to_avoid(view, recall)]
        one_short = view.rules.book_size - 1
        for_a_book = [ask for ask in hopeful if copies_held(view, ask.rank) == one_short]
        return self._pick_among_equals(view, for_a_book) if for_a_book else DRAW

    def _ranks_to_avoid(self, view: View, recall: AskMemory) -> set[Rank]:
        """Return the ranks that this bot is known to hold, which are not worth asking for.

        An opponent who held one would already have asked this bot for it.
        """
        assert view.seat is not None
        return recall.holds[view.seat]


class Medium(Hard):
    """Plays as the hard bot does, but remembers only the last few turns."""

    def _pick(self, view: View, moves: list[Move]) -> Move:
        move = super()._pick(view, moves)
        if not isinstance(move, Ask) or DRAW not in moves or _is_two_player_split(view):
            return move
        # Draw after several misses in a row. Otherwise forgetful bots could repeat the same failed
        # asks for ever.
        latest = [view.history[index] for index in view.decisions[-MEDIUM_MEMORY_TURNS:]]
        misses = sum(isinstance(event, Asked) and not event.got for event in latest)
        sure = move.rank in self._recall(view).holds[move.target]
        return DRAW if misses == MEDIUM_MEMORY_TURNS and not sure else move

    def _ranks_to_avoid(self, view: View, recall: AskMemory) -> set[Rank]:
        return set()

    def _recall(self, view: View) -> AskMemory:
        start = len(view.history)
        turns = 0
        while start and turns <= MEDIUM_MEMORY_TURNS:
            start -= 1
            turns += isinstance(view.history[start], TurnBegan)
        recent = AskMemory(view.rules, len(view.players))
        for event in view.history[start:]:
            recent.see(event)
        if not _is_two_player_split(view):
            return recent
        # In two-player Split the bot remembers all its misses. Otherwise it would waste enough
        # turns to lose to random play.
        recall = copy(super()._recall(view))
        recall.holds = recent.holds
        return recall


def _is_two_player_split(view: View) -> bool:
    return view.rules.ask_or_draw and len(view.players) == 2


def asks_among(moves: list[Move]) -> list[Ask]:
    return [move for move in moves if isinstance(move, Ask)]


def best_asks(asks: list[Ask], worth: Callable[[Ask], WorthT]) -> list[Ask]:
    """Return the asks that tie for the highest worth."""
    most = max(map(worth, asks))
    return [ask for ask in asks if worth(ask) == most]


def copies_held(view: View, rank: Rank) -> int:
    return sum(card[0] == rank for card in view.hand)
