from statistics import fmean

import pytest

from gofish_tui.bots import BOT_NAMES, make_bot
from gofish_tui.bots.habits import HABITS, make_character
from gofish_tui.engine import CLASSIC, GAMES, Ask
from gofish_tui.tables.progress.ladder import RUNGS, rung_setup
from gofish_tui.tables.values.setup import Seat
from gofish_tui.words.habits import HABITS_BY_BOT
from tests.bots.support import on_turn, positions, stacked
from tools.tuning import check_habits

LEVEL_OF = {name: level for level, names in BOT_NAMES.items() for name in names}
#: Seat 0 has asked for sixes and drawn a three, and the last ask was for jacks.
DUEL = "2569TQA 7788JJK", "34", "1:6 0:J"


def test_every_character_has_a_habit_and_words_of_its_own():
    assert set(HABITS) == set(HABITS_BY_BOT) == set(LEVEL_OF)
    description = {words.description.replace(name, "") for name, words in HABITS_BY_BOT.items()}
    assert len(description) == len(LEVEL_OF)


def choices(name, view):
    """What the habit makes of each ask for a new rank, were its level to like them all equally."""
    asks = view.legal_moves
    shown = view.history[view.decisions[0]].rank
    return {HABITS[name](view, ask, asks) for ask in asks if ask.rank != shown}


@pytest.mark.parametrize(
    ("name", "ranks"),
    [
        ("Puddle", "2"),
        ("Doodle", "Q"),
        ("Jelly", "2A"),
        ("Button", "2T"),
        ("Guppy", "3"),
        ("Bubbles", "9"),
        ("Minnow", "235"),
        ("Pebble", "5"),
        ("Marlin", "A"),
        ("Coral", "TQA"),
        ("Pearl", "TQ"),
        ("Moray", "T"),
        ("Mako", "Q"),
        ("Ray", "9"),
        ("Snapper", "2"),
        ("Orca", "A"),
        ("Kraken", "2"),
        ("Triton", "359"),
        ("Siren", "A"),
    ],
)
def test_a_habit_picks_the_rank_that_its_words_say(name, ranks):
    assert choices(name, on_turn(stacked(*DUEL))) == {Ask(1, rank) for rank in ranks}


@pytest.mark.parametrize(("name", "rank"), [("Finn", "2"), ("Snapper", "Q")])
def test_habits_that_follow_the_hand_and_the_score(name, rank):
    view = on_turn(stacked("8888229 346TJKK", "7AQA", "1:9 0:3 1:9 0:3"))
    asks = view.legal_moves
    assert {HABITS[name](view, ask, asks) for ask in asks if ask.rank != "9"} == {Ask(1, rank)}


@pytest.mark.parametrize(
    ("name", "seat"), [("Waddle", 1), ("Sprat", 2), ("Sandy", 3), ("Tarpon", 1), ("Narwhal", 3)]
)
def test_a_habit_picks_the_player_that_its_words_say(name, seat):
    view = on_turn(stacked("2345Q 6789T 6789T JJJJK", "AAAA", "3:2 3:6 0:7 1:K"))
    assert choices(name, view) == {Ask(seat, rank) for rank in "345QA"}


@pytest.mark.parametrize("name", HABITS)
def test_a_habit_changes_the_rank_or_the_player_but_never_both(name):
    changed = 0
    for seed in range(20):
        if changed:
            break
        for game in positions(CLASSIC, ["hard"] * 3, seed):
            if game.turn == 0:
                view = on_turn(game)
                plain = make_bot(LEVEL_OF[name], game.moves_made).choose(view)
                own = make_character(name, LEVEL_OF[name], game.moves_made).choose(view)
                assert own in view.legal_moves
                assert own.rank == plain.rank or own.target == plain.target
                changed += own != plain
    assert changed


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_the_first_ask_shows_the_habit_though_the_level_would_choose_otherwise(rules):
    view = on_turn(
        stacked("222338K 4456TJQ" if rules == CLASSIC else "223378K 4456TJQ", rules=rules)
    )
    assert make_character("Orca", "expert").choose(view) == Ask(1, "K")
    assert make_character("Ray", "hard", 1).choose(view) == Ask(1, "8")


def test_a_habit_never_turns_a_guess_into_a_known_card():
    view = on_turn(stacked("234567K 89TJJQK 889TQAA", stock="234", moves="1:2 2:K 0:A"))
    assert HABITS["Orca"](view, Ask(1, "3"), view.legal_moves) == Ask(1, "7")
    assert HABITS["Waddle"](view, Ask(2, "K"), view.legal_moves) == Ask(2, "K")


def test_a_sure_card_comes_before_any_habit():
    view = on_turn(stacked("234567K 89TJJQK 889TQAA", stock="234", moves="1:2 2:K 0:A"))
    for level in "medium", "hard":
        moves = {make_character(name, level, 1).choose(view) for name in BOT_NAMES[level]}
        assert moves == {Ask(1, "K")}


def test_only_a_character_at_its_own_level_has_a_habit():
    assert make_character("Orca", "expert").habit is HABITS["Orca"]
    for bot in make_bot("expert"), make_character("Orca", "easy"), make_character("Bo", "hard"):
        assert bot.habit is None


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_every_character_finishes_a_game_and_can_be_measured(rules):
    for name in HABITS:
        assert -1 / 3 <= check_habits.measure_habit(name, rules, 3, games=1, seed=1).shift <= 1


def test_habits_are_measured_at_the_ladders_own_tables():
    setups = [rung_setup(rung, Seat("human")) for rung in range(len(RUNGS))]
    for name in HABITS:
        met = [each for each in setups if any(seat.name == name for seat in each.seats)]
        assert check_habits.ladder_tables(name) == [(each.rules, len(each.seats)) for each in met]


@pytest.mark.parametrize("name", ["Bubbles", "Pearl", "Moray", "Tarpon"])
def test_a_habit_shows_far_more_often_than_by_chance(name):
    found = check_habits.measure_habit(name, CLASSIC, 3, games=8, seed=1)
    assert fmean(found.own) > 0.9 and fmean(found.plain) < 0.7
