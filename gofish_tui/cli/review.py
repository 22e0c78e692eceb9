"""``gofish review``."""

import json
from argparse import Namespace
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from gofish_tui.bots.coach import Review, review
from gofish_tui.cardplay.phrases import shown_names
from gofish_tui.engine import Game
from gofish_tui.games import is_literature
from gofish_tui.tables.values.settings import Settings
from gofish_tui.tables.values.setup import read_deck
from gofish_tui.text import to_ascii
from gofish_tui.words.coaching import tell_review
from gofish_tui.words.phrases import Voice, dots_to_commas
from gofish_tui.words.rulebook import game_summary

from . import literature_review
from .record_list import open_records, print_each

FORMAT = "gofish-review/1"


def run(args: Namespace) -> None:
    with open_records(args.file) as records:
        if args.json:
            print_each(records, _as_json)
        else:
            import asyncio

            if settings := asyncio.run(_show_screens(args, records)):
                print_each(records, partial(_as_text, ascii_only=settings.ascii), gap="\n")


async def _show_screens(args: Namespace, records: Sequence[Mapping[str, Any]]) -> Settings | None:
    """Show the review screens and return None.

    In line mode, show nothing, and return the settings needed to print the review.
    """
    from .front_ends import show_screens
    from .this_terminal import local_session, wants_line_mode

    async with local_session(args) as session:
        if wants_line_mode(args):
            return session.settings
        await show_screens(session, None, records, reviewing=True)
        return None


def _as_json(record: Mapping[str, Any]) -> str:
    if is_literature(record):
        return json.dumps({"format": FORMAT, "seats": literature_review.seats_json(record)})
    seats = [_seat_json(*each) for each in zip(record["players"], review(record), strict=True)]
    return json.dumps({"format": FORMAT, "seats": seats})


def _seat_json(name: str, found: Review) -> dict[str, Any]:
    moves = [
        {
            "number": each.number,
            "move": str(each.move),
            "best": str(each.best_move),
            "cost": each.cost,
        }
        for each in found.judged_moves.decisions
    ]
    return {
        "name": name,
        "accuracy": float(found.accuracy),
        "cost": round(found.judged_moves.cost, 3),
        "luck": round(found.luck, 2) + 0.0,  # adding 0.0 turns -0.0 into 0.0
        "grade": found.grade,
        "helped": found.helped,
        "moves": moves,
    }


def _as_text(record: Mapping[str, Any], *, ascii_only: bool) -> str:
    lines = (
        literature_review.review_lines(record) if is_literature(record) else _go_fish_lines(record)
    )
    text = "\n".join(lines)
    return to_ascii(text) if ascii_only else text


def _go_fish_lines(record: Mapping[str, Any]) -> list[str]:
    game = Game.from_record(record)
    voice = Voice(shown_names(game.players), None, deck=read_deck(record.get("cards")))
    lines = [dots_to_commas(game_summary(game.rules))]
    for seat, found in enumerate(review(record)):
        lines += ["", *tell_review(found, game.view(seat), voice)]
    return lines
