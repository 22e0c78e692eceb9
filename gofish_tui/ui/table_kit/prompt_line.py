"""The two lines beneath the hand: what the table is waiting for, and a note."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region
from textual.message import Message
from textual.reactive import reactive

from ..art.canvas import Canvas
from ..art.spans import Spans, first_that_fits, width_of, wrap
from .piece import Piece

_ROWS = 2


class Prompt(NamedTuple):
    #: Ways of saying one thing, the fullest first.
    status: Sequence[Spans] = ((),)
    #: What a click on it does: an action of the widget that fills the table top.
    action: str = ""


class PromptLine(Piece):
    prompt = reactive(Prompt(), init=False)
    note: reactive[Spans] = reactive((), init=False)

    class Pressed(Message):
        def __init__(self, action: str) -> None:
            super().__init__()
            self.action = action

    def place_for(self, lines: Region) -> Region:
        """A finger needs the row above them too."""
        return lines.grow((1, 0, 0, 0)) if self.prompt.action and self.look.touch else lines

    def paint(self, canvas: Canvas) -> None:
        prompt = self.prompt
        note = self.note
        top = canvas.height - _ROWS
        if prompt.action:
            first_line = Region(0, top, canvas.width, 1)
            canvas.spot(canvas.region if canvas.look.touch else first_line, "press")
        lines = [first_that_fits(canvas.width, *prompt.status), list(note)]
        if width_of(note) > canvas.width:  # a long note takes both lines, after the briefest status
            status = prompt.status[-1]
            stop = "" if not status or " on " in status[-1][1] else "."  # a chip needs none
            lines = wrap([*status, (f"{stop} ", "soft"), *note], canvas.width)
            lines[1:] = [[span for line in lines[1:] for span in line]]
        for y, line in enumerate(lines, top):
            canvas.centre(y, line)

    def action_press(self) -> None:
        self.announce(self.Pressed(self.prompt.action))
