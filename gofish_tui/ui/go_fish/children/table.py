"""The picture deck's table: the latest move in pictures, stars for points, and a guiding finger."""

from collections.abc import Mapping

from textual.geometry import Region, Size
from textual.reactive import reactive
from textual.timer import Timer

from gofish_tui.cardplay.match import leaders
from gofish_tui.model.board import NO_SEAT

from ...art.canvas import Canvas
from ...art.icons import icon
from ...table_kit.piece import Piece
from ..game_table import GameTable, TurnState
from ..pieces.layout import MAX_MOVE_PICTURE_ROWS, Layout, LayoutNeeds
from ..pieces.seat import SeatView
from ..scene import Scene
from .move_pictures import MovePictures, move_pictures_view
from .tap_hint import FingerTiming
from .watcher import WaitingChild

#: How many animation steps the pointing finger spends at each card or face.
_FINGER_STEPS_PER_CHOICE = 4


class ChildrensTable(GameTable):
    WORDLESS = True

    #: The animation step of the finger that points at what to tap, or None while it is hidden.
    finger_step: reactive[int | None] = reactive(None, init=False)

    def __init__(self) -> None:
        super().__init__()
        self.move_pictures = self.add(MovePictures())
        self.watcher = self.add(WaitingChild())
        self.finger_timing = FingerTiming()
        self._finger_timer: Timer | None = None

    def watch_scene_and_turn(self) -> None:
        super().watch_scene_and_turn()
        if self.scene_and_turn:
            self.move_pictures.shown_move = move_pictures_view(self.scene, self.turn_state.may_ask)
            self.finger_timing.restart_if_changed(self.scene, self.turn_state)
            self.move_finger()

    def move_finger(self) -> None:
        if self._finger_timer:
            self._finger_timer.stop()
        self.finger_step = self.finger_timing.step
        wait = self.finger_timing.seconds_to_next_step
        self._finger_timer = self.set_timer(wait, self.move_finger) if wait else None

    def on_seat_chosen(self) -> None:
        """Show the pointing finger at once when a child taps an opponent.

        The child may not have picked a card yet.
        """
        self.finger_timing.show_now()
        self.move_finger()

    def seat_view(self, scene: Scene, turn_state: TurnState, seat: int) -> SeatView:
        """Add stars and the leader's crown to a seat.

        Unlike on the standard table, the player's own seat is highlighted on their turn.
        """
        scores = scene.view.scores
        return (
            super()
            .seat_view(scene, turn_state, seat)
            ._replace(
                on_turn=scene.view.turn == seat,
                is_target=turn_state.is_target(seat, scene),
                points_and_top_score=(scores[seat], max(scores)),
                is_leader=leaders(scores) == (seat,),
            )
        )

    def should_dim_hand(self, scene: Scene, turn_state: TurnState) -> bool:
        """Dim the hand whenever no move can be made, since bright cards invite a child to tap."""
        return not (turn_state.may_ask or turn_state.may_draw)

    def layout_needs(self, scene: Scene) -> LayoutNeeds:
        return super().layout_needs(scene)._replace(wordless=True)

    def place_children(self, size: Size) -> Mapping[Piece, Region]:
        places = {**super().place_children(size)}
        if self.scene_and_turn and self.scene.home == NO_SEAT:
            places[self.watcher] = self.layout_for_size(size).hand
        return places

    def place_middle(self, layout: Layout) -> dict[Piece, Region]:
        """Fill the middle of the table with pictures of the latest move.

        Before the first move, the pond goes there instead.
        """
        space = layout.move_pictures
        if self.move_pictures.shown_move:
            return {self.move_pictures: space}
        space = space.clip(space.right, space.y + MAX_MOVE_PICTURE_ROWS)
        margin = max(0, space.width - space.height * 6) // 2
        return {self.pond: space.shrink((0, margin, 0, margin))}

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if self.finger_step is not None and self.turn_state.may_ask:
            self._paint_finger(canvas, self.finger_step)

    def _paint_finger(self, canvas: Canvas, step: int) -> None:
        """Paint the pointing finger. It points at each choice in turn, to avoid favouring one."""
        layout = self.layout_for_size(canvas.size)
        visit = step // _FINGER_STEPS_PER_CHOICE
        bob = step % 2
        if self.turn_state.rank:
            seats = self.scene.askable_seats
            face = layout.opponents[self.scene.others.index(seats[visit % len(seats)])].face
            finger = icon("finger left", canvas.look)
            top = face.y + (face.height - finger.height) // 2
            canvas.put(finger, face.right - 1 + 2 * bob, top)
        elif places := self.hand.stack_places(layout.hand.size):
            card = places[visit % len(places)][0].translate(layout.hand.offset)
            finger = icon("finger up", canvas.look)
            # Point at the card's corner, so that the finger hides little of the picture or prompt.
            canvas.put(finger, card.right - 4, card.bottom + 1 - finger.height - bob)
