"""Everything at home but the table: set-up, settings, saved games, history, and the occasions."""

import base64
import re

import pytest

from gofish_tui.bots.coach import hint
from gofish_tui.bots.puzzles import make_puzzle
from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.progress.ladder import RUNGS
from gofish_tui.tables.sessions.local import LocalSession
from gofish_tui.ui.app import StartScreen
from gofish_tui.ui.table_kit.keys import rank_key
from gofish_tui.ui.table_kit.playback import DURATION_FACTOR_BY_SPEED
from tests.support.decks import random_game
from tests.support.screens import DOWN, END, ENTER, ESC, HOME, LEFT, PAGE_UP, RIGHT, TAB, UP
from tests.support.tables import finish, move, setup, state_of, until
from tests.ui.tables import SUITS, card, duel


async def choose(player, row, option):
    await player.click(f" {option} ", rows=[player.find(row, range(1, 24))[1]])


async def test_a_set_up_is_made_by_mouse_and_one_that_cannot_be_played_says_why(play, session):
    player = await play()
    await player.click("New game")
    await choose(player, "Players", "5")
    await choose(player, "Game", "Split")
    await player.click("Deal!")
    assert "Split is for 2 to 4 players, not 5" in player.text and not await session.unfinished()
    for row, option in [
        ("Game", "Classic"),
        ("Players", "3"),
        ("Seat 2", "expert"),
        ("Match to", "50"),
        ("House rules", "show"),
        ("pairs", "pairs"),
    ]:
        await choose(player, row, option)
    await player.click("Deal!")
    assert "Your turn" in player.text
    assert session.settings.setup == setup("human,expert,medium", book_size=2, target=50, seed=None)


async def test_the_childrens_preset_is_gentle_and_does_not_replace_the_quick_game(play, session):
    player = await play()
    await player.type("n")
    assert "pairs" not in player.text  # the house rules are folded away
    await player.type(LEFT, ENTER)
    assert "gentle" in player.text and "Young children" in player.line(0)
    await player.type(ESC, "l", ENTER)
    assert "medium" in player.text and "pairs" not in player.line(0)


async def test_a_match_target_can_be_typed(play):
    player = await play()
    await player.type("n", DOWN * 4, "3x7", ENTER)
    assert "first to 37" in player.line(0) and "Your turn" in player.text


async def test_a_match_target_can_be_picked_with_the_arrows(play):
    player = await play()
    await player.type("n", DOWN * 4, RIGHT, ENTER)
    assert "first to 20" in player.line(0) and "Your turn" in player.text


async def test_enter_with_too_many_players_goes_to_their_row(play):
    player = await play()
    await player.type("n", DOWN, LEFT, UP, RIGHT * 3, ENTER)
    assert "Split is for 2 to 4 players, not 5" in player.text
    await player.type(LEFT, ENTER)
    assert "Split" in player.line(0) and "New game" not in player.line(0)


@pytest.mark.parametrize(
    ("answer", "words"), [(ENTER, "Pass the keyboard"), (DOWN + ENTER, "Gran")]
)
async def test_a_name_typed_into_a_bots_seat_may_be_a_person(play, answer, words):
    player = await play()
    await player.type("n", DOWN * 3, "Gran", ENTER)
    assert "Is Gran a person?" in player.text
    await player.type(answer)
    assert words in player.text and ("Your turn" in player.text) == (words == "Gran")


async def test_settings_show_at_once_and_are_remembered(play, session, store):
    player = await play()
    await player.type("o", "Zoë", DOWN, RIGHT)
    dark = player.screen.buffer[0][0].bg
    await choose(player, "Theme", "light")
    assert player.screen.buffer[0][0].bg != dark
    await choose(player, "ASCII only", "on")
    assert player.text.isascii()
    await choose(player, "Mouse", "off")
    assert b"?1000l" in player.raw
    await player.type(ESC)
    assert player.text.isascii() and "Quick game" in player.text
    await session.__aexit__()
    async with LocalSession(store) as later:
        assert later.settings._replace(speed="instant", lessons=9) == session.settings
        assert (later.settings.name, later.settings.portrait) == ("Zoë", "otter")


