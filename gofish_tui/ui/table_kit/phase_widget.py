"""What fills the table top in one phase: the waiting room, a table, the cover or the result."""

from typing import NamedTuple

from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import var
from textual.widget import Widget

from ..art.canvas import Canvas
from .piece import PieceGroup
from .playback import Beat

_PROMPT_ROWS = 2
#: Between deals, nothing grows or swims behind this many columns in the middle.
_CLEAR_WIDTH = 80


class Water(NamedTuple):
    """The sea that a widget wants behind it."""

    #: How many rows at the bottom are sand.
    floor: int = _PROMPT_ROWS
    #: Where nothing may grow or swim.
    clear: tuple[Region, ...] = ()


class PhaseWidget(PieceGroup, can_focus=True):
    """It has the keys of its phase. The top line and the prompt lie over it."""

    FOCUS_ON_CLICK = False
    #: Whether it is for someone who cannot read, whose phone has only a few buttons.
    WORDLESS = False

    #: What may be done now, by the names of the model's actions and of the places to go to.
    allowed: var[frozenset[str]] = var(frozenset(), init=False, bindings=True)

    class PlaceWanted(Message):
        """Another screen, by its name in ``ways_out``."""

        def __init__(self, place: str) -> None:
            super().__init__()
            self.place = place

    class CopyWanted(Message):
        pass

    @property
    def focus_target(self) -> Widget:
        return self

    def water(self, size: Size) -> Water:
        left = (size.width - _CLEAR_WIDTH) // 2
        return Water(clear=(Region(left, 0, _CLEAR_WIDTH, self.space(size).height - 2),))

    def space(self, size: Size) -> Region:
        """All that is not under the top line or the prompt."""
        return size.region.shrink((1, 0, _PROMPT_ROWS, 0))

    def prompt_place(self, size: Size) -> Region:
        return size.region.split_horizontal(-_PROMPT_ROWS)[1]

    def notice_row(self, size: Size, rows: int) -> int:
        """Where a notice of so many rows starts."""
        return 0

    def paint_motion(self, canvas: Canvas, beat: Beat, progress: float) -> None:
        """What moves over it during a beat. ``progress`` runs from 0 to 1."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return (parameters[0] if action == "go_to" else action) in self.allowed

    def action_go_to(self, place: str) -> None:
        self.announce(self.PlaceWanted(place))

    def action_copy(self) -> None:
        self.announce(self.CopyWanted())
