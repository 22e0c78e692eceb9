"""Formats the current game's score as lines of styled text."""

from gofish_tui.tables.values.link import DealScore

from ..art.names import MAX_NAME_CELLS, clip_names
from ..art.spans import Span, pad, wrap
from ..score_sheet import ScoreSheet
from ..table_kit.log import entry_spans

_LABEL_WIDTH = 10
_MAX_DEALS_LISTED = 100


def deal_lines(sheet: ScoreSheet, width: int) -> list[list[Span]]:
    """Return a table of each deal's points and running totals, with a column per player or team."""
    board = sheet.board
    view = board.view
    match = board.match
    seats = range(len(sheet.breakdown))
    column = min(18, (width - _LABEL_WIDTH) // len(seats))
    deals = [*board.past_scores, DealScore(view.scores, view.books_won)]
    unsettled = not view.over and view.rules.match_score_unit == "deals"
    totals = match.with_deal_added(view.scores).running_totals[: len(deals) - unsettled]

    def row(label: str, values: list[str], style: str) -> list[Span]:
        cells = "".join(pad(value, column - 1) + " " for value in values)
        return [(pad(label, _LABEL_WIDTH), "soft"), (cells, style)]

    def points(deal: DealScore, seat: int) -> str:
        total = deal.points[seat]
        books = deal.books[seat]
        if total == books:
            return str(total)
        if column > 14:
            return f"{total} (+{total - books} bonus)"
        return f"{total} ({books}+{total - books})"

    names = clip_names([name for name, _ in sheet.breakdown], min(column - 1, MAX_NAME_CELLS))
    lines = [row("", list(names), "text bold")]
    for order, deal in list(enumerate(deals))[-_MAX_DEALS_LISTED:]:
        label = f"Deal {order + 1}" if match.target else "Score"
        lines.append(row(label, [points(deal, seat) for seat in seats], "text"))
        if match.target and order < len(totals):
            label = "  total" if view.rules.match_score_unit == "points" else "  won"
            lines.append(row(label, [str(totals[order][seat]) for seat in seats], "gold bold"))
    return lines


def breakdown_lines(sheet: ScoreSheet, width: int) -> list[list[Span]]:
    """Return lines that say how each player or team scored in this deal."""
    names = clip_names([name for name, _ in sheet.breakdown])
    return [
        line
        for name, (_, words) in zip(names, sheet.breakdown, strict=True)
        for line in wrap([(f"{name}: ", "text bold"), (words, "text")], width, indent=2)
    ]


def move_lines(sheet: ScoreSheet, width: int) -> list[list[Span]]:
    lines = [[("Every move", "aqua bold")]]
    number = 0
    for entry in sheet.lines:
        number += entry.mover is not None
        label = pad("" if entry.mover is None else str(number), 4), "soft"
        lines += wrap([label, *entry_spans(entry)], width, indent=4)
    return lines


def sheet_lines(sheet: ScoreSheet, width: int) -> list[list[Span]]:
    breakdown = [[("How it was scored", "aqua bold")], *breakdown_lines(sheet, width)]
    parts = deal_lines(sheet, width), breakdown, move_lines(sheet, width)
    return [line for part in parts for line in ([], *part)][1:]