async def test_saved_games_are_continued_resumed_and_discarded(play, session):
    for game in ("split", "deluxe", "classic"):
        await move(link := await session.open(setup(game=game)))
    await link.close()
    player = await play()
    await player.type("g", "d", DOWN, "d")
    assert "Press d again" in player.words and len(await session.unfinished()) == 3
    player.pause(1)
    await player.type("d")
    assert "Discarded" in player.text and "Deluxe" not in player.text
    await player.type(ENTER)
    assert "Split" in player.line(0) and "Welcome back" in player.text
    await player.type(ESC, "l", "g")
    await player.click("Classic")
    await player.click("Classic")
    assert "Classic" in player.line(0)
    await player.type("h", ENTER, ESC, "l")
    await player.sees("Continue")
    await player.type("c")
    assert "Classic" in player.line(0) and "Welcome back" in player.text


async def test_history_filters_replays_and_exports(play, session):
    await finish(await session.open(setup("Bo=human,easy", game="split")))
    await finish(link := await session.open(setup("Ann=human,hard", game="deluxe")))
    exported = []
    player = await play(export_record=lambda record: exported.append(record) or "a.json")
    await player.type("s")
    assert "of 1 game" in player.text and "hard bots" in player.text
    await player.type(RIGHT, "pp")
    assert "Deluxe" in player.text and "Split" in player.text
    await player.type("gg", "e")
    assert "Split" not in player.text and "a.json" in player.text
    assert exported == [link.latest.record]
    await player.type(ENTER, END)
    assert f"after {len(link.latest.record['moves'])} moves" in player.text


async def test_the_score_log_shows_deals_totals_and_bonuses(play, session):
    link = await session.open(setup(game="deluxe", target=100))
    await finish(link)
    await link.next_deal()
    await finish(link)
    player = await play(link, (80, 44))
    await player.type("s")
    totals = [tuple(map(int, row)) for row in re.findall(r"total +(\d+) +(\d+)", player.text)]
    assert totals == list(map(tuple, link.latest.match.running_totals))
    assert "joker bonus" in player.words and "Every move" in player.text


async def test_the_first_result_offers_a_name_which_takes_the_history(play, session):
    await finish(link := await session.open(setup()))
    player = await play(link)
    assert "put your name" in player.text
    await player.type("o", "Ann", ESC)
    assert "put your name" not in player.text
    await player.type("s", RIGHT)
    assert "Ann · All games" in player.text and "of 1 game" in player.text


@pytest.mark.parametrize("way", ["settings", "score log"])
async def test_a_misspelt_twin_is_merged_only_if_asked(play, session, way):
    for name in ("John", "Jhon"):
        await finish(link := await session.open(setup(f"{name}=human,easy")))
    await link.close()
    player = await play()
    await player.type("o" if way == "settings" else "sr", "John", ENTER)
    assert "John has a history too" in player.words and len(await session.leaders(None)) == 2
    await player.type(DOWN + ENTER)
    if way == "settings":
        await player.type(ESC, "s")
    await player.sees("John · All games")
    assert "of 2 games" in player.text and len(await session.leaders(None)) == 1


async def test_a_replay_steps_jumps_and_plays(play, monkeypatch):
    monkeypatch.setitem(DURATION_FACTOR_BY_SPEED, "fast", 0.05)
    records = [random_game(1, moves=6).to_record(), random_game(2, game="split").to_record()]
    player = await play(opening=StartScreen(records=records))
    start = player.text
    await player.type(RIGHT * 2, LEFT)
    assert "After move 1 of 6" in player.text
    await player.type(HOME)
    assert player.text == start and not re.search(SUITS, "".join(player.lines[:6]))
    await player.type("v")
    assert "as Bo saw it" in player.text
    await player.type("a")
    assert re.search(SUITS, "".join(player.lines[:6]))
    await player.click((77, 22))
    await player.type(LEFT)
    assert "After move 5 of 6" in player.text
    await player.type(" ")
    await player.sees("After move 6 of 6")
    await player.type("]")
    assert "Replay 2 of 2 · Split" in player.text
    await player.type(ESC)
    assert "Quick game" in player.text


