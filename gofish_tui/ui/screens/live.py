"""A game in play, as it is shown: follows a link, and keeps the widgets up with it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from textual.timer import Timer

from gofish_tui.engine import DRAW, WentOn
from gofish_tui.tables.errors import Refused
from gofish_tui.tables.link import Link, Update
from gofish_tui.words.reports import describe_table, seconds_left, welcome_back

from .. import overlays, prompts
from ..art.spans import Spans
from ..chat_box import ChatBox
from ..internals import now
from ..motion import FRAME_SECONDS
from ..playback import Playback
from ..prompts import Phase
from ..selection import Selection
from ..widgets.hand import HandState
from ..widgets.pond import PondState
from ..widgets.prompt import PromptState
from ..widgets.seats import SeatsState
from .felt import FeltScreen

_CONFETTI_SECONDS = 1.4


class LiveScreen(FeltScreen):
    def __init__(self, link: Link) -> None:
        super().__init__(Playback(link.latest))
        self.link = link
        self._told_at = now()
        self.selection = Selection()
        self.chat: ChatBox | None = None
        self.advice: Spans = ()
        if welcome := welcome_back(link.latest):
            self.advice = [(f"{welcome} The latest moves are listed above.", "good")]
        self._shown: tuple[Phase, tuple[int, int]] | None = None
        self.confetti_began: float | None = None
        self._ticker: Timer | None = None

    @property
    def update(self) -> Update:
        return self.playback.update

    @property
    def _counted_down(self) -> Update:
        """The update, with its clocks as they stand now."""
        update, passed = self.update, now() - self._told_at
        seats = tuple(
            seat
            if seat.seconds_left is None
            else replace(seat, seconds_left=seat.seconds_left - passed)
            for seat in update.seats
        )
        return replace(update, seats=seats)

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

    def on_mount(self) -> None:
        self.run_worker(self._listen())
        self.play_on()

    async def _listen(self) -> None:
        while not (await self.link.changed()).closed:
            self.catch_up()
        self.gofish.call_later(self.gofish.leave_table, self, self.link.latest.closed)

    def catch_up(self) -> None:
        latest = self.link.latest
        if latest is self.update or latest.closed:
            return
        new_deal = latest.deal != self.update.deal
        if new_deal:
            self.selection = Selection()
            if self.has_class("-memory"):
                self.call_later(self._keep_coach)
        if not self.is_active and (new_deal or prompts.own_clock(latest)):
            self.gofish.call_later(self.gofish.return_to, self)  # or it would go unseen
        self.playback.take(latest)
        self._told_at = now()
        self.play_on()

    def redraw(self) -> None:
        playback, update, phase = self.playback, self.update, self.phase
        if phase in ("cover", "result") and len(update.mine) > 1:
            playback.viewer = None
            self.remove_class("-memory")
        if self._shown != (phase, update.position):
            self._arrive(phase)
        self.set_class(phase in ("waiting", "cover", "result"), "-curtained")
        rejoin = self.session.rejoin_code if update.mine else None
        asides = (
            f"rejoin code {rejoin}" if rejoin else "",
            f"{update.watchers} watching" if update.watchers else "",
            *(self.progress if phase in ("pacing", "turn", "others") else ()),
        )
        self.banner.show((describe_table(update), *filter(None, asides)))
        status, action = self._show_phase(phase)
        if self.chat and (trouble := self._trouble):  # the chat field has the note's line
            status = ([*status[-1], (" ", "text"), *trouble],)
        decision = self._shown if phase in ("turn", "cover", "result") else None
        self.prompt.show(PromptState(status, self._note(phase), action, decision))
        self.key_bar.show(prompts.chat_keys() if self.chat else prompts.keys(phase, update))
        self._keep_ticking()

    def _arrive(self, phase: Phase) -> None:
        was, self._shown = self._shown, (phase, self.update.position)
        self.confetti_began = None
        won = phase == "result" and set(self.playback.whole.winners) & set(self.update.mine)
        if won and was and self.pace and self.gofish.allows_motion():
            self.confetti_began = now()
        rings = phase == "turn" and was and self.session.settings.bell
        if rings and not isinstance(self.playback.whole.history[-1], WentOn):
            self.app.bell()

    def _show_phase(self, phase: Phase) -> tuple[prompts.Status, str]:
        update = self.update
        if phase == "waiting":
            invitation = self.session.join_command(update.code or "")
            self.curtain.show(partial(overlays.waiting_room, update=update, invitation=invitation))
            return prompts.waiting(update), "enter"
        scene = self.playback.scene
        view = scene.view
        if phase == "cover" and view.turn is not None:
            self.curtain.show(partial(overlays.cover, scene=scene, seat=view.turn))
            return prompts.cover(scene.voice.names[view.turn]), "enter"
        if phase == "result":
            began = self.confetti_began
            fall = None if began is None else (now() - began) / _CONFETTI_SECONDS
            self.curtain.show(partial(overlays.result, scene=scene, update=update, confetti=fall))
            return prompts.result(update), "next_deal"
        deciding = phase == "turn"
        rank = self.selection.rank(view) if phase != "pacing" else None
        draws = deciding and self.selection.draws(view)
        target = self.selection.target(view) if deciding and not draws else None
        clocks = tuple(map(seconds_left, self._counted_down.seats))
        self.seats.show(SeatsState(scene, target, clocks))
        self.pond.show(PondState(view.stock, deciding and view.fault(DRAW) is None, draws))
        self.hand.show(HandState(scene, rank, clocks[scene.home]))
        self.show_felt()
        if draws:
            return prompts.draw(), "enter"
        if deciding:
            return prompts.your_turn(scene, rank, target), "enter"
        if phase == "pacing":
            return ([("Space skips ahead", "soft")], ()), ""
        return prompts.others(scene, self._counted_down), ""

    @property
    def _trouble(self) -> Spans:
        words = self.complaint or prompts.own_clock(self._counted_down)
        return [(words, "bad bold")] if words else ()

    def _note(self, phase: Phase) -> Spans:
        update, settings = self.update, self.session.settings
        if self.chat:
            return self.chat.spans(self.app.size.width)
        if note := self._trouble or self.advice:
            return note
        if update.warning:
            return [(f"Not saved. {update.warning}", "bad")]
        if phase == "turn":
            view = self.playback.whole
            if lesson := prompts.lesson(
                settings.lessons, view, self.selection.rank(view), update.coach
            ):
                return [(lesson, "aqua")]
        return ()

    def _keep_ticking(self) -> None:
        """Only while a clock runs or confetti falls."""
        began = self.confetti_began
        falling = began is not None and now() - began < _CONFETTI_SECONDS
        counting = any(seat.seconds_left is not None for seat in self.update.seats)
        if self._ticker is None and (falling or counting):
            self._ticker = self.set_timer(FRAME_SECONDS if falling else 1, self._tick)

    def _tick(self) -> None:
        self._ticker = None
        self.redraw()

    async def _keep_coach(self) -> None:
        """The memory panel stays open into a new deal, which the score log must know."""
        with suppress(Refused):
            await self.link.use_coach(self.playback.viewer or 0)
