"""Paints the animations over the table, such as flying cards and splashes."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import atan2, cos, hypot, pi, sin
from random import Random

from textual.geometry import Offset

from gofish_tui.engine import Asked, Booked, Card, Dealt, Drew, Showed
from gofish_tui.tables.values.setup import Deck
from gofish_tui.words.phrases import book_name

from ...art import cards
from ...art.canvas import Canvas
from ...art.look import Look
from ...art.picture import Picture, from_pixels
from ...art.spans import HIGHLIGHT_STYLE
from ...art.sprites import blank_grid, stamp
from ...table_kit.flight import point_along_arc
from ...table_kit.playback import Beat
from ..pieces.layout import Layout
from ..scene import Scene
from .reactions import BIG_LOSS_CARDS

#: How many frames an animated effect has. They are few, so that all of them can be cached.
EFFECT_FRAMES = 4
#: How far through the splash animation the drawn card leaves the pond, from 0 to 1.
_DRAW_START_FRACTION = 0.4


def paint_effect(canvas: Canvas, layout: Layout, scene: Scene, beat: Beat, progress: float) -> None:
    look = canvas.look
    big = layout.hand.height > 9 and layout.wide
    deck = scene.voice.deck
    size = (7, 5) if big else (5, 3)
    frame = min(EFFECT_FRAMES - 1, int(progress * EFFECT_FRAMES))

    def place(seat: int | None) -> Offset:
        return layout.centre_of(
            None if seat is None else [scene.home, *scene.others].index(seat) - 1
        )

    def put(picture: Picture, at: Offset) -> None:
        """Centre a picture on a point, but keep it between the top line and the prompt."""
        width = picture.width
        height = picture.height
        x = min(at.x - width // 2, layout.table_area.width - width)
        y = min(at.y - height // 2, layout.hand.bottom - height)
        canvas.put(picture, max(0, x), max(1, y))

    match beat.event:
        case Dealt(dealer):
            count = len(scene.seats)
            for order in range(count * 2):
                if 0 < (part := progress * (count + 0.5) - order / 2) < 1:
                    put(
                        cards.card_back(*size, look),
                        point_along_arc(place(None), place((dealer + 1 + order) % count), part),
                    )
        case Asked(seat, _, rank) if (
            beat.kind == "ask" and seat != scene.home and not layout.move_pictures
        ):
            counts_area = layout.opponents[scene.others.index(seat)].counts_area
            card = cards.rank_card(
                rank, width=7, height=min(4, counts_area.height + 1), look=look, deck=deck
            )
            canvas.put(card, counts_area.right - card.width, counts_area.y)
        case Asked(seat, target, rank, got) if beat.kind == "give":
            card = cards.rank_card(rank, *((9, 6) if big else (7, 4)), look, deck)
            _paint_flying_cards(
                put, card, count=got, start=place(target), end=place(seat), progress=progress
            )
            if got >= BIG_LOSS_CARDS and not layout.move_pictures:
                put(_ouch_burst(got, frame, look), place(target))
        case Asked(seat) if beat.kind == "splash":
            width = min(layout.pond.width - 2, 44) if layout.pond else 22
            rows = max(3, min(width // 4, layout.middle.height))
            if layout.pond or not layout.move_pictures:
                put(_splash(width, rows, frame, look), place(None))
            if scene.view.stock and progress > _DRAW_START_FRACTION:
                part = (progress - _DRAW_START_FRACTION) / (1 - _DRAW_START_FRACTION)
                _paint_flying_cards(
                    put,
                    card=cards.card_back(*size, look),
                    count=1,
                    start=place(None),
                    end=place(seat),
                    progress=part,
                )
        case Drew(seat, count):
            _paint_flying_cards(
                put,
                card=cards.card_back(*size, look),
                count=min(count, 3),
                start=place(None),
                end=place(seat),
                progress=progress,
            )
        case Showed(seat, card):
            put(
                _sparkling_fan(
                    shown=(card,), words="Caught!", big=big, frame=frame, look=look, deck=deck
                ),
                place(seat),
            )
        case Booked(seat, rank, book, points, bonus):
            words = f"{book_name(scene.view.rules).capitalize()} of {scene.voice.plural(rank)}!"
            words += f" {points} points" if bonus else ""
            put(
                _sparkling_fan(shown=book, words=words, big=big, frame=frame, look=look, deck=deck),
                place(seat),
            )


def _paint_flying_cards(
    put: Callable[[Picture, Offset], None],
    card: Picture,
    count: int,
    start: Offset,
    end: Offset,
    progress: float,
) -> None:
    """Paint ``count`` cards flying one after another along an arc from ``start`` to ``end``."""
    for order in range(count):
        part = min(1.0, max(0.0, progress * (1 + 0.15 * (count - 1)) - 0.15 * order))
        put(card, point_along_arc(start, end, part) + Offset(3 * order, 0))


@lru_cache(maxsize=256)
def _splash(width: int, height: int, frame: int, look: Look) -> Picture:
    """Draw one frame of the "Go fish!" splash, in which foam spreads and drops fly up."""
    canvas = Canvas(width, height, look)
    spread = (frame + 2) / (EFFECT_FRAMES + 1)
    if look.can_show_pictures:
        grid = blank_grid(width, height * 2)
        foam = look.colours["card"]
        water = look.colours["ripple"]
        across = width / 2 * spread
        down = height * 0.62 * spread
        for y, row in enumerate(grid):
            for x in range(width):
                away = hypot((x + 0.5 - width / 2) / across, (y + 0.5 - height * 1.2) / down)
                row[x] = None if away > 1 else foam if away > 0.8 else water
        for drop in range(9):
            angle = pi * (drop + 1) / 10
            far = 1.25 + drop % 2 * 0.45
            out = across * cos(angle)
            up = down * far * sin(angle)
            stamp(grid, [[foam]], int(width / 2 + out), int(height * 1.2 - up) - 1)
        canvas.put(from_pixels(grid), 0, 0)
    else:
        gap = " " * frame
        canvas.draw_centred(height // 2 - 1, [(f"°{gap}\\{gap}°{gap}/{gap}°", "aqua on water")])
    canvas.draw_centred(int(height * 0.6), [(" GO FISH! ", "ink bold on bubble")])
    return canvas.flatten()


@lru_cache(maxsize=64)
def _ouch_burst(count: int, frame: int, look: Look) -> Picture:
    """Draw one frame of the jagged "Ouch!" burst, shown when a player loses many cards."""
    canvas = Canvas(26, 5, look)
    if look.can_show_pictures:
        grid = blank_grid(26, 10)
        for y, row in enumerate(grid):
            for x in range(26):
                dx = (x - 12.5) / 13
                dy = (y - 4.5) / 5
                edge = 0.85 + 0.2 * cos(10 * atan2(dy, dx) + pi * frame)
                if (away := hypot(dx, dy)) < edge:
                    row[x] = look.colours["chip" if away < edge - 0.2 else "back"]
        canvas.put(from_pixels(grid), 0, 0)
    canvas.draw_centred(2, [(f" Ouch! {count} cards! ", HIGHLIGHT_STYLE)])
    return canvas.flatten()


@lru_cache(maxsize=512)
def _sparkling_fan(
    shown: Sequence[Card], words: str, big: bool, frame: int, look: Look, deck: Deck
) -> Picture:
    """Draw one frame of cards fanning out among sparks, above a caption."""
    width, height = (11, 8) if big else (7, 5)
    step = min(frame + 1, 3) * (width + 1 if big or len(shown) == 2 else 6) // 3
    fan = width + step * (len(shown) - 1)
    canvas = Canvas(max(fan, len(words) + 2) + 6, height + 1, look)
    rng = Random(frame)
    for y in range(height):
        for edge in (0, canvas.width - 3):
            canvas.draw_text(edge + rng.randrange(3), y, rng.choice("*+·"), "gold bold")
    for order, card in enumerate(shown):
        left = (canvas.width - fan) // 2 + order * step
        canvas.put(
            cards.card_stack(
                cards=(card,),
                width=width,
                height=height,
                card_style="bonus" if order % 2 else "plain",
                look=look,
                deck=deck,
            ),
            left,
            0,
        )
    canvas.draw_centred(height, [(f" {words} ", HIGHLIGHT_STYLE)])
    return canvas.flatten()
