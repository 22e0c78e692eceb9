"""The coach's findings, in sentences."""

from bisect import bisect_right

from gofish_tui.bots.coach import Grade, Hint, Luck, Moment, Option, Review, Why
from gofish_tui.engine import Ask, Rules, TurnBegan, View

from .phrases import Voice, book_name, counted, number, percent

_GRADE_WORDS: dict[Grade, str] = {
    "masterly": "Masterly play",
    "sharp": "Sharp play",
    "sound": "Sound play",
    "loose": "Loose play",
    "careless": "Much to gain",
}
#: Luck is called even below this share of a winning score.
_NOTABLE_LUCK = 0.1
_JUDGEMENT = "No one thing decides it: the expert's move does better on balance."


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
    name = voice.names[move.target]
    ranks = voice.plural(move.rank)
    chance = f"{hint.chance or 0:.0%}"
    if hint.reason == "known":
        return _how_known(hint, move, view, voice)
    why = {
        "only move": "it is your only move",
        "fishing": "a miss may draw one from the pond, and then you go again",
        "book": f"a hit ({chance}) completes a {book_name(view.rules)}",
        "likeliest": f"no ask is likelier to hit ({chance})",
        "already shown": "everyone knows you hold them, so it gives nothing away",
        "safe to show": "it may miss, but yours are unlikely to be taken",
        "most held": f"you hold {number(hint.held)}, and a hit ({chance}) adds to them",
    }.get(hint.reason, f"the best on balance, with {percent(hint.chance or 0)} chance of a hit")
    return f"Ask {name} for {ranks}: {why}.{patience}"


def _how_known(hint: Hint, ask: Ask, view: View, voice: Voice) -> str:
    name = voice.names[ask.target]
    ranks = voice.plural(ask.rank)
    if hint.evidence is None:
        return f"{name} must have {ranks}: count the cards, and they can be nowhere else."
    turns = view.history[hint.evidence :].count(TurnBegan(view.seat or 0))
    ago = "this turn" if not turns else "last turn" if turns == 1 else f"{number(turns)} turns ago"
    did = {"asked": f"asked for {ranks}", "handed": f"was handed {ranks}"}
    return f"{name} {did.get(hint.source or '', f'caught {ranks}')} {ago} and still has them."


def tell_review(review: Review, view: View, voice: Voice) -> list[str]:
    """All of it, a line for each part."""
    lines = [f"{voice.names[view.seat or 0]}: {verdict(review, view.rules)}"]
    lines.append(explain_luck(review.luck, view.rules))
    for moment in review.moments:
        told = describe_moment(moment, view.rules, voice), explain_moment(moment, view, voice)
        lines.append(f"Move {moment.number}. {' '.join(told)}")
    return lines


def verdict(review: Review, rules: Rules) -> str:
    """Judges the play by what it cost, whatever the luck."""
    play = review.play
    if play.grade is None:
        return "Too few choices to judge."
    cost = f"about {amount(play.cost, rules)}" if play.cost >= 0.05 else "next to nothing"
    return f"{_GRADE_WORDS[play.grade]}: accuracy {play.accuracy:.0f}. The choices cost {cost}."


def explain_luck(luck: Luck, rules: Rules) -> str:
    if abs(luck.points) < _NOTABLE_LUCK * (rules.books_to_win or rules.total_books / 2):
        return "Luck was about even."
    good = luck.points > 0
    in_asks = (luck.asks > luck.draws) == good
    return (
        f"Luck was {'good, worth' if good else 'bad, costing'} about"
        f" {amount(abs(luck.points), rules)}, mostly in"
        f" {'which asks hit' if in_asks else 'the cards dealt and drawn'}."
    )


def amount(points: float, rules: Rules) -> str:
    """In the game's own points."""
    return f"{points:.1f} {'point' if rules.joker_bonus else book_name(rules)}s"


