"""Getting better: the ladder's map, playing on from a review, own puzzles and the day's page."""

import re
from datetime import date, timedelta

import pytest

from gofish_tui.bots.coach import missed_sure_asks, review
from gofish_tui.cardplay.log import LogLine
from gofish_tui.engine import Game
from gofish_tui.model.puzzle import PuzzleModel
from gofish_tui.model.review import review_of
from gofish_tui.storage import players
from gofish_tui.tables.progress.ladder import RUNGS
from gofish_tui.ui.art.canvas import Canvas
from gofish_tui.ui.art.look import Look
from gofish_tui.ui.go_fish.puzzle_table import NumberedLog
from gofish_tui.ui.screens import home
from gofish_tui.ui.table_kit.log import LogContents
from gofish_tui.words.coaching import compare_moves, describe_hand_at, explain_mistake
from gofish_tui.words.habits import HABITS_BY_BOT
from tests.support.screens import DOWN, END, ENTER, ESC, LEFT, RIGHT, TAB
from tests.support.tables import finish, setup


async def climb(session, rung, skipped=()):
    rungs = [each for each in range(rung) if each not in skipped]
    await finish(await session.open(setup("human,easy")))
    await session._store.database.write(
        lambda db: players.record_beaten_rungs(db, session.player, rungs)
    )


@pytest.mark.parametrize("size", [(50, 20), (80, 24), (51, 39), (200, 55)])
async def test_the_map_shows_who_is_beaten_and_who_is_next(play, session, size):
    await climb(session, 6)
    player = await play(size=size)
    await player.type("l")
    assert player.text.count("✓") == 6 and player.text.count("►") == 1
    assert all(seat.name in player.text for seat in RUNGS[10:])
    assert "Bubbles is always" in player.words
    await player.type(LEFT)
    assert "Beaten." in player.text and "newest" in player.text
    await player.type(DOWN * 2, ENTER)
    assert "Beat Bubbles first" in player.words and "The ladder" in player.line(0)


@pytest.mark.parametrize("size", [(50, 20), (80, 24), (51, 39), (91, 21), (140, 40), (200, 55)])
async def test_the_map_is_one_path_through_named_levels(play, session, size):
    await climb(session, 5, skipped=(1, 2, 3))
    player = await play(size=size)
    await player.type("l")
    assert "2 of 25 beaten, 3 skipped" in player.line(0)
    assert (player.text.count("✓"), player.text.count("○")) == (2, 3)
    path = r"─+ ?\W?".join(f"{seat.name} ?" for seat in RUNGS[10:15])
    assert re.search(rf"╭─ Medium ─+╯.*?{path}.*?╭─ Hard ─+╯", player.text, re.DOTALL)


@pytest.mark.parametrize("size", [(50, 20), (80, 24), (51, 39)])
@pytest.mark.parametrize("served", [False, True])
@pytest.mark.slow
async def test_home_shows_progress_once_there_is_some(play, session, arrive, size, served):
    who = await arrive("Ann") if served else session
    assert not re.search("Rating|Rung|treak", (await play(size=size, who=who)).text)
    await climb(who, 3)
    await finish(await who.daily())
    rating = (await who.score_log.standing(who.player, None)).rating
    assert f"Rating {rating} · Rung 4 · Daily streak 1" in (await play(size=size, who=who)).text


@pytest.mark.parametrize("size", [(50, 20), (80, 24)])
@pytest.mark.parametrize(("helped", "words"), [(False, "first rating is"), (True, "is not rated")])
async def test_a_ladder_result_has_the_rating_or_why_not(play, session, size, helped, words):
    link = await session.play_ladder()
    if helped:
        await link.use_coach(0)
    await finish(link)
    await (await play(link, size=size)).sees(words)


@pytest.mark.parametrize("size", [(50, 20), (80, 24)])
async def test_history_marks_occasions_and_a_renamed_player(play, arrive, size):
    ann = await arrive("Ann")
    await finish(await ann.play_ladder())
    await finish(link := await ann.daily())
    await link.close(leaving=True)
    await ann.rename("Zoe")
    player = await play(who=ann, size=size)
    await player.type("s", TAB)
    assert re.search(r"Ann \(you\) \d.*daily.*\n.*Ann \(you\) \d.*ladder", player.text)


@pytest.mark.parametrize("size", [(50, 20), (80, 24), (51, 39)])
async def test_a_mistake_is_told_in_full_in_the_review_and_its_replay(play, session, size):
    await finish(link := await session.open(setup("human,easy,medium", seed=5)))
    view, voice, found = await review_of(link.latest.record, 0)
    moment = found.moments[0]
    player = await play(link, size=size)
    await player.type("c")
    await player.sees("Better")
    assert f"Hand {describe_hand_at(moment, view, voice)}" in player.words
    assert explain_mistake(moment, view, voice) in player.words
    await player.type(ENTER)
    assert compare_moves(moment, view, voice) in player.words


@pytest.mark.parametrize(("keys", "rung", "seats"), [("", 6, 2), (LEFT, 5, 2), (RIGHT * 3, 9, 3)])
async def test_the_next_one_a_beaten_one_or_the_levels_last_can_be_played(
    play, session, keys, rung, seats
):
    await climb(session, 6)
    player = await play()
    await player.type("l", keys, ENTER)
    update = session.table_update
    assert (update.occasion.rung, len(update.seats)) == (rung, seats)
    assert update.seats[1].name == RUNGS[rung].name and update.occasion.again == (rung < 6)


