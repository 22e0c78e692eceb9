"""The player's cards: one stack for each rank, with its key beneath."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from textual.geometry import Region

from gofish_tui.engine import JOKER, Card, Rank
from gofish_tui.words.phrases import book_name

from ..art import cards
from ..art.canvas import HEAVY, LIGHT, Canvas
from ..art.names import clip_names
from ..art.spans import width_of
from ..scene import Scene
from .painted import Painted
from .seats import presence


class HandState(NamedTuple):
    scene: Scene
    picked: Rank | None = None
    clock: int | None = None


class _Layout(NamedTuple):
    width: int
    #: Cells between stacks; below zero they overlap.
    gap: int
    fanned: bool

    def span(self, stack: Sequence[Card]) -> int:
        return self.width + (len(stack) - 1) * cards.FAN_STEP * self.fanned

    def total(self, stacks: Sequence[Sequence[Card]]) -> int:
        return sum(self.span(stack) + self.gap for stack in stacks) - self.gap


# The roomiest first.
_FANS = [_Layout(11, 2, True), _Layout(11, 1, True), _Layout(9, 1, True), _Layout(7, 1, True)]
_STACKS = [
    _Layout(width, gap, False) for width, gap in ((7, 1), (6, 1), (5, 1), (5, 0), (4, 0), (4, -1))
]


def rank_key(rank: Rank) -> str:
    return "w" if rank == JOKER else rank.lower()


class Hand(Painted[HandState]):
    def paint(self, canvas: Canvas, state: HandState) -> None:
        scene = state.scene
        inside = self._frame(canvas, state)
        height = 9 if inside.height >= 10 else 7 if inside.height >= 8 else 5
        space = Region(inside.x, inside.bottom - height, inside.width, height)
        if card := scene.drawn.get(scene.home):
            cards.face(
                canvas, Region((canvas.width - height - 2) // 2, space.y, height + 2, height), card
            )
        elif scene.view.seat is None:
            count, width = scene.view.hand_sizes[scene.home], height + 2
            span = min(space.width, width + max(0, count - 1) * cards.FAN_STEP)
            fan = Region((canvas.width - span) // 2, space.y, span, height)
            cards.fan_of_backs(canvas, fan, count, width)
        elif scene.view.hand:
            self._stacks(canvas, space, state)
        elif scene.view.history:
            canvas.centre(space.y + height // 2 - 1, [("No cards", "soft")])

    def _frame(self, canvas: Canvas, state: HandState) -> Region:
        scene, seat = state.scene, state.scene.home
        on_turn = scene.view.turn == seat
        inside = canvas.box(canvas.region, *(("gold", HEAVY) if on_turn else ("line", LIGHT)))
        name = clip_names(scene.voice.names, canvas.width // 4)[seat]
        title = [(name, "gold bold" if on_turn else "text bold")]
        if tag := presence(scene.seats[seat], state.clock):
            title += [(" ", "text"), tag]
        aside = [(str(scene.view.scores[seat]), "gold bold")]
        if speech := scene.speech.get(seat):
            aside = [*speech.within(canvas.width // 3), ("  ", "text"), *aside]
        books, noun = scene.books(seat), book_name(scene.view.rules)
        if books and inside.height >= 13:
            x = canvas.text(2, 2, f"{noun.capitalize()}s ", "soft")
            cards.lay_books(canvas, Region(x, 1, inside.width - x, 3), books, noun)
        elif books:
            room = canvas.width - width_of(title) - width_of(aside) - 9
            label = f"  {noun.capitalize()}s " if room >= 4 * len(books) + 9 else "  "
            title += [(label, "soft"), *cards.book_chips(books, noun, room + 2 - len(label))]
        canvas.titles(canvas.region, title, aside)
        return inside

    def _stacks(self, canvas: Canvas, space: Region, state: HandState) -> None:
        scene = state.scene
        stacks = [list(run) for _, run in groupby(scene.view.hand, itemgetter(0))]
        layouts = [fan for fan in _FANS if 5 < space.height >= fan.width - 2] + _STACKS
        layout = next((lay for lay in layouts if lay.total(stacks) <= space.width), layouts[-1])
        x = space.x + (space.width - layout.total(stacks)) // 2
        placed = []
        for stack in stacks:
            placed.append((Region(x, space.y, layout.span(stack), space.height), stack))
            x += layout.span(stack) + layout.gap
        # The picked stack goes last, so that it is whole where stacks overlap.
        for region, stack in sorted(placed, key=lambda item: item[1][0][0] == state.picked):
            self._stack(canvas, region, stack, layout, state)

    def _stack(
        self, canvas: Canvas, region: Region, stack: list[Card], layout: _Layout, state: HandState
    ) -> None:
        scene, rank = state.scene, stack[0][0]
        picked, dead = rank == state.picked, scene.view.is_dead(rank)
        hovered = scene.playing and canvas.spot(region.grow((1, 0, 1, 0)), f"rank('{rank}')")
        if scene.playing:
            key = f"[{rank_key(rank)}]" if picked else f" {rank_key(rank)} "
            label = ("dead", "soft") if dead else (key, "gold bold" if picked else "text bold")
            canvas.centre(canvas.height - 1, [label], region)
        region = region.translate((0, -picked))

        def finish(shown: Sequence[Card]) -> cards.Finish:
            if picked or hovered:
                return cards.PICKED if picked else cards.HOVERED
            fresh = any(card in scene.fresh for card in shown)
            return cards.DEAD if dead else cards.FRESH if fresh else cards.PLAIN

        if not layout.fanned:
            cards.stack(canvas, region, stack, finish(stack))
            return
        for order, card in enumerate(stack):
            place = Region(region.x + order * cards.FAN_STEP, region.y, layout.width, region.height)
            cards.face(canvas, place, card, finish([card]), covered=card != stack[-1])
