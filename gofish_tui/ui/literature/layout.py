"""Lays out the Literature table.

The other team is along the top. The player's teammates are on either side of the middle or, on a
narrow screen, beneath it. When space is short, the portraits are dropped first, and then the log.
"""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from textual.geometry import NULL_REGION, Region, Size

from ..art.canvas import MIN_TAP_SIZE
from ..art.look import Look
from ..art.portraits import LARGE_FACE, SMALL_FACE

#: From this screen size up, the log has its own column at the side.
_MIN_WIDE_SIZE = Size(120, 31)
_MIN_LANDSCAPE_WIDTH = 70
_PROMPT_ROWS = 2
#: The rows needed to show all nine sets. ``_HAND_ROWS`` is for three sets to a line, and
#: ``_UPRIGHT_HAND_ROWS`` is for two to a line, on an upright phone.
_HAND_ROWS = 9
_UPRIGHT_HAND_ROWS = 15
_SEAT_TEXT_ROWS = 2


class Layout(NamedTuple):
    #: The seats' regions from left to right, in order of play after the player's own seat.
    opponents: tuple[Region, ...]
    teammates: tuple[Region, ...]
    their_bar: Region
    our_bar: Region
    #: The region between the two teams. A claim fills all of it while being shown.
    middle: Region
    latest_move: Region
    log: Region
    chat: Region
    hand: Region
    prompt: Region
    wide: bool


@lru_cache(maxsize=128)
def arrange_table(size: Size, look: Look, *, has_chat: bool) -> Layout:
    space = size.region.shrink((1, 0, 0, 0))
    wide = size.width >= _MIN_WIDE_SIZE.width and size.height >= _MIN_WIDE_SIZE.height
    column = NULL_REGION
    if wide:
        space, column = space.split_vertical(-min(46, max(36, size.width * 28 // 100)))
    space, prompt = space.split_horizontal(-_PROMPT_ROWS)
    layout = (_arrange_narrow if size.width < _MIN_LANDSCAPE_WIDTH else _arrange_landscape)(
        space, prompt, look
    )
    if wide:
        log = column.shrink((1, 1, 1, 1))
        chat = log.split_horizontal(-7)[1] if has_chat else NULL_REGION
        log = log.shrink((0, 0, chat.height + has_chat, 0))
        return layout._replace(latest_move=layout.middle, log=log, chat=chat, wide=True)
    rows = layout.middle.height
    log, latest_move = layout.middle.split_horizontal(-(3 if rows > 7 else min(2, rows)))
    log, chat = log.split_horizontal(log.height - min(log.height, has_chat))
    return layout._replace(latest_move=latest_move, log=log, chat=chat)


def _arrange_landscape(space: Region, prompt: Region, look: Look) -> Layout:
    is_large = look.can_show_pictures and space.height >= 34 and space.width >= 96
    gap = int(space.height >= 24)
    if is_large:
        top_rows = LARGE_FACE[1]
    elif look.can_show_pictures and space.height >= 18:
        top_rows = SMALL_FACE[1]
    else:
        top_rows = MIN_TAP_SIZE.height if look.touch or space.height >= 18 else _SEAT_TEXT_ROWS
    space = space.shrink((gap, gap, 0, gap))
    top, rest = space.split_horizontal(top_rows)
    their_bar, rest = rest.split_horizontal(1)
    rest = rest.shrink((gap, 0, 0, 0))
    team_rows = max(LARGE_FACE[1] + _SEAT_TEXT_ROWS if is_large else 7, rest.height * 3 // 8)
    team, hand = rest.split_horizontal(min(team_rows, rest.height - _HAND_ROWS - gap))
    has_room_beneath_face = team.height >= SMALL_FACE[1] + _SEAT_TEXT_ROWS
    side = (
        LARGE_FACE[0] + 2
        if is_large
        else SMALL_FACE[0] + 2
        if has_room_beneath_face
        else 2 * SMALL_FACE[0]
    )
    left, between = team.split_vertical(side)
    between, right = between.split_vertical(-side)
    middle, our_bar = between.split_horizontal(-1)
    return Layout(
        opponents=_split_into_columns(top, 3),
        teammates=(left, right),
        their_bar=their_bar,
        our_bar=our_bar,
        middle=middle.shrink((0, gap, gap, gap)),
        latest_move=NULL_REGION,
        log=NULL_REGION,
        chat=NULL_REGION,
        hand=hand.shrink((gap, 0, 0, 0)),
        prompt=prompt,
        wide=False,
    )


def _arrange_narrow(space: Region, prompt: Region, look: Look) -> Layout:
    has_faces = look.can_show_pictures and space.height >= 34
    is_tall = space.height >= 26
    top_rows = (
        SMALL_FACE[1] + _SEAT_TEXT_ROWS
        if has_faces
        else MIN_TAP_SIZE.height
        if is_tall
        else _SEAT_TEXT_ROWS
    )
    team_rows = SMALL_FACE[1] if has_faces else MIN_TAP_SIZE.height if is_tall else 1
    top, rest = space.split_horizontal(top_rows)
    their_bar, rest = rest.split_horizontal(1)
    rest, hand = rest.split_horizontal(-(_UPRIGHT_HAND_ROWS if is_tall else _HAND_ROWS))
    rest, our_bar = rest.split_horizontal(-1)
    middle, team = rest.split_horizontal(-team_rows)
    gap = int(middle.height >= 8)
    return Layout(
        opponents=_split_into_columns(top, 3),
        teammates=_split_into_columns(team, 2),
        their_bar=their_bar,
        our_bar=our_bar,
        middle=middle.shrink((gap, 0, gap, 0)),
        latest_move=NULL_REGION,
        log=NULL_REGION,
        chat=NULL_REGION,
        hand=hand,
        prompt=prompt,
        wide=False,
    )


def _split_into_columns(space: Region, count: int) -> tuple[Region, ...]:
    edges = [space.x + space.width * order // count for order in range(count + 1)]
    return tuple(
        Region(left, space.y, right - left, space.height) for left, right in pairwise(edges)
    )
