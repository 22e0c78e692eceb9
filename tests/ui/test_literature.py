"""Literature on the screen, by keys, by mouse and by finger."""

import re
from random import Random

import pytest
from textual.geometry import Size

from gofish_tui.literature.engine import SETS, cards_of
from gofish_tui.literature.words.move_log import move_log
from gofish_tui.model.literature import ClaimDraft
from gofish_tui.tables.values.setup import Seat
from gofish_tui.ui.literature.claim_sheet import ClaimForm, ClaimSheet
from gofish_tui.ui.literature.hand import HandOfSets, fit_sets
from gofish_tui.ui.terminal.depth import ColourDepth
from screenshots import literature as moments
from tests.literature.support import dealt
from tests.support.screens import ENTER, ESC, RIGHT, TAB
from tests.support.tables import finish, setup
from tests.ui import tour
from tests.ui.test_everywhere import faint_text
from tests.ui.test_monkey import act
from tests.ui.test_touch import KEY_WORDS, TURNED, UPRIGHT, small_controls
from tests.ui.test_widgets import Bare
from tests.web.targets import targets_of

BOTS = ["hard"] * 5


@pytest.fixture
def sit(play, deal, session):
    """Ann is to move, and lacks only Bo's 7♣ of the low clubs."""

    async def sit(*moves, size=(80, 24), **options):
        session.override(literature_lessons=99)
        link = await deal(dealt(*moves), None, *BOTS)
        return link, await play(link, size, **options)

    return sit


def moves_of(link):
    return link.table.state.game.to_record()["moves"]


async def tap(player, *actions):
    for action in actions:
        await player.click(tuple(map(int, targets_of(player.app)[action].center)))


# The widgets by themselves


async def test_the_hand_draws_itself_and_takes_keys_and_clicks():
    app = Bare(HandOfSets(["2S", "KH", "*R"]))
    async with app.run_test() as pilot:
        assert all(name in app.text for name in ("Low ♠", "High ♥", "Eights"))
        await pilot.press("1", "0", "h", "asterisk", "b")
        await pilot.click(offset=app.find("Q"))
        chosen = [each.card for each in app.heard if isinstance(each, HandOfSets.Chosen)]
        assert chosen == ["TH", "*B", "QH"]


async def test_the_claim_sheet_draws_itself_and_takes_keys():
    draft = ClaimDraft("2S", (0, None, None, None, None, None))
    form = ClaimForm(draft, ("2S",), SETS, ("Ann", "Bo", "Cy", "Di", "Ed", "Flo"), (2, 4))
    app = Bare(ClaimSheet(), form=form)
    async with app.run_test() as pilot:
        assert (app.text.count(" you "), app.text.count("Cy"), app.text.count("Ed")) == (1, 5, 5)
        await pilot.press("right", "x")
        assert [(each.card, each.seat) for each in app.heard] == [("4S", 4)]


@pytest.mark.parametrize("room", [(50, 9), (51, 15), (80, 9), (91, 9), (99, 14), (152, 22)])
def test_any_number_of_sets_fits_the_hands_place_with_none_over_another(room):
    for count in range(1, 10):
        groups = fit_sets(count, Size(*room)).set_regions
        assert all(Size(*room).region.contains_region(each) for each in groups)
        assert sum(one.overlaps(other) for one in groups for other in groups) == count


# Asking


@pytest.mark.parametrize("keys", ["7|c|z", "7cz", f"{RIGHT}|{TAB}|{ENTER}", f"h|{ENTER}"])
async def test_an_ask_takes_at_most_three_keys(sit, keys):
    link, player = await sit()
    await player.type(*keys.split("|"))
    assert moves_of(link)[0] == "1:7C" or (keys[0] == "h" and ":" in moves_of(link)[0])


