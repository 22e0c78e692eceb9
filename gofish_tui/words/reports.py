"""One-line descriptions of games, tables, ratings and tallies."""

import time
from collections.abc import Sequence

from gofish_tui.cardplay.phrases import counted, listed
from gofish_tui.engine import Match
from gofish_tui.tables.progress.ladder import RUNGS
from gofish_tui.tables.progress.ratings import is_out_of_reach
from gofish_tui.tables.values.history import Rivalry, SavedGame, Standing, Tally
from gofish_tui.tables.values.link import SeatStatus, Update
from gofish_tui.tables.values.setup import Occasion, Setup

from .rulebook import describe_target, game_summary


def time_ago(moment: float) -> str:
    """Say how long ago a timestamp was.

    This avoids a time of day, since the player's zone is unknown.
    """
    seconds = max(0, int(time.time() - moment))
    for unit, length in (("year", 365 * 86400), ("day", 86400), ("hour", 3600), ("min", 60)):
        if count := seconds // length:
            return f"{count} min ago" if unit == "min" else f"{counted(count, unit)} ago"
    return "just now"


def describe_setup(setup: Setup) -> str:
    others = [seat.level for seat in setup.seats if seat.level]
    people = len(setup.humans)
    bots = f"{listed(others)} bot" if len(others) == 1 else counted(len(others), "bot")
    company = [f"{people} people"] if people > 1 else []
    if others:
        company.append(bots)
    return f"{game_summary(setup.rules, setup.target, setup.deck)} · {listed(company)}"


def list_players(names: Sequence[str], *, has_teams: bool) -> str:
    return f"{listed(names[::2])} against {listed(names[1::2])}" if has_teams else listed(names)


def describe_saved(saved: SavedGame) -> str:
    setup = saved.setup
    if setup is None:
        return saved.unreadable_reason
    standing = ", ".join(f"{s.name} {n}" for s, n in zip(setup.seats, saved.standing, strict=True))
    if setup.has_teams:
        standing = ", ".join(f"{setup.seats[n].name}'s team {saved.standing[n]}" for n in (0, 1))
    title = game_summary(setup.rules, None, setup.deck).partition(" · ")[0]
    match = f" to {setup.target}" if setup.target else ""
    parts = [_occasion_name(setup.occasion), title + match, standing]
    return " · ".join(filter(None, parts))


def describe_table(update: Update) -> str:
    rules = update.match.rules
    target = update.match.target
    title, _, house = game_summary(rules, None, update.deck).partition(" · ")
    match = [f"deal {update.deal_in_match}", describe_target(rules, target)] if target else []
    coach = "coach on" if update.coach_for_everyone else ""
    clock = f"{update.clock}s a move" if update.clock else ""
    # "Rated" is shown only on a server, since abandoning a local deal costs nothing.
    rated = "rated" if update.rated and update.code else ""
    seeded = "seeded deck" if update.seeded else ""
    parts = [_occasion_name(update.occasion), title, seeded, coach, *match, house, rated, clock]
    return " · ".join(filter(None, parts))


def _occasion_name(occasion: Occasion | None) -> str:
    if occasion is None:
        return ""
    if occasion.kind == "ladder":
        return f"Ladder {occasion.rung + 1} of {len(RUNGS)}"
    if occasion.kind == "daily":
        return "Daily deal"
    return "Daily practice" if occasion.day else "Practice"


def seconds_left(seat: SeatStatus) -> int | None:
    return None if seat.seconds_left is None else max(0, round(seat.seconds_left))


def unfinished_match_line(match: Match) -> str:
    """Say how an unfinished match stands after a deal."""
    assert match.target
    if max(match.totals) >= match.target:
        return "The match is tied at the top, so there is another deal."
    return f"The match goes on: {describe_target(match.rules, match.target)}."


def win_rate(tally: Tally) -> str:
    return f"{tally.wins / tally.games:.0%}" if tally.games else "-"


def tally_lines(tally: Tally, best_scores: str) -> list[tuple[str, str]]:
    shared = f", {tally.shared:,} shared" if tally.shared else ""
    lines = [
        ("Won", f"{tally.wins:,} of {counted(tally.games, 'game')} ({win_rate(tally)}{shared})"),
        ("Streak", f"{tally.streak} now, {tally.best_streak} at best"),
        ("Best score", best_scores),
    ]
    if tally.matches:
        lines.append(("Matches", f"won {tally.match_wins:,} of {tally.matches:,}"))
    if tally.coached:
        lines.append(("Coach", f"used in {counted(tally.coached, 'game')}"))
    return lines


