"""What ``gofish review`` prints for a record of Literature."""

from collections.abc import Mapping
from typing import Any

from gofish_tui.cardplay.phrases import shown_names
from gofish_tui.literature.coach import Finding, HopelessAsk, MissedCards, review
from gofish_tui.literature.engine import SEATS, Game
from gofish_tui.literature.words.coaching import tell_review
from gofish_tui.literature.words.phrases import Voice


def review_lines(record: Mapping[str, Any]) -> list[str]:
    game = Game.from_record(record)
    voice = Voice(shown_names(game.players), None)
    told = [game.rules.title]
    for view in map(game.view, SEATS):
        told += ["", *tell_review(review(view), view, voice)]
    return told


def seats_json(record: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Return each seat's review as JSON.

    Only mistakes are listed, and the figures that only Go Fish has, such as luck, are null.
    """
    game = Game.from_record(record)
    moves = game.to_record()["moves"]
    helped = record.get("helped")
    return [
        {
            "name": name,
            **dict.fromkeys(("accuracy", "cost", "luck", "grade")),
            "helped": isinstance(helped, list) and seat in helped,
            "moves": [
                {"number": each.number, "move": moves[each.number - 1], **_finding_json(each)}
                for each in review(game.view(seat)).findings
            ],
        }
        for seat, name in enumerate(game.players)
    ]


def _finding_json(finding: Finding) -> dict[str, str | None]:
    if isinstance(finding, HopelessAsk):
        return {"best": None, "cost": None, "kind": "had to fail"}
    if isinstance(finding, MissedCards):
        return {"best": str(finding.asks[0]), "cost": None, "kind": "sure card"}
    return {"best": str(finding.claim), "cost": None, "kind": "sure claim"}
