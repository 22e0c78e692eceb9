"""Tips for a first game of Literature, for someone who knows only Go Fish."""

from gofish_tui.literature.deduction import deduce, sure_claims
from gofish_tui.literature.engine import View, cards_of

from .phrases import set_name

#: The longest that a tip may be, so that it fits on one line of the narrowest screen.
TIP_WIDTH = 48

#: The tip that is shown until the player's first move.
OPENING_TIP = "Two teams. Watch who asks for which card."

#: The introduction in line mode, which has no place for a tip at each move.
LINE_MODE_TIPS = (
    "Ask for one card that you lack, of a set that you hold, as in bo ks for the king of spades.",
    "When your team has all six of a set, claim it. Type rules for more.",
)

#: One tip for each of the player's first moves, in order.
TIPS = (
    "Ask an opponent for a card missing from a set.",
    "A hit: go again. A miss: it is their turn.",
    "A set is six cards: 2 to 7, 9 to ace, or the 8s.",
    "Your teammates' cards count too. Five sets win.",
    "Whoever asks has another card of that set.",
    "To win a set, claim: say who has each card.",
    "A wrong claim gives the other team the set.",
    "Note who takes a card. You may take it back.",
)


def timely_tip(view: View, *, may_coach: bool) -> str | None:
    """Return a tip for this very position, to show in place of the next of ``TIPS``, or None.

    Tips that depend on remembering earlier asks are given only with ``may_coach``.
    """
    if view.seat is None or view.over or not view.history:
        return None
    if view.seat != view.turn:
        return None if view.hand else "You are out of cards. Your team plays on."
    if not view.hand:
        return "You are out of cards. Pick a teammate to go on."
    for card_set in view.held_sets:
        if set(cards_of(card_set)) <= set(view.hand):
            return f"You hold all the {set_name(card_set)}. Claim them!"
    if may_coach:
        knowledge = deduce(view)
        if claims := sure_claims(knowledge):
            return f"Your team has the {set_name(claims[0].card_set)}. Claim!"
    if not view.askable_seats:
        return "No opponent has cards. Claim what is left."
    return None
