import multiprocessing
from collections import Counter
from multiprocessing.pool import ThreadPool
from types import SimpleNamespace

import pytest

from gofish_tui import Game, parallel
from gofish_tui.engine import CLASSIC, DELUXE, SPLIT
from gofish_tui.games.simulation import Entrant, simulate
from tools import calibration, results

SEATS, NAMES = ["hard", "easy", "medium"], ["Mako", "Guppy", "Finn"]


def run(games: int = 60, seed: int | None = 1, workers: int = 1):
    records, counts = [], []
    options = {"keep_record": records.append, "progress": counts.append, "workers": workers}
    return simulate(DELUXE, SEATS, games, seed, names=NAMES, **options), records, counts


def test_each_entrant_takes_each_seat_equally_often():
    _, records, _ = run()
    seated = Counter(pair for record in records for pair in enumerate(record["players"]))
    assert seated == {(seat, name): 20 for seat in range(3) for name in NAMES}
    assert len({record["dealer"] for record in records}) == 1


def test_the_report_adds_up_the_records():
    report, records, counts = run(games=53)
    games = [Game.from_record(record) for record in records]
    assert report.games == len(games) == counts[-1] == 53
    assert report.moves == sum(game.moves_made for game in games)
    assert any(len(game.winners) > 1 for game in games)
    for entrant, name, level in zip(report.entrants, NAMES, SEATS, strict=True):
        seats = [(game, game.players.index(name)) for game in games]
        wins = sum((seat in game.winners) / len(game.winners) for game, seat in seats)
        assert (entrant.name, entrant.level, entrant.wins) == (name, level, pytest.approx(wins))
        assert entrant.mean_score == sum(game.scores[seat] for game, seat in seats) / 53


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_one_seed_gives_one_result_on_any_number_of_workers(method, monkeypatch):
    monkeypatch.setattr(multiprocessing, "Pool", multiprocessing.get_context(method).Pool)
    assert run(workers=2) == run(workers=1)


def test_windows_gets_no_more_workers_than_it_can_wait_on(monkeypatch):
    sizes = []

    def pool(size, *_):
        sizes.append(size)
        return ThreadPool(1)

    monkeypatch.setattr(multiprocessing, "Pool", pool)
    monkeypatch.setattr(parallel, "sys", SimpleNamespace(platform="win32"))
    assert list(parallel.map_in_parallel(abs, [-1, -2], workers=128)) == [1, 2]
    assert sizes == [61]


def test_other_seeds_and_no_seed_give_other_deals():
    decks = {run(games=1, seed=seed)[1][0]["deck"] for seed in (1, 2, None, None)}
    assert len(decks) == 4


def test_an_interrupt_leaves_no_worker_behind():
    def interrupt(_: int) -> None:
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(CLASSIC, SEATS, 10**12, 1, names=NAMES, progress=interrupt, workers=2)
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_the_interval_is_wilsons(wins, games, interval):
    assert Entrant("Mako", "hard", games, wins, 0).interval == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("seats", "games", "message"),
    [
        (["bsd", "hard", "hard"], 1, "table of two"),
        (["human", "hard"], 1, "has no level 'human'"),
        (["hard"] * 5, 1, "2 to 4 players"),
        (["hard"] * 2, 0, "at least 1"),
    ],
)
def test_what_cannot_be_played_is_refused(seats, games, message):
    with pytest.raises(ValueError, match=message):
        simulate(SPLIT, seats, games, 1, names=seats)


def test_the_published_tables_can_be_made(capsys):
    results.main(["--games", "1"])
    calibration.main(["--games", "1"])
    printed = capsys.readouterr().out
    assert "| expert | bsd |" in printed
    assert "### Classic with pairs" in printed
    assert "| Certain | 0 wrong of " in printed
