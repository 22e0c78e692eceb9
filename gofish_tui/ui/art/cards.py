"""Card faces, backs, stacks and books, at every size the table uses."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from textual.geometry import Region

from gofish_tui.engine import JOKER, RANKS, Booked, Card, rank_label
from gofish_tui.words.phrases import SUIT_SIGNS

from .canvas import DOUBLE, HEAVY, LIGHT, Canvas
from .spans import Span, Spans, first_that_fits, width_of

#: How much of a covered card shows in a fan: its edge and a "10".
FAN_STEP = 3

# Five rows of three places each.
_PIPS = {
    "A": "... ... .x. ... ...",
    "2": ".x. ... ... ... .x.",
    "3": ".x. ... .x. ... .x.",
    "4": "x.x ... ... ... x.x",
    "5": "x.x ... .x. ... x.x",
    "6": "x.x ... x.x ... x.x",
    "7": "x.x .x. x.x ... x.x",
    "8": "x.x .x. x.x .x. x.x",
    "9": "x.x x.x .x. x.x x.x",
    "T": "x.x xxx ... xxx x.x",
}
_COURT = {"J": "_,_", "Q": "\\o/", "K": "\\^/"}


@dataclass(frozen=True, slots=True)
class Finish:
    """A card's state shows in its edge as well as in its colour."""

    ground: str = "card"
    edge: str = "edge"
    edges: str = LIGHT


PLAIN = Finish()
PICKED = Finish("card_picked", "edge_picked", HEAVY)
FRESH = Finish("card_fresh", "blue", DOUBLE)
HOVERED = Finish("card_picked", "edge_picked")
BONUS = Finish("card_picked")
DEAD = Finish("card_dead")


def face(
    canvas: Canvas, region: Region, card: Card, finish: Finish = PLAIN, *, covered: bool = False
) -> None:
    """A ``covered`` card will show only its left edge, so its suit must be in the corner."""
    x, y, width, height = canvas.box(region, finish.edge, finish.edges, finish.ground)
    ink, sign, label = canvas.look.suit_ink(card[1]), SUIT_SIGNS[card[1]], rank_label(card[0])
    if height == 1:
        canvas.text(x, y, "***" if card[0] == JOKER else label + sign, f"{ink} bold")
        return
    canvas.text(x, y, label, f"{ink} bold")
    if covered or width < 3:
        canvas.text(x, y + 1, sign, ink)
        return
    canvas.text(x + width - len(label), y + height - 1, label, f"{ink} bold")
    column, row = x + width // 2, y + height // 2
    if card[0] == JOKER and width >= 5:
        canvas.text(column - 2, row, "JOKER", f"{ink} bold")
    elif card[0] in _COURT and width >= 7 and height >= 5:
        for step, art in enumerate((_COURT[card[0]], "><>", f" {sign} "), -1):
            canvas.text(column - 1, row + step, art, f"{ink} bold")
    elif width >= 9 and height >= 5:
        for step, places in enumerate(_PIPS[card[0]].split(), -2):
            for place, mark in enumerate(places, -1):
                if mark == "x":
                    canvas.text(column + place * 2, row + step, sign, ink)
    else:
        canvas.text(column, row, sign, ink)


def back(canvas: Canvas, region: Region) -> None:
    inside = canvas.box(region, "pattern", LIGHT, "back")
    canvas.fill(inside, "back", "≈", "pattern")


def stack(canvas: Canvas, region: Region, cards: Sequence[Card], finish: Finish) -> None:
    """All the cards of one rank in the space of one card."""
    if len(cards) == 1 or region.height < 5:
        # A different suit on top for each rank, or every book would show its spade.
        face(canvas, region, cards[RANKS.index(cards[0][0]) % len(cards)], finish)
        return
    x, y, width, height = canvas.box(region, finish.edge, finish.edges, finish.ground)
    inks = [canvas.look.suit_ink(card[1]) for card in cards]
    label_ink = inks[0] if len(set(inks)) == 1 else "black"
    canvas.text(x, y, rank_label(cards[0][0]), f"{label_ink} bold")
    left = x + max(0, width - len(cards) + 1) // 2
    for order, (card, ink) in enumerate(zip(cards, inks, strict=True)):
        row = y + height // 2 + order // width
        canvas.text(left + order % width, row, SUIT_SIGNS[card[1]], ink)
    if width > 2:
        canvas.text(x + width - 2, y + height - 1, f"×{len(cards)}", "black")


