"""Charts made of whole cells."""

from collections.abc import Sequence

from .spans import Span

AXIS_WIDTH = 5


def lead_chart(leads: Sequence[int], reach: int = 3, step: int = 1) -> list[list[Span]]:
    """Bars above the line for ahead and below it for behind, in about ``2 * reach`` rows."""
    scale = max(1, -(-(max([0, *leads]) - min([0, *leads])) // (2 * reach)))
    heights = [-(-abs(lead) // scale) * (1 if lead > 0 else -1) for lead in leads]
    rows: list[list[Span]] = []
    for level in range(max([0, *heights]), min([0, *heights]) - 1, -1):
        label = f"{level * scale:+3} │" if level else "  0 ┼"
        if level:
            marks = ["█" if height / level >= 1 else " " for height in heights]
            line = "".join(mark * max(1, step - 1) + " " * min(1, step - 1) for mark in marks)
            rows.append([(label, "soft"), (line, "ahead" if level > 0 else "behind")])
        else:
            rows.append([(label, "soft"), ("─" * len(leads) * step, "line")])
    return rows


def squeezed(values: Sequence[int], width: int) -> list[int]:
    """Evenly chosen, ending with the last, if there are too many for the width."""
    count = min(len(values), max(1, width))
    return [values[(cell + 1) * len(values) // count - 1] for cell in range(count)]


def trend_chart(values: Sequence[int], rows: int, width: int) -> list[list[Span]]:
    """Columns that rise from just below the lowest value, in eighths of a cell."""
    values = squeezed(values, width - AXIS_WIDTH - 1)
    low, high = min(values) - 10, max(values)
    heights = [max(1, (value - low) * rows * 8 // (high - low)) for value in values]
    wide = max(1, min(3, (width - AXIS_WIDTH - 1) // len(values)))
    lines: list[list[Span]] = []
    for row in reversed(range(rows)):
        bars = "".join(" ▁▂▃▄▅▆▇█"[max(0, min(8, each - row * 8))] * wide for each in heights)
        mark = {rows - 1: high, 0: low}.get(row, "")
        lines.append([(f"{mark:>4} │", "soft"), (bars, "aqua")])
    return lines
