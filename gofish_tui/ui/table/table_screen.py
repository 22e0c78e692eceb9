"""A game in play. It passes keys and clicks to the model, and shows what the model tells it."""

import asyncio
from random import random
from typing import TYPE_CHECKING

from textual import events, on
from textual.timer import Timer

from gofish_tui.engine import DRAW, Ask, Move
from gofish_tui.model import events as told
from gofish_tui.model.actions import Action
from gofish_tui.model.table import TableModel
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.link import Link
from gofish_tui.words.occasions import next_label
from gofish_tui.words.reports import describe_table, welcome_back

from .. import messages
from ..art.canvas import Canvas
from ..art.spans import Spans
from ..terminal.keyboard import now
from . import keys, prompts
from .input_guard import InputGuard
from .lessons import next_lesson
from .motion.pacer import Tempo
from .pieces.chat import paint_whole_chat
from .pieces.hand import Hand
from .pieces.pond import Pond
from .pieces.seat import Seat
from .pieces.table_top import Marks
from .table_painter import marks_of, paint_between
from .table_top_screen import TableTopScreen
from .tap_hint import TapHint
from .turn_alerts import TurnAlerts

# Fields and dialogs are imported when first wanted, so that a game starts sooner.
if TYPE_CHECKING:
    from .chat_field import ChatField

#: These leave the pacing alone.
_QUIET_KEYS = {"1", "s", "m", "p", "question_mark", "f1", "slash", "escape", "pageup", "pagedown"}
#: What the model must allow for each of these actions to be offered.
_NEEDS: dict[str, Action] = {
    **dict.fromkeys(("ask", "along_seats", "draw"), "pick"),
    **dict.fromkeys(("hint", "memory"), "coach"),
    **{name: name for name in ("undo", "start", "lift_cover", "replay", "review", "invite")},
    **{name: name for name in ("ask_for_seat", "add_seat", "next_deal")},
    "play_on": "next_deal",
    "change_game": "change_setup",
}
#: A phone has no button for these at a table with the picture deck. Some are in its menu.
_NOT_FOR_CHILDREN = {
    *("hint", "memory", "undo", "scores", "people", "help", "chat", "replay", "review"),
    *("copy", "invite", "networks", "change_game", "settings"),
}
#: For keys that a player may expect to work, what the model would have to allow.
_EXPECTED: dict[str, Action] = {"h": "coach", "m": "coach", "u": "undo"}
_CONFETTI_SECONDS, _CONFETTI_FRAME = 1.2, 0.1
#: With more watchers than this, each sees only where moves end, and they do not all draw at once.
_CROWD, _SECONDS_FOR_EACH = 8, 0.03


