"""Card faces, backs and stacks at any size, in pixels or in plain lines."""

from functools import lru_cache
from textwrap import wrap
from typing import Literal, NamedTuple, TypeAlias

from textual.geometry import Region

from gofish_tui.engine import JOKER, RANKS, Card, Rank, rank_label
from gofish_tui.tables.values.setup import Deck
from gofish_tui.words.creatures import CREATURES
from gofish_tui.words.phrases import SUIT_SIGNS

from ..terminal.depth import XTERM_COLOURS, ColourDepth, nearest
from .canvas import DOUBLE_BORDER, HEAVY_BORDER, LIGHT_BORDER, Canvas
from .look import Look
from .picture import Picture, Pixels, from_pixels, label
from .sprites import blank, mix, sprite, stamp

CardStyle: TypeAlias = Literal["plain", "fresh", "dead", "bonus", "picked", "dim", "dim_fresh"]

#: How much of a covered card shows in a fan.
_FAN_STEP = 2
_SIZES = ("large", "medium", "small")
_COURTS = "JQK*"
#: A card narrower than this has no room for a picture, or for its count beside its rank.
_MIN_ART_WIDTH = 5
#: How far a dimmed card's picture fades into it.
_DIM_FADE = 0.35


class _Art(NamedTuple):
    sheet: str
    size: str
    order: int
    tint: int

    @property
    def pixels(self) -> Pixels:
        return sprite(f"sprites/{self.sheet}", self.size, self.order, self.tint)


def stack(
    cards: tuple[Card, ...],
    width: int,
    height: int,
    card_style: CardStyle,
    look: Look,
    deck: Deck = "standard",
) -> Picture:
    """The cards of one rank, as one card with a count."""
    # Only a single card shows its suit, so the others can share a picture.
    rank = cards[0][0]
    suit = cards[0][1] if len(cards) == 1 and deck == "standard" else ""
    return _stack(
        rank=rank,
        suit=suit,
        number=len(cards),
        width=width,
        height=height,
        card_style=card_style,
        look=look,
        deck=deck,
    )


