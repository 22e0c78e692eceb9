"""The hand, judged on its cells, over generated hands and sizes."""

from itertools import groupby
from random import Random

import pytest
from textual.geometry import Size

from gofish_tui.engine import DELUXE, rank_label
from gofish_tui.ui.art.canvas import MIN_TAP_SIZE, Canvas
from gofish_tui.ui.art.look import Look
from gofish_tui.ui.go_fish.pieces.hand import Hand, HandStyle
from gofish_tui.ui.go_fish.pieces.layout import LayoutNeeds, arrange_table
from gofish_tui.ui.table_kit.keys import rank_key
from gofish_tui.ui.terminal.depth import ColourDepth
from tests.support.screens import RIGHT
from tests.support.tables import setup
from tests.ui.tables import duel

LOOKS = [Look(), Look(depth=ColourDepth.EIGHT_BIT), Look("light"), Look(depth=ColourDepth.SIXTEEN)]
CARD_BACKGROUNDS = ("card", "card_fresh", "card_dim", "card_dim_fresh")


def random_hand(rng, ranks, deck="standard"):
    held = rng.sample(DELUXE.ranks, ranks)
    stacks = [[card for card in DELUXE.deck if card[0] == rank] for rank in held]
    hand = Hand(card for each in stacks for card in each[: rng.randint(1, 3)])
    hand.picked = rng.choice([None, *held])
    hand.hand_style = HandStyle(deck=deck, dimmed=rng.random() < 0.3)
    return hand


def painted(hand, size, look, opponents):
    needs = LayoutNeeds(opponents, wordless=hand.hand_style.deck == "pictures")
    canvas = Canvas(*arrange_table(Size(*size), needs, look.can_show_pictures).hand.size, look)
    canvas.fill(canvas.region, "water")
    hand.paint(canvas)
    return canvas, canvas.rows(range(canvas.height))


def check(hand, size, look, opponents):
    canvas, rows = painted(hand, size, look, opponents)
    spots = {action: region for region, action in canvas.click_areas}
    whites = {look.colours[background] for background in CARD_BACKGROUNDS}
    assert len(spots) == len(hand.stacks)
    for rank, stack in hand.stacks.items():
        x, _, width, height = spot = spots[f"rank('{rank}')"]
        assert x >= 0 and x + width - 1 <= size[0] and width >= 3 and height >= 5
        assert not [other for other in spots.values() if other is not spot and other.overlaps(spot)]
        cells = [rows[row][x : x + width] for row in spot.line_range]
        words = " ".join("".join(cell.character for cell in line) for line in cells).replace(
            "▄", " "
        )
        # The last column of what can be pressed is the gap before the next stack.
        gap = [line[width - 1] for line in cells if len(line) == width]
        assert not [cell for cell in gap if cell.background in whites]
        assert any(cell.background in whites for line in cells for cell in line)
        assert (f"×{len(stack)}" in words) == (len(stack) > 1), words
        if hand.hand_style.deck == "standard":
            assert rank_label(rank) in words
        if not look.touch:
            assert rank_key(rank) in "".join(cell.character for cell in cells[-1])
    return spots.values()


@pytest.mark.parametrize("ranks", range(1, 15))
def test_each_stack_stands_apart_and_shows_its_rank_and_count(ranks):
    rng = Random(ranks)
    sizes = [(50, 19), (80, 23), (140, 39), (200, 54), (50, 54), (200, 19)]
    sizes += [(rng.randrange(50, 220), rng.randrange(19, 60)) for _ in range(12)]
    for size in sizes:
        check(random_hand(rng, ranks), size, rng.choice(LOOKS), rng.randint(1, 4))


@pytest.mark.parametrize("ranks", range(1, 15))
def test_so_does_each_creature(ranks):
    rng = Random(ranks)
    for size in [(80, 23), (51, 39), (91, 21), (140, 39), (56, 19)]:
        check(random_hand(rng, ranks, "pictures"), size, Look(), rng.randint(1, 4))


@pytest.mark.parametrize(("size", "most"), [((51, 39), 14), ((51, 31), 14), ((91, 21), 13)])
def test_on_a_phone_each_stack_is_as_large_as_a_finger(size, most):
    for ranks in range(1, most + 1):
        for spot in check(random_hand(Random(ranks), ranks), size, Look(touch=True), 4):
            assert spot.width >= MIN_TAP_SIZE.width and spot.height >= MIN_TAP_SIZE.height


async def test_the_hand_is_a_widget_with_the_focus_and_is_bright_only_on_its_turn(
    play, arrive, deal
):
    def runs(player):
        row = player.screen.buffer[16]
        return {colour for colour, _ in groupby(row[x].bg for x in range(80))}

    mover = await play(await deal(duel(), None, "easy"))
    assert isinstance(mover.app.focused, Hand) and "ffffff" in runs(mover)
    await mover.type(RIGHT)
    assert "[3]" in mover.text
    await (await arrive("Ann")).open(setup("human,human"), "pond")
    waiter = await play(await (bo := await arrive("Bo")).join("pond"), who=bo)
    assert "Waiting for Ann" in waiter.text and "ffffff" not in runs(waiter)
    x, y = waiter.find("Ann")
    assert waiter.screen.buffer[y][x].bg == "ffd75f"
