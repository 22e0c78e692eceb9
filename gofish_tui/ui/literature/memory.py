"""The memory panel: for every card in play, who has it, or else who could."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from textual.reactive import reactive

from gofish_tui.cardplay.cards import JOKER
from gofish_tui.cardplay.phrases import SUIT_SIGNS
from gofish_tui.literature.coach import CardMemory, SetMemory
from gofish_tui.literature.engine import SETS, team_of
from gofish_tui.literature.engine.sets import SET_SIZE
from gofish_tui.literature.words.phrases import set_label
from gofish_tui.text import to_ascii

from ..art.canvas import Canvas
from ..art.names import clip_names
from ..art.spans import Span, Spans, first_that_fits, pad, wrap
from ..table_kit.piece import Piece
from .seats import team_ground
from .tiles import short_label

_MOST_CELL = 12
#: A panel at least this wide writes out each set's name.
_ROOMY = 60
#: The columns after each set, for those who have asked in it.
_ASKERS_WIDTH = 12
_NARROW_ASKERS_WIDTH = 4


class Recall(NamedTuple):
    sets: tuple[SetMemory, ...]
    names: tuple[str, ...]
    #: The seat at the bottom of the screen. ``is_own`` is False if the viewer is only watching it.
    home: int
    is_own: bool
    #: Whether this shows where every card really is, as a replay can.
    is_truth: bool = False
    #: The seats that have cards which the player cannot see.
    others: tuple[int, ...] = ()


def initials(names: Sequence[str]) -> list[str]:
    """Return a different letter for each name: its first that is still free, or else any free
    letter."""
    letters: list[str] = []
    for name in names:
        choices = to_ascii(name).upper() + ascii_uppercase
        letters.append(next(c for c in choices if c in ascii_uppercase and c not in letters))
    return letters


class Memory(Piece):
    DEFAULT_CSS = "Memory { height: 13; }"

    recall: reactive[Recall | None] = reactive(None, init=False)

    def rows_wanted(self, width: int) -> int:
        recall = self.recall
        if recall is None or recall.is_truth:
            return len(SETS)
        return 1 + len(SETS) + len(_legend(recall, width - 2))

    def paint(self, canvas: Canvas) -> None:
        if (recall := self.recall) is None:
            return
        has_title = not recall.is_truth and canvas.height >= self.rows_wanted(canvas.width)
        inside = canvas.panel(canvas.region, "Memory" if has_title else "")
        if not recall.is_truth:
            canvas.add_click_area(canvas.region, "memory")
        label_width = 7 if inside.width >= _ROOMY else 3
        askers_width = _ASKERS_WIDTH if inside.width >= _ROOMY else _NARROW_ASKERS_WIDTH
        beside = label_width + (0 if recall.is_truth else askers_width)
        cell = min(_MOST_CELL, (inside.width - beside + 1) // SET_SIZE)
        left = inside.x + (inside.width - beside - cell * SET_SIZE + 1) // 2
        for y, each in enumerate(recall.sets, inside.y):
            label = (set_label if label_width > 3 else short_label)(each.card_set)
            canvas.text(left, y, label, "aqua bold")
            for order, card in enumerate(each.cards):
                spans = _cell(card, recall, cell - 1)
                canvas.spans(left + label_width + order * cell, y, spans, cell)
            askers = _askers(each.askers, recall, askers_width)
            canvas.spans(left + label_width + SET_SIZE * cell, y, askers, askers_width)
        legend = _legend(recall, inside.width)
        top = max(inside.y + len(recall.sets), inside.bottom - len(legend))
        for y, line in enumerate(legend, top):
            canvas.centre(y, line, inside)


def _cell(card: CardMemory, recall: Recall, width: int) -> list[Span]:
    rank = card.card[0]
    suit = card.card[1]
    label = rank
    if rank in ("8", JOKER):
        label += SUIT_SIGNS[suit] or suit.lower()
    label = pad(label.replace("T", "10"), 3 if width > 8 else 2)
    if card.holder == recall.home and recall.is_own:
        return [(pad(f"{label}you", width), "ink bold on card")]
    if card.holder is not None:
        name = clip_names(recall.names, width - len(label))[card.holder]
        background = team_ground(is_ours=card.holder in team_of(recall.home))
        return [(pad(label + name, width), f"text bold on {background}")]
    if set(card.seats) >= set(recall.others):
        return [(label, "text bold"), ("?", "soft")]
    return [(label, "text bold"), *_letters(card.seats, recall)]


def _askers(seats: Sequence[int], recall: Recall, width: int) -> Spans:
    """Name those whose asks show that they hold one of a set's unplaced cards."""
    if not seats:
        return []
    names = [(f" {recall.names[seat]}", _style(seat, recall)) for seat in seats]
    plus = ("+", "gold bold")
    letters = _letters(seats, recall)
    return first_that_fits(width, [plus, *names], [plus, *letters]) or letters


def _letters(seats: Sequence[int], recall: Recall) -> list[Span]:
    """Return the seats' initials, with opponents first since only they can be asked."""
    letters = initials(recall.names)
    in_order = sorted(seats, key=lambda seat: seat in team_of(recall.home))
    return [(letters[seat], _style(seat, recall)) for seat in in_order]


def _style(seat: int, recall: Recall) -> str:
    return "good" if seat in team_of(recall.home) else "bad"


def _legend(recall: Recall, width: int) -> list[list[Span]]:
    if recall.is_truth:
        return []
    letters = initials(recall.names)
    names = clip_names(recall.names, 9)
    spans: list[Span] = [("Could have it:", "soft")]
    for seat in sorted(recall.others, key=lambda seat: seat in team_of(recall.home)):
        spans += [(f" {letters[seat]}={names[seat]}", _style(seat, recall))]
    spans.append((" ?=anyone", "soft"))
    plus = [("+", "gold bold"), (" asked in the set, so has one of the unplaced.", "soft")]
    return [*wrap(spans, width), *wrap(plus, width)]
