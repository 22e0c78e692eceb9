"""Says whether a deal is rated, and the cost of leaving it, discarding it or taking help."""

from math import ceil

from gofish_tui.cardplay.phrases import counted
from gofish_tui.tables.values.history import SavedGame, Unrated
from gofish_tui.tables.values.link import Update

_WHY_UNRATED = {
    Unrated.ABSENT_AT_DEAL: "You missed the deal, so it does not count for you.",
    Unrated.PRACTICE: "This is practice, and does not count.",
    Unrated.PRIVATE_TABLE: "This is a friendly game, and is not rated.",
    Unrated.DAILY: "A server's daily deal is not rated.",
    Unrated.COACH: "With the coach on, this deal is not rated.",
    Unrated.HOUSE_RULES: "Under these house rules, a deal is not rated.",
    Unrated.GAME: "This game has no rating.",
    Unrated.HELP: "With help, this deal is not rated.",
    Unrated.RATED_DEAL_ELSEWHERE: "Not rated, since your last rated deal is unfinished.",
    Unrated.BEGUN_BEFORE_UPGRADE: "This deal was begun before an upgrade, and is not rated.",
}
SEEDED_DECK_WARNING = "The host fixed this deck with a seed, and could know every card."


def format_duration(seconds: float) -> str:
    for unit, length, least in (("day", 86400, 3), ("hour", 3600, 2), ("minute", 60, 2)):
        if seconds >= length * least:
            return counted(round(seconds / length), unit)
    return counted(max(1, ceil(seconds)), "second")


def rating_note(update: Update) -> str:
    """Say whether this deal is rated for the player, or return "" if they are not playing."""
    if update.unrated and update.views:
        return _WHY_UNRATED[update.unrated]
    return "This deal is rated." if update.rated else ""


def unexpected_rating_note(update: Update) -> str:
    """Say why the deal is unrated, unless the player's own choice made it so."""
    if update.unrated in (
        Unrated.ABSENT_AT_DEAL,
        Unrated.RATED_DEAL_ELSEWHERE,
        Unrated.BEGUN_BEFORE_UPGRADE,
    ):
        return rating_note(update)
    return ""


def leaving_note(update: Update) -> str:
    """Say what happens to the game if the player leaves. Empty if they have no game to leave."""
    if not (update.own_seats and update.views) or update.match.over:
        return ""
    if update.warning:
        return f"Not saved. {update.warning}."
    if update.expiry_seconds is None:
        return "The game is saved, and you can continue it later."
    kept = f"The game is saved for {format_duration(update.expiry_seconds)}."
    others = [seat for number, seat in enumerate(update.seats) if number not in update.own_seats]
    if any(seat.presence in ("here", "idle") for seat in others):
        return f"{kept} If the others play on, a bot covers, and you get its result."
    return kept


def expiry_note(seconds: float | None) -> str:
    return "" if seconds is None else f"It is kept for {format_duration(seconds)} more."


def discard_warning(saved: SavedGame, player: str) -> str:
    """Say what discarding the saved game would cost, or return "" if it costs nothing."""
    if saved.setup and saved.setup.is_daily:
        return "That ends the day's attempt, and there is no second."
    return (
        "That is resigning a rated deal, which is a loss."
        if player in saved.players_who_would_resign
        else ""
    )


def discard_report(saved: SavedGame, resigned: bool, warning: str) -> str:
    """Return the message that a game was discarded, and what that cost the player.

    ``warning`` says why saving is failing, or is "" if saving works.
    """
    cost = "It counted as a loss." if resigned else "It cost nothing."
    if saved.setup and saved.setup.is_daily:
        cost = "The day's attempt is over."
    if warning:
        return f"Discarded, but not yet for good. {warning}, and will try again. {cost}"
    return f"Discarded. {cost}"


def cost_of_help(update: Update, seat: int, *, has_rating: bool) -> str:
    """Say what a hint, the memory panel or an undo would cost now, or return "" if nothing."""
    if seat in update.helped_seats:
        return ""
    on_ladder = (
        update.occasion is not None
        and update.occasion.kind == "ladder"
        and not update.occasion.again
    )
    if not (update.rated and has_rating):
        return "With help, a win will not climb the ladder." if on_ladder else ""
    if update.help_would_unrate:
        ladder = ", and a win will not climb the ladder" if on_ladder else ""
        return f"With help, this deal is unrated{ladder}."
    ladder = " or climb the ladder" if on_ladder else ""
    return f"With help, a win will not raise your rating{ladder}. A loss still counts."