@pytest.mark.parametrize("size", [UPRIGHT, TURNED])
async def test_an_ask_takes_three_taps_and_only_legal_cards_are_offered(sit, size):
    link, phone = await sit(size=size, touch=True)
    await tap(phone, "open('2C')")
    await tap(phone, "card('6C')", "choose_seat(1)")
    assert "First pick a card that you lack" in phone.words and moves_of(link) == []
    await tap(phone, "card('7C')")
    assert sorted(each for each in targets_of(phone.app) if "seat" in each) == [
        f"choose_seat({seat})" for seat in (1, 3, 5)
    ]
    await tap(phone, "choose_seat(1)")
    assert moves_of(link) == ["1:7C"] and "✓ Yes!" in phone.text


async def test_an_ask_takes_two_clicks(sit):
    link, player = await sit()
    await tap(player, "card('7C')")
    await player.click("Bo")
    assert moves_of(link) == ["1:7C"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [("2cz", "First pick"), ("2c", "You hold 2♣"), ("ks", "high spades"), (ENTER, "Your turn")],
)
async def test_keys_that_are_no_legal_ask_make_no_move_and_say_why(sit, keys, words):
    link, player = await sit()
    await player.type(*keys)
    assert moves_of(link) == [] and words in player.words


async def test_while_a_suit_is_awaited_its_letter_does_nothing_else(sit):
    for suit, card in zip("cdhs", ("10♣", "3♦", "3♥", "8♠"), strict=True):
        link, player = await sit()
        await player.type(card[:-1], suit)
        assert f"Ask whom for {card}?" in player.words and moves_of(link) == []


# Claiming


async def test_a_claim_starts_with_ones_own_cards_and_needs_a_confirmation(sit):
    link, player = await sit()
    await player.type("d", "1")
    assert player.words.count("you ") >= 5 and "Who has 7♣?" in player.words
    await player.type(ENTER)
    assert "First say who" in player.words
    await player.type("x")
    assert "Are all six right?" in player.words and moves_of(link) == []
    await player.type(ESC)
    assert "Pick a card" in player.words
    await player.type("d", ENTER, "z", ENTER)
    assert moves_of(link) == ["claim:2C:000002"]


@pytest.mark.parametrize("touch", [False, True])
async def test_a_claim_by_pointer(sit, touch):
    link, player = await sit(size=UPRIGHT, touch=touch)
    await player.type("d")
    await tap(player, "set(0)", "name('7C', 2)", "name('7C', 4)", "go_on")
    assert moves_of(link) == ["claim:2C:000004"]


async def test_a_double_enter_does_not_confirm_a_claim_unseen(sit, session, clock):
    link, player = await sit("1:7C")
    session.override(speed="normal")
    clock.skip(5)
    await player.type("d")
    clock.stop()
    await player.type(ENTER * 2)
    assert "Are all six right?" in player.words and moves_of(link) == ["1:7C"]


@pytest.mark.parametrize("size", [(50, 20), (80, 24), UPRIGHT, TURNED, (140, 40)])
async def test_after_a_claim_everyone_sees_where_the_cards_were(play, arrive, size):
    ann = await (await arrive("Ann")).open(
        setup(",".join(["human"] * 6), game="literature"), "pond"
    )
    for name in ("Bo", "Cy", "Di", "Ed", "Flo"):
        await (await arrive(name)).join("pond")
    game = ann.table.state.game
    card_set = SETS[0]
    holders = [
        next(s for s in range(6) if card in game.view(s).hand) for card in cards_of(card_set)
    ]
    link = await (await arrive(game.players[game.turn])).join("pond")
    await link.play(link.latest.position, game.view(game.turn).legal_moves[-9])
    who = await arrive("Gus")
    watcher = await play(await who.watch("pond"), size, who=who)
    names = ".*".join(game.players[seat] for seat in holders)
    assert "Wrong!" in watcher.text and any(re.search(names, line) for line in watcher.lines)


async def miss_until_a_bot_claims(link):
    """Returns how many claims were made between the player's last move and their turn."""
    while True:
        before = len(link.latest.views[0].claims)
        view = link.latest.views[0]
        await link.play(link.latest.position, view.legal_moves[0])
        if claims := len(link.latest.views[0].claims) - before:
            return claims


