"""Opening a SQLite file in the data folder."""

from collections.abc import Callable

from gofish_tui.storage import files
from gofish_tui.storage.sql_store import SqlStore
from gofish_tui.storage.sqlite import Sqlite


def open_store(name: str, tell: Callable[[str], object], *, to_serve: bool = False) -> SqlStore:
    """``tell`` is told where the old file is kept, if it is upgraded. Raises StorageError."""
    database = Sqlite(files.data_folder() / name, thorough=to_serve)
    if database.upgrade_note:
        tell(database.upgrade_note)
    return SqlStore(database)
