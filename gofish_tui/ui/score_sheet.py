"""The data that the score log shows for the current deal."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gofish_tui.cardplay.log import LogLine
from gofish_tui.model.board import Board


class ScoreSheet(NamedTuple):
    #: The state of the game, up to the last move that has been shown.
    board: Board[Any]
    lines: Sequence[LogLine]
    #: For each player or team: its name, and a description of how it scored its points.
    breakdown: Sequence[tuple[str, str]]
