"""``gofish simulate``."""

import json
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gofish_tui.cardplay.phrases import counted
from gofish_tui.games.simulation import Report, simulate
from gofish_tui.options import setup_from
from gofish_tui.storage.files import check_holds_only_records
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.setup import Seat, Setup
from gofish_tui.words.phrases import dots_to_commas
from gofish_tui.words.rulebook import game_summary

from .progress import Progress


def run(args: Namespace) -> None:
    setup = setup_from(args, Setup())
    if args.seats is None:
        setup = setup._replace(seats=(Seat("hard"), Seat("medium")) * setup.rules.team_size)
    setup = setup.with_bots_named()
    try:
        setup.rules.check_players(len(setup.seats))
        with _record_writer(args.records) as keep_record, Progress() as progress:
            progress.show_bar(0, args.games)
            report = simulate(
                setup.rules,
                [seat.level or "" for seat in setup.seats],
                args.games,
                args.seed,
                names=[seat.name for seat in setup.seats],
                keep_record=keep_record,
                progress=lambda done: progress.show_bar(done, args.games),
            )
    except ValueError as error:
        raise Refused(str(error)) from None
    print(json.dumps(_as_json(setup, report)) if args.json else _as_table(setup, report))


@contextmanager
def _record_writer(path: Path | None) -> Iterator[Callable[[dict[str, Any]], None] | None]:
    if path is None:
        yield None
        return
    check_holds_only_records(path)
    try:
        with path.open("w", encoding="utf-8") as file:
            yield lambda record: print(json.dumps(record), file=file)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}") from None


def _as_json(setup: Setup, report: Report) -> dict[str, Any]:
    return {
        "rules": setup.rules.to_options(),
        "games": report.games,
        "moves": report.moves,
        "seats": [
            {
                "name": entrant.name,
                "level": entrant.level,
                "wins": entrant.wins,
                "win_rate": entrant.win_rate,
                "interval": entrant.interval,
                "mean_score": entrant.mean_score,
            }
            for entrant in report.entrants
        ],
    }


def _as_table(setup: Setup, report: Report) -> str:
    width = max(len(entrant.name) for entrant in report.entrants)
    title = dots_to_commas(game_summary(setup.rules))
    lines = [
        f"{title}: {counted(report.games, 'game')}, seats rotated, ties shared",
        f"{'':{width}}  level     wins    95% interval  mean score",
    ]
    for entrant in report.entrants:
        interval = "{:.1%} to {:.1%}".format(*entrant.interval)
        lines.append(
            f"{entrant.name:{width}}  {entrant.level:<7}{entrant.win_rate:>7.1%}"
            f"{interval:>16}{entrant.mean_score:>12.2f}"
        )
    return "\n".join(lines)
