"""A deal of Literature: two teams, the latest move, the log and the hand."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.geometry import NULL_REGION, Offset, Region, Size
from textual.message import Message
from textual.reactive import reactive, var
from textual.widget import Widget

from gofish_tui.cardplay.cards import Card
from gofish_tui.literature.coach import RememberedCard, RememberedSet, memory
from gofish_tui.literature.engine import (
    SEATS,
    SETS,
    SETS_TO_WIN,
    Asked,
    Claimed,
    cards_of,
    opponents_of,
    team_of,
    teammates_of,
)
from gofish_tui.model.literature import ClaimDraft

from ..art.canvas import Canvas
from ..art.portraits import Mood
from ..table_kit.flight import point_along_arc
from ..table_kit.keys import SEAT_KEYS, key, seat_bindings
from ..table_kit.log import LogContents
from ..table_kit.phase_widget import SeaLayout
from ..table_kit.piece import Piece
from ..table_kit.playback import Beat
from ..table_kit.playing_table import HELP_AND_SCROLL_BINDINGS, PlayingTable
from ..table_kit.speech import presence_label
from .claim_sheet import ClaimForm, ClaimSheet
from .hand import HandOfSets, HandStyle
from .latest_move import LatestMove, ShownMove
from .layout import Layout, arrange_table
from .memory import KnownCards, MemoryPanel
from .playback import Scene
from .seats import PlayerView, TeamBar, TeamSeat, TeamView
from .tiles import tile

_FLYING_CARD_SIZE = Size(5, 3)
_MOVE_ACTIONS = ("choose", "step_target", "confirm", "claim")


class TurnState(NamedTuple):
    """What the player has picked and may do now, and the time left on each clock."""

    card: Card | None = None
    #: The seat that Enter would choose, if any.
    target: int | None = None
    choosable_seats: tuple[int, ...] = ()
    must_pass: bool = False
    draft: ClaimDraft | None = None
    #: The seconds that each seat has left to move, or None if its clock is not running.
    clocks: Sequence[int | None] = ()

    def seats_with_keys(self, home: int) -> tuple[int, ...]:
        """Return the seats that the seat keys choose: teammates for a pass, or else opponents."""
        return teammates_of(home) if self.must_pass else opponents_of(home)


class LiteratureTable(PlayingTable, can_focus=False):
    """Literature's table. The hand has the focus, except while the claim sheet is open."""

    BINDINGS = [
        *seat_bindings(
            "choose", "Ask that opponent for the picked card, or pass to that teammate."
        ),
        key("tab", "step_target(1)", tooltip="Choose the player.", key_display="Tab"),
        key("shift+tab", "step_target(-1)"),
        key("enter", "confirm", tooltip="Make the picked move.", key_display="Enter"),
        key("d", "claim", "claim", tooltip="Claim a set: declare who on your team has each card."),
        *HELP_AND_SCROLL_BINDINGS,
    ]

    #: The scene and the turn state, kept in one reactive so that the table updates once for both.
    scene_and_turn: reactive[tuple[Scene, TurnState] | None] = reactive(None, init=False)
    #: Whether the player must pass the turn to a teammate, which changes the keys on offer.
    must_pass = var(False, init=False, bindings=True)

    class TargetStepped(Message):
        def __init__(self, step: int) -> None:
            super().__init__()
            self.step = step

    class Confirmed(Message):
        """The player has confirmed the selected move."""

    class ClaimWanted(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.hand = self.add(HandOfSets())
        self.opponents = [self.add(TeamSeat()) for _ in opponents_of(0)]
        self.teammates = [self.add(TeamSeat()) for _ in teammates_of(0)]
        self.their_bar = self.add(TeamBar())
        self.our_bar = self.add(TeamBar())
        self.latest_move = self.add(LatestMove())
        self.claim_sheet = self.add(ClaimSheet())
        self.memory = self.add(MemoryPanel())

    @property
    def focus_target(self) -> Widget:
        return self.claim_sheet if self.claim_sheet.form else self.hand

    @property
    def awaits_suit(self) -> bool:
        """Whether a rank has been typed, so that the next letter is read as a suit and not a
        command."""
        return self.hand.typed_rank is not None

    # Updating the child widgets

    def watch_scene_and_turn(self) -> None:
        if (moment := self.scene_and_turn) is None:
            return
        scene, turn_state = moment
        self.must_pass = turn_state.must_pass
        home = scene.board.home
        seats = (*opponents_of(home), *teammates_of(home))
        for widget, seat in zip((*self.opponents, *self.teammates), seats, strict=True):
            widget.player = _player_view(scene, turn_state, seat)
        self.their_bar.team = _team_view(scene, seats[0])
        self.our_bar.team = _team_view(scene, home)._replace(
            own_player=_player_view(scene, turn_state, home)
        )
        latest = scene.latest_event
        self.latest_move.shown_move = (
            ShownMove(latest, scene.voice, scene.is_answered) if latest else None
        )
        self.move_log.contents = LogContents(scene.lines, scene.board.names, scene.voice.you)
        self._show_hand(scene, turn_state)
        self._show_claim(scene, turn_state)
        self.watch_memory_open()

    def watch_memory_open(self) -> None:
        scene = self.scene_and_turn[0] if self.scene_and_turn else None
        if scene is None or not (self.memory_open or scene.open_hands):
            self.memory.known_cards = None
            return
        view = scene.view
        self.memory.known_cards = KnownCards(
            sets=_actual_card_holders(scene) if scene.open_hands else memory(view),
            names=scene.board.names,
            home=scene.board.home,
            is_viewer_playing=scene.board.playing,
            shows_all_hands=bool(scene.open_hands),
            others=tuple(seat for seat in SEATS if view.hand_sizes[seat] and seat != view.seat),
        )

    def _show_hand(self, scene: Scene, turn_state: TurnState) -> None:
        view = scene.view
        board = scene.board
        latest = view.history[-1] if view.history else None
        is_gain = isinstance(latest, Asked) and latest.hit and latest.seat == view.seat
        self.hand.cards = view.hand
        self.hand.picked = turn_state.card
        self.hand.hand_style = HandStyle(
            playable=board.playing and bool(view.hand),
            dimmed=board.playing and view.turn not in (board.home, None),
            gained_card=latest.card if is_gain and isinstance(latest, Asked) else None,
            face_down_count=view.hand_sizes[board.home] if view.seat is None else 0,
        )

    def _show_claim(self, scene: Scene, turn_state: TurnState) -> None:
        view = scene.view
        had_focus = self.is_attached and self.screen.focused is self.focus_target
        self.claim_sheet.form = turn_state.draft and ClaimForm(
            draft=turn_state.draft,
            hand=view.hand,
            sets_in_play=view.sets_in_play,
            names=scene.board.names,
            teammates=tuple(s for s in teammates_of(scene.board.home) if view.hand_sizes[s]),
        )
        if had_focus:
            self.screen.set_focus(self.focus_target, scroll_visible=False)

    # Laying out the child widgets

    def layout_for_size(self, size: Size) -> Layout:
        layout = arrange_table(size, self.look, has_chat=False)
        if self.chat.visible_lines(wide=layout.wide):
            return arrange_table(size, self.look, has_chat=True)
        return layout

    def place_children(self, size: Size) -> Mapping[Piece, Region]:
        if self.scene_and_turn is None:
            return {}
        layout = self.layout_for_size(size)
        self.chat_panel.chat = self.chat.visible_lines(wide=layout.wide)
        places: dict[Piece, Region] = {
            **dict(zip(self.opponents, layout.opponents, strict=True)),
            **dict(zip(self.teammates, layout.teammates, strict=True)),
            self.their_bar: layout.their_bar,
            self.our_bar: layout.our_bar,
            self.move_log: layout.log,
            self.latest_move: layout.latest_move,
            self.chat_panel: layout.chat,
            self.hand: layout.hand,
        }
        if isinstance(self.scene_and_turn[0].latest_event, Claimed):
            places[self.latest_move] = layout.middle
            if not layout.wide:
                places[self.move_log] = NULL_REGION
                places[self.chat_panel] = NULL_REGION
        if self.memory.known_cards:
            places[self.memory] = self._memory_panel_region(layout)
        if form := self.claim_sheet.form:
            del places[self.hand]
            sheet = _grown_upward(layout.hand, self.claim_sheet.preferred_rows)
            places[self.claim_sheet] = sheet
            above = Region(sheet.x, 1, sheet.width, sheet.y - 1)
            if self.memory.known_cards and places[self.memory].overlaps(sheet):
                if above.height > len(SETS):
                    places[self.memory] = above
                # The memory panel must not hide a completed claim that the player has yet to
                # confirm.
                elif form.draft.claim:
                    del places[self.memory]
        return places

    def _memory_panel_region(self, layout: Layout) -> Region:
        """Return the memory panel's region.

        The panel goes above the hand if there is room, and otherwise covers the hand.
        """
        hand = layout.hand
        rows = self.memory.preferred_rows(hand.width)
        room_above = hand.y - layout.their_bar.bottom
        if (
            rows <= hand.height
            and self.memory.known_cards
            and self.memory.known_cards.shows_all_hands
        ):
            # In a replay the panel lists every hand, so it may cover the player's own hand.
            return hand
        if rows <= room_above:
            return Region(hand.x, hand.y - room_above, hand.width, room_above)
        return _grown_upward(hand, max(rows, hand.height + room_above))

    def chat_place(self, size: Size) -> Region:
        layout = self.layout_for_size(size)
        is_covered = self.memory.known_cards or (
            self.scene_and_turn and isinstance(self.scene_and_turn[0].latest_event, Claimed)
        )
        return NULL_REGION if is_covered and not layout.wide else layout.chat

    def prompt_place(self, size: Size) -> Region:
        return self.layout_for_size(size).prompt

    def notice_row(self, size: Size, rows: int) -> int:
        """Return the row at which a notice starts.

        A notice of several rows goes in the middle of the table, so that it does not hide the
        seats.
        """
        return self.layout_for_size(size).middle.y if rows > 1 else 0

    def sea_layout(self, size: Size) -> SeaLayout:
        """Return the background's layout, with sand behind the whole hand.

        The slots for missing cards would be hard to see against the water.
        """
        layout = self.layout_for_size(size)
        main = Region(0, 0, layout.prompt.width, size.height)
        return SeaLayout(
            sand_rows=size.height - layout.hand.y, scenery_free_regions=(main, layout.log)
        )

    def progress_phrases(self, size: Size) -> list[str]:
        return [f"{SETS_TO_WIN} sets win"]

    def paint_animation(self, canvas: Canvas, beat: Beat, progress: float) -> None:
        """Draw a card in flight from the player who gave it to the player who asked for it."""
        ask = beat.event
        if self.scene_and_turn is None or not (beat.kind == "give" and isinstance(ask, Asked)):
            return
        home = self.scene_and_turn[0].board.home
        layout = self.layout_for_size(canvas.size)
        seats = (home, *opponents_of(home), *teammates_of(home))
        places = dict(zip(seats, (layout.hand, *layout.opponents, *layout.teammates), strict=True))
        start, end = (Offset(*map(int, places[seat].center)) for seat in (ask.target, ask.seat))
        at = point_along_arc(start, end, progress)
        card = tile(ask.card, _FLYING_CARD_SIZE, "fresh", canvas.look)
        canvas.put(card, max(0, at.x - card.width // 2), max(1, at.y - card.height // 2))

    # Actions for the key bindings

    @property
    def _seats_with_keys(self) -> tuple[int, ...]:
        assert self.scene_and_turn
        scene, turn_state = self.scene_and_turn
        return turn_state.seats_with_keys(scene.board.home)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.awaits_suit:
            return False
        if action not in _MOVE_ACTIONS:
            return super().check_action(action, parameters)
        if (
            self.scene_and_turn is None
            or self.claim_sheet.form
            or "pick" not in self.allowed_actions
        ):
            return False
        if action == "claim":
            return not self.must_pass
        return action != "choose" or parameters[0] in range(len(self._seats_with_keys))

    def action_choose(self, order: int) -> None:
        self.post_as_sender(TeamSeat.Chosen(self._seats_with_keys[order]))

    def action_step_target(self, step: int) -> None:
        self.post_as_sender(self.TargetStepped(step))

    def action_confirm(self) -> None:
        self.post_as_sender(self.Confirmed())

    def action_claim(self) -> None:
        self.post_as_sender(self.ClaimWanted())


def _grown_upward(hand: Region, rows: int) -> Region:
    """Return the hand's region, extended upward if need be so that it is ``rows`` tall."""
    return hand.grow((max(0, rows - hand.height), 0, 0, 0))


def _player_view(scene: Scene, turn_state: TurnState, seat: int) -> PlayerView:
    board = scene.board
    status = board.seats[seat]
    keyed = turn_state.seats_with_keys(board.home)
    has_key = board.playing and seat in keyed and scene.view.hand_sizes[seat] > 0
    return PlayerView(
        names=board.names,
        seat=seat,
        face=status.face,
        cards=scene.view.hand_sizes[seat],
        is_ours=seat in team_of(board.home),
        level=status.level or "",
        mood=_portrait_mood(scene, seat),
        # The player's own name is not highlighted on their turn, since their hand lights up
        # instead.
        on_turn=scene.view.turn == seat and seat != board.you,
        warning=presence_label(status, turn_state.clocks[seat] if turn_state.clocks else None),
        choosable=seat in turn_state.choosable_seats,
        key=SEAT_KEYS[keyed.index(seat)] if has_key else "",
        is_target=seat == turn_state.target,
    )


def _portrait_mood(scene: Scene, seat: int) -> Mood:
    """Return a portrait's mood.

    It depends only on the latest move, so it reveals no hidden card.
    """
    event = scene.latest_event if scene.is_answered else None
    if isinstance(event, Claimed):
        return "glad" if seat in event.won_by else "glum" if event.is_correct else "shocked"
    if isinstance(event, Asked) and seat in (event.seat, event.target):
        return "glad" if event.hit == (seat == event.seat) else "glum"
    return "calm"


def _team_view(scene: Scene, seat: int) -> TeamView:
    board = scene.board
    return TeamView(
        name=scene.voice.team(seat, capital=True),
        is_ours=seat in team_of(board.home),
        sets=tuple(claim.card_set for claim in scene.view.claims if seat in claim.won_by),
        deals_won=board.match.totals[seat] if board.match.target else None,
    )


def _actual_card_holders(scene: Scene) -> tuple[RememberedSet, ...]:
    holders = {card: seat for seat, hand in scene.open_hands.items() for card in hand}
    return tuple(
        RememberedSet(
            each, tuple(RememberedCard(card, (holders[card],)) for card in cards_of(each)), ()
        )
        for each in (scene.view.sets_in_play if holders else ())
    )
