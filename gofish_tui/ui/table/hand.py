"""The player's cards: one stack for each rank, with its key beneath."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from textual.geometry import Region

from gofish_tui.engine import JOKER, Card, Rank

from ..art import cards
from ..art.canvas import Canvas
from ..art.look import Look
from ..art.spans import CHIP
from ..scene import Scene

#: A stack narrower than this is hard to read or to tap, so the hand takes two rows if it can.
_GOOD_PITCH = 7


def rank_key(rank: Rank) -> str:
    return "w" if rank == JOKER else rank.lower()


class _Stack(NamedTuple):
    cards: tuple[Card, ...]
    finish: cards.Finish


def paint_hand(
    canvas: Canvas, space: Region, scene: Scene, picked: Rank | None, marked: Collection[Rank] = ()
) -> None:
    view, look, height = scene.view, canvas.look, space.height - 1
    width = _card_width(height)
    if card := scene.drawn.get(scene.home):
        face = cards.stack((card,), width, height, "plain", look)
        canvas.place(face, space.x + (space.width - width) // 2, space.y)
    elif view.seat is None:
        picture = cards.backs(view.hand_sizes[scene.home], width, height, space.width, look)
        canvas.put(picture, space.x + (space.width - picture.width) // 2, space.y)
    elif view.hand:
        fresh, stacks = {card[0] for card in scene.fresh}, []
        for rank, run in groupby(view.hand, itemgetter(0)):
            lit = rank in marked or canvas.hovered == _action(rank)
            finish: cards.Finish = "bonus" if lit else "fresh" if rank in fresh else "plain"
            stacks.append(_Stack(tuple(run), "dead" if view.is_dead(rank) else finish))
        canvas.include(_laid_out(tuple(stacks), space, picked, scene.playing, look))
    elif view.history:
        canvas.centre(space.y + height // 2, [("No cards", "soft")], space)


def _action(rank: Rank) -> str:
    return f"rank('{rank}')"


@lru_cache(maxsize=1024)
def _laid_out(
    stacks: tuple[_Stack, ...], space: Region, picked: Rank | None, playing: bool, look: Look
) -> Canvas:
    """Most beats of a move leave the hand as it was."""
    canvas, rows = Canvas(space.right + 1, space.bottom, look), [(space, stacks)]
    if len(stacks) * _GOOD_PITCH > space.width + 2 and space.height >= 10:
        half, upper = (len(stacks) + 1) // 2, space.split_horizontal(space.height // 2)
        rows = [(upper[0], stacks[:half]), (upper[1], stacks[half:])]
    for row, some in rows:
        placed = zip(_places(row, some, len(rows[0][1]), look), some, strict=True)
        # The picked stack goes last, so that it is whole where stacks touch.
        for place, stack in sorted(placed, key=lambda each: each[1].cards[0][0] == picked):
            _paint_stack(canvas, place, stack, stack.cards[0][0] == picked, playing)
    return canvas


class _Place(NamedTuple):
    cards: Region
    #: With the gap beside it and the water above, for a finger.
    reach: Region
    fan: int


def _card_width(height: int) -> int:
    return {4: 5, 5: 7, 6: 9, 7: 9, 8: 11, 9: 11, 10: 15}.get(
        height, 17 if height > 11 else 15 if height > 10 else 5
    )


def _places(space: Region, stacks: Sequence[_Stack], slots: int, look: Look) -> list[_Place]:
    room, fullest = space.width + 1, _card_width(space.height - 1)
    pitch = min(fullest + 2, (room + 1) // slots)
    gap = 2 if pitch > fullest + 1 else 1 if pitch > 3 else 0
    width = pitch - gap
    width -= width > 7 and width % 2 == 0  # pictures are of odd widths, and sit in the middle
    height = min(space.height - 1, max(5, width * 3 // 4 + 1) + (width == 9))
    beneath = sum(len(each.cards) - 1 for each in stacks)
    spare = room - (width + gap) * slots
    fan = min(cards.FAN_STEP, spare // beneath) if beneath and look.pictures else 0
    x = space.x + (room - (width + gap) * len(stacks) - fan * beneath + gap - 1) // 2
    places = []
    for each in stacks:
        span = width + fan * (len(each.cards) - 1)
        region = Region(x, space.bottom - 1 - height, span, height)
        places.append(_Place(region, Region(x, space.y, span + gap, space.height), fan))
        x += span + gap
    return places


def _paint_stack(canvas: Canvas, place: _Place, stack: _Stack, picked: bool, playing: bool) -> None:
    look, region, rank, finish = canvas.look, place.cards, stack.cards[0][0], stack.finish
    top, width = region.y, region.width - place.fan * (len(stack.cards) - 1)
    if picked and look.pictures:
        canvas.put(cards.glow(region.width, region.height, look), region.x - 1, top - 1)
    elif picked:
        finish, top = "picked", top - (region.height > 5)  # raised, where there is a row for it
    canvas.place(
        cards.stack(stack.cards, width, region.height, finish, look, place.fan), region.x, top
    )
    if playing:
        canvas.spot(place.reach, _action(rank))
        key = (f"[{rank_key(rank)}]", CHIP) if picked else (rank_key(rank), "text bold")
        if look.touch:
            key = "▲" if picked else "", "gold bold"
        canvas.centre(region.bottom, [("dead", "soft") if stack.finish == "dead" else key], region)
