"""The picture deck, for a child who cannot read."""

import json
import re
from itertools import count

import pytest

from gofish_tui.engine import Asked
from gofish_tui.model.board import board_in_play
from gofish_tui.tables.values.presets import CHILDREN, with_preset
from gofish_tui.ui.art.canvas import Canvas
from gofish_tui.ui.art.icons import icon
from gofish_tui.ui.art.portraits import LARGE_FACE, SMALL_FACE, portrait
from gofish_tui.ui.go_fish.children.move_pictures import MovePictures
from gofish_tui.ui.go_fish.children.table import ChildrensTable
from gofish_tui.ui.go_fish.motion.playback import GoFishPlayback
from gofish_tui.ui.go_fish.sounds import sound_of
from gofish_tui.ui.table_kit import dialogs
from gofish_tui.ui.terminal.depth import ColourDepth
from gofish_tui.words.creatures import CREATURES
from screenshots.moments import CHILD
from tests.support.decks import played, random_game, stacked
from tests.support.screens import DOWN, ENTER, ESC, LEFT, RIGHT
from tests.support.tables import finish, move, setup, turn_of, until
from tests.ui.tables import asks
from tests.web.targets import targets_of, targets_on

PHONE = (51, 39)
RANK_WORDS = re.compile(r"\b(twos|threes|fours|fives|sixes|sevens|eights|nines|tens)\b|[♣♦♥♠]")


def game():
    """She gets a crab for the asking, and then misses."""
    return stacked("2345678", "2456789", stock="9T", names=["Cleo", "Puddle"], **CHILD)


async def tap(player, action):
    await player.click(tuple(map(int, targets_of(player.app)[action].center)))


@pytest.mark.parametrize(("size", "touch"), [(PHONE, True), ((91, 21), True), ((80, 24), False)])
@pytest.mark.parametrize("bots", ["gentle", "gentle,gentle,gentle,gentle"])
@pytest.mark.slow
async def test_a_whole_game_is_a_card_and_then_a_face(play, session, size, touch, bots):
    link = await session.open(with_preset(setup(f"human,{bots}"), CHILDREN))
    player = await play(link, size, touch=touch)
    while not link.latest.over:
        position, view = link.latest.position, link.latest.views[0]
        ask = view.legal_moves[position[1] % len(view.legal_moves)]
        face = f"ask({view.opponents.index(ask.target)})"
        if position[1] < 6:
            await tap(player, face)
            await tap(player, f"rank('{ask.rank}')")
            assert link.latest.position == position
        else:
            await tap(player, f"rank('{ask.rank}')")
        await tap(player, face)
        assert link.latest.position > position and not RANK_WORDS.search(player.text)
    assert "Game over · Young children" in player.line(0)
    await tap(player, "next_deal")
    assert link.latest.deal == 2


async def test_a_face_in_the_picture_of_the_last_move_can_be_tapped_too(play, deal):
    link = await deal(played(game(), "1:2"), None, "gentle", deck="pictures")
    phone = await play(link, PHONE, touch=True)
    await tap(phone, "rank('4')")
    pictures = phone.app.screen.query_one(MovePictures)
    lowest = targets_on(pictures)["ask_seat(1)"].translate(pictures.region.offset)
    await phone.click(tuple(map(int, lowest.center)))
    assert lowest.y > 9 and asks(link) == ["1:2", "1:4"]


async def test_the_ranks_keys_still_work_and_every_word_names_the_creature(play, deal):
    link = await deal(game(), None, "gentle", deck="pictures")
    player = await play(link, (80, 24))
    await player.type("2")
    assert asks(link) == ["1:2"] and "for crabs and got one. Pair of crabs!" in player.words
    for keys in ("h", "m", "s"):
        await player.type(keys)
        assert not RANK_WORDS.search(player.text), player.text


async def test_the_plain_table_shows_the_names(play, deal):
    player = await play(
        await deal(game(), None, "gentle", deck="pictures"), depth=ColourDepth.SIXTEEN
    )
    assert all(CREATURES[rank].name in player.text for rank in "234567"), player.text


async def test_a_saved_game_and_its_replay_keep_the_deck(play, session):
    link = await session.open(with_preset(setup(), CHILDREN))
    await link.close()
    await finish(link := await session.resume_latest())
    assert json.loads(json.dumps(link.latest.record))["cards"] == "pictures"
    assert "deck" not in link.latest.record["rules"]
    player = await play(link)
    await player.type("r", RIGHT * 3)
    assert "Young children" in player.line(0) and not RANK_WORDS.search(player.text)


