"""Writes the move log for Go Fish: one entry for each move, with its outcome."""

from collections.abc import Sequence

from gofish_tui.cardplay.log import LogLine, ShortAsk, Tone
from gofish_tui.cardplay.phrases import listed, number_in_words
from gofish_tui.engine import (
    RANKS,
    Asked,
    Booked,
    Card,
    Dealt,
    DrawRound,
    Drew,
    EarnedAnotherAsk,
    Ended,
    Event,
    PassedOver,
    Showed,
    TurnBegan,
    View,
    cutter,
)

from .phrases import Voice, book_name

_BONUS_NAMES = {"joker": "Joker bonus", "repeat": "All four"}


def move_log(view: View, voice: Voice, draw: Sequence[DrawRound] = ()) -> list[LogLine]:
    return MoveLog(view, voice, draw).catch_up(view)


class MoveLog:
    """Builds the log from one seat's view, adding entries as the deal goes on."""

    def __init__(self, view: View, voice: Voice, draw: Sequence[DrawRound] = ()) -> None:
        self.lines: list[LogLine] = []
        self._rules = view.rules
        self._seat = view.seat
        self._voice = voice
        self._player_count = len(view.players)
        self._stock = len(view.rules.deck)
        #: The latest ask, until its outcome has been logged.
        self._pending_ask: Asked | None = None
        #: The seat that the last entry is about.
        self._last_entry_seat: int | None = None
        #: ``events_logged`` counts the events logged so far, and ``_cards_gained`` counts the cards
        #: that this seat gained in them.
        self.events_logged = 0
        self._cards_gained = 0
        if draw:
            seat, card = min(draw[-1], key=lambda drawn: RANKS.index(drawn[1][0]))
            self._begin_entry(
                -1, f"Lowest card deals: {voice.object_name(seat)}, with {voice.card(card)}."
            )

    def catch_up(self, view: View) -> list[LogLine]:
        for event in view.history[self.events_logged :]:
            gain = view.cards_gained_in(event)
            self._log_event(
                self.events_logged,
                event,
                view.gained[self._cards_gained : self._cards_gained + gain],
            )
            self.events_logged += 1
            self._cards_gained += gain
        return self.lines

    def _begin_entry(
        self,
        index: int,
        text: str,
        tone: Tone = "plain",
        *,
        subject: int | None = None,
        mover: int | None = None,
        brief: ShortAsk | None = None,
    ) -> None:
        self.lines.append(LogLine(index, mover, ((text, tone),), brief))
        self._last_entry_seat = subject

    def _add_to_entry(
        self, text: str, tone: Tone = "plain", *, in_place_of_last: bool = False
    ) -> None:
        """Append text to the latest entry."""
        line = self.lines[-1]
        parts = line.parts[:-1] if in_place_of_last else line.parts
        self.lines[-1] = line._replace(parts=(*parts, (f" {text}", tone)))

    def _log_event(self, index: int, event: Event, gained: Sequence[Card]) -> None:
        voice = self._voice
        match event:
            case Dealt(dealer, each):
                self._stock -= each * self._player_count
                cuts = f"{voice.object_name(cutter(dealer, self._player_count))} cut"
                self._begin_entry(
                    index, f"{voice.subject(dealer)} dealt {number_in_words(each)} each; {cuts}."
                )
            case Asked():
                self._log_ask(index, event)
            case Drew():
                self._log_draw(index, event, gained)
            case Showed(seat, card):
                caught = f"Caught {voice.card(card)}!"
                self._add_to_entry(caught, "score", in_place_of_last=seat == self._seat)
            case Booked():
                self._log_book(index, event)
            case EarnedAnotherAsk(seat) if self._pending_ask:
                self._log_ask_outcome("Go again." if seat == voice.you else "Goes again.", "aside")
            case TurnBegan():
                self._log_ask_outcome("" if self._rules.ask_or_draw else "Turn over.", "spoken")
            case PassedOver(_, "refilled"):
                self._add_to_entry("That ends the turn.", "aside")
            case PassedOver(seat, reason):
                has = voice.subject_and_verb(seat, "have", "has")
                why = reason.replace("dead", "only dead")
                self._begin_entry(index, f"{has} {why}, so the turn passes.")
            case Ended(winners):
                self._begin_entry(index, voice.announce_winners(winners), "score")

    def _log_ask(self, index: int, ask: Asked) -> None:
        voice = self._voice
        self._pending_ask = ask
        who = voice.subject(ask.seat)
        whom = voice.object_name(ask.target)
        asked = f"{who} asked {whom} for {voice.plural(ask.rank)}"
        says_count = ask.got or self._rules.ask_or_draw
        self._begin_entry(
            index,
            f"{asked} and got {number_in_words(ask.got)}." if says_count else f"{asked}.",
            subject=ask.seat,
            mover=ask.seat,
            brief=ShortAsk(ask.target, voice.label(ask.rank), hit=ask.got > 0),
        )
        if not says_count:
            self._add_to_entry("Go fish!" if self._stock else "No luck.", "miss")

    def _log_draw(self, index: int, drew: Drew, gained: Sequence[Card]) -> None:
        voice = self._voice
        who = self._voice.subject(drew.seat)
        self._stock -= drew.count
        cards = listed([voice.card(card) for card in gained])
        if drew.reason == "choice":
            self._begin_entry(
                index, f"{who} drew {cards or 'a card'}.", subject=drew.seat, mover=drew.seat
            )
        elif drew.reason == "refill":
            what = cards or number_in_words(drew.count)
            self._begin_entry(index, f"{who} ran out of cards and drew {what}.", subject=drew.seat)
        elif gained:
            wanted = self._pending_ask is not None and gained[0][0] == self._pending_ask.rank
            why = ", but no book" if self._rules.lucky_draw == "book" else ", but no second go"
            self._add_to_entry(f"Drew {cards}{why if wanted else ''}.")

    def _log_book(self, index: int, book: Booked) -> None:
        what = f"{book_name(self._rules)} of {self._voice.plural(book.rank)}"
        bonus = f" {_BONUS_NAMES[book.bonus]}: {book.points} points." if book.bonus else ""
        if self._last_entry_seat == book.seat:
            parts = self.lines[-1].parts
            # Mention the card that was drawn, so that the book does not seem to come from nowhere.
            if parts[-1][1] == "miss":
                self._add_to_entry("Drew a card.")
            only_books = parts[0][1] == "score"
            self._add_to_entry(
                f"And a {what}.{bonus}" if only_books else f"{what.capitalize()}!{bonus}", "score"
            )
        else:
            laid = f"{self._voice.subject(book.seat)} laid a {what}."
            self._begin_entry(index, laid + bonus, "score", subject=book.seat)

    def _log_ask_outcome(self, outcome: str, tone: Tone) -> None:
        if self._pending_ask and outcome:
            # Only the last log entry can be extended. If that entry is the ask, add the whole
            # outcome. If it instead reports that an empty hand was refilled, add only who goes
            # again.
            if self.lines[-1].brief:
                self._add_to_entry(outcome, tone)
            elif "again" in outcome:
                self._add_to_entry(
                    f"{self._voice.subject_and_verb(self._pending_ask.seat, 'go', 'goes')} again.",
                    "aside",
                )
        self._pending_ask = None
        self._last_entry_seat = None
