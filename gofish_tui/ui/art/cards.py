"""Card faces, backs and stacks at any size, in pixels or in plain lines."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from gofish_tui.engine import JOKER, RANKS, Booked, Card, rank_label
from gofish_tui.words.phrases import SUIT_SIGNS

from .canvas import DOUBLE, HEAVY, LIGHT, Canvas
from .look import Look
from .picture import Picture, Pixels, from_pixels
from .spans import Span
from .sprites import Grid, blank, sprite, stamp

Finish: TypeAlias = Literal["plain", "fresh", "dead", "bonus", "picked"]

#: How much of a covered card shows in a fan.
FAN_STEP = 2
_SIZES = ("large", "medium", "small")
_COURTS = "JQK*"
_GROUNDS = {"fresh": "card_fresh", "dead": "card_dead", "bonus": "card_bonus"}


@lru_cache(maxsize=4096)
def stack(
    cards: tuple[Card, ...], width: int, height: int, finish: Finish, look: Look, fan: int = 0
) -> Picture:
    """The cards of one rank. Those beneath show ``fan`` columns each, to the left."""
    canvas = Canvas(width + fan * (len(cards) - 1), height, look)
    if not look.pictures:
        _plain_stack(canvas, cards, finish)
        return canvas.flatten()
    for order, card in enumerate(cards[:-1] if fan else ()):
        ground = "card_under" if (len(cards) - order) % 2 == 0 else _GROUNDS.get(finish, "card")
        grid = _blank_card(width, height, look.colours[ground])
        canvas.put(from_pixels(grid), order * fan, 0)
        canvas.text(order * fan, min(1, height - 1), SUIT_SIGNS[card[1]], look.suit_ink(card[1]))
    _pixel_face(canvas, canvas.width - width, cards, finish)
    return canvas.flatten()


def _blank_card(width: int, height: int, colour: int) -> Grid:
    grid = blank(width, height * 2, colour)
    for row in (grid[0], grid[-1]) if width >= 7 else ():
        row[0] = row[-1] = None
    return grid


def _pixel_face(canvas: Canvas, x: int, cards: tuple[Card, ...], finish: Finish) -> None:
    look, width, height = canvas.look, canvas.width - x, canvas.height
    rank, ink = cards[0][0], look.suit_ink(cards[-1][1])
    grid = _blank_card(width, height, look.colours[_GROUNDS.get(finish, "card")])
    # A row of text above the picture for the rank, and one below for the suits.
    art = _art(rank, width, height * 2 - 4, look.colours[ink])
    if art:
        stamp(grid, art, (width - len(art[0])) // 2, height - (len(art) + 1) // 2 + len(art) % 2)
    canvas.put(from_pixels(grid), x, 0)
    inset, suits = int(width >= 7), _suits(cards, look)
    name = "JOKER" if rank == JOKER and width >= 7 else rank_label(rank)
    if art:
        canvas.text(x + inset, 0, name, f"{ink} bold")
        if len(cards) > 1 and width >= len(name) + 2 + 2 * inset:
            canvas.right(x + width - inset, 0, [(f"×{len(cards)}", "ink bold")])
    else:
        canvas.text(x + (width - len(name)) // 2, (height - 2) // 2, name, f"{ink} bold")
    if height > 1:
        canvas.spans(x + max(0, width - len(cards)) // 2, height - 1, suits, width)


def _art(rank: str, width: int, height: int, tint: int) -> Pixels | None:
    """The largest picture that fits: a court card's, or else the rank writ large."""
    sheets = [("courts", _COURTS.find(rank)), ("ranks", RANKS.index(rank) if rank != JOKER else -1)]
    for sheet, index in sheets:
        for size in _SIZES if index >= 0 else ():
            art = sprite(f"sprites/{sheet}", size, index, tint)
            margin = 2 if sheet == "ranks" and size != "small" and rank != "T" else 0
            if len(art[0]) + margin <= width and len(art) <= height:
                return art
    return None


def _suits(cards: Sequence[Card], look: Look) -> list[Span]:
    return [(SUIT_SIGNS[card[1]], look.suit_ink(card[1])) for card in cards]


