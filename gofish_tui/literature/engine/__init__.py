"""The rules of Literature. Standard library only, with no I/O and no randomness."""

from gofish_tui.cardplay.cards import Card
from gofish_tui.cardplay.errors import IllegalMove, RecordError

from .events import Asked, Claimed, Dealt, Ended, Event, Passed, is_decision
from .faults import Fault
from .game import Game
from .moves import Ask, Claim, Move, Pass, read_move
from .rules import LITERATURE, SETS_TO_WIN, Rules
from .sets import SETS, CardSet, cards_of, set_of
from .teams import SEATS, opponents_of, team_of, teammates_of
from .view import View

__all__ = [
    "LITERATURE",
    "SEATS",
    "SETS",
    "SETS_TO_WIN",
    "Ask",
    "Asked",
    "Card",
    "CardSet",
    "Claim",
    "Claimed",
    "Dealt",
    "Ended",
    "Event",
    "Fault",
    "Game",
    "IllegalMove",
    "Move",
    "Pass",
    "Passed",
    "RecordError",
    "Rules",
    "View",
    "cards_of",
    "is_decision",
    "opponents_of",
    "read_move",
    "set_of",
    "team_of",
    "teammates_of",
]
