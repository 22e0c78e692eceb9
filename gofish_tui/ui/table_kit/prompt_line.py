"""The two lines beneath the hand: a prompt that says what happens next, and a note."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region
from textual.message import Message
from textual.reactive import reactive

from ..art.canvas import Canvas
from ..art.spans import Spans, first_that_fits, width_of, wrap
from .piece import Piece

_USUAL_PROMPT_ROWS = 2
_MAX_PROMPT_ROWS = 4


class Prompt(NamedTuple):
    #: Several wordings of the status, the longest first. The first one that fits is shown.
    status: Sequence[Spans] = ((),)
    #: The action to run when the prompt is clicked. It runs on the screen's current main widget,
    #: such as the table or the result.
    action: str = ""


class PromptLine(Piece):
    prompt = reactive(Prompt(), init=False)
    note: reactive[Spans] = reactive((), init=False)

    class Pressed(Message):
        def __init__(self, action: str) -> None:
            super().__init__()
            self.action = action

    def place_for(self, lines: Region) -> Region:
        """Return the prompt's region, grown upwards for a long note or for a touch screen."""
        is_long = width_of(self.note) > lines.width
        for_note = len(self._wrapped_lines(lines.width)) - _USUAL_PROMPT_ROWS if is_long else 0
        for_finger = self.look.touch and self.is_clickable
        return lines.grow((max(for_note, for_finger), 0, 0, 0))

    @property
    def is_clickable(self) -> bool:
        return bool(self.prompt.action)

    def _wrapped_lines(self, width: int) -> list[Spans]:
        if width_of(self.note) <= width:
            return [first_that_fits(width, *self.prompt.status), self.note]
        # A note that needs several lines starts on the status's line, so use the shortest status.
        status = self.prompt.status[-1]
        # Put a full stop between the status and the note, unless the status has a background
        # colour.
        stop = "" if not status or " on " in status[-1][1] else "."
        lines = wrap([*status, (f"{stop} ", "soft"), *self.note], width)
        rest = [span for line in lines[_MAX_PROMPT_ROWS - 1 :] for span in line]
        return [*lines[: _MAX_PROMPT_ROWS - 1], *([rest] if rest else [])]

    def paint(self, canvas: Canvas) -> None:
        lines = self._wrapped_lines(canvas.width)
        top = canvas.height - max(_USUAL_PROMPT_ROWS, len(lines))
        if len(lines) > _USUAL_PROMPT_ROWS:
            canvas.fill(canvas.region, "panel")
        if self.prompt.action:
            first_line = Region(0, top, canvas.width, 1)
            canvas.add_click_area(canvas.region if canvas.look.touch else first_line, "press")
        for y, line in enumerate(lines, top):
            canvas.draw_centred(y, line)

    def action_press(self) -> None:
        self.post_as_sender(self.Pressed(self.prompt.action))
