"""A screen for choosing a portrait by its picture, which needs no reading."""

from textual.binding import Binding
from textual.geometry import Region
from textual.reactive import var

from gofish_tui.tables.values.faces import PORTRAITS

from ..art.canvas import Canvas
from ..art.portraits import SMALL_FACE, largest_portrait, portrait
from ..art.sea import sea
from ..art.spans import PICKED_STYLE
from .base_screen import BaseScreen
from .key_bar import KEY_REMINDER


class FacePicker(BaseScreen[str]):
    """Dismissed with the chosen portrait's name, or with None after Esc."""

    BINDINGS = [
        Binding("left,up", "step(-1)", "move", key_display="←→", group=KEY_REMINDER),
        Binding("right,down,tab", "step(1)", show=False),
        Binding("enter,space", "choose", "choose"),
        Binding("escape", "dismiss", "back"),
    ]

    cursor = var(0, init=False)

    def __init__(self, whose: str, chosen: str, taken: tuple[str, ...] = ()) -> None:
        super().__init__()
        self._whose = whose
        self._faces = [face for face in PORTRAITS if face == chosen or face not in taken]
        self.cursor = self._faces.index(chosen) if chosen in self._faces else 0

    def paint(self, canvas: Canvas) -> None:
        space = canvas.region.shrink((1, 0, 0, 0))
        canvas.put(
            sea(canvas.width, canvas.height, floor=1, look=canvas.look, clear=(space,)), 0, 0
        )
        self.paint_banner(canvas, f"A face for {self._whose}")
        across = 2 if space.height * 2 > space.width else 4
        down = -(-len(self._faces) // across)
        width = min(space.width // across, 26)
        height = min(space.height // down, 11)
        size = largest_portrait(canvas.look, width, height - 1)
        left = (space.width - width * across) // 2
        top = space.y + (space.height - height * down) // 2
        for order, face in enumerate(self._faces):
            cell = Region(
                left + order % across * width, top + order // across * height, width, height
            )
            picked = canvas.add_click_area(cell, f"choose({order})") or order == self.cursor
            y = cell.y + (height - (size or SMALL_FACE)[1] - 1) // 2
            if size:
                canvas.put(portrait(face, size, "glad"), cell.x + (width - size[0]) // 2, y)
            canvas.draw_centred(
                y + (size or SMALL_FACE)[1],
                [(f" {face} ", PICKED_STYLE if picked else "text")],
                cell,
            )

    def action_step(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self._faces)

    def watch_cursor(self) -> None:
        self.backdrop.refresh()

    def action_choose(self, order: int | None = None) -> None:
        self.dismiss(self._faces[self.cursor if order is None else order])
