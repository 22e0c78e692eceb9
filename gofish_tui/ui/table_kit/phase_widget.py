"""The base class of the widget that fills the screen in each phase of a game, such as the
result."""

from typing import NamedTuple

from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import var
from textual.widget import Widget

from ..art.canvas import Canvas
from .piece import PieceGroup
from .playback import Beat

_PROMPT_ROWS = 2
#: Between deals, this many columns in the middle of the screen are kept free of seaweed and fish.
_SCENERY_FREE_WIDTH = 80


class SeaLayout(NamedTuple):
    """Describes how to draw the sea behind a widget."""

    #: How many rows at the bottom are sand.
    sand_rows: int = _PROMPT_ROWS
    #: The regions where no seaweed or fish may be drawn.
    scenery_free_regions: tuple[Region, ...] = ()


class PhaseWidget(PieceGroup, can_focus=True):
    """The main widget for one phase of a game, which also holds that phase's key bindings.

    The top line and the prompt are drawn over it.
    """

    FOCUS_ON_CLICK = False
    #: Whether this widget is for a child who cannot read. If so, a phone shows only a few buttons.
    WORDLESS = False

    #: The names of the actions that can be run now, and of the screens that can be opened.
    allowed_actions: var[frozenset[str]] = var(frozenset(), init=False, bindings=True)

    class ScreenWanted(Message):
        """Asks to open a screen or dialog. ``place`` is one of the names in ``navigation.py``."""

        def __init__(self, place: str) -> None:
            super().__init__()
            self.place = place

    class CopyWanted(Message):
        pass

    @property
    def focus_target(self) -> Widget:
        return self

    def sea_layout(self, size: Size) -> SeaLayout:
        left = (size.width - _SCENERY_FREE_WIDTH) // 2
        return SeaLayout(
            scenery_free_regions=(
                Region(left, 0, _SCENERY_FREE_WIDTH, self.free_region(size).height - 2),
            )
        )

    def free_region(self, size: Size) -> Region:
        """Return the region between the top line and the prompt."""
        return size.region.shrink((1, 0, _PROMPT_ROWS, 0))

    def prompt_place(self, size: Size) -> Region:
        return size.region.split_horizontal(-_PROMPT_ROWS)[1]

    def notice_row(self, size: Size, rows: int) -> int:
        """Return the row at which a notice of this height starts."""
        return 0

    def paint_animation(self, canvas: Canvas, beat: Beat, progress: float) -> None:
        """Draw the moving parts of an animation step. ``progress`` runs from 0 to 1."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return (parameters[0] if action == "go_to" else action) in self.allowed_actions

    def action_go_to(self, place: str) -> None:
        self.post_as_sender(self.ScreenWanted(place))

    def action_copy(self) -> None:
        self.post_as_sender(self.CopyWanted())
