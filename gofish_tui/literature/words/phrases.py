"""Formats Literature's cards, sets, seats and teams for use in sentences."""

from collections.abc import Sequence

from gofish_tui.cardplay.cards import JOKER, rank_label, rank_name
from gofish_tui.cardplay.phrases import SUIT_NAMES, SUIT_SIGNS, BaseVoice, listed
from gofish_tui.literature.engine import (
    Ask,
    Card,
    CardSet,
    Claim,
    Fault,
    Move,
    Pass,
    View,
    cards_of,
    set_of,
    team_of,
)

_JOKER_NAMES = {"*R": "red joker", "*B": "black joker"}
_EIGHTS_AND_JOKERS_SET: CardSet = "8C"


def card_label(card: Card) -> str:
    """Return the card as a screen prints it: "10♠", "red joker"."""
    return _JOKER_NAMES[card] if card[0] == JOKER else rank_label(card[0]) + SUIT_SIGNS[card[1]]


def card_name(card: Card) -> str:
    """Return the card's name in words: "ten of spades", "red joker"."""
    if card[0] == JOKER:
        return _JOKER_NAMES[card]
    return f"{rank_name(card[0])} of {SUIT_NAMES[card[1]]}"


def set_name(card_set: CardSet) -> str:
    """Return the set's name, which is always plural: "low spades", "eights and jokers"."""
    if card_set == _EIGHTS_AND_JOKERS_SET:
        return "eights and jokers"
    return f"{'low' if card_set[0] == '2' else 'high'} {SUIT_NAMES[card_set[1]]}"


def set_label(card_set: CardSet) -> str:
    """Return a label of at most six characters: "Low ♠", "High ♥", "Eights"."""
    if card_set == _EIGHTS_AND_JOKERS_SET:
        return "Eights"
    return f"{'Low' if card_set[0] == '2' else 'High'} {SUIT_SIGNS[card_set[1]]}"


def capitalise_first(text: str) -> str:
    """Capitalise the first letter. Do not use this on text that starts with a player's name."""
    return text[:1].upper() + text[1:]


class Voice(BaseVoice):
    """Extends ``BaseVoice`` to phrase teams, and Literature's cards and moves."""

    def list_names(self, seats: Sequence[int], joint: str = "and") -> str:
        return listed([self.object_name(seat) for seat in seats], joint)

    def team(self, seat: int, *, capital: bool = False) -> str:
        """Name this seat's team: "your team" or "the other team".

        For a watcher, name it after its first player, as in "Ann's team".
        """
        if self.you is None:
            return f"{self.names[team_of(seat)[0]]}'s team"
        team = "your team" if self.you in team_of(seat) else "the other team"
        return capitalise_first(team) if capital else team

    def card(self, card: Card) -> str:
        if self.spoken or card[0] == JOKER:
            return f"the {card_name(card)}"
        return card_label(card)

    def cards(self, cards: Sequence[Card], joint: str = "and") -> str:
        """List cards. In words, a shared suit is named once: "the two and five of clubs"."""
        suits = {card[1] for card in cards}
        if self.spoken and len(suits) == 1 and cards[0][0] != JOKER:
            ranks = listed([rank_name(card[0]) for card in cards], joint)
            return f"the {ranks} of {SUIT_NAMES[cards[0][1]]}"
        return listed([self.card(card) for card in cards], joint)

    def describe_holders(self, card_set: CardSet, holders: Sequence[int]) -> str:
        """Say who has each card of a set: "2♠ and 3♠ with you; 4♠, 5♠, 6♠ and 7♠ with Ann"."""
        hands: dict[int, list[Card]] = {}
        for card, holder in zip(cards_of(card_set), holders, strict=True):
            hands.setdefault(holder, []).append(card)
        if len(hands) == 1:
            return f"all six with {self.object_name(holders[0])}"
        return "; ".join(
            f"{self.cards(cards)} with {self.object_name(holder)}"
            for holder, cards in hands.items()
        )

    def announce_winners(self, seats: Sequence[int], prize: str = "") -> str:
        if self.you in seats:
            return f"Your team wins {prize}".strip() + "!"
        return f"{self.list_names(seats)} win {prize}".strip() + "!"

    def score(self, scores: Sequence[int]) -> str:
        """Say which team leads, and by how many sets."""
        own = self.you or 0
        other = (own + 1) % len(scores)
        if scores[own] == scores[other]:
            return f"The teams are level at {scores[own]} each."
        leader = max(own, other, key=scores.__getitem__)
        return f"{self.team(leader, capital=True)} leads {max(scores)} to {min(scores)}."

    def move(self, move: Move) -> str:
        match move:
            case Ask(target, card):
                return f"ask {self.object_name(target)} for {self.card(card)}"
            case Claim(card_set):
                return f"claim the {set_name(card_set)}"
            case Pass(target):
                return f"pass to {self.object_name(target)}"

    def refusal(self, view: View, move: Move) -> str:
        """Return why the move would be illegal on the seat's turn, or "" if it is legal."""
        fault = view.fault(move)
        match fault, move:
            case None, _:
                return ""
            case Fault.MUST_PASS, _:
                return "You have no cards, so pass the turn to a teammate"
            case Fault.CANNOT_PASS, _:
                return "You can pass only when a claim leaves you with no cards"
            case Fault.SET_GONE, Ask(_, card):
                return f"The {set_name(set_of(card))} have been claimed"
            case Fault.SET_GONE, Claim(card_set):
                return f"The {set_name(card_set)} have been claimed"
            case Fault.SELF, _:
                return "You cannot ask yourself"
            case Fault.ASKED_TEAMMATE, Ask(target):
                return f"{self.names[target]} is on your team: ask an opponent"
            case Fault.NAMED_OPPONENT, Pass():
                return "You can pass only to a teammate"
            case Fault.NAMED_OPPONENT, _:
                return "A claim can name only your own team"
            case Fault.CARD_HELD, Ask(_, card):
                return f"You hold {self.card(card)} yourself"
            case Fault.SET_NOT_HELD, Ask(_, card):
                return f"You hold none of the {set_name(set_of(card))}, so you cannot ask for one"
            case Fault.EMPTY_HAND, _:
                named = move.holders if isinstance(move, Claim) else (move.target,)
                empty = next(seat for seat in named if not view.hand_sizes[seat])
                return f"{self.subject_and_verb(empty, 'have', 'has')} no cards"
        assert fault is not None
        return capitalise_first(fault.explain(view.seat, move))
