"""The table top shows its mounted, visible children, and sends its own frames."""

import re

import pytest
from textual.geometry import Size

from gofish_tui import make_bot
from gofish_tui.engine import Asked
from gofish_tui.ui.art.canvas import Canvas
from gofish_tui.ui.art.look import Look
from gofish_tui.ui.go_fish.pieces.hand import Hand
from gofish_tui.ui.go_fish.pieces.layout import LayoutNeeds, arrange_table
from gofish_tui.ui.go_fish.pieces.pond import Pond
from gofish_tui.ui.go_fish.pieces.seat import Seat, seat_view
from gofish_tui.ui.go_fish.pieces.seat_layout import moved_to_origin
from gofish_tui.ui.table_kit.log import MoveLogPanel
from tests.support.decks import played, random_game
from tests.support.screens import ESC
from tests.support.tables import finish, move, setup, turn_of
from tests.ui.tables import card, duel
from tests.ui.test_widgets import scene_of

SIGNS = {Hand: "×2", Pond: "in the pond", MoveLogPanel: "dealt seven", Seat: "Bo easy"}


@pytest.mark.parametrize("kind", SIGNS)
async def test_a_piece_that_is_hidden_or_removed_leaves_no_picture(play, deal, kind):
    player = await play(await deal(duel(), None, "easy"))
    piece = player.app.screen.query(kind).last()
    whole = player.text
    assert SIGNS[kind] in whole
    for name in ("display", "visible"):
        with player.app._context():
            setattr(piece, name, False)
        await player.settle()
        assert SIGNS[kind] not in player.text
        with player.app._context():
            setattr(piece, name, True)
        await player.settle()
        assert player.lines[:-1] == whole.splitlines()[:-1]
    with player.app._context():
        await piece.remove()
    await player.settle()
    assert {kind for kind, sign in SIGNS.items() if sign not in player.text} == {kind}


@pytest.mark.parametrize("deck", ["standard", "pictures"])
@pytest.mark.slow
async def test_frames_skip_the_compositor_in_every_phase(play, arrive, deal, deck):
    """Any widget that is added to the screen itself, rather than to the table top, stops that."""

    async def check(player, words):
        await player.sees(words)
        assert player.app.screen.bypasses_compositor, words

    await check(await play(await deal(duel(), None, None, deck=deck)), "Pass the keyboard")
    ann = await arrive("Ann")
    link = await ann.open(setup("human,human", coach=True)._replace(deck=deck), "pond")
    player = await play(link, who=ann)
    await check(player, "Waiting for players")
    other = await (await arrive("Bo")).join("pond")
    await other.say("hello")
    while turn_of(link) is None:
        await move(other)
    await check(player, "Your turn")
    await player.type("m", "/", ESC)
    await check(player, "%")
    await finish(link, other)
    await check(player, "Game over")


async def test_a_complaint_goes_when_the_position_changes(play, arrive):
    ann, bo = await arrive("Ann"), await arrive("Bo")
    links = [await ann.open(setup("human,human"), "pond"), await bo.join("pond")]
    waits = turn_of(links[0]) is not None
    player = await play(link := links[waits], who=(ann, bo)[waits])
    await player.click(card(player, link.latest.views[link.latest.own_seats[0]].held_ranks[0]))
    assert "Not yet" in player.text
    await move(links[not waits])
    await player.sees(" asked you ")
    assert "Not yet" not in player.text


def rounds(game, seeds):
    """The first seat's view at each of its turns but the first, with the others' asks since."""
    for seed in seeds:
        whole = random_game(seed, 5, 0, game=game)
        whole.players = ("Ann", "Marlin", "Snapper", "Narwhal", "Bubbles")
        bots = [make_bot("medium", seed) for _ in whole.players]
        asks = []
        while not whole.over:
            if whole.turn == 0 and asks:
                yield whole, asks
                asks = []
            events = whole.play(bots[whole.turn].choose(whole.view(whole.turn)))
            asks += [each for each in events if isinstance(each, Asked) and each.seat]


def asks_in(text, names):
    """As a reader would take them, from sentences or from the brief form."""
    seats = {name: seat for seat, name in enumerate(names)} | {"You": 0, "you": 0}

    def seat(word):
        return next(n for name, n in seats.items() if name.startswith(word.rstrip("…")))

    found = []
    for asker, rest in re.findall(r"(\S+) asked (.*?)(?=\S+ asked |$)", " ".join(text.split())):
        if sentence := re.match(r"(\S+) for (\w+)", rest):
            found.append((seat(asker), seat(sentence[1]), sentence[2]))
        for target, labels in re.findall(r"([A-Za-z…]{3,})((?: \S+[✓✗])+)", rest):
            found += [(seat(asker), seat(target), label[:-1]) for label in labels.split()]
    return [each for each in found if each[0]]


@pytest.mark.parametrize("game", ["classic", "deluxe"])
async def test_five_players_at_80_by_24_can_follow_nineteen_rounds_in_twenty(play, deal, game):
    player = await play(await deal(random_game(0, 5, 0, game=game), None, *["easy"] * 4))
    table = player.app.screen.table_top.phase_widget
    followed = []
    for position, asks in rounds(game, range(30)):
        scene = scene_of(position)
        with player.app._context():
            table.scene_and_turn = (scene, table.turn_state)
            rows = table.picture(table.outer_size).rows(table.move_log.region.line_range)
        left = table.move_log.region.x
        text = " ".join("".join(c.character for c in row[left:-2] if c) for row in rows.values())
        read = asks_in(text, position.players)
        words = scene.voice.label, scene.voice.plural
        followed.append(
            any(
                read[-len(asks) :] == [(a.seat, a.target, say(a.rank)) for a in asks]
                for say in words
            )
        )
    assert len(followed) > 100 and sum(followed) / len(followed) >= 0.95, sum(followed) / len(
        followed
    )


def test_on_a_narrow_phone_that_a_bot_covers_can_be_read_beside_speech():
    scene = scene_of(played(duel(names=["Wilhelmina", "Bo"]), "1:K"))
    seat = Seat()
    seat.player = seat_view(scene, 0, may_ask=False, is_target=False, seconds=None)._replace(
        warning="bot covers", remarks=("Got any kings?",)
    )
    for width in range(50, 70):
        own = arrange_table(Size(width, 39), LayoutNeeds(1, in_match=True), True).own_seat
        seat.seat_layout = moved_to_origin(own)
        seat.paint(canvas := Canvas(*own.region.size, Look(touch=True)))
        line = "".join(cell.character if cell else " " for cell in canvas.rows([0])[0])
        assert re.search(r" bot covers( |$)", line), line


async def test_a_click_follows_the_pieces_when_they_move(play, deal):
    player = await play(await deal(duel(), None, "easy"))
    table = player.app.screen.table_top.phase_widget
    before = table.last_layout_regions
    await player.type("m")
    with player.app._context():
        places = table.place_children(table.size)
    assert places != before
    assert all(piece.region == place for piece, place in places.items() if place)
