import json

import pytest

from gofish_tui.cli import main
from gofish_tui.cli.arguments import make_parser
from gofish_tui.options import setup_from
from gofish_tui.tables.values.errors import Refused
from tests.support.tables import setup

FIVE = "human,easy,easy,easy,easy"


def chosen(flags, last):
    return setup_from(make_parser().parse_args(["play", *flags.split()]), last)


@pytest.mark.parametrize(
    ("last", "flags", "expected"),
    [
        ({"seats": FIVE, "refill": 5, "target": 9}, "", {"seats": FIVE, "refill": 5, "target": 9}),
        ({"refill": 5}, "--book-size 2", {"refill": 5, "book_size": 2}),
        ({"ranks": 9}, "--ending out", {"ranks": 9, "ending": "out"}),
        ({"ranks": 9}, "--ranks 13 --after-refill pass", {"after_refill": "pass"}),
        ({"refill": 5}, "--game deluxe", {"game": "deluxe"}),
        ({"game": "deluxe"}, "--refill 5", {"refill": 5}),
        ({"seats": FIVE}, "--game split", {"game": "split"}),
        ({"game": "split"}, f"--seats {FIVE}", {"seats": FIVE}),
        ({"target": 50}, "--game split", {"game": "split"}),
        ({"target": 50}, "--to none", {}),
        ({"target": 50, "refill": 5}, "--game classic", {}),
        ({"target": 50}, "--game deluxe --to 20", {"game": "deluxe", "target": 20}),
        ({"target": 20}, "--book-size 2", {"book_size": 2}),
        ({"target": 20, "refill": 5}, "--preset short", {"ranks": 9}),
        ({}, "--preset short --refill 5 --to 9", {"ranks": 9, "refill": 5, "target": 9}),
        ({"seats": "human,gentle"}, "--game split", {"seats": "human,gentle", "game": "split"}),
    ],
)
def test_a_remembered_choice_is_kept_unless_it_does_not_fit(last, flags, expected):
    assert chosen(flags, setup(**last)) == setup(**expected, seed=None)


def test_nothing_carries_over_into_the_childrens_game_or_out_of_it():
    children = chosen("--preset children", setup(game="deluxe", target=20))
    assert children.is_for_children and (children.target, children.seats[1].level) == (
        None,
        "gentle",
    )
    assert chosen("--game deluxe", children) == setup(game="deluxe", seed=None)
    by_flags = "--deck pictures --ranks 9 --book-size 2 --lucky-draw match"
    assert chosen(by_flags, setup(target=20)).target is None


def test_a_child_who_asks_at_random_wins_two_games_in_three(capsys):
    main(
        [
            "simulate",
            "--preset",
            "children",
            "--seats",
            "easy,gentle",
            "--games",
            "1000",
            "--seed",
            "1",
            "--json",
        ]
    )
    assert json.loads(capsys.readouterr().out)["seats"][0]["win_rate"] > 2 / 3


def test_flags_that_conflict_are_refused():
    with pytest.raises(Refused, match="--preset short is a game of Classic"):
        chosen("--preset short --game split", setup())
    with pytest.raises(Refused, match="--refill is a house rule of Classic, not of Deluxe"):
        chosen("--game deluxe --refill 1", setup())


def test_everyone_gets_a_name_of_their_own():
    named = setup("human,Ann=human,medium,medium,Marlin=easy").with_everyone_named("ann")
    assert [seat.name for seat in named.seats] == ["Player", "Ann", "Coral", "Finn", "Marlin"]
