"""A game in play. It passes keys and clicks to the model, and shows what the model tells it."""

import asyncio
from math import inf
from random import random

from textual import events, on
from textual.timer import Timer

from gofish_tui.engine import DRAW, Ask, Move
from gofish_tui.model import events as told
from gofish_tui.model.actions import Action
from gofish_tui.model.table import TableModel
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.link import Link
from gofish_tui.words.reports import describe_table, welcome_back

from .. import messages
from ..art.canvas import Canvas
from ..terminal.keyboard import now
from . import keys
from .chat_box import ChatBox
from .input_guard import InputGuard
from .lessons import next_lesson
from .motion.pacer import Tempo
from .offers import is_offered, text_to_copy
from .pieces.hand import Hand
from .pieces.pond import Pond
from .pieces.seat import Seat
from .pieces.table_top import Marks
from .table_painter import marks_of, paint_game
from .table_top_screen import TableTopScreen
from .timers import Timers
from .turn_alerts import TurnAlerts
from .ways_out import Place, go_to, needs_a_face

#: These leave the pacing alone.
_QUIET_KEYS = {"1", "s", "m", "p", "question_mark", "f1", "slash", "escape", "pageup", "pagedown"}
#: For keys that a player may expect to work, what the model would have to allow.
_EXPECTED: dict[str, Action] = {"h": "coach", "m": "coach", "u": "undo"}
#: With more watchers than this, each sees only where moves end, and they do not all draw at once.
_CROWD = 8
_SECONDS_FOR_EACH = 0.03
#: On a slow link, what follows the player's move is shown in this share of its usual time.
_CATCH_UP_PACE = 0.8


