"""Draws card faces, backs and stacks at any size, as pixel art or with box characters."""

from functools import lru_cache
from textwrap import wrap
from typing import Literal, NamedTuple, TypeAlias

from textual.geometry import Region

from gofish_tui.cardplay.phrases import SUIT_SIGNS
from gofish_tui.engine import JOKER, RANKS, Card, Rank, rank_label
from gofish_tui.tables.values.setup import Deck
from gofish_tui.words.creatures import CREATURES

from ..terminal.depth import XTERM_COLOURS, ColourDepth, nearest_palette_number
from .canvas import DOUBLE_BORDER, HEAVY_BORDER, LIGHT_BORDER, Canvas
from .look import Look
from .picture import Picture, Pixels, from_pixels, text_picture
from .sprites import blank_grid, mix_colours, sprite, stamp

CardStyle: TypeAlias = Literal["plain", "fresh", "dead", "bonus", "picked", "dim", "dim_fresh"]

#: How many columns of each overlapped card are visible in a fanned-out hand.
_FAN_STEP_COLUMNS = 2
_SPRITE_SIZES = ("large", "medium", "small")
_COURT_RANKS = "JQK*"
#: A card with fewer columns than this is drawn with text and no picture.
_MIN_ART_WIDTH = 5
#: How far a dimmed card's picture is blended into the card's colour, from 0 to 1.
_DIM_BLEND_FRACTION = 0.35


class _SpriteKey(NamedTuple):
    """Identifies one sprite in a sprite file, and can serve as a cache key."""

    sheet: str
    size: str
    sprite_index: int
    tint: int

    @property
    def pixels(self) -> Pixels:
        return sprite(f"sprites/{self.sheet}", self.size, self.sprite_index, self.tint)


