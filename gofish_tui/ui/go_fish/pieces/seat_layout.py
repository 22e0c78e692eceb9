"""The layouts that one seat can have, from the largest to the smallest."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import NULL_REGION, Region

from ...art.portraits import SMALL_FACE

#: The minimum widths of the text beside a portrait. The narrow form has one count (such as "5
#: cards") on each line, and the wide form has several.
NARROW_TEXT_WIDTH = 8
WIDE_TEXT_WIDTH = 23
_MAX_TEXT_WIDTH = 28


class SeatLayout(NamedTuple):
    """Where each part of one seat goes. A part that is left out has an empty region."""

    #: The whole seat, including its row for speech.
    region: Region
    #: The name plate: the dark background behind the seat's text.
    plate: Region
    name: Region
    #: Where the hand size, the score and the books go.
    counts_area: Region
    asks: Region
    speech: Region
    face: Region = NULL_REGION
    looks_left: bool = False


@lru_cache(maxsize=256)
def moved_to_origin(place: SeatLayout) -> SeatLayout:
    """Move a layout so that its top left corner is (0, 0), as its widget needs for painting."""
    origin = -place.region.offset
    return SeatLayout(
        region=place.region.translate(origin),
        plate=place.plate.translate(origin),
        name=place.name.translate(origin),
        counts_area=place.counts_area.translate(origin),
        asks=place.asks.translate(origin),
        speech=place.speech.translate(origin),
        face=place.face.translate(origin),
        looks_left=place.looks_left,
    )


def face_beside_text(x: int, y: int, room: int, face: tuple[int, int]) -> SeatLayout:
    """Lay out a portrait with the text to its right. A small portrait is inside the name plate."""
    width = min(room, face[0] + 2 + _MAX_TEXT_WIDTH)
    end = x + room  # speech may extend beyond the name plate
    x += (room - width) // 2
    portrait = Region(x, y, *face)
    rows = min(face[1], 7)
    if face == SMALL_FACE:
        plate = Region(x, y, width, rows)
        words = plate.shrink((0, 1, 0, face[0] + 1))
    else:
        plate = Region(portrait.right + 1, y + (face[1] - rows) // 2, width - face[0] - 1, rows)
        words = plate.shrink((0, 1, 0, 1))
    return _split_into_rows(Region(x, y, end - x, face[1] + 1), plate, words, portrait)


def name_above_face(x: int, y: int, room: int) -> SeatLayout:
    """Lay out a name, then a small portrait beside the hand size and score, then recent asks."""
    width = min(room, SMALL_FACE[0] + 2 + WIDE_TEXT_WIDTH)
    plate = Region(x + (room - width) // 2, y, width, SMALL_FACE[1] + 2)
    place = _split_into_rows(plate.grow((0, 0, 1, 0)), plate, plate.shrink((0, 0, 0, 1)))
    face = Region(plate.x, y + 1, *SMALL_FACE)
    return place._replace(face=face, counts_area=place.counts_area.shrink((0, 0, 0, face.width)))


def face_above_text(x: int, y: int, face: tuple[int, int], *, looks_left: bool) -> SeatLayout:
    """Lay out a large portrait above its text, for a seat beside the pond."""
    plate = Region(x, y + face[1], face[0] + 3, 4)
    region = Region(x, y, plate.width, face[1] + plate.height + 1)
    place = _split_into_rows(region, plate, plate.shrink((0, 1, 0, 1)), Region(x + 1, y, *face))
    return place._replace(looks_left=looks_left)


def text_only(x: int, y: int, room: int, rows: int) -> SeatLayout:
    width = min(room, _MAX_TEXT_WIDTH)
    plate = Region(x + (room - width) // 2, y, width, rows)
    return _split_into_rows(plate.grow((0, 0, 1, 0)), plate, plate.shrink((0, 0, 0, 1)))


def single_row(region: Region) -> SeatLayout:
    """Lay out the player's own seat in a single row."""
    words = region.shrink((0, 1, 0, 1))
    return SeatLayout(
        region=region, plate=NULL_REGION, name=words, counts_area=words, asks=words, speech=words
    )


def child_own_seat(x: int, y: int, rows: int) -> SeatLayout:
    """Lay out a name, a small portrait and room for stars, to go beside a child's hand."""
    plate = Region(x, y, SMALL_FACE[0] + 2, rows)
    name, rest = plate.shrink((0, 1, 0, 1)).split_horizontal(1)
    face, counts_area = rest.split_horizontal(SMALL_FACE[1])
    return SeatLayout(
        region=plate,
        plate=plate,
        name=name,
        counts_area=counts_area,
        asks=NULL_REGION,
        speech=NULL_REGION,
        face=face,
    )


def without_asks_or_speech(place: SeatLayout) -> SeatLayout:
    """Remove the asks and the speech from a layout, since the picture deck shows both in
    pictures."""
    place = place._replace(asks=NULL_REGION, speech=NULL_REGION)
    if place.face.size != SMALL_FACE:
        return place._replace(counts_area=place.counts_area.grow((0, 0, 1, 0)))
    plate = place.plate.shrink((0, 0, 1, 0))
    return place._replace(plate=plate, region=plate.grow((0, 0, 1, 0)))


def without_speech(place: SeatLayout) -> SeatLayout:
    return place._replace(region=place.region.shrink((0, 0, 1, 0)), speech=NULL_REGION)


def _split_into_rows(
    region: Region, plate: Region, words: Region, face: Region = NULL_REGION
) -> SeatLayout:
    name, rest = words.split_horizontal(1)
    counts_area, asks = rest.split_horizontal(-1)
    return SeatLayout(
        region=region,
        plate=plate,
        name=name,
        counts_area=counts_area,
        asks=asks,
        speech=region.split_horizontal(-1)[1],
        face=face,
    )
