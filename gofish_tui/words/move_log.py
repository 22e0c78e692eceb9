"""The running account of play: one entry for each move, saying why the turn went on or ended."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from gofish_tui.engine import (
    RANKS,
    Asked,
    Booked,
    Card,
    Dealt,
    DrawRound,
    Drew,
    Ended,
    Event,
    PassedOver,
    Showed,
    TurnBegan,
    View,
    WentOn,
    cutter,
)

from .phrases import Voice, book_name, listed, number

Tone: TypeAlias = Literal["plain", "fish", "book", "aside"]

TURN_OVER = "Turn over."
_BONUSES = {"joker": "Joker bonus", "repeat": "All four"}


class LogLine(NamedTuple):
    #: Where in the history it begins. The draw for dealer comes before that, at -1.
    start: int
    #: Who decided on it; None for what the rules forced.
    mover: int | None
    parts: list[tuple[str, Tone]]

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.parts)

    def add(self, text: str, tone: Tone = "plain") -> None:
        self.parts.append((f" {text}" if self.parts else text, tone))


def move_log(view: View, voice: Voice, draw: Sequence[DrawRound] = ()) -> list[LogLine]:
    return MoveLog(view, voice, draw).follow(view)


def since_last_move(lines: Sequence[LogLine], seat: int | None) -> int:
    """Where the news begins for a seat: at its own last move, since what came of that is news."""
    moves = [index for index, line in enumerate(lines) if line.mover == seat]
    return moves[-1] if moves and seat is not None else 0


class MoveLog:
    """Keeps up with one seat's view of a deal as it grows."""

    def __init__(self, view: View, voice: Voice, draw: Sequence[DrawRound] = ()) -> None:
        self.lines: list[LogLine] = []
        self._rules = view.rules
        self._seat = view.seat
        self._voice = voice
        self._count = len(view.players)
        self._stock = len(view.rules.deck)
        #: The ask whose outcome is still being told, and its entry.
        self._ask: tuple[Asked, LogLine] | None = None
        #: Whose cards the last entry is about.
        self._subject: int | None = None
        #: How many events have been told, and how many cards they brought this seat.
        self.told = self._taken = 0
        if draw:
            seat, card = min(draw[-1], key=lambda drawn: RANKS.index(drawn[1][0]))
            self._begin(-1).add(
                f"Lowest card deals: {voice.object(seat)}, with {voice.card(card)}."
            )

    def follow(self, view: View) -> list[LogLine]:
        for event in view.history[self.told :]:
            gain = view.gain(event)
            self._tell(self.told, event, view.gained[self._taken : self._taken + gain])
            self.told += 1
            self._taken += gain
        return self.lines

    def _begin(self, index: int, subject: int | None = None, mover: int | None = None) -> LogLine:
        self.lines.append(LogLine(index, mover, []))
        self._subject = subject
        return self.lines[-1]

    def _tell(self, index: int, event: Event, gained: Sequence[Card]) -> None:
        voice = self._voice
        match event:
            case Dealt(dealer, each):
                self._stock -= each * self._count
                cuts = f"{voice.object(cutter(dealer, self._count))} cut"
                self._begin(index).add(
                    f"{voice.subject(dealer)} dealt {number(each)} each; {cuts}."
                )
            case Asked():
                self._asked(index, event)
            case Drew():
                self._drew(index, event, gained)
            case Showed(seat, card):
                if seat == self._seat:
                    self.lines[-1].parts.pop()
                self.lines[-1].add(f"Caught {voice.card(card)}!", "book")
            case Booked():
                self._booked(index, event)
            case WentOn(seat) if self._ask:
                self._close_ask("Go again." if seat == voice.you else "Goes again.")
            case TurnBegan():
                self._close_ask("" if self._rules.ask_or_draw else TURN_OVER)
            case PassedOver(_, "refilled"):
                self.lines[-1].add("That ends the turn.", "aside")
            case PassedOver(seat, reason):
                has = voice.does(seat, "have", "has")
                why = reason.replace("dead", "only dead")
                self._begin(index).add(f"{has} {why}, so the turn passes.")
            case Ended(winners):
                self._begin(index).add(voice.winners(winners), "book")

    def _asked(self, index: int, ask: Asked) -> None:
        voice = self._voice
        line = self._begin(index, ask.seat, ask.seat)
        self._ask = ask, line
        who = voice.subject(ask.seat)
        whom = voice.object(ask.target)
        asked = f"{who} asked {whom} for {voice.plural(ask.rank)}"
        if ask.got or self._rules.ask_or_draw:
            line.add(f"{asked} and got {number(ask.got)}.")
        else:
            line.add(f"{asked}.")
            line.add("Go fish!" if self._stock else "No luck.", "fish")

    def _drew(self, index: int, drew: Drew, gained: Sequence[Card]) -> None:
        voice = self._voice
        who = self._voice.subject(drew.seat)
        self._stock -= drew.count
        cards = listed([voice.card(card) for card in gained])
        if drew.reason == "choice":
            self._begin(index, drew.seat, drew.seat).add(f"{who} drew {cards or 'a card'}.")
        elif drew.reason == "refill":
            what = cards or number(drew.count)
            self._begin(index, drew.seat).add(f"{who} ran out of cards and drew {what}.")
        elif gained:
            wanted = self._ask is not None and gained[0][0] == self._ask[0].rank
            why = ", but no book" if self._rules.lucky_draw == "book" else ", but no second go"
            self.lines[-1].add(f"Drew {cards}{why if wanted else ''}.")

    def _booked(self, index: int, book: Booked) -> None:
        what = f"{book_name(self._rules)} of {self._voice.plural(book.rank)}"
        bonus = f" {_BONUSES[book.bonus]}: {book.points} points." if book.bonus else ""
        if self._subject == book.seat:
            line = self.lines[-1]
            if line.parts[-1][1] == "fish":  # the card is hidden, but its book needs a cause
                line.add("Drew a card.")
            only_books = line.parts[0][1] == "book"
            line.add(
                f"And a {what}.{bonus}" if only_books else f"{what.capitalize()}!{bonus}", "book"
            )
        else:
            laid = f"{self._voice.subject(book.seat)} laid a {what}."
            self._begin(index, book.seat).add(laid + bonus, "book")

    def _close_ask(self, outcome: str) -> None:
        if self._ask and outcome:
            # Refills may have come between. The outcome goes last, so entries only ever grow.
            ask, line = self._ask
            if line is self.lines[-1]:
                line.add(outcome, "aside")
            elif "again" in outcome:
                self.lines[-1].add(f"{self._voice.does(ask.seat, 'go', 'goes')} again.", "aside")
        self._ask = self._subject = None
