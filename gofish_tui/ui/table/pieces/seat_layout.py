"""The shapes that a seat can take, from the roomiest to the smallest."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import NULL_REGION, Region

from ...art.portraits import SMALL_FACE

#: The least room for words beside a face: one short fact to a line, or several.
NARROW_WORDS = 8
WIDE_WORDS = 23
_MOST_WORDS = 28


class Place(NamedTuple):
    """Where each part of one seat goes. A part that is left out has an empty region."""

    #: All of it, with the row that it speaks in.
    region: Region
    #: The dark ground that its words stand on.
    plate: Region
    name: Region
    facts: Region
    asks: Region
    speech: Region
    face: Region = NULL_REGION
    #: Whether the face looks left.
    looks_left: bool = False


@lru_cache(maxsize=256)
def moved_to_origin(place: Place) -> Place:
    """With its own top left as the origin, which is how its widget paints it."""
    origin = -place.region.offset
    return Place(
        region=place.region.translate(origin),
        plate=place.plate.translate(origin),
        name=place.name.translate(origin),
        facts=place.facts.translate(origin),
        asks=place.asks.translate(origin),
        speech=place.speech.translate(origin),
        face=place.face.translate(origin),
        looks_left=place.looks_left,
    )


def beside(x: int, y: int, room: int, face: tuple[int, int]) -> Place:
    """A face, with all its words to the right. A small face shares their plate."""
    width = min(room, face[0] + 2 + _MOST_WORDS)
    end = x + room  # its speech may run on beyond its plate
    x += (room - width) // 2
    portrait = Region(x, y, *face)
    rows = min(face[1], 7)
    if face == SMALL_FACE:
        plate = Region(x, y, width, rows)
        words = plate.shrink((0, 1, 0, face[0] + 1))
    else:
        plate = Region(portrait.right + 1, y + (face[1] - rows) // 2, width - face[0] - 1, rows)
        words = plate.shrink((0, 1, 0, 1))
    return _place(Region(x, y, end - x, face[1] + 1), plate, words, portrait)


def card(x: int, y: int, room: int) -> Place:
    """A name above a small face and its counts, and beneath them its asks."""
    width = min(room, SMALL_FACE[0] + 2 + WIDE_WORDS)
    plate = Region(x + (room - width) // 2, y, width, SMALL_FACE[1] + 2)
    place = _place(plate.grow((0, 0, 1, 0)), plate, plate.shrink((0, 0, 0, 1)))
    face = Region(plate.x, y + 1, *SMALL_FACE)
    return place._replace(face=face, facts=place.facts.shrink((0, 0, 0, face.width)))


def pillar(x: int, y: int, face: tuple[int, int], *, looks_left: bool) -> Place:
    """A large face above its words, for either side of the pond."""
    plate = Region(x, y + face[1], face[0] + 3, 4)
    region = Region(x, y, plate.width, face[1] + plate.height + 1)
    place = _place(region, plate, plate.shrink((0, 1, 0, 1)), Region(x + 1, y, *face))
    return place._replace(looks_left=looks_left)


def faceless(x: int, y: int, room: int, rows: int) -> Place:
    width = min(room, _MOST_WORDS)
    plate = Region(x + (room - width) // 2, y, width, rows)
    return _place(plate.grow((0, 0, 1, 0)), plate, plate.shrink((0, 0, 0, 1)))


def line(region: Region) -> Place:
    """One row, for the player's own seat."""
    words = region.shrink((0, 1, 0, 1))
    return Place(
        region=region, plate=NULL_REGION, name=words, facts=words, asks=words, speech=words
    )


def badge(x: int, y: int, rows: int) -> Place:
    """A name, a small face and room for stars, beside a small child's hand."""
    plate = Region(x, y, SMALL_FACE[0] + 2, rows)
    name, rest = plate.shrink((0, 1, 0, 1)).split_horizontal(1)
    face, facts = rest.split_horizontal(SMALL_FACE[1])
    return Place(
        region=plate,
        plate=plate,
        name=name,
        facts=facts,
        asks=NULL_REGION,
        speech=NULL_REGION,
        face=face,
    )


def wordless(place: Place) -> Place:
    """Without its asks or its speech, which a picture of the move stands in for."""
    place = place._replace(asks=NULL_REGION, speech=NULL_REGION)
    if place.face.size != SMALL_FACE:
        return place._replace(facts=place.facts.grow((0, 0, 1, 0)))
    plate = place.plate.shrink((0, 0, 1, 0))
    return place._replace(plate=plate, region=plate.grow((0, 0, 1, 0)))


def silent(place: Place) -> Place:
    """Without its row for speech."""
    return place._replace(region=place.region.shrink((0, 0, 1, 0)), speech=NULL_REGION)


def _place(region: Region, plate: Region, words: Region, face: Region = NULL_REGION) -> Place:
    name, rest = words.split_horizontal(1)
    facts, asks = rest.split_horizontal(-1)
    return Place(
        region=region,
        plate=plate,
        name=name,
        facts=facts,
        asks=asks,
        speech=region.split_horizontal(-1)[1],
        face=face,
    )
