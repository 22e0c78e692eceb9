"""Locks that stop two processes from playing the same saved game.

A claim is SQLite's exclusive lock on an empty file. That works on every platform, and the system
releases it however the process ends.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path

from gofish_tui.tables.values.errors import StorageError


class FileLocks:
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._held: dict[str, sqlite3.Connection] = {}

    def claim(self, name: str) -> bool:
        if self._folder is None or name in self._held:
            return True
        lock = None
        try:
            self._folder.mkdir(exist_ok=True)
            lock = sqlite3.connect(
                self._path(name), timeout=0, isolation_level=None, check_same_thread=False
            )
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if lock:
                lock.close()
            if isinstance(error, sqlite3.Error) and result_code(error) == sqlite3.SQLITE_BUSY:
                return False
            raise StorageError("The data folder is read-only, or the disk is full") from None
        self._held[name] = lock
        return True

    def release(self, name: str, *, for_good: bool = False) -> None:
        """Release the lock with this name.

        With ``for_good``, also delete its lock file. Do that only once the saved game has been
        deleted, or two processes could each lock a different file of the same name.
        """
        if lock := self._held.pop(name, None):
            lock.close()
            if for_good:
                with suppress(OSError):
                    self._path(name).unlink()

    def close(self) -> None:
        for name in list(self._held):
            self.release(name)

    def _path(self, name: str) -> Path:
        assert self._folder
        return self._folder / ("".join(filter(str.isalnum, name))[:64] + ".lock")


def result_code(error: sqlite3.Error) -> int:
    """Return an error's primary SQLite result code, without the extended bits."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
