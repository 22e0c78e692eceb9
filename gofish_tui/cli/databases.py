"""Opens a SQLite database in the data folder."""

from collections.abc import Callable

from gofish_tui.storage import files
from gofish_tui.storage.sql_store import SqlStore
from gofish_tui.storage.sqlite import Sqlite


def open_store(name: str, report: Callable[[str], object], *, to_serve: bool = False) -> SqlStore:
    """Open a store.

    If its file is upgraded, ``report`` is told where the backup is. With ``to_serve``, the file is
    checked more thoroughly first. Raises StorageError.
    """
    database = Sqlite(files.data_folder() / name, thorough=to_serve)
    if database.upgrade_note:
        report(database.upgrade_note)
    return SqlStore(database)
