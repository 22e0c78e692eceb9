"""Describes a table in line mode: its players, how to invite friends, and its commands."""

from collections.abc import Sequence
from typing import Any

from gofish_tui.cardplay.phrases import counted
from gofish_tui.model.table import TableModel
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.link import Update
from gofish_tui.words.reports import list_players
from gofish_tui.words.stakes import leaving_note


def tell_players(update: Update) -> str:
    """List the players. With teams, each open seat is listed in its team."""
    has_teams = update.match.rules.team_size > 1
    players = []
    for seat in update.seats:
        note = seat.level or {"away": "away", "covered": "a bot covers"}.get(seat.presence)
        if seat.presence != "open":
            players.append(f"{seat.name} ({note})" if note else seat.name)
        elif has_teams:
            players.append("an open seat")
    if free := len(update.seats) - len(players):
        players.append(counted(free, "open seat"))
    return f"Players: {list_players(players, has_teams=has_teams)}."


def tell_invitation(session: PlayerSession, code: str) -> list[str]:
    ways = {"command": session.join_command(code), "link": session.join_link(code)}
    return [f"Send a friend this {kind}: {way}" for kind, way in ways.items() if way]


def tell_commands(model: TableModel[Any], move_help: Sequence[str]) -> list[str]:
    """Return a line of help for each command that can be used at this table."""
    update = model.update
    playing = bool(update.own_seats)
    runs_it = update.is_opener and not update.occasion
    lines = {
        **dict.fromkeys(move_help, playing),
        "hand tells your cards.": playing,
        "score tells the scores. rules tells the rules.": True,
        "hint suggests a move. memory tells what is known of the other hands.": (
            model.is_allowed("coach")
        ),
        "After a game, n plays on, and review tells what you missed.": playing,
        "u takes back a move.": model.is_allowed("undo"),
        "who tells who is here.": True,
        "sit asks for a seat.": model.is_allowed("ask_for_seat"),
        "seat Bo asks for Bo's seat, if you are Bo on another device.": model.is_allowed(
            "ask_for_own_seat"
        ),
        "add lets in someone who is waiting.": model.is_allowed("add_seat"),
        "pause stops the clock for everyone, or starts it again.": model.is_allowed("pause"),
        "cover has a bot play for whoever is away.": model.is_allowed("cover"),
        "mute Bo hides what Bo says, until unmute Bo.": bool(
            update.others and update.chat is not None
        ),
        "invite tells how friends can come, and invite Bo asks someone in the lobby.": runs_it,
        "remove Bo sends Bo away from the table.": runs_it,
        "change picks the next game, with play's options: change --game split.": runs_it,
        "swap Bo Cy has those two change teams.": runs_it and update.match.rules.team_size > 1,
        "start fills the open seats with bots.": model.is_allowed("start"),
        "say hello talks to the table.": model.is_allowed("say"),
        f"leave goes back to the start, and quit stops. {leaving_note(update)}".strip(): True,
    }
    return [line for line, applies in lines.items() if applies]
