"""Tips for a first game of Literature, for someone who knows only Go Fish."""

from gofish_tui.cardplay.phrases import listed
from gofish_tui.literature.deduction import deduce, sure_claims
from gofish_tui.literature.engine import Claimed, View, cards_of

from .phrases import set_label, set_name

#: The longest that a tip may be, so that it fits on one line of the narrowest screen.
TIP_WIDTH = 48

#: The rules in brief. They are shown one after another while the other players move.
_TIPS_WHILE_WATCHING = (
    "Two teams of three. Five sets win the game.",
    "A set is 2 to 7, or 9 to ace, of one suit.",
    "The four 8s and two jokers are a set too.",
    "Your teammates' cards count towards a set.",
    "Claim a set when your team has all six.",
    "Whoever asks has another card of that set.",
)
_EVENTS_PER_TIP = 2
OUT_OF_CARDS = "You are out of cards. Your team plays on."

#: The introduction in line mode, which has no place for a tip at each move.
LINE_MODE_TIPS = (
    "Ask for one card that you lack, of a set that you hold, as in bo ks for the king of spades.",
    "When your team has all six of a set, claim it. Type rules for more.",
)

#: One tip for each of the player's first moves, in order.
TIPS = (
    "Ask an opponent for a card missing from a set.",
    "Your teammates' cards count too. Five sets win.",
    "To win a set, claim: say who has each card.",
    "A hit: go again. A miss: it is their turn.",
    "You need one card of a set to ask in it.",
    "A set is 2 to 7, 9 to ace, or the 8s and jokers.",
    "A wrong claim gives the other team the set.",
    "Note who takes a card. You may take it back.",
)


def watching_tip(view: View) -> str:
    """Return the rule to show while the others move. It changes every few moves."""
    return _TIPS_WHILE_WATCHING[len(view.history) // _EVENTS_PER_TIP % len(_TIPS_WHILE_WATCHING)]


def describe_claims_since_last_move(view: View) -> str:
    """Say which sets have been won since this seat last moved, or return "" if none has."""
    own_moves = [
        at for at, seat in zip(view.decisions, view.movers, strict=True) if seat == view.seat
    ]
    since = view.history[own_moves[-1] + 1 if own_moves else 0 :]
    claims = [each for each in since if isinstance(each, Claimed)]
    sides = []
    for side, is_ours in (("your team", True), ("they", False)):
        won = [set_label(each.card_set) for each in claims if (view.seat in each.won_by) == is_ours]
        sides += [f"{side} won {listed(won)}"] if won else []
    return f"Meanwhile {', and '.join(sides)}." if sides else ""


def tip_for_position(view: View, *, may_coach: bool) -> str | None:
    """Return a tip specific to this position, or None.

    It is shown instead of the next one in ``TIPS``. Tips that depend on remembering earlier asks
    are given only if ``may_coach`` is true.
    """
    if view.seat is None or view.seat != view.turn:
        return None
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
