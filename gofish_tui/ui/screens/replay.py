"""A record on the real table, a move at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

from gofish_tui.engine import Game, Match
from gofish_tui.tables.link import SeatStatus, Update
from gofish_tui.words.rulebook import summary

from ..art.spans import CHIP
from ..playback import PACES, Playback
from ..widgets.bars import BACK, QUIT, Key
from ..widgets.hand import HandState
from ..widgets.pond import PondState
from ..widgets.prompt import PromptState
from ..widgets.seats import SeatsState
from .base import bind
from .felt import FeltScreen

_FAR = 10**6


def _as_update(game: Game) -> Update:
    seats = range(len(game.players))
    return Update(
        position=(1, game.moves_made),
        seats=tuple(SeatStatus("", None, "here") for _ in seats),
        mine=(),
        views={seat: game.view(seat) for seat in (None, *seats)},
        match=Match(game.rules, len(seats)),
    )


class ReplayScreen(FeltScreen):
    BINDINGS = [
        bind("left", "step(-1)"),
        bind("right", "step(1)"),
        bind("pageup,up", "step(-10)"),
        bind("pagedown,down", "step(10)"),
        bind("home", "go(0)"),
        bind("end", f"go({_FAR})"),
        bind("space", "autoplay"),
        bind("v", "next_seat"),
        bind("a", "all_hands"),
        bind("m", "memory"),
        bind("c", "review"),
        bind("e", "export"),
        bind("left_square_bracket", "record(-1)"),
        bind("right_square_bracket", "record(1)"),
        bind("escape", "back"),
    ]

    def __init__(self, records: Sequence[Mapping[str, Any]], seat: int | None) -> None:
        super().__init__(Playback(_as_update(Game.from_record(records[0])), playing=False))
        self.playback.viewer = seat or 0
        self._records, self._record = records, 0
        self._autoplay = False
        self._notice = ""
        self.action_go(0)

    @property
    def pace(self) -> float:
        return super().pace or PACES["fast"]

    @property
    def _stops(self) -> list[int]:
        """The history's length before each move, and after the last."""
        whole = self.playback.whole
        return [*whole.decisions, len(whole.history)]

    @property
    def _move(self) -> int:
        return sum(stop < self.playback.shown for stop in self._stops[:-1])

    def show_moment(self, at: int, notice: str) -> None:
        """Go to just before the move that begins at ``at`` in the history."""
        self.action_go(sum(stop < at for stop in self._stops))
        self._notice = notice

    def before_input(self) -> None:
        super().before_input()
        self._notice = ""

    def play_on(self) -> None:
        if self._autoplay:
            super().play_on()
            self._autoplay = self.playback.behind
        self.redraw()

    def redraw(self) -> None:
        scene, moves = self.playback.scene, len(self._stops) - 1
        view, count = scene.view, len(self._records)
        which = f" {self._record + 1} of {count:,}" * (count > 1)
        self.banner.show((f"Replay{which} · {summary(view.rules)}", *self.progress))
        self.seats.show(SeatsState(scene))
        self.pond.show(PondState(view.stock))
        self.hand.show(HandState(scene))
        self.show_felt()
        where = f" After move {self._move} of {moves} " if self._move else " The deal "
        where = f" Game over, after {moves} moves " if view.over else where
        sight = (
            "all hands face up"
            if scene.open_hands
            else f"as {scene.voice.names[scene.home]} saw it"
        )
        status = [(where, CHIP), (f"  {sight}", "text")], [(where, CHIP)]
        note = (self.complaint, "bad bold") if self.complaint else (self._notice, "aqua")
        self.prompt.show(
            PromptState(status, [note] if note[0] else (), timeline=(self._move, moves))
        )
        self.key_bar.show(self._keys())

    def _keys(self) -> tuple[Key, ...]:
        return (
            Key("←", "prev", "step(-1)", 8),
            Key("→", "next", "step(1)", 8),
            Key("space", "stop" if self._autoplay else "play", "autoplay", 7),
            Key("v", "seat", "next_seat", 6),
            Key("a", "all", "all_hands", 6),
            Key("c", "review", "review", 5),
            *[Key("e", "export", "export", 4)] * bool(self.gofish.export),
            *[Key("]", "next record", "record(1)", 6)] * (len(self._records) > 1),
            Key("m", "memory", "memory", 3),
            Key("s", "scores", "scores", 3),
            BACK,
            QUIT,
        )

    def action_go(self, move: int) -> None:
        self._autoplay = False
        self.stop_pacing()
        stops = self._stops
        self.playback.skip(stops[max(0, min(move, len(stops) - 1))])

    def action_step(self, moves: int) -> None:
        self.action_go(self._move + moves)

    def action_autoplay(self) -> None:
        if self._autoplay:
            self.action_step(0)
            return
        if not self.playback.behind:
            self.action_go(0)
        self._autoplay = True
        self.play_on()

    def action_next_seat(self) -> None:
        self.playback.viewer = ((self.playback.viewer or 0) + 1) % len(self.playback.update.seats)

    def action_all_hands(self) -> None:
        views = self.playback.update.views
        everyone = {seat: view for seat, view in views.items() if seat is not None}
        self.playback.open_views = {} if self.playback.open_views else everyone

    def action_memory(self) -> None:
        self.toggle_class("-memory")

    def action_record(self, step: int) -> None:
        self._record = (self._record + step) % len(self._records)
        self.playback = Playback(
            _as_update(Game.from_record(self._records[self._record])), playing=False
        )
        self.playback.viewer = 0
        self.action_go(0)

    def action_export(self) -> None:
        if self.gofish.export:
            self._notice = f"Exported as {self.gofish.export(self._records[self._record])}"

    async def action_review(self) -> None:
        await self.gofish.show_review(self._records[self._record], [self.playback.viewer or 0])
