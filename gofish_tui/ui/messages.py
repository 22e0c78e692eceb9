"""The messages that screens post to the app, mostly to ask for another screen."""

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


class JoinedTable(Message):
    """The player has joined a table, so its screen should be shown."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self.link = link


class LeftTable(Message):
    def __init__(self, model: TableModel[Any], reason: str = "") -> None:
        super().__init__()
        self.model = model
        self.reason = reason


class TableNeedsPlayer(Message):
    """Asks to close any screens above the table, since the player is needed there."""

    def __init__(self, model: TableModel[Any]) -> None:
        super().__init__()
        self.model = model


class TableNotice(Message):
    def __init__(self, notice: str) -> None:
        super().__init__()
        self.notice = notice


class ChatUnseen(Message):
    """Chat has arrived while the top screen has nowhere to show it."""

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
        #: The index in the history at which to begin, and a comment to show there.
        self.moment = moment
        #: Whether the replay starts playing automatically.
        self.plays = plays


class OtherReplayWanted(Message):
    """Asks to replay a record from the same file that needs a different game's screen."""

    def __init__(self, records: Sequence[Record], number: int) -> None:
        super().__init__()
        self.records = records
        self.number = number


class PracticeWanted(Message):
    """Asks for a practice game that continues a recorded one.

    The player takes over ``seat``, and ``moves`` is how many recorded moves are kept.
    """

    def __init__(self, record: Record, moves: int, seat: int) -> None:
        super().__init__()
        self.record = record
        self.moves = moves
        self.seat = seat


class DailyResultsWanted(Message):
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
        #: The game to host, or None for the one that was hosted last.
        self.preset = preset
        #: Whether to host through the public relay, rather than only on the local network.
        self.anywhere = anywhere


class BackWanted(Message):
    """Asks to close the top screen, and to show the home screen if there is none beneath it."""


class PuzzleWanted(Message):
    pass
