"""Pacing: how much of what has already happened is on screen. It never changes a game."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from random import randrange
from typing import Literal, NamedTuple

from gofish_tui.engine import (
    Asked,
    Booked,
    Dealt,
    Drew,
    Event,
    PassedOver,
    Showed,
    View,
    is_decision,
)
from gofish_tui.model.board import Board
from gofish_tui.tables.values.faces import BOT_FACES
from gofish_tui.words.move_log import MoveLog

from ...art.names import NAME_CELLS, clip_names
from ...scene import Reaction, Scene
from .reactions import STING, Cast

#: Each speed's multiple of a beat's seconds.
PACES = {"instant": 0.0, "fast": 0.5, "normal": 1.0, "slow": 3.2}
_MOST_BEHIND = 5
#: Beats with nothing to read, which are left out when there is no motion.
_TRAVEL = ("deal", "draw")


class Beat(NamedTuple):
    #: In a ``splash`` the card is drawn too, so a miss takes one beat after its ask.
    kind: Literal["turn up", "deal", "ask", "give", "splash", "draw", "show", "book", "rest"]
    seconds: float
    #: How many events the table shows during it.
    shown: int
    event: Event | None = None


def _beats(board: Board, index: int) -> Iterator[Beat]:
    view = board.view
    in_pictures = board.deck == "pictures"
    event = view.history[index]
    match event:
        case Dealt():
            yield Beat("deal", 0.4, index, event)
        case Asked(seat, _, _, got):
            # Nobody needs time to read their own question, though a child needs it to hear hers.
            if seat != view.seat or in_pictures or not board.playing:
                yield Beat("ask", 0.48, index, event)
            if got:
                yield Beat("give", 0.45 if got >= STING else 0.3, index, event)
            elif not isinstance(view.history[index + 1], Drew) or view.rules.ask_or_draw:
                yield Beat("rest", 0.27, index + 1, event)
            else:
                yield Beat("splash", 0.42, index + 1, event)
        case Drew(seat, _, reason):
            if reason != "miss":
                yield Beat("draw", 0.25, index, event)
            # Time to see the card, unless it stays in view because nothing follows.
            follows = board.changes_hands or any(map(is_decision, view.history[index + 1 :]))
            if seat == view.seat and follows:
                yield Beat("rest", 0.5 if in_pictures else 0.2, index + 1)
        case Showed():
            yield Beat("show", 0.45, index + 1, event)
        case Booked():
            in_the_deal = not any(map(is_decision, view.history[:index]))
            yield Beat("book", 0.2 if in_the_deal else 0.42, index + 1, event)
        case PassedOver():
            yield Beat("rest", 0.2, index + 1)


class Playback:
    def __init__(self, chatter: Callable[[], bool]) -> None:
        """``chatter`` tells whether bots speak in their own voices."""
        self.board: Board | None = None
        self.beat: Beat | None = None
        self._chatter = chatter
        self._shuffle = randrange(64)
        self._coming: deque[Beat] = deque()
        self._next = 0
        self._scene: tuple[object, Scene] | None = None
        self._log: tuple[object, MoveLog] | None = None

    @property
    def shown(self) -> int:
        beat = self.beat or next(iter(self._coming), None)
        return beat.shown if beat else self._next

    @property
    def behind(self) -> bool:
        return bool(self.beat or self._coming) or self._next < len(self._history)

    @property
    def _history(self) -> tuple[Event, ...]:
        return self.board.view.history if self.board else ()

    def take(self, board: Board, missed: int = 0) -> None:
        """A new deal is shown from its start, or from after the events that were ``missed``."""
        old = self.board
        self.board = board
        self._scene = None
        if old is None or old.deal != board.deal:
            self.skip(missed)
            if board.draw and not missed:
                self._coming.append(Beat("turn up", 0.7, 0))
        elif old.takebacks != board.takebacks:
            self.skip()
        elif len(old.view.history) < len(board.view.history):
            # The players do not wait for a watcher, who would otherwise fall ever further behind.
            unseen = [at for at in old.view.decisions if at > self.shown]
            if len(unseen) > _MOST_BEHIND:
                self.skip(unseen[-1])

    def restart(self, board: Board, at: int | None) -> None:
        """Show another game, from that point in its history or else at its end."""
        self.board = board
        self._scene = None
        self._log = None
        self.skip(at)

    def step(self, motion: bool) -> Beat | None:
        """Go on to the next beat; None when the screen has caught up."""
        while self.board and not self._coming and self._next < len(self._history):
            beats = _beats(self.board, self._next)
            self._coming.extend(beat for beat in beats if motion or beat.kind not in _TRAVEL)
            self._next += 1
        self.beat = self._coming.popleft() if self._coming else None
        return self.beat

    def skip(self, to: int | None = None) -> None:
        self.beat = None
        self._coming.clear()
        self._next = len(self._history) if to is None else to

    @property
    def scene(self) -> Scene:
        assert self.board
        # The other beats only put something over the table, and can share a scene.
        beat = self.beat if self.beat and self.beat.kind in ("turn up", "ask", "give") else None
        key = self.shown, beat, self._chatter()
        if self._scene is None or self._scene[0] != key:
            self._scene = key, self._make_scene(self.board, beat)
        return self._scene[1]

    @property
    def cast(self) -> Cast:
        board = self.board
        assert board
        bots = [
            seat.face if self._chatter() and seat.level and seat.face in BOT_FACES else None
            for seat in board.seats
        ]
        return Cast(
            rules=board.view.rules,
            voice=board.voice(),
            bots=bots,
            shuffle=self._shuffle,
            deal=board.deal,
        )

    def _make_scene(self, board: Board, beat: Beat | None) -> Scene:
        view = board.view.at(self.shown)
        voice = board.voice()
        voice = replace(
            voice, names=clip_names(voice.names, NAME_CELLS if len(board.seats) < 4 else 11)
        )
        key = board.deal, board.takebacks, view.seat, voice
        if self._log is None or self._log[0] != key or self._log[1].told > len(view.history):
            self._log = key, MoveLog(view, voice, board.draw)
        move = beat.event if beat else next(filter(is_decision, reversed(view.history)), None)
        return Scene(
            view=view,
            voice=voice,
            home=board.home,
            playing=board.playing,
            seats=board.seats,
            match=board.match,
            past=board.past,
            entries=self._log[1].follow(view),
            reactions=_reactions(view, self.cast, beat),
            ask=move if isinstance(move, Asked) and not view.over else None,
            ask_stage=("asking" if beat.kind == "ask" else "giving") if beat else "done",
            drawn=dict(board.draw[-1]) if beat and beat.kind == "turn up" else {},
            open_hands={
                seat: other.at(self.shown).hand for seat, other in board.open_views.items()
            },
        )


def _reactions(view: View, cast: Cast, beat: Beat | None) -> dict[int, Reaction]:
    if beat and isinstance(beat.event, Asked):
        if beat.kind == "ask":
            return cast.asking(view.history, beat.event)
        return cast.after((*view.history, beat.event), view.stock)
    return cast.after(view.history, view.stock)
