"""Puzzles are exact: checked by an exhaustive search, and by decks replayed in the engine."""

import json
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import pytest

from gofish_tui.bots import BOT_NAMES
from gofish_tui.bots.coach import missed_sure_asks
from gofish_tui.bots.puzzles import (
    PUZZLE_LEVELS,
    make_puzzle,
    missed_puzzles,
    next_level,
    puzzle_before,
)
from gofish_tui.bots.puzzles.clues import Clues, proves_hit
from gofish_tui.bots.puzzles.puzzle import exact_answers
from gofish_tui.bots.puzzles.witness import find_counterexample
from gofish_tui.engine import (
    CLASSIC,
    Ask,
    Asked,
    Booked,
    Drew,
    EarnedAnotherAsk,
    Game,
    Rules,
    TurnBegan,
)
from gofish_tui.engine.record import Record
from tests.bots.support import played


@cache
def puzzles(level):
    return [make_puzzle(level, seed) for seed in range(25)]


def unseen_ranks(view, deck):
    laid = {card for book in view.books for card in book.cards}
    return "".join(sorted(card[0] for card in deck if card not in {*view.hand, *laid}))


def without(cards, taken):
    return "".join((Counter(cards) - Counter(taken)).elements())


def possible_hands(view, deck):
    """Every (seat, hand) in any deal that fits the view. Written from the rules alone."""

    @cache
    def fits(seat, hand, events):
        """Whether the seat could hold this after so many events, found by undoing them."""
        if not events:
            return True
        earlier = [hand]
        match view.history[events - 1]:
            case TurnBegan() | EarnedAnotherAsk() if any(hand.count(rank) == 4 for rank in hand):
                return False
            case Asked(asker, _, rank, got) if asker == seat:
                earlier = [hand.replace(rank, "", got)] if hand.count(rank) > got else []
            case Asked(_, target, rank, got) if target == seat:
                earlier = [] if rank in hand else [hand + rank * got]
            case Booked(owner, rank) if owner == seat:
                earlier = [hand + rank * 4]
            case Drew(drawer, 1) if drawer == seat:
                earlier = [hand.replace(rank, "", 1) for rank in set(hand)]
        return any(fits(seat, "".join(sorted(cards)), events - 1) for cards in earlier)

    def deals(seats, cards):
        if not seats:
            yield ()  # the rest is the pond
            return
        for hand in {"".join(h) for h in combinations(cards, view.hand_sizes[seats[0]])}:
            if fits(seats[0], hand, len(view.history)):
                for rest in deals(seats[1:], without(cards, hand)):
                    yield ((seats[0], hand), *rest)

    return {held for deal in deals(view.opponents, unseen_ranks(view, deck)) for held in deal}


def sure_asks(view, deck):
    hands = possible_hands(view, deck)
    assert hands
    return {
        ask
        for ask in view.legal_moves
        if all(ask.rank in hand for seat, hand in hands if seat == ask.target)
    }


def small_positions(seed):
    """Each position of a game with five ranks, and hands of three."""
    rng = Random(seed)
    rules, deck = replace(CLASSIC, hand_sizes=(3, 3, 3)), tuple(rng.sample(CLASSIC.deck[:20], 20))
    names = ("Ann", "Bo", "Cy", "Di")[: rng.choice((3, 4))]
    game, moves = Game(rules, names, 0, deck), ()
    while not game.over:
        view = game.view(game.turn)
        yield Record(rules, names, 0, deck, moves), view
        moves += (rng.choice(view.legal_moves),)
        game.play(moves[-1])


