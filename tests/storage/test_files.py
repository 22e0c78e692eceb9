import json
from pathlib import Path

import pytest

from gofish_tui.storage import files
from gofish_tui.tables.values.errors import StorageError
from tests.support.decks import random_game


def test_an_export_never_overwrites(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records = [random_game(seed).to_record() for seed in (1, 2)]
    names = [files.export_record(record) for record in records]
    assert [json.loads(Path(name).read_text()) for name in names] == records
    assert sorted(path.name for path in tmp_path.iterdir()) == names


def test_a_record_waits_a_little_for_a_reader_as_on_windows(tmp_path, monkeypatch):
    path, real, refusals = tmp_path / "game.json", Path.replace, [3]

    def replace(draft, target):
        refusals[0] -= 1
        if refusals[0] >= 0:
            raise PermissionError(13, "Access is denied")
        return real(draft, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(files.time, "sleep", lambda seconds: None)
    files.write_atomically(path, b"new")
    refusals[0] = 1000
    with pytest.raises(StorageError, match="Access is denied"):
        files.write_atomically(path, b"newer")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"new"]
