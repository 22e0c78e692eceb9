"""The screen for a game in play, which turns keys and widgets' messages into calls to the model."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from textual import events, on
from textual.binding import Binding, BindingType
from textual.message import Message

from gofish_tui.cardplay.interface import AnyMove
from gofish_tui.model.actions import Action
from gofish_tui.words.reports import seat_request_label

from ..score_sheet import ScoreSheet
from . import keys
from .cover import HandoverCover
from .keys import key
from .navigation import needs_a_face, open_screen
from .phase_widget import PhaseWidget
from .playing_table import PlayingTable
from .result import Result
from .table_display import TableDisplay
from .waiting_room import WaitingRoom

#: The keys that do not skip the animation. All other keys do.
_KEYS_THAT_DO_NOT_SKIP = {
    "1",
    "s",
    "m",
    "p",
    "question_mark",
    "f1",
    "slash",
    "escape",
    "pageup",
    "pagedown",
}
#: The action for each of these keys. If the action is unavailable, pressing the key tells the
#: player why.
_EXPLAINED_ACTION_BY_KEY: dict[str, Action] = {
    "h": "coach",
    "m": "coach",
    "u": "undo",
    "plus": "add_seat",
}


class TableScreen(TableDisplay):
    """Handles a player's input at a table. Each game's subclass handles its own moves."""

    #: For the help screen: this game's keys for making moves. The next two constants explain how to
    #: play by mouse and by touch.
    MOVE_KEYS: Sequence[BindingType] = ()
    MOUSE_HELP = ""
    TOUCH_HELP: Sequence[str] = ()

    #: The key bindings that are common to all phases of a game.
    BINDINGS = [
        *(
            key("plus", f"let_in('{answer}')", answer, tooltip=tooltip, key_display="+")
            for answer, tooltip in (
                ("add a seat", "Let in someone who is waiting, at a table that you opened."),
                ("deal again", ""),
                ("give the seat", ""),
            )
        ),
        key("full_stop", "go_on", "go on", key_display="."),
        key("full_stop", "pause", tooltip="Pause a private table, or go on.", key_display="."),
        key("l", "cover", "let a bot play", tooltip="Let a bot play for a friend who is away."),
        keys.go_to_binding(
            "w", "own_seat", "I was playing", "Ask for your seat back, on a new device."
        ),
        key("j", "ask_for_seat", "join", tooltip="As a watcher: take a seat when one is free."),
        key("slash", "chat", "chat", tooltip="Chat, among friends."),
        keys.SCORES_BINDING,
        keys.go_to_binding("p", "people", "people", "Mute someone, or remove them.", spare=True),
        keys.HELP_BINDING,
        # Not a priority binding, so that a widget can use Esc first to cancel something.
        Binding("escape", "go_to('menu')", "menu", tooltip="The menu, or back."),
    ]

    # Methods that each game's subclass implements

    def note_tip_used(self, move: AnyMove) -> None:
        """Record that the player has moved while a tip was shown, so the next tip appears."""

    def score_sheet(self) -> ScoreSheet | None:
        raise NotImplementedError

    def unused_key_message(self, key: str) -> str:
        """Return the message to show when a key that does nothing is pressed on the player's
        turn."""
        return ""

    # Handling keys and clicks

    def on_mount(self) -> None:
        if self.app.surroundings.browser and needs_a_face(self.model):
            self.call_later(self.action_go_to, "face")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.chat_box.is_open:  # While the chat is open, every other key goes to its text field.
            return action in ("say", "close_chat")
        if action == "let_in":
            return parameters[0] == seat_request_label(self.model.update)
        if action == "go_to":
            return parameters[0] in self._allowed
        return action in self._allowed or action == "take_over"

    def before_input(self, event: events.Key | events.MouseDown) -> None:
        self.complaint = ""
        self.advice = ""
        self.help_cost_warning = ""
        if self.model.update.is_covered_by_bot:
            self.run_worker(self.run_action("take_over"))
        if self.chat_box.is_open or (
            isinstance(event, events.Key) and event.key in _KEYS_THAT_DO_NOT_SKIP
        ):
            return
        if isinstance(result := self.table_top.phase_widget, Result):
            result.stop_confetti()
        self.model.apply_latest_update()
        if self.model.phase == "pacing" and not self.app.input.is_double_press:
            self.guard.note_dismissal()
            self.pacer.hurry()

    def handle_return_to_screen(self) -> None:
        self.guard.note_dismissal()

    def on_key(self, event: events.Key) -> None:
        """Explain why an unbound key did nothing, if the player may have expected it to work."""
        model = self.model
        if self.chat_box.is_open or not event.is_printable:
            return
        if event.key == "slash":
            self.chat_box.show_read_only_chat()
        elif event.key in _EXPLAINED_ACTION_BY_KEY and model.update.own_seats:
            self.complaint = model.why_not(_EXPLAINED_ACTION_BY_KEY[event.key])
        elif model.phase == "turn":
            self.complaint = self.unused_key_message(event.key)

    @contextmanager
    def handling_message(self, message: Message) -> Iterator[None]:
        """Wrap a handler for a widget's message: stop the message, and show any refusal.

        The table is redrawn only after the handler, so picking and playing a move take one frame,
        not two.
        """
        message.stop()
        with self.showing_refusals():
            yield
        if not self._is_pick_shown:
            self.update_widgets()

    async def is_input_deliberate(self) -> bool:
        return await self.guard.is_deliberate(paced=bool(self.tempo().pace))

    async def play(self, move: AnyMove) -> None:
        model = self.model
        position = model.update.position
        if model.phase == "pacing" or (
            model.phase == "turn" and not await self.is_input_deliberate()
        ):
            return
        if model.is_allowed("move") and not model.view.fault(move):
            self.note_tip_used(move)
        self.catch_up_after_lag()
        await model.play(move, position)

    # Handlers for the widgets' messages

    @on(WaitingRoom.StartWanted)
    async def _start_game(self, message: Message) -> None:
        with self.handling_message(message):
            if await self.is_input_deliberate():
                await self.model.start()

    @on(HandoverCover.Lifted)
    async def _lift_cover(self, message: Message) -> None:
        with self.handling_message(message):
            if await self.is_input_deliberate():
                self.guard.note_dismissal()
                self.model.lift_cover()

    @on(Result.NextDealWanted)
    async def _start_next_deal(self, message: Message) -> None:
        with self.handling_message(message):
            if await self.is_input_deliberate():
                await self.model.next_deal()

    @on(PlayingTable.HintWanted)
    async def _give_hint(self, message: Message) -> None:
        with self.handling_message(message):
            self.show_hint(await self.model.hint())

    @on(PlayingTable.MemoryWanted)
    async def _toggle_memory(self, message: Message) -> None:
        with self.handling_message(message):
            await self.model.toggle_memory()

    @on(PlayingTable.UndoWanted)
    @on(HandoverCover.UndoWanted)
    async def _undo(self, message: Message) -> None:
        with self.handling_message(message):
            if not (self.tempo().pace and await self.app.input.is_key_auto_repeat()):
                await self.model.undo()

    @on(PhaseWidget.CopyWanted)
    def _copy_text(self) -> None:
        self.advice = self.app.copy(self._text_to_copy())

    @on(PhaseWidget.ScreenWanted)
    def _open_wanted_screen(self, event: PhaseWidget.ScreenWanted) -> None:
        self.action_go_to(event.place)

    # Actions for this screen's key bindings

    def action_go_to(self, place: str) -> None:
        open_screen(place, self, self.model, self.score_sheet())

    async def action_take_over(self) -> None:
        await self.model.take_seat_back()

    async def action_ask_for_seat(self) -> None:
        await self.model.ask_for_seat()

    async def action_let_in(self, answer: str) -> None:
        await self.model.add_seat()

    async def action_pause(self) -> None:
        await self.model.toggle_pause()

    async def action_go_on(self) -> None:
        await self.model.toggle_pause()

    async def action_cover(self) -> None:
        await self.model.let_bots_play_for_absent()

    # Opening, sending and closing the chat

    async def action_chat(self) -> None:
        await self.chat_box.open()
        self.update_widgets()

    def on_input_changed(self) -> None:
        self._update_prompt()

    async def on_input_submitted(self) -> None:
        if self.chat_box.draft.strip():
            with self.showing_refusals():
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
