"""Bar charts drawn with block characters."""

from collections.abc import Sequence
from math import ceil

from .spans import Span

AXIS_WIDTH = 5


def lead_chart(leads: Sequence[int], rows: int) -> list[list[Span]]:
    """Chart a player's lead, with bars above the axis when ahead and below it when behind.

    The chart is about ``rows`` tall. Its top and bottom rows are labelled with the extreme values.
    """
    most = max([0, *leads])
    least = min([0, *leads])
    per_row = max(1, -(-(most - least) // rows))
    axis = [("  0 ┼", "soft"), ("─" * len(leads), "line")]
    above = _bar_rows(leads, most, per_row, "▄")
    below = _bar_rows(leads, least, per_row, "▀")
    return [*reversed(above), axis, *below]


def _bar_rows(leads: Sequence[int], extreme: int, per_row: int, half: str) -> list[list[Span]]:
    """Return the rows of bars on one side of the axis, starting with the row nearest to it."""
    count = -(-abs(extreme) // per_row)
    halves = [ceil(2 * count * lead / extreme) if extreme else 0 for lead in leads]
    return [
        [
            (f"{extreme:+3} │" if row == count - 1 else "    │", "soft"),
            ("".join(f" {half}█"[max(0, min(2, each - 2 * row))] for each in halves), style),
        ]
        for row in range(count)
        for style in ["ahead" if extreme > 0 else "behind"]
    ]


def downsample(values: Sequence[int], width: int) -> list[int]:
    """Return at most ``width`` evenly spaced values, always including the last."""
    count = min(len(values), max(1, width))
    return [values[(cell + 1) * len(values) // count - 1] for cell in range(count)]


def trend_chart(values: Sequence[int], rows: int, width: int) -> list[list[Span]]:
    """Chart values as vertical bars, on a scale that starts just below the lowest value."""
    values = downsample(values, width - AXIS_WIDTH - 1)
    low = max(0, min(values) - 10)
    high = max(values)
    heights = [max(1, (value - low) * rows * 8 // max(1, high - low)) for value in values]
    wide = max(1, min(3, (width - AXIS_WIDTH - 1) // len(values)))
    lines: list[list[Span]] = []
    for row in reversed(range(rows)):
        bars = "".join(" ▁▂▃▄▅▆▇█"[max(0, min(8, each - row * 8))] * wide for each in heights)
        mark = {rows - 1: high, 0: low}.get(row, "")
        lines.append([(f"{mark:>4} │", "soft"), (bars, "aqua")])
    return lines
