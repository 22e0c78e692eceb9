"""The opponents, left to right in playing order."""

from typing import NamedTuple

from textual.geometry import Region

from gofish_tui.engine import Card
from gofish_tui.tables.link import SeatStatus
from gofish_tui.words.phrases import book_name, counted

from ..art import cards
from ..art.canvas import DOUBLE, HEAVY, LIGHT, Canvas
from ..art.look import Depth
from ..art.names import clip_names
from ..art.spans import Span, first_that_fits, width_of
from ..scene import Scene
from .painted import Painted

SEAT_KEYS = "zxcv"


class SeatsState(NamedTuple):
    scene: Scene
    #: Whom Enter would ask; None when no ask can be made.
    target: int | None = None
    #: Seconds left on each seat's clock, or None.
    clocks: tuple[int | None, ...] = ()


def seat_region(area: Region, scene: Scene, seat: int) -> Region:
    order, count = scene.others.index(seat), len(scene.others)
    left, right = (area.width * edge // count for edge in (order, order + 1))
    return Region(area.x + left, area.y, right - left, area.height)


def presence(status: SeatStatus, seconds: int | None) -> Span | None:
    """What is amiss with a seat, if anything."""
    if status.presence == "covered":
        return "bot covers", "bad"
    if status.presence in ("away", "idle"):
        return status.presence + ("" if seconds is None else f" {seconds}s"), "bad bold"
    return None


class Seats(Painted[SeatsState]):
    def paint(self, canvas: Canvas, state: SeatsState) -> None:
        for order, seat in enumerate(state.scene.others):
            inside = self._frame(canvas, state, order, seat).shrink((0, 1, 0, 1))
            if card := state.scene.drawn.get(seat):
                size = (7, 5) if inside.height >= 5 else (5, 3)
                top = inside.y + max(0, inside.height - size[1]) // 2
                cards.face(
                    canvas, Region(inside.x + (inside.width - size[0]) // 2, top, *size), card
                )
            elif state.scene.view.history:
                self._contents(canvas, inside, state, seat)

    def _frame(self, canvas: Canvas, state: SeatsState, order: int, seat: int) -> Region:
        scene = state.scene
        region = seat_region(canvas.region, scene, seat)
        on_turn, aimed = scene.view.turn == seat, state.target == seat
        hovered = state.target is not None and canvas.spot(region, f"ask({order})")
        ink, edges = ("gold", HEAVY) if on_turn else ("aqua", DOUBLE) if aimed else ("line", LIGHT)
        # Without colour a hover is an underline, which would stripe the whole seat.
        lit = hovered and canvas.look.depth is not Depth.NONE
        inside = canvas.box(region, "aqua" if hovered else ink, edges, "hover" if lit else "")
        key = [(f"{SEAT_KEYS[order]} ", "gold bold")] if scene.playing else []
        score = [(str(scene.view.scores[seat]), "gold bold")]
        name = clip_names(scene.voice.names, region.width - width_of([*key, *score]) - 6)[seat]
        canvas.titles(region, [*key, (name, "gold bold" if on_turn else "text bold")], score)
        status = scene.seats[seat]
        tag = presence(status, state.clocks[seat] if state.clocks else None)
        tag = tag or (status.level or "", "soft")
        if tag[0]:
            label = first_that_fits(region.width - 2, [(f" {tag[0]} ", tag[1])], [tag])
            canvas.right(region.right - 1, region.bottom - 1, label)
        return inside

    def _contents(self, canvas: Canvas, inside: Region, state: SeatsState, seat: int) -> None:
        scene = state.scene
        x, y, width, height = inside
        held, size = scene.open_hands.get(seat), scene.view.hand_sizes[seat]
        count = (counted(size, "card") if size else "no cards", "soft")
        if width >= 34 and height >= 3 and (height < 6 or width >= 70):
            # Side by side: the hand on the left, the rest on the right.
            half = width // 2
            hand = Region(x, y + max(0, height - 7) // 2, half - 1, min(height, 7))
            rest = Region(x + half, hand.y, width - half, hand.height)
            if held is not None and width < 70:
                hand, rest = Region(x, y, width, height - 2), Region(x, y + height - 2, width, 2)
            else:
                canvas.spans(rest.x, rest.y, [count], rest.width)
                rest = rest.shrink((1, 0, 0, 0))
            self._hand(canvas, hand, held, size)
        elif height >= 6:
            hand = Region(x, y, width, 3)
            end = self._hand(canvas, hand, held, size)
            below = 1 if height >= 8 else 0
            if below:
                canvas.spans(x, y + 3, [count], width)
            elif end + 3 <= inside.right:
                canvas.text(end + 1, y + 1, str(size), "soft")
            rest = Region(x, y + 3 + below, width, height - 3 - below)
        else:
            rows = 1 if held is None else height - 1
            if held is None:
                backs = "▒" * min(size, max(0, width - width_of([count]) - 1))
                canvas.spans(
                    x, y, [(backs, "pattern on back"), (" " * bool(backs), "text"), count], width
                )
            else:
                self._hand(canvas, Region(x, y, width, rows), held, size)
            rest = Region(x, y + rows, width, height - rows)
        self._books_and_speech(canvas, rest, scene, seat)

    def _hand(self, canvas: Canvas, space: Region, held: tuple[Card, ...] | None, size: int) -> int:
        width = 9 if space.height >= 7 else 7 if space.height >= 5 else 5
        if held is None:
            return cards.fan_of_backs(canvas, space, size, width)
        if space.height < 3 or not cards.fan_of_faces(canvas, space, held, width):
            cards.hand_in_lines(canvas, space, held)
        return space.right

    def _books_and_speech(self, canvas: Canvas, space: Region, scene: Scene, seat: int) -> None:
        speech = scene.speech.get(seat)
        if speech:
            canvas.spans(space.x, space.bottom - 1, speech.within(space.width))
        if shelf := space.height - (space.height > 1 or bool(speech)):
            shelf_space = Region(space.x, space.y, space.width, shelf)
            cards.lay_books(canvas, shelf_space, scene.books(seat), book_name(scene.view.rules))
