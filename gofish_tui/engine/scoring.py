"""Points for books."""

from collections.abc import Iterable

from gofish_tui.cardplay.cards import JOKER, Card, Rank

from .events import Booked
from .rules import Rules


def score_book(rules: Rules, seat: int, cards: tuple[Card, ...], laid: Iterable[Booked]) -> Booked:
    rank = cards[0][0]
    if rank == JOKER and rules.joker_bonus:
        return Booked(
            seat=seat, rank=rank, cards=cards, points=1 + rules.joker_bonus, bonus="joker"
        )
    if rules.repeat_bonus and any(book.seat == seat and book.rank == rank for book in laid):
        return Booked(
            seat=seat, rank=rank, cards=cards, points=1 + rules.repeat_bonus, bonus="repeat"
        )
    return Booked(seat=seat, rank=rank, cards=cards, points=1, bonus=None)


def is_dead(rules: Rules, rank: Rank, laid: Iterable[Booked]) -> bool:
    """Return whether too few cards of a rank are left to make another book."""
    left = rules.copies(rank)
    for book in laid:
        if book.rank == rank:
            left -= rules.book_size
    return left < rules.book_size
