"""``gofish review``."""

import json
from argparse import Namespace
from collections.abc import Mapping, Sequence
from typing import Any

from gofish_tui.bots.coach import Review, review
from gofish_tui.engine import Game
from gofish_tui.tables.values.setup import read_deck
from gofish_tui.text import to_ascii
from gofish_tui.words.coaching import tell_review
from gofish_tui.words.phrases import Voice, shown_names, with_commas
from gofish_tui.words.rulebook import summary

from .replay import records_in

FORMAT = "gofish-review/1"


def run(args: Namespace) -> None:
    # A list, so that nothing is printed from a file that turns out to be broken.
    records = records_in(args.file)
    if args.json:
        for record in records:
            print(json.dumps(_as_json(Game.from_record(record))))
    else:
        import asyncio

        asyncio.run(_show(args, records))


async def _show(args: Namespace, records: Sequence[Mapping[str, Any]]) -> None:
    from .front_ends import show_screens
    from .this_terminal import local_session, wants_lines

    async with local_session(args) as session:
        if not wants_lines(args):
            await show_screens(session, None, records, reviewing=True)
            return
        for order, record in enumerate(records):
            text = "\n" * (order > 0) + _as_text(record)
            print(to_ascii(text) if session.settings.ascii else text)


def _as_json(game: Game) -> dict[str, Any]:
    seats = [_seat_json(name, review(game.view(seat))) for seat, name in enumerate(game.players)]
    return {"format": FORMAT, "seats": seats}


def _seat_json(name: str, found: Review) -> dict[str, Any]:
    moves = [
        {"number": each.number, "move": str(each.move), "best": str(each.best), "cost": each.cost}
        for each in found.play.decisions
    ]
    return {
        "name": name,
        "accuracy": round(found.play.accuracy, 1),
        "cost": round(found.play.cost, 3),
        "luck": round(found.luck.points, 2),
        "grade": found.play.grade,
        "moves": moves,
    }


def _as_text(record: Mapping[str, Any]) -> str:
    game = Game.from_record(record)
    voice = Voice(shown_names(game.players), None, deck=read_deck(record.get("cards")))
    lines = [with_commas(summary(game.rules))]
    for seat in range(len(game.players)):
        view = game.view(seat)
        lines += ["", *tell_review(review(view), view, voice)]
    return "\n".join(lines)
