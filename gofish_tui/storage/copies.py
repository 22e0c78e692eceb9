"""Backs up a SQLite file before a change that cannot be undone."""

import sqlite3
from contextlib import closing
from pathlib import Path


def back_up(database: sqlite3.Connection, path: Path, before: str) -> Path:
    """Copy the database to a file named like ``gofish.db.before-upgrade``, and return its path.

    An older copy is replaced only once the new one is complete.
    """
    copy = path.with_name(f"{path.name}.before-{before}")
    draft = copy.with_name(f"{copy.name}.tmp")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(draft)) as target:
            database.backup(target)
        return draft.replace(copy)
    finally:
        draft.unlink(missing_ok=True)
