"""Formats Go Fish's cards, ranks and moves for use in sentences."""

from dataclasses import dataclass

from gofish_tui.cardplay.phrases import SUIT_NAMES, SUIT_SIGNS, BaseVoice
from gofish_tui.engine import (
    JOKER,
    Ask,
    Card,
    Fault,
    Move,
    Rank,
    Rules,
    View,
    plural,
    rank_label,
    rank_name,
)
from gofish_tui.tables.values.setup import Deck

from .creatures import CREATURES

_BOOK_NAMES = {2: "pair", 3: "triple", 4: "book"}


def percent_with_article(share: float) -> str:
    """Format a share as a percentage with its article: "a 70%", "an 87%"."""
    whole = round(share * 100)
    return f"{'an' if whole in (8, 11, 18) or 80 <= whole < 90 else 'a'} {whole}%"


def dots_to_commas(text: str) -> str:
    """Replace each "·" separator with a comma, since a screen reader would read the dot aloud."""
    return text.replace(" ·", ",")


def book_name(rules: Rules) -> str:
    return _BOOK_NAMES[rules.book_size]


def card_label(card: Card) -> str:
    return "a joker" if card[0] == JOKER else rank_label(card[0]) + SUIT_SIGNS[card[1]]


def card_name(card: Card) -> str:
    return "a joker" if card[0] == JOKER else f"the {rank_name(card[0])} of {SUIT_NAMES[card[1]]}"


@dataclass(frozen=True)
class Voice(BaseVoice):
    deck: Deck = "standard"

    def label(self, rank: Rank) -> str:
        """Return the rank's shortest name: "K", or a creature's name in the picture deck."""
        return CREATURES[rank].name if self.deck == "pictures" else rank_label(rank)

    def singular(self, rank: Rank) -> str:
        return CREATURES[rank].name if self.deck == "pictures" else rank_name(rank)

    def plural(self, rank: Rank) -> str:
        return CREATURES[rank].plural if self.deck == "pictures" else plural(rank)

    def card(self, card: Card) -> str:
        if self.deck == "pictures":
            name = self.singular(card[0])
            return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"
        return card_name(card) if self.spoken else card_label(card)

    def move(self, move: Move) -> str:
        if isinstance(move, Ask):
            return f"ask {self.object_name(move.target)} for {self.plural(move.rank)}"
        return "draw a card"

    def rank_refusal(self, view: View, rank: Rank) -> str:
        """Return why the player cannot ask anyone for this rank, or "" if they can."""
        trial = Ask(view.opponents[0], rank)
        fault = view.fault(trial)
        return self.refusal(fault, trial) if fault in (Fault.NOT_HELD, Fault.DEAD_RANK) else ""

    def refusal(self, fault: Fault, move: Move) -> str:
        if fault is Fault.NO_STOCK:
            return "The pond is empty, so you must ask"
        if fault is Fault.NO_CHOICE_OF_DRAW:
            return "In this game you draw only after a miss"
        if isinstance(move, Ask):
            match fault:
                case Fault.NOT_HELD:
                    return f"You hold no {self.plural(move.rank)}"
                case Fault.DEAD_RANK:
                    return f"The {self.plural(move.rank)} are laid, so yours is a dead card"
                case Fault.EMPTY_HAND:
                    return f"{self.subject(move.target)} has no cards"
                case Fault.SELF:
                    return "You cannot ask yourself"
        return fault.explain(self.you, move).capitalize()
