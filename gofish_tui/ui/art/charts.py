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
            bar = "█" if level > 0 else "▒"
            marks = [bar if height / level >= 1 else " " for height in heights]
            line = "".join(mark * max(1, step - 1) + " " * (step > 1) for mark in marks)
            rows.append([(label, "soft"), (line, "good" if level > 0 else "bad")])
        else:
            rows.append([(label, "soft"), ("─" * len(leads) * step, "line")])
    return rows
