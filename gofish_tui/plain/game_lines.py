"""The base class for a game in line mode, which Go Fish and Literature each implement."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any

from gofish_tui.model.events import TableEvent
from gofish_tui.model.table import TableModel
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.link import Link

from .console import Console


class LineGame(ABC):
    """Describes one game to a player in sentences, and reads the moves that they type."""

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
    def describe_hand(self) -> str: ...

    @abstractmethod
    def describe_table(self) -> str:
        """Describe what everyone can see, such as the sizes of the other hands."""

    @abstractmethod
    def how_to_move(self) -> str:
        """Return the instruction that is printed after "Your turn"."""

    @abstractmethod
    def move_help(self) -> list[str]: ...

    @abstractmethod
    def describe_scores(self) -> list[str]: ...

    @abstractmethod
    def describe_memory(self) -> list[str]: ...

    @abstractmethod
    async def describe_review(self, record: Mapping[str, Any], seat: int) -> list[str]: ...

    @abstractmethod
    async def handle_answer(self, line: str) -> bool:
        """Treat the line as the answer to a pending question, and return whether it was one.

        This is tried before one-letter commands, since the letter may be the start of a name.
        """

    @abstractmethod
    async def handle_move(self, line: str) -> None:
        """Treat a line that is not a command as a move, or as part of one. Raises Refused."""

    @abstractmethod
    def on_other_command(self) -> None:
        """Handle a command that was typed while a move was only partly entered."""

    def cancel_move(self) -> None:
        """Drop a move that was only partly entered."""
        self.say("No ask was made.")

    def check_turn(self) -> None:
        model = self.model
        how = {"result": ". Type n to play on, or quit", "cover": ", then press Enter"}
        if why := model.why_not("move"):
            raise Refused(why + (how.get(model.phase, "") if model.update.own_seats else ""))
