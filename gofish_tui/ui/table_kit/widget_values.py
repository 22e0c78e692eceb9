"""Builds the data for the widgets that all games share, from the table's model."""

from collections.abc import Sequence
from typing import Any

from gofish_tui.cardplay.log import last_move_index
from gofish_tui.model.table import TableModel

from .cover import Handover
from .waiting_room import Invitation, Seating


def seating_of(model: TableModel[Any]) -> Seating:
    update = model.update
    return Seating(update.seats, update.own_seats, has_teams=update.match.rules.team_size > 1)


def invitation_of(model: TableModel[Any]) -> Invitation:
    code = model.update.code or ""
    return Invitation(
        code=code,
        public=model.update.public,
        link=model.session.join_link(code),
        ssh_command=model.session.join_command(code),
        tunnel_is_up=model.session.tunnel_is_up,
    )


def invitation_text(model: TableModel[Any], *, in_browser: bool) -> str:
    """Return the invitation to copy, or "" at a table that nobody can join."""
    if model.update.occasion or not model.update.code:
        return ""
    invitation = invitation_of(model)
    return invitation.link if in_browser else f"{invitation.link}\n{invitation.ssh_command}".strip()


def handover_of(model: TableModel[Any]) -> Handover:
    seats = model.update.seats
    turn = model.view.turn or 0
    lines = model.log_lines(model.public_view)
    return Handover(
        name=seats[turn].name,
        face=seats[turn].face,
        news=tuple(lines[last_move_index(lines, turn) :]),
        others=tuple(seats[seat].face for seat in model.update.own_seats if seat != turn),
    )


def top_line_asides(model: TableModel[Any], progress: Sequence[str]) -> tuple[str, ...]:
    """Return the phrases for the right-hand end of the title bar, the most important first."""
    update = model.update
    rejoin = model.session.rejoin_code
    tunnel_is_up = model.session.tunnel_is_up
    waiting = sum(person.role == "waiting" for person in update.others)
    asides = [
        "tunnel down" if tunnel_is_up is False else "",
        f"rejoin code {rejoin}" if rejoin and update.own_seats else "",
        *progress,
        f"{waiting} waiting" if waiting else "",
        f"{update.watcher_count} watching" if update.watcher_count else "",
        "tunnel up" if tunnel_is_up else "",
    ]
    return tuple(filter(None, asides))
