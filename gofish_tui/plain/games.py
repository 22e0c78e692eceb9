"""Chooses line mode's implementation for a game or a record."""

from collections.abc import Mapping
from typing import Any

from gofish_tui.cardplay.interface import GameRules
from gofish_tui.engine import Game
from gofish_tui.games import LITERATURE, is_literature
from gofish_tui.tables.values.setup import read_deck

from . import describe, literature
from .game_lines import LineGame
from .go_fish import LineGoFish


def line_game_class_for(rules: GameRules) -> type[LineGame]:
    return literature.LineLiterature if rules.game == LITERATURE else LineGoFish


def tell_record(record: Mapping[str, Any]) -> list[str]:
    if is_literature(record):
        return literature.tell_record(record)
    return describe.tell_record(Game.from_record(record), read_deck(record.get("cards")))
