"""The player's cards: one stack for each rank, with its key beneath."""

from collections.abc import Collection, Sequence
from itertools import groupby
from operator import itemgetter

from textual.geometry import Region

from gofish_tui.engine import JOKER, Card, Rank

from ..art import cards
from ..art.canvas import Canvas
from ..art.spans import CHIP
from ..scene import Scene

#: A stack narrower than this is hard to read or to tap, so the hand takes two rows if it can.
_GOOD_PITCH = 7


def rank_key(rank: Rank) -> str:
    return "w" if rank == JOKER else rank.lower()


def paint_hand(
    canvas: Canvas, space: Region, scene: Scene, picked: Rank | None, marked: Collection[Rank] = ()
) -> None:
    view, look, height = scene.view, canvas.look, space.height - 1
    width = _card_width(height)
    if card := scene.drawn.get(scene.home):
        picture = cards.stack((card,), width, height, "plain", look)
        canvas.put(picture, space.x + (space.width - width) // 2, space.y)
    elif view.seat is None:
        picture = cards.backs(view.hand_sizes[scene.home], width, height, space.width, look)
        canvas.put(picture, space.x + (space.width - picture.width) // 2, space.y)
    elif view.hand:
        stacks = [tuple(run) for _, run in groupby(view.hand, itemgetter(0))]
        rows = [(space, stacks)]
        if len(stacks) * _GOOD_PITCH > space.width + 2 and height >= 9:
            half, upper = (len(stacks) + 1) // 2, space.split_horizontal(space.height // 2)
            rows = [(upper[0], stacks[:half]), (upper[1], stacks[half:])]
        for row, some in rows:
            _paint_row(canvas, row, some, len(rows[0][1]), scene, picked, marked)
    elif view.history:
        canvas.centre(space.y + height // 2, [("No cards", "soft")], space)


def _card_width(height: int) -> int:
    return {4: 5, 5: 7, 6: 9, 7: 9, 8: 11, 9: 11, 10: 15}.get(
        height, 17 if height > 11 else 15 if height > 10 else 5
    )


def _paint_row(
    canvas: Canvas,
    space: Region,
    stacks: Sequence[tuple[Card, ...]],
    slots: int,
    scene: Scene,
    picked: Rank | None,
    marked: Collection[Rank],
) -> None:
    look, room = canvas.look, space.width + 1
    pitch = min(_card_width(space.height - 1) + 2, (room + 1) // slots)
    gap = 2 if pitch > _card_width(space.height - 1) + 1 else 1 if pitch > 3 else 0
    width = pitch - gap
    width -= width > 7 and width % 2 == 0  # pictures are of odd widths, and sit in the middle
    height = min(space.height - 1, max(5, width * 3 // 4 + 1) + (width == 9))
    beneath = sum(len(each) - 1 for each in stacks)
    spare = room - (width + gap) * slots
    fan = min(cards.FAN_STEP, spare // beneath) if beneath and look.pictures else 0
    x = space.x + (room - (width + gap) * len(stacks) - fan * beneath + gap - 1) // 2
    y, placed = space.bottom - 1 - height, []
    for each in stacks:
        span = width + fan * (len(each) - 1)
        placed.append((Region(x, y, span, height), each))
        x += span + gap
    # The picked stack goes last, so that it is whole where stacks touch.
    for region, each in sorted(placed, key=lambda item: item[1][0][0] == picked):
        rank = each[0][0]
        touchable = Region(region.x, space.y, region.width + gap, space.height)
        hovered = scene.playing and canvas.spot(touchable, f"rank('{rank}')")
        dead = scene.view.is_dead(rank)
        finish: cards.Finish = "fresh" if any(card in scene.fresh for card in each) else "plain"
        finish = "dead" if dead else "bonus" if hovered or rank in marked else finish
        top = region.y
        if rank == picked and look.pictures:
            canvas.put(cards.glow(region.width, height, look), region.x - 1, top - 1)
        elif rank == picked:
            finish, top = "picked", top - (canvas.height >= 23)
        canvas.put(cards.stack(each, width, height, finish, look, fan), region.x, top)
        if scene.playing:
            key = (f"[{rank_key(rank)}]", CHIP) if rank == picked else (rank_key(rank), "text bold")
            canvas.centre(space.bottom - 1, [("dead", "soft") if dead else key], region)
