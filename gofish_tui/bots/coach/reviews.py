"""One seat's moves, judged on what it could have known at the time."""

from dataclasses import dataclass
from itertools import islice
from typing import Literal

from gofish_tui.engine import DRAW, Ask, Asked, Drew, Ended, Move, TurnBegan, View, WentOn

from ..bot import Bookmark
from ..deduction import Deduction
from ..expert import Expert
from ..simple import asks_among, copies_held
from .beliefs import Belief, Knowledge


@dataclass(frozen=True, slots=True)
class Note:
    #: The index in the history of the move's first event: ``view.at(at)`` is the position faced.
    at: int
    #: The turn ended with a sure card left untaken; or the ask could not succeed, and others could.
    kind: Literal["missed", "hopeless"]
    move: Move
    #: The sure ask that would have gathered the most cards, if there was any.
    better: Ask | None


@dataclass(frozen=True, slots=True)
class Review:
    notes: tuple[Note, ...]
    asks: int
    hits: int
    #: The sum of the chances that the asks had.
    expected_hits: float


def review(view: View) -> Review:
    """The seat's moves so far. A move that the hint would have given is never faulted."""
    bookmark, expert = Bookmark(Deduction), Expert()
    notes: list[Note] = []
    asks = hits = 0
    expected_hits = 0.0
    for at in view.decisions:
        event = view.history[at]
        assert isinstance(event, Asked | Drew)
        if event.seat != view.seat:
            continue
        faced = view.at(at)
        knowledge = Knowledge(faced, bookmark.read(faced))
        beliefs = {a: knowledge.belief(a.target, a.rank) for a in asks_among(faced.legal_moves)}
        move: Move = DRAW
        if isinstance(event, Asked):
            move = Ask(event.target, event.rank)
            asks += 1
            hits += event.got > 0
            expected_hits += beliefs[move].chance
        note = _fault(faced, move, beliefs, _kept_the_turn(view, at))
        if note and move != expert.choose(faced):
            notes.append(note)
    return Review(tuple(notes), asks, hits, expected_hits)


def _fault(faced: View, move: Move, beliefs: dict[Ask, Belief], kept_the_turn: bool) -> Note | None:
    sure = [ask for ask, belief in beliefs.items() if belief.at_least]
    if move in sure:
        return None
    at = len(faced.history)
    better = max(
        sure, key=lambda ask: copies_held(faced, ask.rank) + beliefs[ask].at_least, default=None
    )
    # While the turn goes on the sure card is still there to be taken.
    if better and not kept_the_turn:
        return Note(at, "missed", move, better)
    hopeless = [ask for ask, belief in beliefs.items() if belief.lacks]
    if move in hopeless and len(hopeless) < len(beliefs):
        return Note(at, "hopeless", move, better)
    return None


def _kept_the_turn(view: View, at: int) -> bool:
    """Whether no turn began after the move: the player went on, or the move ended the deal."""
    for event in islice(view.history, at, None):
        if isinstance(event, TurnBegan | WentOn | Ended):
            return not isinstance(event, TurnBegan)
    return True