async def test_the_finger_comes_at_once_at_first_and_later_when_she_hesitates(play, session, clock):
    link = await session.open(with_preset(setup(), CHILDREN))
    clock.stop()
    player = await play(link, PHONE, touch=True)

    table = player.app.screen.query_one(ChildrensTable)

    def finger():
        with player.app._context():
            table.move_finger()  # as its timer would, if the clock were not stopped
        return table.finger_step

    assert finger() == 0
    before = dict(player.screen.buffer[29])
    clock.skip(2)
    assert finger() == 5
    await player.settle()
    assert player.screen.buffer[29] != before
    while sum(isinstance(e, Asked) and e.seat == 0 for e in link.latest.views[0].history) < 3:
        await player.type(link.latest.views[0].held_ranks[0].lower())
    assert finger() is None
    clock.skip(5.1)
    assert finger() == 0
    clock.skip(100)
    assert finger() and table.finger_timing.seconds_to_next_step is None


async def test_a_childs_phone_has_few_buttons_and_no_single_tap_leaves(play, arrive):
    mum, cleo = await arrive("Mum"), await arrive("Cleo")
    await mum.open(with_preset(setup("human,human"), CHILDREN), "pond")
    phone = await play(link := await cleo.join("pond"), PHONE, who=cleo, touch=True)
    assert [label for label, _ in phone.app.page_status.buttons] == ["menu"]
    await phone.type(ESC)
    assert [label for label, _ in phone.app.page_status.buttons] == ["back"]
    for row in ("Pause", "People", "Settings", "Leave this game", "Quit"):
        await phone.click(row)
        assert "Back to the table" in phone.text and not link.latest.paused_by


async def test_a_childs_menu_closes_by_itself_and_her_seat_waits_if_she_leaves(
    play, arrive, monkeypatch
):
    mum, cleo = await arrive("Mum"), await arrive("Cleo")
    table = await mum.open(with_preset(setup("human,human"), CHILDREN), "pond")
    phone = await play(await cleo.join("pond"), PHONE, who=cleo, touch=True)
    with monkeypatch.context() as patch:
        patch.setattr(dialogs, "CHILD_MENU_TIMEOUT_SECONDS", 0.05)
        phone.send(ESC)
        await until(lambda: b"Back to the table" in phone.raw and "Back to" not in phone.text)
    await phone.type(ESC)
    await phone.click("Leave this game")
    await phone.click("Leave this game")
    assert table.latest.seats[1].presence == "away"


async def test_a_card_tapped_out_of_turn_is_not_picked_for_her_turn(play, arrive):
    mum, cleo = await arrive("Mum"), await arrive("Cleo")
    table = await mum.open(with_preset(setup("human,human"), CHILDREN), "pond")
    link = await cleo.join("pond")
    while turn_of(link) is not None:
        await move(link)
    phone = await play(link, PHONE, who=cleo, touch=True)
    for rank in link.latest.views[1].held_ranks:
        await tap(phone, f"rank('{rank}')")
    assert turn_of(table) == 0 and phone.app.screen.model.picked_rank is None


async def test_she_changes_her_face_by_tapping_it(play, arrive):
    mum, cleo = await arrive("Mum"), await arrive("Cleo")
    mum.override(portrait="diver")
    cleo.override(portrait="frog")
    link = await mum.open(with_preset(setup("human,human"), CHILDREN), "pond")
    phone = await play(await cleo.join("pond"), PHONE, who=cleo, touch=True)
    await tap(phone, "go_to('face')")
    assert "diver" not in phone.text
    await phone.click("penguin")
    assert link.latest.seats[1].face == "penguin" and "A face for" not in phone.text


async def test_each_person_at_one_keyboard_picks_a_face_in_the_set_up(play, session):
    session.override(setup=setup("human,Cleo=human"))
    player = await play()
    await player.type("n", LEFT, DOWN * 4, RIGHT, " ")
    assert "A face for Cleo" in player.line(0)
    await player.click("axolotl")
    await player.type(ENTER)
    assert [seat.face for seat in player.app.screen.link.latest.seats] == ["diver", "axolotl"]
    assert "Pass the keyboard" in player.text


async def test_open_seats_at_a_childs_table_get_gentle_bots(arrive):
    link = await (await arrive("Mum")).open(with_preset(setup("human,human"), CHILDREN))
    await link.start()
    assert link.latest.seats[1].level == "gentle"


@pytest.mark.parametrize(("speed", "pace"), [("normal", 3.2), ("fast", 0.5)])
async def test_young_children_are_not_hurried(play, session, speed, pace):
    player = await play(await session.open(with_preset(setup(), CHILDREN)))
    session.override(speed=speed)
    assert player.app.screen.tempo().pace == pace


