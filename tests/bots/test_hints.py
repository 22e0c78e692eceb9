"""Each sentence of a hint, checked against the cards and the memory panel."""

import re
from collections import Counter

import pytest

from gofish_tui import make_bot
from gofish_tui.bots.coach import beliefs_by_seat, hint
from gofish_tui.cardplay.phrases import number_in_words
from gofish_tui.engine import (
    DRAW,
    SPLIT,
    Ask,
    Asked,
    Booked,
    EarnedAnotherAsk,
    Game,
    Showed,
    TurnBegan,
    plural,
)
from gofish_tui.words.coaching import explain_hint
from gofish_tui.words.phrases import Voice
from tests.bots.support import PLAIN_TABLES, TABLES, on_turn, positions, stacked


class Facts:
    """One check for each thing that a hint can say. None of them reads the hint's own facts."""

    def __init__(self, game, move):
        self.game = game
        self.view = on_turn(game)
        self.move = move
        self.beliefs = beliefs_by_seat(self.view)
        self.asks = [ask for ask in self.view.legal_moves if isinstance(ask, Ask)]
        self.alike = self.asks

    def percent(self, ask):
        return round(100 * self.beliefs[ask.target][ask.rank].chance)

    def held(self, ask, seat=None):
        return self.game.position()["hands"][self.view.seat if seat is None else seat].count(
            ask.rank
        )

    def makes_book(self, ask):
        least = max(1, self.beliefs[ask.target][ask.rank].at_least)
        return self.percent(ask) and self.held(ask) + least >= self.game.rules.book_size

    def is_likeliest_of(self, asks):
        return self.percent(self.move) >= max(2, *map(self.percent, asks)) - 1

    def ask(self, name, ranks, odds):
        assert (name, ranks) == (self.game.players[self.move.target], plural(self.move.rank))
        assert self.percent(self.move) == (0 if odds == "no chance" else int(odds[:-1]))
        return odds != "no chance" or not self.held(self.move, self.move.target)

    def draw(self):
        return self.move == DRAW

    def asked(self, name, ranks, when):
        target = self.move.target
        assert (name, ranks) == (self.game.players[target], plural(self.move.rank))
        turns = 1
        for at, event in reversed(list(enumerate(self.view.history))):
            assert self.move.rank in self.game.view(target).at(at + 1).held_ranks
            if isinstance(event, Asked) and (event.seat, event.rank) == (target, self.move.rank):
                return when == (
                    "last turn" if turns == 1 else f"{number_in_words(turns)} turns ago"
                )
            turns += event == TurnBegan(target)
        return False

    def counted(self, least):
        really = self.held(self.move, self.move.target)
        return self.percent(self.move) == 100 and least in map(
            number_in_words, range(1, really + 1)
        )

    def book(self):
        self.alike = list(filter(self.makes_book, self.asks))
        events = Game.from_record(self.game.to_record()).play(self.move)
        return self.move in self.alike and (not events[0].got or isinstance(events[1], Booked))

    def most_held(self):
        hand = Counter(self.game.position()["hands"][self.view.seat])
        self.alike = [ask for ask in self.asks if self.held(ask) == max(hand.values())]
        return self.move in self.alike and self.alike != self.asks

    def shown(self):
        public = beliefs_by_seat(self.game.view(None))[self.view.seat]
        self.alike = [ask for ask in self.asks if self.has_asked_for(ask.rank)]
        assert 2 * self.percent(self.move) >= max(map(self.percent, self.alike))
        return public[self.move.rank].at_least and self.move in self.alike

    def has_asked_for(self, rank):
        """Whether the seat has asked for the rank, and has not lost or laid those cards since."""
        copies = 0
        for event in self.view.history:
            if isinstance(event, Asked) and event.rank == rank:
                if event.seat == self.view.seat:
                    copies = max(copies, 1) + event.got
                elif event.target == self.view.seat:
                    copies = 0
            elif isinstance(event, Showed) and (event.seat, event.card[0]) == (
                self.view.seat,
                rank,
            ):
                copies += 1
            elif isinstance(event, Booked) and (event.seat, event.rank) == (self.view.seat, rank):
                copies = max(0, copies - len(event.cards))
        return copies > 0

    def fishing(self):
        rules = self.game.rules
        one_short = self.held(self.move) == rules.book_size - 1
        events = Game.from_record(self.game.to_record()).play(self.move)
        if any(isinstance(event, Showed) for event in events):
            assert EarnedAnotherAsk(self.view.seat) in events or not isinstance(
                events[-1], TurnBegan
            )
        goes_on = rules.lucky_draw == "match" or (rules.lucky_draw == "book" and one_short)
        return self.view.stock and goes_on

    def best_book(self, percent):
        return max(map(self.percent, filter(self.makes_book, self.asks))) == int(percent) < 20

    def risky(self):
        self.move = max(filter(self.makes_book, self.asks), key=self.percent)
        return self.percent(self.move) < 50