def fan_of_backs(canvas: Canvas, space: Region, count: int, width: int) -> int:
    """Returns where the fan ends. A fan too long for its space shows as many as fit."""
    if not count or space.width < width:
        return space.x
    step = max(1, min(FAN_STEP, (space.width - width) // max(1, count - 1)))
    lefts = range(space.x, space.right - width + 1, step)[:count]
    for left in lefts:
        back(canvas, Region(left, space.y, width, space.height))
    return lefts[-1] + width


def fan_of_faces(canvas: Canvas, space: Region, cards: Sequence[Card], width: int) -> bool:
    """Draws nothing, and returns False, if they do not fit."""
    regions = _spread(space, len(cards), width)
    for region, card in zip(regions, cards, strict=False):
        overlapped = region is not regions[-1] and regions[1].x < regions[0].right
        face(canvas, region, card, covered=overlapped)
    return len(regions) == len(cards)


def _spread(space: Region, count: int, width: int) -> list[Region]:
    """Apart if they can be, overlapping if they must; none if even that is too tight."""
    step = min(width + 1, (space.width - width) // max(1, count - 1))
    if step < FAN_STEP and count > 1:
        return []
    return [Region(space.x + order * step, space.y, width, space.height) for order in range(count)]


def hand_in_lines(canvas: Canvas, space: Region, hand: Sequence[Card]) -> None:
    """A face-up hand in too little room for cards: with suits if they fit, else ranks alone."""
    stacks = [list(run) for _, run in groupby(hand, itemgetter(0))]
    ranks = [[(cards[0][0] * len(cards), "black bold on card")] for cards in stacks]
    suited = [
        [(rank_label(cards[0][0]), "black bold on card")]
        + [(SUIT_SIGNS[card[1]], f"{canvas.look.suit_ink(card[1])} on card") for card in cards]
        for cards in stacks
    ]
    for words, gap in ((suited, " "), (ranks, " "), (ranks, "")):
        lines: list[list[Span]] = [[]]
        for word in words:
            if width_of([*lines[-1], *word]) > space.width:
                lines.append([])
            lines[-1] += [*word, (gap, "text")]
        if len(lines) <= space.height:
            break
    for y, line in zip(space.line_range, lines, strict=False):
        canvas.spans(space.x, y, line[:-1], space.width)


def book_chips(books: Sequence[Booked], noun: str, width: int) -> list[Span]:
    """Books in a line, as roomily as the width allows. A plus marks a bonus."""

    def chips(form: str, gap: str) -> Spans:
        spans: list[Span] = []
        for book in books:
            label = rank_label(book.rank) + "+" * bool(book.bonus)
            spans += [(form.format(label), "black bold on card"), (gap, "text")]
        return spans[:-1]

    count = [(f"{len(books)} {noun}s", "soft")]
    return first_that_fits(width, chips(" {} ", " "), chips("{}", " "), count)


def book_height(width: int, height: int, books: int) -> int:
    """5 or 3 for books as cards, or 1 if there is room only for their ranks."""
    if height >= 5 and books * 8 <= width + 1:
        return 5
    return 3 if height >= 3 and books * 4 + 1 <= width else 1


def lay_books(canvas: Canvas, space: Region, books: Sequence[Booked], noun: str) -> None:
    """As face-up cards where there is room."""
    height = book_height(space.width, space.height, len(books))
    if height > 1:
        regions = _spread(Region(space.x, space.y, space.width, height), len(books), height + 2)
        for region, book in zip(regions, books, strict=True):
            stack(canvas, region, book.cards, BONUS if book.bonus else PLAIN)
            if book.bonus:
                canvas.text(region.x + 1, region.bottom - 1, f"+{book.points - 1}", "red bold")
            elif height == 3:  # or it would pass for a single card
                canvas.text(region.x + 1, region.bottom - 1, f"×{len(book.cards)}", "black")
        return
    rows = max(1, min(space.height, -(-len(books) * 4 // max(1, space.width))))
    each = -(-len(books) // rows)
    lines = [
        book_chips(books[row * each : (row + 1) * each], noun, space.width) for row in range(rows)
    ]
    if any(line and line[0][1] == "soft" for line in lines):
        lines = [book_chips(books, noun, space.width)]
    for row, line in enumerate(lines):
        canvas.spans(space.x, space.y + row, line)
