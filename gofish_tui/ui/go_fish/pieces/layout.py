"""Lays out the Go Fish table for any terminal size and number of players.

When space is short, the pond is dropped first, and then cards and portraits shrink. The gaps
between things are always kept.
"""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import NULL_REGION, Offset, Region, Size

from ...art.portraits import HUGE_FACE, LARGE_FACE, SMALL_FACE
from . import seat_layout
from .seat_layout import NARROW_TEXT_WIDTH, WIDE_TEXT_WIDTH, SeatLayout

#: From this size up, the log has its own column at the side.
_MIN_WIDE_SIZE = Size(120, 31)
#: Below this screen width, there is no room for the pond beside the log.
_MIN_WIDTH_FOR_POND = 70
#: A narrow screen with at least this many rows is laid out as a phone held upright.
_MIN_ROWS_FOR_UPRIGHT_PHONE = 31
#: The log's preferred height, which fits one move by each player, and its minimum height.
_PREFERRED_LOG_ROWS = 5
_MIN_LOG_ROWS = 3
#: The minimum and maximum height, in terminal rows, of one line of pictures in the children's
#: ``MovePictures`` strip.
MIN_MOVE_PICTURE_ROWS = 4
MAX_MOVE_PICTURE_ROWS = 5
#: The log's preferred height in a puzzle.
_PUZZLE_LOG_ROWS = 10
#: The log's preferred width, at which most moves fit on one line.
_PREFERRED_LOG_WIDTH = 58
#: The card height for each screen height, as (minimum screen rows, card rows), tallest first.
_CARD_ROWS_BY_SCREEN_HEIGHT = ((46, 12), (37, 10), (30, 8), (26, 7), (23, 6), (21, 5), (0, 4))
_PROMPT_ROWS = 2
_MAX_POND_ROWS = 20


class LayoutNeeds(NamedTuple):
    """The facts about a game that affect how its table is laid out."""

    opponent_count: int
    in_match: bool = False
    has_chat: bool = False
    #: Whether this is a puzzle, which needs a larger log.
    is_puzzle: bool = False
    #: Whether the latest move is shown in pictures, as it is with the picture deck.
    wordless: bool = False


class Layout(NamedTuple):
    #: The whole table, without the top line and the side column.
    table_area: Region
    #: The opponents' seats, from left to right in playing order.
    opponents: tuple[SeatLayout, ...]
    own_seat: SeatLayout
    pond: Region
    log: Region
    #: The area between the opponents' seats and the hand.
    middle: Region
    chat: Region
    #: The hand, including the row above the cards and the row of key labels beneath.
    hand: Region
    prompt: Region
    wide: bool
    move_pictures: Region = NULL_REGION

    def centre_of(self, order: int | None) -> Offset:
        """Return the centre of an opponent's seat, the hand or the pond.

        ``order`` is the opponent's index from the left, -1 for the hand, or None for the pond.
        """
        if order is None:
            region = self.pond or self.middle
        elif order < 0:
            region = self.hand
        else:
            place = self.opponents[order]
            region = place.plate if place.face.size in (SMALL_FACE, (0, 0)) else place.face
        return Offset(*map(int, region.center))


@lru_cache(maxsize=256)
def arrange_table(size: Size, needs: LayoutNeeds, pictures: bool) -> Layout:
    needs = needs._replace(wordless=needs.wordless and pictures)
    if size.width >= _MIN_WIDE_SIZE.width and size.height >= _MIN_WIDE_SIZE.height:
        return _wide_layout(size, needs, pictures)
    table_area = size.region.shrink((1, 0, 0, 0))
    upright = size.width < _MIN_WIDTH_FOR_POND and size.height >= _MIN_ROWS_FOR_UPRIGHT_PHONE
    rest, prompt = table_area.split_horizontal(-_PROMPT_ROWS)
    if needs.wordless:
        return _wordless_layout(table_area, needs, upright)
    rest, own = (rest, NULL_REGION) if needs.is_puzzle else rest.split_horizontal(-1)
    if upright:  # an upright phone has room for two lines of cards
        most = least = 10 if size.height >= 36 else 8
    else:
        most = _card_rows(size.height)
        least = 4 if size.height < 23 or needs.is_puzzle else 5
    places = _arrange_top_seats(rest.shrink((0, 0, most + 2, 0)), needs, pictures, upright)
    top = max(place.region.bottom for place in places)
    wanted = _PUZZLE_LOG_ROWS if needs.is_puzzle else _PREFERRED_LOG_ROWS
    cards = max(least, min(most, rest.bottom - top - wanted - 2))
    middle, hand = rest.shrink((top - rest.y, 0, 0, 0)).split_horizontal(-cards - 2)
    middle = middle.shrink((0, 1, 0, 1))
    pond, log = (
        (NULL_REGION, middle) if needs.is_puzzle else _split_pond_and_log(middle, needs, upright)
    )
    chat_rows = (2 if log.height > _PREFERRED_LOG_ROWS else 1) if needs.has_chat else 0
    log, chat = log.split_horizontal(log.height - chat_rows)
    return Layout(
        table_area=table_area,
        opponents=places,
        own_seat=seat_layout.single_row(own),
        pond=pond,
        log=log,
        middle=middle,
        chat=chat,
        hand=hand,
        prompt=prompt,
        wide=False,
    )


