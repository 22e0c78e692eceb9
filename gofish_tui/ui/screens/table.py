"""A game in play: shows what the link tells, and turns keys and clicks into moves."""

from functools import partial

from textual import events
from textual.timer import Timer

from gofish_tui.engine import DRAW, RANKS, Ask, Fault, Move, Rank, WentOn
from gofish_tui.tables.errors import Refused
from gofish_tui.tables.link import Link, Update
from gofish_tui.words.reports import describe_table, seconds_left

from .. import curtains, prompts
from ..aim import Aim
from ..art.spans import Spans
from ..chat_box import ChatBox
from ..internals import now
from ..motion import FRAME_SECONDS
from ..playback import Playback
from ..prompts import Phase
from ..widgets.hand import HandState, rank_key
from ..widgets.pond import PondState
from ..widgets.prompt import PromptState
from ..widgets.seats import SEAT_KEYS, SeatsState
from .base import bind
from .felt import FeltScreen

_MORE_KEYS = {"T": ",0", "*": ",asterisk"}
#: These leave the pacing alone. "1" is among them so that typing "10" is one key.
_QUIET_KEYS = {"1", "s", "m", "question_mark", "f1", "slash", "escape", "pageup", "pagedown"}
_CONFETTI_SECONDS = 1.4


class TableScreen(FeltScreen):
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

    def __init__(self, link: Link) -> None:
        super().__init__(Playback(link.latest))
        self.link = link
        self._aim = Aim()
        self._chat: ChatBox | None = None
        self._advice: Spans = ()
        if link.latest.missed and link.latest.mine:
            self._advice = [("Welcome back. The account shows what happened last.", "good")]
        self._shown: tuple[Phase, tuple[int, int]] | None = None
        self._confetti_began: float | None = None
        self._ticker: Timer | None = None

    @property
    def update(self) -> Update:
        return self.playback.update

    @property
    def phase(self) -> Phase:
        if not self.update.views:
            return "waiting"
        if self.playback.behind:
            return "pacing"
        turn = self.playback.whole.turn
        if turn is None:
            return "result"
        if turn not in self.update.mine:
            return "others"
        return "turn" if turn == self.playback.viewer else "cover"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        phase, update = self.phase, self.update
        has_hand = phase in ("pacing", "turn", "others") and self.playback.viewer is not None
        if action in ("rank", "ask", "along_hand", "along_seats", "draw", "hint", "memory"):
            return has_hand
        if action in ("next_deal", "replay", "review"):
            return phase == "result" and (action == "next_deal" or update.record is not None)
        return action not in ("chat", "phrase") or update.chat is not None

    def on_mount(self) -> None:
        self.run_worker(self._listen())
        self.play_on()

    async def _listen(self) -> None:
        while not (await self.link.changed()).closed:
            self._catch_up()
        self.gofish.call_later(self.gofish.leave_table, self, self.link.latest.closed)

    def _catch_up(self) -> None:
        if self.link.latest is not self.update and not self.link.latest.closed:
            if self.link.latest.deal != self.update.deal:
                self._aim = Aim()
                self.remove_class("-memory")  # or the new deal would be marked as coached
            if not self.is_active and prompts.own_clock(self.link.latest):
                self.gofish.call_later(self.gofish.return_to, self)  # or the warning goes unseen
            self.playback.take(self.link.latest)
            self.play_on()

    # Showing

    def redraw(self) -> None:
        playback, update, phase = self.playback, self.update, self.phase
        if phase in ("cover", "result") and len(update.mine) > 1:
            playback.viewer = None
            self.remove_class("-memory")
        if self._shown != (phase, update.position):
            self._arrive(phase)
        self.set_class(phase in ("waiting", "cover", "result"), "-curtained")
        rejoin = self.gofish.rejoin_code if update.mine else None
        asides = (
            f"rejoin code {rejoin}" if rejoin else "",
            f"{update.watchers} watching" if update.watchers else "",
            self.progress if update.views else "",
        )
        self.banner.show((describe_table(update), *filter(None, asides)))
        status, action = self._show_phase(phase)
        decision = self._shown if phase in ("turn", "cover", "result") else None
        self.prompt.show(PromptState(status, self._note(phase), action, decision))
        self.key_bar.show(prompts.chat_keys() if self._chat else prompts.keys(phase, update))
        self._keep_ticking()

    def _arrive(self, phase: Phase) -> None:
        was, self._shown = self._shown, (phase, self.update.position)
        self._confetti_began = None
        won = phase == "result" and set(self.playback.whole.winners) & set(self.update.mine)
        if won and was and self.pace and self.gofish.allows_motion():
            self._confetti_began = now()
        rings = phase == "turn" and was and self.visit.settings.bell
        if rings and not isinstance(self.playback.whole.history[-1], WentOn):
            self.app.bell()

    def _show_phase(self, phase: Phase) -> tuple[prompts.Status, str]:
        update = self.update
        if phase == "waiting":
            invitation = self.gofish.join_command(update.code)
            self.curtain.show(partial(curtains.waiting_room, update=update, invitation=invitation))
            return prompts.waiting(update), "enter"
        scene = self.playback.scene
        view = scene.view
        if phase == "cover" and view.turn is not None:
            self.curtain.show(partial(curtains.cover, scene=scene, seat=view.turn))
            return prompts.cover(scene.voice.names[view.turn]), "enter"
        if phase == "result":
            began = self._confetti_began
            fall = None if began is None else (now() - began) / _CONFETTI_SECONDS
            self.curtain.show(partial(curtains.result, scene=scene, update=update, confetti=fall))
            return prompts.result(update), "next_deal"
        deciding = phase == "turn"
        rank = self._aim.rank(view) if phase != "pacing" else None
        target = self._aim.target(view) if deciding else None
        clocks = tuple(map(seconds_left, update.seats))
        self.seats.show(SeatsState(scene, target, clocks))
        self.pond.show(PondState(view.stock, deciding and view.fault(DRAW) is None))
        self.hand.show(HandState(scene, rank, clocks[scene.home]))
        self.show_felt()
        if deciding:
            return prompts.your_turn(scene, rank, target), "enter"
        if phase == "pacing":
            return ([("Space skips ahead", "soft")], ()), ""
        return prompts.others(scene, update), ""

    def _note(self, phase: Phase) -> Spans:
        update, settings = self.update, self.visit.settings
        if trouble := self.complaint or prompts.own_clock(update):
            return [(trouble, "bad bold")]
        if self._chat:
            return self._chat.spans(self.app.size.width)
        if self._advice:
            return self._advice
        if update.warning:
            return [(f"Not saved. {update.warning}", "bad")]
        if phase == "turn":
            view = self.playback.whole
            if lesson := prompts.lesson(settings.lessons, view, self._aim.rank(view), update.coach):
                return [(lesson, "aqua")]
        return ()

    def _keep_ticking(self) -> None:
        """Only while a clock runs or confetti falls."""
        began = self._confetti_began
        falling = began is not None and now() - began < _CONFETTI_SECONDS
        counting = any(seat.deadline for seat in self.update.seats)
        if self._ticker is None and (falling or counting):
            self._ticker = self.set_timer(FRAME_SECONDS if falling else 1, self._tick)

    def _tick(self) -> None:
        self._ticker = None
        self.redraw()

    # Input

    async def take_input(self, event: events.Key | events.Paste) -> bool:
        key = event.key if isinstance(event, events.Key) else ""
        if key in ("ctrl+c", "ctrl+z"):
            return False
        if self._chat:
            return await self._type_chat(self._chat, event)
        if key not in _QUIET_KEYS:
            await self.action_nothing()
        return False

    async def action_nothing(self) -> None:
        """Any key or click wakes an idle seat, and skips to the next decision."""
        self._advice, self._confetti_began = (), None
        if prompts.own_clock(self.update):
            await self.link.stir()
            self._catch_up()
        if self.phase == "pacing":
            self.playback.skip()
            self.play_on()

    async def action_rank(self, rank: Rank) -> None:
        await self.action_nothing()
        view = self.playback.whole
        ask = Ask(view.opponents[0], rank)
        self._aim.wished_rank = rank
        if (fault := view.fault(ask)) in (Fault.NOT_HELD, Fault.DEAD_RANK):
            self._aim.wished_rank = None
            raise Refused(self.playback.scene.voice.refusal(fault, ask))
        if len(view.players) == 2:
            await self._play(ask)

    async def action_ask(self, order: int) -> None:
        view = self.playback.whole
        if order >= len(view.opponents):
            raise Refused(f"Nobody sits at {SEAT_KEYS[order]}")
        self._aim.wished_target = target = view.opponents[order]
        if (rank := self._aim.rank(view)) is None:
            raise Refused("Pick a rank that you hold first")
        await self._play(Ask(target, rank))

    def action_along_hand(self, step: int) -> None:
        self._aim.step_rank(self.playback.whole, step)

    def action_along_seats(self, step: int) -> None:
        self._aim.step_target(self.playback.whole, step)

    async def action_enter(self) -> None:
        if self.phase == "waiting":
            await self.link.start()
            self._catch_up()
        elif self.phase == "cover" and self._has_seen():
            self.playback.viewer, self._aim = self.playback.whole.turn, Aim()
        elif self.phase == "turn":
            view = self.playback.whole
            if (target := self._aim.target(view)) is not None:
                await self.action_ask(view.opponents.index(target))

    async def action_draw(self) -> None:
        await self.action_nothing()
        await self._play(DRAW)

    async def _play(self, move: Move) -> None:
        view, voice = self.playback.whole, self.playback.scene.voice
        if self.phase == "others" and view.turn is not None:
            raise Refused(f"Not yet: {voice.names[view.turn]} is to move")
        if self.phase != "turn" or not self._has_seen():
            return
        if fault := view.fault(move):
            raise Refused(voice.refusal(fault, move))
        await self.link.play(self.update.position, move)
        if (lessons := self.visit.settings.lessons) < prompts.LESSONS:
            self.visit.remember(lessons=lessons + 1)
        self._catch_up()

    def _has_seen(self) -> bool:
        """A key typed before a position reached the screen was not meant for it."""
        return not self.pace or self.prompt.was_seen_before(self.gofish.input_time)

    async def action_hint(self) -> None:
        from gofish_tui.bots.coach import hint
        from gofish_tui.words.coaching import explain_hint

        await self.action_nothing()
        if self.phase != "turn":
            raise Refused("A hint needs it to be your move")
        view = self.playback.whole
        await self._use_coach()
        advice = hint(view)
        self._aim.wished_rank = None
        if isinstance(advice.move, Ask):
            self._aim.wished_rank, self._aim.wished_target = advice.move.rank, advice.move.target
        self._advice = [(explain_hint(advice, view, self.playback.scene.voice), "aqua")]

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
        self._chat = None if self._chat else ChatBox()

    async def action_phrase(self, order: int) -> None:
        self._chat = None
        await self.link.say(ChatBox.phrase(order))

    async def _type_chat(self, chat: ChatBox, event: events.Key | events.Paste) -> bool:
        key = event.key if isinstance(event, events.Key) else ""
        if key == "enter" and chat.text.strip():
            await self.link.say(chat.text)
        if key in ("enter", "escape"):
            self._chat = None
        else:
            chat.take(event)
        return True

    async def action_next_deal(self) -> None:
        # The key that skipped to the result must not also dismiss it.
        if self._has_seen():
            await self.link.next_deal()
            self._catch_up()

    async def action_replay(self) -> None:
        assert self.update.record
        await self.gofish.show_replay([self.update.record], next(iter(self.update.mine), None))

    async def action_review(self) -> None:
        assert self.update.record
        await self.gofish.show_review(self.update.record, self.update.mine)

    async def action_menu(self) -> None:
        await self.gofish.show_menu(self)
