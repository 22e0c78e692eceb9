"""A game in play, as it is shown: it follows a link, and keeps the picture up with it."""

import asyncio
from contextlib import suppress
from math import inf
from random import random

from textual.geometry import Region
from textual.timer import Timer

from gofish_tui.engine import DRAW, WentOn
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.link import Link, Update
from gofish_tui.tables.values.setup import DEFAULT_NAME
from gofish_tui.words.occasions import daily_board_lines, daily_share
from gofish_tui.words.reports import describe_table, rating_line, welcome_back

from ..art.canvas import Canvas
from ..art.spans import Spans
from ..messages import LeftTable, TableCalls, TableSpoke
from ..scene import Aftermath
from ..terminal.keyboard import now
from ..terminal.receipts import Shown
from . import prompts
from .keys import COPY
from .playback import Playback
from .prompts import Phase
from .selection import Selection
from .table_base import Aim, TableBase

#: For this long after the table takes the screen, keys are still meant for what it closed.
_SURPRISE_SECONDS = 1.5
_CONFETTI_SECONDS, _CONFETTI_FRAME = 1.2, 0.1
#: With more watchers than this, each sees only where moves end, and they do not all draw at once.
_CROWD, _SECONDS_FOR_EACH = 8, 0.03


class TableView(TableBase):
    def __init__(self, session: PlayerSession, link: Link) -> None:
        super().__init__(session, Playback(link.latest))
        self.link, self.selection = link, Selection()
        #: A line beneath the prompt, until the next key.
        self.advice: Spans = ()
        if (welcome := welcome_back(link.latest)) and not link.latest.over:
            self.advice = [(f"{welcome} The latest moves are listed.", "good")]
        self.aftermath = Aftermath()
        self.confetti_began: float | None = None
        #: The decision being put to the player, and the frame that first showed it.
        self._shown: tuple[Phase, tuple[int, int], int] | None = None
        self._frame: Shown | None = None
        #: The last decision that somebody else brought about. Keys cannot be typed ahead of it.
        self._awaited_frame: Shown | None = Shown(0, 0.0)
        #: When the table last took the screen from another.
        self._called_at = -inf
        self._keys_for: object = None
        self._heard_at = now()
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

    @property
    def clocks(self) -> tuple[int | None, ...]:
        passed = now() - self._heard_at
        return tuple(
            None if seat.seconds_left is None else max(0, round(seat.seconds_left - passed))
            for seat in self.update.seats
        )

    @property
    def offers_name(self) -> bool:
        """Until the player has one, or has played on without."""
        settings, seats = self.session.settings, self.update.seats
        nameless = [seats[seat].name for seat in self.update.mine] == [DEFAULT_NAME]
        return nameless and settings.name == DEFAULT_NAME and not settings.name_offered

    def has_seen(self) -> bool:
        """A key typed before a position reached the screen was not meant for it."""
        source = self.app.input
        if source.time - self._called_at < _SURPRISE_SECONDS:
            return False
        may_type_ahead = not self.pace and source.point is None
        frame = self._awaited_frame if may_type_ahead else self._frame
        return frame is not None and source.came_after(frame)

    def frame_rate(self) -> int:
        crowd = not self.update.mine and self.update.watchers > _CROWD
        return -1 if crowd else super().frame_rate()

    # Following the table

    def on_mount(self) -> None:
        self.run_worker(self._listen())
        self.play_on()

    async def _listen(self) -> None:
        while not (latest := await self.link.changed()).closed:
            if not latest.mine and latest.watchers > _CROWD:
                await asyncio.sleep(random() * latest.watchers * _SECONDS_FOR_EACH)
            self.catch_up()
        self.post_message(LeftTable(self.link, latest.closed))

    def catch_up(self) -> None:
        old, latest = self.update, self.link.latest
        if latest is old or latest.closed:
            return
        self._heard_at = now()
        self.playback.take(latest)
        if latest.deal != old.deal:
            self.selection, self.aftermath = Selection(), Aftermath()
            self.memory_open &= latest.coach and bool(latest.mine)
            if self.memory_open:
                self.call_later(self._keep_coach)
        if latest.notice != old.notice:
            self.post_message(TableSpoke(latest.notice[1]))
        hurried = any(latest.seats[seat].presence == "idle" for seat in latest.mine)
        was_hurried = any(old.seats[seat].presence == "idle" for seat in old.mine)
        if not self.is_active and (latest.deal != old.deal or (hurried and not was_hurried)):
            self._called_at = now()
            self.post_message(TableCalls(self.link))  # or it would go unseen
        self.play_on()

    async def _keep_coach(self) -> None:
        """The memory panel stays open into a new deal, which the score log must know."""
        with suppress(Refused):
            await self.link.use_coach(self.playback.viewer or 0)

    def redraw(self) -> None:
        update, phase = self.update, self.phase
        if phase in ("cover", "result") and len(update.mine) > 1:
            self.playback.viewer, self.memory_open = None, False
        decision = phase, update.position, update.takebacks
        arrived = decision != self._shown
        if arrived:
            self._arrive(phase)
            self._shown, self._frame = decision, None
        self._still = None
        self.show_frame(self._note_shown if arrived and phase not in ("pacing", "others") else None)
        self._refresh_keys()
        self._keep_ticking()

    def _note_shown(self) -> None:
        self._frame = self.app.receipts.ask()
        self._awaited_frame = self._awaited_frame or self._frame

    def _arrive(self, phase: Phase) -> None:
        update, was = self.update, self._shown
        self.confetti_began = None
        if was and was[0] in ("others", "waiting", "result") and update.people > len(update.mine):
            self._awaited_frame = None
        if phase == "result" and update.mine:
            self.run_worker(self._read_aftermath())
            won = set(self.playback.whole.winners) & set(update.mine)
            if won and was and self.pace and self.frame_rate() > 0:
                self.confetti_began = now()
        rings = phase == "turn" and was and self.session.settings.bell
        if rings and not isinstance(self.playback.whole.history[-1], WentOn):
            self.app.bell()

    async def _read_aftermath(self) -> None:
        session, update = self.session, self.update
        with suppress(Refused):
            standing = await session.score_log.standing(session.player, None)
            own = [update.seats[seat].name for seat in update.mine] == [standing.name]
            history = await session.score_log.ratings(session.player, 2)
            after = Aftermath(rating=rating_line(standing, history) if own and history else "")
            last = await session.score_log.past_deals(session.player, None, 1) if own else ()
            if any(seat.coached or seat.undid for deal in last for seat in deal.seats):
                after = Aftermath(rating="Not rated, since the coach or undo was used.")
            if update.occasion and update.occasion.day:
                attempts = await session.daily_board(update.occasion.day)
                board = daily_board_lines(attempts, session.player) if len(attempts) > 1 else []
                after = after._replace(streak=(await session.daily_standing()).streak, board=board)
            if self.update.deal == update.deal:
                self.aftermath = after
                self.redraw()

    def _refresh_keys(self) -> None:
        """The key bar is the same from move to move, so that its buttons stay where they are."""
        update, phase = self.update, self.phase
        stage = phase if phase in ("waiting", "cover", "result") else self.playback.viewer is None
        keys_for = (
            stage,
            bool(update.mine),
            update.is_opener,
            update.may_start,
            update.waiting,
            update.deal,
            bool(update.others),
            update.upcoming,
        )
        if keys_for != self._keys_for:
            self._keys_for = keys_for
            self.refresh_bindings()
        if self.is_active:
            text = self.shareable() if self.app.surroundings.browser else ""
            self.app.tell_page(
                title="Your turn · Go Fish" if phase == "turn" else "Go Fish",
                copies=(COPY.key, text) if text else None,
            )

    def shareable(self) -> str:
        """What can be copied now: the invitation, or a daily result."""
        update, session = self.update, self.session
        if self.phase not in ("waiting", "result"):
            return ""
        if update.occasion or not update.code:
            return "\n".join(daily_share(update, self.aftermath.streak))
        link, command = session.join_link(update.code), session.join_command(update.code)
        return link if self.app.surroundings.browser else f"{link}\n{command}".strip()

    def _keep_ticking(self) -> None:
        """Only while a clock runs or confetti falls."""
        if self.confetti_began is not None and now() - self.confetti_began > _CONFETTI_SECONDS:
            self.confetti_began = None
        falling = self.confetti_began is not None
        if self._ticker is None and (falling or any(self.clocks)):
            self._ticker = self.set_timer(_CONFETTI_FRAME if falling else 1, self._tick)

    def _tick(self) -> None:
        self._ticker = None
        self.redraw()

    # Drawing

    def paint_still(self, canvas: Canvas) -> None:
        update, phase = self.update, self.phase
        in_play = phase in ("pacing", "turn", "others")
        status, action, prompt = (self._paint_play if in_play else self._paint_overlay)(canvas)
        self.paint_prompt(canvas, prompt, status, self._note(phase), action)
        rejoin = self.session.rejoin_code if update.mine else None
        asides = (
            f"rejoin code {rejoin}" if rejoin else "",
            *(self.progress(canvas) if in_play else ()),
            f"{update.watchers} watching" if update.watchers else "",
        )
        clear_of_seats = self.layout_of(canvas).middle.y if in_play else 0
        self.paint_banner(
            canvas, describe_table(update), list(filter(None, asides)), clear_of_seats
        )

    def _paint_play(self, canvas: Canvas) -> tuple[prompts.Status, str, Region]:
        scene, phase, selection = self.playback.scene, self.phase, self.selection
        view, deciding, clocks = scene.view, phase == "turn", self.clocks
        rank = selection.rank(view) if phase != "pacing" else None
        draws = deciding and selection.draws(view)
        target = selection.target(view) if deciding and not draws else None
        may_draw = deciding and view.fault(DRAW) is None
        prompt = self.paint_table(canvas, Aim(rank, target, may_draw, draws, clocks)).prompt
        if draws or (deciding and not selection.can_ask(view)):
            touch = canvas.look.touch
            return prompts.draw(draws, touch), "" if touch else "enter", prompt
        if deciding:
            action = "" if canvas.look.touch else "enter"
            return prompts.your_turn(scene, rank, target, canvas.look.touch), action, prompt
        if phase == "pacing":
            skip = "A tap skips ahead" if canvas.look.touch else "Space skips ahead"
            return ([(skip, "soft")], ()), "", prompt
        return prompts.others(scene, self.update, clocks[view.turn or 0]), "", prompt

    def _paint_overlay(self, canvas: Canvas) -> tuple[prompts.Status, str, Region]:
        from .overlays import paint_overlay  # a game starts sooner without them

        began = self.confetti_began
        confetti = None if began is None else (now() - began) / _CONFETTI_SECONDS
        return paint_overlay(canvas, self.session, self.playback, self.aftermath, confetti)

    def _note(self, phase: Phase) -> Spans:
        update, touch = self.update, self.app.look.touch
        if trouble := self.complaint or prompts.own_clock(update, self.clocks, touch):
            return [(trouble, "bad bold")]
        if self.advice:
            return self.advice
        if update.warning:
            return [(f"Not saved. {update.warning}", "bad")]
        if update.waiting and phase != "result":
            return [("You are watching, and take a free seat between deals.", "aqua")]
        if phase == "result" and self.offers_name:
            how = "Tap “your name”" if touch else "Press o"
            return [(f"{how} to put your name to this result.", "aqua")]
        if phase == "turn" and (tip := self.lesson()[0]):
            return [(tip, "aqua")]
        return ()

    def lesson(self) -> tuple[str, str]:
        view = self.playback.whole
        rank = self.selection.rank(view)
        return prompts.lesson(
            self.session.settings, view, rank, self.update.coach, self.app.look.touch
        )
