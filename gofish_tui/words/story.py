"""How a deal went: the lead, and the move that settled it."""

from gofish_tui.engine import Booked, View, is_decision

from .phrases import Voice, book_name


def leads(view: View, seat: int) -> list[int]:
    """Points ahead of the best opponent after the deal and after each move."""
    scores, ahead = [0] * len(view.players), [0]
    for event in view.history:
        if is_decision(event):
            ahead.append(ahead[-1])
        elif isinstance(event, Booked):
            scores[event.seat] += event.points
            ahead[-1] = scores[seat] - max(scores[:seat] + scores[seat + 1 :])
    return ahead


def turning_point(view: View, voice: Voice) -> str:
    """The book that put the winner ahead for good, or that made the tie."""
    if not view.over:
        return ""
    books = [(move, book) for move, book in _books_by_move(view) if book.seat in view.winners]
    if not books:
        return f"Nobody laid a {book_name(view.rules)}."
    if len(view.winners) > 1:
        (move, book), outcome = books[-1], "made it a tie"
    else:
        ahead = leads(view, view.winners[0])
        move = max((made + 1 for made, lead in enumerate(ahead) if lead <= 0), default=0)
        book = [book for made, book in books if made == move][-1]
        outcome = "took the lead for good"
    whose = "your" if book.seat == voice.you else f"{voice.names[book.seat]}'s"
    when = f"Move {move}" if move else "From the start"
    return f"{when}: {whose} {voice.plural(book.rank)} {outcome}."


def _books_by_move(view: View) -> list[tuple[int, Booked]]:
    """Each with the number of the move that made it, which is 0 for the deal."""
    books, move = [], 0
    for event in view.history:
        move += is_decision(event)
        if isinstance(event, Booked):
            books.append((move, event))
    return books