async def test_a_key_skips_the_asks_but_shows_each_claim(sit, session, clock):
    link, player = await sit()
    session.override(speed="normal")
    clock.stop()
    claims = await miss_until_a_bot_claims(link)
    for _ in range(claims):
        await player.type(" ")
        assert "Right!" in player.text and "Your turn" not in player.text
        clock.skip(1)
    await player.type(" ")
    assert "Your turn" in player.lines[-3] and "Meanwhile" in player.lines[-2]


async def test_the_words_your_turn_are_shown_only_while_the_table_waits(sit, session, clock):
    _, player = await sit("1:4D", "0:3S", size=(140, 40))
    assert player.text.count("Your turn") == 1
    session.override(speed="normal")
    clock.stop()
    await player.type("5dz")
    assert "✗ No" in player.text and "Your turn" not in player.text


async def test_paging_through_the_log_passes_over_no_move(sit):
    link, player = await sit()
    await miss_until_a_bot_claims(link)
    await link.play(link.latest.position, link.latest.views[0].legal_moves[0])
    await player.settle()
    voice = player.app.screen.playback.scene.voice
    lines = move_log(link.latest.views[0], voice)
    for key in ("\x1b[5~", "\x1b[6~"):
        pages = [player.words]
        for _ in lines:
            await player.type(key)
            pages.append(player.words)
        assert all(line.text[:30] in " ".join(pages) for line in lines[:-1])


async def test_a_claimer_with_no_cards_passes_to_a_teammate(play, session):
    await session._store.save(state := moments.must_pass()[0])
    link = await session.resume(state.id)
    player = await play(link)
    made = len(moves_of(link))
    assert "Pass to which teammate?" in player.words and "d claim" not in player.words
    await player.type("x")
    assert moves_of(link)[made] == "pass:4"


async def test_the_key_bar_offers_cards_once_they_are_dealt(play, session):
    session.override(speed="fast")
    player = await play(await session.open(setup("human" + ",hard" * 5, game="literature")))
    await player.sees("2–A card")


async def test_the_key_bar_offers_no_claim_while_a_pass_is_due(sit):
    _, player = await sit()
    table = player.app.screen.table_top.phase_widget
    scene, turn = table.scene_and_turn
    for must_pass in (True, False):
        with player.app._context():
            table.scene_and_turn = scene, turn._replace(must_pass=must_pass)
        await player.settle()
        assert ("d claim" in player.line(-1)) != must_pass


# Learning, and the rest of the table


async def test_tips_teach_the_first_game_and_then_stop(sit, session):
    _, player = await sit()
    assert "Ask an opponent" not in player.words
    session.override(literature_lessons=0)
    await player.type("7")
    assert "Ask an opponent" in player.words
    await player.type("cz")
    assert "You hold all the low clubs" in player.words


async def test_the_memory_panel_shows_what_an_ask_has_proved(sit):
    _, player = await sit("3:3D", "0:2H", "0:9C", "0:8D")
    await player.type("m")
    rows = {line.strip()[:6].strip(): line.strip()[6:].split() for line in player.lines}
    # Di took Ann's 2♥ and 9♣, and neither of them has 3♦ or 8♦. Di has an eight or a joker.
    assert rows["Low ♥"][:4] == ["2", "Di", "3", "?"] and rows["Low ♥"][-2:] == ["+", "Di"]
    assert rows["Low ♦"][:4] == ["2", "you", "3", "BFCE"]
    assert rows["Eights"][:6] == ["8♣", "you", "8♦", "BFCE", "8♥", "?"]


async def test_set_up_offers_it_as_one_more_game(play, session):
    player = await play()
    assert "Literature" not in player.text
    await player.type("n")
    await player.click("Literature")
    await player.type(ENTER)
    await player.sees("The other team")
    levels = [seat.level for seat in session.table_update.seats]
    assert levels == [None, "medium", "hard", "medium", "hard", "medium"]


