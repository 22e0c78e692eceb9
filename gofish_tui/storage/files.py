"""The data folder's location, and atomic writing of record files."""

import json
import os
import shutil
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from gofish_tui.tables.values.errors import StorageError

LOCAL_DATABASE = "gofish.db"
SERVER_DATABASE = "server.db"
LOCAL_LOG = "gofish.log"
HOST_KEY = "ssh_host_ed25519_key"

_REPLACE_RETRIES = 25


def data_folder() -> Path:
    if home := os.environ.get("GOFISH_HOME"):
        return Path(home).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("gofish-tui", appauthor=False)


def check_writable(path: Path) -> None:
    """Raise StorageError if the path cannot be written.

    This lets the problem be reported before a game begins.
    """
    folder = Path(os.path.realpath(path)).parent
    try:
        if path.exists() and not path.is_file():
            raise StorageError(f"Cannot write {path}: it is not a regular file")
        if not folder.is_dir():
            raise StorageError(f"Cannot write {path}: there is no such folder")
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror}") from None
    if not os.access(folder, os.W_OK):
        raise StorageError(f"Cannot write {path}: the folder is read-only")


def check_record_file(path: Path) -> None:
    """Raise StorageError if the path cannot be written, or holds anything but records."""
    check_writable(path)
    check_holds_only_records(path)


def check_holds_only_records(path: Path) -> None:
    # Imported late: most games write no record.
    from gofish_tui.games.record_file import is_made_of_records

    try:
        if not path.is_file():
            return
        with path.open("rb") as file:
            if not is_made_of_records(file):
                raise StorageError(f"{path} is not a file of records, so it is left alone")
    except OSError as error:
        raise StorageError(f"Cannot read {path}: {error.strerror}") from None


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file so that a reader sees the old contents or the new, never a mixture."""
    target = Path(os.path.realpath(path))  # replace the file, not a link to it
    draft = target.parent / f".{target.name}.{os.getpid()}.tmp"
    check_writable(path)
    try:
        draft.touch()
        if target.exists():
            shutil.copymode(target, draft)
        draft.write_bytes(data)
        _replace(draft, target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise StorageError(f"Cannot write {path}: {error.strerror}") from None


def _replace(draft: Path, target: Path) -> None:
    """Rename with retries, since Windows refuses while another program has the target open."""
    for _ in range(_REPLACE_RETRIES):
        try:
            draft.replace(target)
            return
        except PermissionError:
            time.sleep(0.02)
    draft.replace(target)


def write_record(path: Path, record: Mapping[str, Any]) -> None:
    write_atomically(path, json.dumps(record).encode() + b"\n")


def export_record(record: Mapping[str, Any]) -> str:
    """Write a record to a new file in the working folder, and return the file's name."""
    number = 1
    while os.path.lexists(path := Path(f"gofish-{record['rules']['game']}-{number}.json")):
        number += 1
    write_record(path, record)
    return str(path)
