import re
from dataclasses import replace

import pytest

from gofish_tui.bots.coach import hint
from gofish_tui.engine import DRAW, GAMES, Ask, Drew
from gofish_tui.ui.table.hand import rank_key
from tests.support.decks import played, random_game, stacked
from tests.support.screens import playing
from tests.support.tables import setup, state_of, turn_of, until
from tests.support.terminals import RIGHT


@pytest.fixture
def deal(session):
    async def deal(game, *levels, **options):
        await session.store.save(state_of(game, *levels, **options))
        return await session.resume_latest()

    return deal


def two():
    return stacked("KKT2345", "KTQ6789", stock="AA")


def four():
    return stacked("KK234", "56789", "KQJT9", "56789", stock="AA")


def asks(link, seat=0):
    history = link.latest.views[None].history
    return [f"{e.target}:{e.rank}" for e in history if hasattr(e, "got") and e.seat == seat]


def some_move(link):
    moves = link.latest.views[0].legal_moves
    return moves[link.latest.position[1] * 7 % len(moves)]


@pytest.mark.parametrize(("game", "seats"), zip(GAMES, ("easy", "easy,hard", "hard"), strict=True))
async def test_a_whole_game_by_keys_alone(session, game, seats):
    link = await session.open(setup(f"human,{seats}", game=game))
    async with playing(session, link) as player:
        while "Game over" not in player.text:
            assert "Your turn" in player.text
            move, before = some_move(link), link.latest.position
            keys = rank_key(move.rank) if isinstance(move, Ask) else "d"
            await player.burst(keys + ("zx"[move.target - 1] if "," in seats else ""))
            assert link.latest.position > before
        assert "Your turn" not in player.text
        await player.press("n")
        assert link.latest.deal == 2 and "Your turn" in player.text


@pytest.mark.parametrize(
    ("game", "seats"), zip(GAMES, ("hard,hard,hard", "hard", "hard"), strict=True)
)
async def test_a_whole_game_by_clicks_alone(session, game, seats):
    session.remember(quick=setup(f"human,{seats}", game=game))
    async with playing(session) as player:
        await player.click("Quick game")
        link = player.app.screen.link
        while "Game over" not in player.text:
            move, before = some_move(link), link.latest.position
            if isinstance(move, Ask):
                key = re.search(rf"[ \[]{rank_key(move.rank)}[ \]]", player.lines[20])
                await player.click((key.start() + 1, 17))
                if "," in seats:
                    await player.click(link.latest.seats[move.target].name, rows=[1])
            else:
                await player.click("Pond")
            assert link.latest.position > before
        await player.click("rematch")
        assert link.latest.deal == 2


@pytest.mark.parametrize("typed", ["t", "T", "0", "10", "\x1b[D\x1b[D\r"])
async def test_at_a_table_of_two_one_key_is_the_ask(session, deal, typed):
    link = await deal(two(), None, "easy")
    async with playing(session, link) as player:
        await player.burst(typed)
        assert asks(link) == ["1:T"]


@pytest.mark.parametrize(
    ("typed", "asked"), [("k", []), ("kx", ["2:K"]), ("k\t\r", ["2:K"]), ("k7x", []), ("kv", [])]
)
async def test_at_a_larger_table_it_takes_two(session, deal, typed, asked):
    link = await deal(four(), None, "easy", "easy", "easy")
    async with playing(session, link) as player:
        await player.burst(typed)
        assert asks(link) == asked


@pytest.mark.parametrize(("key", "why"), [("9", "You hold no nines"), ("d", "only after a miss")])
async def test_a_refused_move_says_why_in_place(session, deal, key, why):
    async with playing(session, await deal(two(), None, "easy")) as player:
        await player.press(key)
        assert why in player.text and "Your turn" in player.text


