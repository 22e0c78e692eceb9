"""Decides which requests each participant may make, and gives the reason for a refusal.

The table enforces these rules and sends each connection its refusals, so no front end repeats them.
"""

from collections.abc import Callable, Mapping

from ..values.chat import NO_CHAT_MESSAGE, WATCHERS_CANNOT_CHAT
from ..values.link import Request
from . import latecomers, lineup
from .attendance import SeatState
from .live import Participant
from .state import TableState

_OPENER_ONLY = "Only the player who opened the table can {}"
_NOT_SEATED = "You are watching, and have no hand"
_DEAL_IS_OVER = "This deal is over"
_NO_SEAT_TO_WAIT_FOR = "There is no seat to wait for at this table"


def why_not(request: Request, state: TableState, who: Participant) -> str:
    """Return why this participant may not make the request, or "" if they may."""
    return _CHECK_BY_REQUEST[request](state, who)


def refusals(state: TableState, who: Participant) -> dict[Request, str]:
    return {
        request: why for request, rule in _CHECK_BY_REQUEST.items() if (why := rule(state, who))
    }


def _why_not_start(state: TableState, who: Participant) -> str:
    if state.game:
        return "The cards have already been dealt"
    return "" if lineup.is_in_charge(state, who) else _OPENER_ONLY.format("start it")


def _why_not_next_deal(state: TableState, who: Participant) -> str:
    if not (state.game and state.game.over):
        return "This deal is not over"
    return "Only players can ask for another deal" if who.watching and state.setup.humans else ""


def _why_not_undo(state: TableState, who: Participant) -> str:
    if state.setup.is_daily:
        return "A move cannot be taken back in the daily deal"
    if state.code:
        return "A move cannot be taken back in a game on a server"
    if not state.setup.humans:
        return _NOT_SEATED
    return "" if state.in_deal else f"{_DEAL_IS_OVER}, and its result is in the score log"


def _why_not_coach(state: TableState, who: Participant) -> str:
    if not (state.setup.coach_allowed and state.seats_of(who)):
        return (
            f"The coach is off {'in the daily deal' if state.setup.is_daily else 'at this table'}"
        )
    if state.game is None:
        return "The cards have not been dealt yet"
    return "" if state.in_deal else _DEAL_IS_OVER


def _why_not_change_setup(state: TableState, who: Participant) -> str:
    if state.code is None or state.setup.occasion:
        return "For another game, leave this table and start a new one"
    if not lineup.is_opener(state, who):
        return _OPENER_ONLY.format("change the game")
    return "The game can be changed once this one is over" if state.unfinished else ""


def _why_not_add_seat(state: TableState, who: Participant) -> str:
    request = latecomers.seat_request_for(state, who)
    if request is None:
        is_for_another = lineup.waiting_for_seat(state) and not lineup.is_in_charge(state, who)
        return _OPENER_ONLY.format("add a seat") if is_for_another else "Nobody needs a seat"
    if request.effect_if_granted != "next game":
        return ""
    if state.setup.target and state.unfinished:
        return "A seat can be added once this match is over"
    return "" if lineup.with_another_seat(state) else "This game has no room for another player"


def _why_not_ask_for_seat(state: TableState, who: Participant) -> str:
    playing = (each.player for each in state.live.participants.values() if not each.watching)
    if state.code and (who.player in state.players or who.player in playing):
        return "You already have a seat here, or are waiting for one"
    return "" if latecomers.takes_latecomers(state) else _NO_SEAT_TO_WAIT_FOR


def _why_not_ask_for_own_seat(state: TableState, who: Participant) -> str:
    if who.player is None or state.seat_of(who.player) is not None:
        return "You already have a seat here"
    return "" if latecomers.takes_latecomers(state) else _NO_SEAT_TO_WAIT_FOR


def _why_not_pause(state: TableState, who: Participant) -> str:
    if not state.seats_of(who):
        return _NOT_SEATED
    if state.paused_by:
        return ""
    if state.code is None or len(state.players) < 2 or state.game is None:
        return "No clock is running, so there is no need to pause"
    return "Only a private table can be paused" if state.public else ""


def _why_not_let_bots_play(state: TableState, who: Participant) -> str:
    if not (state.game and any(each.state is SeatState.AWAY for _, each in state.people())):
        return "Nobody is away"
    if state.public or not lineup.is_in_charge(state, who):
        return "Only the opener of a private table can have a bot cover"
    return "The game is paused" if state.paused_by else ""


def _why_not_say(state: TableState, who: Participant) -> str:
    if who.player is None:
        return NO_CHAT_MESSAGE
    return WATCHERS_CANNOT_CHAT if who.watching else ""


def _why_not_remove(state: TableState, who: Participant) -> str:
    return "" if lineup.is_opener(state, who) else _OPENER_ONLY.format("remove someone")


def _why_not_invite(state: TableState, who: Participant) -> str:
    if not lineup.is_opener(state, who):
        return _OPENER_ONLY.format("invite someone")
    return "" if lineup.free_seats(state) else "There is no free seat to invite them to"


_CHECK_BY_REQUEST: Mapping[Request, Callable[[TableState, Participant], str]] = {
    "start": _why_not_start,
    "next_deal": _why_not_next_deal,
    "undo": _why_not_undo,
    "coach": _why_not_coach,
    "change_setup": _why_not_change_setup,
    "add_seat": _why_not_add_seat,
    "ask_for_seat": _why_not_ask_for_seat,
    "ask_for_own_seat": _why_not_ask_for_own_seat,
    "pause": _why_not_pause,
    "cover": _why_not_let_bots_play,
    "say": _why_not_say,
    "remove": _why_not_remove,
    "invite": _why_not_invite,
}