CLAUSES = {
    r"Ask (\w+) for (\w+) \((\d+%|no chance)\)": Facts.ask,
    "Draw a card": Facts.draw,
    r"(\w+) asked for (\w+) (.+) and still has them": Facts.asked,
    r"Counting the cards proves that \w+ has at least (\w+) \w+": Facts.counted,
    r"(?:That|A hit) makes a \w+": Facts.book,
    r"You hold no rank more often than \w+": Facts.most_held,
    r"You have already shown \w+": Facts.shown,
    "A miss may draw one from the pond and earn another ask": Facts.fishing,
    "No ask is clearly likelier to hit|no ask is clearly likelier": lambda f: f.is_likeliest_of(
        f.asks
    ),
    "no such ask is clearly likelier": lambda f: f.is_likeliest_of(f.alike),
    "nobody is clearly likelier to have one": lambda f: f.is_likeliest_of(
        [ask for ask in f.asks if ask.rank == f.move.rank]
    ),
    "It is your only move": lambda f: f.view.legal_moves == [f.move],
    "It is the expert's choice on balance": lambda f: f.move == make_bot("expert").choose(f.view),
    "The expert leaves the sure card": lambda f: (
        100 in map(f.percent, f.asks) and (f.move == DRAW or f.percent(f.move) < 100)
    ),
    "No ask can hit": lambda f: not any(f.held(ask, ask.target) for ask in f.asks),
    r"No possible hit is sure to make a \w+": lambda f: not any(map(f.makes_book, f.asks)),
    r"The best ask for a \w+ has about an? (\d+)% chance": Facts.best_book,
    r"The best ask for a \w+ would probably miss": Facts.risky,
    "give a rank away": lambda f: not f.has_asked_for(f.move.rank),
    "[Aa] draw gives no rank away": lambda f: not any(f.has_asked_for(a.rank) for a in f.asks),
    "[Aa] draw always gains a card": lambda f: f.move == DRAW and f.view.stock,
    "though another ask is likelier": lambda f: max(map(f.percent, f.asks)) > f.percent(f.move) + 1,
}


def check_hint(game):
    """Return the pattern of each clause. A clause that has no check fails the test."""
    view = on_turn(game)
    given = hint(view)
    sentence = explain_hint(given, view, Voice(game.players, view.seat))
    facts = Facts(game, given.move)
    for clause in re.split(r"\. |, and |, (?=though)", sentence.removesuffix(".")):
        (pattern,) = (pattern for pattern in CLAUSES if re.fullmatch(pattern, clause))
        assert CLAUSES[pattern](facts, *re.fullmatch(pattern, clause).groups()), sentence
        yield pattern


@pytest.mark.slow
def test_every_clause_of_every_hint_is_true():
    split = [table for table in PLAIN_TABLES if table[0].ask_or_draw]
    said = Counter()
    checked = 0
    for seed, (rules, players) in enumerate([*PLAIN_TABLES * 4, *split * 8, *TABLES[11::9]]):
        for game in positions(
            rules, ["easy", "medium", "hard", "steady", "gentle"][:players], seed
        ):
            if not game.over:
                said.update(check_hint(game))
                checked += 1
    said.update(check_hint(stacked("2223334 789TJQK", moves="1:4 0:7", rules=SPLIT)))
    assert checked > 3000 and set(said) == set(CLAUSES)


def test_the_fourth_king_is_traced_to_the_ask_that_gave_it_away():
    view = on_turn(stacked("2345KKK 89TJJQK 789TQAA", stock="234", moves="1:2 2:K 0:A"))
    assert explain_hint(hint(view), view, Voice(view.players, 0)) == (
        "B asked for kings last turn and still has them. That makes a book."
    )


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(ValueError, match="turn"):
        hint(stacked("2345678 89TJQKA").view(1))