async def test_a_burst_is_handled_in_order_across_screens(session, deal):
    link = await deal(two(), None, "easy")
    async with playing(session, link) as player:
        await player.burst("?q\x1bks2\x1b\x1bo\x1b\x1bt2")
        assert asks(link) == ["1:K", "1:T", "1:2"]


async def test_a_burst_from_home_reaches_the_table(session):
    async with playing(session) as player:
        await player.burst("n\x1b[C\x1b[B\x1b[BZoë\rh\r")
        update = player.app.screen.link.latest
        assert (update.match.rules.game, update.seats[0].name) == ("deluxe", "Zoë")
        assert asks(player.app.screen.link)


async def test_a_key_during_pacing_skips_and_makes_no_unseen_move(session, deal):
    session.override(speed="slow")
    link = await deal(two(), None, "easy")
    async with playing(session, link) as player:
        await player.burst("k")
        assert "Your turn" not in player.text
        await player.burst("ttt")
        assert "Your turn" in player.text and asks(link) == ["1:K"]
        await player.burst("t")
        assert asks(link) == ["1:K", "1:T"]


async def test_the_draw_for_dealer_is_shown_and_pacing_ends_by_itself(session):
    session.override(speed="fast")
    link = await session.open(setup("human,easy,easy"))
    async with playing(session, link) as player:
        await player.sees("Lowest card deals")
        await player.sees("Your turn")
        assert player.app.screen.playback.scene.view == link.latest.views[0]


async def test_the_cover_hides_each_hand_then_tells_what_was_missed(session, deal):
    link = await deal(stacked("K234567", "QQ89TJA", stock="9"), None, None)
    async with playing(session, link) as player:
        for name, key in (("Ann", "k"), ("Bo", "q")):
            await player.burst("q k")
            assert f"Pass the keyboard to {name}" in player.text
            assert not re.search("[♣♦♥♠]|Your turn", player.text)
            await player.press("s")
            assert not re.search("[♣♦♥♠]", player.text)
            await player.press("escape", "enter")
            assert "Your turn" in player.text and ("Ann asked you" in player.text) == (name == "Bo")
            await player.press(key)
        await player.press("enter", "h")
        assert "Drew 9♦" in player.text and "coach is off" in player.text


async def test_a_hint_picks_the_move_without_playing_it(session, deal):
    game = played(stacked("KKK2345", "QQ89TJK", "6677889", stock="AAAA"), "2:2", "2:K", "0:6")
    link = await deal(game, None, "easy", "easy")
    async with playing(session, link) as player:
        await player.press("down", "h", "m")
        assert "Ask Bo for kings?" in player.text and "Bo asked for kings last turn" in player.text
        assert re.search(r"Bo .* ■ ", player.text) and asks(link) == ["2:2"]
        assert (await session.store.load(link.table.state.id)).coached == {0}


async def test_all_that_was_missed_can_be_scrolled_to(session):
    link = await session.open(setup("human,hard,hard,hard,hard", game="deluxe"))
    async with playing(session, link) as player:
        assert "more: PgUp" in player.text and "Lowest card deals" not in player.text
        await player.press(*["pageup"] * 9)
        assert "Lowest card deals" in player.text


async def test_hover_lights_a_target(session, deal):
    async with playing(session, await deal(four(), None, "easy", "easy", "easy")) as player:
        for target in (player.find("Di", rows=[1]), player.find("×2")):
            before = player.strips[target[1]]
            await player.pilot.hover(offset=target)
            await until(lambda y=target[1], before=before: player.strips[y] != before)


async def test_a_first_game_teaches_and_then_stops(session, deal):
    session.override(lessons=0)
    link = await deal(two(), None, "easy")
    async with playing(session, link) as player:
        await player.press("right")
        notes = []
        for _ in range(5):
            notes.append(player.lines[22].strip())
            await player.press(rank_key(some_move(link).rank))
        assert len(set(notes[:4])) == 4 and notes[4] == ""