def describe_moment(moment: Moment, rules: Rules, voice: Voice) -> str:
    """The move made, the better one, and the cost."""
    decision = moment.decision
    return (
        f"Better to {voice.move(decision.best)} than to {voice.move(decision.move)},"
        f" by {amount(decision.cost, rules)}."
    )


def explain_moment(moment: Moment, view: View, voice: Voice) -> str:
    """Why the better move was better, to the player whose view it is, and what to do next time."""
    why = moment.lesson.why
    made = moment.lesson.made
    best = moment.lesson.best
    if best and why == "sure card":
        return _sure_card(best, moment.lesson.evidence, view, voice)
    if made and why == "hopeless":
        return (
            f"{voice.names[made.ask.target]} could not have {voice.plural(made.ask.rank)}."
            " Keep track of who has been asked for what, and who has drawn since."
        )
    if made and best:
        return _between_asks(why, made, best, view.rules, voice)
    if made and why == "long shot":
        return (
            f"That ask had only {percent(made.chance)} chance, and a miss wastes the turn. With no"
            " good ask, draw."
        )
    if made and why == "stay hidden":
        return (
            f"A hit might not finish the {book_name(view.rules)}, and shows everyone where the"
            f" {voice.plural(made.ask.rank)} are. A draw gives nothing away."
        )
    if best and why == "worth asking":
        return (
            f"You held {number(best.held)}, and the ask had {percent(best.chance)} chance. Ask when"
            " the odds are as good as that, since a drawn card may not help."
        )
    return _JUDGEMENT


def _sure_card(best: Option, evidence: int | None, view: View, voice: Voice) -> str:
    name = voice.names[best.ask.target]
    ranks = voice.plural(best.ask.rank)
    if evidence is None:
        return f"{name} had to have {ranks}: they could be nowhere else. Count what is left."
    move = bisect_right(view.decisions, evidence)
    return f"{name} showed {ranks} on move {move} and still had them. Take a sure card first."


def _between_asks(why: Why, made: Option, best: Option, rules: Rules, voice: Voice) -> str:
    name = voice.names[best.ask.target]
    ranks = voice.plural(best.ask.rank)
    book = book_name(rules)
    others = voice.plural(made.ask.rank)
    odds = f"{best.chance:.0%} against {made.chance:.0%}"
    reasons: dict[Why, str] = {
        "sure book": f"Both were sure, but the {ranks} made a {book}, and a laid {book} is safe.",
        "last card": "A miss was safer. With an even number left in the pond your rival is due to"
        " draw the last card, and after that every ask of yours must hit.",
        "book": f"A hit would have finished the {book} of {ranks}. That is worth a worse chance."
        if best.chance < made.chance
        else f"A hit would have finished the {book} of {ranks}. Ask for what you nearly have.",
        "more held": f"You held {number(best.held)} {ranks}. Ask for what you hold most of:"
        f" it is nearest to a {book}.",
        "drawn since": f"{voice.names[made.ask.target]} had drawn only"
        f" {counted(made.drawn_since, 'card')} since being asked for {others}. Wait for more"
        " draws before asking again.",
        "likelier": f"{name} was likelier to have {ranks}: {odds}. Look for many unseen copies,"
        " and a hand with many unknown cards.",
        "new rank": f"Everyone knew that you held {ranks}, but not {others}. Showing a new rank"
        " lets others take it.",
        "bonus": f"That {book} of {ranks} would have scored extra.",
        "fishing": f"A miss might have drawn one of the {ranks}, and earned another ask.",
        "no hurry": f"Taking the {others} showed that you held them. A sure card can wait while"
        " you try something else.",
        "safer to show": f"Rivals were likelier to hold {others}, and so to take yours once you"
        " had shown them. Show what others cannot use.",
        "keep hidden": f"The ask told everyone about your {others}, and you had"
        f" {number(made.held)} to lose. Risk the rank that you hold fewer of.",
    }
    return reasons.get(why, _JUDGEMENT)
