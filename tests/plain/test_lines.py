import json
import re
import subprocess

import pytest

from gofish_tui.engine import GAMES
from gofish_tui.plain.parse import read_ask
from gofish_tui.tables.values.errors import Refused
from gofish_tui.words.phrases import Voice
from tests.plain.support import told
from tests.support.decks import stacked
from tests.support.tables import setup, state_of
from tests.support.terminals import GOFISH, environment, run

NAMES = ("Ann", "Bo", "Jack", "Player 2", "Bob")


@pytest.mark.parametrize(
    ("line", "ask"),
    [
        ("k", (None, "K")),
        ("Kings", (None, "K")),
        ("10", (None, "T")),
        ("a", (None, "A")),
        ("any sixes?", (None, "6")),
        ("bo k", (1, "K")),
        ("bo a", (1, "A")),
        ("ask Bo for kings", (1, "K")),
        ("Bob, do you have a 7?", (4, "7")),
        ("jack", (None, "J")),
        ("jack jack", (2, "J")),
        ("player 2 2", (3, "2")),
        ("pl jokers", (3, "*")),
        ("bo", (1, None)),
    ],
)
def test_moves_as_people_type_them(line, ask):
    assert read_ask(line, Voice(NAMES, 0)) == ask


@pytest.mark.parametrize(("line", "seat"), [("shan k", 1), ("山 k", 1), ("zoë k", 2), ("zoe k", 3)])
def test_a_name_can_be_typed_in_its_own_script_or_in_ascii(line, seat):
    assert read_ask(line, Voice(("Ann", "山田", "Zoë", "Zoe"), 0)) == (seat, "K")


@pytest.mark.parametrize(
    ("line", "why"), [("b k", "Bo or Bob"), ("zed k", "Nobody here"), ("hm", "not understand")]
)
def test_what_makes_no_sense_says_why(line, why):
    with pytest.raises(Refused, match=why):
        read_ask(line, Voice(NAMES, 0))


async def test_a_rank_alone_prompts_for_whom(session):
    await session._store.save(
        state_of(stacked("KK234", "56789", "KQJT9", "56789"), None, *["easy"] * 3)
    )
    said = await told(session, None, "resume", "9", "draw", "k", "cy", "hand", "hint", "memory")
    for words in (
        "You hold no nines.",
        "only after a miss",
        "Ask whom for kings? Bo, Cy or Di.",
        "You asked Cy for kings and got one.",
        "three kings",
        "Hint: ",
        "Cy: ",
    ):
        assert words in said


async def test_a_prompt_for_whom_lasts_one_line(session):
    await session._store.save(
        state_of(stacked("KK234", "56789", "KQJT9", "56789"), None, *["easy"] * 3)
    )
    said = await told(session, await session.resume_latest(), "k", "cancel", "cy")
    assert "Ask Cy for what?" in said and "You asked" not in said


async def test_a_shared_keyboard_tells_no_hand_until_it_is_passed(session):
    await session._store.save(state_of(stacked("K234567", "QQ89TJA", stock="9"), None, None))
    said = await told(session, await session.resume_latest(), "", "k")
    assert said.count("You hold") == 1 and "Pass the keyboard to Bo" in said
    assert "nine of" not in said and "You asked Bo for kings. Go fish!" in said


async def test_help_and_refusals_suit_the_table(session):
    await session._store.save(
        state_of(stacked("KK234", "56789", "KQJT9", "56789"), None, *["easy"] * 3)
    )
    said = await told(session, await session.resume_latest(), "help", "start", "k", "zed")
    assert "already been dealt" in said and "Nobody here is called zed" in said
    assert "a player and a rank: bo k" in said and not re.search("draw|say hello", said)


async def test_home_lists_and_discards(session):
    await (await session.open(setup())).close()
    said = await told(session, None, "saved", "discard 1", "resume", "play --game snap", "'")
    assert "1. Classic" in said and "no unfinished game" in said and "invalid choice" in said


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_through_a_pipe(home, game):
    typed = "".join(f"{rank}\n" for rank in "d23456789tjqkaw") * 60 + "review\n"
    done = run(home, "play", "--game", game, "--seed", 1, typed=typed)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Game over." in done.stdout and "Luck was" in done.stdout
    assert "\x1b" not in done.stdout
    player = json.loads(run(home, "stats", "--json").stdout)["players"][0]
    assert (player["by_game"][game]["games"], player["against"]["medium"]["games"]) == (1, 1)


def test_a_closed_pipe_ends_it_cleanly_with_the_game_saved(home):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*GOFISH, "play"], env=environment(home), **pipes) as process:
        process.stdout.close()
        _, errors = process.communicate(b"hand\n" * 50, timeout=30)
    assert (process.returncode, errors) == (0, b"")
    assert "Your turn" in run(home, "play", "--resume").stdout
