"""The row of the set-up form that shows each person's portrait and lets them change it."""

from collections.abc import Mapping

from textual.binding import Binding
from textual.geometry import Region
from textual.reactive import reactive

from ..art.canvas import Canvas
from ..art.portraits import SMALL_FACE, portrait
from ..widgets.canvas_widget import CanvasWidget
from ..widgets.choice import LABEL_WIDTH, paint_label
from ..widgets.key_bar import KEY_REMINDER


class FaceRow(CanvasWidget, can_focus=True):
    DEFAULT_CSS = f"FaceRow {{ height: {SMALL_FACE[1]}; }}"
    BINDINGS = [
        Binding("left", "step(-1)", "whose", key_display="←→", group=KEY_REMINDER),
        Binding("right", "step(1)", show=False),
        Binding("space", "change", "change face"),
    ]
    note = "Choose a face to change it."

    #: The name of each portrait, by seat number.
    faces: reactive[Mapping[int, str]] = reactive(dict, init=False)
    cursor = reactive(0, init=False)

    def watch_faces(self) -> None:
        self.cursor = min(self.cursor, max(0, len(self.faces) - 1))

    def watch_has_focus(self, focused: bool) -> None:
        self.refresh()

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "panel")
        pitch = min(SMALL_FACE[0] + 2, canvas.width // max(1, len(self.faces)))
        left = min(LABEL_WIDTH + 1, canvas.width - pitch * len(self.faces))
        if left > LABEL_WIDTH:
            paint_label(canvas, "Faces" if len(self.faces) > 1 else "Your face", self.has_focus)
        for order, face in enumerate(self.faces.values()):
            area = Region(left + order * pitch, 0, *SMALL_FACE)
            if canvas.add_click_area(area, f"change({order})") or (
                self.has_focus and order == self.cursor
            ):
                canvas.fill(area, "select")
            canvas.put(portrait(face, SMALL_FACE, "glad"), *area.offset)

    def action_step(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self.faces)

    async def action_change(self, order: int | None = None) -> None:
        seat = list(self.faces)[self.cursor if order is None else order]
        await self.app.run_action(f"face({seat})", self.screen)
