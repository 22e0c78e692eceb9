"""Card faces, backs and stacks at any size, in pixels or in plain lines."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from gofish_tui.engine import JOKER, RANKS, Booked, Card, rank_label
from gofish_tui.words.phrases import SUIT_SIGNS

from .canvas import DOUBLE, HEAVY, LIGHT, Canvas
from .look import Look
from .picture import Picture, Pixels, from_pixels, label
from .spans import Span
from .sprites import blank, sprite, stamp

Finish: TypeAlias = Literal["plain", "fresh", "dead", "bonus", "picked"]

#: How much of a covered card shows in a fan.
FAN_STEP = 2
_SIZES = ("large", "medium", "small")
_COURTS = "JQK*"
_GROUNDS = {"fresh": "card_fresh", "dead": "card_dead", "bonus": "card_bonus"}


class _Art(NamedTuple):
    sheet: str
    size: str
    order: int
    tint: int

    @property
    def pixels(self) -> Pixels:
        return sprite(f"sprites/{self.sheet}", self.size, self.order, self.tint)


@lru_cache(maxsize=1024)
def stack(
    cards: tuple[Card, ...], width: int, height: int, finish: Finish, look: Look, fan: int = 0
) -> Canvas:
    """The cards of one rank. Those beneath show ``fan`` columns each, to the left."""
    canvas = Canvas(width + fan * (len(cards) - 1), height, look)
    if not look.pictures:
        _plain_stack(canvas, cards, finish)
        return canvas
    for order, card in enumerate(cards[:-1] if fan else ()):
        ground = "card_under" if (len(cards) - order) % 2 == 0 else _GROUNDS.get(finish, "card")
        canvas.put(_face(width, height, look.colours[ground]), order * fan, 0)
        canvas.text(
            order * fan + fan - 1, min(1, height - 1), SUIT_SIGNS[card[1]], look.suit_ink(card[1])
        )
    _pixel_face(canvas, canvas.width - width, cards, finish)
    return canvas


@lru_cache(maxsize=2048)
def _face(width: int, height: int, ground: int, art: _Art | None = None, top: int = 0) -> Picture:
    """A card, with its picture ``top`` pixels down."""
    grid = blank(width, height * 2, ground)
    if art:
        stamp(grid, art.pixels, (width - len(art.pixels[0])) // 2, top)
    return from_pixels(grid)


def _pixel_face(canvas: Canvas, x: int, cards: tuple[Card, ...], finish: Finish) -> None:
    """A row of text for the rank and the suits, and beneath it a picture."""
    look, width, height = canvas.look, canvas.width - x, canvas.height
    rank, ink = cards[0][0], look.suit_ink(cards[-1][1])
    ground = _GROUNDS.get(finish, "card")
    name, suits, inset = rank_label(rank), _suits(cards, look), int(width >= 7)
    name = "JOKER" if rank == JOKER and width >= 9 else name
    in_one_row = len(name) + len(cards) + 2 * inset <= width
    room = height * 2 - (2 if in_one_row else 4)
    # On a phone a child can read a large letter, but not tell small faces apart.
    pictured = _art(rank, width, room, look.colours[ink], letter=look.touch and width < 9)
    top = 2 + (room - len(pictured.pixels)) // 2 if pictured else 0
    canvas.put(_face(width, height, look.colours[ground], pictured, top), x, 0)
    if pictured:
        canvas.text(x + inset, 0, name, f"{ink} bold")
    else:
        canvas.text(x + (width - len(name)) // 2, (height - 2) // 2, name, f"{ink} bold")
    if pictured and in_one_row:
        canvas.right(x + width - inset, 0, suits)
    elif height > 1:
        canvas.spans(x + max(0, width - len(cards)) // 2, height - 1, suits, width)
    if in_one_row and height >= 6 and len(cards) > 1 and rank not in _COURTS:
        canvas.right(x + width - inset, height - 1, [(f"×{len(cards)}", f"ink bold on {ground}")])
    elif rank not in _COURTS and height >= 8:
        canvas.right(x + width - 1, height - 1, [(name, f"{ink} bold")])


@lru_cache(maxsize=128)
def unsuited(rank: str, width: int, height: int, look: Look) -> Picture:
    """A card on its way to another hand. Everyone hears the rank; only two see the suit."""
    if look.pictures and (art := _art(rank, width, height * 2, look.colours["blue"])):
        return _face(width, height, look.colours["card_bonus"], art, height - len(art.pixels) // 2)
    canvas = Canvas(width, height, look)
    canvas.box(canvas.region, "ink on card_bonus")
    canvas.centre((height - 1) // 2, [(rank_label(rank), "ink bold")])
    return canvas.flatten()


@lru_cache(maxsize=1024)
def _art(rank: str, width: int, height: int, tint: int, *, letter: bool = False) -> _Art | None:
    """The largest that fits: a court card's picture, or else the rank, with a margin."""
    for size in _SIZES if rank in _COURTS and (rank == JOKER or not letter) else ():
        art = _Art("courts", size, _COURTS.index(rank), tint)
        if len(art.pixels[0]) <= width and len(art.pixels) <= height:
            return art
    for size, margin in zip(_SIZES, (4, 2, 0), strict=True) if rank != JOKER else ():
        art = _Art("ranks", size, RANKS.index(rank), tint)
        sides = min(margin, 1 if rank == "T" else 2)
        if len(art.pixels[0]) + sides <= width and len(art.pixels) + margin <= height:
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


