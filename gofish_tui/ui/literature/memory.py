"""The memory panel, which shows who holds each card in play or, if that is unknown, who might."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from textual.reactive import reactive

from gofish_tui.cardplay.cards import JOKER
from gofish_tui.cardplay.phrases import SUIT_SIGNS
from gofish_tui.literature.coach import RememberedCard, RememberedSet
from gofish_tui.literature.engine import SETS, team_of
from gofish_tui.literature.engine.sets import SET_SIZE
from gofish_tui.literature.words.phrases import set_label
from gofish_tui.text import to_ascii

from ..art.canvas import Canvas
from ..art.names import clip_names
from ..art.spans import Span, Spans, first_that_fits, pad, wrap
from ..table_kit.piece import Piece
from .seats import team_colour
from .tiles import short_set_label

_MAX_CELL_WIDTH = 12
#: A panel at least this wide writes out each set's name.
_MIN_WIDTH_FOR_SET_NAMES = 60
#: The width to the right of each set, for naming the players who have asked for its cards.
_ASKERS_WIDTH = 12
_NARROW_ASKERS_WIDTH = 4


class KnownCards(NamedTuple):
    sets: tuple[RememberedSet, ...]
    names: tuple[str, ...]
    #: ``home`` is the seat at the bottom of the screen. ``is_viewer_playing`` is whether the viewer
    #: is playing that seat, rather than watching.
    home: int
    is_viewer_playing: bool
    #: Whether this shows where every card really is, as a replay can.
    shows_all_hands: bool = False
    #: The seats that have cards which the player cannot see.
    others: tuple[int, ...] = ()


def unique_initials(names: Sequence[str]) -> list[str]:
    """Return a different letter for each name.

    Each name gets the first of its letters that is still free, or any free letter if none is.
    """
    letters: list[str] = []
    for name in names:
        choices = to_ascii(name).upper() + ascii_uppercase
        letters.append(next(c for c in choices if c in ascii_uppercase and c not in letters))
    return letters


class MemoryPanel(Piece):
    DEFAULT_CSS = "MemoryPanel { height: 13; }"

    known_cards: reactive[KnownCards | None] = reactive(None, init=False)

    def preferred_rows(self, width: int) -> int:
        known = self.known_cards
        if known is None or known.shows_all_hands:
            return len(SETS)
        return 1 + len(SETS) + len(_legend_lines(known, width - 2))

    def paint(self, canvas: Canvas) -> None:
        if (known := self.known_cards) is None:
            return
        has_title = not known.shows_all_hands and canvas.height >= self.preferred_rows(canvas.width)
        inside = canvas.panel(canvas.region, "Memory" if has_title else "")
        if not known.shows_all_hands:
            canvas.add_click_area(canvas.region, "memory")
        label_width = 7 if inside.width >= _MIN_WIDTH_FOR_SET_NAMES else 3
        askers_width = (
            _ASKERS_WIDTH if inside.width >= _MIN_WIDTH_FOR_SET_NAMES else _NARROW_ASKERS_WIDTH
        )
        beside = label_width + (0 if known.shows_all_hands else askers_width)
        cell = min(_MAX_CELL_WIDTH, (inside.width - beside + 1) // SET_SIZE)
        left = inside.x + (inside.width - beside - cell * SET_SIZE + 1) // 2
        for y, each in enumerate(known.sets, inside.y):
            label = (set_label if label_width > 3 else short_set_label)(each.card_set)
            canvas.draw_text(left, y, label, "aqua bold")
            for order, card in enumerate(each.cards):
                spans = _card_cell_spans(card, known, cell - 1)
                canvas.draw_spans(left + label_width + order * cell, y, spans, cell)
            askers = _asker_spans(each.askers, known, askers_width)
            canvas.draw_spans(left + label_width + SET_SIZE * cell, y, askers, askers_width)
        legend = _legend_lines(known, inside.width)
        top = max(inside.y + len(known.sets), inside.bottom - len(legend))
        for y, line in enumerate(legend, top):
            canvas.draw_centred(y, line, inside)


def _card_cell_spans(card: RememberedCard, known: KnownCards, width: int) -> list[Span]:
    rank = card.card[0]
    suit = card.card[1]
    label = rank
    if rank in ("8", JOKER):
        label += SUIT_SIGNS[suit] or suit.lower()
    label = pad(label.replace("T", "10"), 3 if width > 8 else 2)
    if card.holder == known.home and known.is_viewer_playing:
        return [(pad(f"{label}you", width), "ink bold on card")]
    if card.holder is not None:
        name = clip_names(known.names, width - len(label))[card.holder]
        background = team_colour(is_ours=card.holder in team_of(known.home))
        return [(pad(label + name, width), f"text bold on {background}")]
    if set(card.seats) >= set(known.others):
        return [(label, "text bold"), ("?", "soft")]
    return [(label, "text bold"), *_spans_of_initials(card.seats, known)]


def _asker_spans(seats: Sequence[int], known: KnownCards, width: int) -> Spans:
    """Name the players whose asks prove that they hold one of a set's unlocated cards."""
    if not seats:
        return []
    names = [(f" {known.names[seat]}", _team_style(seat, known)) for seat in seats]
    plus = ("+", "gold bold")
    letters = _spans_of_initials(seats, known)
    return first_that_fits(width, [plus, *names], [plus, *letters]) or letters


def _spans_of_initials(seats: Sequence[int], known: KnownCards) -> list[Span]:
    """Return the seats' initials, with opponents first since only they can be asked."""
    letters = unique_initials(known.names)
    opponents_first = sorted(seats, key=lambda seat: seat in team_of(known.home))
    return [(letters[seat], _team_style(seat, known)) for seat in opponents_first]


def _team_style(seat: int, known: KnownCards) -> str:
    return "good" if seat in team_of(known.home) else "bad"


def _legend_lines(known: KnownCards, width: int) -> list[list[Span]]:
    if known.shows_all_hands:
        return []
    letters = unique_initials(known.names)
    names = clip_names(known.names, 9)
    spans: list[Span] = [("Could have it:", "soft")]
    for seat in sorted(known.others, key=lambda seat: seat in team_of(known.home)):
        spans += [(f" {letters[seat]}={names[seat]}", _team_style(seat, known))]
    spans.append((" ?=anyone", "soft"))
    plus = [("+", "gold bold"), (" asked in the set, so has one of the unplaced.", "soft")]
    return [*wrap(spans, width), *wrap(plus, width)]
