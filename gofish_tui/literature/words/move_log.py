"""Writes the move log for Literature: one entry for each event."""

from collections.abc import Iterator, Sequence

from gofish_tui.cardplay.cards import RANKS
from gofish_tui.cardplay.dealer import DrawRound, cutter
from gofish_tui.cardplay.log import EntryPart, LogLine, ShortAsk
from gofish_tui.cardplay.phrases import number_in_words
from gofish_tui.literature.engine import (
    SEATS,
    Asked,
    Claimed,
    Dealt,
    Ended,
    Event,
    Passed,
    View,
    cards_of,
    is_decision,
    team_of,
)

from .phrases import Voice, card_label, set_name


def move_log(view: View, voice: Voice, draw: Sequence[DrawRound] = ()) -> list[LogLine]:
    lines = [log_line(view, index, voice) for index in range(len(view.history))]
    if draw:
        # Do not name the card that chose the dealer. It is from another shuffle, but would look
        # like a clue.
        seat, _ = min(draw[-1], key=lambda drawn: RANKS.index(drawn[1][0]))
        text = f"{voice.subject(seat)} drew lowest, and so dealt."
        lines.insert(0, LogLine(-1, None, ((text, "plain"),)))
    return lines


def log_line(view: View, index: int, voice: Voice) -> LogLine:
    """Return the log entry for one event. Later events never change it."""
    event = view.history[index]
    first, *rest = _event_parts(event, view, index, voice)
    mover = event.seat if isinstance(event, (Asked, Claimed, Passed)) else None
    return LogLine(
        start=index,
        mover=mover if is_decision(event) else None,
        parts=(first, *((f" {text}", tone) for text, tone in rest)),
        brief=_to_short_ask(event) if isinstance(event, Asked) else None,
    )


def _to_short_ask(ask: Asked) -> ShortAsk:
    return ShortAsk(ask.target, card_label(ask.card), ask.hit)


def headline(event: Event, voice: Voice) -> str:
    """Describe an event in one short sentence, for a screen that also draws it."""
    match event:
        case Dealt(dealer, each):
            return f"{voice.subject(dealer)} dealt {number_in_words(each)} each."
        case Asked(seat, target, card, hit=True):
            return (
                f"{voice.subject(seat)} took {voice.card(card)} from {voice.object_name(target)}."
            )
        case Asked(seat, target, card):
            asked = f"{voice.subject(seat)} asked {voice.object_name(target)}"
            return f"{asked} for {voice.card(card)}: no."
        case Claimed(seat, card_set):
            did = "claimed" if event.is_correct else "wrongly claimed"
            return f"{voice.subject(seat)} {did} the {set_name(card_set)}."
        case Passed(seat, target):
            return f"{voice.subject(seat)} passed to {voice.object_name(target)}."
        case Ended(winners):
            return voice.announce_winners(winners)


def _event_parts(event: Event, view: View, index: int, voice: Voice) -> Iterator[EntryPart]:
    match event:
        case Dealt(dealer, each):
            cut = f"{voice.object_name(cutter(dealer, len(SEATS)))} cut"
            yield f"{voice.subject(dealer)} dealt {number_in_words(each)} each; {cut}.", "plain"
        case Asked():
            yield from _ask_parts(event, view, index, voice)
        case Claimed():
            yield from _claim_parts(event, view.at(index + 1), voice)
        case Passed():
            yield _pass_sentence(event, voice), "plain"
        case Ended(winners):
            yield voice.announce_winners(winners), "score"


def _ask_parts(ask: Asked, view: View, index: int, voice: Voice) -> Iterator[EntryPart]:
    target = voice.object_name(ask.target)
    asked = f"{voice.subject(ask.seat)} asked {target} for {voice.card(ask.card)}"
    if not ask.hit:
        yield f"{asked}.", "plain"
        yield "No.", "miss"
        yield f"Over to {voice.object_name(ask.target)}.", "aside"
        return
    yield f"{asked} and got it.", "plain"
    if not view.at(index + 1).hand_sizes[ask.target]:
        yield f"{voice.subject_and_verb(ask.target, 'are', 'is')} out of cards.", "aside"


def _claim_parts(claim: Claimed, after: View, voice: Voice) -> Iterator[EntryPart]:
    claimed = f"{voice.subject(claim.seat)} claimed the {set_name(claim.card_set)}"
    yield f"{claimed}: {voice.describe_holders(claim.card_set, claim.named)}.", "plain"
    if claim.is_correct:
        yield "Right!", "score"
    else:
        places = zip(cards_of(claim.card_set), claim.named, claim.holders, strict=True)
        wrong = [(card, holder) for card, named, holder in places if named != holder]
        truths = [
            f"{voice.object_name(seat)} had"
            f" {voice.cards([card for card, holder in wrong if holder == seat])}"
            for seat in dict.fromkeys(holder for _, holder in wrong)
        ]
        yield f"Wrong: {'; '.join(truths)}.", "miss"
    winner = claim.won_by[0]
    sets = after.scores[winner]
    has = "its first set" if sets == 1 else f"{number_in_words(sets)} sets"
    yield f"{voice.team(winner, capital=True)} has {has}.", "score"


def _pass_sentence(passed: Passed, voice: Voice) -> str:
    target = voice.object_name(passed.target)
    if passed.target not in team_of(passed.seat):
        team = voice.team(passed.seat, capital=True)
        return f"{team} is out of cards, so the turn goes to {target}. Only claims remain."
    out = f"{voice.subject_and_verb(passed.seat, 'are', 'is')} out of cards"
    if passed.forced:
        return f"{out}, so the turn goes to {target}."
    return f"{out}, and passed the turn to {target}."
