"""Reviews a seat's moves, and reports only mistakes that can be proved from what the seat saw."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from gofish_tui.literature.deduction import deduce, sure_claims
from gofish_tui.literature.engine import Ask, Asked, CardSet, Claim, Claimed, View, set_of

from .evidence import proof_of_miss


@dataclass(frozen=True, slots=True, kw_only=True)
class _MovePosition:
    #: The move's number, counting every seat's moves from 1.
    number: int
    #: The move's history index, so ``view.at(index)`` is what the player could see.
    index: int


@dataclass(frozen=True, slots=True, kw_only=True)
class MissedCards(_MovePosition):
    """A move that gave up the chance to take some cards. Each of ``asks`` was sure to hit."""

    asks: tuple[Ask, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class HopelessAsk(_MovePosition):
    """An ask that was sure to miss, made when another could have hit."""

    ask: Ask
    #: The history index of the earlier ask that proved this one would miss, or None if the proof
    #: needs several facts.
    evidence: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class MissedClaim(_MovePosition):
    """A move that gave up the chance to make ``claim``, which was sure to be right."""

    claim: Claim


Finding: TypeAlias = MissedCards | HopelessAsk | MissedClaim


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    seat: int
    #: How many times the seat asked and claimed, and how many of each succeeded.
    asks: int
    hits: int
    claims: int
    right_claims: int
    #: The mistakes, in the order of the moves.
    findings: tuple[Finding, ...]


def review(view: View) -> Review:
    """Review the moves of the view's seat. The deal need not be finished."""
    if view.seat is None:
        raise ValueError("a watcher has no moves to review")
    asks = []
    claims = []
    findings: list[Finding] = []
    for number, index in enumerate(view.decisions, 1):
        event = view.history[index]
        if isinstance(event, (Asked, Claimed)) and event.seat == view.seat:
            if isinstance(event, Asked):
                asks.append(event.hit)
            else:
                claims.append(event.is_correct)
            if not (isinstance(event, Asked) and event.hit):
                findings += _findings(view, event, number=number, index=index)
    return Review(
        seat=view.seat,
        asks=len(asks),
        hits=sum(asks),
        claims=len(claims),
        right_claims=sum(claims),
        findings=tuple(findings),
    )


def _findings(view: View, event: Asked | Claimed, *, number: int, index: int) -> Iterator[Finding]:
    before = view.at(index)
    knowledge = deduce(before)
    if isinstance(event, Asked):
        ask = Ask(event.target, event.card)
        possible = knowledge.possible_asks()
        if possible and ask not in possible:
            evidence = proof_of_miss(before, ask)
            yield HopelessAsk(number=number, index=index, ask=ask, evidence=evidence)
    given_up = _sets_given_up(view, event, index)
    if asks := tuple(ask for ask in knowledge.sure_asks() if set_of(ask.card) in given_up):
        yield MissedCards(number=number, index=index, asks=asks)
    for claim in sure_claims(knowledge):
        if claim.card_set in given_up:
            yield MissedClaim(number=number, index=index, claim=claim)


def _sets_given_up(view: View, event: Asked | Claimed, index: int) -> set[CardSet]:
    """Return the sets that this move stops the player from asking for during this turn."""
    after = view.at(index + 1)
    if isinstance(event, Asked):
        return set(after.sets_in_play)
    was_last = view.over and event == view.claims[-1]
    if was_last and event.is_correct:
        return set()
    lost = set() if event.is_correct else {event.card_set}
    return lost | set(after.sets_in_play) if was_last or not after.hand else lost
