"""Games and tallies, each in a line."""

import time

from gofish_tui.engine import Match
from gofish_tui.tables.history import Tally
from gofish_tui.tables.link import SeatStatus, Update
from gofish_tui.tables.setup import Setup
from gofish_tui.tables.store import SavedGame

from .phrases import Voice, counted, listed
from .rulebook import race, summary


def when(moment: float) -> str:
    """Relative, since a server's clock may be in another time zone than the player's."""
    seconds = max(0, int(time.time() - moment))
    for unit, length in (("year", 365 * 86400), ("day", 86400), ("hour", 3600), ("min", 60)):
        if count := seconds // length:
            return f"{count} min ago" if unit == "min" else f"{counted(count, unit)} ago"
    return "just now"


def describe_setup(setup: Setup) -> str:
    others = [seat.level for seat in setup.seats if seat.level]
    people = len(setup.humans)
    bots = f"{listed(others)} bot" if len(others) == 1 else counted(len(others), "bot")
    company = [f"{people} people"] * (people > 1) + [bots] * bool(others)
    return f"{summary(setup.rules, setup.target)} · {listed(company)}"


def describe_saved(saved: SavedGame) -> str:
    setup = saved.setup
    if setup is None:
        return saved.damage
    standing = ", ".join(f"{s.name} {n}" for s, n in zip(setup.seats, saved.standing, strict=True))
    match = f" to {setup.target}" if setup.target else ""
    return f"{setup.rules.title}{match} · {standing}"


def describe_table(update: Update) -> str:
    rules, target = update.match.rules, update.match.target
    title, _, house = summary(rules).partition(" · ")
    match = [f"deal {update.deal_in_match}", race(rules, target)] if target else []
    coach = "coach on" if update.coach and update.people > 1 else ""
    return " · ".join(filter(None, [title, coach, *match, house]))


def seconds_left(seat: SeatStatus) -> int | None:
    return None if seat.seconds_left is None else max(0, round(seat.seconds_left))


def match_news(match: Match, voice: Voice) -> str:
    """How a match stands after a deal; nothing if there is no match."""
    if match.target is None:
        return ""
    if match.over:
        return voice.winners(match.winners, "the match")
    if max(match.totals) >= match.target:
        return "The match is tied at the top, so there is another deal."
    return f"The match goes on: {race(match.rules, match.target)}."


def win_rate(tally: Tally) -> str:
    return f"{tally.wins / tally.games:.0%}" if tally.games else "-"


def tally_lines(tally: Tally) -> list[tuple[str, str]]:
    shared = f", {tally.shared:,} shared" if tally.shared else ""
    lines = [
        ("Won", f"{tally.wins:,} of {counted(tally.games, 'game')} ({win_rate(tally)}{shared})"),
        ("Streak", f"{tally.streak} now, {tally.best_streak} at best"),
        ("Best score", str(tally.best_score)),
    ]
    if tally.matches:
        lines.append(("Matches", f"won {tally.match_wins:,} of {tally.matches:,}"))
    if tally.coached:
        lines.append(("Coach", f"used in {counted(tally.coached, 'game')}"))
    return lines


def opponent_name(kind: str) -> str:
    return "people" if kind == "human" else f"{kind} bots"


def welcome_back(update: Update) -> str:
    """Empty, unless this connection has come back to a seat in mid-deal."""
    if not (update.missed and update.mine):
        return ""
    covered = f" A bot made {counted(update.covered_moves, 'move')} for you."
    return "Welcome back." + covered * bool(update.covered_moves)
