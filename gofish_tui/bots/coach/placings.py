"""Lists the ways in which each rank's copies could lie among the unseen cards.

A group of cards is stored as a bit mask, as in ``tracing``, but here each seat has its own range of
bits.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from gofish_tui.engine import View

from ..odds import unseen_by_rank
from .tracing import TracedDeduction

#: How many bits each seat has in a mask of cards. No hand ever receives this many cards.
_BITS_PER_SEAT = 64

#: The chance that a seat holds an unshown copy of a rank, keyed by (seat, rank index).
Chances: TypeAlias = dict[tuple[int, int], float]
#: A pair: a mask of cards, and how many of those cards are copies of the rank being placed.
CopiesAmongCards: TypeAlias = tuple[int, int]
#: Copies of one rank that a player has revealed, whose candidate cards overlap. Each item is a mask
#: of the cards that one copy could be, and includes all of the previous item's cards.
_OverlappingCopies: TypeAlias = tuple[int, ...]


class Arrangement(NamedTuple):
    """One way for copies of a rank to lie among one player's cards."""

    #: How many of the copies have not been shown.
    unshown_copies: int
    parts: tuple[CopiesAmongCards, ...]


class RankArrangements(NamedTuple):
    """The ways that each seat could hold copies of a rank. The other copies are in the stock."""

    rank: int
    #: How many copies have not been shown, and so are hidden in a hand or in the stock.
    unseen: int
    #: The possible arrangements in each hand, by seat.
    ways: dict[int, tuple[Arrangement, ...]]


def placings(view: View, tracing: TracedDeduction) -> Iterator[RankArrangements]:
    """For each rank, yield the ways in which its unseen cards could lie among the hands.

    The cards of that rank that a player is known to hold are yielded separately, unless they could
    be in the same places in that hand as the unseen ones.
    """
    for rank, unseen in enumerate(unseen_by_rank(view, tracing)):
        ways = {}
        for seat, hand in enumerate(tracing.traced):
            if seat == view.seat:
                continue
            shift = seat * _BITS_PER_SEAT
            runs = _group_overlapping(
                [cards << shift for shown, cards in hand.traces if shown == rank]
            )
            could_be = hand.could_be[rank] << shift
            short_of_book = view.rules.book_size - 1 - hand.shown[rank]
            most_hidden = unseen if hand in tracing.unsettled else min(unseen, short_of_book)
            if could_be and most_hidden > 0:
                run = runs.pop() if runs and runs[-1][-1] & could_be else ()
                ways[seat] = _arrangements(run, could_be, most_hidden)
            for run in runs:
                yield RankArrangements(rank, 0, {seat: _arrangements(run, run[-1], 0)})
        if ways:
            yield RankArrangements(rank, unseen, ways)


def split_into_groups(sets: Iterable[int]) -> list[int]:
    """Split the cards into groups, so that each of the given sets is a union of whole groups."""
    groups: list[int] = []
    grouped = 0
    for cards in sets:
        pieces = [piece for group in groups for piece in (group & cards, group & ~cards)]
        groups = list(filter(None, [*pieces, cards & ~grouped]))
        grouped |= cards
    return groups


def _group_overlapping(traces: Sequence[int]) -> list[_OverlappingCopies]:
    runs: list[_OverlappingCopies] = []
    for cards in traces:
        if runs and runs[-1][-1] & cards:
            runs[-1] += (cards,)
        else:
            runs.append((cards,))
    return runs


@lru_cache(maxsize=1024)
def _arrangements(
    run: _OverlappingCopies, could_be: int, most_hidden: int
) -> tuple[Arrangement, ...]:
    """List the ways to place the shown copies in ``run``, along with some hidden copies.

    At most ``most_hidden`` hidden copies are placed, and only among the cards in the mask
    ``could_be``.
    """
    most = len(run) + most_hidden
    ways: list[tuple[int, tuple[CopiesAmongCards, ...]]] = [(0, ())]
    so_far = 0
    for cards in dict.fromkeys((*run, could_be)):
        newer = cards & ~so_far
        so_far |= cards
        least = sum(not each & ~so_far for each in run)
        ways = [
            (placed + more, (*parts, (newer, more)) if more else parts)
            for placed, parts in ways
            for more in range(max(0, least - placed), min(most - placed, newer.bit_count()) + 1)
        ]
    return tuple(Arrangement(placed - len(run), parts) for placed, parts in ways)
