"""The sea, with the seats, the pond, the log and the hand on it."""

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_REGION, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, WidgetPlacement
from textual.layout import Layout as WidgetLayout
from textual.widget import Widget

from gofish_tui.engine import Rank
from gofish_tui.model.board import NO_SEAT
from gofish_tui.tables.values.link import ChatLine
from gofish_tui.words.phrases import book_name, counted

from ...art.canvas import Canvas
from ...art.sea import sea
from ...art.signs import sign
from ...scene import Scene
from ...widgets.stage import Stage
from .chat import paint_chat
from .hand import Hand, hand_view, stack_places
from .layout import MOST_STORY_ROWS, Contents, Layout, arrange
from .log import Log, log_view, study_view
from .pond import Pond, pond_view
from .seat import Seat, seat_view

if TYPE_CHECKING:
    from .story import Story

#: Plants may grow this far in from either side, behind the hand.
_PLANTED = 11
_STEPS_AT_EACH = 4


class Marks(NamedTuple):
    """What is one player's own in the picture."""

    rank: Rank | None = None
    #: Whom Enter would ask.
    target: int | None = None
    may_ask: bool = False
    may_draw: bool = False
    draws: bool = False
    #: For each seat, the seconds on its clock.
    clocks: Sequence[int | None] = ()
    memory_open: bool = False
    #: A wide table has a panel for all of the chat. Others lend the fresh lines the log's rows.
    chat: Sequence[ChatLine] = ()
    fresh_chat: Sequence[ChatLine] = ()
    #: How far the finger that shows a child the next tap has moved, if it is shown.
    finger: int | None = None
    #: In a puzzle: where its moves start, the ranks marked, and once it has been answered,
    #: the moves that prove the ask being explained.
    study_from: int | None = None
    marked: Collection[Rank] = ()
    proof: Sequence[int] | None = None


