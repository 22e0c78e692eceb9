"""Games at the table, from the deal to the result."""

import re

import pytest

from gofish_tui.bots.coach import hint
from gofish_tui.engine import DRAW, Drew
from gofish_tui.ui.table_kit.playback import DURATION_FACTOR_BY_SPEED
from tests.support.decks import played, random_game, stacked
from tests.support.screens import DOWN, ENTER, ESC, PAGE_UP, RIGHT
from tests.support.tables import finish, setup, turn_of
from tests.ui.tables import SUITS, asks, card, duel, four, move_by_keys, move_by_mouse


@pytest.mark.parametrize("served", [False, True], ids=["local", "served"])
@pytest.mark.parametrize("mouse", [False, True], ids=["keys", "mouse"])
@pytest.mark.parametrize(
    ("game", "bots"), [("classic", "hard"), ("deluxe", "hard,hard"), ("split", "expert")]
)
@pytest.mark.slow
async def test_a_whole_game_by_keys_or_mouse_alone(
    play, session, arrive, game, bots, mouse, served
):
    who = await arrive("ann") if served else session
    who.override(quick=setup(f"human,{bots}", game=game))
    player = await play(who=who)
    await (player.click("Quick game") if mouse else player.type(ENTER))
    link = player.app.screen.link
    while not link.latest.over:
        before = link.latest.position
        await (move_by_mouse if mouse else move_by_keys)(player, link)
        assert link.latest.position > before, player.text
    winner = link.latest.views[None].winners[0]
    assert "Game over" in player.text and "Your turn" not in player.text
    assert re.search(f"► {link.latest.seats[winner].name if winner else 'You'} ", player.text)
    assert (await who._store.standing(who.player, game)).tally.games == 1
    await (player.click("rematch") if mouse else player.type("n"))
    assert link.latest.deal == 2 and "Your turn" in player.text


@pytest.mark.parametrize("size", [(50, 20), (140, 40)])
async def test_a_mouse_can_draw_at_any_size(play, deal, size):
    game = stacked("K234567", "QQ89TJA", "K234567", stock="9", game="split")
    link = await deal(game, None, "easy", "easy")
    player = await play(link, size)
    await player.click("draw", rows=[-1])
    assert isinstance(link.latest.views[0].history[len(game.view(0).history)], Drew)


async def test_the_draw_for_dealer_is_shown_and_pacing_ends_by_itself(play, session, monkeypatch):
    monkeypatch.setitem(DURATION_FACTOR_BY_SPEED, "fast", 0.1)
    session.override(speed="fast")
    link = await session.open(setup("human,easy,easy"))
    player = await play(link)
    await player.sees("Your turn")
    assert b"Lowest" in player.raw and b"skips" in player.raw
    assert f"{len(link.latest.views[0].hand)} cards" in player.line(-4)


async def test_the_key_bar_is_the_same_from_the_draw_for_dealer_on(play, session, clock):
    session.override(speed="normal")
    clock.stop()
    player = await play(await session.open(setup("human,easy")))
    await player.sees("Lowest")
    first = player.line(-1)
    await player.type(" ", ESC, ESC)
    await player.sees("Your turn")
    assert player.line(-1) == first and "2–A rank" in first


async def test_the_cover_hides_each_hand_and_then_tells_what_was_missed(play, deal):
    link = await deal(stacked("K234567", "QQ89TJA", stock="9"), None, None)
    player = await play(link)
    for name, key in (("Ann", "k"), ("Bo", "q")):
        await player.type("q khm")
        assert f"Pass the keyboard to {name}" in player.text
        assert not re.search(f"{SUITS}|Your turn", player.text)
        await player.type("s")
        assert not re.search(SUITS, player.text)
        await player.type(ESC, ENTER)
        assert "Your turn" in player.text and ("Ann asked you" in player.words) == (name == "Bo")
        sent = len(player.raw)
        await player.type(key)
        assert not re.search(SUITS, player.raw[sent:].decode())
    await player.type(ENTER, "h")
    assert "Drew 9♦" in player.words and "coach is off" in player.text


async def test_two_people_pass_one_mouse_to_the_end(play, deal):
    link = await deal(random_game(2, moves=random_game(2).moves_made - 8), None, None)
    player, viewer = await play(link), None
    while (turn := turn_of(link)) is not None:
        assert ("Pass the keyboard" in player.text) == (turn != viewer)
        if turn != viewer:
            await player.click("Pass the keyboard")
        viewer = turn
        await move_by_mouse(player, link)
    assert "Game over" in player.text


async def test_undo_takes_back_a_move_and_the_score_log_says_so(play, deal):
    link = await deal(duel(), None, "easy")
    player = await play(link)
    await player.type("k2u")
    assert asks(link) == ["1:K"] and asks(link, 1) == [] and "taken back" in player.text
    await finish(link)
    await player.type("s", RIGHT * 2)
    assert "took back a move" in player.words


