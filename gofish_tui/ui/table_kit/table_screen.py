"""A game in play. It passes its widgets' messages to the model, and the model's state to them."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import inf
from random import random
from typing import Any

from textual import events, on
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.reactive import var
from textual.timer import Timer

from gofish_tui.cardplay.interface import AnyMove
from gofish_tui.cardplay.log import since_last_move
from gofish_tui.model import events as told
from gofish_tui.model.actions import Action
from gofish_tui.model.table import TableModel
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.link import Link
from gofish_tui.words.occasions import next_label
from gofish_tui.words.reports import describe_table, knock_answer, needs_cover, welcome_back

from .. import messages
from ..art.spans import Spans
from ..score_sheet import ScoreSheet
from ..terminal.keyboard import now
from ..widgets.base_app import Sound
from . import keys, prompts
from .between_deals import BetweenDeals
from .chat.box import ChatBox
from .cover import Cover, Handover
from .input_guard import InputGuard
from .keys import key
from .pacer import Tempo
from .phase_widget import PhaseWidget
from .playback import Beat
from .playing_table import PlayingTable, Talk
from .prompt_line import Prompt
from .result import Result
from .table_top_screen import TableTopScreen
from .timers import Timers
from .turn_alerts import TurnAlerts
from .waiting_room import Company, Invitation, WaitingRoom
from .ways_out import go_to, needs_a_face, open_places

#: These leave the pacing alone.
_QUIET_KEYS = {"1", "s", "m", "p", "question_mark", "f1", "slash", "escape", "pageup", "pagedown"}
#: For keys that a player may expect to work, what the model would have to allow.
_EXPECTED: dict[str, Action] = {"h": "coach", "m": "coach", "u": "undo", "plus": "add_seat"}
#: A phone has no button for these where the player cannot read. Some are in its menu.
_WORDY = {
    *("coach", "undo", "scores", "people", "help", "chat", "replay", "review", "copy"),
    *("invite", "networks", "change_game", "settings"),
}
#: With more watchers than this, each sees only where moves end, and they do not all draw at once.
_CROWD = 8
_SECONDS_FOR_EACH = 0.03
#: On a slow link, what follows the player's move is shown in this share of its usual time.
_CATCH_UP_PACE = 0.8


class TableScreen(TableTopScreen):
    """A subclass for each game supplies its model and its table, and makes its moves."""

    #: For the help: the keys of the game's hand and table, and how to use a mouse or a finger.
    MOVE_KEYS: Sequence[BindingType] = ()
    MOUSE_HELP = ""
    TOUCH_HELP: Sequence[str] = ()

    #: The keys that every phase has.
    BINDINGS = [
        *(
            key("plus", f"let_in('{answer}')", answer, use=use, shown_as="+")
            for answer, use in (
                ("add a seat", "Let in someone who is waiting, at a table that you opened."),
                ("deal again", ""),
                ("give the seat", ""),
            )
        ),
        key("full_stop", "go_on", "go on", shown_as="."),
        key("full_stop", "pause", use="Pause a private table, or go on.", shown_as="."),
        key("l", "cover", "let a bot play", use="Let a bot play for a friend who is away."),
        key("j", "ask_for_seat", "join", use="As a watcher: take a seat when one is free."),
        key("slash", "chat", "chat", use="Chat, among friends."),
        keys.SCORES,
        keys.go_to("p", "people", "people", "Mute someone, or remove them.", spare=True),
        keys.HELP,
        # Without priority, so that a widget with something to cancel has it first.
        Binding("escape", "go_to('menu')", "menu", tooltip="The menu, or back."),
    ]

    #: A line beneath the prompt, until the next key.
    advice = var("", init=False)
    #: What the help that has just been given costs, until the next key.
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
        self._ticker: Timer | None = None
        self._sounded: Beat | None = None
        self._allowed: frozenset[str] = frozenset()
        #: What ``_allowed`` was worked out from, and the moment that the complaint is about.
        self._allowed_for: object = None
        self._moment: object = None
        self._is_pick_shown = True
        self._catching_up_until = -inf
        if (welcome := welcome_back(link.latest)) and not link.latest.over:
            self.set_reactive(TableScreen.advice, f"{welcome} The latest moves are listed.")

    # What each game supplies

    def make_model(
        self, link: Link, listener: Callable[[told.TableEvent], None]
    ) -> TableModel[Any]:
        raise NotImplementedError

    def show_table(self) -> PlayingTable:
        """Fill the table top with the game's table, and give that its values."""
        raise NotImplementedError

    def show_result(self) -> Result:
        raise NotImplementedError

    def cover_kind(self) -> type[Cover]:
        return Cover

    def turn_prompt(self) -> Prompt:
        raise NotImplementedError

    def tip(self) -> str:
        """For a new player, while the deal is in play."""
        raise NotImplementedError

    def note_tip_used(self, move: AnyMove) -> None:
        """The player is about to make this move, with the tip on the screen."""

    def score_sheet(self) -> ScoreSheet | None:
        raise NotImplementedError

    def sound_of(self, beat: Beat) -> tuple[Sound | None, str]:
        """A sound, and words to say aloud."""
        raise NotImplementedError

    def explain_key(self, key: str) -> str:
        """Why a key that nothing wanted did nothing, on the player's turn."""
        return ""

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
            latest = await self.model.changed()
            if not latest.mine and latest.watchers > _CROWD:
                await asyncio.sleep(random() * latest.watchers * _SECONDS_FOR_EACH)
            self.model.catch_up()

    def _hear(self, event: told.TableEvent) -> None:
        self._alerts.hear(event)
        match event:
            case told.Updated(_, update):
                self._title = describe_table(update)
                if update.views:
                    self.playback.take(self.model.board, update.missed)
                has_new_chat = self.timers.take(update)
                self.pacer.play_on()
                if has_new_chat:
                    self._show_new_chat()
            case told.DealBegan() | told.Hurried() if self.is_mounted and not self.is_active:
                self.guard.note_takeover()
                self.post_message(messages.TableCalls(self.model))  # or it would go unseen
            case told.Charged(text):
                self.charge = text
            case told.Announced(text):
                self.post_message(messages.TableSpoke(text))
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

    @contextmanager
    def handling(self, message: Message) -> Iterator[None]:
        """For a widget's message. A refusal becomes words. A new pick is shown only at the end,
        since one that is played at once needs no frame of its own."""
        message.stop()
        with self.complaining():
            yield
        if not self._is_pick_shown:
            self.update_widgets()

    def _show_new_chat(self) -> None:
        self.update_widgets()
        table = self.table_top.phase_widget
        has_no_room = isinstance(table, PlayingTable) and not table.chat_place(self.table_size)
        if not self.is_active or (has_no_room and not self.chat_box.is_open):
            self.post_message(messages.ChatUnseen(self.timers.chat.lines))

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
        self.update_widgets()  # it may be word of the tunnel

    def update_widgets(self) -> None:
        model = self.model
        if model.update.views and not self.playback.board:  # the model has not begun
            return
        if self.is_active and self.app.input.window_has_focus:
            self.timers.chat.note_seen()
        self._is_pick_shown = True
        self._drop_old_complaint()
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

    def _drop_old_complaint(self) -> None:
        update = self.model.update
        own_seats = [update.seats[seat].presence for seat in update.mine]
        moment = (update.position, self.model.phase, own_seats)
        if moment != self._moment:
            self._moment = moment
            self.complaint = ""

    def _show_phase(self) -> PhaseWidget:
        model = self.model
        chat = model.update.chat or ()
        between: BetweenDeals
        match model.phase:
            case "cover":
                return self._show_cover()
            case "waiting":
                between = self._show_waiting_room()
            case "result":
                between = self.show_result()
                between.next_label = next_label(model.update)
            case _:
                table = self.show_table()
                table.memory_open = model.memory_open
                table.talk = Talk(chat, () if self.chat_box.is_open else self.timers.chat.lines)
                return table
        between.chat = chat
        return between

    def _show_waiting_room(self) -> WaitingRoom:
        update = self.model.update
        code = update.code or ""
        room = self.fill_with(WaitingRoom)
        room.company = Company(update.seats, update.mine, update.match.rules.team_size > 1)
        room.invitation = Invitation(
            code=code,
            public=update.public,
            link=self.session.join_link(code),
            command=self.session.join_command(code),
            tunnel_is_up=self.session.tunnel_is_up,
        )
        return room

    def _show_cover(self) -> Cover:
        model = self.model
        seats = model.update.seats
        turn = model.view.turn or 0
        lines = model.log_lines(model.public_view)
        cover = self.fill_with(self.cover_kind())
        cover.handover = Handover(
            name=seats[turn].name,
            face=seats[turn].face,
            news=tuple(lines[since_last_move(lines, turn) :]),
            others=tuple(seats[seat].face for seat in model.update.mine if seat != turn),
        )
        return cover

    def _update_top_line(self, filling: PhaseWidget) -> None:
        update = self.model.update
        rejoin = self.session.rejoin_code
        tunnel_is_up = self.session.tunnel_is_up
        waiting = sum(person.role == "waiting" for person in update.others)
        asides = [
            "tunnel down" if tunnel_is_up is False else "",
            f"rejoin code {rejoin}" if rejoin and update.mine else "",
            *(filling.progress(self.table_size) if isinstance(filling, PlayingTable) else ()),
            f"{waiting} waiting" if waiting else "",
            f"{update.watchers} watching" if update.watchers else "",
            "tunnel up" if tunnel_is_up else "",
        ]
        line = self.table_top.top_line
        line.heading = f"Game over · {self._title}" if isinstance(filling, Result) else self._title
        line.asides = tuple(filter(None, asides))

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
        """The key bar is the same from move to move, so that its buttons stay where they are."""
        model = self.model
        update = model.update
        to_copy = self._text_to_copy()
        people = (bool(update.others), update.knock, update.paused_by, needs_cover(update))
        facts = (filling, model.viewer, update.deal, update.refusals, update.upcoming, to_copy)
        if (allowed_for := (facts, people, bool(update.chat))) != self._allowed_for:
            self._allowed_for = allowed_for
            self._allowed = self._work_out_allowed(filling, can_copy=bool(to_copy))
            filling.allowed = self._allowed
            self.refresh_bindings()
        self.app.tell_page(awake=model.phase != "result" and not update.paused)
        if self.is_active and self.app.surroundings.browser:
            copies = (keys.COPY.key, to_copy) if to_copy else None
            self.app.tell_page(copies=copies, pictures=update.deck == "pictures")

    def _work_out_allowed(self, filling: PhaseWidget, *, can_copy: bool) -> frozenset[str]:
        model = self.model
        update = model.update
        conditions = {
            "chat": model.may("say") or bool(update.chat),
            "copy": can_copy,
            "cover": needs_cover(update),
            "go_on": model.may("pause") and bool(update.paused_by),
            "invite": False,  # it is a place too, and that decides
            "next_deal": model.may("next_deal") and not update.waiting,
            "scroll": True,
            "skip": True,
        }
        allowed = {name for name in map(str, model.allowed) if name not in conditions}
        allowed |= {name for name, holds in conditions.items() if holds} | open_places(model)
        return frozenset(allowed - _WORDY if filling.WORDLESS and self.app.look.touch else allowed)

    def _text_to_copy(self) -> str:
        """The invitation, or a daily result."""
        model = self.model
        code = model.update.code
        if model.phase not in ("waiting", "result"):
            return ""
        if model.update.occasion or not code:
            return model.share_text
        link = self.session.join_link(code)
        command = self.session.join_command(code)
        return link if self.app.surroundings.browser else f"{link}\n{command}".strip()

    # Input

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.chat_box.is_open:  # its field has the keys
            return action in ("say", "close_chat")
        if action == "let_in":
            return parameters[0] == knock_answer(self.model.update)
        if action == "go_to":
            return parameters[0] in self._allowed
        return action in self._allowed or action == "take_over"

    def before_input(self, event: events.Key | events.MouseDown) -> None:
        self.complaint = ""
        self.advice = ""
        self.charge = ""
        if self.model.update.wants_key:
            self.run_worker(self.run_action("take_over"))
        if self.chat_box.is_open or (isinstance(event, events.Key) and event.key in _QUIET_KEYS):
            return
        if isinstance(result := self.table_top.phase_widget, Result):
            result.stop_confetti()
        self.model.catch_up()
        if self.model.phase == "pacing" and not self.app.input.doubled:
            self.guard.note_dismissal()
            self.pacer.skip()

    def came_back(self) -> None:
        self.guard.note_dismissal()

    def on_key(self, event: events.Key) -> None:
        """No binding wanted it. Say why, where the player may have expected one to."""
        model = self.model
        if self.chat_box.is_open or not event.is_printable:
            return
        if event.key == "slash":
            self.chat_box.show_latest()
        elif event.key in _EXPECTED and model.update.mine:
            self.complaint = model.why_not(_EXPECTED[event.key])
        elif model.phase == "turn":
            self.complaint = self.explain_key(event.key)

    async def is_meant(self) -> bool:
        return await self.guard.is_meant(paced=bool(self.tempo().pace))

    async def play(self, move: AnyMove) -> None:
        model = self.model
        position = model.update.position
        if model.phase == "pacing" or (model.phase == "turn" and not await self.is_meant()):
            return
        if model.may("move") and not model.view.fault(move):
            self.note_tip_used(move)
        # Showing moves at that pace for this long wins back what the link adds to a turn.
        lag = self.app.receipts.lag
        self._catching_up_until = now() + lag * _CATCH_UP_PACE / (1 - _CATCH_UP_PACE)
        await model.play(move, position)

    # The widgets' messages

    @on(WaitingRoom.Started)
    async def _start(self, message: Message) -> None:
        with self.handling(message):
            if await self.is_meant():
                await self.model.start()

    @on(Cover.Lifted)
    async def _lift_cover(self, message: Message) -> None:
        with self.handling(message):
            if await self.is_meant():
                self.guard.note_dismissal()
                self.model.lift_cover()

    @on(Result.PlayedOn)
    async def _play_on(self, message: Message) -> None:
        with self.handling(message):
            if await self.is_meant():
                await self.model.next_deal()

    @on(PlayingTable.HintWanted)
    async def _give_hint(self, message: Message) -> None:
        with self.handling(message):
            self.advice = await self.model.hint()

    @on(PlayingTable.MemoryWanted)
    async def _toggle_memory(self, message: Message) -> None:
        with self.handling(message):
            await self.model.toggle_memory()

    @on(PlayingTable.UndoWanted)
    @on(Cover.UndoWanted)
    async def _undo(self, message: Message) -> None:
        with self.handling(message):
            if not (self.tempo().pace and await self.app.input.is_held()):
                await self.model.undo()

    @on(PhaseWidget.CopyWanted)
    def _copy(self) -> None:
        self.advice = self.app.copy(self._text_to_copy())

    @on(PhaseWidget.PlaceWanted)
    def _go_to_place(self, event: PhaseWidget.PlaceWanted) -> None:
        self.action_go_to(event.place)

    # The screen's own keys

    def action_go_to(self, place: str) -> None:
        go_to(place, self, self.model, self.score_sheet())

    async def action_take_over(self) -> None:
        await self.model.take_over()

    async def action_ask_for_seat(self) -> None:
        await self.model.ask_for_seat()

    async def action_let_in(self, answer: str) -> None:
        await self.model.add_seat()

    async def action_pause(self) -> None:
        await self.model.toggle_pause()

    async def action_go_on(self) -> None:
        await self.model.toggle_pause()

    async def action_cover(self) -> None:
        await self.model.cover()

    # Chat

    async def action_chat(self) -> None:
        await self.chat_box.open()
        self.update_widgets()

    def on_input_changed(self) -> None:
        self._update_prompt()

    async def on_input_submitted(self) -> None:
        if self.chat_box.draft.strip():
            with self.complaining():
                await self.chat_box.send()
        else:
            await self.action_close_chat()

    async def action_say(self, phrase: str) -> None:
        await self.model.say(phrase)

    async def action_close_chat(self) -> None:
        if self.chat_box.is_open:
            self.guard.note_dismissal()
            self.focus_table()
            await self.chat_box.close()
            self.update_widgets()