@lru_cache(maxsize=2048)
def _stack(
    rank: Rank,
    suit: str,
    number: int,
    width: int,
    height: int,
    card_style: CardStyle,
    look: Look,
    deck: Deck,
) -> Picture:
    canvas = Canvas(width, height, look)
    dim = card_style.startswith("dim")
    background = "card" if card_style in ("plain", "picked") else f"card_{card_style}"
    style = look.suit_style(suit) if suit and not dim else "ink"
    name = CREATURES[rank].name if deck == "pictures" else rank_label(rank)
    count = f"×{number}" if number > 1 else ""
    corner = SUIT_SIGNS[suit] if suit else ""
    marked = (count, "ink bold" if dim else "blue bold") if count else (corner, style)
    if art := _largest_art(
        rank, width, height=height * 2 - 2, tint=look.colours[style], look=look, deck=deck
    ):
        spare = height * 2 - len(art.pixels)
        inset = int(width >= 7 and deck == "standard")
        top = min(spare, 1 + spare // 2)
        canvas.put(
            _card_with_art(
                width, height, background=look.colours[background], art=art, top=top, dim=dim
            ),
            0,
            0,
        )
        if deck == "standard":
            canvas.text(inset, 0, name, f"{style} bold")
        elif spare >= 2 and len(name) + len(count) <= width:
            canvas.centre(0, [(name, style)], canvas.region.shrink((0, len(count), 0, 0)))
        canvas.align_right(width - inset, 0, [marked])
        return canvas.flatten()
    canvas.fill(canvas.region, background)
    inside = canvas.region
    if not look.pictures and width >= 4 and height >= 4:  # its state shows in its edge too
        inside = canvas.box(
            inside,
            "ink",
            {"picked": HEAVY_BORDER, "fresh": DOUBLE_BORDER}.get(card_style, LIGHT_BORDER),
        )
    if len(name) > inside.width:  # a creature's name may break through the frame
        inside = Region(0, inside.y, width, inside.height)
    pieces = wrap(name, inside.width)[: max(1, inside.height - bool(marked[0]))]
    lines = [*((piece, f"{style} bold") for piece in pieces), marked][: inside.height]
    for y, line in enumerate(lines, inside.y + (inside.height - len(lines)) // 2):
        canvas.centre(y, [line], inside)
    return canvas.flatten()


@lru_cache(maxsize=2048)
def _card_with_art(
    width: int, height: int, background: int, art: _Art, top: int, dim: bool = False
) -> Picture:
    """A card, with its picture ``top`` pixels down."""
    grid = blank(width, height * 2, background)
    pixels = art.pixels
    if dim:
        pixels = [[each and _faded(each, background) for each in row] for row in pixels]
    stamp(grid, pixels, (width - len(pixels[0])) // 2, top)
    return from_pixels(grid)


def _faded(colour: int, background: int) -> int:
    return XTERM_COLOURS[nearest(mix(colour, background, _DIM_FADE), ColourDepth.EIGHT_BIT)]


@lru_cache(maxsize=128)
def rank_card(rank: str, width: int, height: int, look: Look, deck: Deck) -> Picture:
    """A card that is asked for or handed over. Everyone hears the rank; only two see the suit."""
    room = height * 2 - (2 if deck == "pictures" else 0)
    if art := _largest_art(
        rank, width, height=room, tint=look.colours["blue"], look=look, deck=deck
    ):
        background = look.colours["card" if deck == "pictures" else "card_bonus"]
        return _card_with_art(width, height, background, art, top=height - len(art.pixels) // 2)
    canvas = Canvas(width, height, look)
    canvas.box(canvas.region, "ink on card_bonus")
    name = CREATURES[rank].name if deck == "pictures" else rank_label(rank)
    canvas.centre((height - 1) // 2, [(name, "ink bold")])
    return canvas.flatten()


@lru_cache(maxsize=1024)
def _largest_art(
    rank: str, width: int, height: int, tint: int, look: Look, deck: Deck
) -> _Art | None:
    """The largest picture that fits in so many pixels, if there is one."""
    if not look.pictures:
        return None
    if deck == "standard":
        return _standard_art(rank, width, height, tint) if width >= _MIN_ART_WIDTH else None
    # A creature may take the row that its name would have.
    sizes = (_Art("creatures", size, RANKS.index(rank), 0) for size in (*_SIZES, "tiny", "least"))
    return next(
        (a for a in sizes if len(a.pixels[0]) <= width and len(a.pixels) <= height + 2), None
    )


def _standard_art(rank: str, width: int, height: int, tint: int) -> _Art | None:
    """A court card's picture, or else the rank, with a margin."""
    # The smallest faces cannot be told apart, where letters can.
    for size in (_SIZES if rank == JOKER else _SIZES[:-1]) if rank in _COURTS else ():
        art = _Art("courts", size, _COURTS.index(rank), tint)
        if len(art.pixels[0]) <= width and len(art.pixels) <= height:
            return art
    for size, margin in zip(_SIZES, (4, 1, 0), strict=True) if rank != JOKER else ():
        art = _Art("ranks", size, RANKS.index(rank), tint)
        sides = 1 if rank == "T" else min(2 * margin, 2)
        if len(art.pixels[0]) + sides <= width and len(art.pixels) + margin <= height:
            return art
    return None


@lru_cache(maxsize=128)
def back(width: int, height: int, look: Look, *, dark: bool = False, fish: bool = True) -> Picture:
    """Its border is text, which is finer than pixels. Dark and light tell neighbours apart."""
    canvas = Canvas(width, height, look)
    style = f"pattern on {'back_dark' if dark else 'back'}"
    inside = canvas.box(canvas.region, style)
    for y in inside.line_range if fish else ():
        shoal = ("<>< " if (y - inside.y) % 2 else "><> ") * ((inside.width + 1) // 4)
        canvas.centre(y, [(shoal.strip(), style)], inside)
    return canvas.flatten()


@lru_cache(maxsize=1024)
def fan_of_backs(count: int, width: int, height: int, room: int, look: Look) -> Picture:
    """A fan of them, face down. One too long for its room shows as many as fit."""
    if height == 1:
        style = "back" if look.pictures else "line"
        return label((("▊" * count if count <= room else "▊" * (room - 1) + "+", style),), look)
    step = max(1, min(_FAN_STEP + (width > 5), (room - width) // max(1, count - 1)))
    lefts = range(0, room - width + 1, step)[:count]
    canvas = Canvas(lefts[-1] + width if lefts else 0, height, look)
    for order, left in enumerate(lefts):
        depth = len(lefts) - 1 - order
        canvas.put(back(width, height, look, dark=depth % 2 == 1, fish=not depth), left, 0)
    return canvas.flatten()


@lru_cache(maxsize=256)
def selection_ring(width: int, height: int, role: str, look: Look) -> Picture:
    """To lay behind a card of this size, one cell up and one to the left."""
    grid = blank(width + 2, height * 2 + 4)
    stamp(grid, blank(width + 2, height * 2, look.colours[role]), 0, 2)
    stamp(grid, blank(width, height * 2 + 2, look.colours[role]), 1, 1)
    return from_pixels(grid)


@lru_cache(maxsize=128)
def stack_edges(count: int, width: int, look: Look) -> Picture:
    """Of the one or two cards beneath the top of a stack, for the row above it."""
    grid = blank(width, 2)
    for depth, role in enumerate(("edge", "beneath")[:count]):
        stamp(grid, blank(width, 1, look.colours[role]), depth + 1, 1 - depth)
    return from_pixels(grid)


@lru_cache(maxsize=32)
def portrait_frame(width: int, height: int, role: str, look: Look) -> Picture:
    """A lit frame to lay behind a portrait of this size, one cell to the left."""
    grid = blank(width + 2, height * 2, look.colours[role])
    stamp(grid, blank(width, height * 2 - 2, look.colours["plate"]), 1, 1)
    return from_pixels(grid)