def _wordless_layout(table_area: Region, needs: LayoutNeeds, upright: bool) -> Layout:
    """Lay out the children's table, with the child's portrait and pictures of the move."""
    rest, prompt = table_area.split_horizontal(-_PROMPT_ROWS)
    places = _arrange_top_seats(rest.clip(rest.right, rest.height // 2), needs, True, upright)
    rest = rest.shrink((max(place.region.bottom for place in places) - rest.y, 0, 0, 0))
    if upright:
        own = seat_layout.name_above_face(0, rest.bottom - SMALL_FACE[1] - 1, rest.width)
        own = seat_layout.without_speech(seat_layout.without_asks_or_speech(own))
        rest = rest.shrink((0, 0, own.plate.height, 0))
        picture_rows = 2 * MAX_MOVE_PICTURE_ROWS + 1
        middle, hand = rest.split_horizontal(
            -max(7, min(12, rest.height - 2 * MIN_MOVE_PICTURE_ROWS - 1))
        )
    else:
        rows = min(_card_rows(table_area.height + 1) + 2, rest.height - MIN_MOVE_PICTURE_ROWS)
        (middle, hand) = rest.split_horizontal(-rows)
        picture_rows = MIN_MOVE_PICTURE_ROWS + 1
        own = seat_layout.child_own_seat(0, hand.bottom - min(rows, 7), min(rows, 7))
        hand = hand.shrink((0, 0, 0, own.plate.width + 1))
    middle = middle.shrink((0, 1, 0, 1))
    pictured, log = middle.split_horizontal(min(middle.height, picture_rows))
    log, chat = log.split_horizontal(log.height - int(needs.has_chat and log.height > 0))
    return Layout(
        table_area=table_area,
        opponents=places,
        own_seat=own,
        pond=NULL_REGION,
        log=log,
        middle=middle,
        chat=chat,
        hand=hand,
        prompt=prompt,
        wide=False,
        move_pictures=pictured,
    )


def _wide_layout(size: Size, needs: LayoutNeeds, pictures: bool) -> Layout:
    side = min(46, max(36, size.width * 28 // 100))
    table_area, column = size.region.shrink((1, 0, 0, 0)).split_vertical(-side)
    rest, prompt = table_area.split_horizontal(-_PROMPT_ROWS)
    above, hand = rest.split_horizontal(-_card_rows(size.height) - 2)
    places, middle = _seats_around_pond(above, needs.opponent_count) if pictures else ((), above)
    places = tuple(map(seat_layout.without_asks_or_speech, places) if needs.wordless else places)
    if not places:
        places = _arrange_top_seats(above.shrink((1, 0, 0, 0)), needs, pictures, upright=False)
        middle = above.shrink((places[0].region.bottom - above.y, 4, 0, 4))
    column, corner = column.shrink((1, 1, 0, 0)).split_horizontal(-SMALL_FACE[1] - 1)
    own = seat_layout.text_only(*corner.offset, corner.width, SMALL_FACE[1])
    own = (
        seat_layout.face_beside_text(*corner.offset, corner.width, SMALL_FACE) if pictures else own
    )
    log = column.shrink((0, 0, 2, 0))
    chat = NULL_REGION
    if needs.has_chat:
        chat = log.split_horizontal(-7)[1]
        log = log.shrink((0, 0, 8, 0))
    if needs.wordless:
        own = seat_layout.without_speech(
            seat_layout.without_asks_or_speech(
                seat_layout.name_above_face(*corner.offset, corner.width)
            )
        )
        pond = NULL_REGION
    else:
        spare = max(0, middle.height - _MAX_POND_ROWS) // 2
        pond = middle.shrink((spare, 0, spare, 0))
        pond = _centre_horizontally(pond, min(pond.width, pond.height * 6))
    return Layout(
        table_area=table_area,
        opponents=places,
        own_seat=own,
        pond=pond,
        log=log,
        middle=middle,
        chat=chat,
        hand=hand,
        prompt=prompt,
        wide=True,
        move_pictures=middle if needs.wordless else NULL_REGION,
    )


def _seats_around_pond(space: Region, count: int) -> tuple[tuple[SeatLayout, ...], Region]:
    """Put a seat on each side of the pond and the rest above it.

    Return the seats and the region between them. There are no seats if they do not fit, or if there
    are fewer than three.
    """
    left = seat_layout.face_above_text(2, 0, LARGE_FACE, looks_left=False).region
    slot = (space.width - 2) // max(1, count - 2) - 2
    spare = space.height - (LARGE_FACE[1] + 1) - left.height
    if count < 3 or spare < 0 or slot < LARGE_FACE[0] + 3 + WIDE_TEXT_WIDTH - 4:
        return (), space
    top = space.y + (spare > 0)
    above = [
        seat_layout.face_beside_text(2 + n * (slot + 2), top, slot, LARGE_FACE)
        for n in range(count - 2)
    ]
    middle = space.shrink((above[0].region.bottom - space.y, left.right + 2, 0, left.right + 2))
    y = middle.y + (middle.height - left.height) // 2
    sides = ((left.x, False), (space.right - left.right, True))
    first, last = (
        seat_layout.face_above_text(x, y, LARGE_FACE, looks_left=looks_left)
        for x, looks_left in sides
    )
    return (first, *above, last), middle


def _arrange_top_seats(
    space: Region, needs: LayoutNeeds, pictures: bool, upright: bool
) -> tuple[SeatLayout, ...]:
    """Lay out the opponents at the top of ``space``, two to a row on an upright phone."""
    count = needs.opponent_count
    if not (upright and count > 2):
        return _row_of_seats(space, count, needs, pictures)
    places: list[SeatLayout] = []
    while left := count - len(places):
        places += _row_of_seats(space, min(2, left), needs, pictures, across=2)
        space = space.translate((0, places[0].region.height + needs.is_puzzle))
    return tuple(places)


def _row_of_seats(
    space: Region, count: int, needs: LayoutNeeds, pictures: bool, across: int = 0
) -> tuple[SeatLayout, ...]:
    """Lay out ``count`` seats in a row.

    If ``across`` is given, size the seats as if the row held that many.
    """
    across = across or count
    gap = 2 if space.width // across > SMALL_FACE[0] + NARROW_TEXT_WIDTH + 3 else 1
    room = (space.width + gap - (2 if gap > 1 else 0)) // across - gap
    left = space.x + (space.width - (room + gap) * count + gap) // 2
    rows = space.height - (_PUZZLE_LOG_ROWS if needs.is_puzzle else 0)
    places = (
        _largest_seat_layout(
            x=left + n * (room + gap),
            y=space.y,
            room=room,
            rows=rows,
            needs=needs,
            pictures=pictures,
        )
        for n in range(count)
    )
    if needs.wordless:
        return tuple(map(seat_layout.without_asks_or_speech, places))
    return tuple(map(seat_layout.without_speech, places) if needs.is_puzzle else places)


def seat_layout_for_size(size: Size, *, pictures: bool) -> SeatLayout:
    """Return the largest layout that fits one seat in an area of this size."""
    for face in (HUGE_FACE, LARGE_FACE, SMALL_FACE) if pictures else ():
        if size.width >= face[0] + 3 + NARROW_TEXT_WIDTH and size.height > face[1]:
            return seat_layout.face_beside_text(0, 0, size.width, face)
    if size.height > 3:
        return seat_layout.text_only(0, 0, size.width, rows=min(7, size.height - 1))
    return seat_layout.single_row(Region(0, 0, size.width, 1))


def _largest_seat_layout(
    x: int, y: int, room: int, rows: int, needs: LayoutNeeds, pictures: bool
) -> SeatLayout:
    """Return the largest seat layout that fits and still leaves rows for the pond and the log."""
    for face in (HUGE_FACE, LARGE_FACE) if pictures else ():
        if room >= face[0] + 3 + WIDE_TEXT_WIDTH and rows > 2 * face[1]:
            return seat_layout.face_beside_text(x, y, room, face)
    if needs.wordless:  # a child needs a portrait to tap, however little room there is
        return seat_layout.name_above_face(x, y, room)
    if pictures and room >= SMALL_FACE[0] + 2 + WIDE_TEXT_WIDTH:
        return seat_layout.face_beside_text(x, y, room, SMALL_FACE)
    if (
        pictures
        and room > SMALL_FACE[0] + NARROW_TEXT_WIDTH
        and rows >= SMALL_FACE[1] + 3 + _MIN_LOG_ROWS
    ):
        return seat_layout.name_above_face(x, y, room)
    tall = needs.in_match and room < WIDE_TEXT_WIDTH
    return seat_layout.text_only(x, y, room, 7 if rows >= 20 else 5 if tall else 4)


def _split_pond_and_log(middle: Region, needs: LayoutNeeds, upright: bool) -> tuple[Region, Region]:
    """Split a region between the pond and the log. The pond's part is empty if it cannot fit."""
    if upright:
        rows = min(7, middle.height - _PREFERRED_LOG_ROWS)
        if rows < 4:
            return NULL_REGION, middle
        pond, log = middle.split_horizontal(rows)
        return _centre_horizontally(pond, min(pond.width - 6, rows * 6)), log
    if middle.width + 2 < _MIN_WIDTH_FOR_POND or middle.height < _MIN_LOG_ROWS:
        return NULL_REGION, middle
    log_width = _PREFERRED_LOG_WIDTH if needs.opponent_count > 1 else _PREFERRED_LOG_WIDTH - 6
    width = max(17, min(middle.width - log_width - 1, middle.height * 6))
    pond, log = middle.split_vertical(width)
    return pond, log.shrink((0, 0, 0, 1))


def _card_rows(height: int) -> int:
    return next(rows for least, rows in _CARD_ROWS_BY_SCREEN_HEIGHT if height >= least)


def _centre_horizontally(within: Region, width: int) -> Region:
    return Region(within.x + (within.width - width) // 2, within.y, width, within.height)
