"""Line mode at one's own machine: taking back, names, the daily deal, the ladder and puzzles."""

import re

from gofish_tui.bots.puzzles import make_puzzle
from gofish_tui.engine import Ask, Game
from gofish_tui.plain.line_mode import LineMode
from gofish_tui.tables.progress.ladder import RUNGS, rung_setup
from gofish_tui.tables.values.setup import Seat
from tests.plain.support import Script, told
from tests.support.databases import sql
from tests.support.decks import random_game, stacked
from tests.support.releases import EVERY_ASK
from tests.support.tables import finish, setup, state_of


async def play_as(session, name):
    link = await session.open(setup(f"{name}=human,easy"))
    await finish(link)
    return link


async def test_a_move_taken_back_can_be_made_again(session):
    await session._store.save(state_of(stacked("Q234567", "QQ89TJA"), None, "easy"))
    said = await told(session, await session.resume_latest(), "u", "q", "undo", "q")
    assert "There is no move to take back." in said
    before, after = said.split("The move is taken back.")
    assert "one queen" in after.split("Your turn")[0]
    assert "for queens and got two" in before and "for queens and got two" in after


async def test_taking_back_at_a_shared_keyboard_tells_nobody_the_other_hand(session):
    await session._store.save(state_of(stacked("K234567", "QQ89TJA", stock="9"), None, None))
    said = await told(session, await session.resume_latest(), "", "k", "u", "", "k", "", "u")
    first, second, third = said.split("The move is taken back.")
    assert "queens" not in first and "one king" in second
    assert "Pass the keyboard to Ann" in third and "You hold" not in third


async def test_only_an_empty_line_lifts_the_cover_and_it_never_plays(session):
    await session._store.save(state_of(stacked("K234567", "QQ89TJA", stock="9"), None, None))
    link = await session.resume_latest()
    said = await told(session, link, "2", "hand", "hint", "score")
    assert "You hold" not in said and link.latest.position[1] == 0
    assert said.count("Pass the keyboard first, then press Enter.") == 2
    assert "You hold one two" in await told(session, link, "") and link.latest.position[1] == 0


async def test_the_picture_deck_is_told_and_typed_by_its_creatures(session):
    game = stacked("2234567", "2456789", stock="9T")
    await session._store.save(state_of(game, None, "easy", deck="pictures"))
    said = await told(session, await session.resume_latest(), "crabs", "any walrus?", "3", "hint")
    assert "You hold two crabs, one whale" in said and "for crabs and got one" in said
    assert "You hold no walruses" in said and "Drew a goldfish" in said and "twos" not in said


async def test_the_first_result_alone_offers_to_take_a_name(session):
    link = await session.open(setup())
    await finish(link)
    assert "To put your name" in await told(session, link)
    said = await told(session, link, "name Ann", "stats")
    assert (
        said.count("To put your name") == 1
        and "Ann\n  Won: " in said
        and "after 1 rated game" in said
    )


async def test_a_misspelt_twin_is_merged_only_when_asked(session):
    for name in ("Ann Lee", "Anne", "An"):
        await play_as(session, name)
    lines = ["rename Zed Ann", "rename Anne", 'rename Anne "Ann Lee"', "name Ann Lee", "leaders"]
    said = await told(session, None, *lines)
    assert "Nobody called Zed" in said and "Give the old name and the new" in said
    assert (
        'type: merge Anne "Ann Lee"' in said
        and "type: merge Ann Lee" in said
        and said.count(": rating") == 3
    )
    said = await told(session, None, 'merge Anne "Ann Lee"', "merge Ann Lee", "leaders")
    assert "1. Ann Lee: " in said and "of 3 games" in said and "\n2. " not in said


async def test_the_daily_deal_counts_once_and_has_no_help(session):
    said = await told(session, None, "daily", "u", "memory", "leave")
    assert "cannot be taken back in the daily" in said and "coach is off in the daily" in said
    assert "Begun, and not finished" in said and "par" not in said
    link = await session.daily()
    await finish(link)
    said = await told(session, link, "leave", "daily")
    assert (
        "Streak: 1 day." in said and "To share:\nGo Fish daily" in said and "Daily practice" in said
    )


