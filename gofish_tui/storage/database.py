"""What the store needs of a database. Queries name their values as ``:name``."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Protocol, TypeVar

T = TypeVar("T")

#: A clock that moves by less than this has drifted, and has not been set.
LEAST_JUMP_SECONDS = 1.0


class Cursor(Protocol):
    @property
    def rowcount(self) -> int: ...

    def __iter__(self) -> Iterator[Any]: ...

    def fetchone(self) -> Any: ...

    def fetchall(self) -> list[Any]: ...


class Connection(Protocol):
    def execute(self, query: str, values: Mapping[str, Any] = ..., /) -> Cursor: ...


class Database(Protocol):
    """Runs work on a thread, off the event loop. Every failure of its own is a StorageError."""

    @property
    def shared(self) -> bool:
        """Whether other servers use it too."""

    def now(self) -> float: ...

    @property
    def skew(self) -> float:
        """What to add to ``now`` to undo each time that its clock was set back or forward."""

    async def read(self, work: Callable[[Connection], T]) -> T: ...

    async def write(self, work: Callable[[Connection], T]) -> T:
        """In one transaction."""

    async def write_one(self, query: str, values: Mapping[str, Any]) -> int:
        """One statement, which needs no transaction round it. Returns the rows changed."""

    def tell(self, servers: frozenset[str], table_id: str, revision: int) -> None:
        """Let any other servers among these know of a write, without waiting."""

    async def claim(self, name: str) -> bool:
        """Become the one process that drives this game. False if another is."""

    async def release(self, name: str, *, for_good: bool) -> None: ...

    async def keep_copy(self, before: str) -> str:
        """Returns where it is, or nothing if this database cannot be copied from here."""

    def hide_causes(self) -> None:
        """From now on, a failure's cause is logged, and left out of its StorageError."""

    def prepare_to_stop(self) -> None:
        """From now on, a database that does not answer is waited for only briefly."""

    def close(self) -> None: ...
