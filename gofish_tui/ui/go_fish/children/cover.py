"""The picture deck's screen for passing the device, which points at the next player's face."""

from ...art import cards
from ...art.canvas import Canvas
from ...art.icons import icon
from ...art.portraits import SMALL_FACE, largest_portrait, portrait
from ...table_kit.cover import HandoverCover


class ChildrensCover(HandoverCover):
    WORDLESS = True

    def paint(self, canvas: Canvas) -> None:
        look = canvas.look
        space = self.free_region(canvas.size)
        canvas.add_click_area(space, "lift_cover")
        size = largest_portrait(look, space.width - 20, space.height - 8) or SMALL_FACE
        x = (canvas.width - size[0]) // 2
        y = space.y + 2 + (space.height - size[1] - 7) // 2
        canvas.draw_centred(y - 2, self.handover.title)
        canvas.put(cards.portrait_frame(*size, "chip", look), x - 1, y)
        canvas.put(portrait(self.handover.face, size, "glad"), x, y)
        arrow = icon("arrow", look, "gold")
        finger = icon("finger left", look)
        canvas.put(arrow, x - arrow.width - 3, y + (size[1] - arrow.height) // 2)
        canvas.put(finger, x + size[0], y + (size[1] - finger.height) // 2)
        self._paint_other_players(canvas, y + size[1] + 1)

    def _paint_other_players(self, canvas: Canvas, y: int) -> None:
        hide = icon("hide", canvas.look)
        faces = self.handover.others[: (canvas.width - 2) // (SMALL_FACE[0] + 1) - 1]
        x = (canvas.width - hide.width - (SMALL_FACE[0] + 1) * len(faces)) // 2
        for picture in (*(portrait(each, SMALL_FACE) for each in faces), hide):
            canvas.put(picture, x, y)
            x += picture.width + 1