async def test_a_win_on_the_ladder_brings_the_next_opponent_on_one_key(session):
    record = next(g for g in map(random_game, range(50)) if g.winners == (0,)).to_record()
    names = ["Player", RUNGS[0].name]
    nearly_won = Game.from_record({**record, "players": names, "moves": record["moves"][:-1]})
    state = state_of(nearly_won, None, RUNGS[0].level)
    state.setup = state.setup._replace(occasion=rung_setup(0, Seat()).occasion)
    await session._store.save(state)
    link = await session.play_ladder()
    await finish(link)
    said = await told(session, link, "n", "leave", "score")
    assert f"Next: {RUNGS[1].name}" in said and "n for the next opponent" in said
    assert "Ladder 2 of" in said and "Ladder: 1 of 25 beaten" in said


def typed(puzzle, asks):
    return [f"{puzzle.view.players[ask.target]} {ask.rank}" for ask in asks]


async def test_a_third_solve_raises_the_level(session):
    session.override(puzzle_run=2)
    puzzle = make_puzzle(1, 5)
    guess = [next(ask for ask in puzzle.view.legal_moves if ask not in puzzle.answers)]
    lines = [*typed(puzzle, [*guess, *puzzle.answers, *guess]), "done", "n"]
    said = await told(session, None, *lines, puzzle_level=0, puzzle_seed=5)
    assert "Solved!" in said and "Up to level 2" in said and "Puzzle, level 2" in said
    assert (session.settings.puzzle_level, session.settings.puzzle_run) == (2, 0)


async def test_a_miss_is_explained_and_a_chosen_level_moves_nothing(session):
    puzzle = make_puzzle(2, 5)
    guess = next(ask for ask in puzzle.view.legal_moves if ask not in puzzle.answers)
    not_held = Ask(guess.target, next(r for r in "23456789" if r not in puzzle.view.held_ranks))
    lines = ["k", *typed(puzzle, [not_held, guess]), "done", "leave"]
    said = await told(session, None, *lines, puzzle_level=2, puzzle_seed=5)
    assert "a player and a rank, such as" in said and "You hold no" in said and "Hello" in said
    assert (said.count("Missed: ask"), said.count("Wrong: ask")) == (len(puzzle.answers), 1)
    assert "Not quite." in said and "still has them" in said
    assert (session.settings.puzzle_level, session.settings.puzzle_run) == (1, 0)


async def test_a_review_leads_on_to_practice(session):
    await finish(link := await session.open(setup("human,easy")))
    said = await told(session, link, "review", "from 999", "from 5", "hand")
    assert "accuracy" in said and "the number of a move, from 1 to" in said
    assert "Practice, Classic." in said and "This is practice" in said and "Hello" not in said


async def test_the_map_the_day_and_par_are_told(session):
    said = await told(session, None, "map", "ladder Orca", "ladder Zed", "par", "ladder waddle")
    assert "1. Puddle, gentle." in said and "5. Waddle" in said and "2. Doodle" not in said
    assert "Beat Puddle first, or challenge Waddle." in said and "called Zed" in said
    assert "Finish today's deal first." in said and "Ladder 5 of 25" in said
    await finish(link := await session.daily())
    said = await told(session, link, "today", "par")
    assert "Recent days:" in said and f"Par: {await session.daily_log().par()} point" in said


async def test_at_a_shared_screen_a_hand_is_scrolled_away_before_the_next_player_looks(session):
    script = Script(*EVERY_ASK.splitlines()[:200])
    await LineMode(session, script, screen_height=24).run(await session.open(setup("human,human")))
    covers = [at for at, line in enumerate(script.said) if line.startswith("Pass the keyboard to")]
    assert len(covers) > 5
    for at in covers:
        assert not any(line.startswith("You hold") for line in script.said[max(0, at - 23) : at])


async def test_a_merge_keeps_a_copy_and_says_where(session, home):
    for name in ("Ann", "Anne"):
        await finish(await session.open(setup(f"{name}=human,easy")))
    await session.rename("Ann", merge=True)
    copy = home / "gofish.db.before-merge"
    assert str(copy) in await session.next_notice()
    assert sql(copy, "SELECT count(*) FROM players") == [(2,)]


async def test_line_mode_meets_each_character_in_turn_and_tells_progress(session):
    said = await told(session, None, "play", "leave", "play")
    assert "Marlin (medium)" in said and "Coral (medium)" in said and "Rating" not in said
    for seed in range(4):
        await finish(link := await session.open(setup("human,hard,hard", seed=seed)))
    await link.close(leaving=True)
    said = await told(session, None, "stats")
    assert re.search(r"^Rating \d+\.$", said, re.MULTILINE) and "To work on: passing over" in said