async def test_a_review_entry_jumps_to_its_moment(play, session):
    await finish(link := await session.open(setup()))
    player = await play(link)
    await player.type("c")
    await player.sees("Better")
    assert "Luck was" in player.words and "▲" in player.text
    number = int(re.findall(r"Move (\d+) .* books", player.text)[1])
    await player.type(DOWN, ENTER)
    assert f"After move {number - 1} of" in player.text
    await player.type(ESC, ESC)
    assert "Game over" in player.text


async def test_the_daily_deal_counts_once_and_gives_lines_to_paste(play):
    player = await play()
    await player.type("d", "h")
    assert "coach is off in the daily deal" in player.text and "undo" not in player.line(-1)
    await move(player.app.screen.link)
    await player.type(ESC, "l", "d")
    assert "Welcome back" in player.text
    await finish(player.app.screen.link)
    await player.sees("Streak: 1 day")
    await player.type("y")
    copied = base64.b64decode(re.search(rb"\x1b]52;c;(.*?)\x07", player.raw)[1]).decode()
    assert re.fullmatch(r"Go Fish daily .*\n.* par .*streak 1\n><> [-+=]+", copied)
    await player.type(ESC, "l", "d", "n")
    await finish(player.app.screen.link)
    await player.sees("does not count")


async def test_a_win_on_the_ladder_offers_the_next_opponent_on_one_key(play):
    player = await play()
    await player.type("l", ENTER)
    link = player.app.screen.link
    assert RUNGS[0].name in player.text
    while (view := link.latest.views[0]).winners != (0,) or not view.over:
        assert link.latest.deal < 20
        if view.over:
            await player.sees("try again")
            await player.type("n")
        else:
            await link.play(link.latest.position, hint(view).move)
    await player.sees(f"asks for the lowest. Next: {RUNGS[1].name}")
    await player.type("n")
    assert RUNGS[1].name in player.text and "Your turn" in player.text


@pytest.mark.parametrize("mouse", [False, True])
async def test_a_puzzle_is_solved_by_marking_every_sure_ask(play, session, mouse):
    puzzle = make_puzzle(1, 7)
    view = puzzle.view
    player = await play(opening=StartScreen(puzzle_level=0, puzzle_seed=7))
    await player.type(ENTER)
    assert "At least one ask is sure" in player.words
    for ask in puzzle.answers:
        if mouse:
            await player.click(card(player, ask.rank))
            await player.click(view.players[ask.target])
        else:
            await player.type(rank_key(ask.rank) + "zxcv"[view.opponents.index(ask.target)])
    await (player.click("check", rows=[-1]) if mouse else player.type(ENTER))
    assert "Solved!" in player.text and session.settings.puzzle_run == 1
    await (player.click("next puzzle") if mouse else player.type("n"))
    await player.sees("Find every sure ask")
    assert "Marked" not in player.text


async def test_a_missed_puzzle_is_explained(play):
    puzzle = make_puzzle(1, 7)
    wrong = next(ask for ask in puzzle.view.legal_moves if ask not in puzzle.answers)
    player = await play(opening=StartScreen(puzzle_level=1, puzzle_seed=7))
    seat = "zxcv"[puzzle.view.opponents.index(wrong.target)]
    await player.type(rank_key(wrong.rank) + seat + ENTER)
    told = []
    for _ in range(len(puzzle.answers) + 1):
        told.append(player.words)
        marked = [y for y in range(6, 16) if player.screen.buffer[y][3].bg == "5fffff"]
        if named := re.search(r"Missed: ask .* on move (\d)", player.words):
            assert [player.line(y).split()[0] for y in marked][:1] == [f"{named[1]}."]
        await player.type(" ")
    assert all("Not quite" in words for words in told)
    assert sum("Missed: ask" in words for words in told) == len(puzzle.answers)
    assert sum("Wrong: ask" in words for words in told) == 1


