"""The score of the game in hand, as lines of text."""

from gofish_tui.engine import Booked
from gofish_tui.tables.values.link import DealScore
from gofish_tui.words.phrases import Voice, book_name, listed

from ..art.spans import Span, pad, wrap
from ..scene import Scene
from ..table.pieces.log import entry_spans

_LABEL = 10
_MOST_DEALS = 100
_BONUSES = {"joker": "joker bonus", "repeat": "all-four bonus"}


def deal_lines(scene: Scene, width: int) -> list[list[Span]]:
    """Each deal of the match, with points and running totals."""
    view = scene.view
    match = scene.match
    seats = range(len(view.players))
    column = min(18, (width - _LABEL) // len(seats))
    deals = [*scene.past, DealScore(view.scores, tuple(len(scene.books(s)) for s in seats))]
    unsettled = not view.over and view.rules.match_counts == "deals"
    totals = match.after(view.scores).running_totals[: len(deals) - unsettled]

    def row(label: str, values: list[str], ink: str) -> list[Span]:
        cells = "".join(pad(value, column - 1) + " " for value in values)
        return [(pad(label, _LABEL), "soft"), (cells, ink)]

    def points(deal: DealScore, seat: int) -> str:
        total = deal.points[seat]
        books = deal.books[seat]
        if total == books:
            return str(total)
        return (
            f"{total} (+{total - books} bonus)"
            if column > 14
            else f"{total} ({books}+{total - books})"
        )

    lines = [row("", list(scene.names(column - 1)), "text bold")]
    for order, deal in list(enumerate(deals))[-_MOST_DEALS:]:
        label = f"Deal {order + 1}" if match.target else "Points"
        lines.append(row(label, [points(deal, seat) for seat in seats], "text"))
        if match.target and order < len(totals):
            label = "  total" if view.rules.match_counts == "points" else "  won"
            lines.append(row(label, [str(total) for total in totals[order]], "gold bold"))
    return lines


def making_lines(scene: Scene, width: int) -> list[list[Span]]:
    """How each player's points in this deal were made."""
    lines = []
    for seat, name in enumerate(scene.voice.names):
        books = [_book_words(book, scene.voice) for book in scene.books(seat)]
        words = listed(books) or f"no {book_name(scene.view.rules)}s"
        lines += wrap([(f"{name}: ", "text bold"), (words, "text")], width, indent=2)
    return lines


def move_lines(scene: Scene, width: int) -> list[list[Span]]:
    lines = [[("Every move", "aqua bold")]]
    number = 0
    for entry in scene.entries:
        number += entry.mover is not None
        label = pad("" if entry.mover is None else str(number), 4), "soft"
        lines += wrap([label, *entry_spans(entry)], width, indent=4)
    return lines


def sheet_lines(scene: Scene, width: int) -> list[list[Span]]:
    making = [[("How the points were made", "aqua bold")], *making_lines(scene, width)]
    parts = deal_lines(scene, width), making, move_lines(scene, width)
    return [line for part in parts for line in ([], *part)][1:]


def _book_words(book: Booked, voice: Voice) -> str:
    bonus = f" (+{book.points - 1} {_BONUSES[book.bonus]})" if book.bonus else ""
    return voice.plural(book.rank) + bonus