@lru_cache(maxsize=128)
def back(width: int, height: int, look: Look, *, dark: bool = False, fish: bool = True) -> Picture:
    """Its border is text, which is finer than pixels. Dark and light tell neighbours apart."""
    canvas, ink = Canvas(width, height, look), f"pattern on {'back_dark' if dark else 'back'}"
    inside = canvas.box(canvas.region, ink)
    for y in inside.line_range if fish else ():
        shoal = ("<>< " if (y - inside.y) % 2 else "><> ") * ((inside.width + 1) // 4)
        canvas.centre(y, [(shoal.strip(), ink)], inside)
    return canvas.flatten()


@lru_cache(maxsize=1024)
def backs(count: int, width: int, height: int, room: int, look: Look) -> Picture:
    """A fan of them, face down. One too long for its room shows as many as fit."""
    if height == 1:
        ink = "back" if look.pictures else "line"
        return label((("▊" * count if count <= room else "▊" * (room - 1) + "+", ink),), look)
    step = max(1, min(FAN_STEP + (width > 5), (room - width) // max(1, count - 1)))
    lefts = range(0, room - width + 1, step)[:count]
    canvas = Canvas(lefts[-1] + width if lefts else 0, height, look)
    for order, left in enumerate(lefts):
        depth = len(lefts) - 1 - order
        canvas.put(back(width, height, look, dark=depth % 2 == 1, fish=not depth), left, 0)
    return canvas.flatten()


@lru_cache(maxsize=256)
def glow(width: int, height: int, look: Look) -> Picture:
    """A ring to lay behind a card of this size, one cell up and one to the left."""
    grid = blank(width + 2, height * 2 + 4)
    stamp(grid, blank(width + 2, height * 2, look.colours["glow"]), 0, 2)
    stamp(grid, blank(width, height * 2 + 2, look.colours["glow"]), 1, 1)
    return from_pixels(grid)


def book_chips(
    books: Sequence[Booked], width: int, ground: str = "card", *, tight: bool = False
) -> list[Span]:
    """Each book's rank on a tile, as roomily as the width allows; the latest if not all fit."""
    names = ["☼" if book.rank == JOKER else rank_label(book.rank) for book in books]
    inks = [f"ink bold on {'chip' if book.bonus else ground}" for book in books]
    form = "{}" if tight or sum(len(name) + 3 for name in names) > width + 1 else " {} "
    spans: list[Span] = []
    cut = sum(len(form.format(name)) + 1 for name in names) > width + 1
    width -= 2 if cut else 0
    for name, ink in zip(reversed(names), reversed(inks), strict=True):
        tile = form.format(name)
        if len(tile) > width:
            break
        width -= len(tile) + 1
        spans[:0] = (tile, ink), (" ", "text")
    return [("… ", "soft"), *spans[:-1]] if cut else spans[:-1]