class TableTop(Stage):
    """``show`` hands each piece its part of a scene, and ``paint_table`` puts them together."""

    def __init__(self, painter: Callable[[Canvas], None]) -> None:
        super().__init__(painter, id="backdrop")
        #: Paints what moves over the table. All else stays as it is until the next ``show``.
        self.paint_motion: Callable[[Canvas, Layout], None] = lambda canvas, layout: None
        self._still: Canvas | None = None
        #: None if the table was not painted, as on a screen that is too small.
        self._painted_as: Layout | None = None
        self.hand = Hand()
        self.pond = Pond()
        self.play_log = Log()
        self.own_seat = Seat()
        #: Only the picture deck has one.
        self._story: Story | None = None
        self.seats: list[Seat] = []
        self.scene: Scene | None = None
        self._marks = Marks()
        self._contents = Contents(0)
        #: How many entries up the log is scrolled, and how long the history was then.
        self._scrolled = 0, 0

    def compose(self) -> ComposeResult:
        yield self.hand
        yield self.pond
        yield self.play_log
        yield from self.seats

    @property
    def layout(self) -> WidgetLayout:
        return _PIECE_LAYOUT

    def show(self, scene: Scene | None, marks: Marks) -> None:
        """With no scene, the pieces are off the table."""
        self._still = None
        self.scene = scene
        self._marks = marks
        contents = Contents(0)
        if scene is None:
            self.hand.shown = None
        else:
            study = marks.study_from is not None
            wordless = scene.voice.deck == "pictures"
            contents = Contents(
                opponents=len(scene.others),
                in_match=bool(scene.match.target),
                has_chat=bool(marks.fresh_chat),
                study=study,
                wordless=wordless,
            )
            self._hand_out(scene, marks)
        if contents != self._contents:
            self._contents = contents
            self.refresh(layout=True)

    def scroll_log(self, entries: int) -> None:
        if self.scene:
            back = min(max(0, self._back(self.scene) - entries), len(self.scene.entries) - 1)
            self._scrolled = back, len(self.scene.view.history)

    def layout_for(self, canvas: Canvas) -> Layout:
        return self._arrange(canvas.region.size)

    @property
    def hides_chat(self) -> bool:
        return self.scene is not None and not self._chat_place(self._arrange(self.outer_size))

    def places_of_pieces(self, size: Size) -> dict[Widget, Region]:
        if self.scene is None:
            return {}
        layout = self._arrange(size)
        places: dict[Widget, Region] = {self.hand: layout.hand, self.play_log: layout.log}
        places[self.pond] = layout.pond
        places.update(zip(self.seats, (place.region for place in layout.places), strict=False))
        return places

    def progress(self, canvas: Canvas) -> list[str]:
        """How far the deal has got, for the top line."""
        assert self.scene
        view = self.scene.view
        book = book_name(view.rules)
        pond = (
            [] if view.over or self._shows_pond(self.layout_for(canvas)) else [f"pond {view.stock}"]
        )
        if view.rules.books_to_win:
            return [*pond, f"{view.rules.books_to_win} {book}s win"]
        return [*pond, f"{counted(view.rules.total_books - len(view.books), book)} left"]

    def paint_table(self, canvas: Canvas) -> Layout:
        assert self.scene
        layout = self._painted_as = self.layout_for(canvas)
        marks = self._marks
        clear = [place.region for place in (*layout.places, layout.own)]
        clear += [layout.pond or layout.story, layout.log] if layout.wide else [layout.middle]
        clear.append(layout.hand.shrink((0, _PLANTED, 0, _PLANTED)))
        sand = canvas.height - layout.hand.bottom + 1
        canvas.put(
            sea(canvas.width, canvas.height, floor=sand, look=canvas.look, clear=tuple(clear)), 0, 0
        )
        if self._shows_pond(layout):
            self.pond.paint_on(canvas, layout.pond)
        if layout.story and not (marks.memory_open and not layout.wide):
            self._paint_story(canvas, layout.story)
        for seat, place in zip(self.seats, layout.places, strict=False):
            seat.paint_on(canvas, place)
        log = self._paint_memory(canvas, layout) if marks.memory_open else layout.log
        if log:
            self.play_log.paint_on(canvas, log)
        if chat_place := self._chat_place(layout):
            paint_chat(canvas, chat_place, marks.chat if layout.wide else marks.fresh_chat)
        if self.scene.home != NO_SEAT:
            self.own_seat.paint_on(canvas, layout.own)
            self.hand.paint_on(canvas, layout.hand)
        if marks.finger is not None and layout.story:
            self._paint_finger(canvas, layout, marks.finger)
        return layout

    def make_canvas(self) -> Canvas:
        still = self._still
        if still is None or not self._fits(still) or still.hovered != self._hovered:
            self._painted_as = None
            still = self._still = super().make_canvas()
        canvas = Canvas(still.width, still.height, still.look, still.hovered)
        canvas.include(still)
        if self._painted_as:
            self.paint_motion(canvas, self._painted_as)
        return canvas

    def _arrange(self, size: Size) -> Layout:
        pictures = self.app.look.pictures
        layout = arrange(size, self._contents, pictures)
        if layout.wide and self._marks.chat:
            return arrange(size, self._contents._replace(has_chat=True), pictures)
        return layout

    def _chat_place(self, layout: Layout) -> Region:
        return layout.chat if layout.wide or not self._marks.memory_open else NULL_REGION

    def _hand_out(self, scene: Scene, marks: Marks) -> None:
        if added := [Seat() for _ in scene.others[len(self.seats) :]]:
            self.seats += added
            if self.is_mounted:
                self.mount(*added)
        aimed = [marks.target]
        if marks.may_ask and marks.rank and marks.target is None:
            aimed = [*self._askable(scene)]
        if scene.voice.deck == "pictures":
            from .story import Story, story_view  # other games start sooner without it

            self._story = self._story or Story()
            self._story.shown = story_view(scene, marks.may_ask)
        for piece, seat in zip(
            [self.own_seat, *self.seats], [scene.home, *scene.others], strict=False
        ):
            seconds = marks.clocks[seat] if marks.clocks else None
            piece.shown = seat_view(
                scene, seat, marks.may_ask, aimed=seat in aimed, seconds=seconds
            )
        self.hand.shown = hand_view(
            scene, marks.rank, marks.marked, marks.may_ask or marks.may_draw
        )
        if marks.proof is not None:
            self.hand.shown = self.hand.shown._replace(playable=False)
        self.pond.shown = pond_view(scene.view, marks.may_draw, marks.draws)
        if marks.study_from is None:
            self.play_log.shown = log_view(scene, self._back(scene))
        else:
            self.play_log.shown = study_view(
                scene, self._back(scene), marks.study_from, marks.proof or ()
            )

    def _askable(self, scene: Scene) -> list[int]:
        return [seat for seat in scene.others if scene.view.hand_sizes[seat]]

    def _paint_story(self, canvas: Canvas, space: Region) -> None:
        """Before the first move, the pond stands in its place."""
        if self._story and self._story.shown:
            self._story.paint_on(canvas, space)
        else:
            space = space.clip(space.right, space.y + MOST_STORY_ROWS)
            margin = max(0, space.width - space.height * 6) // 2
            self.pond.paint_on(canvas, space.shrink((0, margin, 0, margin)))

    def _paint_finger(self, canvas: Canvas, layout: Layout, step: int) -> None:
        """It bobs, and moves on from choice to choice, so that none looks like the right one."""
        assert self.scene and self.hand.shown
        visit = step // _STEPS_AT_EACH
        bob = step % 2
        if self._marks.may_ask and self._marks.rank:
            seats = self._askable(self.scene)
            face = layout.places[self.scene.others.index(seats[visit % len(seats)])].face
            finger = sign("finger left", canvas.look)
            canvas.put(
                finger, face.right - 1 + 2 * bob, face.y + (face.height - finger.height) // 2
            )
        elif self._marks.may_ask:
            places = stack_places(self.hand.shown, layout.hand)
            card = places[visit % len(places)][0]
            finger = sign("finger up", canvas.look)
            # At the corner, clear of most of the creature and of the prompt.
            canvas.put(finger, card.right - 4, card.bottom + 1 - finger.height - bob)

    def _back(self, scene: Scene) -> int:
        back, when = self._scrolled
        return back if when == len(scene.view.history) else 0

    def _shows_pond(self, layout: Layout) -> bool:
        return bool(layout.pond) and (layout.wide or not self._marks.memory_open)

    def _paint_memory(self, canvas: Canvas, layout: Layout) -> Region:
        """Above the log, or on a small screen in its place. Returns what is left for the log."""
        from .memory import paint_memory, rows_wanted  # with the coach, when first wanted

        assert self.scene
        if not layout.wide:
            lacking = max(0, len(self.scene.seats) + 1 - layout.middle.height)
            paint_memory(canvas, layout.middle.grow((lacking, 0, 0, 0)), self.scene)
            return NULL_REGION
        rows = min(rows_wanted(self.scene, layout.log.width), layout.log.height - 4)
        paint_memory(canvas, layout.log.split_horizontal(rows)[0], self.scene)
        return layout.log.shrink((rows + 1, 0, 0, 0))


class _PieceLayout(WidgetLayout):
    """A piece that is off the table has no size. Hiding it would take away the hand's focus."""

    name = "pieces"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        assert isinstance(parent, TableTop)
        places = parent.places_of_pieces(size)
        return [
            WidgetPlacement(places.get(child, NULL_REGION), NULL_OFFSET, NULL_SPACING, child)
            for child in children
        ]


_PIECE_LAYOUT = _PieceLayout()
