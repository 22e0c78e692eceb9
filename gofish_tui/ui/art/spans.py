"""Styled text, measured in terminal cells. It is never parsed, so names cannot become markup."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from rich.cells import cell_len

from ..terminal.cells import split_into_cells

#: Text and its style. A style is a palette colour, then optionally ``bold``, then optionally ``on``
#: and a background colour: "gold bold on panel".
Span: TypeAlias = tuple[str, str]
Spans: TypeAlias = Sequence[Span]

#: The style for the most important thing on a screen, such as "Your turn".
HIGHLIGHT_STYLE = "ink bold on chip"
#: The style for the item that Enter would choose.
PICKED_STYLE = "ink bold on pick"

#: A span that starts with a space and is at most this long, such as " Go fish!", stays on one line.
_MAX_UNBROKEN_LENGTH = 13
_WORD_OR_SPACES = re.compile(r" +|[^ ]+")


def width_of(spans: Spans) -> int:
    return sum([len(text) if text.isascii() else cell_len(text) for text, _ in spans])


def clip(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    kept = split_into_cells(text)[: max(0, width)]
    # The ellipsis replaces the last cell. If that cell is the right half of a wide character,
    # remove the left half too.
    return "".join(kept[: -1 if kept[-1] else -2]) + "…" if kept else ""


def pad(text: str, width: int) -> str:
    text = clip(text, width)
    return text + " " * (width - cell_len(text))


def clip_spans(spans: Spans, width: int) -> list[Span]:
    if width_of(spans) <= width:
        return list(spans)
    result: list[Span] = []
    for text, style in spans:
        if cell_len(text) >= width:
            return [*result, (clip(text + "…", width), style)]
        result.append((text, style))
        width -= cell_len(text)
    return result


def first_that_fits(width: int, *choices: Spans) -> list[Span]:
    return clip_spans(next((c for c in choices if width_of(c) <= width), choices[-1]), width)


def wrap(spans: Spans, width: int, indent: int = 0) -> list[list[Span]]:
    """Wrap text at spaces, breaking a word only if it is longer than a line."""
    if width_of(spans) <= width or width <= indent + 1:
        return [list(spans)]
    lines: list[list[Span]] = [[]]
    used = 0
    for text, style in spans:
        whole = text.startswith(" ") and len(text) <= _MAX_UNBROKEN_LENGTH
        for word in (" ", text[1:]) if whole else _WORD_OR_SPACES.findall(text):
            pieces = (
                [word] if cell_len(word) <= width - indent else filter(None, split_into_cells(word))
            )
            for piece in pieces:
                size = cell_len(piece)
                if used + size > width:
                    if piece.isspace():
                        used = width
                        continue
                    lines.append([(" " * indent, "text")] if indent else [])
                    used = indent
                line = lines[-1]
                if line and line[-1][1] == style:
                    line[-1] = (line[-1][0] + piece, style)
                else:
                    line.append((piece, style))
                used += size
    return lines