class TableScreen(TableTopScreen):
    BINDINGS = [*keys.PLAYING]

    def __init__(self, session: PlayerSession, link: Link) -> None:
        super().__init__(session)
        self.link = link
        self.model = TableModel(session, link, self._hear, warns_first=self.app.look.touch)
        self._guard, self._alerts = InputGuard(self.app), TurnAlerts(self.app, self.model)
        self._tap_hint = TapHint(self.model)
        #: A line beneath the prompt, until the next key.
        self._advice = ""
        if (welcome := welcome_back(link.latest)) and not link.latest.over:
            self._advice = f"{welcome} The latest moves are listed."
        self._chat: ChatField | None = None
        self._draft = ""
        self._heard_at, self._title = now(), ""
        self._confetti_began: float | None = None
        self._ticker: Timer | None = None
        self._offered: object = None

    # Following the model

    def on_mount(self) -> None:
        self.run_worker(self._listen())
        self.model.begin()
        update, settings = self.model.update, self.session.settings
        joining = update.mine and not (update.is_opener or settings.face_chosen)
        if joining and update.deck == "pictures" and self.app.surroundings.browser:
            self.call_later(self.action_face)

    def on_unmount(self) -> None:
        self._alerts.clear()
        self.app.tell_page(pictures=False)

    async def _listen(self) -> None:
        while not self.model.closed:
            latest = await self.link.changed()
            if not latest.mine and latest.watchers > _CROWD:
                await asyncio.sleep(random() * latest.watchers * _SECONDS_FOR_EACH)
            self.model.catch_up()

    def _hear(self, event: told.TableEvent) -> None:
        self._alerts.hear(event)
        match event:
            case told.Updated(_, update):
                self._heard_at, self._title = now(), describe_table(update)
                if update.views:
                    self.playback.take(self.model.board, update.missed)
                self.pacer.play_on()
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
            case told.DealEnded(won):
                self.playback.take(self.model.board)
                self.run_worker(self._read_summary())
                pace, frame_rate = self.tempo()
                self._confetti_began = now() if won and pace and frame_rate > 0 else None
            case told.Closed(reason):
                self.post_message(messages.LeftTable(self.link, reason))

    async def _read_summary(self) -> None:
        await self.model.read_summary()
        self.refresh_bindings()
        self.redraw()

    def tempo(self) -> Tempo:
        update, tempo = self.model.update, super().tempo()
        crowd = not update.mine and update.watchers > _CROWD
        return tempo._replace(frame_rate=-1) if crowd else tempo

    def beat_began(self) -> None:
        if not self.playback.behind:
            self.model.moves_shown()
        self._alerts.sound(self.playback)
        self.redraw()

    # Showing it

    @property
    def _clocks(self) -> tuple[int | None, ...]:
        passed = now() - self._heard_at
        return tuple(
            None if seat.seconds_left is None else max(0, round(seat.seconds_left - passed))
            for seat in self.model.update.seats
        )

    @property
    def _in_play(self) -> bool:
        return self.model.phase in ("pacing", "turn", "others")

    @property
    def _is_childs_phone(self) -> bool:
        return self.app.look.touch and self.model.update.deck == "pictures"

    def redraw(self) -> None:
        self._tap_hint.follow()
        if self._in_play and self.playback.board:
            marks = marks_of(self.model, self._clocks)._replace(finger=self._tap_hint.step)
            self.table.show(self.playback.scene, marks)
        else:
            self.table.show(None, Marks())
        self.show_frame(self._guard.note_decision(self.model.phase, self.model.update))
        self._offer_keys()
        self._keep_ticking()

    def paint(self, canvas: Canvas) -> None:
        model, clocks, touch = self.model, self._clocks, canvas.look.touch
        update, rejoin = model.update, self.session.rejoin_code if model.update.mine else None
        asides, title, top = [f"rejoin code {rejoin}" if rejoin else ""], self._title, 0
        if self.table.scene:
            layout = self.table.paint_table(canvas)
            asides += self.table.progress(canvas)
            space, top = layout.prompt, layout.middle.y
        else:
            began = self._confetti_began
            confetti = None if began is None else (now() - began) / _CONFETTI_SECONDS
            space = paint_between(canvas, model, self.playback, confetti)
            if model.phase == "result":
                title, top = f"Game over · {title}", space.y - 2
        note: Spans = prompts.standing_note(model, touch)
        if trouble := self.complaint or prompts.own_clock(update, clocks, touch):
            note = [(trouble, "bad bold")]
        elif self._advice:
            note = [(self._advice, "aqua")]
        prompts.paint_prompt(canvas, space, prompts.prompt_for(model, clocks, touch), note)
        asides.append(f"{update.watchers} watching" if update.watchers else "")
        self.paint_banner(
            canvas, title, list(filter(None, asides)), top, keep=model.phase == "result"
        )
        if self._chat:
            paint_whole_chat(canvas, update.chat or ())
            canvas.spot(canvas.region, "close_chat")

    def _advise(self, words: str) -> None:
        self._advice = words
        self.redraw()

    def _offer_keys(self) -> None:
        """The key bar is the same from move to move, so that its buttons stay where they are."""
        model, update = self.model, self.model.update
        stage = model.viewer is None if self._in_play else model.phase
        offered = stage, update.deal, update.refusals, bool(update.others), update.upcoming
        if offered != self._offered:
            self._offered = offered
            self.refresh_bindings()
        if self.is_active:
            text = self._shareable() if self.app.surroundings.browser else ""
            copies = (keys.COPY.key, text) if text else None
            self.app.tell_page(copies=copies, pictures=update.deck == "pictures")
        self._alerts.show()

    def _shareable(self) -> str:
        """What can be copied now: the invitation, or a daily result."""
        update, session = self.model.update, self.session
        if self.model.phase not in ("waiting", "result"):
            return ""
        if update.occasion or not update.code:
            return self.model.share_text
        link, command = session.join_link(update.code), session.join_command(update.code)
        return link if self.app.surroundings.browser else f"{link}\n{command}".strip()

    def _keep_ticking(self) -> None:
        """Only while a clock runs, confetti falls or a finger points."""
        if self._confetti_began is not None and now() - self._confetti_began > _CONFETTI_SECONDS:
            self._confetti_began = None
        waits = [
            _CONFETTI_FRAME if self._confetti_began is not None else None,
            1 if any(self._clocks) else None,
            self._tap_hint.seconds_to_next_step,
        ]
        if self._ticker is None and (wait := min(filter(None, waits), default=0)):
            self._ticker = self.set_timer(min(1, wait), self._tick)

    def _tick(self) -> None:
        self._ticker = None
        self.redraw()

    # Input

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._chat:  # its field has the keys
            return action == "close_chat"
        model, update = self.model, self.model.update
        if action in _NEEDS and not model.may(_NEEDS[action]):
            return False
        between = model.phase in ("waiting", "result")
        if self._is_childs_phone and action in _NOT_FOR_CHILDREN and model.phase != "waiting":
            return False
        match action:
            case "ask":
                return parameters[0] in range(len(update.seats) - 1)
            case "draw":
                return update.match.rules.ask_or_draw
            case "play_on":
                return parameters == (next_label(update),) and not update.waiting
            case "chat":
                return model.may("say") or bool(update.chat)
            case "networks":
                return between and len(self.session.networks) > 1
            case "copy":
                return bool(self._shareable())
            case "invite":
                return between and self.session.has_lobby
            case "settings":
                return (
                    between and len(update.mine) == 1 and (model.offers_name or bool(update.code))
                )
            case "today":
                return bool(
                    model.share_text and update.occasion and update.occasion.kind == "daily"
                )
            case "face":
                return bool(update.code and update.mine)
            case "people":
                return bool(update.others)
        return True

    def before_input(self, event: events.Key | events.MouseDown) -> None:
        had_words = self.complaint or self._advice or self.own_notice
        self.complaint = self.own_notice = self._advice = ""
        if self.model.update.wants_key:
            self.run_worker(self.run_action("take_over"))
        quiet = self._chat or (isinstance(event, events.Key) and event.key in _QUIET_KEYS)
        if not quiet:
            self._confetti_began = None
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
        if self._chat or not event.is_printable:
            return
        if event.key == "slash":
            self._read_chat()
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
            return
        with self.complaining():
            self.model.pick_rank(event.rank)
            if self.model.asks_at_once(by_tap=self.app.input.point is not None):
                await self._play(Ask(self.model.view.opponents[0], event.rank))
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
        self._tap_hint.hurry()  # in case no card is picked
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
        model, position = self.model, self.model.update.position
        if model.phase == "pacing" or (model.phase == "turn" and not await self._is_meant()):
            return
        lesson = next_lesson(model, self.app.look.touch)
        await model.play(move, position)
        if lesson:
            given = getattr(self.session.settings, lesson.counter)
            self.session.remember(**{lesson.counter: given + 1})
            self.redraw()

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
        from .chat_field import ChatField

        if not self.model.may("say"):
            self._read_chat()
        elif self._chat is None:
            self._chat = ChatField(self._draft)
            await self.mount(self._chat)
            self.set_focus(self._chat)
            self.redraw()

    def _read_chat(self) -> None:
        from .dialogs import Notice

        said = [f"{line.name}: “{line.text}”" for line in (self.model.update.chat or ())[-2:]]
        self.app.push_screen(Notice("Chat", [*said, f"{self.model.why_not('say')}."]))

    async def on_input_submitted(self, event: "ChatField.Submitted") -> None:
        with self.complaining():
            if event.value.strip():
                await self.link.say(event.value)
            event.input.clear()
        await self.action_close_chat()

    async def action_close_chat(self) -> None:
        if field := self._chat:
            self._chat, self._draft = None, field.value
            self._guard.note_dismissal()
            self.focus_hand()
            await field.remove()
            self.redraw()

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
        self._advise(self.app.copy(self._shareable()))

    def action_invite(self) -> None:
        from .dialogs import Invite

        self.app.push_screen(Invite(self.session))

    def action_networks(self) -> None:
        from .dialogs import Networks

        self.app.push_screen(Networks(self.session))

    def action_people(self) -> None:
        from .dialogs import People

        self.app.push_screen(People(self.link))

    def action_change_game(self) -> None:
        self.post_message(messages.ChangeOfGameWanted(self.link))

    def action_settings(self) -> None:
        self.post_message(messages.SettingsWanted())

    def action_face(self) -> None:
        from ..widgets.face_picker import FacePicker

        async def picked(face: str | None) -> None:
            with self.complaining():
                await self.session.choose_portrait(face or self.session.settings.portrait)

        taken = tuple(seat.face for seat in self.model.update.seats)
        self.app.push_screen(FacePicker(*self.session.shown_as, taken), picked)

    def action_today(self) -> None:
        self.post_message(messages.TodayWanted())

    def action_replay(self) -> None:
        update = self.model.update
        assert update.record
        self.post_message(messages.ReplayWanted(update.record, next(iter(update.mine), None)))

    def action_review(self) -> None:
        update = self.model.update
        assert update.record
        self.post_message(messages.ReviewWanted(update.record, update.mine))

    def action_help(self) -> None:
        update = self.model.update
        self.post_message(messages.HelpWanted(update.match.rules, update.match.target, update.deck))

    def action_menu(self) -> None:
        from .dialogs import TableMenu

        scene = self.playback.scene if self.playback.board else None
        self.app.push_screen(TableMenu(self.session, self.link, scene))
