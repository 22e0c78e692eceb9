"""Run ``pytest tests/ui/test_snapshots.py --snapshot-update`` after a change to the look."""

import asyncio

import pytest

from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.local import LocalSession
from gofish_tui.ui.app import GoFishApp
from tests.support.decks import random_game
from tests.support.screens import Player
from tests.support.tables import state_of

SCREENS = {
    "home": ("", (80, 24), 2, 20),
    "setup": ("n", (80, 24), 2, 20),
    "table": ("c", (80, 24), 5, 20),
    "table-large": ("c", (140, 40), 4, 30),
    "table-phone": ("c", (50, 20), 2, 20),
    "scores": ("cs", (80, 24), 3, 45),
    "help": ("c?", (80, 24), 2, 20),
    "result": ("c", (80, 24), 3, 10_000),
}


@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, name):
    keys, size, players, moves = SCREENS[name]
    # It is the person's move, so that no picture depends on how a bot plays.
    game = random_game(3, players, moves)
    while game.turn not in (0, None):
        game.play(game.view(game.turn).legal_moves[0])
    session = LocalSession(sqlite_store(None))
    session.override(speed="instant", lessons=9)
    asyncio.run(session.store.save(state_of(game, None, *["hard"] * (players - 1), target=50)))

    async def go(pilot):
        await Player(pilot).burst(keys)

    assert snap_compare(GoFishApp(session), terminal_size=size, run_before=go)
