"""Hands, scores and whole records of Go Fish, in sentences."""

from collections import Counter
from dataclasses import replace

from gofish_tui.bots.coach import beliefs_by_seat
from gofish_tui.cardplay.phrases import counted, listed, number_in_words, shown_names
from gofish_tui.engine import Game, Match, View
from gofish_tui.tables.values.setup import Deck
from gofish_tui.words.move_log import move_log
from gofish_tui.words.phrases import Voice, book_name, dots_to_commas
from gofish_tui.words.rulebook import game_summary


def voice_for(view: View) -> Voice:
    return Voice(shown_names(view.players), view.seat, spoken=True)


def tell_hand(view: View, voice: Voice) -> str:
    if view.seat is None:
        return "You are watching, and see no hands."
    counts = Counter(card[0] for card in view.hand)
    stacks = [
        f"{number_in_words(count)} {voice.plural(rank) if count > 1 else voice.singular(rank)}"
        + (" (dead)" if view.is_dead(rank) else "")
        for rank, count in counts.items()
    ]
    return f"You hold {listed(stacks) or 'no cards'}."


def tell_table(view: View) -> str:
    voice = voice_for(view)
    seats = range(len(view.players)) if view.seat is None else view.opponents
    hands = [f"{voice.names[seat]} has {counted(view.hand_sizes[seat], 'card')}." for seat in seats]
    return " ".join([*hands, f"The pond has {view.stock or 'none'}."])


def tell_scores(view: View, match: Match, voice: Voice) -> list[str]:
    lines = []
    for seat, score in enumerate(view.scores):
        books = [
            voice.plural(book.rank) + (f" (worth {book.points})" if book.bonus else "")
            for book in view.books
            if book.seat == seat
        ]
        made = f", with {book_name(view.rules)}s of {listed(books)}" if books else ""
        lines.append(f"{voice.subject(seat)}: {counted(score, 'point')}{made}.")
    if match.target:
        totals = ", ".join(
            f"{voice.object_name(seat)} {total}" for seat, total in enumerate(match.totals)
        )
        lines.append(
            f"Match to {match.target}, after {counted(len(match.deals), 'deal')}: {totals}."
        )
    return lines


def tell_memory(view: View, voice: Voice) -> list[str]:
    lines = []
    for seat, beliefs in beliefs_by_seat(view).items():
        facts = [
            f"holds {voice.plural(rank)}" for rank, belief in beliefs.items() if belief.at_least
        ]
        for rank in view.held_ranks:
            if beliefs[rank].lacks:
                facts.append(f"no {voice.plural(rank)}")
            elif not beliefs[rank].at_least:
                facts.append(f"{voice.plural(rank)} {beliefs[rank].chance:.0%}")
        lines.append(f"{voice.names[seat]}: {', '.join(facts) or 'nothing known'}.")
    return lines


def tell_record(game: Game, deck: Deck) -> list[str]:
    view = game.view(None)
    voice = replace(voice_for(view), deck=deck)
    title = f"{dots_to_commas(game_summary(game.rules, None, deck))}: {listed(voice.names)}."
    ending = "Game over." if game.over else "The record ends here."
    scores = tell_scores(view, Match(game.rules, len(game.players)), voice)
    return [title, *(line.text for line in move_log(view, voice)), ending, *scores]