async def test_one_key_plays_on_from_a_costly_move_and_counts_for_nothing(play, session):
    await finish(link := await session.open(setup("easy,human,hard", seed=3)))
    before, record = await session.score_log.standing(session.player, None), link.latest.record
    player = await play(link)
    await player.type("c")
    await player.sees("Better")
    number = int(re.search(r"Move (\d+)", player.words)[1])
    await player.type("p")
    await player.sees("Your turn")
    practice = player.app.screen.link
    then = Game.from_record({**record, "moves": record["moves"][: number - 1]})
    assert practice.latest.views[1].hand == then.view(1).hand and "Practice" in player.line(0)
    assert [seat.level for seat in practice.latest.seats] == ["easy", None, "hard"]
    await finish(practice)
    assert await session.score_log.standing(session.player, None) == before
    assert (await session.score_log.past_deals(session.player, None, 1))[0].seats[1].practice


async def test_a_replay_plays_on_from_any_move_but_not_from_a_table_with_friends(play, arrive):
    ann, bo = await arrive("Ann"), await arrive("Bo")
    link = await ann.open(setup("human,human"), "pond")
    await finish(link, await bo.join("pond"))
    player = await play(link, who=ann)
    await player.type("r", RIGHT * 4, "p")
    assert "Leave this table first" in player.words and not link.latest.closed
    await player.type(ESC, ESC, "l", "s", TAB, ENTER, RIGHT * 4, "p")
    await player.sees("Your turn")
    assert "Practice" in player.line(0) and ann.table_update.position[1] >= 4


async def test_totals_chart_accuracy_and_keep_each_games_points_apart(play, session):
    links = []
    for game in ("classic", "deluxe"):
        await finish(link := await session.open(setup("human,easy", game=game)))
        links.append(link.latest)
    player = await play()
    await player.type("s")
    judged = [review(each.record)[0].accuracy for each in links]
    await player.sees(f"Accuracy {sum(judged) // 2} in your last 2 games")
    best = [each.views[0].scores[0] for each in links]
    assert f"{best[0]} in Classic, {best[1]} in Deluxe" in player.text
    assert "Leaders" not in player.text and "0 solved" in player.text
    deals = await session.score_log.past_deals(session.player, None, 9)
    assert [int(deal.seats[0].accuracy) for deal in deals] == judged[::-1]


async def test_a_missed_sure_card_comes_back_once_as_a_puzzle(session):
    await finish(link := await session.open(setup("human,hard,hard")))
    missed = {each.number: each.sure_asks for each in missed_sure_asks(link.latest.views[0])}
    model = await PuzzleModel.new(session)
    assert "that you missed" in model.title
    assert set(missed[len(model.puzzle.record["moves"]) + 1]) <= model.puzzle.answers
    for ask in model.puzzle.answers:
        model.toggle_mark(ask)
    assert model.check().solved and session.settings.puzzles_solved == 1
    following = await model.next()
    assert "level 1" in following.title and "level 1" in (await following.next()).title
    following.toggle_mark(
        next(a for a in following.view.legal_moves if a not in following.puzzle.answers)
    )
    following.check()
    assert (session.settings.puzzle_streak, session.settings.best_puzzle_streak) == (0, 1)


def test_a_long_puzzles_proof_is_brought_into_view():
    log = NumberedLog()
    log.contents = LogContents(
        tuple(LogLine(n, 0, ((f"move {n}", "plain"),)) for n in range(1, 17))
    )
    log.proof_indexes = (2, 9)
    log.paint(canvas := Canvas(60, 8, Look()))
    text = [
        "".join(cell.character for cell in row).strip() for row in canvas.rows(range(8)).values()
    ]
    assert {"2. move 2", "9. move 9"} <= set(text) and "more" in text[0]


async def test_playing_on_leaves_the_kept_record_alone(session, monkeypatch):
    kept = []
    monkeypatch.setattr(session, "_keep_record", kept.append)
    await finish(link := await session.open(setup()))
    await finish(await session.play_from_record(link.latest.record, 4, 0))
    assert kept[-1]["moves"] == link.latest.record["moves"]


@pytest.mark.parametrize("served", [False, True])
@pytest.mark.slow
async def test_the_days_page_is_there_all_day(play, session, arrive, served):
    who = await arrive("Ann") if served else session
    await finish(link := await who.daily())
    par, player = await who.daily_log().par(), await play(link, who=who)
    await player.sees("Streak: 1 day")
    await player.type("y")
    copied = player.app.clipboard
    await player.type(ESC, "l", "d")
    await player.sees("Recent days")
    assert all(line in player.text for line in copied.splitlines()) and "(you)" in player.text
    player.app.copy_to_clipboard("")
    await player.type("y", "w")
    await player.sees("as Par saw it")
    await player.type(END)
    assert player.app.clipboard == copied and player.app.screen.playback.scene.view.scores[0] == par


async def test_home_notices_that_midnight_has_passed(play, session, monkeypatch):
    monkeypatch.setattr(home, "_NEW_DAY_POLL_SECONDS", 0.01)
    await finish(await session.daily())
    player = await play()
    await player.type(DOWN * 2)
    assert "Scored" in player.text
    monkeypatch.setattr(session, "today", lambda: date.today() + timedelta(1))
    await player.sees(" against ")


def test_every_character_has_words_for_its_habit():
    assert set(HABITS_BY_BOT) == {seat.name for seat in RUNGS}
