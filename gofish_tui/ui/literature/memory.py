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
from ..art.spans import Span, pad, wrap
from ..table_kit.piece import Piece
from .seats import team_ground
from .tiles import short_label

_MOST_CELL = 12
#: A panel at least this wide writes out each set's name.
_ROOMY = 60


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
        cell = min(_MOST_CELL, (inside.width - label_width + 1) // SET_SIZE)
        left = inside.x + (inside.width - label_width - cell * SET_SIZE + 1) // 2
        for y, each in enumerate(recall.sets, inside.y):
            label = (set_label if label_width > 3 else short_label)(each.card_set)
            canvas.text(left, y, label, "aqua bold")
            for order, card in enumerate(each.cards):
                spans = _cell(card, each.askers, recall, cell - 1)
                canvas.spans(left + label_width + order * cell, y, spans, cell)
        legend = _legend(recall, inside.width)
        top = max(inside.y + len(recall.sets), inside.bottom - len(legend))
        for y, line in enumerate(legend, top):
            canvas.centre(y, line, inside)


def _cell(card: CardMemory, askers: Sequence[int], recall: Recall, width: int) -> list[Span]:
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
    letters = initials(recall.names)
    seats = _in_order(card, recall)
    spans = [(label, "text bold")]
    if set(seats) >= set(recall.others):
        spans.append(("?", "soft"))
        seats = [seat for seat in seats if seat in askers]
    return spans + [(letters[seat], _ink(seat, recall, has_one=seat in askers)) for seat in seats]


def _in_order(card: CardMemory, recall: Recall) -> list[int]:
    """Return the seats that could hold a card, with opponents first since only they can be
    asked."""
    return sorted(card.seats, key=lambda seat: seat in team_of(recall.home))


def _ink(seat: int, recall: Recall, *, has_one: bool) -> str:
    if has_one:
        return "ink bold on chip"
    return "good" if seat in team_of(recall.home) else "bad"


def _legend(recall: Recall, width: int) -> list[list[Span]]:
    if recall.is_truth:
        return []
    letters = initials(recall.names)
    names = clip_names(recall.names, 9)
    spans: list[Span] = [("Could have it:", "soft")]
    for seat in sorted(recall.others, key=lambda seat: seat in team_of(recall.home)):
        spans += [(f" {letters[seat]}={names[seat]}", _ink(seat, recall, has_one=False))]
    spans.append((" ?=anyone", "soft"))
    lit = [("Lit", "ink bold on chip"), (": has at least one of those cards.", "soft")]
    return [*wrap(spans, width), *wrap(lit, width)]
