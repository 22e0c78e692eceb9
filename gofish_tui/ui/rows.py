"""The rows that menus, forms and lists are made of, and how they are drawn."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from textual.geometry import Region

from .art.canvas import Canvas
from .art.spans import CHIP, Spans, cells, clip, width_of, wrap

Run: TypeAlias = Callable[[], Awaitable[object] | None]

LABEL_WIDTH = 14
_FIELD_WIDTH = 15


@dataclass(frozen=True, slots=True)
class Choice:
    options: Sequence[str]
    chosen: int
    choose: Callable[[int], object]


@dataclass(frozen=True, slots=True)
class Field:
    text: str
    placeholder: str
    limit: int
    retype: Callable[[str], object]


@dataclass(frozen=True, slots=True)
class Row:
    label: Spans = ()
    #: What Enter and a click do.
    run: Run | None = None
    #: Runs the row from anywhere on the screen.
    key: str = ""
    #: Shown beneath the list while the row is selected.
    note: str = ""
    choice: Choice | None = None
    field: Field | None = None
    #: What the row stands for. The cursor stays with it when the list changes.
    subject: object = None

    @property
    def selectable(self) -> bool:
        return bool(self.run or self.choice or self.field)


def plain(text: str, ink: str = "text") -> Spans:
    return [(text, ink)]


def heading(text: str) -> Row:
    return Row(plain(text, "aqua bold"))


def lines(spans: Iterable[Spans]) -> list[Row]:
    return [Row(line) for line in spans]


def paragraph(text: str, width: int, ink: str = "text", indent: int = 0) -> list[Row]:
    return lines(wrap(plain(text, ink), width, indent))


def paint_rows(
    canvas: Canvas, space: Region, rows: Sequence[Row], shown: range, cursor: int
) -> None:
    for y, index in zip(space.line_range, shown, strict=False):
        _paint_row(canvas, Region(space.x, y, space.width, 1), rows[index], index, index == cursor)


def _paint_row(canvas: Canvas, line: Region, row: Row, index: int, selected: bool) -> None:
    x, y, end = line.x + 2, line.y, line.right - 1
    if row.selectable:
        hovered = canvas.spot(line, f"press({index})")
        is_form = row.choice or row.field
        if selected or hovered:
            lit = Region(line.x, y, LABEL_WIDTH + 1, 1) if is_form else line
            canvas.fill(lit, "select" if selected else "hover")
        if selected:
            canvas.text(line.x, y, "►", "gold bold")
    if row.key:
        end = canvas.right(end, y, plain(row.key, "gold bold")) - 1
    canvas.spans(x, y, row.label, end - x)
    x += LABEL_WIDTH
    if row.field:
        width = _FIELD_WIDTH if row.choice else min(row.field.limit + 2, end - x)
        x = _paint_field(canvas, Region(x, y, width, 1), row.field, selected) + 1
    if row.choice:
        _paint_choice(canvas, Region(x, y, line.right - x, 1), row.choice, index, selected)


def _paint_field(canvas: Canvas, line: Region, field: Field, selected: bool) -> int:
    room = line.width - 1
    shown = [(field.text, "text bold") if field.text else (field.placeholder, "soft")]
    if selected and field.text:
        shown = [("".join(cells(field.text)[1 - room :]) + "_", "text bold")]
    elif selected:
        # On the placeholder's first letter, since one before it would pass for part of it.
        hint = field.placeholder
        shown = [(hint[0], CHIP), (hint[1:], "soft")] if hint else [("_", "text bold")]
    canvas.fill(line, "hover")
    canvas.spans(line.x + 1, line.y, shown, room)
    return line.right


def _paint_choice(canvas: Canvas, line: Region, choice: Choice, index: int, selected: bool) -> None:
    lit = CHIP if selected else "text bold on select"
    labels = [f" {option} " for option in choice.options]
    x, y, count = line.x, line.y, len(labels)
    if sum(width_of(plain(label)) for label in labels) <= line.width:
        for order, label in enumerate(labels):
            ink = lit if order == choice.chosen else "soft"
            x = canvas.button(x, y, plain(label, ink), f"choose({index},{order})")
        return
    before, after = (f"choose({index},{(choice.chosen + step) % count})" for step in (-1, 1))
    chosen = plain(clip(labels[choice.chosen], line.width - 4), lit)
    x = canvas.button(x, y, plain("◄ ", "gold"), before)
    x = canvas.button(x, y, chosen, after)
    canvas.button(x, y, plain(" ►", "gold"), after)
