"""The display side of a game's screen, which keeps the widgets up to date with the model."""

import asyncio
from collections.abc import Callable
from math import inf
from random import random
from typing import Any

from textual.reactive import var
from textual.timer import Timer

from gofish_tui.model import events as table_events
from gofish_tui.model.table import TableModel
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.link import Link
from gofish_tui.words.occasions import next_deal_label
from gofish_tui.words.reports import describe_table, welcome_back_message

from .. import messages
from ..art.spans import Spans
from ..terminal.keyboard import now
from ..widgets.base_app import Sound
from . import keys, prompts, widget_values
from .allowed import ACTIONS_THAT_NEED_READING, allowed_actions, allowed_actions_cache_key
from .between_deals import BetweenDeals
from .chat.box import ChatController
from .cover import HandoverCover
from .input_guard import InputGuard
from .pacer import Tempo
from .phase_widget import PhaseWidget
from .playback import Beat
from .playing_table import PlayingTable, TableChat
from .prompt_line import Prompt
from .result import Result
from .table_top_screen import TableTopScreen
from .timers import TableTimers
from .turn_alerts import TurnAlerts
from .waiting_room import WaitingRoom

#: With more watchers than ``_MAX_WATCHERS_WITH_ANIMATION``, watchers get no animation, and each
#: waits a random time before redrawing. The longest wait is ``_REDRAW_DELAY_SECONDS_PER_WATCHER``
#: times the number of watchers.
_MAX_WATCHERS_WITH_ANIMATION = 8
_REDRAW_DELAY_SECONDS_PER_WATCHER = 0.03
#: While the display is catching up after network lag, moves are shown in this fraction of their
#: usual time.
_CATCH_UP_DURATION_FACTOR = 0.8


