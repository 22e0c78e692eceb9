"""Chat at a table: saying a line, its limits of length and rate, and muting."""

from gofish_tui.text import clean

from ..values.chat import MAX_CHAT_LENGTH
from ..values.errors import Refused
from ..values.identity import public_id
from ..values.link import ChatLine
from .live import Participant
from .state import TableState

MAX_LINES_PER_WINDOW = 5
RATE_WINDOW_SECONDS = 10
_CHAT_LINES_KEPT = 30
_MAX_MUTED_PEOPLE = 20


def say(state: TableState, participant: Participant, text: str, now: float) -> None:
    assert participant.player
    text = clean(text, MAX_CHAT_LENGTH + 1)
    if not text:
        raise Refused("There is nothing to say")
    if len(text) > MAX_CHAT_LENGTH:
        raise Refused(f"Chat is limited to {MAX_CHAT_LENGTH} characters")
    live = state.live
    recent = {
        player: [moment for moment in moments if moment > now - RATE_WINDOW_SECONDS]
        for player, moments in live.spoke_at.items()
        if moments[-1] > now - RATE_WINDOW_SECONDS
    }
    if len(recent.setdefault(participant.player, [])) >= MAX_LINES_PER_WINDOW:
        raise Refused(
            f"Slow down: chat is limited to {MAX_LINES_PER_WINDOW} lines in {RATE_WINDOW_SECONDS} s"
        )
    recent[participant.player].append(now)
    live.spoke_at = recent
    seats = state.seats_of(participant)
    name = state.setup.seats[seats[0]].name if seats else f"{participant.name} (waiting)"
    live.lines_said += 1
    line = ChatLine(live.lines_said, public_id(participant.player), name, text)
    live.chat = (*live.chat[1 - _CHAT_LINES_KEPT :], line)


def note_arrival(state: TableState, player: str) -> None:
    """Hide earlier chat from a newcomer. A returning player keeps the chat that they had."""
    live = state.live
    known = {*state.players, *(each.player for each in live.participants.values())}
    live.said_before = {each: said for each, said in live.said_before.items() if each in known}
    live.said_before.setdefault(player, live.lines_said)


def lines_visible_to(state: TableState, player: str) -> tuple[ChatLine, ...]:
    live = state.live
    said_before = live.said_before.get(player, live.lines_said)
    muted = live.muted.get(player, ())
    return tuple(
        line for line in live.chat if line.number > said_before and line.speaker not in muted
    )


def mute(state: TableState, participant: Participant, person: str, muted: bool) -> None:
    live = state.live
    player = participant.player or ""
    known = {*state.players, *(other.player for other in live.participants.values())}
    others = [each for each in live.muted.get(player, ()) if each != person]
    live.muted = {each: people for each, people in live.muted.items() if each in known}
    live.muted[player] = [*others, person][-_MAX_MUTED_PEOPLE:] if muted else others