def card_stack(
    cards: tuple[Card, ...],
    width: int,
    height: int,
    card_style: CardStyle,
    look: Look,
    deck: Deck = "standard",
) -> Picture:
    """Draw all the cards of one rank as a single card with a count."""
    # A stack of several cards shows no suit, so all such stacks share a cached picture.
    rank = cards[0][0]
    suit = cards[0][1] if len(cards) == 1 and deck == "standard" else ""
    return _draw_stack(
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
def _draw_stack(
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
            canvas.draw_text(inset, 0, name, f"{style} bold")
        elif spare >= 2 and len(name) + len(count) <= width:
            canvas.draw_centred(0, [(name, style)], canvas.region.shrink((0, len(count), 0, 0)))
        canvas.draw_right_aligned(width - inset, 0, [marked])
        return canvas.flatten()
    canvas.fill(canvas.region, background)
    inside = canvas.region
    # With few colours, the border's style also shows whether the card is picked or new.
    if not look.can_show_pictures and width >= 4 and height >= 4:
        inside = canvas.box(
            inside,
            "ink",
            {"picked": HEAVY_BORDER, "fresh": DOUBLE_BORDER}.get(card_style, LIGHT_BORDER),
        )
    if len(name) > inside.width:  # A long creature name may extend over the card's border.
        inside = Region(0, inside.y, width, inside.height)
    pieces = wrap(name, inside.width)[: max(1, inside.height - bool(marked[0]))]
    lines = [*((piece, f"{style} bold") for piece in pieces), marked][: inside.height]
    for y, line in enumerate(lines, inside.y + (inside.height - len(lines)) // 2):
        canvas.draw_centred(y, [line], inside)
    return canvas.flatten()


@lru_cache(maxsize=2048)
def _card_with_art(
    width: int, height: int, background: int, art: _SpriteKey, top: int, dim: bool = False
) -> Picture:
    """Draw a card with its picture placed ``top`` pixels from the upper edge."""
    grid = blank_grid(width, height * 2, background)
    pixels = art.pixels
    if dim:
        pixels = [[each and _fade_colour(each, background) for each in row] for row in pixels]
    stamp(grid, pixels, (width - len(pixels[0])) // 2, top)
    return from_pixels(grid)


def _fade_colour(colour: int, background: int) -> int:
    return XTERM_COLOURS[
        nearest_palette_number(
            mix_colours(colour, background, _DIM_BLEND_FRACTION), ColourDepth.EIGHT_BIT
        )
    ]


@lru_cache(maxsize=128)
def rank_card(rank: str, width: int, height: int, look: Look, deck: Deck) -> Picture:
    """Draw a card with a rank but no suit, to show what is asked for or handed over."""
    room = height * 2 - (2 if deck == "pictures" else 0)
    if art := _largest_art(
        rank, width, height=room, tint=look.colours["blue"], look=look, deck=deck
    ):
        background = look.colours["card" if deck == "pictures" else "card_bonus"]
        return _card_with_art(width, height, background, art, top=height - len(art.pixels) // 2)
    canvas = Canvas(width, height, look)
    canvas.box(canvas.region, "ink on card_bonus")
    name = CREATURES[rank].name if deck == "pictures" else rank_label(rank)
    canvas.draw_centred((height - 1) // 2, [(name, "ink bold")])
    return canvas.flatten()


@lru_cache(maxsize=1024)
def _largest_art(
    rank: str, width: int, height: int, tint: int, look: Look, deck: Deck
) -> _SpriteKey | None:
    """Return the largest picture for a rank that fits this size in pixels, or None."""
    if not look.can_show_pictures:
        return None
    if deck == "standard":
        return _standard_art(rank, width, height, tint) if width >= _MIN_ART_WIDTH else None
    # A creature's picture may be two pixels taller than ``height``, since it can cover the row for
    # its name.
    sizes = (
        _SpriteKey("creatures", size, RANKS.index(rank), 0)
        for size in (*_SPRITE_SIZES, "tiny", "least")
    )
    return next(
        (a for a in sizes if len(a.pixels[0]) <= width and len(a.pixels) <= height + 2), None
    )


def _standard_art(rank: str, width: int, height: int, tint: int) -> _SpriteKey | None:
    """Return the largest court card picture that fits, or else the rank in large pixel digits."""
    # The smallest pictures of the jack, queen and king look alike, so at that size the letter is
    # drawn instead.
    for size in (
        (_SPRITE_SIZES if rank == JOKER else _SPRITE_SIZES[:-1]) if rank in _COURT_RANKS else ()
    ):
        art = _SpriteKey("courts", size, _COURT_RANKS.index(rank), tint)
        if len(art.pixels[0]) <= width and len(art.pixels) <= height:
            return art
    for size, margin in zip(_SPRITE_SIZES, (4, 1, 0), strict=True) if rank != JOKER else ():
        art = _SpriteKey("ranks", size, RANKS.index(rank), tint)
        sides = 1 if rank == "T" else min(2 * margin, 2)
        if len(art.pixels[0]) + sides <= width and len(art.pixels) + margin <= height:
            return art
    return None


@lru_cache(maxsize=128)
def card_back(
    width: int, height: int, look: Look, *, dark: bool = False, fish: bool = True
) -> Picture:
    """Draw the back of a card. ``dark`` shades it, so that it stands out from its neighbours."""
    canvas = Canvas(width, height, look)
    style = f"pattern on {'back_dark' if dark else 'back'}"
    inside = canvas.box(canvas.region, style)
    for y in inside.line_range if fish else ():
        shoal = ("<>< " if (y - inside.y) % 2 else "><> ") * ((inside.width + 1) // 4)
        canvas.draw_centred(y, [(shoal.strip(), style)], inside)
    return canvas.flatten()


@lru_cache(maxsize=1024)
def fan_of_backs(count: int, width: int, height: int, room: int, look: Look) -> Picture:
    """Draw a fan of ``count`` face-down cards, or as many as fit in a width of ``room``."""
    if height == 1:
        style = "back" if look.can_show_pictures else "line"
        return text_picture(
            (("▊" * count if count <= room else "▊" * (room - 1) + "+", style),), look
        )
    step = max(1, min(_FAN_STEP_COLUMNS + (width > 5), (room - width) // max(1, count - 1)))
    lefts = range(0, room - width + 1, step)[:count]
    canvas = Canvas(lefts[-1] + width if lefts else 0, height, look)
    for order, left in enumerate(lefts):
        depth = len(lefts) - 1 - order
        canvas.put(card_back(width, height, look, dark=depth % 2 == 1, fish=not depth), left, 0)
    return canvas.flatten()


@lru_cache(maxsize=256)
def selection_ring(width: int, height: int, role: str, look: Look) -> Picture:
    """Draw the outline of a picked card. Put it behind the card, one cell up and to the left."""
    grid = blank_grid(width + 2, height * 2 + 4)
    stamp(grid, blank_grid(width + 2, height * 2, look.colours[role]), 0, 2)
    stamp(grid, blank_grid(width, height * 2 + 2, look.colours[role]), 1, 1)
    return from_pixels(grid)


@lru_cache(maxsize=128)
def stack_edges(count: int, width: int, look: Look) -> Picture:
    """Draw the top edges of up to two cards that lie under a stack. They go in the row above it."""
    grid = blank_grid(width, 2)
    for depth, role in enumerate(("edge", "beneath")[:count]):
        stamp(grid, blank_grid(width, 1, look.colours[role]), depth + 1, 1 - depth)
    return from_pixels(grid)


@lru_cache(maxsize=32)
def portrait_frame(width: int, height: int, role: str, look: Look) -> Picture:
    """Draw a bright frame for a portrait. Put it behind the portrait, one cell to the left."""
    grid = blank_grid(width + 2, height * 2, look.colours[role])
    stamp(grid, blank_grid(width, height * 2 - 2, look.colours["plate"]), 1, 1)
    return from_pixels(grid)
