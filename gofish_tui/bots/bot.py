"""What every bot has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random
from typing import Generic, Protocol, TypeVar

from gofish_tui.engine import Ask, Event, Move, Rules, View


class Bot(ABC):
    """A Go Fish bot, whose move depends only on the view and its own random generator."""

    def __init__(self, seed: int | None = None) -> None:
        self._seed = seed
        #: The bot's habit, or None if it has none. A habit is a function that takes the view, the
        #: bot's chosen ask and the equally good asks, and returns the ask to make.
        self.habit: Callable[[View, Ask, Sequence[Ask]], Ask] | None = None

    def choose(self, view: View) -> Move:
        """Return a move for the view's seat. Raises ValueError unless it is that seat's turn."""
        return self._pick(view, moves_on_turn(view))

    @abstractmethod
    def _pick(self, view: View, moves: list[Move]) -> Move: ...

    def _pick_among_equals(self, view: View, asks: Sequence[Ask]) -> Ask:
        ask = self._rng.choice(asks)
        return self.habit(view, ask, asks) if self.habit else ask

    @cached_property
    def _rng(self) -> Random:
        return Random(self._seed)


def moves_on_turn(view: View) -> list[Move]:
    moves = view.legal_moves
    if not moves:
        raise ValueError("the deal is over" if view.over else "it is not this seat's turn")
    return moves


class Observer(Protocol):
    def see(self, event: Event) -> None: ...


ObserverT = TypeVar("ObserverT", bound=Observer)


class HistoryReader(Generic[ObserverT]):
    """Feeds a view's history to an observer, skipping the events that it saw in the last call."""

    def __init__(self, start: Callable[[Rules, int], ObserverT]) -> None:
        self._start = start
        self._last: tuple[View, ObserverT] | None = None

    def read(self, view: View) -> ObserverT:
        """Return an observer that has seen the view's history. The next call may mutate it."""
        last = self._last
        self._last = None
        if last and _is_continuation_of(view, last[0]):
            seen = len(last[0].history)
            observer = last[1]
        else:
            seen = 0
            observer = self._start(view.rules, len(view.players))
        for event in view.history[seen:]:
            observer.see(event)
        self._last = view, observer
        return observer


def _is_continuation_of(view: View, earlier: View) -> bool:
    return (
        view.rules is earlier.rules
        and len(view.players) == len(earlier.players)
        and view.history[: len(earlier.history)] == earlier.history
    )
