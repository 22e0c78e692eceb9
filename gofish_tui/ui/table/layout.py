"""Where everything goes, for each size of terminal and of table."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Offset, Region

from ..art.portraits import HUGE, LARGE, SMALL


class Place(NamedTuple):
    """An opponent's. Words are spoken in the row beneath it."""

    region: Region
    #: The portrait's size, or None where there is no room for one.
    face: tuple[int, int] | None = None
    #: Whether the name goes above the portrait and the counts beneath it, not beside it.
    stacked: bool = False


class Layout(NamedTuple):
    #: The part that is not the column at the side.
    scene: Region
    places: tuple[Place, ...]
    pond: Region | None
    log: Region
    #: Where the memory panel goes when it is not in the side column.
    middle: Region
    chat: Region | None
    #: The cards, and the row of their keys.
    hand: Region
    #: The player's own name and score, and the two lines of the prompt.
    own: Region
    prompt: Region
    wide: bool

    def centre_of(self, order: int | None) -> Offset:
        """Of the nth opponent's place, of the hand for -1, or of the pond for None."""
        if order is None:
            region = self.pond or self.middle
        elif order < 0:
            region = self.hand
        else:
            place = self.places[order]
            region = place.region
            region = Region(
                *region.offset, min(region.width, (place.face or SMALL)[0] * 2), region.height
            )
        return Offset(*map(int, region.center))


@lru_cache(maxsize=256)
def arrange(width: int, height: int, opponents: int, pictures: bool, chat: bool) -> Layout:
    wide = width >= 120 and height >= 31
    upright = width < 70 and height >= 31
    side = min(46, max(36, width * 28 // 100)) if wide else 0
    scene = Region(0, 1, width - side, height - 1)
    chat_rows = (3 if upright else 1) if chat and not wide else 0
    prompt = Region(0, height - 2, scene.width, 2)
    own = Region(0, prompt.y - 1 - chat_rows, scene.width, 1)
    cards = _card_rows(height, upright)
    hand = Region(1, own.y - cards - 1, scene.width - 2, cards + 1)
    floor = hand.y - (pictures or height >= 23)  # the picked stack needs a row above it
    places, top = _seats(scene, floor, opponents, pictures, wide, upright)
    middle = Region(0, top, scene.width, floor - top)
    talk = Region(0, own.bottom, width, chat_rows) if chat_rows else None
    pond: Region | None
    if wide:
        column = Region(scene.right, 2, side - 1, height - 7)
        talk = Region(column.x, column.bottom - 7, column.width, 7) if chat else None
        log = column.shrink((0, 0, 8 if chat else 0, 0))
        beside = max((p.region.width for p in places if p.region.y >= top), default=4)
        pond = _centred(middle, min(scene.width - 2 * beside - 4, middle.height * 6), middle.height)
    elif upright:
        rows = min(7, middle.height - 6)
        pond = (
            _centred(middle.clip(width, top + rows), min(width - 8, rows * 6), rows)
            if rows > 3
            else None
        )
        log = middle.shrink((rows if pond else 0, 1, 0, 1))
    elif width >= 70:
        pond = Region(
            1,
            top,
            min(width - 54, max(26, middle.height * (4 if width < 96 else 6) + 2)),
            middle.height,
        )
        log = Region(pond.right + 1, top, width - pond.right - 2, middle.height)
    else:  # a duel leaves room beside the seat; otherwise the top line counts the pond
        pond = Region(width - 19, 1, 18, top - 2) if opponents == 1 and pictures else None
        places = (
            (places[0]._replace(region=places[0].region.clip(width - 20, top)),) if pond else places
        )
        log = middle.shrink((0, 1, 0, 1))
    if not wide:
        middle = log if width < 70 and not upright else middle.shrink((0, 1, 0, 1))
    return Layout(scene, places, pond, log, middle, talk, hand, own, prompt, wide)


def _card_rows(height: int, upright: bool) -> int:
    if upright:
        return 11 if height >= 36 else 9  # room for two rows of them
    steps = ((46, 12), (37, 10), (30, 8), (26, 7), (23, 6), (21, 5))
    return next((rows for least, rows in steps if height >= least), 4)


def _seats(
    scene: Region, floor: int, count: int, pictures: bool, wide: bool, upright: bool
) -> tuple[tuple[Place, ...], int]:
    """The places, left to right in playing order, and the first row beneath those at the top."""
    if floor - scene.y >= (26 if count > 2 else 24) and not upright:
        scene = scene.shrink((1, 0, 0, 0))  # clear of the top line
    room = floor - scene.y
    if upright and count > 2:
        first = _row(scene, 2, 4, SMALL if pictures else None)
        second = _row(scene.translate((0, 5)), count - 2, 4, SMALL if pictures else None)
        return (*first, *second), scene.y + 10
    if wide and pictures and count > 2 and room >= 22:  # round the pond
        above = _row(
            scene.shrink((0, scene.width // 12, 0, scene.width // 12)), count - 2, 8, LARGE
        )
        size = (23, 13 if room >= 23 else 11)
        y = scene.y + 9 + max(0, room - 10 - size[1]) // 3
        left, right = (
            Place(Region(x, y, *size), LARGE, True) for x in (2, scene.right - size[0] - 1)
        )
        return (left, *above, right), scene.y + 9
    slot = scene.width // count
    if not pictures or slot < 19:
        face, rows = None, 7 if room >= 20 else 4
    elif slot >= 70 and room >= 33:
        face, rows = HUGE, 16
    elif slot >= 38 and room >= (21 if upright else 16):
        face, rows = LARGE, 8
    else:
        face, rows = SMALL, 4 if slot >= 22 or room < 11 else 5
    return _row(scene, count, rows, face), scene.y + rows + 1


def _row(scene: Region, count: int, rows: int, face: tuple[int, int] | None) -> tuple[Place, ...]:
    slot = scene.width // count
    width = min(slot, (face or SMALL)[0] + 36)
    lefts = [scene.x + order * slot + (slot - width) // 2 for order in range(count)]
    return tuple(Place(Region(x, scene.y, width, rows), face, rows == 5) for x in lefts)


def _centred(within: Region, width: int, height: int) -> Region:
    return Region(within.x + (within.width - width) // 2, within.y, width, height)
