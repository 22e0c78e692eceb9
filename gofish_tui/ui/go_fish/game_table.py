"""The widget for a deal of Go Fish, which holds the seats, the pond, the log and the hand."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from textual.geometry import NULL_REGION, Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from gofish_tui.cardplay.phrases import counted
from gofish_tui.engine import Rank
from gofish_tui.model.board import NO_SEAT
from gofish_tui.words.phrases import book_name

from ..art.canvas import Canvas
from ..art.cards import CardStyle
from ..table_kit.keys import key, seat_bindings
from ..table_kit.log import LogContents, MoveLogPanel
from ..table_kit.phase_widget import SeaLayout
from ..table_kit.piece import Piece
from ..table_kit.playback import Beat
from ..table_kit.playing_table import HELP_AND_SCROLL_BINDINGS, PlayingTable
from .motion.effects import paint_effect
from .pieces.hand import Hand, HandStyle
from .pieces.layout import Layout, LayoutNeeds, arrange_table
from .pieces.pond import Pond, PondView
from .pieces.seat import Seat, SeatView, seat_view
from .pieces.seat_layout import moved_to_origin
from .scene import Scene

if TYPE_CHECKING:
    from .pieces.memory import MemoryPanel

#: Seaweed may be drawn behind this many columns at each end of the hand.
_SEAWEED_MARGIN_COLUMNS = 11


class TurnState(NamedTuple):
    """What the player has picked and may do now, and the time left on each clock."""

    rank: Rank | None = None
    #: The seat that Enter would ask.
    target: int | None = None
    may_ask: bool = False
    may_draw: bool = False
    is_draw_picked: bool = False
    #: The seconds that each seat has left to move, or None if its clock is not running.
    seconds_left_by_seat: Sequence[int | None] = ()
    #: In a puzzle, the ranks of the asks that the player has selected as answers.
    marked_ranks: Collection[Rank] = ()

    def is_target(self, seat: int, scene: Scene) -> bool:
        """Return whether to highlight this seat.

        The picked seat is highlighted. If only a rank is picked, so is every seat that can be
        asked.
        """
        awaits_target = self.may_ask and self.rank is not None and self.target is None
        return seat == self.target or (awaits_target and seat in scene.askable_seats)


class GameTable(PlayingTable, can_focus=False):
    """The Go Fish table.

    Its ``Hand`` widget has the focus, and keys that the hand does not handle bubble up to the
    table.
    """

    BINDINGS = [
        *seat_bindings("ask", "Ask that opponent for the picked rank."),
        key(
            "up,shift+tab", "step_target(-1)", tooltip="Choose the opponent.", key_display="↑ ↓ Tab"
        ),
        key("down,tab", "step_target(1)"),
        key("enter", "confirm", tooltip="Make the picked move.", key_display="Enter"),
        key("d", "draw", "draw", tooltip="Draw a card, in Split."),
        *HELP_AND_SCROLL_BINDINGS,
    ]

    #: The scene and the turn state, kept in one reactive so that the table updates once for both.
    scene_and_turn: reactive[tuple[Scene, TurnState] | None] = reactive(None, init=False)

    #: The two parts of ``scene_and_turn``, once that has been set.
    scene: Scene
    turn_state: TurnState

    class TargetStepped(Message):
        def __init__(self, step: int) -> None:
            super().__init__()
            self.step = step

    class Confirmed(Message):
        """Posted when the player presses Enter to play the move that they have picked."""

    def __init__(self, log: MoveLogPanel | None = None) -> None:
        super().__init__(log)
        self.hand = self.add(Hand())
        self.pond = self.add(Pond())
        self.own_seat = self.add(Seat())
        #: The opponents' seat widgets, from the left. There may be spare ones at the end.
        self.seats: list[Seat] = []
        self.memory: MemoryPanel | None = None
        self._layout_needs = LayoutNeeds(opponent_count=1)
        self._applied_layout: Layout | None = None

    @property
    def focus_target(self) -> Widget:
        return self.hand

    # Updating the child widgets

    def watch_scene_and_turn(self) -> None:
        if (moment := self.scene_and_turn) is None:
            return
        scene, turn_state = moment
        self.scene = scene
        self.turn_state = turn_state
        self._layout_needs = self.layout_needs(scene)
        self._show_seats(scene, turn_state)
        self._show_hand(scene, turn_state)
        self.pond.pond_view = _pond_view(scene, turn_state)
        self.move_log.contents = LogContents(scene.log_lines, scene.full_names, scene.voice.you)
        self.watch_memory_open()

    def watch_memory_open(self) -> None:
        if self.memory_open and self.scene_and_turn:
            # Imported late, since it loads the coach, which would make the app slower to start.
            from .pieces.memory import MemoryPanel

            self.memory = self.add(MemoryPanel()) if self.memory is None else self.memory
            self.memory.scene = self.scene

    def seat_view(self, scene: Scene, turn_state: TurnState, seat: int) -> SeatView:
        return seat_view(
            scene,
            seat,
            may_ask=turn_state.may_ask,
            is_target=turn_state.is_target(seat, scene),
            seconds=turn_state.seconds_left_by_seat[seat]
            if turn_state.seconds_left_by_seat
            else None,
        )

    def _show_seats(self, scene: Scene, turn_state: TurnState) -> None:
        while len(self.seats) < len(scene.others):
            self.seats.append(self.add(Seat()))
        for widget, seat in zip(self.seats, scene.others, strict=False):
            widget.player = self.seat_view(scene, turn_state, seat)
        if scene.home != NO_SEAT:
            self.own_seat.player = self.seat_view(scene, turn_state, scene.home)

    def _show_hand(self, scene: Scene, turn_state: TurnState) -> None:
        view = scene.view
        hand = self.hand
        drawn = scene.dealer_draw.get(scene.home)
        card_styles: dict[Rank, CardStyle] = {card[0]: "fresh" for card in scene.gained_cards}
        card_styles |= dict.fromkeys(turn_state.marked_ranks, "bonus")
        card_styles |= dict.fromkeys({*view.held_ranks} - {*view.live_ranks}, "dead")
        hand.cards = (drawn,) if drawn else view.hand
        hand.picked = turn_state.rank
        hand.hand_style = HandStyle(
            card_styles=card_styles,
            deck=scene.voice.deck,
            playable=self.is_hand_playable(scene),
            dimmed=scene.viewer_is_playing
            and not drawn
            and self.should_dim_hand(scene, turn_state),
            shows_dealer_draw=drawn is not None,
            face_down_count=view.hand_sizes[scene.home] if view.seat is None else 0,
        )

    def is_hand_playable(self, scene: Scene) -> bool:
        return scene.viewer_is_playing

    def should_dim_hand(self, scene: Scene, turn_state: TurnState) -> bool:
        return scene.view.turn not in (scene.home, None)

    # Laying out the child widgets

    def layout_needs(self, scene: Scene) -> LayoutNeeds:
        return LayoutNeeds(len(scene.others), in_match=bool(scene.match.target))

    def layout_for_size(self, size: Size) -> Layout:
        pictures = self.look.can_show_pictures
        layout = arrange_table(size, self._layout_needs, pictures)
        if self.chat.visible_lines(wide=layout.wide):
            return arrange_table(size, self._layout_needs._replace(has_chat=True), pictures)
        return layout

    def place_children(self, size: Size) -> Mapping[Piece, Region]:
        if self.scene_and_turn is None:
            return {}
        layout = self.layout_for_size(size)
        places = {} if self._memory_covers_middle(layout) else self.place_middle(layout)
        seats = list(zip(self.seats, layout.opponents, strict=False))
        if layout is not self._applied_layout:
            self._applied_layout = layout
            for seat, place in (*seats, (self.own_seat, layout.own_seat)):
                seat.seat_layout = moved_to_origin(place)
        places |= {seat: place.region for seat, place in seats}
        places |= self._place_memory_and_log(layout)
        if layout.chat and not self._memory_covers_middle(layout):
            self.chat_panel.chat = self.chat.visible_lines(wide=layout.wide)
            places[self.chat_panel] = layout.chat
        if self.scene.home != NO_SEAT:
            places[self.own_seat] = layout.own_seat.region
            places[self.hand] = layout.hand
        return places

    def place_middle(self, layout: Layout) -> dict[Piece, Region]:
        return {self.pond: layout.pond}

    def _memory_covers_middle(self, layout: Layout) -> bool:
        """Return whether the memory panel is covering the pond, log and chat, for lack of room."""
        return self.memory_open and not layout.wide

    def _place_memory_and_log(self, layout: Layout) -> dict[Piece, Region]:
        memory = self.memory
        if memory is None or not self.memory_open:
            return {self.move_log: layout.log}
        if not layout.wide:
            lacking = max(0, len(self.scene.seats) + 1 - layout.middle.height)
            return {memory: layout.middle.grow((lacking, 0, 0, 0))}
        rows = min(memory.preferred_rows(layout.log.width), layout.log.height - 4)
        return {
            memory: layout.log.split_horizontal(rows)[0],
            self.move_log: layout.log.shrink((rows + 1, 0, 0, 0)),
        }

    def chat_place(self, size: Size) -> Region:
        layout = self.layout_for_size(size)
        return NULL_REGION if self._memory_covers_middle(layout) else layout.chat

    def prompt_place(self, size: Size) -> Region:
        return self.layout_for_size(size).prompt

    def notice_row(self, size: Size, rows: int) -> int:
        """Put a notice of several rows below the seats, so that it does not hide them."""
        return self.layout_for_size(size).middle.y if rows > 1 else 0

    def sea_layout(self, size: Size) -> SeaLayout:
        layout = self.layout_for_size(size)
        clear = [place.region for place in (*layout.opponents, layout.own_seat)]
        clear += (
            [layout.pond or layout.move_pictures, layout.log] if layout.wide else [layout.middle]
        )
        clear.append(layout.hand.shrink((0, _SEAWEED_MARGIN_COLUMNS, 0, _SEAWEED_MARGIN_COLUMNS)))
        return SeaLayout(
            sand_rows=size.height - layout.hand.bottom + 1, scenery_free_regions=tuple(clear)
        )

    def progress_phrases(self, size: Size) -> list[str]:
        view = self.scene.view
        layout = self.layout_for_size(size)
        book = book_name(view.rules)
        shows_pond = layout.pond and not self._memory_covers_middle(layout)
        pond = [] if view.over or shows_pond else [f"pond {view.stock}"]
        if view.rules.books_to_win:
            return [*pond, f"{view.rules.books_to_win} {book}s win"]
        return [*pond, f"{counted(view.rules.total_books - len(view.books), book)} left"]

    def paint_animation(self, canvas: Canvas, beat: Beat, progress: float) -> None:
        paint_effect(
            canvas,
            layout=self.layout_for_size(canvas.size),
            scene=self.scene,
            beat=beat,
            progress=progress,
        )

    # Actions for the key bindings

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action not in ("ask", "ask_seat", "step_target", "confirm", "draw"):
            return super().check_action(action, parameters)
        if self.scene_and_turn is None or "pick" not in self.allowed_actions:
            return False
        if action == "ask":
            return parameters[0] in range(len(self.scene.others))
        return action != "draw" or self.scene.view.rules.ask_or_draw

    def action_ask(self, order: int) -> None:
        self.action_ask_seat(self.scene.others[order])

    def action_ask_seat(self, seat: int) -> None:
        self.post_as_sender(Seat.Chosen(seat))

    def action_step_target(self, step: int) -> None:
        self.post_as_sender(self.TargetStepped(step))

    def action_confirm(self) -> None:
        self.post_as_sender(self.Confirmed())

    def action_draw(self) -> None:
        self.post_as_sender(Pond.Chosen())


def _pond_view(scene: Scene, turn_state: TurnState) -> PondView:
    rules = scene.view.rules
    count = len(scene.seats)
    full = len(rules.deck) - count * rules.hand_size(count)
    left = min(scene.view.stock, full)  # before the deal, the stock is the whole deck
    return PondView(left, full, may_draw=turn_state.may_draw, picked=turn_state.is_draw_picked)