async def test_what_is_said_aloud_is_what_a_watcher_would_hear(deal):
    """So it gives away no hidden card."""
    whole, heard = random_game(3, 3, **CHILD), []
    start = await deal(random_game(3, 3, 0, **CHILD), None, "easy", "easy", deck="pictures")
    for seat in (None, 0, 1, 2):
        update = start.latest._replace(views={each: whole.view(each) for each in (None, seat)})
        playback = GoFishPlayback(lambda: True)
        playback.set_board(board_in_play(update, whole.view(seat)))
        heard.append([])
        while beat := playback.step(motion=True):
            heard[-1] += filter(any, [sound_of(beat, playback.scene)])
    assert heard[1:] == [heard[0]] * 3
    assert {"catch", "splash", "book"} <= {sound for sound, _ in heard[0]}
    assert any(re.fullmatch(r"\w+, any crabs\?", words) for _, words in heard[0])


def star_groups(player):
    """How many stars there are in each heap: those that are at most two cells apart."""
    stars = {(x, y) for y, line in enumerate(player.lines) for x, s in enumerate(line) if s == "★"}
    heaps = []
    for x, y in sorted(stars):
        near = [heap for heap in heaps if any(x - a <= 3 and abs(y - b) <= 1 for a, b in heap)]
        heaps = [heap for heap in heaps if heap not in near] + [{(x, y)}.union(*near)]
    return sorted(map(len, heaps))


def ending_with(best, players):
    """A child's game, one move from its end, in which the best scores will be these."""
    games = ((seed, random_game(seed, players, **CHILD)) for seed in count())
    seed, ended = next(
        (seed, game)
        for seed, game in games
        if sorted(game.view(None).scores, reverse=True)[: len(best)] == best
    )
    return random_game(seed, players, ended.moves_made - 1, **CHILD)


@pytest.mark.parametrize("size", [PHONE, (91, 21)])
@pytest.mark.parametrize(("players", "best"), [(2, [9, 9]), (4, [6, 6]), (5, [6, 6]), (5, [9])])
async def test_each_score_can_be_counted_at_the_result(play, deal, size, players, best):
    await finish(link := await deal(ending_with(best, players), *[None] * players, deck="pictures"))
    phone = await play(link, size, touch=True)
    assert star_groups(phone) == sorted(filter(None, link.latest.views[None].scores)), phone.text


async def test_settings_on_a_phone_opens_without_raising_the_keyboard(play):
    phone = await play(None, PHONE, touch=True)
    await phone.type("o")
    assert phone.app.page_status.field is None
    await phone.click("Name")
    assert phone.app.page_status.field is not None


def shows(player, picture):
    """Whether every cell of it that hides what is beneath is on the screen, in its place."""
    canvas = Canvas(picture.width, picture.height, player.app.look)
    canvas.put(picture, 0, 0)
    cells = [
        (x, y, cell)
        for y, row in canvas.rows(range(picture.height)).items()
        for x, cell in enumerate(row)
        if cell
        and cell.background is not None
        and (cell.character == " " or cell.foreground is not None)
    ]
    rows = player.app.frames.rows
    return any(
        all(_colours(rows[top + y][left + x]) == _colours(cell) for x, y, cell in cells)
        for top in range(len(rows) - picture.height + 1)
        for left in range(len(rows[0]) - picture.width + 1)
    )


def _colours(cell):
    return cell.character, cell.background, cell.foreground if cell.character != " " else None


@pytest.mark.parametrize("size", [PHONE, (91, 21), (140, 40)])
@pytest.mark.parametrize("bots", [1, 4])
async def test_a_child_who_watches_sees_her_own_face_and_an_hourglass(play, arrive, size, bots):
    mum = await arrive("Mum")
    cleo = await arrive("Cleo")
    mum.override(portrait="diver")
    cleo.override(portrait="frog")
    link = await mum.open(with_preset(setup("human" + ",gentle" * bots), CHILDREN), "pond")
    phone = await play(await cleo.watch("pond"), size, who=cleo, touch=True)

    def is_waiting():
        has_face = any(shows(phone, portrait("frog", each)) for each in (SMALL_FACE, LARGE_FACE))
        return has_face and shows(phone, icon("hourglass", phone.app.look))

    assert is_waiting() and "><>" not in "".join(phone.lines[-9:]), phone.text
    assert all(seat.name[:3] in phone.text for seat in link.latest.seats), phone.text
    await finish(link)
    await phone.sees("Game over")
    assert is_waiting() and not shows(phone, icon("again", phone.app.look)), phone.text