async def test_all_of_a_puzzles_moves_are_in_view(play):
    player = await play(opening=StartScreen(puzzle_level=3, puzzle_seed=7))
    assert len(re.findall(r"(?m)^\W*\d+\. ", player.text)) == 8 and "↑" not in player.text


async def test_inviting_friends_says_who_could_connect_first(play, session):
    player = await play(describe_who_can_connect=lambda: "Anyone on this network.")
    await player.type("i")
    assert "Anyone on this network." in player.text
    await player.type(ESC)
    assert "Quick game" in player.text and not player.app.hosting
    await player.type("i", "Mum", DOWN, LEFT, ENTER)
    await until(player.running.done)
    assert player.app.hosting.preset.title == "Young children" and session.settings.name == "Mum"
    assert not player.app.hosting.anywhere


@pytest.mark.parametrize("size", [(50, 20), (80, 24)])
async def test_inviting_friends_from_anywhere_says_who_carries_the_traffic(play, size):
    player = await play(None, size, describe_who_can_connect=lambda: "Anyone on this network.")
    await player.type("i")
    row = player.text.index("Open a table")
    await player.type(DOWN, DOWN, LEFT)
    assert "localhost.run carries the traffic, and can read it." in player.words
    assert "this network" not in player.text and player.text.index("Open a table") == row
    await player.type(ENTER)
    await until(player.running.done)
    assert player.app.hosting.anywhere


async def test_unsaved_play_says_so(play, stack):
    store = await stack.enter_async_context(sqlite_store(None))
    session = await stack.enter_async_context(LocalSession(store, "gofish.db is damaged"))
    session.override(speed="instant")
    player = await play(who=session)
    assert "gofish.db is damaged" in player.words
    await player.type(ENTER)
    assert "Not saved. gofish.db is damaged" in player.text and "Your turn" in player.text


async def test_the_help_explains_each_key_that_the_key_bar_offers(play, arrive):
    ann = await arrive("ann")
    link = await ann.open(setup("human,human", game="split", coach=True))
    player, offered = await play(link, (200, 20), who=ann), set()
    for stage in (link.start, lambda: finish(link), player.settle):
        await player.settle()
        offered |= {each.split()[0] for each in re.split("  +", player.line(-1).strip())}
        await stage()
    await player.resize(80, 60)
    await player.type("?", TAB)
    explained = {line.split()[0].lower() for line in player.lines if line.strip(" ▄")}
    assert len(offered) > 12 and {each.lower() for each in offered} <= explained


async def test_a_long_list_is_paged_even_before_it_has_been_drawn(play, session):
    for target in range(1, 31):
        await session._store.save(state_of(duel(), None, "easy", target=target))
    player = await play(None, (60, 20))
    await player.type(f"g{PAGE_UP}{END}")
    assert "Classic to 1 " in player.text and "Classic to 30 " not in player.text
    await player.type(PAGE_UP * 2, ENTER)
    assert int(re.search(r"first to (\d+)", player.line(0))[1]) > 20


async def test_the_key_bar_leads_everywhere_by_mouse(play, deal):
    player = await play(await deal(duel(), None, "easy"))
    for button, words in [
        ("scores", "Every move"),
        ("page", "Best score|No finished games"),
        ("back", "Your turn"),
        ("hint", "Ask Bo"),
        ("menu", "Leave this game"),
    ]:
        await player.click(button, rows=[-1])
        assert re.search(words, player.text), button
    await player.click("Leave this game")
    await player.click("quit", rows=[-1])
    await until(player.running.done)


async def test_an_empty_history_keeps_no_note_from_the_last_list(play, session):
    await finish(await session.open(setup(game="split")))
    player = await play()
    await player.type("s", RIGHT)
    assert "Bots: medium" in player.words
    await player.type("g")
    assert "No finished games yet" in player.text and "Bots: medium" not in player.words
