"""Tab, pressed in the real shells, after the line that `gofish completion --help` gives."""

import re
import shlex
import shutil

import pytest

from gofish_tui.cli import main
from tests.support.terminals import GOFISH

#: How to start each without the user's settings, and what it needs first.
SHELLS = {
    "bash": (["--norc", "--noprofile"], "true"),
    "zsh": (["--no-rcs"], "autoload compinit; compinit -u -D"),
    "fish": (["--no-config", "--init-command", "set fish_autosuggestion_enabled 0"], "true"),
}
COMPLETIONS = {
    "gofish pu": "gofish puzzle",
    "gofish play --game de": "gofish play --game deluxe",
    "gofish serve --adm": "gofish serve --admin-keys",
    "gofish replay ./ev": "gofish replay ./evening.json",
    "gofish play --record ./ev": "gofish play --record ./evening.json",
}


@pytest.mark.parametrize("shell", SHELLS)
async def test_tab_completes_commands_options_choices_and_files(terminal, tmp_path, capsys, shell):
    if not shutil.which(shell):
        pytest.skip(f"needs the program {shell}")
    main(["completion", "--help"])
    advice = re.search(rf"^  (.*gofish completion {shell}.*?)  ", capsys.readouterr().out, re.M)[1]
    (tmp_path / "evening.json").touch()
    (tmp_path / "gofish").write_text(f'#!/bin/sh\nexec {shlex.join(GOFISH)} "$@"\n')
    (tmp_path / "gofish").chmod(0o755)
    flags, first = SHELLS[shell]
    screen = terminal(
        *flags,
        command=[shutil.which(shell)],
        size=(200, 50),
        HOME=str(tmp_path),
        PATH=f"{tmp_path}:/usr/bin:/bin",
        TERM="dumb",
    )
    screen.send(f"{first}; {advice}; cd; echo is' 'ready\n")
    await screen.sees("is ready")
    for typed, completed in COMPLETIONS.items():
        screen.send(f"\x15{typed}\t")
        await screen.sees(completed)
