"""The real process in a real pseudo-terminal."""

import json
import os
import re
import signal
import sys

import pytest

from gofish_tui import Game
from gofish_tui.ui.table_kit.keys import rank_key
from tests.support.decks import random_game
from tests.support.tables import until
from tests.support.terminals import RIGHT, run

PLAY = ("play", "--seed", 5, "--speed", "instant")


def recorded(path):
    return Game.from_record(json.loads(path.read_text()))


async def make_a_move(screen, path):
    game = recorded(path)
    moves = game.view(0).legal_moves
    screen.send(rank_key(moves[game.moves_made % len(moves)].rank))
    await until(lambda: recorded(path).moves_made > game.moves_made, lambda: screen.text)


@pytest.mark.slow
async def test_a_game_killed_again_and_again_loses_no_move(terminal, home, tmp_path):
    path, moves, kills = tmp_path / "record.json", [], 0
    screen = terminal(*PLAY, "--record", path)
    await screen.sees("Your turn")
    while not recorded(path).over:
        await make_a_move(screen, path)
        if kills < 4:
            # Perhaps while the bot is still replying.
            kills += 1
            screen.process.kill()
            await screen.ended()
            moves = json.loads(path.read_text())["moves"]
            path.unlink()
            screen = terminal("play", "--resume", "--record", path)
            await screen.sees("Your turn")
        await until(lambda: recorded(path).turn != 1)
        assert recorded(path).to_record()["moves"][: len(moves)] == moves
    await screen.sees("Game over")
    assert json.loads(run(home, "stats", "--json").stdout)["players"][0]["games"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("way", ["\x03", "?\x03", "\x1b\x03", "s\x03", "SIGTERM", "SIGHUP"])
async def test_leaving_restores_the_terminal_and_keeps_the_game(terminal, home, way):
    screen = terminal(*PLAY)
    await screen.sees("Your turn")
    if way.startswith("SIG"):
        screen.process.send_signal(getattr(signal, way))
    else:
        screen.send(way)
    assert await screen.ended() == 0
    assert screen.restored and screen.modes == screen.modes_before
    assert b"The game is saved. To go on with it: gofish play --resume" in screen.raw
    assert "Your turn" in run(home, "play", "--resume").stdout


async def test_closing_the_terminal_ends_the_process(terminal, home):
    screen = terminal(*PLAY)
    await screen.sees("Your turn")
    assert "another window" in run(home, "play", "--resume").stderr
    screen.hang_up()
    assert await screen.ended() == 0
    assert "Your turn" in run(home, "play", "--resume").stdout


async def test_a_crash_restores_the_terminal_and_keeps_the_game(terminal, home):
    broken = (
        "import sys; from gofish_tui.cli import main;"
        "from gofish_tui.model.selection import Selection;"
        "Selection.pick_rank = lambda *_: 1 / 0; sys.exit(main())"
    )
    screen = terminal(*PLAY, command=[sys.executable, "-c", broken])
    await screen.sees("Your turn")
    screen.send(RIGHT)
    assert await screen.ended() == 1
    assert screen.restored and screen.modes == screen.modes_before
    assert b"ZeroDivisionError" in screen.raw and b"gofish play --resume" in screen.raw
    assert "Your turn" in run(home, "play", "--resume").stdout


async def test_ctrl_z_suspends_and_resumes(terminal):
    screen = terminal(*PLAY)
    await screen.sees("Your turn")
    screen.send("\x1a")
    await until(lambda: os.waitpid(screen.process.pid, os.WUNTRACED | os.WNOHANG)[0])
    await until(lambda: screen.restored)
    assert screen.modes == screen.modes_before
    screen.screen.reset()
    screen.process.send_signal(signal.SIGCONT)
    await screen.sees("Your turn")
    screen.send("?")
    await screen.sees("How to play")


@pytest.mark.parametrize(("flags", "changes"), [(["--ascii"], {}), ([], {"LANG": "C"})])
async def test_ascii_by_flag_or_by_locale(terminal, flags, changes):
    screen = terminal(*PLAY, "--seats", "Zoë=human,easy", *flags, **changes)
    await screen.sees("Your turn")
    assert screen.raw.isascii() and "Zoe" in screen.text


async def test_no_mouse_no_colour_and_nothing_loaded_that_the_table_does_not_need(
    terminal, tmp_path
):
    log = tmp_path / "modules"
    spy = (
        "import sys; from gofish_tui.cli import main; main();"
        f"print(*sys.modules, file=open({str(log)!r}, 'w'))"
    )
    screen = terminal("--no-mouse", *PLAY, command=[sys.executable, "-c", spy], NO_COLOR="1")
    await screen.sees("Your turn")
    screen.send("\x03")
    await screen.ended()
    assert b"?1000h" not in screen.raw
    assert set(b";".join(re.findall(rb"\x1b\[([\d;]+)m", screen.raw)).split(b";")) <= {
        b"0",
        b"1",
        b"4",
        b"7",
    }
    loaded = log.read_text()
    unneeded = "asyncssh", "aiohttp", "ui.screens", "bots.expert", "bots.coach"
    assert "textual" in loaded and not [each for each in unneeded if each in loaded]


async def test_the_terminal_is_believed_over_an_exported_size_and_taken_for_what_it_is(terminal):
    screen = terminal(*PLAY, size=(60, 20), LINES="40", COLUMNS="120", TERM="vte-256color")
    await screen.sees("esc menu")
    moves = [tuple(map(int, at)) for at in re.findall(rb"\x1b\[(\d+);(\d+)H", screen.raw)]
    assert max(moves)[0] == 20 and b"48;5;" in screen.raw
    screen.resize(100, 30)
    await until(lambda: "esc menu" in screen.text.splitlines()[29], lambda: screen.text)


async def test_any_keyboard_can_type_a_word_and_quit(terminal):
    """Neither could under the kitty keyboard protocol, which Textual asks for."""
    screen = terminal()
    await screen.sees("Quick game")
    screen.send("o")
    await screen.sees("Turn bell")
    screen.send("こんにちは")
    await screen.sees("こんにちは")
    screen.send("\x03")
    assert await screen.ended() == 0
    assert not re.search(rb"\x1b\[[<>=]\d*u", screen.raw)


async def test_garbage_is_collected_again_once_the_game_has_started(terminal):
    spy = (
        "import gc, os; from gofish_tui.cli import main; enable = gc.enable;"
        "gc.enable = lambda: (enable(), os._exit(7 + gc.isenabled())); main()"
    )
    assert await terminal(*PLAY, command=[sys.executable, "-c", spy]).ended() == 8


async def test_a_dumb_terminal_gets_line_mode(terminal):
    screen = terminal(*PLAY, TERM="dumb")
    await screen.sees("Your turn")
    screen.send("\x03")
    assert await screen.ended() == 0
    assert b"\x1b" not in screen.raw and b"The game is saved" in screen.raw


async def test_simulate_shows_progress_on_a_terminal(terminal):
    screen = terminal("simulate", "--games", 20)
    assert await screen.ended() == 0
    assert "] 20 of 20" in screen.text and "95% interval" in screen.text


async def test_a_long_review_shows_progress_on_a_terminal_and_wipes_it(terminal, tmp_path):
    record = json.dumps(random_game(1, moves=0).to_record())
    (tmp_path / "many").write_text(f"{record}\n" * 210)
    screen = terminal("review", tmp_path / "many", "--json")
    assert await screen.ended() == 0
    assert b"Checked 200 records" in screen.raw and b"] 200 of 210" in screen.raw
    assert screen.raw.count(b"gofish-review/1") == 210 and " of 210" not in screen.text
