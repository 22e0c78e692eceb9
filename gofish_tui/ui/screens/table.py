"""A game in play, as it is played: turns keys and clicks into moves."""

from textual import events

from gofish_tui.engine import DRAW, RANKS, Ask, Move, Rank
from gofish_tui.tables.errors import Refused

from .. import prompts
from ..chat_box import ChatBox
from ..selection import Selection
from ..widgets.hand import rank_key
from ..widgets.seats import SEAT_KEYS
from .base import bind
from .live import LiveScreen

_MORE_KEYS = {"T": ",0", "*": ",asterisk"}
#: These leave the pacing alone. "1" is among them so that typing "10" is one key.
_QUIET_KEYS = {"1", "s", "m", "question_mark", "f1", "slash", "escape", "pageup", "pagedown"}


class TableScreen(LiveScreen):
    BINDINGS = [
        *(bind(rank_key(rank) + _MORE_KEYS.get(rank, ""), f"rank('{rank}')") for rank in RANKS),
        *(bind(key, f"ask({order})") for order, key in enumerate(SEAT_KEYS)),
        bind("left", "along_hand(-1)"),
        bind("right", "along_hand(1)"),
        bind("up,shift+tab", "along_seats(-1)"),
        bind("down,tab", "along_seats(1)"),
        bind("enter", "enter"),
        bind("d", "draw"),
        bind("h", "hint"),
        bind("m", "memory"),
        bind("slash", "chat"),
        bind("n", "next_deal"),
        bind("r", "replay"),
        bind("c", "review"),
        bind("pageup", "scroll(-3)"),
        bind("pagedown", "scroll(3)"),
        bind("escape", "menu"),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        phase, update = self.phase, self.update
        has_hand = phase in ("pacing", "turn", "others") and self.playback.viewer is not None
        if action in ("rank", "ask", "along_hand", "along_seats", "draw", "hint", "memory"):
            return has_hand
        if action in ("next_deal", "replay", "review"):
            return phase == "result" and (action == "next_deal" or update.record is not None)
        return action not in ("chat", "phrase") or update.chat is not None

    async def take_input(self, event: events.Key | events.Paste) -> bool:
        key = event.key if isinstance(event, events.Key) else ""
        if self.chat:
            return await self._type_chat(self.chat, event)
        if key not in _QUIET_KEYS:
            await self.action_skip()
        return False

    async def action_skip(self) -> None:
        """Any key or click skips to the next decision."""
        self.advice, self.confetti_began = (), None
        self.catch_up()
        if self.phase == "pacing":
            self.playback.skip()
            self.play_on()

    async def action_rank(self, rank: Rank) -> None:
        await self.action_skip()
        view = self.playback.whole
        self.selection.wished_rank, self.selection.wishes_draw = rank, False
        if refusal := self.playback.scene.voice.rank_refusal(view, rank):
            self.selection.wished_rank = None
            raise Refused(refusal)
        if len(view.players) == 2:
            await self._play(Ask(view.opponents[0], rank))

    async def action_ask(self, order: int) -> None:
        view = self.playback.whole
        if order >= len(view.opponents):
            raise Refused(f"Nobody sits at {SEAT_KEYS[order]}")
        self.selection.wished_target = target = view.opponents[order]
        if (rank := self.selection.rank(view)) is None:
            raise Refused("Pick a rank that you hold first")
        await self._play(Ask(target, rank))

    def action_along_hand(self, step: int) -> None:
        self.selection.step_rank(self.playback.whole, step)

    def action_along_seats(self, step: int) -> None:
        self.selection.step_target(self.playback.whole, step)

    async def action_enter(self) -> None:
        if self.phase == "waiting":
            await self.link.start()
            self.catch_up()
        elif self.phase == "cover" and self._has_seen():
            self.playback.viewer, self.selection = self.playback.whole.turn, Selection()
        elif self.phase == "turn":
            view = self.playback.whole
            if self.selection.draws(view):
                await self._play(DRAW)
            elif (target := self.selection.target(view)) is not None:
                await self.action_ask(view.opponents.index(target))

    async def action_draw(self) -> None:
        await self.action_skip()
        await self._play(DRAW)

    async def _play(self, move: Move) -> None:
        view, voice = self.playback.whole, self.playback.scene.voice
        if self.phase == "others" and view.turn is not None:
            raise Refused(f"Not yet: {voice.names[view.turn]} is to move")
        if self.phase != "turn" or not self._has_seen():
            return
        if fault := view.fault(move):
            raise Refused(voice.refusal(fault, move))
        self.selection.wishes_draw = False
        await self.link.play(self.update.position, move)
        if (lessons := self.session.settings.lessons) < prompts.LESSONS:
            self.session.remember(lessons=lessons + 1)
        self.catch_up()

    def _has_seen(self) -> bool:
        """A key typed before a position reached the screen was not meant for it."""
        return not self.pace or self.prompt.was_seen_before(self.gofish.input_time)

    async def action_hint(self) -> None:
        from gofish_tui.bots.coach import hint
        from gofish_tui.words.coaching import explain_hint

        await self.action_skip()
        if self.phase != "turn":
            raise Refused("A hint needs it to be your move")
        view = self.playback.whole
        await self._use_coach()
        advice = hint(view)
        self.selection.pick(advice.move)
        self.advice = [(explain_hint(advice, view, self.playback.scene.voice), "aqua")]

    async def action_memory(self) -> None:
        if not self.has_class("-memory"):
            await self._use_coach()
        self.toggle_class("-memory")

    async def _use_coach(self) -> None:
        assert self.playback.viewer is not None
        await self.link.use_coach(self.playback.viewer)

    def action_chat(self) -> None:
        if not self.update.mine:
            raise Refused("Watchers can read the chat, but not join in")
        self.chat = None if self.chat else ChatBox()

    async def action_phrase(self, order: int) -> None:
        self.chat = None
        await self.link.say(ChatBox.phrase(order))

    async def _type_chat(self, chat: ChatBox, event: events.Key | events.Paste) -> bool:
        key = event.key if isinstance(event, events.Key) else ""
        if key == "enter" and chat.text.strip():
            await self.link.say(chat.text)
        if key in ("enter", "escape"):
            self.chat = None
        else:
            chat.take(event)
        return True

    async def action_next_deal(self) -> None:
        # The key that skipped to the result must not also dismiss it.
        if self._has_seen():
            await self.link.next_deal()
            self.catch_up()

    async def action_replay(self) -> None:
        assert self.update.record
        await self.gofish.show_replay([self.update.record], next(iter(self.update.mine), None))

    async def action_review(self) -> None:
        assert self.update.record
        await self.gofish.show_review(self.update.record, self.update.mine)

    async def action_menu(self) -> None:
        await self.gofish.show_menu(self)