def rating_line(standing: Standing) -> str:
    if standing.rating is None:
        return "No rating yet: finish a game against bots, without help."
    return f"Rating {standing.rating} after {counted(standing.rated_games, 'rated game')}."


def rating_news(update: Update, ratings: Sequence[int]) -> str:
    """Say how a rated deal changed the player's rating, or why it did not."""
    if len(ratings) == 1 or len(set(ratings)) > 1:
        return rating_change(ratings)
    if update.helped_seats:
        return "With help, this deal could not raise your rating."
    if not ratings:
        return "This deal could not give you a first rating."
    levels = [seat.level for seat in update.seats if seat.level]
    if update.human_seat_count == 1 and is_out_of_reach(
        ratings[-1], levels, update.match.rules.game
    ):
        return f"Your rating stays at {ratings[-1]}: only stronger opponents can raise it."
    return rating_change(ratings)


def rating_change(ratings: Sequence[int]) -> str:
    """Describe the latest change in a rating. ``ratings`` are given oldest first."""
    if len(ratings) < 2:
        return f"Your first rating is {ratings[0]}." if ratings else ""
    if not (change := ratings[-1] - ratings[-2]):
        return f"Your rating stays at {ratings[-1]}."
    return f"Your rating is {'up' if change > 0 else 'down'} {abs(change)}, to {ratings[-1]}."


def leaderboard_places(standings: Sequence[Standing], *, by_rating: bool) -> list[int]:
    """Return each player's place, from standings sorted best first. Tied players share a place."""
    records = [
        each.rating if by_rating else (each.tally.wins, each.tally.games) for each in standings
    ]
    return [records.index(record) + 1 for record in records]


def changed_name_or_face_note(own: tuple[str, str], shown: tuple[str, str]) -> str:
    """Tell a player that others see them under another name or portrait, or return "".

    ``own`` and ``shown`` are each a name and a portrait.
    """
    if own[0] != shown[0]:
        return f"{own[0]} is taken at this table, so the others see you as {shown[0]}."
    if own[1] != shown[1]:
        return f"The {own[1]} is taken at this table, so the others see you as the {shown[1]}."
    return ""


def opponent_kind_label(kind: str) -> str:
    return "people" if kind == "human" else f"{kind} bots"


def seat_wait_note(update: Update) -> str:
    """Say that someone is waiting for a seat.

    The text is addressed to that person, or to the player who can let them in.
    """
    if update.claimed_seat:
        return f"You have asked for {update.claimed_seat}'s seat, and are watching meanwhile."
    if update.waits_without_vacancy:
        return "There is no free seat for you yet. The table knows that you are waiting."
    if update.waiting:
        return "You are watching, and take a free seat between deals."
    if update.seat_request is None:
        return ""
    if update.seat_request.effect_if_granted == "own seat":
        return f"{update.seat_request.name} asks for {update.seat_request.seat}'s seat and hand."
    why_not = update.refusals.get("add_seat")
    return f"{update.seat_request.name} would like to play." + (f" {why_not}." if why_not else "")


def seat_request_label(update: Update) -> str:
    """Return a label for granting the seat request, or "" if it cannot be granted."""
    if update.seat_request is None or not update.may("add_seat"):
        return ""
    answers = {"own seat": "give the seat", "new deal": "deal again", "next game": "add a seat"}
    return answers[update.seat_request.effect_if_granted]


def should_offer_stand_in_bot(update: Update) -> bool:
    """Return whether to offer to put a bot in an absent friend's seat.

    It is offered only if no timer will do so automatically.
    """
    kept = any(seat.presence == "away" and seat.seconds_left is None for seat in update.seats)
    return kept and update.may("cover")


def rivalry_line(rivalry: Rivalry) -> str:
    level = f", level in {rivalry.level:,}" if rivalry.level else ""
    return f"ahead in {rivalry.ahead:,}, behind in {rivalry.deals_behind:,}{level}"


def welcome_back_message(update: Update) -> str:
    """Greet a player who has come back to their seat in mid-deal. Empty for anyone else."""
    if not (update.missed_events and update.own_seats):
        return ""
    if update.occasion and update.occasion.is_from_earlier_game:
        return "This is practice, and does not count."
    if update.moves_made_by_bot:
        return f"Welcome back. A bot made {counted(update.moves_made_by_bot, 'move')} for you."
    return "Welcome back."
