"""What is shown of the players: their counts at every size, their moods and their words."""

import random
import re
from collections import Counter
from itertools import combinations, product

import pytest
from textual.geometry import Size

from gofish_tui.engine import Game
from gofish_tui.model.board import board_in_play
from gofish_tui.ui.art.canvas import Canvas
from gofish_tui.ui.art.charts import lead_chart
from gofish_tui.ui.art.look import Look
from gofish_tui.ui.go_fish.motion.effects import paint_effect
from gofish_tui.ui.go_fish.motion.playback import GoFishPlayback
from gofish_tui.ui.go_fish.pieces.layout import LayoutNeeds, arrange_table
from gofish_tui.words.banter import remarks_by_cue
from gofish_tui.words.phrases import book_name
from screenshots.moments import five_seats, match_result
from tests.support.decks import played, random_game, stacked
from tests.support.screens import ESC
from tests.support.tables import finish, setup

SIZES = [(50, 20), (50, 31), (56, 44), (69, 23), (70, 20), (80, 24), (100, 30), (119, 37)]
SIZES += [(120, 31), (140, 40), (200, 20), (200, 55)]
LONG_NAMES = ["W" * 32, "山田" * 16, "Cy", "Alexandria Smith-Jones", "Ed"]


def painted(player, size, look):
    """The table's rows at another size, which is far quicker than resizing."""
    player.app.look = look
    with player.app._context():
        canvas = player.app.screen.table_top.picture(Size(size[0], size[1] - 1))
    rows = canvas.rows(range(canvas.height)).values()
    return ["".join(cell.character for cell in row) for row in rows]


@pytest.mark.parametrize(
    ("game", "players"),
    [("classic", 2), ("deluxe", 3), ("split", 4), ("classic", 5), ("deluxe", 5)],
)
async def test_every_seat_shows_its_cards_and_score_at_every_size(play, deal, game, players):
    games = (random_game(seed, players, 24, game=game) for seed in range(99))
    record = next(each for each in games if each.turn == 0).to_record()
    position = Game.from_record({**record, "players": LONG_NAMES[:players]})
    player = await play(await deal(position, None, *["easy"] * (players - 1)))
    view, missing = position.view(0), {}
    wanted = Counter((str(count), "card") for count in view.hand_sizes)
    wanted += Counter((str(score), "score") for score in view.scores)
    for size in SIZES:
        for look in (Look(), Look(ascii=True)):
            text = "\n".join(painted(player, size, look)[1:])
            shown = Counter(re.findall(r"(\d+) (card)", text))
            unit = "point" if game == "deluxe" else book_name(view.rules)
            shown += Counter((score, "score") for score in re.findall(rf"(\d+) {unit}", text))
            if lost := wanted - shown:
                missing[size, look.ascii] = lost
    assert not missing


@pytest.mark.parametrize("game", ["classic", "deluxe", "split"])
async def test_moods_and_lines_are_those_that_a_watcher_would_see(deal, game):
    """A watcher knows no hidden card, so neither do they."""
    whole, told = random_game(3, 3, game=game), []
    update = (await deal(random_game(3, 3, 0, game=game), None, "hard", "easy")).latest
    for seat in (None, 0, 1, 2):
        random.seed(1)
        mine = () if seat is None else (seat,)
        views = {each: whole.view(each) for each in (None, seat)}
        playback = GoFishPlayback(lambda: True)
        playback.set_board(
            board_in_play(update._replace(own_seats=mine, views=views), views[seat]), missed=1
        )
        told.append({})
        while beat := playback.step(motion=True):
            if beat.kind in ("ask", "give", "splash", "book", "show"):
                told[-1][beat.kind, beat.events_shown] = playback.scene.reactions
    moods = {each.mood for reactions in told[0].values() for each in reactions.values()}
    assert len(moods) >= 3
    # A player is not shown their own question.
    assert all(len(each) > 9 and each.items() <= told[0].items() for each in told[1:])


async def test_no_cell_depends_on_a_hidden_card(play, deal):
    screens = []
    for hidden, stock in (("QQ89TJK", "A9"), ("Q8899TK", "AJ")):
        game = played(stacked("K234567", hidden, stock=stock), "1:K", "1:2", "0:Q")
        random.seed(1)
        player = await play(await deal(game, None, "hard"), (100, 32))
        await player.type("hm")
        screens.append([dict(player.screen.buffer[y]) for y in range(32)])
        assert "“" in player.text
        await player.type(ESC, "q")
    assert screens[0] == screens[1]


async def test_the_setting_quiets_the_bots(play, deal):
    game = stacked("K234567", "QQ89TJK", names=["Ann", "Marlin"])
    player = await play(await deal(game, None, "medium"))
    await player.type("k")
    assert any(line in player.text for line in remarks_by_cue("marlin")["robbed"])
    await player.type(ESC, "o")
    await player.click(" off ", rows=[player.find("Bots talk")[1]])
    await player.type(ESC, ESC)
    assert "“Yes, one.”" in player.text


