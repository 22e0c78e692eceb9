"""Puts the coach's hints, memory and reviews into sentences."""

from bisect import bisect_right

from gofish_tui.cardplay.phrases import counted, listed, number_in_words
from gofish_tui.literature.coach import (
    Finding,
    Hint,
    HopelessAsk,
    MissedCards,
    MissedClaim,
    RememberedSet,
    Review,
)
from gofish_tui.literature.engine import SEATS, Ask, Asked, Card, Claim, Pass, View, set_of

from .phrases import Voice, capitalise_first, set_name


def explain_hint(hint: Hint, view: View, voice: Voice) -> str:
    """Return a sentence that gives the hint's move and then its reason."""
    move = hint.move
    match move:
        case Ask():
            why = _reason_for_ask(hint, move, view, voice)
        case Claim():
            why = _reason_for_claim(hint, move, voice)
        case Pass(target) if hint.reason == "can take":
            why = f"{voice.names[target]} has a sure ask, for {voice.card(hint.cards[0])}."
        case Pass(target):
            has = f"{voice.names[target]} has {counted(hint.count, 'card')}"
            why = f"{has}, and your other teammate has no more."
    return f"{capitalise_first(voice.move(move))}: {why}{_chance_sentence(hint.chance)}"


def _reason_for_ask(hint: Hint, ask: Ask, view: View, voice: Voice) -> str:
    name = voice.names[ask.target]
    cards = set_name(set_of(ask.card))
    match hint.reason:
        case "seen":
            assert hint.evidence is not None
            return f"{name} took it {_moves_ago(view, hint.evidence)}, and still has it."
        case "deduced":
            return "by the asks so far and the hand sizes, nobody else can have it."
        case "signal":
            return "no ask can hit, but this one shows your team that you lack it."
        case "last card":
            return f"your team has the other five {cards}."
        case "asked in set":
            return f"{name} asked in that set, so has {voice.cards(hint.cards, 'or')}."
        case "likeliest":
            return "no ask is likelier to hit."
        case "most held":
            return f"your team has at least {number_in_words(hint.count)} of the {cards}."
        case "already shown":
            return "everyone knows already that you are in that set."
    return f"no ask is sure, and {name} may have it."


def _reason_for_claim(hint: Hint, claim: Claim, voice: Voice) -> str:
    placing = voice.describe_holders(claim.card_set, claim.holders)
    if hint.reason == "sure claim":
        return f"it must be {placing}."
    why = "only claims remain" if hint.reason == "only claims" else "no ask can hit"
    return f"{why}, so guess {placing}."


def _chance_sentence(chance: float | None) -> str:
    """Return a sentence that states the chance, rounded to between 5% and 95%.

    Return "" if the chance is 0, 1 or None.
    """
    if not chance or chance == 1:
        return ""
    return f" Chance: about {min(95, max(5, 5 * round(chance * 20)))}%."


def _moves_ago(view: View, index: int) -> str:
    moves = len(view.decisions) - _move_number(view, index) + 1
    return f"{number_in_words(moves)} move{'' if moves == 1 else 's'} ago"


def _move_number(view: View, index: int) -> int:
    return bisect_right(view.decisions, index)


def tell_memory(memory: RememberedSet, voice: Voice) -> str:
    """Describe where a set's cards can be, grouping those with the same possible holders."""
    groups: dict[tuple[int, ...], list[Card]] = {}
    for card in sorted(memory.cards, key=lambda card: len(card.seats)):
        groups.setdefault(card.seats, []).append(card.card)
    places = [
        f"{voice.cards(cards)} {_describe_holders(seats, voice)}" for seats, cards in groups.items()
    ]
    if len(groups) == 1:
        places = [f"all six {_describe_holders(memory.cards[0].seats, voice)}"]
    told = f"{capitalise_first(set_name(memory.card_set))}: {'; '.join(places)}."
    if memory.askers:
        have = "has" if len(memory.askers) == 1 else "each have"
        told += f" {voice.list_names(memory.askers)} {have} at least one of those not placed."
    return told


def _describe_holders(seats: tuple[int, ...], voice: Voice) -> str:
    ruled_out = [seat for seat in SEATS if seat not in seats and seat != voice.you]
    if not ruled_out:
        return "with anyone" if voice.you is None else "with anyone else"
    if len(seats) > 1 and len(ruled_out) < len(seats):
        return f"not with {voice.list_names(ruled_out, 'or')}"
    return f"with {voice.list_names(seats, 'or')}"


def tell_review(review: Review, view: View, voice: Voice) -> list[str]:
    """Return the whole review as lines: the totals, and then each mistake."""
    lines = [f"{voice.names[review.seat]}: {describe_asks_and_claims(review)} {verdict(review)}"]
    for finding in review.findings:
        lines.append(f"Move {finding.number}. {explain_finding(finding, view, voice)}")
    return lines


def describe_asks_and_claims(review: Review) -> str:
    asks = f"{review.hits} of {counted(review.asks, 'ask')} hit" if review.asks else "No asks"
    if not review.claims:
        return f"{asks}."
    were = "was" if review.right_claims == 1 or review.claims == 1 else "were"
    return f"{asks}, and {review.right_claims} of {counted(review.claims, 'claim')} {were} right."


def verdict(review: Review) -> str:
    """Return a sentence that counts the mistakes. A chance missed on several turns counts once."""
    findings = review.findings
    cards = {ask for each in findings if isinstance(each, MissedCards) for ask in each.asks}
    claims = {each.claim.card_set for each in findings if isinstance(each, MissedClaim)}
    hopeless = sum(isinstance(each, HopelessAsk) for each in findings)
    counts = [
        (len(cards), "sure card", "missed"),
        (hopeless, "ask", "that had to fail"),
        (len(claims), "sure claim", "missed"),
    ]
    parts = [f"{counted(count, noun)} {rest}" for count, noun, rest in counts if count]
    return f"{listed(parts)}." if parts else "No mistake can be proved."


def explain_finding(finding: Finding, view: View, voice: Voice) -> str:
    match finding:
        case MissedCards(asks=asks):
            hands = [
                f"{voice.object_name(seat)} had to have"
                f" {voice.cards([ask.card for ask in asks if ask.target == seat])}"
                for seat in dict.fromkeys(ask.target for ask in asks)
            ]
            missed = "A sure card was" if len(asks) == 1 else "Sure cards were"
            return f"{missed} there to take: {'; '.join(hands)}."
        case HopelessAsk(ask=ask):
            asking = f"Asking {voice.object_name(ask.target)} for {voice.card(ask.card)}"
            return f"{asking} had to fail: {_why_hopeless(finding, view, voice)}."
        case MissedClaim(claim=claim):
            placing = voice.describe_holders(claim.card_set, claim.holders)
            return f"The {set_name(claim.card_set)} were there to claim: {placing}."


def _why_hopeless(finding: HopelessAsk, view: View, voice: Voice) -> str:
    if finding.evidence is None:
        return "the asks so far and the hand sizes ruled it out"
    shown = view.history[finding.evidence]
    assert isinstance(shown, Asked)
    when = f"on move {_move_number(view, finding.evidence)}"
    if shown.hit:
        return f"{voice.object_name(shown.seat)} took it {when}"
    if shown.seat == finding.ask.target:
        return f"{voice.object_name(shown.seat)} asked for it {when}, and did not get it"
    return f"{voice.object_name(shown.target)} did not have it {when}, and it had not moved"
