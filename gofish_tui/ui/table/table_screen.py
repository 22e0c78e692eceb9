"""A game in play, as it is played: it turns keys and clicks into moves."""

from typing import TYPE_CHECKING

from textual import events
from textual.geometry import Offset

from gofish_tui.engine import DRAW, Ask, Move, Rank
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values import chat
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.link import Link
from gofish_tui.words.occasions import next_label

from ..art.canvas import Canvas
from ..messages import ChangeOfGameWanted, ReplayWanted, ReviewWanted, SettingsWanted
from ..terminal.input_queue import is_near
from . import keys
from .hand import rank_key
from .log_panel import paint_whole_chat
from .selection import Selection
from .table_view import TableView

# Fields and dialogs are imported when first wanted, so that a game starts sooner.
if TYPE_CHECKING:
    from .chat_field import ChatField

#: These leave the pacing alone.
_QUIET_KEYS = {"1", "s", "m", "p", "question_mark", "f1", "slash", "escape", "pageup", "pagedown"}
#: Clicks where a cover was lifted are the same click again, until they pause for this long.
_COVER_CLICK_SECONDS = 1.5


class TableScreen(TableView):
    BINDINGS = [*keys.PLAYING]

    def __init__(self, session: PlayerSession, link: Link) -> None:
        super().__init__(session, link)
        self._chat: ChatField | None = None
        self._draft = ""
        self._cover_click: tuple[Offset, float] | None = None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._chat:  # its field has the keys
            return action == "close_chat"
        phase, update = self.phase, self.update
        has_hand = phase in ("pacing", "turn", "others") and self.playback.viewer is not None
        between, seated = phase in ("waiting", "result"), bool(update.mine)
        match action:
            case "rank" | "along_hand" | "along_seats":
                return has_hand
            case "ask":
                return has_hand and parameters[0] in range(len(update.seats) - 1)
            case "draw":
                return has_hand and update.match.rules.ask_or_draw
            case "hint" | "memory":
                return has_hand and update.coach
            case "undo":
                return update.may_undo and not between
            case "start":
                return update.may_start
            case "lift_cover":
                return phase == "cover"
            case "play_on":
                may = seated or not update.people
                return phase == "result" and may and parameters == (next_label(update),)
            case "replay" | "review":
                return (
                    phase == "result"
                    and update.record is not None
                    and (seated or action == "replay")
                )
            case "ask_for_seat":
                return bool(update.code) and not (seated or update.waiting)
            case "chat":
                return update.chat is not None and bool(seated or update.waiting or update.chat)
            case "networks":
                return between and len(self.session.networks) > 1
            case "copy":
                return bool(self.shareable())
            case "invite":
                return (
                    between and update.is_opener and not update.occasion and self.session.has_lobby
                )
            case "change_game":
                return between and update.may_change
            case "settings":
                return between and len(update.mine) == 1 and (self.offers_name or bool(update.code))
            case "people":
                return bool(update.others)
        return True

    def before_input(self, event: events.Key | events.MouseDown) -> None:
        had_words = self.complaint or self.advice
        self.complaint, self.advice = "", ()
        if self.update.wants_key:
            self.run_worker(self.run_action("take_over"))
        quiet = self._chat or (isinstance(event, events.Key) and event.key in _QUIET_KEYS)
        if not quiet:
            self.confetti_began = None
            self.catch_up()
        if self.phase == "pacing" and not quiet and not self.app.input.doubled:
            self.playback.skip()
            self.play_on()
        elif had_words:
            self.redraw()

    def on_key(self, event: events.Key) -> None:
        """No binding wanted it. Say why, where the player may have expected one to."""
        if self._chat or not event.is_printable:
            return
        update = self.update
        if event.key == "slash":
            self._read_chat()
        elif event.key in ("h", "m") and update.mine and not update.coach:
            self.complain(
                f"The coach is off {'in the daily deal' if update.occasion else 'at this table'}"
            )
        elif event.key == "u" and update.mine:
            self.run_worker(self.run_action("take_back"))
        elif self.phase == "turn" and event.key == "d":
            self.complain("In this game you draw only after a miss")
        elif self.phase == "turn" and (held := self.playback.whole.held_ranks):
            self.complain(
                f"Press the key beneath a card: {' '.join(map(rank_key, held))}. Or ← → and Enter."
            )

    # Moves

    async def action_take_over(self) -> None:
        await self.link.mark_active()

    def action_skip(self) -> None:
        """Any key skips to the next decision. This one does nothing more."""

    def action_wait(self) -> None:
        """The 1 of a 10."""

    async def action_rank(self, rank: Rank) -> None:
        if self._repeats_cover_click():
            return
        view = self.playback.whole
        self.selection.wished_rank, self.selection.wishes_draw = rank, False
        if refusal := self.playback.scene.voice.rank_refusal(view, rank):
            self.selection.wished_rank = None
            raise Refused(refusal)
        if len(view.players) == 2:
            await self._play(Ask(view.opponents[0], rank))
        self.redraw()

    async def action_ask(self, order: int) -> None:
        view = self.playback.whole
        self.selection.wished_target = target = view.opponents[order]
        if (rank := self.selection.rank(view)) is None:
            raise Refused("Pick a rank that you hold first")
        await self._play(Ask(target, rank))

    def action_along_hand(self, step: int) -> None:
        self.selection.step_rank(self.playback.whole, step)
        self.redraw()

    def action_along_seats(self, step: int) -> None:
        self.selection.step_target(self.playback.whole, step)
        self.redraw()

    async def action_enter(self) -> None:
        """Also a click on the prompt, whatever the phase."""
        if self.phase == "waiting":
            await self.action_start()
        elif self.phase == "cover":
            await self.action_lift_cover()
        elif self.phase == "turn":
            view = self.playback.whole
            if self.selection.draws(view):
                await self._play(DRAW)
            elif (target := self.selection.target(view)) is not None:
                await self.action_ask(view.opponents.index(target))

    async def action_lift_cover(self) -> None:
        """Nothing is picked afterwards, so that however often it is repeated, it never plays."""
        if await self._is_meant():
            point = self.app.input.point
            self._cover_click = (point, self.app.input.time) if point is not None else None
            self.playback.viewer, self.selection = self.playback.whole.turn, Selection(None)
            self.redraw()

    async def action_draw(self) -> None:
        await self._play(DRAW)

    async def _play(self, move: Move) -> None:
        view, voice = self.playback.whole, self.playback.scene.voice
        if self.phase == "others" and view.turn is not None:
            raise Refused(f"Not yet: {voice.names[view.turn]} is to move")
        position = self.update.position
        if self.phase != "turn" or self._repeats_cover_click() or not await self._is_meant():
            return
        if fault := view.fault(move):
            raise Refused(voice.refusal(fault, move))
        self.selection.wishes_draw = False
        counter = self.lesson()[1]
        await self.link.play(position, move)
        self.catch_up()
        if counter:
            self.session.remember(**{counter: getattr(self.session.settings, counter) + 1})
            self.redraw()

    async def _is_meant(self) -> bool:
        """Not typed before this was shown, nor half of a double click, nor a key held down."""
        source = self.app.input
        return self.has_seen() and not source.doubled and not (self.pace and await source.is_held())

    def _repeats_cover_click(self) -> bool:
        source, last = self.app.input, self._cover_click
        near = last and source.point is not None and is_near(source.point, last[0])
        repeats = bool(last and near and source.time - last[1] < _COVER_CLICK_SECONDS)
        self._cover_click = (last[0], source.time) if last and repeats else None
        return repeats

    async def action_undo(self) -> None:
        if not (self.pace and await self.app.input.is_held()):
            await self.action_take_back()

    async def action_take_back(self) -> None:
        await self.link.undo()
        self.advice = [("Taken back. The score log will mark this game.", "aqua")]
        self.catch_up()
        self.redraw()

    # The coach

    async def action_hint(self) -> None:
        from gofish_tui.bots.coach import hint
        from gofish_tui.words.coaching import explain_hint

        if self.phase != "turn":
            raise Refused("A hint needs it to be your move")
        view = self.playback.whole
        await self.link.use_coach(view.seat or 0)
        advice = hint(view)
        self.selection.pick(advice.move)
        self.advice = [(explain_hint(advice, view, self.playback.scene.voice), "aqua")]
        self.redraw()

    async def action_memory(self) -> None:
        if not self.memory_open:
            await self.link.use_coach(self.playback.viewer or 0)
        self.memory_open = not self.memory_open
        self.redraw()

    # Chat

    async def action_chat(self) -> None:
        from .chat_field import ChatField

        if not (self.update.mine or self.update.waiting):
            self._read_chat()
        elif self._chat is None:
            self._chat = ChatField(self._draft)
            await self.mount(self._chat)
            self.set_focus(self._chat)
            self.redraw()

    def _read_chat(self) -> None:
        from .dialogs import Notice

        why = chat.NO_CHAT if self.update.chat is None else chat.WATCHERS_ARE_SILENT
        said = [f"{line.name}: “{line.text}”" for line in (self.update.chat or ())[-2:]]
        self.app.push_screen(Notice("Chat", [*said, f"{why}."]))

    def paint_still(self, canvas: Canvas) -> None:
        super().paint_still(canvas)
        if self._chat:
            paint_whole_chat(canvas, self.update.chat or ())
            canvas.spot(canvas.region, "close_chat")

    async def action_close_chat(self) -> None:
        await self.on_chat_field_closed()

    async def on_input_submitted(self, event: "ChatField.Submitted") -> None:
        try:
            if event.value.strip():
                await self.link.say(event.value)
        except Refused as refusal:
            self.complain(str(refusal))
        else:
            event.input.clear()
        await self.on_chat_field_closed()

    async def on_chat_field_closed(self) -> None:
        if field := self._chat:
            self._chat, self._draft = None, field.value
            self.set_focus(None)
            await field.remove()
            self.redraw()

    # Between deals

    async def action_start(self) -> None:
        if await self._is_meant():
            await self.link.start()
            self.catch_up()

    async def action_play_on(self, label: str) -> None:
        await self.action_next_deal()

    async def action_next_deal(self) -> None:
        # The key that skipped to the result must not also dismiss it.
        if await self._is_meant():
            if self.offers_name:
                self.session.remember(name_offered=True)
            await self.link.next_deal()
            self.catch_up()

    async def action_ask_for_seat(self) -> None:
        await self.link.ask_for_seat()

    def action_copy(self) -> None:
        if browser := self.app.surroundings.browser:
            browser.copy(self.shareable())
        else:
            self.app.copy_to_clipboard(self.shareable())
            self.advice = [("Copied, if your terminal allows it.", "good")]
            self.redraw()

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
        self.post_message(ChangeOfGameWanted(self.link))

    def action_settings(self) -> None:
        self.post_message(SettingsWanted())

    def action_replay(self) -> None:
        assert self.update.record
        self.post_message(ReplayWanted(self.update.record, next(iter(self.update.mine), None)))

    def action_review(self) -> None:
        assert self.update.record
        self.post_message(ReviewWanted(self.update.record, self.update.mine))

    def action_menu(self) -> None:
        from .dialogs import TableMenu

        scene = self.playback.scene if self.update.views else None
        self.app.push_screen(TableMenu(self.session, self.link, scene))