class TableDisplay(TableTopScreen):
    """Shows the state of a table model.

    Each game supplies the model and the table widget, and the subclass ``TableScreen`` handles
    input.
    """

    #: A hint or other message that is shown beneath the prompt until the next key.
    advice = var("", init=False)
    #: A warning that says what the hint or undo has just cost the player. The next key clears it.
    help_cost_warning = var("", init=False)

    model: TableModel[Any]

    def __init__(self, session: PlayerSession, link: Link) -> None:
        super().__init__(session)
        self.model = self.make_model(link, self._handle_table_event)
        self.guard = InputGuard(self.app)
        self.timers = TableTimers(link.latest)
        self.chat_box = ChatController(self.table_top, self.model)
        self.link = link
        self._alerts = TurnAlerts(self.app, self.model)
        self._title = ""
        self._hint = ""
        self._clock_timer: Timer | None = None
        self._last_sounded_beat: Beat | None = None
        self._allowed: frozenset[str] = frozenset()
        #: ``_allowed_cache_key`` holds the inputs that ``_allowed`` was last computed from.
        #: ``_state_for_messages`` is the game state last seen. When that state changes, the error
        #: message and the hint are cleared.
        self._allowed_cache_key: object = None
        self._state_for_messages: object = None
        self._is_pick_shown = True
        self._catching_up_until = -inf
        if (welcome := welcome_back_message(link.latest)) and not link.latest.over:
            listed = "" if link.latest.deck == "pictures" else " The latest moves are listed."
            self.set_reactive(TableDisplay.advice, welcome + listed)

    # Methods that each game's subclass implements

    def make_model(
        self, link: Link, listener: Callable[[table_events.TableEvent], None]
    ) -> TableModel[Any]:
        raise NotImplementedError

    def show_table(self) -> PlayingTable:
        """Make the game's table widget the main one, bring it up to date, and return it."""
        raise NotImplementedError

    def show_result(self) -> Result:
        raise NotImplementedError

    def handover_cover_class(self) -> type[HandoverCover]:
        return HandoverCover

    def turn_prompt(self) -> Prompt:
        raise NotImplementedError

    def tip(self) -> str:
        """Return a tip for a new player, or "" if they need none."""
        raise NotImplementedError

    def sound_and_speech_for(self, beat: Beat) -> tuple[Sound | None, str]:
        """Return the sound to play for a beat, and the words to say aloud."""
        raise NotImplementedError

    # Reacting to the model's events

    def on_mount(self) -> None:
        self.run_worker(self._follow_table())
        self.model.begin()

    def on_unmount(self) -> None:
        self._alerts.clear_title()
        self.app.update_page_status(pictures=False, awake=False)

    async def _follow_table(self) -> None:
        while not self.model.closed:
            latest = await self.model.wait_for_update()
            if not latest.own_seats and latest.watcher_count > _MAX_WATCHERS_WITH_ANIMATION:
                await asyncio.sleep(
                    random() * latest.watcher_count * _REDRAW_DELAY_SECONDS_PER_WATCHER
                )
            with self.table_top.batch_into_one_frame():
                self.model.apply_latest_update()

    def _handle_table_event(self, event: table_events.TableEvent) -> None:
        self._alerts.handle_event(event)
        match event:
            case table_events.TableUpdated(_, update):
                self._title = describe_table(update)
                if update.views:
                    self.playback.set_board(self.model.board, update.missed_events)
                has_new_chat = self.timers.apply_update(update)
                self.pacer.resume()
                if has_new_chat:
                    self._show_new_chat()
            case table_events.DealBegan() | table_events.ClockRanLow() if (
                self.is_mounted and not self.is_active
            ):
                self.guard.note_forced_return_to_table()
                # On receiving this message, the app closes any screens that cover the table.
                self.post_message(messages.TableNeedsPlayer(self.model))
            case table_events.HelpTaken(text):
                self.help_cost_warning = text
            case table_events.TableNoticeGiven(text):
                self.post_message(messages.TableNotice(text))
            case table_events.PrivateNoticeGiven(text):
                self.advice = text
            case table_events.HandoverBegan():
                self.playback.set_board(self.model.board)
            case table_events.HandoverEnded():
                self.playback.set_board(self.model.board)
                self.update_widgets()
            case table_events.PickChanged():
                self._is_pick_shown = False
            case table_events.MemoryToggled() | table_events.SummaryLoaded():
                self.update_widgets()
            case table_events.DealEnded(won):
                self.playback.set_board(self.model.board)
                self.run_worker(self.model.read_summary(), group="loading")
                if won and min(self.tempo()) > 0:
                    self.show_result().throw_confetti()
            case table_events.GameChanged():
                self.post_message(messages.JoinedTable(self.link))
            case table_events.TableClosed(reason):
                self.post_message(messages.LeftTable(self.model, reason))

    def _show_new_chat(self) -> None:
        self.update_widgets()
        table = self.table_top.phase_widget
        has_no_room = isinstance(table, PlayingTable) and not table.chat_place(self.table_size)
        if not self.is_active or (has_no_room and not self.chat_box.is_open):
            self.post_message(messages.ChatUnseen(self.timers.chat.lines))

    def catch_up_after_lag(self) -> None:
        """Show the next moves a little faster, until the time lost to network lag has been made
        up."""
        lag = self.app.receipts.lag
        factor = _CATCH_UP_DURATION_FACTOR
        self._catching_up_until = now() + lag * factor / (1 - factor)

    def tempo(self) -> Tempo:
        update = self.model.update
        tempo = super().tempo()
        crowd = not update.own_seats and update.watcher_count > _MAX_WATCHERS_WITH_ANIMATION
        if now() < self._catching_up_until:
            tempo = tempo._replace(pace=tempo.pace * _CATCH_UP_DURATION_FACTOR)
        return tempo._replace(frame_rate=-1) if crowd else tempo

    def handle_new_beat(self) -> None:
        if not self.playback.is_behind:
            self.model.note_moves_shown()
        beat = self.playback.beat
        if self.app.surroundings.browser and beat and beat != self._last_sounded_beat:
            self._last_sounded_beat = beat
            self._alerts.play(*self.sound_and_speech_for(beat))
        super().handle_new_beat()

    # Updating the widgets from the model

    def watch_complaint(self) -> None:
        self._update_prompt()

    def watch_advice(self) -> None:
        self._update_prompt()

    def watch_help_cost_warning(self) -> None:
        self.watch_notice()

    def watch_notice(self) -> None:
        self.table_top.show_notice(self.help_cost_warning or self.notice)
        # Update the other widgets too, since a notice may mean that the tunnel has gone up or down.
        self.update_widgets()

    def update_widgets(self) -> None:
        model = self.model
        # The model has not sent its first update yet.
        if model.update.views and not self.playback.board:
            return
        if self.is_active and self.app.input.window_has_focus:
            self.timers.chat.note_seen()
        self._is_pick_shown = True
        self._clear_stale_messages()
        phase_widget = self._show_phase()
        self._enable_keys(phase_widget)
        self._update_top_line(phase_widget)
        self._update_prompt()
        self._alerts.show_title()
        if note_shown := self.guard.record_current_decision(model.phase, model.update):
            self.table_top.call_when_shown(note_shown)
        if self._clock_timer is None and self.timers.are_running:
            self._clock_timer = self.set_timer(1, self._tick_clocks)

    def _tick_clocks(self) -> None:
        self._clock_timer = None
        self.update_widgets()

    def show_hint(self, words: str) -> None:
        """Show a hint until the next key or move."""
        # Clear old messages now, so that the next redraw does not clear this hint along with them.
        self._clear_stale_messages()
        self._hint = words
        self.advice = words

    def _clear_stale_messages(self) -> None:
        """Clear any error message or hint if the game has moved on since it was shown."""
        update = self.model.update
        own_seats = [update.seats[seat].presence for seat in update.own_seats]
        moment = (update.position, self.model.phase, own_seats)
        if moment != self._state_for_messages:
            self._state_for_messages = moment
            self.complaint = ""
            if self._hint and self.advice == self._hint:
                self.advice = ""

    def _show_phase(self) -> PhaseWidget:
        model = self.model
        chat = model.update.chat or ()
        between: BetweenDeals
        match model.phase:
            case "cover":
                cover = self.show_phase_widget(self.handover_cover_class())
                cover.handover = widget_values.handover_of(model)
                return cover
            case "waiting":
                between = self.show_phase_widget(WaitingRoom)
                between.seating = widget_values.seating_of(model)
                between.invitation = widget_values.invitation_of(model)
            case "result":
                between = self.show_result()
                between.next_label = next_deal_label(model.update)
            case _:
                table = self.show_table()
                table.memory_open = model.memory_open
                table.chat = TableChat(
                    chat, () if self.chat_box.is_open else self.timers.chat.lines
                )
                return table
        between.chat = () if self.chat_box.is_open else chat
        return between

    def _update_top_line(self, phase_widget: PhaseWidget) -> None:
        progress = (
            phase_widget.progress_phrases(self.table_size)
            if isinstance(phase_widget, PlayingTable)
            else ()
        )
        line = self.table_top.top_line
        line.heading = (
            f"Game over · {self._title}" if isinstance(phase_widget, Result) else self._title
        )
        line.right_hand_phrases = widget_values.top_line_asides(self.model, progress)

    def _update_prompt(self) -> None:
        model = self.model
        touch = self.app.look.touch
        clocks = self.timers.clocks
        line = self.table_top.prompt_line
        trouble = self.complaint or prompts.own_clock_warning(model.update, clocks, touch)
        if (sheet := self.chat_box.sheet) and (phase_widget := self.table_top.phase_widget):
            sheet.chat = model.update.chat or ()
            sheet.status = prompts.chat_status(model, clocks, trouble, self.chat_box.draft, touch)
            sheet.prompt_place = phase_widget.prompt_place(self.table_size)
            line.prompt = Prompt()
            line.note = ()
        else:
            is_turn = model.phase == "turn"
            line.prompt = (
                self.turn_prompt() if is_turn else prompts.prompt_for(model, clocks, touch)
            )
            line.note = self._note_spans(trouble)

    def _note_spans(self, trouble: str) -> Spans:
        if trouble:
            return [(trouble, "bad bold")]
        if self.advice:
            return [(self.advice, "aqua")]
        if standing := prompts.default_note(self.model, self.app.look.touch):
            return standing
        tip = self.tip() if self.model.phase in ("pacing", "turn", "others") else ""
        return [(tip, "aqua")] if tip else ()

    def _enable_keys(self, phase_widget: PhaseWidget) -> None:
        """Enable the keys that apply now.

        They are the same whoever's turn it is, so that the key bar's buttons do not shift during
        play.
        """
        model = self.model
        update = model.update
        to_copy = self._text_to_copy()
        cache_key = (phase_widget, to_copy, allowed_actions_cache_key(model))
        if cache_key != self._allowed_cache_key:
            self._allowed_cache_key = cache_key
            self._allowed = allowed_actions(model, can_copy=bool(to_copy))
            if phase_widget.WORDLESS and self.app.look.touch:
                self._allowed -= ACTIONS_THAT_NEED_READING
            phase_widget.allowed_actions = self._allowed
            self.refresh_bindings()
        self.app.update_page_status(awake=model.phase != "result" and not update.paused)
        if self.is_active and self.app.surroundings.browser:
            copies = (keys.COPY_BINDING.key, to_copy) if to_copy else None
            self.app.update_page_status(copies=copies, pictures=update.deck == "pictures")

    def _text_to_copy(self) -> str:
        """Return what the copy key copies between deals: the invitation or the daily result.

        During a deal this is "", since the invitation is then copied from the menu.
        """
        model = self.model
        if model.phase not in ("waiting", "result"):
            return ""
        in_browser = bool(self.app.surroundings.browser)
        return widget_values.invitation_text(model, in_browser=in_browser) or model.share_text
