"""What screens tell the app, which alone knows the way from one to another."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from textual.message import Message

from gofish_tui.cardplay.interface import GameRules
from gofish_tui.model.table import TableModel
from gofish_tui.tables.values.link import ChatLine, Link
from gofish_tui.tables.values.presets import Preset
from gofish_tui.tables.values.setup import Deck

from .score_sheet import ScoreSheet

Record: TypeAlias = Mapping[str, Any]


class Seated(Message):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self.link = link


class LeftTable(Message):
    def __init__(self, model: TableModel[Any], reason: str = "") -> None:
        super().__init__()
        self.model = model
        self.reason = reason


class TableNeedsPlayer(Message):
    """The table needs the player, who is on another screen."""

    def __init__(self, model: TableModel[Any]) -> None:
        super().__init__()
        self.model = model


class TableNotice(Message):
    def __init__(self, notice: str) -> None:
        super().__init__()
        self.notice = notice


class ChatUnseen(Message):
    """Someone has spoken, and the screen on top has no place for chat."""

    def __init__(self, lines: Sequence[ChatLine]) -> None:
        super().__init__()
        self.lines = lines


class HelpWanted(Message):
    def __init__(
        self, rules: GameRules, target: int | None = None, deck: Deck = "standard"
    ) -> None:
        super().__init__()
        self.rules = rules
        self.target = target
        self.deck = deck


class ScoresWanted(Message):
    def __init__(self, sheet: ScoreSheet | None = None) -> None:
        super().__init__()
        self.sheet = sheet


class ReplayWanted(Message):
    def __init__(
        self,
        record: Record,
        seat: int | None,
        moment: tuple[int, str] | None = None,
        plays: bool = False,
    ) -> None:
        super().__init__()
        self.record = record
        self.seat = seat
        #: Where in the history to begin, and what to say there.
        self.moment = moment
        #: Whether it starts by itself.
        self.plays = plays


class OtherReplayWanted(Message):
    """The next record in a file is of another game, which needs another screen."""

    def __init__(self, records: Sequence[Record], number: int) -> None:
        super().__init__()
        self.records = records
        self.number = number


class PracticeWanted(Message):
    """To play on from that seat, after so many of the record's moves."""

    def __init__(self, record: Record, moves: int, seat: int) -> None:
        super().__init__()
        self.record = record
        self.moves = moves
        self.seat = seat


class TodayWanted(Message):
    pass


class ReviewWanted(Message):
    def __init__(self, record: Record, seats: Sequence[int]) -> None:
        super().__init__()
        self.record = record
        self.seats = seats


class ChangeOfGameWanted(Message):
    def __init__(self, model: TableModel[Any]) -> None:
        super().__init__()
        self.model = model


class SettingsWanted(Message):
    pass


class SettingsChanged(Message):
    pass


class HostingWanted(Message):
    def __init__(self, preset: Preset | None, *, anywhere: bool) -> None:
        super().__init__()
        #: None is the game that was hosted last.
        self.preset = preset
        #: Through the public relay, rather than on this network.
        self.anywhere = anywhere


class WentBack(Message):
    """From a screen that may have been the first, with nothing beneath it."""


class PuzzleWanted(Message):
    pass
