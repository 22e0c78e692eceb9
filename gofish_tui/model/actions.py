"""Decides which actions a player may take now, and gives the reason for a refusal.

The table's update already lists the requests that it would refuse. This module adds what only a
front end knows: whose hand is shown, and whether all the moves so far have been shown.
"""

from typing import Literal, TypeAlias, get_args

from gofish_tui.tables.values.link import Request, Update

#: In the ``pacing`` phase, the front end is still showing moves that have been made. In the
#: ``cover`` phase, every hand is hidden while a shared keyboard goes to the next player.
Phase: TypeAlias = Literal["waiting", "pacing", "cover", "turn", "others", "result"]
#: The ``pick`` action selects a move without playing it, and the ``move`` action plays one.
Action: TypeAlias = Literal[Request, "pick", "move", "lift_cover", "replay", "review"]
ACTIONS: tuple[Action, ...] = get_args(Action)

NOT_DEALT_MESSAGE = "The cards have not been dealt yet"
_DEAL_NOT_OVER = "This deal is not over"
#: These actions wait until the last moves have been shown, so as not to spoil the result.
_ACTIONS_BETWEEN_DEALS: tuple[Action, ...] = ("next_deal", "change_setup", "replay", "review")


def why_not(action: Action, update: Update, phase: Phase, viewer: int | None) -> str:
    """Return why the action is not allowed now, or "" if it is allowed."""
    if phase == "pacing" and action in _ACTIONS_BETWEEN_DEALS:
        return _DEAL_NOT_OVER
    match action:
        case "pick":
            return _why_no_hand_is_shown(update, phase, viewer)
        case "move":
            return _why_no_hand_is_shown(update, phase, viewer) or _why_not_own_turn(update, phase)
        case "coach":
            return update.refusals.get(action) or _why_no_hand_is_shown(update, phase, viewer)
        case "lift_cover":
            return "" if phase == "cover" else "Nobody is waiting for the keyboard"
        case "replay":
            return "" if update.record else "The replay is for players, when the deal is over"
        case "review":
            played = update.record and update.own_seats
            return "" if played else "The review is for players, when the deal is over"
    return update.refusals.get(action, "")


def _why_no_hand_is_shown(update: Update, phase: Phase, viewer: int | None) -> str:
    if phase == "waiting":
        return NOT_DEALT_MESSAGE
    if not update.own_seats:
        return "You are watching, and cannot move"
    if phase == "result":
        return "This deal is over"
    return "Pass the keyboard first" if viewer is None else ""


def _why_not_own_turn(update: Update, phase: Phase) -> str:
    turn = update.views[None].turn
    if phase == "turn":
        return ""
    if phase == "pacing" or turn is None:
        return "Not yet: the last move is still being shown"
    return f"Not yet: {update.seats[turn].name} is to move"