@pytest.mark.parametrize("size", [(50, 20), (80, 24), (100, 30), (120, 32), (140, 40)])
async def test_fourteen_ranks_and_long_names_fit(session, deal, size):
    link = await deal(
        stacked(
            *["2345678", "9TJQKA*"] * 2,
            "2233445",
            game="deluxe",
            names=["W" * 32, "山田" * 16, "[/b]", "Di", "Ed"],
        ),
        None,
        *["easy"] * 4,
    )
    async with playing(session, link, size) as player:
        view = link.latest.views[0]
        hand = (*(rank + suit for rank in "23456789TJQKA" for suit in "CDH"), "*R")
        link._show(replace(link.latest, views={None: view, 0: replace(view, hand=hand)}))
        await until(lambda: re.search(r"\[2\].*3.*9.*t.*j.*q.*k.*a.*w", player.lines[-4]))
        assert {strip.cell_length for strip in player.strips} == {size[0]}
        assert player.lines[-4][0] + player.lines[-4][-1] == "┗┛"
        assert "Your turn" in player.text and "[/b]" in player.text
        assert "".join(player.lines[-15:-4]).count("♥") >= 13


async def test_resizing_in_mid_game(session, deal):
    link = await deal(two(), None, "easy")
    async with playing(session, link) as player:
        small = player.text
        await player.resize(140, 40)
        await player.sees("Score")
        await player.resize(40, 12)
        await player.sees("Too small")
        await player.press("k")
        await player.resize(80, 24)
        await until(lambda: player.text == small, lambda: player.text)
        assert turn_of(link) == 0 and asks(link) == []


async def test_seats_with_names_that_begin_alike_can_be_told_apart(session, deal):
    names = ["Ann", "Alexandria Smith-Jones", "Alexandria Smith-Brown", "Di"]
    game = stacked("KK234", "56789", "KQJT9", "56789", names=names)
    async with playing(session, await deal(game, None, "easy", "easy", "easy")) as player:
        assert re.search("z Alex.*Jones .* x Alex.*Brown ", player.lines[1])
        assert re.search(r"Ask Alex.*Jones for", player.text)


def split_with_a_draw_advised():
    games = (random_game(seed, 2, 6, game="split") for seed in range(200))
    return next(game for game in games if game.turn == 0 and hint(game.view(0)).move == DRAW)


@pytest.mark.parametrize(("typed", "draws"), [("\r", True), (f"{RIGHT}\r", False)])
async def test_enter_plays_a_hint_to_draw_unless_a_card_is_picked(session, deal, typed, draws):
    game = split_with_a_draw_advised()
    link = await deal(game, None, "easy")
    async with playing(session, link) as player:
        await player.press("h")
        assert "Draw a card?" in player.text and "╔ Pond" in player.text
        await player.burst(typed)
        made = link.latest.views[0].history[len(game.view(0).history)]
        assert isinstance(made, Drew) == draws and "Draw a card?" not in player.text


async def test_a_phone_can_draw_by_mouse(session, deal):
    link = await deal(stacked("K234567", "QQ89TJA", stock="9", game="split"), None, "easy")
    async with playing(session, link, (50, 20)) as player:
        await player.click("d draw", rows=[19])
        assert "9D" in link.latest.views[0].hand


async def test_older_moves_are_set_apart_from_the_news(session, deal):
    async with playing(session, await deal(two(), None, "easy")) as player:
        assert "last turn" not in player.text
        await player.burst("kt")
        assert re.search(r"for kings.*\n.*from your last move on.*\n.*for tens", player.text)
        assert "Since" not in player.text


async def test_a_phone_can_scroll_the_memory_panel_to_every_opponent(session, deal):
    async with playing(session, await deal(four(), None, *["easy"] * 3), (50, 20)) as player:
        await player.press("m")
        shown = []
        for _ in range(4):
            shown.append(player.lines[7][2:4])
            await player.click("2 more")
        assert shown == ["Bo", "Cy", "Di", "Bo"]
