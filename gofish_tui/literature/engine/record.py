"""The record of one deal of Literature."""

from collections.abc import Mapping

from gofish_tui.cardplay.record import BaseRecord

from .moves import Move, read_move
from .rules import Rules


class Record(BaseRecord[Rules, Move]):
    @staticmethod
    def read_rules(options: Mapping[str, object]) -> Rules:
        return Rules.from_options(options)

    @staticmethod
    def read_move(text: object) -> Move:
        return read_move(text)
