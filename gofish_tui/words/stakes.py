"""What leaving, discarding and help cost, said before and after."""

from math import ceil

from gofish_tui.tables.values.history import Cost, SavedGame
from gofish_tui.tables.values.link import Update

from .phrases import counted, listed

_WOULD_COST = {
    Cost.NOTHING: "costs nothing",
    Cost.RATING: "costs rating, as a loss would",
    Cost.LOSS: "counts as a loss",
    Cost.MATCH: "loses the match",
}
_HAS_COST = {
    Cost.NOTHING: "It cost nothing.",
    Cost.RATING: "It cost rating, as a loss would.",
    Cost.LOSS: "It counted as a loss.",
    Cost.MATCH: "The match is lost.",
}


def duration(seconds: float) -> str:
    for unit, length, least in (("day", 86400, 3), ("hour", 3600, 2), ("minute", 60, 2)):
        if seconds >= length * least:
            return counted(round(seconds / length), unit)
    return counted(max(1, ceil(seconds)), "second")


def leaving_note(update: Update) -> str:
    """Empty where there is no game of the player's to leave."""
    if not (update.mine and update.views) or update.match.over:
        return ""
    if update.warning:
        return f"Not saved. {update.warning}."
    if update.expiry_seconds is None:
        return "The game is saved, and you can continue it later."
    kept, cost = duration(update.expiry_seconds), update.cost_of_leaving
    if update.people > 1 and cost:
        what = "match" if cost is Cost.MATCH else "deal"
        return (
            f"A bot will cover. It is a loss unless you are back before the {what} ends. "
            f"The game is kept for {kept}."
        )
    held = [seat.name for seat in update.seats if seat.seconds_left and seat.presence == "away"]
    if held:
        return f"It is kept for {kept}. It costs nothing, unless {listed(held, 'or')} is soon back."
    return f"The game is saved for {kept}. Letting it expire {_WOULD_COST[cost]}."


def expiry_note(seconds: float | None, cost: Cost) -> str:
    if seconds is None:
        return ""
    return f"It expires in {duration(seconds)}. That, or discarding it, {_WOULD_COST[cost]}."


def discard_warning(saved: SavedGame, cost: Cost) -> str:
    if saved.setup and saved.setup.is_daily:
        return "There is no second attempt."
    return f"That {_WOULD_COST[cost]}." if cost else ""


def discard_report(cost: Cost, warning: str) -> str:
    """``warning`` is why things are not being saved, if they are not."""
    if warning:
        return f"Discarded, but not yet for good. {warning}, and will try again. {_HAS_COST[cost]}"
    return f"Discarded. {_HAS_COST[cost]}"


def cost_of_help(update: Update, seat: int) -> str:
    """What a hint, the memory panel or an undo would change, if taken now. Often nothing."""
    if seat in update.helped:
        return ""
    on_ladder = (
        update.occasion is not None
        and update.occasion.kind == "ladder"
        and not update.occasion.again
    )
    if not update.rated:
        return "With help, a win will not climb the ladder." if on_ladder else ""
    if update.help_is_early:
        ladder = ", and a win will not climb the ladder" if on_ladder else ""
        return f"With help, this deal is unrated{ladder}."
    ladder = " or climb the ladder" if on_ladder else ""
    return f"With help, a win will not raise your rating{ladder}. A loss still counts."
