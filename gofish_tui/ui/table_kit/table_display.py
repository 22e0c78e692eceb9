"""The display side of a game's screen, which keeps the widgets up to date with the model."""

import asyncio
from collections.abc import Callable
from math import inf
from random import random
from typing import Any

from textual.reactive import var
from textual.timer import Timer

from gofish_tui.model import events as told
from gofish_tui.model.table import TableModel
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.link import Link
from gofish_tui.words.occasions import next_label
from gofish_tui.words.reports import describe_table, welcome_back

from .. import messages
from ..art.spans import Spans
from ..terminal.keyboard import now
from ..widgets.base_app import Sound
from . import keys, prompts, widget_values
from .allowed import WORDY, allowed_at, grounds_of
from .between_deals import BetweenDeals
from .chat.box import ChatBox
from .cover import Cover
from .input_guard import InputGuard
from .pacer import Tempo
from .phase_widget import PhaseWidget
from .playback import Beat
from .playing_table import PlayingTable, Talk
from .prompt_line import Prompt
from .result import Result
from .table_top_screen import TableTopScreen
from .timers import Timers
from .turn_alerts import TurnAlerts
from .waiting_room import WaitingRoom

#: With more watchers than this, they get no animation, and each waits a random time before
#: redrawing. The longest wait is the number of watchers times the delay below.
_CROWD = 8
_SECONDS_FOR_EACH = 0.03
#: On a slow connection, the moves after the player's own take this fraction of their usual time.
_CATCH_UP_PACE = 0.8


