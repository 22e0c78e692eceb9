"""The coach's findings, in sentences."""

from bisect import bisect_right
from collections import Counter

from gofish_tui.bots.coach import (
    Grade,
    Hint,
    Mistake,
    Option,
    ReportedMistake,
    Review,
    winning_score,
)
from gofish_tui.cardplay.phrases import listed, number_in_words
from gofish_tui.engine import Move, Rank, Rules, TurnBegan, View

from .phrases import Voice, book_name, percent_with_article

_GRADE_HEADLINES: dict[Grade, str] = {
    "masterly": "Masterly play",
    "sharp": "Sharp play",
    "sound": "Sound play",
    "loose": "Loose play",
    "careless": "Room to improve",
}
MISTAKE_DESCRIPTIONS: dict[Mistake, str] = {
    "sure card": "passing over a sure card",
    "hopeless": "making an ask that could not hit",
    "book": "passing over a chance to score",
    "fewer held": "passing over the rank held most",
    "worse odds": "asking at worse odds",
    "new rank": "giving a rank away",
    "long shot": "asking at long odds",
    "drew": "drawing instead of asking",
}
_LIKELIEST_ASK_CLAUSES = {
    "of all": ", and no ask is clearly likelier",
    "of its kind": ", and no such ask is clearly likelier",
    "for its rank": ", and nobody is clearly likelier to have one",
    None: "",
}
#: If a mistake was repeated more often than this, the review gives a count, not the move numbers.
_MAX_REPEATS_LISTED = 5


def explain_hint(hint: Hint, view: View, voice: Voice) -> str:
    """Return the hinted move and its reason, or only the reason if the ask is known to succeed."""
    reason = give_reason(hint, view, voice)
    if hint.reason == "known":
        return reason
    move = describe_move_with_odds(hint.move, hint, voice)
    return f"{move[0].upper()}{move[1:]}. {reason}"


def give_reason(hint: Hint, view: View, voice: Voice, *, numbered: bool = False) -> str:
    """Say why the hint's move is good, for both the hint and the review.

    If ``numbered`` is true, an earlier move is named by its number, as a replay shows it.
    """
    option = hint.option
    if hint.reason == "only move":
        return "It is your only move."
    if option and option.is_sure:
        proof = _explain_sure_ask(hint, option, view, voice, numbered=numbered)
        return f"{proof} That makes a {book_name(view.rules)}." if option.completes_book else proof
    reason = (
        _reason_for_ask(hint, option, view, voice) if option else _reason_for_draw(hint, view.rules)
    )
    return f"{reason} The expert leaves the sure card." if hint.passes_up_sure_card else reason


def _explain_sure_ask(
    hint: Hint, option: Option, view: View, voice: Voice, *, numbered: bool
) -> str:
    ask = option.ask
    name = voice.names[ask.target]
    if hint.evidence is None:
        least = _describe_copies(option.target_min_copies, ask.rank, voice)
        return f"Counting the cards proves that {name} has at least {least}."
    if numbered:
        when = f"on move {bisect_right(view.decisions, hint.evidence)}"
    else:
        turns_since = view.history[hint.evidence :].count(TurnBegan(ask.target))
        when = f"{number_in_words(turns_since + 1)} turns ago" if turns_since else "last turn"
    return f"{name} asked for {voice.plural(ask.rank)} {when} and still has them."


def _reason_for_ask(hint: Hint, option: Option, view: View, voice: Voice) -> str:
    ranks = voice.plural(option.ask.rank)
    if hint.reason == "likeliest":
        return "No ask is clearly likelier to hit."
    makes_book = f"A hit makes a {book_name(view.rules)}"
    if hint.reason == "outside chance" and not hint.likeliest_among:
        return f"{makes_book}, though another ask is likelier."
    reason = {
        "book": makes_book,
        "outside chance": makes_book,
        "most held": f"You hold no rank more often than {ranks}",
        "already shown": f"You have already shown {ranks}",
        "fishing": "A miss may draw one from the pond and earn another ask",
        "judgement": "It is the expert's choice on balance",
    }[hint.reason]
    return f"{reason}{_LIKELIEST_ASK_CLAUSES[hint.likeliest_among]}."


def _reason_for_draw(hint: Hint, rules: Rules) -> str:
    book = book_name(rules)
    if not hint.best_percent:
        return "No ask can hit."
    merit = "gives no rank away" if hint.every_ask_reveals_new_rank else "always gains a card"
    if hint.reason == "no book":
        return f"No possible hit is sure to make a {book}, and a draw {merit}."
    if hint.reason == "long odds":
        chance = percent_with_article(hint.best_book_percent / 100)
        risk = f"The best ask for a {book} has about {chance} chance"
        return f"{risk}, and a draw {merit}."
    if hint.reason == "risky":
        return f"The best ask for a {book} would probably miss, and give a rank away."
    return f"A draw {merit}."


def describe_move_with_odds(move: Move, hint: Hint, voice: Voice) -> str:
    option = hint.options.get(move)
    return f"{voice.move(move)} ({_format_odds(option)})" if option else voice.move(move)


def _format_odds(option: Option) -> str:
    return {0: "no chance", 100: "sure"}.get(option.percent, f"{option.percent}%")


