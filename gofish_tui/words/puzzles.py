"""Explains why an ask in a puzzle is sure to succeed, or is not."""

from collections.abc import Mapping, Sequence

from gofish_tui.bots.puzzles import Puzzle
from gofish_tui.bots.puzzles.clues import (
    Clues,
    Finding,
    HeldElsewhere,
    Limit,
    LimitedByDraws,
    LimitedByHandSize,
    ProvedByAsking,
    ProvedByCounting,
)
from gofish_tui.cardplay.phrases import listed, number_in_words
from gofish_tui.engine import Ask, Asked, Rank, View, plural, rank_name

from .phrases import Voice

LEVEL_NAMES: Mapping[int, str] = {
    1: "What was said",
    2: "Where cards have moved",
    3: "What counting proves",
}

_MUST_FAIL_CLAUSE = "so that ask must fail."


def explain_ask(puzzle: Puzzle, ask: Ask, voice: Voice) -> str:
    """Explain whether the ask is sure to succeed. Moves are numbered as in a replay."""
    view = puzzle.view
    if fault := view.fault(ask):
        return f"{voice.refusal(fault, ask)}."
    return _AskExplainer(view, ask, voice).explain(Clues(view, puzzle.start).finding_for(ask))


def proof_move_indexes(puzzle: Puzzle, ask: Ask) -> tuple[int, ...]:
    """Return the history indexes of the moves that the explanation mentions."""
    if puzzle.view.fault(ask):
        return ()
    match Clues(puzzle.view, puzzle.start).finding_for(ask):
        case ProvedByAsking(moves=moves):
            return moves[-1:]
        case ProvedByCounting(_, limits):
            return tuple(sorted(move for limit in limits for move in limit.moves))
        case HeldElsewhere(held):
            return held.moves
        case LimitedByHandSize(moves=moves):
            return tuple(sorted(moves))
        case LimitedByDraws(move=move, outdated_ask=outdated_ask):
            return (move,) if outdated_ask is None else (outdated_ask, move)
    return ()


class _AskExplainer:
    def __init__(self, view: View, ask: Ask, voice: Voice) -> None:
        self._view = view
        self._voice = voice
        self._rank = ask.rank
        self._name = voice.names[ask.target]
        self._ranks = plural(ask.rank)

    def explain(self, finding: Finding) -> str:
        name = self._name
        ranks = self._ranks
        match finding:
            case ProvedByAsking(moves=moves):
                return f"{name} {self._describe_how_obtained(moves[-1])} and still has them."
            case ProvedByCounting():
                return self._explain_counting(finding)
            case HeldElsewhere(held):
                holder = self._voice.names[held.seat]
                when = self._format_move_numbers(held.moves)
                rest = "the last one" if held.copies == 1 else "all the others"
                own = self._describe_own_copies()
                return f"You hold {own} and {holder} has {rest} ({when}), {_MUST_FAIL_CLAUSE}"
            case LimitedByHandSize():
                return f"{self._explain_limit(finding)}, {_MUST_FAIL_CLAUSE}"
            case LimitedByDraws(max_copies=0):
                emptied = self._explain_limited_by_draws(finding)
                return f"{emptied} and has not drawn since, {_MUST_FAIL_CLAUSE}"
            case LimitedByDraws():
                emptied = self._explain_limited_by_draws(finding)
                return f"{emptied}. Nothing proves that {name} has drawn one since."
        return f"Nothing proves that {name} has {ranks}, so that ask is a guess."

    def _describe_how_obtained(self, move: int) -> str:
        ask = self._ask_at(move)
        when = self._format_move_numbers([move])
        if ask.got:
            return f"took {self._ranks} from {self._voice.object_name(ask.target)} on {when}"
        return f"asked for {self._ranks} on {when}"

    def _explain_counting(self, count: ProvedByCounting) -> str:
        stock = self._view.stock
        pond = f"has only {_count_cards(stock)}" if stock else "is empty"
        limits = "; ".join(self._explain_limit(limit) for limit in count.limits)
        missing = number_in_words(count.missing_copies)
        return (
            f"You hold {self._describe_own_copies()}, which leaves {missing} more"
            f" to find, and the pond {pond}."
            f" {limits}, so {self._name} must have at least one."
        )

    def _explain_limit(self, limit: Limit) -> str:
        if isinstance(limit, LimitedByDraws):
            drawn = (
                f"drawn only {_count_cards(limit.max_copies)}" if limit.max_copies else "not drawn"
            )
            return f"{self._describe_when_rank_ran_out(limit)} and has {drawn} since"
        name = self._voice.names[limit.seat]
        size = self._view.hand_sizes[limit.seat]
        if not limit.other_cards_held:
            return f"{name} has only {_count_cards(size)}" if size else f"{name} has no cards"
        known = listed(
            [_describe_copies(held.copies, held.rank) for held in limit.other_cards_held]
        )
        when = self._format_move_numbers(limit.moves)
        if limit.max_copies:
            return (
                f"{name} has room for only {_count_cards(limit.max_copies)} beside {known} ({when})"
            )
        return f"{name}'s whole hand is {known} ({when})"

    def _explain_limited_by_draws(self, emptied: LimitedByDraws) -> str:
        if emptied.outdated_ask is None:
            return self._describe_when_rank_ran_out(emptied)
        taker = self._voice.object_name(self._ask_at(emptied.move).seat)
        asked_on = self._format_move_numbers([emptied.outdated_ask])
        return (
            f"{self._name} asked for {self._ranks} on {asked_on},"
            f" but gave them to {taker} on {self._format_move_numbers([emptied.move])}"
        )

    def _describe_when_rank_ran_out(self, emptied: LimitedByDraws) -> str:
        ask = self._ask_at(emptied.move)
        name = self._voice.names[emptied.seat]
        gave = f"gave every {rank_name(ask.rank)} to {self._voice.object_name(ask.seat)}"
        what = gave if ask.got else f"had no {self._ranks}"
        return f"{name} {what} on {self._format_move_numbers([emptied.move])}"

    def _describe_own_copies(self) -> str:
        return _describe_copies(sum(card[0] == self._rank for card in self._view.hand), self._rank)

    def _ask_at(self, move: int) -> Asked:
        event = self._view.history[move]
        assert isinstance(event, Asked)
        return event

    def _format_move_numbers(self, moves: Sequence[int]) -> str:
        numbers = [str(self._view.decisions.index(move) + 1) for move in sorted(moves)]
        return f"{'move' if len(numbers) == 1 else 'moves'} {listed(numbers)}"


def _describe_copies(count: int, rank: Rank) -> str:
    return f"{number_in_words(count)} {rank_name(rank) if count == 1 else plural(rank)}"


def _count_cards(count: int) -> str:
    return "one card" if count == 1 else f"{number_in_words(count)} cards"
