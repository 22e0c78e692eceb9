"""The coach's findings, in sentences."""

from gofish_tui.bots.coach import Hint, Note, Review
from gofish_tui.engine import Ask, TurnBegan, View, plural

from .phrases import Voice, book_name, counted, listed, number


def explain_hint(hint: Hint, view: View, voice: Voice) -> str:
    """The move, then why."""
    move = hint.move
    patience = " The sure card can wait." if hint.best_chance == 1 else ""
    if not isinstance(move, Ask):
        best = f"{hint.best_chance or 0:.0%}"
        reasons = {
            "no good ask": f"just now a new card is worth more than your best ask ({best})",
            "quiet draw": "an ask would tell everyone what you hold",
        }
        return f"Draw: {reasons.get(hint.reason, 'it is your only move')}.{patience}"
    name, ranks, chance = voice.names[move.target], plural(move.rank), f"{hint.chance or 0:.0%}"
    if hint.reason == "known":
        return _how_known(hint, move, view, name)
    why = {
        "only move": "it is your only move",
        "fishing": "a miss may draw one from the pond, and then you go again",
        "book": f"a hit ({chance}) completes a {book_name(view.rules)}",
        "likeliest": f"no ask is likelier to hit ({chance})",
        "already shown": "everyone knows you hold them, so it gives nothing away",
        "safe to show": "it may miss, but yours are unlikely to be taken",
        "most held": f"you hold {number(hint.held)}, and a hit ({chance}) adds to them",
    }.get(hint.reason, f"the best on balance, with a {chance} chance of a hit")
    return f"Ask {name} for {ranks}: {why}.{patience}"


def _how_known(hint: Hint, ask: Ask, view: View, name: str) -> str:
    ranks = plural(ask.rank)
    if hint.evidence is None:
        return f"{name} must have {ranks}: count the cards, and they can be nowhere else."
    turns = view.history[hint.evidence :].count(TurnBegan(view.seat or 0))
    ago = "this turn" if not turns else "last turn" if turns == 1 else f"{number(turns)} turns ago"
    did = {"asked": f"asked for {ranks}", "handed": f"was handed {ranks}"}
    return f"{name} {did.get(hint.source or '', f'caught {ranks}')} {ago} and still has them."


def explain_note(note: Note, voice: Voice) -> str:
    better = note.better
    sure = f"{voice.names[better.target]} surely had {plural(better.rank)}" if better else ""
    if note.kind == "missed":
        return f"Missed a sure card: {sure}."
    assert isinstance(note.move, Ask)
    return f"No chance: {voice.names[note.move.target]} could not have {plural(note.move.rank)}."


def verdict(review: Review) -> str:
    """Judges the play by its slips, whatever the luck."""
    slips = len(review.notes)
    if not slips:
        return "Flawless: no sure card missed, and no ask wasted." if review.asks else ""
    missed = sum(note.kind == "missed" for note in review.notes)
    counts = {"missed sure card": missed, "hopeless ask": slips - missed}
    found = listed([counted(count, kind) for kind, count in counts.items() if count])
    few = min(2, review.asks // 5)  # in a short game, two slips are many
    grade = "Sharp play" if slips <= few else "Decent play" if slips <= 5 else "Much to gain"
    return f"{grade}: {found}."


def explain_luck(review: Review) -> str:
    if not review.asks:
        return "No asks to judge."
    gap = review.hits - review.expected_hits
    luck = "good" if gap >= 2 else "bad" if gap <= -2 else "even"
    return (
        f"Luck was {luck}: {counted(review.hits, 'hit')} in {counted(review.asks, 'ask')},"
        f" where the odds promised {review.expected_hits:.1f}."
    )
