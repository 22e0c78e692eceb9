"""A whole evening between two homes that can reach only a relay. See evening_apart.py."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.tunnels.namespaces import isolated

_EVENING = Path(__file__).with_name("evening_apart.py")
#: So that all that the evening starts ends with it.
_OWN_PROCESSES = ("unshare", "--pid", "--kill-child", "--mount-proc")


@pytest.mark.slow
def test_friends_in_another_home_finish_a_match(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTEST_ADDOPTS", raising=False)  # it may name other tests
    options = ["-n0", "-q", "--tb=short", "-p", "no:cacheprovider", f"--basetemp={tmp_path}/in"]
    command = [*isolated(), *_OWN_PROCESSES, sys.executable, "-m", "pytest", _EVENING, *options]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    if "1 skipped" in done.stdout:
        pytest.skip(done.stdout.splitlines()[-2].rpartition(": ")[2])
    assert done.returncode == 0 and "1 passed" in done.stdout, done.stdout + done.stderr
