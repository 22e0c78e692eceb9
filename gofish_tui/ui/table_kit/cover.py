"""The screen that hides the cards while a shared keyboard changes hands."""

from typing import NamedTuple

from textual.geometry import Region
from textual.message import Message
from textual.reactive import reactive

from gofish_tui.cardplay.log import LogLine

from ..art.canvas import Canvas
from ..art.portraits import largest_portrait, portrait
from ..art.spans import Spans, width_of, wrap
from .keys import key
from .log import entry_spans
from .phase_widget import PhaseWidget


class Handover(NamedTuple):
    """What is shown while the keyboard is passed on. It is all public, as anyone may be looking."""

    #: The name of the player who is to take the keyboard.
    name: str = ""
    face: str = "diver"
    #: The log entries added since the last move by the player who takes the screen next.
    news: tuple[LogLine, ...] = ()
    #: The faces of the people who must look away.
    others: tuple[str, ...] = ()

    @property
    def title(self) -> Spans:
        return [("Pass the keyboard to ", "text bold"), (self.name, "gold bold")]


class HandoverCover(PhaseWidget):
    BINDINGS = [
        key("enter", "lift_cover", "show my hand"),
        key("u", "undo", "undo"),
    ]

    handover = reactive(Handover(), init=False)

    class Lifted(Message):
        pass

    class UndoWanted(Message):
        pass

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "lift_cover" or super().check_action(action, parameters)

    def action_lift_cover(self) -> None:
        self.post_as_sender(self.Lifted())

    def action_undo(self) -> None:
        self.post_as_sender(self.UndoWanted())

    def paint(self, canvas: Canvas) -> None:
        space = self.free_region(canvas.size)
        handover = self.handover
        canvas.add_click_area(space, "lift_cover")
        width = min(space.width - 6, 72)
        lines = [line for each in handover.news for line in wrap(entry_spans(each), width, 2)]
        size = largest_portrait(canvas.look, space.width, space.height - min(len(lines), 8) - 5)
        face_rows = size[1] if size else 0
        lines = lines[-(space.height - face_rows - 4) :]
        top = space.y + (space.height - face_rows - len(lines) - 4) // 2
        if size:
            canvas.put(portrait(handover.face, size, "glad"), (canvas.width - size[0]) // 2, top)
        width = min(space.width, max(map(width_of, [handover.title, *lines])) + 4)
        place = Region((canvas.width - width) // 2, top + face_rows, width, len(lines) + 4)
        inside = canvas.panel(place)
        canvas.draw_centred(inside.y + 1, handover.title, inside)
        for y, line in enumerate(lines, inside.y + 3):
            canvas.draw_spans(inside.x + 1, y, line)