@pytest.mark.parametrize("opponents", [1, 2, 3, 4])
@pytest.mark.parametrize("options", [{}, {"in_match": True, "has_chat": True}, {"wordless": True}])
@pytest.mark.slow
def test_nothing_on_the_table_overlaps_and_seats_never_touch(opponents, options):
    rng = random.Random(opponents)
    sizes = [(w, h - 1) for w, h in SIZES] + [(51, 39), (91, 21)]
    sizes += [(rng.randrange(50, 220), rng.randrange(19, 60)) for _ in range(150)]
    for size, pictures in product(sizes, (True, False)):
        layout = arrange_table(Size(*size), LayoutNeeds(opponents, **options), pictures)
        seats = [place.region for place in layout.opponents]
        parts = [
            *seats,
            layout.own_seat.region,
            layout.pond,
            layout.log,
            layout.move_pictures,
            layout.hand,
        ]
        parts = [part for part in (*parts, layout.chat, layout.prompt) if part]
        assert all(Size(*size).region.contains_region(part) for part in parts), size
        assert not [pair for pair in combinations(parts, 2) if pair[0].overlaps(pair[1])], size
        for one, other in combinations(layout.opponents, 2):
            assert not one.plate.grow((1, 1, 1, 1)).overlaps(other.plate), size
        assert layout.log.height >= 2 or layout.move_pictures, size


async def test_an_ask_and_its_answer_are_shown_at_the_seats_and_stay_there(play, deal):
    game = played(
        stacked("KK23456", "QQ89TJK", "Q677889", stock="AAAA"), "2:2", "2:Q", "2:K", "0:7"
    )
    player = await play(await deal(game, None, "easy", "easy"))
    seats = "\n".join(player.lines[1:6])
    assert re.search("asked Q✓ K✗ .*asked 7✗", seats) and re.search("Ann, any +7 +✗", seats)
    assert re.search("asked 2✗ .*Go fish!", player.line(-4))


async def test_a_matchs_totals_are_at_every_seat(play, session):
    await session._store.save(state := five_seats()[0])
    player = await play(await session.resume(state.id))
    totals = state.match.with_deal_added(state.game.scores).totals
    assert sorted(map(int, re.findall(r"total (\d+)", player.text))) == sorted(totals)


async def test_a_book_is_shown_at_its_owners_seat(deal):
    whole = random_game(3, 4)
    update = (await deal(random_game(3, 4, 0), None, *["easy"] * 3)).latest
    playback, layout = (
        GoFishPlayback(lambda: True),
        arrange_table(Size(51, 39), LayoutNeeds(3), True),
    )
    playback.set_board(
        board_in_play(
            update._replace(views={None: whole.view(None), 0: whole.view(0)}), whole.view(0)
        )
    )
    owners = set()
    while beat := playback.step(motion=True):
        if beat.kind == "book" and (seat := beat.event.seat):
            paint_effect(canvas := Canvas(51, 39, Look()), layout, playback.scene, beat, 1)
            middle = map(int, canvas.layers[-1].region.center)
            assert layout.opponents[seat - 1].region.contains(*middle)
            owners.add(seat)
    assert owners == {1, 2, 3}


async def test_a_replay_has_the_players_own_faces_and_no_two_alike(play, session):
    session.override(portrait="cat")
    await finish(link := await session.open(setup("human,Jo=human,Zed=easy,Zip=easy,easy")))
    faces = [seat.face for seat in link.latest.seats]
    player = await play(link)
    await player.type("r")
    assert [seat.face for seat in player.app.screen.playback.scene.seats] == faces
    assert faces[0] == "cat" and len(set(faces)) == 5


async def test_a_matchs_result_is_about_the_match(play, session):
    state, last_move = match_result()
    await session._store.save(state)
    link = await session.resume(state.id)
    await link.play(link.latest.position, last_move)
    player = await play(link)
    assert link.latest.match.winners == (1,) != link.latest.views[None].winners
    assert "Smith-Jones wins the match!" in player.text
    face = link.latest.seats[1].face
    assert any(line in player.text for line in remarks_by_cue(face)["win"])
    assert player.text.count("Jones") == 3  # in the headline, under the face and by the score


@pytest.mark.parametrize("rows", [2, 4, 8])
def test_the_lead_chart_shows_true_heights(rows):
    lines = ["".join(text for text, _ in line) for line in lead_chart([0, 3, 9, -2, 5], rows)]
    assert (lines[0].split()[0], lines[-1].split()[0]) == ("+9", "-2")
    assert lines[0][5:] == "  █  " or rows == 2
