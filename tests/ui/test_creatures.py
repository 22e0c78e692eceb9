"""A child who cannot read tells the ranks apart by their pictures alone."""

from collections import Counter
from itertools import combinations
from math import dist

import pytest
from textual.color import Color, rgb_to_lab

from gofish_tui.bots import BOT_NAMES
from gofish_tui.engine import RANKS
from gofish_tui.tables.values.settings import PORTRAITS
from gofish_tui.ui.art.sprites import sprite
from gofish_tui.words.creatures import CREATURES

SIZES = {"large": (13, 14), "medium": (9, 10), "small": (7, 8), "tiny": (5, 6), "least": (3, 6)}
WHITE = 0xFFFFFF
CARD_COLOURS = (WHITE, 0xFFFFAF, 0xD7FFFF, 0xD0D0D0)

#: Of the pixels that either of two creatures covers, the share that only one of them covers.
LEAST_OUTLINE_DIFFERENCE = 0.3
#: Distances in CIELAB, where about 2 is the least that can be seen.
LEAST_COLOUR_DIFFERENCE = 25
LEAST_DIFFERENCE_FROM_CARD = 35


def creatures(size):
    return {
        CREATURES[rank].name: sprite("sprites/creatures", size, order)
        for order, rank in enumerate(RANKS)
    }


def shape(pixels):
    (width,) = {len(row) for row in pixels}
    return width, len(pixels)


def silhouette(pixels):
    """White is left out, since it does not show on a white card."""
    return {
        (x, y): colour
        for y, row in enumerate(pixels)
        for x, colour in enumerate(row)
        if colour not in (None, WHITE)
    }


def main_colour(pixels):
    return Counter(silhouette(pixels).values()).most_common(1)[0][0]


def colour_difference(*colours):
    return dist(*(rgb_to_lab(Color(*colour.to_bytes(3, "big"))) for colour in colours))


@pytest.mark.parametrize("size", SIZES)
def test_every_rank_has_a_creature_of_each_size(size):
    assert {shape(pixels) for pixels in creatures(size).values()} == {SIZES[size]}


@pytest.mark.parametrize("size", SIZES)
def test_every_two_creatures_differ_in_outline(size):
    covered = {name: set(silhouette(pixels)) for name, pixels in creatures(size).items()}
    for one, other in combinations(covered, 2):
        share = len(covered[one] ^ covered[other]) / len(covered[one] | covered[other])
        assert share >= LEAST_OUTLINE_DIFFERENCE, (one, other)


@pytest.mark.parametrize("size", SIZES)
def test_every_two_creatures_differ_in_main_colour(size):
    colours = {name: main_colour(pixels) for name, pixels in creatures(size).items()}
    for one, other in combinations(colours, 2):
        difference = colour_difference(colours[one], colours[other])
        assert difference >= LEAST_COLOUR_DIFFERENCE, (one, other)


@pytest.mark.parametrize("size", SIZES)
def test_every_creature_stands_out_from_its_card(size):
    for name, pixels in creatures(size).items():
        least = min(colour_difference(main_colour(pixels), card) for card in CARD_COLOURS)
        assert least >= LEAST_DIFFERENCE_FROM_CARD, name


def test_names_are_short_and_cannot_be_confused():
    names = [creature.name for creature in CREATURES.values()]
    players = {*PORTRAITS, *(name.lower() for level in BOT_NAMES.values() for name in level)}
    assert list(CREATURES) == list(RANKS)
    assert all(name.isalpha() and name.islower() and len(name) <= 8 for name in names)
    assert len({name[:2] for name in names}) == len(names)
    assert not players & set(names)
