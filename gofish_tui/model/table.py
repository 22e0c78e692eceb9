"""One player's table: the phase, whose hand is up, and everything that they can ask of it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from gofish_tui.engine import Ask, Move, Rank, View, WentOn
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.history import ResultSummary
from gofish_tui.tables.values.link import Link, Update
from gofish_tui.tables.values.setup import DEFAULT_NAME
from gofish_tui.words.occasions import daily_share
from gofish_tui.words.phrases import Voice
from gofish_tui.words.reports import shown_as_note
from gofish_tui.words.stakes import SEEDED, cost_of_help

from . import events
from .actions import NOT_DEALT, Action, Phase, why_not
from .board import Board, board_in_play
from .outcome import Outcome, outcome_of
from .selection import Selection, TouchSelection


class TableModel:
    """Call ``begin`` once, then ``catch_up`` when the link has news, and ``moves_shown`` when the
    player has been shown all that has happened. What is not allowed raises Refused."""

    def __init__(
        self,
        session: PlayerSession,
        link: Link,
        listener: Callable[[events.TableEvent], None],
        *,
        spoken: bool = False,
        touch: bool = False,
    ) -> None:
        """With ``touch``, nothing is picked for the player, and help that would cost something
        must be asked for twice."""
        self.session = session
        self.link = link
        self.update = link.latest
        #: Whose hand is up. None for a watcher, and while a shared keyboard changes hands.
        self.viewer: int | None = None
        self.selection = TouchSelection() if touch else Selection()
        self.memory_open = False
        self.summary = ResultSummary()
        self._tell = listener
        self._spoken = spoken
        self._touch = touch
        self.closed = self._pacing = self._moving = False
        #: The help that has been warned of, and at which position.
        self._warned: tuple[str, tuple[int, int]] | None = None

    # What there is to show

    @property
    def phase(self) -> Phase:
        if not self.update.views:
            return "waiting"
        if self._pacing:
            return "pacing"
        turn = self.update.views[None].turn
        if turn is None:
            return "result"
        if turn not in self.update.mine:
            return "others"
        return "turn" if turn == self.viewer else "cover"

    @property
    def view(self) -> View:
        if not self.update.views:
            raise Refused(NOT_DEALT)
        return self.update.views[self.viewer]

    @property
    def lasting_view(self) -> View:
        """For words that stay on the screen, where the next player could read a drawn card."""
        return self.update.views[None] if self.board.changes_hands else self.view

    @property
    def board(self) -> Board:
        return board_in_play(self.update, self.viewer)

    @property
    def voice(self) -> Voice:
        return self.board.voice(spoken=self._spoken)

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.update, self.summary, self.voice)

    @property
    def share_text(self) -> str:
        """A finished daily deal, to paste to friends."""
        update = self.update
        if not (self.summary.standing and self.phase == "result"):  # it holds the streak
            return ""
        return "\n".join(daily_share(update.views[None], update.occasion, self.summary.streak))

    @property
    def offers_name(self) -> bool:
        """Until the player has one, or has played on without."""
        settings = self.session.settings
        seats = self.update.seats
        nameless = [seats[seat].name for seat in self.update.mine] == [DEFAULT_NAME]
        return nameless and settings.name == DEFAULT_NAME and not settings.name_offered

    def asks_at_once(self, *, by_tap: bool) -> bool:
        """Whether choosing a card is the whole ask. A small child always taps a face too."""
        return len(self.update.seats) == 2 and not (by_tap and self.update.deck == "pictures")

    def why_not(self, action: Action) -> str:
        return why_not(action, self.update, self.phase, self.viewer)

    def may(self, action: Action) -> bool:
        return not self.why_not(action)

    def check(self, action: Action) -> None:
        if why := self.why_not(action):
            raise Refused(why)

    # Following the table

    def begin(self) -> None:
        self._follow(None)

    def catch_up(self) -> None:
        last = self.update
        latest = self.link.latest
        if latest.closed and not self.closed:
            self.closed = True
            self._tell(events.Closed(latest.closed))
        elif latest is not last and not latest.closed:
            self.update = latest
            self._follow(last)

    def moves_shown(self) -> None:
        if not self._pacing:
            return
        self._pacing = False
        if self.board.changes_hands:
            self.viewer = None
            self.memory_open = False
        view = self.view
        if view.turn is None:
            self._tell(events.DealEnded(won=bool({*view.winners} & {*self.update.mine})))
        elif view.turn == self.viewer:
            self._tell(events.TurnCame(again=isinstance(view.history[-1], WentOn)))
        elif view.turn in self.update.mine:
            self._tell(events.CoverLowered(view.turn))
        else:
            self._tell(events.TurnWent(view.turn))

    async def read_summary(self) -> None:
        """What the score log says of the deal that has ended. If it cannot be read, nothing."""
        deal = self.update.deal
        with suppress(Refused):
            summary = await self.session.result_summary()
            if self.update.deal == deal:
                self.summary = summary

    def _follow(self, last: Update | None) -> None:
        update = self.update
        dealt = bool(update.views) and (last is None or last.deal != update.deal)
        taken_back = last is not None and last.takebacks != update.takebacks
        if len(update.mine) == 1:
            self.viewer = update.mine[0]
        elif dealt or taken_back or not update.mine:
            self.viewer = None
        if dealt:
            self._start_deal()
        moved = last is not None and last.position != update.position
        if dealt or (moved and not taken_back):
            self._move_selection_on()
        self._pacing |= dealt or taken_back or moved
        self._tell(events.Updated(last, update))
        if dealt:
            self._tell(events.DealBegan())
        if last and update.notice != last.notice:
            self._tell(events.Announced(update.notice[1]))
        if last and _is_hurried(update) and not _is_hurried(last):
            self._tell(events.Hurried())
        if update.seeded and dealt:
            self._advise(SEEDED)
        if update.mine and not (last and last.mine):
            own = self.session.settings
            shown = self.session.shown_as
            is_taken = own.face_chosen and own.portrait in [seat.face for seat in update.seats]
            self._advise(shown_as_note((own.name, own.portrait if is_taken else shown[1]), shown))

    def _move_selection_on(self) -> None:
        """Before the move is told, so that the pick that is drawn is the one Enter would play."""
        if self._moving:
            self.selection.note_own_move()
            if self.update.deck == "pictures":
                self.selection = self._empty_selection()
        self.selection.avoid_last_ask(self.view)

    def _empty_selection(self) -> Selection:
        return TouchSelection() if self._touch else Selection(None)

    def _start_deal(self) -> None:
        # A small child picks for herself, so that no single click is an ask.
        picks_alone = self._touch or self.update.deck == "pictures"
        self.selection = self._empty_selection() if picks_alone else Selection()
        self.summary = ResultSummary()
        self.memory_open = False

    def _advise(self, text: str) -> None:
        if text:
            self._tell(events.Advised(text))

    # Moves

    def lift_cover(self) -> None:
        """Nothing is picked afterwards, so that however often it is repeated, it never plays."""
        self.check("lift_cover")
        self.viewer = self.view.turn
        self.selection = self._empty_selection()
        self._tell(events.CoverLifted())
        self._tell(events.TurnCame(again=False))

    def pick_rank(self, rank: Rank) -> None:
        self.check("pick")
        self.selection.pick_rank(self.view, rank, self.voice)

    def ask_from(self, target: int | None, rank: Rank | None) -> Ask | None:
        """The ask that these make, or None while a part is missing. Two players need no name."""
        opponents = self.view.opponents
        target = opponents[0] if target is None and len(opponents) == 1 else target
        return Ask(target, rank) if target is not None and rank else None

    async def play(self, move: Move, position: tuple[int, int] | None = None) -> None:
        """``position`` is the one that the player chose it at, if the table may have moved on."""
        self.check("move")
        view = self.view
        if fault := view.fault(move):
            raise Refused(self.voice.refusal(fault, move))
        self._moving = True
        try:
            await self.link.play(position or self.update.position, move)
            self.catch_up()
        finally:
            self._moving = False

    async def take_over(self) -> None:
        """Take the seat back, if a bot is covering it."""
        if self.link.latest.wants_key:
            await self.link.mark_active()
            self.catch_up()

    # Help

    async def hint(self) -> str:
        """Picks the suggested move, and returns the reason."""
        from gofish_tui.bots.coach import hint  # a game starts sooner without the coach
        from gofish_tui.words.coaching import explain_hint

        self.check("coach")
        self.check("move")
        view = self.view
        voice = self.voice
        await self._take_help("Hint", lambda: self.link.use_coach(view.seat or 0))
        advice = hint(view)
        self.selection.pick(advice.move)
        why = explain_hint(advice, view, voice)
        move = voice.move(advice.move)
        if self._spoken and advice.reason == "known":  # the only reason that names no move
            why = f"{move[0].upper()}{move[1:]}. {why}"
        return why

    async def open_memory(self) -> None:
        self.check("coach")
        await self._take_help("Memory", lambda: self.link.use_coach(self.viewer or 0))
        self.memory_open = True

    async def undo(self) -> None:
        self.check("undo")
        await self._take_help("Undo", self.link.undo)
        self._advise("The move is taken back.")

    async def _take_help(self, name: str, request: Callable[[], Awaitable[None]]) -> None:
        seat = self.update.mine[0] if self.viewer is None else self.viewer
        cost = cost_of_help(self.update, seat)
        warning = (name, self.update.position)
        if cost and self._touch and self._warned != warning:
            self._warned = warning
            raise Refused(f"{cost} Tap {name} again to go on.")
        await request()
        self.catch_up()
        if cost and not self._touch:
            self._tell(events.Charged(cost))

    # Between deals

    async def start(self) -> None:
        await self.link.start()
        self.catch_up()

    async def next_deal(self) -> None:
        self.check("next_deal")
        if self.offers_name:
            self.session.remember(name_offered=True)
        await self.link.next_deal()
        self.catch_up()


def _is_hurried(update: Update) -> bool:
    return any(update.seats[seat].presence == "idle" for seat in update.mine)
