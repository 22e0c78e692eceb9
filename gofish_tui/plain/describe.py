"""Hands, scores and whole records, in sentences."""

from collections import Counter
from dataclasses import replace

from gofish_tui.bots.coach import memory
from gofish_tui.engine import Game, Match, View
from gofish_tui.model.go_fish import GoFishModel
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.link import Update
from gofish_tui.tables.values.setup import Deck
from gofish_tui.words.move_log import move_log
from gofish_tui.words.phrases import (
    Voice,
    book_name,
    counted,
    listed,
    number,
    shown_names,
    with_commas,
)
from gofish_tui.words.rulebook import summary
from gofish_tui.words.stakes import leaving_note


def voice_for(view: View) -> Voice:
    return Voice(shown_names(view.players), view.seat, spoken=True)


def tell_hand(view: View, voice: Voice) -> str:
    if view.seat is None:
        return "You are watching, and see no hands."
    counts = Counter(card[0] for card in view.hand)
    stacks = [
        f"{number(count)} {voice.plural(rank) if count > 1 else voice.singular(rank)}"
        + (" (dead)" if view.is_dead(rank) else "")
        for rank, count in counts.items()
    ]
    return f"You hold {listed(stacks) or 'no cards'}."


def tell_table(view: View) -> str:
    voice = voice_for(view)
    seats = range(len(view.players)) if view.seat is None else view.opponents
    hands = [f"{voice.names[seat]} has {counted(view.hand_sizes[seat], 'card')}." for seat in seats]
    return " ".join([*hands, f"The pond has {view.stock or 'none'}."])


def tell_players(update: Update) -> str:
    players = []
    for seat in update.seats:
        note = seat.level or {"away": "away", "covered": "a bot covers"}.get(seat.presence)
        if seat.presence != "open":
            players.append(f"{seat.name} ({note})" if note else seat.name)
    if free := len(update.seats) - len(players):
        players.append(counted(free, "open seat"))
    return f"Players: {listed(players)}."


def tell_invitation(session: PlayerSession, code: str) -> list[str]:
    ways = {"command": session.join_command(code), "link": session.join_link(code)}
    return [f"Send a friend this {kind}: {way}" for kind, way in ways.items() if way]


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
            f"{voice.object(seat)} {total}" for seat, total in enumerate(match.totals)
        )
        lines.append(
            f"Match to {match.target}, after {counted(len(match.deals), 'deal')}: {totals}."
        )
    return lines


def tell_memory(view: View, voice: Voice) -> list[str]:
    lines = []
    for seat, beliefs in memory(view).items():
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
    title = f"{with_commas(summary(game.rules, None, deck))}: {listed(voice.names)}."
    ending = "Game over." if game.over else "The record ends here."
    scores = tell_scores(view, Match(game.rules, len(game.players)), voice)
    return [title, *(line.text for line in move_log(view, voice)), ending, *scores]


def tell_commands(model: GoFishModel) -> list[str]:
    """Only those that can be used at this table."""
    update = model.update
    playing = bool(update.mine)
    crowd = len(update.seats) > 2
    runs_it = update.is_opener and not update.occasion
    creatures = model.update.deck == "pictures"
    lines = {
        "A creature's name will do for its rank: crab, or bo crabs.": playing and creatures,
        "To ask, type a rank: k, kings or 10.": playing and not crowd,
        "To ask, type a player and a rank: bo k, or ask Bo for kings.": playing and crowd,
        "draw takes a card instead.": playing and update.match.rules.game == "split",
        "hand tells your cards.": playing,
        "score tells the scores. rules tells the rules.": True,
        "hint suggests a move. memory tells what is known of the other hands.": (
            model.may("coach")
        ),
        "After a game, n plays on, and review tells what you missed.": playing,
        "u takes back a move.": model.may("undo"),
        "who tells who is here.": True,
        "sit asks for a seat.": model.may("ask_for_seat"),
        "seat Bo asks for Bo's seat, if you are Bo on another device.": model.may(
            "ask_for_own_seat"
        ),
        "add lets in someone who is waiting.": model.may("add_seat"),
        "pause stops the clock for everyone, or starts it again.": model.may("pause"),
        "cover has a bot play for whoever is away.": model.may("cover"),
        "mute Bo hides what Bo says, until unmute Bo.": bool(
            update.others and update.chat is not None
        ),
        "invite tells how friends can come, and invite Bo asks someone in the lobby.": runs_it,
        "remove Bo sends Bo away from the table.": runs_it,
        "change picks the next game, with play's options: change --game split.": runs_it,
        "start fills the open seats with bots.": model.may("start"),
        "say hello talks to the table.": model.may("say"),
        f"leave goes back to the start, and quit stops. {leaving_note(update)}".strip(): True,
    }
    return [line for line, applies in lines.items() if applies]
