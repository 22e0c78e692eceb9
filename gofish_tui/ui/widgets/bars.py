"""The top and bottom lines of every screen."""

from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from ..art.canvas import Canvas
from ..art.spans import Spans, first_that_fits, width_of
from .painted import Painted


class Banner(Painted[tuple[str, ...]]):
    """Shows a title, then asides. Short of room it drops the name, then the later asides."""

    GROUND = "bar"

    def paint(self, canvas: Canvas, state: tuple[str, ...]) -> None:
        title, *asides = state
        while len(asides) > 1 and cell_len(title + " · ".join(asides)) + 4 > canvas.width:
            asides.pop()
        end = canvas.right(canvas.width - 1, 0, [(" · ".join(asides), "soft")])
        words = [("GO FISH  ", "aqua bold"), (title, "text")]
        canvas.spans(1, 0, first_that_fits(end - 3, words, words[1:]))


class Key(NamedTuple):
    key: str
    label: str
    #: Empty for a reminder that is not a button.
    action: str = ""
    #: On a narrow terminal the lowest go first.
    worth: int = 5

    @property
    def spans(self) -> Spans:
        key = [(f" {self.key}", "gold bold")] if self.key else []
        return [*key, (f" {self.label} ", "soft" if self.key else "text")]


BACK = Key("esc", "back", "back", 9)
QUIT = Key("^c", "quit", "app.quit", 2)


class KeyBar(Painted[tuple[Key, ...]]):
    GROUND = "bar"

    def paint(self, canvas: Canvas, state: tuple[Key, ...]) -> None:
        keys = list(state)
        while (spare := canvas.width - sum(width_of(key.spans) for key in keys)) < 0:
            keys.remove(min(reversed(keys), key=lambda key: key.worth))
        x = 0
        for key in keys:
            region = Region(x, 0, width_of(key.spans), 1)
            if key.action and canvas.spot(region, key.action):
                canvas.fill(region, "hover")
            x = canvas.spans(x, 0, key.spans) + (spare >= len(keys))
