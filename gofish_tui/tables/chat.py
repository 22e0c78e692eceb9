"""Table talk, limited in length and rate, and muting."""

from gofish_tui.text import clean

from .company import Guest
from .errors import Refused
from .identity import handle
from .link import ChatLine
from .table_state import TableState

MAX_CHAT = 120
MAX_LINES, PER_SECONDS = 5, 10
_KEPT = 30
_MAX_MUTED = 20

QUICK_PHRASES = ("Hello!", "Nice catch!", "So close!", "One moment.", "Good game!", "Rematch?")
NO_CHAT = "There is no chat at this table"
WATCHERS_ARE_SILENT = "Watchers can read the chat, but not write, so that nobody can be tipped off"


def say(state: TableState, guest: Guest, text: str, now: float) -> None:
    if guest.watching or guest.player is None:
        raise Refused(WATCHERS_ARE_SILENT)
    text = clean(text, MAX_CHAT + 1)
    if not text:
        raise Refused("There is nothing to say")
    if len(text) > MAX_CHAT:
        raise Refused(f"Chat is limited to {MAX_CHAT} characters")
    company = state.company
    recent = {
        player: [moment for moment in moments if moment > now - PER_SECONDS]
        for player, moments in company.spoke_at.items()
        if moments[-1] > now - PER_SECONDS
    }
    if len(recent.setdefault(guest.player, [])) >= MAX_LINES:
        raise Refused(f"Slow down: chat is limited to {MAX_LINES} lines in {PER_SECONDS} s")
    recent[guest.player].append(now)
    company.spoke_at = recent
    seats = state.seats_of(guest)
    name = state.setup.seats[seats[0]].name if seats else f"{guest.name} (waiting)"
    number = company.chat[-1].number + 1 if company.chat else 1
    company.chat = (*company.chat[1 - _KEPT :], ChatLine(number, handle(guest.player), name, text))


def mute(state: TableState, guest: Guest, person: str, muted: bool) -> None:
    company, player = state.company, guest.player or ""
    known = {*state.players, *(other.player for other in company.guests.values())}
    others = [each for each in company.muted.get(player, ()) if each != person]
    company.muted = {each: people for each, people in company.muted.items() if each in known}
    company.muted[player] = [*others, person][-_MAX_MUTED:] if muted else others