async def test_at_one_keyboard_the_cover_hides_the_hand(play, deal):
    player = await play(await deal(dealt("1:4D"), None, None, *BOTS[1:]))
    assert "Pass the keyboard" in player.text and " of 6" not in player.text
    await player.type(ENTER)
    await player.sees("Your turn")
    assert "Bo 9 cards" in player.words


async def test_the_opener_swaps_two_players_in_the_waiting_room(play, arrive):
    ann = await arrive("Ann")
    link = await ann.open(setup("human,easy,human,easy,human,easy", game="literature"), "pond")
    bo = await (await arrive("Bo")).join("pond")
    player = await play(link, who=ann)
    await player.type("t")
    await player.click("Bo", range(8, 20))
    await player.click("easy bot")
    assert bo.latest.own_seats == (1,)


async def test_the_screen_follows_a_change_of_game(play, arrive):
    ann = await (await arrive("Ann")).open(setup("human,human"), "pond")
    who = await arrive("Bo")
    bo = await play(link := await who.join("pond"), who=who)
    for seats, game, words in (
        ("human,easy,human,easy,hard,easy", "literature", "The other team"),
        ("human,human", "classic", "in the pond"),
    ):
        await finish(ann, link)
        await bo.sees("Game over")
        await ann.change_setup(setup(seats, game=game))
        await ann.next_deal()
        await link.next_deal()
        await bo.sees(words)


STOPS = [
    ("", "Your turn"),
    ("h", "Chance: about"),
    ("m", "Could have it"),
    ("m|d", "Claim which set?"),
    ("9", "Who has"),
    (f"{ESC}|?", "eights"),
    (f"{ESC}|s", "Every move"),
    (f"{ESC}|{ESC}|l|j|done{ENTER}", "Game over"),
    ("t", "Team 2"),
    (f"{ESC}|c", "asks hit"),
    (f"{ESC}|r|\x1b[6~|a", "After move 10"),
]


@pytest.fixture
def at_the_first_stop(play, arrive):
    async def start(size, name="Zoë 山", **options):
        who = await arrive(name)
        game = setup("human" + ",easy" * 5, game="literature")
        friend = await arrive("Bo")
        theirs = await who.open(game.with_seat(2, Seat()), "done")
        await finish(theirs, await friend.join("done"))
        who.override(**options.pop("settings", {}))
        return await play(await who.open(game), size, who=who, **options)

    return start


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.slow
async def test_every_screen_is_readable_and_a_name_is_never_markup(at_the_first_stop, theme):
    player = await at_the_first_stop((80, 24), "[b]Z[/]", settings={"theme": theme})
    async for stop in tour.follow(player, STOPS):
        assert not faint_text(player) and not re.search(r"(?<!\[b\])\bZ\b", player.text), stop


@pytest.mark.slow
async def test_the_plainest_terminal_tells_cards_from_gaps(at_the_first_stop):
    player = await at_the_first_stop(
        (50, 20), "Zoe", depth=ColourDepth.NONE, settings={"ascii": True}
    )
    async for stop in tour.follow(player, STOPS):
        assert player.raw.isascii(), stop


@pytest.mark.parametrize("size", [UPRIGHT, TURNED])
@pytest.mark.slow
async def test_every_control_suits_a_finger_and_no_text_names_a_key(at_the_first_stop, size):
    player = await at_the_first_stop(size, touch=True)
    async for stop in tour.follow(player, STOPS):
        assert not small_controls(player.app.screen), stop
        assert not KEY_WORDS.findall(player.words), player.text


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
async def test_a_monkey_finds_no_crash(at_the_first_stop, clock, monkeypatch, seed):
    rng = Random(seed)
    player = await at_the_first_stop((80, 24), touch=seed % 2 == 1)
    with monkeypatch.context() as patch:
        patch.setattr(player.app, "exit", lambda *_, **__: None)
        for _ in range(60):
            act(player, rng, clock)
            await player.settle()
        await player.resize(80, 24)
        assert player.text.strip()
