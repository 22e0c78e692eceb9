"""Cards as small tiles, so that whole sets can lie side by side."""

from functools import lru_cache
from typing import Literal, TypeAlias

from textual.geometry import Size

from gofish_tui.cardplay.cards import JOKER, Card, rank_label
from gofish_tui.cardplay.phrases import SUIT_SIGNS
from gofish_tui.literature.engine import CardSet
from gofish_tui.literature.words.phrases import set_label

from ..art import cards as art
from ..art.canvas import Canvas
from ..art.look import Look
from ..art.picture import Picture

#: How a tile is drawn. The first three are for cards in the hand, and the rest for cards that the
#: player lacks. A ``candidate`` is a missing card of the rank that was just typed.
TileState: TypeAlias = Literal["held", "fresh", "dim", "gap", "hovered", "candidate", "picked"]

_BACKGROUND_BY_STATE = {
    "held": "card",
    "fresh": "card_fresh",
    "dim": "card_dim",
    "gap": "plate",
    "hovered": "select",
    "candidate": "select",
    "picked": "pick",
}
_CARD_STYLE_BY_STATE: dict[str, art.CardStyle] = {"held": "plain", "fresh": "fresh", "dim": "dim"}
_JOKER_COLOUR_LABELS = {"R": "red", "B": "blk"}
#: At this size or larger, a held card is drawn with its full picture.
_MIN_SIZE_FOR_PICTURE = Size(7, 5)


def suit_key(card: Card) -> str:
    """Return the keyboard key that selects a card's suit.

    For a joker, it is the first letter of the joker's colour.
    """
    return card[1].lower()


def short_set_label(card_set: CardSet) -> str:
    """Return a set's name in two characters, such as L♠ for the low spades."""
    label = set_label(card_set)
    return "8s" if card_set[0] == "8" else label[0] + label[-1]


@lru_cache(maxsize=2048)
def tile(card: Card, size: Size, state: TileState, look: Look) -> Picture:
    is_held = state in _CARD_STYLE_BY_STATE
    has_room = (
        size.width >= _MIN_SIZE_FOR_PICTURE.width and size.height >= _MIN_SIZE_FOR_PICTURE.height
    )
    if is_held and has_room and card[0] != JOKER:
        return art.card_stack((card,), *size, _CARD_STYLE_BY_STATE[state], look)
    rank = rank_label(card[0])
    suit = _JOKER_COLOUR_LABELS.get(card[1]) or SUIT_SIGNS[card[1]]
    rank_ink = "soft" if state == "gap" else "text bold"
    suit_style = rank_ink
    if is_held or state == "picked":
        rank_ink = f"{look.suit_style(card[1]) if state in ('held', 'fresh') else 'ink'} bold"
        suit_style = rank_ink
    elif state == "candidate":
        suit = suit_key(card)
        suit_style = "gold bold"
    elif state == "gap" and card[0] not in ("8", JOKER) and not has_room:
        # A card not held shows no suit, so it looks empty; the set's name gives the suit.
        suit = "·"

    canvas = Canvas(*size, look)
    canvas.fill(canvas.region, _BACKGROUND_BY_STATE[state])
    if size.height == 1:
        canvas.draw_centred(
            0, [(rank, rank_ink), (suit[0].upper() if len(suit) > 1 else suit, suit_style)]
        )
    else:
        top = (size.height - 2) // 2
        canvas.draw_centred(top, [(rank, rank_ink)])
        canvas.draw_centred(top + 1, [(suit, suit_style)])
    return canvas.flatten()