def _plain_stack(canvas: Canvas, cards: tuple[Card, ...], finish: Finish) -> None:
    """A card's state shows in its edge as well as in its colour."""
    look, name = canvas.look, rank_label(cards[0][0])
    canvas.fill(canvas.region, _GROUNDS.get(finish, "card"))
    edges = {"picked": HEAVY, "fresh": DOUBLE}.get(finish, LIGHT)
    framed = canvas.width >= 4 and canvas.height >= 3
    x, y, width, height = canvas.box(canvas.region, "ink", edges) if framed else canvas.region
    inks = {look.suit_ink(card[1]) for card in cards}
    canvas.text(x, y, name, f"{inks.pop() if len(inks) == 1 else 'ink'} bold")
    if len(cards) > 1 and height >= 3 and width >= 2:
        canvas.right(x + width, y + height - 1, [(f"×{len(cards)}", "ink")])
    for order, suit in enumerate(_suits(cards, look) if height > 1 else ()):
        row = y + max(1, (height - 1) // 2) + order // width
        if row < y + height:
            canvas.spans(x + max(0, width - len(cards) + 1) // 2 + order % width, row, [suit])


def back_pixels(width: int, height: int, look: Look) -> Pixels:
    """In pixels: a white border, a lattice, and a gold diamond in the middle."""
    colours = look.colours
    grid = blank(width, height, colours["card"])
    rim = int(width >= 4)  # a smaller one has only the edge that shows in a fan
    for y in range(rim, height - rim):
        for x in range(1, width - rim):
            across, down = abs(2 * x + rim - width), abs(2 * y + 1 - height)
            lattice = "back_light" if (x + y) % 2 and width >= 7 else "back"
            diamond = rim and across * 1.5 + down <= height / 3
            grid[y][x] = colours["pattern" if diamond else lattice]
    return grid


@lru_cache(maxsize=1024)
def backs(count: int, width: int, height: int, room: int, look: Look) -> Picture:
    """A fan of them, face down. One too long for its room shows as many as fit."""
    step = max(1, min(FAN_STEP + (width > 5), (room - width) // max(1, count - 1)))
    step = max(step, FAN_STEP) if look.pictures else step
    lefts = range(0, room - width + 1, step)[:count]
    canvas = Canvas(lefts[-1] + width if lefts else 0, height, look)
    for left in lefts:
        if look.pictures:
            canvas.put(from_pixels(back_pixels(width, height * 2, look)), left, 0)
        elif height < 3:
            canvas.text(left, 0, "▒" * width, "pattern on back")
        else:
            inside = canvas.box(
                canvas.region.clip(width, height).translate((left, 0)), "pattern on back"
            )
            for y in inside.line_range:
                canvas.text(inside.x, y, "≈" * inside.width, "pattern on back")
    return canvas.flatten()


@lru_cache(maxsize=256)
def glow(width: int, height: int, look: Look) -> Picture:
    """A ring to lay behind a card of this size, one cell up and one to the left."""
    grid = blank(width + 2, height * 2 + 4)
    stamp(grid, blank(width + 2, height * 2, look.colours["glow"]), 0, 2)
    stamp(grid, blank(width, height * 2 + 2, look.colours["glow"]), 1, 1)
    return from_pixels(grid)


def book_chips(books: Sequence[Booked], width: int) -> list[Span]:
    """Each book's rank on a tile, as roomily as the width allows; the latest if not all fit."""
    names = ["☼" if book.rank == JOKER else rank_label(book.rank) for book in books]
    inks = ["ink bold on card_bonus" if book.bonus else "ink bold on card" for book in books]
    form = " {} " if sum(len(name) + 3 for name in names) <= width + 1 else "{}"
    spans: list[Span] = []
    for name, ink in zip(reversed(names), reversed(inks), strict=True):
        tile = form.format(name)
        if len(tile) > width:
            break
        width -= len(tile) + 1
        spans[:0] = (tile, ink), (" ", "text")
    return spans[:-1]
