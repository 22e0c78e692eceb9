"""Where everything goes, for each size of terminal and of table.

Short of room, the pond goes first, then the size of cards and faces. The gaps always stay.
"""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import NULL_REGION, Offset, Region, Size

from ...art.portraits import HUGE_FACE, LARGE_FACE, SMALL_FACE
from . import seat_layout
from .seat_layout import NARROW_WORDS, WIDE_WORDS, Place

#: From this size there is a column at the side for the log.
_WIDE = Size(120, 31)
#: Narrower than this, the pond cannot be beside the log.
_NARROW = 70
#: A narrow screen with this many rows is a phone held upright.
_UPRIGHT_ROWS = 31
#: The log's rows: enough for a round, and the fewest that are any use.
_LOG_ROWS = 5
_FEWEST_LOG_ROWS = 3
#: The rows that a line of the story's pictures needs, and the most that it uses.
LEAST_STORY_ROWS = 4
MOST_STORY_ROWS = 5
#: The rows that a puzzle's moves can take.
_STUDY_ROWS = 10
#: The log's width at which most moves take one line.
_LOG_WIDTH = 58
#: For a screen of at least so many rows, the cards' height.
_CARD_ROWS = ((46, 12), (37, 10), (30, 8), (26, 7), (23, 6), (21, 5), (0, 4))
_PROMPT_ROWS = 2
_MOST_POND_ROWS = 20


class Contents(NamedTuple):
    """All that decides a layout, besides the size and whether there are pictures."""

    opponents: int
    in_match: bool = False
    has_chat: bool = False
    #: For a puzzle, where the log is what the player has come for.
    study: bool = False
    #: For the picture deck, where the latest move is told in pictures.
    wordless: bool = False


class Layout(NamedTuple):
    #: All but the top line and the column at the side.
    scene: Region
    #: The opponents', left to right in playing order.
    places: tuple[Place, ...]
    own: Place
    pond: Region
    log: Region
    #: Between the seats and the hand.
    middle: Region
    chat: Region
    #: The cards, with a row above them and the row of their keys beneath.
    hand: Region
    prompt: Region
    wide: bool
    story: Region = NULL_REGION

    def centre_of(self, order: int | None) -> Offset:
        """Of the nth opponent's plate or face, of the hand for -1, or of the pond for None."""
        if order is None:
            region = self.pond or self.middle
        elif order < 0:
            region = self.hand
        else:
            place = self.places[order]
            region = place.plate if place.face.size in (SMALL_FACE, (0, 0)) else place.face
        return Offset(*map(int, region.center))


@lru_cache(maxsize=256)
def arrange(size: Size, contents: Contents, pictures: bool) -> Layout:
    contents = contents._replace(wordless=contents.wordless and pictures)
    if size.width >= _WIDE.width and size.height >= _WIDE.height:
        return _wide(size, contents, pictures)
    scene = size.region.shrink((1, 0, 0, 0))
    upright = size.width < _NARROW and size.height >= _UPRIGHT_ROWS
    rest, prompt = scene.split_horizontal(-_PROMPT_ROWS)
    if contents.wordless:
        return _wordless(scene, contents, upright)
    rest, own = (rest, NULL_REGION) if contents.study else rest.split_horizontal(-1)
    if upright:  # room for two rows of cards
        most = least = 10 if size.height >= 36 else 8
    else:
        most = _card_rows(size.height)
        least = 4 if size.height < 23 or contents.study else 5
    places = _top_seats(rest.shrink((0, 0, most + 2, 0)), contents, pictures, upright)
    top = max(place.region.bottom for place in places)
    wanted = _STUDY_ROWS if contents.study else _LOG_ROWS
    cards = max(least, min(most, rest.bottom - top - wanted - 2))
    middle, hand = rest.shrink((top - rest.y, 0, 0, 0)).split_horizontal(-cards - 2)
    middle = middle.shrink((0, 1, 0, 1))
    pond, log = (NULL_REGION, middle) if contents.study else _divide(middle, contents, upright)
    chat_rows = (2 if log.height > _LOG_ROWS else 1) if contents.has_chat else 0
    log, chat = log.split_horizontal(log.height - chat_rows)
    return Layout(
        scene=scene,
        places=places,
        own=seat_layout.line(own),
        pond=pond,
        log=log,
        middle=middle,
        chat=chat,
        hand=hand,
        prompt=prompt,
        wide=False,
    )


