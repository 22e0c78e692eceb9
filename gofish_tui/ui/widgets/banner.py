"""Paints a screen's title bar, its notice, and the message that the window is too small."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region, Size

from ..art.canvas import Canvas
from ..art.spans import Span, first_that_fits, wrap

MIN_WIDTH = 50
MIN_HEIGHT = 20


def is_too_small(size: Size) -> bool:
    return size.width < MIN_WIDTH or size.height < MIN_HEIGHT


def is_backdrop_too_small(size: Size, touch: bool) -> bool:
    """Return whether the window is too small, given its size without the key bar.

    A touch screen has no key bar.
    """
    return is_too_small(Size(size.width, size.height + (not touch)))


def paint_too_small(canvas: Canvas, window: Size) -> None:
    notice = f"Too small: {window.width}×{window.height}. Go Fish needs {MIN_WIDTH}×{MIN_HEIGHT}."
    lines = wrap([(f"{notice} Enlarge the window to carry on.", "text")], canvas.width)
    canvas.fill(canvas.region, "panel")
    for row, line in enumerate(lines, max(0, canvas.height - len(lines)) // 2):
        canvas.draw_centred(row, line)


def paint_title(canvas: Canvas, title: str, asides: Sequence[str]) -> None:
    """Paint the title bar: "GO FISH" and ``title`` at the left, ``asides`` at the right.

    If space is short, items are dropped from the end of ``asides``, and "GO FISH" is left out.
    """
    canvas.fill(Region(0, 0, canvas.width, 1), "bar")
    asides = list(asides)
    while len(asides) > 1 and cell_len(title + " · ".join(asides)) + 4 > canvas.width:
        asides.pop()
    end = canvas.draw_right_aligned(canvas.width - 1, 0, [(" · ".join(asides), "soft")])
    words = [("GO FISH  ", "aqua bold"), (title, "text")]
    canvas.draw_spans(1, 0, first_that_fits(end - 3, words, words[1:]), on="bar")


def notice_lines(words: str, width: int) -> list[list[Span]]:
    return wrap([(words, "ink bold")], width - 2) if words else []


def paint_notice(canvas: Canvas, words: str) -> None:
    lines = notice_lines(words, canvas.width)
    canvas.fill(Region(0, 0, canvas.width, len(lines)), "alarm")
    for y, spans in enumerate(lines):
        canvas.draw_centred(y, spans)