class TableDisplay(TableTopScreen):
    """Shows the state of a table model.

    Each game supplies the model and the table widget, and the subclass ``TableScreen`` handles
    input.
    """

    #: A hint or other message that is shown beneath the prompt until the next key.
    advice = var("", init=False)
    #: A warning of what the hint or undo just used has cost. It is shown until the next key.
    charge = var("", init=False)

    model: TableModel[Any]

    def __init__(self, session: PlayerSession, link: Link) -> None:
        super().__init__(session)
        self.model = self.make_model(link, self._hear)
        self.guard = InputGuard(self.app)
        self.timers = Timers(link.latest)
        self.chat_box = ChatBox(self.table_top, self.model)
        self.link = link
        self._alerts = TurnAlerts(self.app, self.model)
        self._title = ""
        self._hint = ""
        self._ticker: Timer | None = None
        self._sounded: Beat | None = None
        self._allowed: frozenset[str] = frozenset()
        #: The inputs that ``_allowed`` was computed from, and the game state that any complaint or
        #: hint is about.
        self._allowed_for: object = None
        self._moment: object = None
        self._is_pick_shown = True
        self._catching_up_until = -inf
        if (welcome := welcome_back(link.latest)) and not link.latest.over:
            listed = "" if link.latest.deck == "pictures" else " The latest moves are listed."
            self.set_reactive(TableDisplay.advice, welcome + listed)

    # What each game supplies

    def make_model(
        self, link: Link, listener: Callable[[told.TableEvent], None]
    ) -> TableModel[Any]:
        raise NotImplementedError

    def show_table(self) -> PlayingTable:
        """Make the game's table widget the main one, bring it up to date, and return it."""
        raise NotImplementedError

    def show_result(self) -> Result:
        raise NotImplementedError

    def cover_kind(self) -> type[Cover]:
        return Cover

    def turn_prompt(self) -> Prompt:
        raise NotImplementedError

    def tip(self) -> str:
        """Return a tip for a new player, or "" if they need none."""
        raise NotImplementedError

    def sound_of(self, beat: Beat) -> tuple[Sound | None, str]:
        """Return the sound to play for a beat, and the words to say aloud."""
        raise NotImplementedError

    # Following the model

    def on_mount(self) -> None:
        self.run_worker(self._listen())
        self.model.begin()

    def on_unmount(self) -> None:
        self._alerts.clear()
        self.app.update_page_status(pictures=False, awake=False)

    async def _listen(self) -> None:
        while not self.model.closed:
            latest = await self.model.changed()
            if not latest.own_seats and latest.watchers > _CROWD:
                await asyncio.sleep(random() * latest.watchers * _SECONDS_FOR_EACH)
            self.model.catch_up()

    def _hear(self, event: told.TableEvent) -> None:
        self._alerts.hear(event)
        match event:
            case told.Updated(_, update):
                self._title = describe_table(update)
                if update.views:
                    self.playback.take(self.model.board, update.missed_events)
                has_new_chat = self.timers.take(update)
                self.pacer.play_on()
                if has_new_chat:
                    self._show_new_chat()
            case told.DealBegan() | told.ClockRanLow() if self.is_mounted and not self.is_active:
                self.guard.note_takeover()
                self.post_message(messages.TableNeedsPlayer(self.model))  # close the screen above
            case told.HelpTaken(text):
                self.charge = text
            case told.Announced(text):
                self.post_message(messages.TableNotice(text))
            case told.Advised(text):
                self.advice = text
            case told.CoverLowered():
                self.playback.take(self.model.board)
            case told.CoverLifted():
                self.playback.take(self.model.board)
                self.update_widgets()
            case told.PickChanged():
                self._is_pick_shown = False
            case told.MemoryToggled() | told.SummaryRead():
                self.update_widgets()
            case told.DealEnded(won):
                self.playback.take(self.model.board)
                self.run_worker(self.model.read_summary(), group="loading")
                if won and min(self.tempo()) > 0:
                    self.show_result().throw_confetti()
            case told.GameChanged():
                self.post_message(messages.Seated(self.link))
            case told.Closed(reason):
                self.post_message(messages.LeftTable(self.model, reason))

    def _show_new_chat(self) -> None:
        self.update_widgets()
        table = self.table_top.phase_widget
        has_no_room = isinstance(table, PlayingTable) and not table.chat_place(self.table_size)
        if not self.is_active or (has_no_room and not self.chat_box.is_open):
            self.post_message(messages.ChatUnseen(self.timers.chat.lines))

    def make_up_for_lag(self) -> None:
        """Show the next moves a little faster, until the time lost to network lag has been made
        up."""
        lag = self.app.receipts.lag
        self._catching_up_until = now() + lag * _CATCH_UP_PACE / (1 - _CATCH_UP_PACE)

    def tempo(self) -> Tempo:
        update = self.model.update
        tempo = super().tempo()
        crowd = not update.own_seats and update.watchers > _CROWD
        if now() < self._catching_up_until:
            tempo = tempo._replace(pace=tempo.pace * _CATCH_UP_PACE)
        return tempo._replace(frame_rate=-1) if crowd else tempo

    def beat_began(self) -> None:
        if not self.playback.behind:
            self.model.moves_shown()
        beat = self.playback.beat
        if self.app.surroundings.browser and beat and beat != self._sounded:
            self._sounded = beat
            self._alerts.play(*self.sound_of(beat))
        super().beat_began()

    # Showing it

    def watch_complaint(self) -> None:
        self._update_prompt()

    def watch_advice(self) -> None:
        self._update_prompt()

    def watch_charge(self) -> None:
        self.watch_notice()

    def watch_notice(self) -> None:
        self.table_top.show_notice(self.charge or self.notice)
        self.update_widgets()  # a tunnel's state comes as a notice, and other widgets show it too

    def update_widgets(self) -> None:
        model = self.model
        # The model has not sent its first update yet.
        if model.update.views and not self.playback.board:
            return
        if self.is_active and self.app.input.window_has_focus:
            self.timers.chat.note_seen()
        self._is_pick_shown = True
        self._drop_old_words()
        filling = self._show_phase()
        self._offer_keys(filling)
        self._update_top_line(filling)
        self._update_prompt()
        self._alerts.show()
        if note_shown := self.guard.note_decision(model.phase, model.update):
            self.table_top.call_when_shown(note_shown)
        if self._ticker is None and self.timers.are_running:
            self._ticker = self.set_timer(1, self._tick)

    def _tick(self) -> None:
        self._ticker = None
        self.update_widgets()

    def show_hint(self, words: str) -> None:
        """Show a hint until the next key or move."""
        # Clear old messages now, or the next redraw would clear this hint along with them.
        self._drop_old_words()
        self._hint = words
        self.advice = words

    def _drop_old_words(self) -> None:
        """Clear the complaint and the hint if the game has moved on since they were shown."""
        update = self.model.update
        own_seats = [update.seats[seat].presence for seat in update.own_seats]
        moment = (update.position, self.model.phase, own_seats)
        if moment != self._moment:
            self._moment = moment
            self.complaint = ""
            if self.advice == self._hint:
                self.advice = ""

    def _show_phase(self) -> PhaseWidget:
        model = self.model
        chat = model.update.chat or ()
        between: BetweenDeals
        match model.phase:
            case "cover":
                cover = self.fill_with(self.cover_kind())
                cover.handover = widget_values.handover_of(model)
                return cover
            case "waiting":
                between = self.fill_with(WaitingRoom)
                between.company = widget_values.company_of(model)
                between.invitation = widget_values.invitation_of(model)
            case "result":
                between = self.show_result()
                between.next_label = next_label(model.update)
            case _:
                table = self.show_table()
                table.memory_open = model.memory_open
                table.talk = Talk(chat, () if self.chat_box.is_open else self.timers.chat.lines)
                return table
        between.chat = () if self.chat_box.is_open else chat
        return between

    def _update_top_line(self, filling: PhaseWidget) -> None:
        progress = filling.progress(self.table_size) if isinstance(filling, PlayingTable) else ()
        line = self.table_top.top_line
        line.heading = f"Game over · {self._title}" if isinstance(filling, Result) else self._title
        line.asides = widget_values.asides_of(self.model, progress)

    def _update_prompt(self) -> None:
        model = self.model
        touch = self.app.look.touch
        clocks = self.timers.clocks
        line = self.table_top.prompt_line
        trouble = self.complaint or prompts.own_clock(model.update, clocks, touch)
        if (sheet := self.chat_box.sheet) and (filling := self.table_top.phase_widget):
            sheet.chat = model.update.chat or ()
            sheet.status = prompts.chat_status(model, clocks, trouble, self.chat_box.draft, touch)
            sheet.prompt_place = filling.prompt_place(self.table_size)
            line.prompt = Prompt()
            line.note = ()
        else:
            is_turn = model.phase == "turn"
            line.prompt = (
                self.turn_prompt() if is_turn else prompts.prompt_for(model, clocks, touch)
            )
            line.note = self._note(trouble)

    def _note(self, trouble: str) -> Spans:
        if trouble:
            return [(trouble, "bad bold")]
        if self.advice:
            return [(self.advice, "aqua")]
        if standing := prompts.standing_note(self.model, self.app.look.touch):
            return standing
        tip = self.tip() if self.model.phase in ("pacing", "turn", "others") else ""
        return [(tip, "aqua")] if tip else ()

    def _offer_keys(self, filling: PhaseWidget) -> None:
        """Enable the keys that apply now.

        The set does not depend on whose turn it is, so that the key bar's buttons do not shift
        during play.
        """
        model = self.model
        update = model.update
        to_copy = self._text_to_copy()
        if (allowed_for := (filling, to_copy, grounds_of(model))) != self._allowed_for:
            self._allowed_for = allowed_for
            self._allowed = allowed_at(model, can_copy=bool(to_copy))
            if filling.WORDLESS and self.app.look.touch:
                self._allowed -= WORDY
            filling.allowed = self._allowed
            self.refresh_bindings()
        self.app.update_page_status(awake=model.phase != "result" and not update.paused)
        if self.is_active and self.app.surroundings.browser:
            copies = (keys.COPY.key, to_copy) if to_copy else None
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
