"""What is shown of the players: their counts at every size, their moods and their words."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from gofish_tui.engine import Game
from gofish_tui.model.board import board_in_play
from gofish_tui.ui.art.canvas import Canvas
from gofish_tui.ui.art.look import Look
from gofish_tui.ui.table.motion.playback import Playback
from gofish_tui.words.banter import lines_of
from gofish_tui.words.phrases import book_name
from tests.support.decks import played, random_game, stacked
from tests.support.screens import ESC

SIZES = [(50, 20), (50, 31), (56, 44), (69, 23), (70, 20), (80, 24), (100, 30), (119, 37)]
SIZES += [(120, 31), (140, 40), (200, 20), (200, 55)]
LONG_NAMES = ["W" * 32, "山田" * 16, "Cy", "Alexandria Smith-Jones", "Ed"]


def painted(player, size, look):
    """The table's rows at another size, which is far quicker than resizing."""
    canvas = Canvas(size[0], size[1] - 1, look)
    player.app.screen.paint(canvas)
    rows = canvas.rows(range(canvas.height)).values()
    return ["".join(cell.sign for cell in row) for row in rows]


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
        playback = Playback(lambda: True)
        playback.take(board_in_play(replace(update, mine=mine, views=views), seat), missed=1)
        told.append({})
        while beat := playback.step(motion=True):
            if beat.kind in ("ask", "give", "splash", "book", "show"):
                told[-1][beat.kind, beat.shown] = playback.scene.reactions
    moods = {each.mood for reactions in told[0].values() for each in reactions.values()}
    assert len(moods) >= 3 and told[1:] == [told[0]] * 3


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
    assert any(line in player.text for line in lines_of("marlin")["robbed"])
    await player.type(ESC, "o")
    await player.click(" off ", rows=[player.find("Bots talk")[1]])
    await player.type(ESC, ESC)
    assert "“Yes, one.”" in player.text
