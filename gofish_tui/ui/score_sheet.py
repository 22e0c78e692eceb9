"""The deal in hand, as the score log shows it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gofish_tui.cardplay.log import LogLine
from gofish_tui.model.board import Board


class ScoreSheet(NamedTuple):
    #: As far as it has been shown.
    board: Board[Any]
    lines: Sequence[LogLine]
    #: For each player or team: its name, and what its points were made of.
    breakdown: Sequence[tuple[str, str]]