@pytest.mark.parametrize("typed", ["2u", f"2{ENTER}u", "ku"])
async def test_undo_at_a_shared_keyboard_shows_nobody_a_hand(play, deal, typed):
    link = await deal(duel(), None, None)
    player = await play(link)
    await player.type(ENTER, *typed[:-1])
    sent = len(player.raw)
    await player.type("u")
    assert link.latest.takebacks and "Pass the keyboard to Ann" in player.text
    assert not re.search(SUITS, player.text + player.raw[sent:].decode())


async def test_a_hint_picks_the_move_without_playing_it(play, deal):
    game = played(stacked("KKK2345", "QQ89TJK", "6677889", stock="AAAA"), "2:2", "2:K", "0:6")
    link = await deal(game, None, "easy", "easy")
    player = await play(link)
    await player.type(DOWN, "h")
    assert "Ask Bo for kings?" in player.text and "Bo asked for kings last turn" in player.text
    await player.type("m")
    assert re.search(r"Bo .*%.* yes ", player.text) and asks(link) == ["2:2"]
    await player.type(ENTER)
    assert asks(link) == ["2:2", "1:K"]


@pytest.mark.parametrize(("typed", "draws"), [(ENTER, True), (RIGHT + ENTER, False)])
async def test_enter_plays_a_hint_to_draw_unless_a_card_is_picked(play, deal, typed, draws):
    games = (random_game(seed, 2, 6, game="split") for seed in range(200))
    game = next(game for game in games if game.turn == 0 and hint(game.view(0)).move == DRAW)
    link = await deal(game, None, "easy")
    player = await play(link)
    await player.type("h")
    assert "Draw a card" in player.text
    await player.type(typed)
    made = link.latest.views[0].history[len(game.view(0).history)]
    assert isinstance(made, Drew) == draws and "Draw a card?" not in player.text


async def test_all_that_was_missed_can_be_scrolled_to_by_key_or_wheel(play, session):
    player = await play(await session.open(setup("human,hard,hard,hard,hard", game="deluxe")))
    latest = player.text
    assert "Lowest card deals" not in latest
    await player.type(PAGE_UP * 9)
    assert "Lowest card deals" in player.text
    await player.type("\x1b[<65;40;10M" * 27)
    assert player.text == latest


async def test_the_mouse_lights_what_it_would_click(play, deal):
    player = await play(await deal(four(), None, "easy", "easy", "easy"))
    for x, y in (player.find("Di"), card(player, "K"), player.find("help")):
        before = dict(player.screen.buffer[y])
        await player.type(f"\x1b[<35;{x + 1};{y + 1}M")
        assert player.screen.buffer[y] != before


@pytest.mark.parametrize(
    ("game", "tip"), [("classic", "A hit earns"), ("deluxe", "jokers"), ("split", "one draw")]
)
async def test_a_first_game_teaches_what_is_special_and_then_stops(play, session, game, tip):
    session.override(lessons=0)
    link = await session.open(setup(game=game))
    player, tips = await play(link), []
    for _ in range(7):
        tips.append(re.sub("[▀-▟]", "", player.line(-2)).strip())
        await move_by_keys(player, link)
    assert tip in " ".join(tips[:2]) and len(set(tips[:4])) == 4 and tips[-1] == ""


async def test_the_bell_rings_for_a_turn_when_asked_for(play, deal, session):
    player = await play(await deal(duel(), None, "easy"))
    await player.type("2")
    session.override(bell=True)
    await player.type("/", ESC)
    assert b"\x07" not in player.raw
    await player.type("3")
    assert player.raw.count(b"\x07") == 1


async def test_a_result_tells_the_end_of_a_deal_from_the_end_of_a_match(play, session):
    link = await session.open(setup(game="split", target=2))
    player = await play(link)
    while not link.latest.match.over:
        await player.type("n")
        await finish(link)
        await player.sees("Game over")
        ended = "the match" if link.latest.match.over else f"deal {link.latest.deal}"
        assert re.findall(r"wins? (the match|deal \d)!", player.words) == [ended]
        assert "Game over" in player.line(0)
        assert ("next deal" in player.line(-1)) != link.latest.match.over


async def test_seats_with_names_that_begin_alike_can_be_told_apart(play, deal):
    names = ["Ann", "Alexandria Smith-Jones", "Alexandria Smith-Brown", "Di"]
    player = await play(await deal(four(names=names), None, "easy", "easy", "easy"))
    assert re.search("z ask Al.*Jon.* x Al.*Bro", player.text)
    assert re.search(r"Ask Alex.*Jones for", player.text)
