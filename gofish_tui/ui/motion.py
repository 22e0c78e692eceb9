"""What moves over the table during a beat."""

import time
from collections.abc import Callable, Sequence

from textual.geometry import Offset, Region

from gofish_tui.engine import Asked, Booked, Card, Dealt, Drew, Showed, rank_label

from .art import cards
from .art.canvas import Canvas
from .art.look import Look
from .playback import Beat
from .widgets.painted import Sprite

FRAME_SECONDS = 1 / 24
MOVING = ("deal", "give", "splash", "draw", "show", "book")


class Load:
    """Tells when a server is too busy for animation. Nothing ticks: it measures when asked."""

    _WINDOW_SECONDS = 0.5
    _MOST_CPU = 0.35
    _REST_SECONDS = 10

    def __init__(self) -> None:
        self._since, self._cpu = time.monotonic(), time.process_time()
        self._rest_until = 0.0

    def allows_motion(self) -> bool:
        now = time.monotonic()
        if now - self._since >= self._WINDOW_SECONDS:
            cpu = time.process_time()
            if (cpu - self._cpu) / (now - self._since) > self._MOST_CPU:
                # For a while, or the load would return as soon as it had gone.
                self._rest_until = now + self._REST_SECONDS
            self._since, self._cpu = now, cpu
        return now >= self._rest_until


def sprite_for(
    beat: Beat,
    progress: float,
    look: Look,
    place: Callable[[int | None], Offset],
    seats: int,
    within: Region,
) -> Sprite | None:
    """``place`` gives the middle of a seat, or with None, of the pond."""
    eased = progress * progress * (3 - 2 * progress)
    match beat.event:
        case Dealt(dealer):
            turn, part = divmod(progress * seats * 2, 1)
            picture = _backs(look, 1)
            at = place(None).blend(place((dealer + 1 + int(turn)) % seats), part)
        case Asked(seat, target, rank, got) if beat.kind == "give":
            picture, at = _given(look, rank, got), place(target).blend(place(seat), eased)
        case Asked() if beat.kind == "splash":
            picture, at = _splash(look, progress), place(None)
        case Drew(seat, count):
            picture, at = _backs(look, min(count, 3)), place(None).blend(place(seat), eased)
        case Showed(seat, card):
            picture, at = _flourish(look, [card], progress), place(seat)
        case Booked(seat, _, book):
            picture, at = _flourish(look, book, progress), place(seat)
        case _:
            return None
    area = picture.region.translate((at.x - picture.width // 2, at.y - picture.height // 2))
    return Sprite(picture, *area.translate_inside(within).offset)


def _backs(look: Look, count: int) -> Canvas:
    canvas = Canvas(4 + count, 3, look)
    cards.fan_of_backs(canvas, canvas.region, count, 5)
    return canvas


def _given(look: Look, rank: str, count: int) -> Canvas:
    """Everyone hears the rank; only the two players see the suits."""
    canvas = Canvas(5 + (count - 1) * cards.FAN_STEP, 3, look)
    for left in range(0, count * cards.FAN_STEP, cards.FAN_STEP):
        canvas.box(Region(left, 0, 5, 3), "edge", ground="card")
        canvas.text(left + 1, 1, rank_label(rank), "black bold")
    return canvas


def _splash(look: Look, progress: float) -> Canvas:
    canvas = Canvas(16, 3, look, "pond")
    spread = " " * min(3, int(progress * 4))
    canvas.centre(0, [(f"°{spread}\\{spread}°{spread}/{spread}°", "aqua")])
    canvas.centre(1, [(f"({spread}", "aqua"), ("GO FISH!", "text bold"), (f"{spread})", "aqua")])
    canvas.centre(2, [("~" * (8 + 2 * len(spread)), "aqua")])
    return canvas


def _flourish(look: Look, shown: Sequence[Card], progress: float) -> Canvas:
    """The cards fan out between two columns of sparks."""
    step = round(min(1.0, progress * 3) * 4)
    canvas = Canvas(7 + step * (len(shown) - 1) + 4, 5, look)
    for order, card in enumerate(shown):
        cards.face(canvas, Region(2 + order * step, 0, 7, 5), card, cards.HOVERED)
    for row in range(canvas.height):
        spark = "*+ "[(row + int(progress * 8)) % 3]
        canvas.text(row % 2, row, spark, "gold bold")
        canvas.text(canvas.width - 1 - row % 2, row, spark, "gold bold")
    return canvas
