"""What the store needs of a database. Queries name their values as ``:name``."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Protocol, TypeVar

T = TypeVar("T")

#: A change in the clock of less than this is treated as drift, and not as someone resetting it.
MIN_CLOCK_JUMP_SECONDS = 1.0


class Cursor(Protocol):
    @property
    def rowcount(self) -> int: ...

    def __iter__(self) -> Iterator[Any]: ...

    def fetchone(self) -> Any: ...

    def fetchall(self) -> list[Any]: ...


class Connection(Protocol):
    def execute(self, query: str, values: Mapping[str, Any] = ..., /) -> Cursor: ...


class Database(Protocol):
    """Runs queries on threads, off the event loop. A database failure raises StorageError."""

    @property
    def shared(self) -> bool:
        """Whether other servers use the same database."""

    def now(self) -> float: ...

    @property
    def clock_skew(self) -> float:
        """The seconds to add to ``now`` to get a time that does not jump when the clock is set."""

    async def read(self, work: Callable[[Connection], T]) -> T: ...

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Run ``work`` in one transaction."""

    async def write_one(self, query: str, values: Mapping[str, Any]) -> int:
        """Run one statement, without an explicit transaction.

        Returns the number of rows changed.
        """

    def notify_servers(self, servers: frozenset[str], table_id: str, revision: int) -> None:
        """Tell these servers, except this one, that a table has been saved. This does not block."""

    async def claim(self, name: str) -> bool:
        """Lock a game for this process. Returns False if another process has it."""

    async def release(self, name: str, *, for_good: bool) -> None: ...

    async def purge_deleted(self) -> None:
        """Overwrite the old copies of deleted rows, where the database lets that be done."""

    async def back_up(self, before: str) -> str:
        """Copy the database. Returns the copy's path, or "" if this kind cannot be copied."""

    def hide_error_details(self) -> None:
        """From now on, log the cause of each failure instead of putting it in the StorageError."""

    def prepare_to_stop(self) -> None:
        """From now on, a database that does not answer is waited for only briefly."""

    def close(self) -> None: ...
