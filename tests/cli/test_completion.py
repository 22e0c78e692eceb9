"""Tab, in the real shells."""

import shutil
import subprocess

import pytest

from tests.support.terminals import run

#: Each prints what Tab offers after the words in $LINE.
PRESS_TAB = {
    "bash": """source ./script; COMP_WORDS=($LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _shtab_gofish; printf '%s\\n' "${COMPREPLY[@]}" """,
    "fish": "function gofish; end; source script; complete -C $LINE",
}


@pytest.mark.parametrize("shell", PRESS_TAB)
def test_tab_completes_commands_choices_and_files(home, tmp_path, shell):
    if not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    (tmp_path / "script").write_text(run(home, "completion", shell).stdout)
    for line, word in (("pu", "puzzle"), ("play --game de", "deluxe"), ("replay sc", "script")):
        command = [shutil.which(shell), "-c", PRESS_TAB[shell]]
        names = {"LINE": f"gofish {line}", "HOME": str(home)}
        done = subprocess.run(command, cwd=tmp_path, env=names, capture_output=True, text=True)
        assert [offer.split()[0] for offer in done.stdout.splitlines()] == [word]
