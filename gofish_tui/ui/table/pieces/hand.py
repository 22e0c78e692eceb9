"""The player's cards: one stack for each rank, with its key beneath."""

from collections.abc import Collection
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from textual.geometry import Region

from gofish_tui.engine import Card, Rank
from gofish_tui.tables.values.setup import Deck

from ...art import cards
from ...art.canvas import FINGER, Canvas
from ...art.look import Look
from ...art.spans import PICKED, Span
from ...scene import Scene
from .. import keys
from .piece import Piece, PieceMessage

#: For cards of so many rows, their width when there is room.
_WIDTHS = {2: 5, 3: 5, 4: 7, 5: 7, 6: 9, 7: 9, 8: 11, 9: 11, 10: 15, 11: 15, 12: 17}
#: With this many rows, a hand that is too tight for a finger takes two lines of stacks.
_ROWS_FOR_TWO = 10


class Stack(NamedTuple):
    cards: tuple[Card, ...]
    finish: cards.Finish

    @property
    def rank(self) -> Rank:
        return self.cards[0][0]


class HandView(NamedTuple):
    stacks: tuple[Stack, ...] = ()
    deck: Deck = "standard"
    picked: Rank | None = None
    #: Whether its cards can be chosen, and whether it is dimmed because another is to move.
    playable: bool = False
    dimmed: bool = False
    #: For a watcher, how many cards lie face down.
    face_down: int = 0
    #: Whether it is only the card drawn for dealer, which has no key.
    for_dealer: bool = False

    @property
    def has_keys(self) -> bool:
        return self.playable and not self.for_dealer


def hand_view(
    scene: Scene, picked: Rank | None, marked: Collection[Rank], deciding: bool
) -> HandView:
    view = scene.view
    deck = scene.voice.deck
    if card := scene.drawn.get(scene.home):
        return HandView((Stack((card,), "plain"),), deck, playable=scene.playing, for_dealer=True)
    if view.seat is None:
        return HandView(face_down=view.hand_sizes[scene.home])
    fresh = {card[0] for card in scene.fresh}
    stacks = []
    # Bright cards tell a child to tap, so hers are dim even while her own move is shown.
    waiting = view.turn not in (scene.home, None) or (deck == "pictures" and not deciding)
    dimmed = scene.playing and waiting
    for rank, run in groupby(view.hand, itemgetter(0)):
        finish: cards.Finish = "fresh" if rank in fresh else "plain"
        finish = "dead" if view.is_dead(rank) else "bonus" if rank in marked else finish
        stacks.append(Stack(tuple(run), finish))
    return HandView(
        stacks=tuple(stacks), deck=deck, picked=picked, playable=scene.playing, dimmed=dimmed
    )


class Hand(Piece[HandView, Region], can_focus=True):
    BINDINGS = [*keys.HAND]

    class Chosen(PieceMessage):
        """By its key or a click. The key of a rank that is not held chooses that rank too."""

        def __init__(self, rank: Rank) -> None:
            super().__init__()
            self.rank = rank

    class Stepped(PieceMessage):
        def __init__(self, step: int) -> None:
            super().__init__()
            self.step = step

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.shown is not None and self.shown.playable

    def action_rank(self, rank: Rank) -> None:
        self.screen.post_message(self.Chosen(rank))

    def action_step(self, step: int) -> None:
        self.screen.post_message(self.Stepped(step))

    def paint(self, canvas: Canvas, place: Region, shown: HandView) -> None:
        rows = place.height - 2
        if shown.stacks:
            canvas.include(_stacks(shown, place, canvas.look, canvas.hovered))
        elif shown.face_down:
            fan = cards.backs(
                count=shown.face_down,
                width=_WIDTHS[rows],
                height=rows,
                room=place.width,
                look=canvas.look,
            )
            canvas.put(fan, place.x + (place.width - fan.width) // 2, place.y + 1)


@lru_cache(maxsize=1024)
def _stacks(shown: HandView, space: Region, look: Look, hovered: str) -> Canvas:
    """A hand goes back and forth between a few pictures, as turns and picks come and go."""
    canvas = Canvas(space.right, space.bottom, look, hovered)
    for (face, reach), stack in zip(stack_places(shown, space), shown.stacks, strict=True):
        hover = shown.has_keys and canvas.spot(reach, f"rank('{stack.rank}')")
        _paint_stack(canvas, face, stack._replace(finish="bonus") if hover else stack, shown)
    return canvas


def stack_places(shown: HandView, space: Region) -> list[tuple[Region, Region]]:
    """For each stack, its card, and with the water round it, where it can be pressed."""
    count = len(shown.stacks)
    pitch = FINGER.width + (shown.deck == "pictures")  # the least for a creature that is clear
    if count * pitch <= space.width + 1 or space.height < _ROWS_FOR_TWO:
        return _places(space, count, count)
    half = (count + 1) // 2
    (upper, lower) = space.split_horizontal(space.height // 2)
    return _places(upper, half, half) + _places(lower, count - half, half)


def _places(space: Region, count: int, slots: int) -> list[tuple[Region, Region]]:
    rows = space.height - 2
    # There is a margin for the ring round a picked card, unless stacks would be hard to press.
    pitch = max((space.width - 1) // slots, min(FINGER.width, (space.width + 1) // slots))
    pitch = min(pitch, _WIDTHS[rows] + 2)
    width = pitch - 1
    width -= width > 7 and width % 2 == 0  # pictures are of odd widths, and sit in the middle
    height = min(rows, max(5, width * 3 // 4 + 2))
    left = space.x + (space.width - pitch * (count - 1) - width) // 2
    return [
        (Region(x, space.bottom - 1 - height, width, height), Region(x, space.y, pitch, rows + 2))
        for x in range(left, left + pitch * count, pitch)
    ]


def _paint_stack(canvas: Canvas, face: Region, stack: Stack, hand: HandView) -> None:
    look = canvas.look
    finish = stack.finish
    picked = stack.rank == hand.picked
    if hand.dimmed and finish in ("plain", "fresh"):
        finish = "dim" if finish == "plain" else "dim_fresh"
    elif picked and look.pictures:
        canvas.put(cards.ring(face.width, face.height, "pick", look), face.x - 1, face.y - 1)
    elif picked:
        finish = "picked"
    if len(stack.cards) > 1 and look.pictures:
        canvas.put(cards.edges(len(stack.cards) - 1, face.width, look), face.x, face.y - 1)
    canvas.put(cards.stack(stack.cards, *face.size, finish, look, hand.deck), *face.offset)
    if hand.has_keys:
        canvas.centre(face.bottom, [_caption(stack, picked, face.width, look)], face)


def _caption(stack: Stack, picked: bool, width: int, look: Look) -> Span:
    if stack.finish == "dead":
        return "dead" if width > 3 else "-", "soft"
    if look.touch:
        return "", "text"
    key = keys.rank_key(stack.rank)
    return (f"[{key}]" if width > 2 else key, PICKED) if picked else (key, "text bold")
