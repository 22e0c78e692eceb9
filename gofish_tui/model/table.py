"""The base model of one player's table: its phase, whose hand is shown, and every action."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Generic, cast

from gofish_tui.cardplay.interface import AnyMove, GameRules
from gofish_tui.cardplay.log import LogLine
from gofish_tui.cardplay.phrases import BaseVoice
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.history import ResultSummary
from gofish_tui.tables.values.link import Link, Update
from gofish_tui.tables.values.setup import DEFAULT_NAME, Setup
from gofish_tui.words.reports import changed_name_or_face_note
from gofish_tui.words.stakes import SEEDED_DECK_WARNING, cost_of_help

from . import events
from .actions import ACTIONS, NOT_DEALT_MESSAGE, Action, Phase, why_not
from .board import Board, ViewT, board_in_play
from .outcome import Outcome, outcome_of


class TableModel(ABC, Generic[ViewT]):
    """Follows a table for one player, and sends their requests to it.

    Call ``begin`` once, then ``apply_latest_update`` when the link has an update, and
    ``note_moves_shown`` when the player has been shown every move. An action that is not allowed
    raises Refused.

    Each game's subclass adds the game's wording, and tracks what the player has selected so far for
    their next move.
    """

    def __init__(
        self,
        session: PlayerSession,
        link: Link,
        listener: Callable[[events.TableEvent], None],
        *,
        spoken: bool = False,
        touch: bool = False,
    ) -> None:
        """``touch`` is true on a touch screen.

        No move is then picked by default, and help that carries a penalty needs a second tap to
        confirm it.
        """
        self.session = session
        self.update = link.latest
        #: The seat whose hand is shown. It is None for a watcher, and while a shared keyboard is
        #: being passed to the next player.
        self.viewer: int | None = None
        self.memory_open = False
        self.summary = ResultSummary()
        #: Whether the model has stopped following the table, which has closed or changed its game.
        self.closed = False
        self._link = link
        self._emit = listener
        self._spoken = spoken
        self._touch = touch
        self._is_showing_moves = False
        self._is_playing_own_move = False
        #: The kind of help whose cost the player was last warned about, and the game's position at
        #: that time. None if there has been no warning.
        self._last_cost_warning: tuple[str, tuple[int, int]] | None = None
        self._clear_pick(may_suggest=True)

    # Methods that each game's subclass implements

    @staticmethod
    @abstractmethod
    def supports_rules(rules: GameRules) -> bool:
        """Return whether this class is the model for a game with these rules."""

    @property
    @abstractmethod
    def voice(self) -> BaseVoice: ...

    @abstractmethod
    def log_lines(self, view: ViewT) -> Sequence[LogLine]: ...

    @abstractmethod
    def _why_illegal(self, move: AnyMove) -> str:
        """Return why the move would be illegal on the player's turn, or "" if it is legal."""

    @abstractmethod
    def _pick_hinted_move(self) -> str:
        """Pick the move that the coach suggests, and return the reason for it."""

    @abstractmethod
    def _clear_pick(self, *, may_suggest: bool) -> None:
        """Clear the picked move. If ``may_suggest`` is true, a default move may replace it."""

    @abstractmethod
    def _update_pick(self, *, after_own_move: bool) -> None:
        """Update the move that the player has selected, after the position has changed."""

    # State for the front end to show

    @property
    def phase(self) -> Phase:
        if not self.update.views:
            return "waiting"
        if self._is_showing_moves:
            return "pacing"
        turn = self.update.views[None].turn
        if turn is None:
            return "result"
        if turn not in self.update.own_seats:
            return "others"
        return "turn" if turn == self.viewer else "cover"

    @property
    def view(self) -> ViewT:
        return self._view_of(self.viewer)

    @property
    def public_view(self) -> ViewT:
        return self._view_of(None)

    @property
    def view_for_log(self) -> ViewT:
        """The view from which the move log is written.

        If the keyboard is about to change hands, this is the public view, since the next player
        will see the log.
        """
        return self.public_view if self.board.passes_keyboard else self.view

    @property
    def board(self) -> Board[ViewT]:
        return board_in_play(self.update, self.view)

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.update, self.summary, self.voice)

    @property
    def share_text(self) -> str:
        """The result as text to share with friends, or "" if this kind of deal has none."""
        return ""

    @property
    def should_ask_for_name(self) -> bool:
        """Whether to ask for the player's name: only if they have none, and have not declined."""
        settings = self.session.settings
        seats = self.update.seats
        nameless = [seats[seat].name for seat in self.update.own_seats] == [DEFAULT_NAME]
        return nameless and settings.name == DEFAULT_NAME and not settings.name_offered

    @property
    def allowed(self) -> frozenset[Action]:
        return frozenset(filter(self.is_allowed, ACTIONS))

    def why_not(self, action: Action) -> str:
        return why_not(action, self.update, self.phase, self.viewer)

    def is_allowed(self, action: Action) -> bool:
        return not self.why_not(action)

    def check_allowed(self, action: Action) -> None:
        if why := self.why_not(action):
            raise Refused(why)

    def _view_of(self, seat: int | None) -> ViewT:
        if not self.update.views:
            raise Refused(NOT_DEALT_MESSAGE)
        return cast(
            ViewT, self.update.views[seat]
        )  # ``apply_latest_update`` ignores updates for other games

    # Applying updates from the table

    def begin(self) -> None:
        self._apply_update(None)

    async def wait_for_update(self) -> Update:
        """Wait until the table has a new update, which ``apply_latest_update`` will then apply."""
        return await self._link.wait_for_update()

    def apply_latest_update(self) -> None:
        last = self.update
        latest = self._link.latest
        if self.closed or latest is last:
            return
        if latest.closed:
            self.closed = True
            self._emit(events.TableClosed(latest.closed))
        elif not self.supports_rules(latest.match.rules):
            self.closed = True
            self._emit(events.GameChanged())
        else:
            self.update = latest
            self._apply_update(last)

    def note_moves_shown(self) -> None:
        if not self._is_showing_moves:
            return
        self._is_showing_moves = False
        if self.board.passes_keyboard:
            self.viewer = None
            self.memory_open = False
        view = self.view
        if view.turn is None:
            self._emit(events.DealEnded(won=bool({*view.winners} & {*self.update.own_seats})))
        elif view.turn == self.viewer:
            self._emit(events.OwnTurnBegan(again=view.movers[-1:] == [view.turn]))
        elif view.turn in self.update.own_seats:
            self._emit(events.HandoverBegan(view.turn))
        else:
            self._emit(events.OtherTurnBegan(view.turn))

    async def read_summary(self) -> None:
        """Load the score log's summary of the finished deal. A failure to read it is ignored."""
        deal = self.update.deal
        with suppress(Refused):
            summary = await self.session.result_summary()
            if self.update.deal == deal:
                self.summary = summary
                self._emit(events.SummaryLoaded())

    def _apply_update(self, last: Update | None) -> None:
        update = self.update
        dealt = bool(update.views) and (last is None or last.deal != update.deal)
        taken_back = last is not None and last.takebacks != update.takebacks
        moved = last is not None and last.position != update.position
        seated = bool(update.own_seats) and not (last and last.own_seats)
        if len(update.own_seats) == 1:
            self.viewer = update.own_seats[0]
        elif dealt or taken_back or not update.own_seats:
            self.viewer = None
        if dealt:
            self._clear_pick(may_suggest=True)
            self.summary = ResultSummary()
            self.memory_open = False
        # Update the picked move before emitting events, so that the screen shows what Enter would
        # play.
        if dealt or (moved and not taken_back):
            self._update_pick(after_own_move=self._is_playing_own_move)
        has_new_hand = seated and bool(update.views) and not update.over
        self._is_showing_moves |= dealt or taken_back or moved or has_new_hand
        self._emit(events.TableUpdated(last, update))
        if dealt:
            self._emit(events.DealBegan())
        if last and update.notice != last.notice:
            self._emit(events.TableNoticeGiven(update.notice[1]))
        if last and _is_clock_running_out(update) and not _is_clock_running_out(last):
            self._emit(events.ClockRanLow())
        if update.seeded and dealt:
            self._send_private_notice(SEEDED_DECK_WARNING)
        if seated:
            own = self.session.settings
            shown = self.session.shown_name_and_portrait
            # Tell the player if their name or portrait was changed because another seat has it. Say
            # nothing if it differs only because they asked to take over someone's seat.
            others = [seat.name.casefold() for seat in update.seats if seat.name != shown[0]]
            is_name_taken = own.name.casefold() in others
            is_face_taken = own.face_chosen and own.portrait in [seat.face for seat in update.seats]
            name = own.name if is_name_taken else shown[0]
            face = own.portrait if is_face_taken else shown[1]
            self._send_private_notice(changed_name_or_face_note((name, face), shown))

    def _send_private_notice(self, text: str) -> None:
        if text:
            self._emit(events.PrivateNoticeGiven(text))

    async def _request_and_catch_up(self, request: Awaitable[None]) -> None:
        """Await a request to the table, and apply the resulting update at once."""
        await request
        self.apply_latest_update()

    # Making moves

    def lift_cover(self) -> None:
        """Show the next player's hand at a shared keyboard.

        No move is preselected, so that a repeated key press cannot play one by accident.
        """
        self.check_allowed("lift_cover")
        self.viewer = self.view.turn
        self._clear_pick(may_suggest=False)
        self._emit(events.HandoverEnded())
        self._emit(events.OwnTurnBegan(again=False))

    async def play(self, move: AnyMove, position: tuple[int, int] | None = None) -> None:
        """Play a move.

        If ``position`` is given and the game has moved past it, the move is refused.
        """
        self.check_allowed("move")
        if refusal := self._why_illegal(move):
            raise Refused(refusal)
        self._is_playing_own_move = True
        try:
            await self._request_and_catch_up(
                self._link.play(position or self.update.position, move)
            )
        finally:
            self._is_playing_own_move = False

    async def take_seat_back(self) -> None:
        """Take the player's seat back, if a bot is playing it for them."""
        if self._link.latest.is_covered_by_bot:
            await self._request_and_catch_up(self._link.mark_active())

    # Hints, the memory panel and undo

    async def hint(self) -> str:
        """Pick the move that the coach suggests, and return the reason for it."""
        self.check_allowed("coach")
        self.check_allowed("move")
        await self._take_help("Hint", lambda: self._link.use_coach(self.viewer or 0))
        self.check_allowed("move")  # check again, since the turn may have timed out meanwhile
        reason = self._pick_hinted_move()
        self._emit(events.PickChanged())
        return reason

    async def open_memory(self) -> None:
        self.check_allowed("coach")
        await self._take_help("Memory", lambda: self._link.use_coach(self.viewer or 0))
        self.memory_open = True
        self._emit(events.MemoryToggled())

    async def toggle_memory(self) -> None:
        if self.memory_open:
            self.memory_open = False
            self._emit(events.MemoryToggled())
        else:
            await self.open_memory()

    async def undo(self) -> None:
        self.check_allowed("undo")
        await self._take_help("Undo", self._link.undo)
        self._send_private_notice("The move is taken back.")

    async def _take_help(self, name: str, request: Callable[[], Awaitable[None]]) -> None:
        seat = self.update.own_seats[0] if self.viewer is None else self.viewer
        cost = cost_of_help(self.update, seat, has_rating=True)
        if cost and not await self._has_rating():
            cost = cost_of_help(self.update, seat, has_rating=False)
        warning = (name, self.update.position)
        if cost and self._touch and self._last_cost_warning != warning:
            self._last_cost_warning = warning
            raise Refused(f"{cost} Tap {name} again to go on.")
        await self._request_and_catch_up(request())
        if cost and not self._touch:
            self._emit(events.HelpTaken(cost))

    async def _has_rating(self) -> bool:
        """Return whether the player has a rating.

        If the score log cannot be read, return True, so that the player is still warned that taking
        help affects their rating.
        """
        with suppress(Refused):
            standing = await self.session.score_log.standing(self.session.player, None)
            return standing.rating is not None
        return True

    # Requests that are made between deals

    async def start(self) -> None:
        await self._request_and_catch_up(self._link.start())

    async def next_deal(self) -> None:
        self.check_allowed("next_deal")
        if self.should_ask_for_name:
            self.session.remember(name_offered=True)
        await self._request_and_catch_up(self._link.next_deal())

    async def change_setup(self, setup: Setup) -> None:
        await self._request_and_catch_up(self._link.change_setup(setup))

    async def swap_seats(self, first: int, second: int) -> None:
        await self._request_and_catch_up(self._link.swap_seats(first, second))

    # Requests that involve the other people at the table

    async def say(self, text: str) -> None:
        await self._request_and_catch_up(self._link.say(text))

    async def mute(self, person: str, *, muted: bool) -> None:
        await self._request_and_catch_up(self._link.mute(person, muted))

    async def remove(self, person: str) -> None:
        await self._request_and_catch_up(self._link.remove(person))

    async def ask_for_seat(self) -> None:
        await self._request_and_catch_up(self._link.ask_for_seat())

    async def ask_to_move_seat_here(self, person: str) -> None:
        await self._request_and_catch_up(self._link.ask_to_move_seat_here(person))

    async def add_seat(self) -> None:
        await self._request_and_catch_up(self._link.add_seat())

    async def toggle_pause(self) -> None:
        await self._request_and_catch_up(self._link.pause(not self.update.paused_by))

    async def let_bots_play_for_absent(self) -> None:
        await self._request_and_catch_up(self._link.let_bots_play_for_absent())

    async def leave(self) -> None:
        # A small child may have left by accident, so with the picture deck the seat is held, as
        # after a lost connection.
        await self._link.close(leaving=self.update.deck != "pictures")


def _is_clock_running_out(update: Update) -> bool:
    return any(update.seats[seat].presence == "idle" for seat in update.own_seats)
