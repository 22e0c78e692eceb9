"""Finds turns in which a seat had an ask that was sure to hit, but did not make it."""

from dataclasses import dataclass
from itertools import islice

from gofish_tui.engine import Ask, EarnedAnotherAsk, Ended, Move, TurnBegan, View

from ..bot import HistoryReader
from ..deduction import Deduction
from ..expert import Expert
from ..simple import asks_among
from .beliefs import Proofs
from .reviews import own_moves


@dataclass(frozen=True, slots=True)
class MissedAsk:
    #: The move's number, counting every seat's moves from 1.
    number: int
    move: Move
    #: Every ask that was certain to hit.
    sure_asks: tuple[Ask, ...]


def missed_sure_asks(view: View) -> list[MissedAsk]:
    """Return the moves that missed a certain hit, except those that the expert would also make."""
    reader = HistoryReader(Deduction)
    expert = Expert()
    missed = []
    for number, faced, move in own_moves(view):
        # Skip a move that kept the turn, since the player could still make the sure ask next.
        if _kept_the_turn(view, len(faced.history)):
            continue
        proofs = Proofs(faced, reader.read(faced))
        asks = asks_among(faced.legal_moves)
        sure = tuple(ask for ask in asks if proofs.at_least(ask.target, ask.rank))
        if sure and move not in sure and move != expert.choose(faced):
            missed.append(MissedAsk(number, move, sure))
    return missed


def _kept_the_turn(view: View, at: int) -> bool:
    """Return whether the player went again after the move, or the move ended the deal."""
    for event in islice(view.history, at, None):
        if isinstance(event, TurnBegan | EarnedAnotherAsk | Ended):
            return not isinstance(event, TurnBegan)
    return True