def tell_review(review: Review, view: View, voice: Voice) -> list[str]:
    """Return the whole review as lines: the verdict, the luck, and each mistake."""
    lines = [
        f"{voice.names[view.seat or 0]}: {review_headline(review)}",
        explain_luck(review, view, voice),
    ]
    for moment in review.moments:
        parts = (
            _name_mistake(moment, view.rules),
            f"Hand: {describe_hand_at(moment, view, voice)}.",
            compare_moves(moment, view, voice),
        )
        lines.append(f"Move {moment.number}. {' '.join(parts)}")
    return lines


def review_headline(review: Review) -> str:
    """Return the review's headline: the grade, the accuracy and the total cost."""
    total = _describe_total_cost(review)
    costs = f"The choices cost {total}." if total else "No move cost anything worth noting."
    accuracy = f"accuracy {review.accuracy}"
    if review.grade:
        return f"{_GRADE_HEADLINES[review.grade]}: {accuracy}. {costs}"
    match review.ungraded_reason:
        case "helped":
            return f"Helped, so not graded. {costs}"
        case "little at stake":
            return f"Little was at stake: {accuracy}, but {_describe_small_cost(total)}."
        case "no lesson":
            return f"No simple lesson, so not graded. {costs}"
    return "Too few choices to grade."


def _describe_small_cost(total: str) -> str:
    return f"the choices cost only {total}" if total else "no move cost anything worth noting"


def _describe_total_cost(review: Review) -> str:
    """Describe the total cost of the player's moves, or return "" if it rounds to zero."""
    # Each mistake's cost is rounded for display. The total shown must not be less than the sum of
    # those rounded costs.
    cost = max(review.judged_moves.cost, sum(round(moment.cost, 2) for moment in review.moments))
    if not round(cost, 2):
        return ""
    total = f"about {format_cost(cost, review.rules)}"
    # The total cost can exceed a winning score, since a card that the player overlooked on several
    # turns is counted each time.
    is_over_a_win = cost > winning_score(review.rules)
    return f"{total}, counting each missed chance afresh" if is_over_a_win else total


def explain_luck(review: Review, view: View, voice: Voice) -> str:
    rivals = f"{voice.names[view.opponents[0]]}'s" if len(view.players) == 2 else "the others'"
    size = f"{abs(review.luck):.1f} {_score_unit(review.rules)}"
    return {
        "good": f"Luck was good beside {rivals}, worth about {size}.",
        "bad": f"Luck was bad beside {rivals}, costing about {size}.",
        "slightly good": f"Luck was a little better than {rivals}, worth about {size}.",
        "slightly bad": f"Luck was a little worse than {rivals}, costing about {size}.",
        "even": f"Luck was about even with {rivals}.",
        "unclear": "Luck was hard to measure in this deal.",
    }[review.luck_verdict]


def format_cost(cost: float, rules: Rules) -> str:
    """Format a cost with its unit, to two decimal places so that a review's costs add up."""
    return f"{cost:.2f} {_score_unit(rules)}"


def _score_unit(rules: Rules) -> str:
    return "points" if rules.joker_bonus else f"{book_name(rules)}s"


def describe_repeats(moment: ReportedMistake) -> str:
    """Say where else the mistake was made, as in "moves 5 and 7". Empty if nowhere."""
    others = [str(each.number) for each in moment.repeats]
    if len(others) > _MAX_REPEATS_LISTED:
        return f"{len(others)} other moves"
    return f"{'moves' if others[1:] else 'move'} {listed(others)}" if others else ""


def _name_mistake(moment: ReportedMistake, rules: Rules) -> str:
    """Name the kind of mistake, the moves on which it was repeated, and its total cost."""
    mistake = MISTAKE_DESCRIPTIONS[moment.mistake].capitalize()
    told = f"{mistake} cost about {format_cost(moment.cost, rules)}"
    return (
        f"{told} in all, here and on {describe_repeats(moment)}." if moment.repeats else f"{told}."
    )


def describe_hand_at(moment: ReportedMistake, view: View, voice: Voice) -> str:
    ranks = [card[0] for card in view.at(moment.decision.at).hand]
    if not (voice.spoken or voice.deck == "pictures"):
        return " ".join(map(voice.label, ranks))
    return listed([_describe_copies(count, rank, voice) for rank, count in Counter(ranks).items()])


def _describe_copies(count: int, rank: Rank, voice: Voice) -> str:
    return f"{number_in_words(count)} {voice.plural(rank) if count > 1 else voice.singular(rank)}"


def compare_moves(moment: ReportedMistake, view: View, voice: Voice) -> str:
    """Describe the move played and a better move, with the odds of each and why one is better."""
    played = describe_move_with_odds(moment.decision.move, moment.hint, voice)
    better = describe_move_with_odds(moment.decision.best_move, moment.hint, voice)
    return f"Played: {played}. Better: {better}. {explain_mistake(moment, view, voice)}"


def explain_mistake(moment: ReportedMistake, view: View, voice: Voice) -> str:
    return give_reason(moment.hint, view.at(moment.decision.at), voice, numbered=True)


def costliest_mistake_line(mistake: Mistake, games: int) -> str:
    span = f"your last {games} games without help"
    return f"To work on: {MISTAKE_DESCRIPTIONS[mistake]}. It was the costliest mistake in {span}."