class TableScreen(TableTopScreen):
    BINDINGS = [*keys.PLAYING]

    def __init__(self, session: PlayerSession, link: Link) -> None:
        super().__init__(session)
        self.link = link
        self.model = TableModel(session, link, self._hear, touch=self.app.look.touch)
        self._guard = InputGuard(self.app)
        self._alerts = TurnAlerts(self.app, self.model)
        self.timed = Timers(self.model)
        #: A line beneath the prompt, until the next key.
        self._advice = ""
        if (welcome := welcome_back(link.latest)) and not link.latest.over:
            self._advice = f"{welcome} The latest moves are listed."
        self._chat = ChatBox(self, self.model)
        self._title = ""
        self._ticker: Timer | None = None
        self._offered: object = None
        self._catching_up_until = -inf

    # Following the model

    def on_mount(self) -> None:
        self.run_worker(self._listen())
        self.model.begin()
        if self.app.surroundings.browser and needs_a_face(self.model):
            self.call_later(self.action_go_to, "face")

    def on_unmount(self) -> None:
        self._alerts.clear()
        self.app.tell_page(pictures=False, awake=False)

    async def _listen(self) -> None:
        while not self.model.closed:
            latest = await self.link.changed()
            if not latest.mine and latest.watchers > _CROWD:
                await asyncio.sleep(random() * latest.watchers * _SECONDS_FOR_EACH)
            self.model.catch_up()

    def _hear(self, event: told.TableEvent) -> None:
        pace, frame_rate = self.tempo()
        self._alerts.hear(event)
        self.timed.hear(event, motion=pace > 0 and frame_rate > 0)
        match event:
            case told.Updated(_, update):
                self._title = describe_table(update)
                if update.views:
                    self.playback.take(self.model.board, update.missed)
                has_new_chat = self.timed.chat.take(update.chat or ())
                self.pacer.play_on()
                if has_new_chat:
                    self._show_new_chat()
            case told.DealBegan() | told.Hurried() if self.is_mounted and not self.is_active:
                self._guard.note_surprise()
                self.post_message(messages.TableCalls(self.link))  # or it would go unseen
            case told.Charged(text):
                self.own_notice = text
                self.redraw()
            case told.Announced(text):
                self.post_message(messages.TableSpoke(text))
            case told.Advised(text):
                self._advise(text)
            case told.CoverLowered() | told.CoverLifted():
                self.playback.take(self.model.board)
            case told.DealEnded():
                self.playback.take(self.model.board)
                self.run_worker(self._read_summary(), group="loading")
            case told.Closed(reason):
                self.post_message(messages.LeftTable(self.link, reason))

    def _show_new_chat(self) -> None:
        self.redraw()
        if not self.is_active or (self.table.hides_chat and not self._chat.is_open):
            self.post_message(messages.ChatUnseen(self.timed.chat.lines))

    async def _read_summary(self) -> None:
        await self.model.read_summary()
        self.refresh_bindings()
        self.redraw()

    def tempo(self) -> Tempo:
        update = self.model.update
        tempo = super().tempo()
        crowd = not update.mine and update.watchers > _CROWD
        if now() < self._catching_up_until:
            tempo = tempo._replace(pace=tempo.pace * _CATCH_UP_PACE)
        return tempo._replace(frame_rate=-1) if crowd else tempo

    def beat_began(self) -> None:
        if not self.playback.behind:
            self.model.moves_shown()
        self._alerts.sound(self.playback)
        self.redraw()

    # Showing it

    def redraw(self) -> None:
        model = self.model
        timers = self.timed
        timers.tap_hint.follow()
        if self.is_active and self.app.input.window_has_focus:
            timers.chat.note_seen()
        in_play = model.phase in ("pacing", "turn", "others") and self.playback.board
        marks = marks_of(model, timers, chat_open=self._chat.is_open) if in_play else Marks()
        self.table.show(self.playback.scene if in_play else None, marks)
        self._alerts.show()
        self.show_frame(self._guard.note_decision(model.phase, model.update))
        self._offer_keys()
        if self._ticker is None and (wait := timers.seconds_to_next_change):
            self._ticker = self.set_timer(wait, self._tick)

    def paint(self, canvas: Canvas) -> None:
        said = self.complaint, self._advice, self._chat.draft
        asides, top = paint_game(canvas, self.model, self.table, self.playback, self.timed, *said)
        is_over = self.model.phase == "result"
        title = f"Game over · {self._title}" if is_over else self._title
        self.paint_banner(canvas, title, asides, top, keep=is_over)

    def _advise(self, words: str) -> None:
        self._advice = words
        self.redraw()

    def _offer_keys(self) -> None:
        """The key bar is the same from move to move, so that its buttons stay where they are."""
        model = self.model
        update = self.model.update
        stage = model.viewer is None if self.table.scene else model.phase
        offered = stage, update.deal, update.refusals, bool(update.others), update.upcoming
        if offered != self._offered:
            self._offered = offered
            self.refresh_bindings()
        self.app.tell_page(awake=model.phase != "result" and not update.paused)
        if self.is_active and self.app.surroundings.browser:
            text = text_to_copy(model, self.app.surroundings)
            copies = (keys.COPY.key, text) if text else None
            self.app.tell_page(copies=copies, pictures=update.deck == "pictures")

    def _tick(self) -> None:
        self._ticker = None
        self.redraw()

    # Input

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._chat.is_open:  # its field has the keys
            return action in ("say", "close_chat")
        detail = next(iter(parameters), None)
        action = str(detail) if action == "go_to" else action
        return is_offered(action, detail, self.model, self.app.surroundings)

    def before_input(self, event: events.Key | events.MouseDown) -> None:
        had_words = self.complaint or self._advice or self.own_notice
        self.complaint = self.own_notice = self._advice = ""
        if self.model.update.wants_key:
            self.run_worker(self.run_action("take_over"))
        quiet = self._chat.is_open or (isinstance(event, events.Key) and event.key in _QUIET_KEYS)
        if not quiet:
            self.timed.stop_confetti()
            self.model.catch_up()
        if self.model.phase == "pacing" and not quiet and not self.app.input.doubled:
            self._guard.note_dismissal()
            self.pacer.skip()
        elif had_words:
            self.redraw()

    def came_back(self) -> None:
        self._guard.note_dismissal()

    def on_key(self, event: events.Key) -> None:
        """No binding wanted it. Say why, where the player may have expected one to."""
        model = self.model
        if self._chat.is_open or not event.is_printable:
            return
        if event.key == "slash":
            self._chat.show_latest()
        elif event.key in _EXPECTED and model.update.mine:
            self.complain(model.why_not(_EXPECTED[event.key]))
        elif model.phase == "turn" and event.key == "d" and (fault := model.view.fault(DRAW)):
            self.complain(model.voice.refusal(fault, DRAW))
        elif model.phase == "turn" and (
            held := " ".join(map(keys.rank_key, model.view.held_ranks))
        ):
            self.complain(f"Press the key beneath a card: {held}. Or ← → and Enter.")

    # Moves

    @on(Hand.Chosen)
    async def _choose_rank(self, event: Hand.Chosen) -> None:
        if self.app.input.point and self._guard.repeats_dismissal():
            # The player thinks that this card is picked, so a face must not ask for another.
            self.model.selection.put_down()
            self.redraw()
            return
        position = self.model.update.position
        with self.complaining():
            self.model.pick_rank(event.rank)
            if self.model.asks_at_once(by_tap=self.app.input.point is not None):
                await self._play(Ask(self.model.view.opponents[0], event.rank))
        if self.model.update.position == position:  # a move has been drawn already
            self.redraw()

    @on(Hand.Stepped)
    def _step_along_hand(self, event: Hand.Stepped) -> None:
        self.model.selection.step_rank(self.model.view, event.step)
        self.redraw()

    @on(Seat.Chosen)
    async def _choose_seat(self, event: Seat.Chosen) -> None:
        await self.run_action(f"ask({event.order})")

    @on(Pond.Chosen)
    async def _choose_pond(self) -> None:
        await self.run_action("draw")

    def action_along_seats(self, step: int) -> None:
        self.model.selection.step_target(self.model.view, step)
        self.redraw()

    async def action_ask(self, order: int) -> None:
        view = self.model.view
        self.timed.tap_hint.hurry()  # in case no card is picked
        await self._play(self.model.selection.ask_of(view, view.opponents[order]))

    async def action_enter(self) -> None:
        if self.model.phase == "turn" and (move := self.model.selection.move(self.model.view)):
            await self._play(move)

    async def action_draw(self) -> None:
        await self._play(DRAW)

    async def action_lift_cover(self) -> None:
        if await self._is_meant():
            self._guard.note_dismissal()
            self.model.lift_cover()
            self.redraw()

    async def action_take_over(self) -> None:
        await self.model.take_over()

    def action_skip(self) -> None:
        """Any key skips to the next decision. This one does nothing more."""

    def action_wait(self) -> None:
        """The 1 of a 10."""

    async def _play(self, move: Move) -> None:
        model = self.model
        position = self.model.update.position
        if model.phase == "pacing" or (model.phase == "turn" and not await self._is_meant()):
            return
        lesson = next_lesson(model, self.app.look.touch)
        if lesson and model.may("move") and not model.view.fault(move):
            given = getattr(self.session.settings, lesson.counter)
            self.session.remember(**{lesson.counter: given + 1})
        # Showing moves at that pace for this long wins back what the link adds to a turn.
        lag = self.app.receipts.lag
        self._catching_up_until = now() + lag * _CATCH_UP_PACE / (1 - _CATCH_UP_PACE)
        await model.play(move, position)

    async def _is_meant(self) -> bool:
        return await self._guard.is_meant(paced=bool(self.tempo().pace))

    # Help

    async def action_hint(self) -> None:
        self._advise(await self.model.hint())

    async def action_memory(self) -> None:
        if self.model.memory_open:
            self.model.memory_open = False
        else:
            await self.model.open_memory()
        self.redraw()

    async def action_undo(self) -> None:
        if not (self.tempo().pace and await self.app.input.is_held()):
            await self.model.undo()

    # Chat

    async def action_chat(self) -> None:
        await self._chat.open()

    def on_input_changed(self) -> None:
        self._chat.note_typing()

    async def on_input_submitted(self) -> None:
        if (self._chat.draft or "").strip():
            with self.complaining():
                await self._chat.send()
        else:
            await self.action_close_chat()

    async def action_say(self, phrase: str) -> None:
        await self.link.say(phrase)

    async def action_close_chat(self) -> None:
        if self._chat.is_open:
            self._guard.note_dismissal()
            await self._chat.close()

    # Between deals

    async def action_start(self) -> None:
        if await self._is_meant():
            await self.model.start()

    async def action_play_on(self, label: str) -> None:
        await self.action_next_deal()

    async def action_next_deal(self) -> None:
        if await self._is_meant():
            await self.model.next_deal()

    async def action_ask_for_seat(self) -> None:
        await self.link.ask_for_seat()

    async def action_add_seat(self) -> None:
        await self.link.add_seat()

    def action_copy(self) -> None:
        self._advise(self.app.copy(text_to_copy(self.model, self.app.surroundings)))

    def action_go_to(self, place: Place) -> None:
        go_to(place, self, self.model, self.playback.scene if self.playback.board else None)
