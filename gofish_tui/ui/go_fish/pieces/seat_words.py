"""Builds the styled text that is shown at a seat."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from gofish_tui.cardplay.phrases import SUIT_SIGNS, counted
from gofish_tui.engine import RANKS, Card, rank_label
from gofish_tui.words.phrases import book_name

from ...art.look import Look
from ...art.spans import Span, Spans, width_of
from ..scene import Scene

STAR_STYLE = "ink bold on glow"


class CountLabel(NamedTuple):
    """One count that is shown at a seat, such as "5 cards"."""

    text: str
    #: A shorter form, used when ``text`` does not fit.
    short: str
    style: str


def score_with_unit(scene: Scene, seat: int) -> CountLabel:
    """Return a seat's score with its unit, so that the number is not mistaken for a rank."""
    view = scene.view
    points = scene.view.scores[seat]
    if view.rules.joker_bonus:
        return CountLabel(counted(points, "point"), f"{points} pts", "gold")
    words = counted(points, book_name(view.rules))
    return CountLabel(words, words.replace("triple", "set"), "gold")


def seat_counts(scene: Scene, seat: int) -> tuple[CountLabel, ...]:
    cards = counted(scene.view.hand_sizes[seat], "card")
    found = CountLabel(cards, cards, "text"), score_with_unit(scene, seat)
    if scene.match.target is None:
        return found
    total = scene.match_totals[seat]
    return *found, CountLabel(f"total {total}", f"sum {total}", "aqua")


def star_lines(count: int, most: int, width: int, rows: int) -> list[Spans]:
    """Return lines with one star for each point, so that a child can see who has more.

    ``most`` is the highest score at the table. It sets the size of the stars, so that they are the
    same for every player.
    """
    for tile, gap in ((" ★ ", " "), ("★", " "), ("★", "")):
        across = max(1, (width + len(gap)) // len(tile + gap))
        if most <= across * rows:
            break
    spans = [(tile, STAR_STYLE), (gap, "text")]
    return [(spans * min(across, count - at))[:-1] for at in range(0, count, across)]


def pack_counts_into_lines(counts: Sequence[CountLabel], width: int) -> list[Spans]:
    """Arrange the counts in lines, with as many on each line as fit."""
    lines: list[list[Span]] = []
    for text, short, style in counts:
        if lines and width_of(lines[-1]) + 2 + len(text) <= width:
            lines[-1].append((f"  {text}", style))
        else:
            lines.append([(text if len(text) <= width else short, style)])
    return [*lines]


def book_labels(scene: Scene, seat: int) -> tuple[Span, ...]:
    """Return a label for each of a seat's books, in rank order."""
    laid = sorted(scene.books(seat), key=lambda book: RANKS.index(book.rank))
    return tuple(
        (scene.voice.label(book.rank), f"ink bold on {'card_bonus' if book.bonus else 'card_dim'}")
        for book in laid
    )


def recent_ask_labels(scene: Scene, seat: int) -> tuple[Span, ...]:
    return tuple(
        (f"{label}✓", "good bold") if ask.got else (f"{label}✗", "text")
        for ask in scene.latest_asks[seat]
        for label in [scene.voice.label(ask.rank)]
    )


def ask_bubbles(scene: Scene, seat: int) -> tuple[tuple[Span, ...], ...]:
    """Return versions of the speech bubble for this seat's current ask, longest first."""
    ask = scene.ask
    if ask is None or ask.seat != seat:
        return ()
    said = "ink bold on bubble"
    card = (f" {scene.voice.label(ask.rank)} ", "card bold on blue")
    outcome = (" ✓", "green bold on bubble") if ask.got else (" ✗", "red bold on bubble")
    end = ("?", said) if scene.ask_stage == "asking" else outcome
    name = scene.voice.names[ask.target]
    short = scene.names(6)[ask.target]
    return (
        ((f" {name}, any ", said), card, end, (" ", said)),
        ((f" {name} ", said), card, end),
        ((short, said), card, (end[0].strip(), end[1])),
    )


def open_hand_lines(hand: Sequence[Card], width: int, rows: int, look: Look) -> list[Spans]:
    """Return a face-up hand as lines of text, leaving out the suits if they do not fit."""
    stacks = [list(run) for _, run in groupby(hand, itemgetter(0))]
    ranks = [[(each[0][0] * len(each), "ink bold on card")] for each in stacks]
    suited = [
        [(rank_label(each[0][0]), "ink bold on card")]
        + [(SUIT_SIGNS[card[1]], f"{look.suit_style(card[1])} on card") for card in each]
        for each in stacks
    ]
    for words, gap in ((suited, " "), (ranks, " "), (ranks, "")):
        lines: list[list[Span]] = [[]]
        for word in words:
            if width_of([*lines[-1], *word]) > width:
                lines.append([])
            lines[-1] += [*word, (gap, "text")]
        if len(lines) < rows:
            break
    return [line[:-1] for line in lines]
