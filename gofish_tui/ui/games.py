"""Finds the screen classes for a game, importing them only when that game is first played."""

from typing import TYPE_CHECKING

from gofish_tui.cardplay.interface import GameRules
from gofish_tui.games import LITERATURE, is_literature

from .messages import Record
from .table_kit.table_screen import TableScreen

if TYPE_CHECKING:
    from .table_kit.replay_screen import ReplayScreen


def table_screen_for(rules: GameRules) -> type[TableScreen]:
    if rules.game == LITERATURE:
        from .literature.screens import LiteratureScreen

        return LiteratureScreen
    from .go_fish.screens import GoFishScreen

    return GoFishScreen


def replay_screen_for(record: Record) -> "type[ReplayScreen]":
    if is_literature(record):
        from .literature.screens import LiteratureReplay

        return LiteratureReplay
    from .go_fish.replay import GoFishReplay

    return GoFishReplay
