"""The copy of a SQLite file that is kept before a change that cannot be undone."""

import sqlite3
from contextlib import closing
from pathlib import Path


def keep_copy(database: sqlite3.Connection, path: Path, before: str) -> Path:
    """It replaces the last copy from before such a change, once it is whole."""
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
