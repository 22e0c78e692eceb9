"""The rules of Go Fish. Standard library only, with no I/O and no randomness."""

from gofish_tui.cardplay.cards import (
    JOKER,
    RANKS,
    Card,
    Rank,
    plural,
    rank_label,
    rank_name,
)
from gofish_tui.cardplay.dealer import DrawRound, cut, cutter, draw_for_dealer
from gofish_tui.cardplay.errors import IllegalMove, RecordError, RulesError
from gofish_tui.cardplay.match import Match, leaders

from .events import (
    Asked,
    Booked,
    Dealt,
    Drew,
    EarnedAnotherAsk,
    Ended,
    Event,
    PassedOver,
    Showed,
    TurnBegan,
    is_decision,
)
from .game import Game
from .moves import DRAW, Ask, Fault, Move, read_move
from .rules import CLASSIC, DELUXE, GAMES, HOUSE_RULES, SPLIT, Rules
from .view import View

__all__ = [
    "CLASSIC",
    "DELUXE",
    "DRAW",
    "GAMES",
    "HOUSE_RULES",
    "JOKER",
    "RANKS",
    "SPLIT",
    "Ask",
    "Asked",
    "Booked",
    "Card",
    "Dealt",
    "DrawRound",
    "Drew",
    "EarnedAnotherAsk",
    "Ended",
    "Event",
    "Fault",
    "Game",
    "IllegalMove",
    "Match",
    "Move",
    "PassedOver",
    "Rank",
    "RecordError",
    "Rules",
    "RulesError",
    "Showed",
    "TurnBegan",
    "View",
    "cut",
    "cutter",
    "draw_for_dealer",
    "is_decision",
    "leaders",
    "plural",
    "rank_label",
    "rank_name",
    "read_move",
]
