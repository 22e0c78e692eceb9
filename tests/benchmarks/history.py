"""Storage, as the history, the saved games and a match grow."""

import time
from statistics import median

from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.sessions.local import LocalSession
from tests.support.decks import random_game
from tests.support.tables import finished, long_match, move, state_of

from .common import heading, ms, row

SIZES = (1_000, 20_000)


async def measure(run):
    home = run.home
    heading("Storage", "Median")
    async with sqlite_store(home / "saves.db") as store, LocalSession(store) as session:
        for number in range(200):
            await store.save(state_of(random_game(number, moves=30), None, "easy"))
        row("List 200 saved games", ms(await _median(session.unfinished, 30)))
        early, late = await _moves(session, 10, 1900)
        row("A move at deal 10 of a match", ms(early))
        row("A move at deal 1,900", ms(late))
    await _history(home)


async def _moves(session, *deals):
    """Each with the bot's reply and the save. They take turns, so that both meet the same noise."""
    times = {deal: [] for deal in deals}
    for deal in deals * 10:
        await session._store.save(state := long_match(deal - 1))
        link = await session.resume(state.id)
        while not link.latest.over:
            times[deal].append(await _median(lambda link=link: move(link), 1))
    return [median(each) for each in times.values()]


async def _history(home):
    games = [random_game(n, game=("classic", "deluxe", "split")[n % 3]) for n in range(99)]
    state, stored = state_of(random_game(1, moves=30), None, "easy"), 0
    async with sqlite_store(home / "gofish.db") as store:
        for size in SIZES:
            for number in range(stored, size):
                level = ("easy", "medium", "hard", "expert")[number % 4]
                await store.save(finished(games[number % len(games)], None, level))
            stored = size
            saving = await _median(lambda: store.save(state), 1000)
            row(f"Save a move, beside {size:,} finished games", ms(saving))


async def _median(work, count):
    times = []
    for _ in range(count):
        began = time.perf_counter()
        await work()
        times.append(time.perf_counter() - began)
    return median(times)
