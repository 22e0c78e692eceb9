"""Opening the score log and saving a move, as the history grows."""

import time
from statistics import median

from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.local import LocalSession
from gofish_tui.ui.app import GoFishApp
from tests.support.decks import random_game
from tests.support.tables import finished, state_of

from .common import ms, report

SIZES = (10_000, 100_000)


async def measure(home):
    games = [random_game(n, game=("classic", "deluxe", "split")[n % 3]) for n in range(99)]
    stored = 0
    for size in SIZES:
        async with sqlite_store(home / "gofish.db") as store:
            for number in range(stored, size):
                level = ("easy", "medium", "hard", "expert")[number % 4]
                await store.save(finished(games[number % len(games)], None, level))
        stored = size
        async with sqlite_store(home / "gofish.db") as store:
            report(f"{size:,} games: open the score log", ms(await _opening(store)))
            report(f"{size:,} games: save a move", ms(await _saving(store)))


async def _opening(store):
    times = []
    async with GoFishApp(LocalSession(store)).run_test() as pilot:
        for _ in range(30):
            began = time.perf_counter()
            await pilot.app.show_scores()
            screen = pilot.app.screen
            screen._refresh_layout()
            times.append(time.perf_counter() - began)
            assert "Recent form" in "".join(s.text for s in screen._compositor.render_strips())
            await pilot.press("escape")
    return median(times)


async def _saving(store):
    state, times = state_of(random_game(1, moves=30), None, "easy"), []
    for _ in range(1000):
        began = time.perf_counter()
        await store.save(state)
        times.append(time.perf_counter() - began)
    return median(times)