@pytest.mark.slow
def test_small_positions_are_solved_exactly_or_refused():
    outcomes = Counter()
    for seed in range(5):
        for record, view in small_positions(seed):
            truth = sure_asks(view, record.deck)
            for start in (0, len(view.history) // 2):
                findings = Clues(view, start).findings
                assert {ask for ask in findings if proves_hit(findings[ask])} <= truth
                answers = exact_answers(record, view, start)
                assert answers is None or answers == truth
                outcomes["refused" if answers is None else "some" if answers else "none"] += 1
    assert min(outcomes[kind] for kind in ("refused", "some", "none")) > 5


@pytest.mark.slow
def test_counting_puzzles_match_the_exhaustive_search():
    for puzzle in puzzles(3):
        assert puzzle.answers == sure_asks(puzzle.view, CLASSIC.deck)


@pytest.mark.parametrize("level", PUZZLE_LEVELS)
def test_every_other_ask_fails_in_a_deal_that_looks_the_same(level):
    changed = 0
    for puzzle in puzzles(level):
        record = Record.from_json(puzzle.record)
        others = set(puzzle.view.legal_moves) - puzzle.answers
        assert others
        for ask in others:
            deck = find_counterexample(record, puzzle.view, ask)
            game = Game.from_record({**puzzle.record, "deck": " ".join(deck)})
            assert game.view(game.turn) == puzzle.view
            assert game.play(ask)[0].got == 0
            changed += deck != record.deck
    assert changed


@pytest.mark.parametrize("level", PUZZLE_LEVELS)
def test_every_answer_succeeds_and_no_deal_is_found_against_it(level):
    for puzzle in puzzles(level):
        assert puzzle.answers
        for ask in puzzle.answers:
            assert Game.from_record(puzzle.record).play(ask)[0].got
            assert find_counterexample(Record.from_json(puzzle.record), puzzle.view, ask) is None


def by_listening(view):
    """Whoever asked for a rank has it."""
    said = {Ask(event.seat, event.rank) for event in view.history if isinstance(event, Asked)}
    return said & set(view.legal_moves)


def by_following(view):
    """Whoever asked for a rank has it, until they are asked for it."""
    held = set()
    for event in view.history:
        if isinstance(event, Asked):
            held = (held | {Ask(event.seat, event.rank)}) - {Ask(event.target, event.rank)}
    return held & set(view.legal_moves)


def test_level_one_needs_only_listening():
    assert all(by_listening(puzzle.view) == puzzle.answers for puzzle in puzzles(1))


def test_level_two_needs_the_cards_followed_and_no_counting():
    for puzzle in puzzles(2):
        assert by_following(puzzle.view) == puzzle.answers
        misleading = by_listening(puzzle.view) - puzzle.answers
        assert {ask.rank for ask in misleading} & {ask.rank for ask in puzzle.answers}


def test_level_three_needs_counting():
    assert all(by_following(puzzle.view) < puzzle.answers for puzzle in puzzles(3))


@pytest.mark.parametrize("level", PUZZLE_LEVELS)
def test_a_puzzle_is_a_few_moves_of_a_real_game(level):
    for puzzle in puzzles(level):
        game, view = Game.from_record(puzzle.record), puzzle.view
        assert puzzle.level == level
        assert game.view(game.turn) == view
        assert set(view.players) <= set(BOT_NAMES["medium"])
        assert puzzle.start in (0, *view.decisions)
        assert 4 <= sum(move >= puzzle.start for move in view.decisions) <= 9


def test_a_seed_always_gives_the_same_puzzle():
    assert make_puzzle(2, 7) == puzzles(2)[7]
    answers = [puzzles(level)[0].to_json()["answers"] for level in PUZZLE_LEVELS]
    assert answers == [["1:4"], ["2:4"], ["0:8", "0:9", "2:J", "2:K"]]
    assert make_puzzle(1, None).record != make_puzzle(1, None).record


def test_json():
    puzzle = puzzles(3)[0]
    data = json.loads(json.dumps(puzzle.to_json()))
    assert sorted(data.pop("answers")) == sorted(map(str, puzzle.answers))
    assert data == {"format": "gofish-puzzle/1", "level": 3, "record": puzzle.record}


@pytest.mark.parametrize("level", [0, 4, "1"])
def test_an_unknown_level_is_refused(level):
    with pytest.raises(ValueError, match="the levels are 1, 2, 3"):
        make_puzzle(level, 0)


@pytest.mark.parametrize(
    ("results", "levels"),
    [
        ("++++++++++", "1122233333"),
        ("++-+++", "111112"),
        ("+++-+--", "1122221"),
        ("++++++------", "112223322111"),
        ("----+++", "1111112"),
    ],
)
def test_the_level_follows_the_solver(results, levels):
    level, run, seen = 1, 0, ""
    for result in results:
        level, run = next_level(level, run, solved=result == "+")
        seen += str(level)
    assert seen == levels


def own_puzzles(rules, players):
    for seed in range(4):
        game = played(rules, ["easy", *["medium"] * (players - 1)], seed)
        misses = {missed.number: missed for missed in missed_sure_asks(game.view(0))}
        puzzles = list(missed_puzzles(game.to_record(), 0))
        assert len({puzzle.answers for puzzle in puzzles}) == len(puzzles)
        yield from ((misses[puzzle.number], puzzle) for puzzle in puzzles)


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize(
    "options", [{}, {"game": "deluxe"}, {"game": "split"}, {"ranks": 9, "book_size": 2}], ids=str
)
def test_a_missed_sure_ask_comes_back_as_a_puzzle(options, players):
    found = list(own_puzzles(Rules.from_options(options), players))
    assert found
    for missed, puzzle in found:
        game = Game.from_record(puzzle.record)
        assert (game.moves_made, game.view(0)) == (missed.number - 1, puzzle.view)
        assert puzzle.answers == set(missed.sure_asks)
        assert all(ask.rank in game.view(ask.target).held_ranks for ask in puzzle.answers)
        assert puzzle.level in PUZZLE_LEVELS
        clues = Clues(puzzle.view, puzzle.start)
        assert all(proves_hit(clues.finding_for(ask)) for ask in puzzle.answers)


def test_a_position_with_no_sure_ask_makes_no_puzzle():
    record = played(CLASSIC, ["easy"] * 2, 1).to_record()
    assert puzzle_before(record, 1) is None
    with pytest.raises(ValueError, match="no move 0"):
        puzzle_before(record, 0)
