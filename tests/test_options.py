import pytest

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
    ],
)
def test_a_remembered_choice_is_kept_unless_it_does_not_fit(last, flags, expected):
    assert chosen(flags, setup(**last)) == setup(**expected, seed=None)


def test_flags_that_conflict_are_refused():
    with pytest.raises(Refused, match="--refill is a house rule of Classic, not of Deluxe"):
        chosen("--game deluxe --refill 1", setup())


def test_everyone_gets_a_name_of_their_own():
    named = setup("human,Ann=human,medium,medium,Marlin=easy").with_everyone_named("ann")
    assert [seat.name for seat in named.seats] == ["Player", "Ann", "Coral", "Finn", "Marlin"]
