"""What line mode needs of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any

from gofish_tui.model.events import TableEvent
from gofish_tui.model.table import TableModel
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.link import Link

from .console import Console


class GameLines(ABC):
    """One player's sentences and typed moves at one table."""

    model: TableModel[Any]

    def __init__(
        self,
        session: PlayerSession,
        link: Link,
        listener: Callable[[TableEvent], None],
        console: Console,
    ) -> None:
        self.model = self.make_model(session, link, listener)
        self.say = console.say

    @abstractmethod
    def make_model(
        self, session: PlayerSession, link: Link, listener: Callable[[TableEvent], None]
    ) -> TableModel[Any]: ...

    @abstractmethod
    def hand(self) -> str: ...

    @abstractmethod
    def table(self) -> str:
        """What everyone can see, such as the sizes of the other hands."""

    @abstractmethod
    def how_to_move(self) -> str:
        """What follows "Your turn."."""

    @abstractmethod
    def move_help(self) -> list[str]: ...

    @abstractmethod
    def scores(self) -> list[str]: ...

    @abstractmethod
    def memory(self) -> list[str]: ...

    @abstractmethod
    async def review(self, record: Mapping[str, Any], seat: int) -> list[str]: ...

    @abstractmethod
    async def answer(self, line: str) -> bool:
        """Take the line as the answer to a question that was just put, if it is one. This comes
        before the short commands, since a letter that begins a name then means that player."""

    @abstractmethod
    async def move(self, line: str) -> None:
        """Take a line that is no command as a move, or as part of one. Raises Refused."""

    @abstractmethod
    def note_command(self) -> None:
        """A command has been typed in place of the rest of a move."""

    def cancel(self) -> None:
        """Drop a move that is half made."""
        self.say("No ask was made.")

    def check_turn(self) -> None:
        model = self.model
        how = {"result": ". Type n to play on, or quit", "cover": ", then press Enter"}
        if why := model.why_not("move"):
            raise Refused(why + (how.get(model.phase, "") if model.update.mine else ""))