def _wordless(scene: Region, contents: Contents, upright: bool) -> Layout:
    """The player's own face is shown, and the log has only what the story leaves."""
    rest, prompt = scene.split_horizontal(-_PROMPT_ROWS)
    places = _top_seats(rest.clip(rest.right, rest.height // 2), contents, True, upright)
    rest = rest.shrink((max(place.region.bottom for place in places) - rest.y, 0, 0, 0))
    if upright:
        own = seat_layout.card(0, rest.bottom - SMALL_FACE[1] - 1, rest.width)
        own = seat_layout.silent(seat_layout.wordless(own))
        rest = rest.shrink((0, 0, own.plate.height, 0))
        story_rows = 2 * MOST_STORY_ROWS + 1
        middle, hand = rest.split_horizontal(
            -max(7, min(12, rest.height - 2 * LEAST_STORY_ROWS - 1))
        )
    else:
        rows = min(_card_rows(scene.height + 1) + 2, rest.height - LEAST_STORY_ROWS)
        (middle, hand) = rest.split_horizontal(-rows)
        story_rows = LEAST_STORY_ROWS + 1
        own = seat_layout.badge(0, hand.bottom - min(rows, 7), min(rows, 7))
        hand = hand.shrink((0, 0, 0, own.plate.width + 1))
    middle = middle.shrink((0, 1, 0, 1))
    pictured, log = middle.split_horizontal(min(middle.height, story_rows))
    log, chat = log.split_horizontal(log.height - int(contents.has_chat and log.height > 0))
    return Layout(
        scene=scene,
        places=places,
        own=own,
        pond=NULL_REGION,
        log=log,
        middle=middle,
        chat=chat,
        hand=hand,
        prompt=prompt,
        wide=False,
        story=pictured,
    )


def _wide(size: Size, contents: Contents, pictures: bool) -> Layout:
    side = min(46, max(36, size.width * 28 // 100))
    scene, column = size.region.shrink((1, 0, 0, 0)).split_vertical(-side)
    rest, prompt = scene.split_horizontal(-_PROMPT_ROWS)
    above, hand = rest.split_horizontal(-_card_rows(size.height) - 2)
    places, middle = _round_the_pond(above, contents.opponents) if pictures else ((), above)
    places = tuple(map(seat_layout.wordless, places) if contents.wordless else places)
    if not places:
        places = _top_seats(above.shrink((1, 0, 0, 0)), contents, pictures, upright=False)
        middle = above.shrink((places[0].region.bottom - above.y, 4, 0, 4))
    column, corner = column.shrink((1, 1, 0, 0)).split_horizontal(-SMALL_FACE[1] - 1)
    own = seat_layout.faceless(*corner.offset, corner.width, SMALL_FACE[1])
    own = seat_layout.beside(*corner.offset, corner.width, SMALL_FACE) if pictures else own
    log = column.shrink((0, 0, 2, 0))
    chat = NULL_REGION
    if contents.has_chat:
        chat = log.split_horizontal(-7)[1]
        log = log.shrink((0, 0, 8, 0))
    if contents.wordless:
        own = seat_layout.silent(
            seat_layout.wordless(seat_layout.card(*corner.offset, corner.width))
        )
        return Layout(
            scene=scene,
            places=places,
            own=own,
            pond=NULL_REGION,
            log=log,
            middle=middle,
            chat=chat,
            hand=hand,
            prompt=prompt,
            wide=True,
            story=middle,
        )
    spare = max(0, middle.height - _MOST_POND_ROWS) // 2
    pond = middle.shrink((spare, 0, spare, 0))
    pond = _centred(pond, min(pond.width, pond.height * 6))
    return Layout(
        scene=scene,
        places=places,
        own=own,
        pond=pond,
        log=log,
        middle=middle,
        chat=chat,
        hand=hand,
        prompt=prompt,
        wide=True,
    )


def _round_the_pond(space: Region, count: int) -> tuple[tuple[Place, ...], Region]:
    """A seat at either side and the rest above, and the room that they leave. None if few."""
    left = seat_layout.pillar(2, 0, LARGE_FACE, looks_left=False).region
    slot = (space.width - 2) // max(1, count - 2) - 2
    spare = space.height - (LARGE_FACE[1] + 1) - left.height
    if count < 3 or spare < 0 or slot < LARGE_FACE[0] + 3 + WIDE_WORDS - 4:
        return (), space
    top = space.y + (spare > 0)
    above = [
        seat_layout.beside(2 + n * (slot + 2), top, slot, LARGE_FACE) for n in range(count - 2)
    ]
    middle = space.shrink((above[0].region.bottom - space.y, left.right + 2, 0, left.right + 2))
    y = middle.y + (middle.height - left.height) // 2
    sides = ((left.x, False), (space.right - left.right, True))
    first, last = (
        seat_layout.pillar(x, y, LARGE_FACE, looks_left=looks_left) for x, looks_left in sides
    )
    return (first, *above, last), middle


def _top_seats(
    space: Region, contents: Contents, pictures: bool, upright: bool
) -> tuple[Place, ...]:
    """``space`` is what they share with the log."""
    count = contents.opponents
    if not (upright and count > 2):
        return _row(space, count, contents, pictures)
    places: list[Place] = []
    while left := count - len(places):
        places += _row(space, min(2, left), contents, pictures, across=2)
        space = space.translate((0, places[0].region.height + contents.study))
    return tuple(places)


def _row(
    space: Region, count: int, contents: Contents, pictures: bool, across: int = 0
) -> tuple[Place, ...]:
    """``across`` is how many seats the row is divided for, if that is more than it has."""
    across = across or count
    gap = 2 if space.width // across > SMALL_FACE[0] + NARROW_WORDS + 3 else 1
    room = (space.width + gap - (2 if gap > 1 else 0)) // across - gap
    left = space.x + (space.width - (room + gap) * count + gap) // 2
    rows = space.height - (_STUDY_ROWS if contents.study else 0)
    places = (
        _seat(
            x=left + n * (room + gap),
            y=space.y,
            room=room,
            rows=rows,
            contents=contents,
            pictures=pictures,
        )
        for n in range(count)
    )
    if contents.wordless:
        return tuple(map(seat_layout.wordless, places))
    return tuple(map(seat_layout.silent, places) if contents.study else places)


def roomiest_seat(size: Size, *, pictures: bool) -> Place:
    """For a seat that has all of this size to itself."""
    for face in (HUGE_FACE, LARGE_FACE, SMALL_FACE) if pictures else ():
        if size.width >= face[0] + 3 + NARROW_WORDS and size.height > face[1]:
            return seat_layout.beside(0, 0, size.width, face)
    if size.height > 3:
        return seat_layout.faceless(0, 0, size.width, rows=min(7, size.height - 1))
    return seat_layout.line(Region(0, 0, size.width, 1))


def _seat(x: int, y: int, room: int, rows: int, contents: Contents, pictures: bool) -> Place:
    """The roomiest shape that fits, and leaves as many rows again for the pond and the log."""
    for face in (HUGE_FACE, LARGE_FACE) if pictures else ():
        if room >= face[0] + 3 + WIDE_WORDS and rows > 2 * face[1]:
            return seat_layout.beside(x, y, room, face)
    if contents.wordless:  # where a child must have a face to tap, however little room there is
        return seat_layout.card(x, y, room)
    if pictures and room >= SMALL_FACE[0] + 2 + WIDE_WORDS:
        return seat_layout.beside(x, y, room, SMALL_FACE)
    if (
        pictures
        and room > SMALL_FACE[0] + NARROW_WORDS
        and rows >= SMALL_FACE[1] + 3 + _FEWEST_LOG_ROWS
    ):
        return seat_layout.card(x, y, room)
    tall = contents.in_match and room < WIDE_WORDS
    return seat_layout.faceless(x, y, room, 7 if rows >= 20 else 5 if tall else 4)


def _divide(middle: Region, contents: Contents, upright: bool) -> tuple[Region, Region]:
    """The pond and the log. Without room for a pond, the top line counts its cards."""
    if upright:
        rows = min(7, middle.height - _LOG_ROWS)
        if rows < 4:
            return NULL_REGION, middle
        pond, log = middle.split_horizontal(rows)
        return _centred(pond, min(pond.width - 6, rows * 6)), log
    if middle.width + 2 < _NARROW or middle.height < _FEWEST_LOG_ROWS:
        return NULL_REGION, middle
    log_width = _LOG_WIDTH if contents.opponents > 1 else _LOG_WIDTH - 6
    width = max(17, min(middle.width - log_width - 1, middle.height * 6))
    pond, log = middle.split_vertical(width)
    return pond, log.shrink((0, 0, 0, 1))


def _card_rows(height: int) -> int:
    return next(rows for least, rows in _CARD_ROWS if height >= least)


def _centred(within: Region, width: int) -> Region:
    return Region(within.x + (within.width - width) // 2, within.y, width, within.height)
