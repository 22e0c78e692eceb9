"""Pacing: how much of what has already happened is on screen. It never changes a game."""

from collections import deque
from collections.abc import Iterator, Mapping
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
    TurnBegan,
    View,
    is_decision,
)
from gofish_tui.tables.values.link import Update
from gofish_tui.words.move_log import MoveLog
from gofish_tui.words.phrases import Voice, shown_names

from ..art.names import clip_names
from ..art.portraits import face_of
from ..scene import Reaction, Scene
from .reactions import STING, Cast

#: Each speed's multiple of a beat's seconds.
PACES = {"instant": 0.0, "fast": 0.4, "normal": 1.0, "slow": 2.0}
_MOST_BEHIND = 5
#: Beats with nothing to read, which are left out when there is no motion.
_TRAVEL = ("deal", "give", "draw", "pass")


class Beat(NamedTuple):
    kind: Literal[
        "turn up", "deal", "ask", "give", "splash", "draw", "show", "book", "pass", "rest"
    ]
    seconds: float
    #: How many events the table shows during it.
    shown: int
    event: Event | None = None
    #: Which round of the draw for dealer.
    round: int = 0


def _beats(view: View, index: int) -> Iterator[Beat]:
    event = view.history[index]
    match event:
        case Dealt():
            yield Beat("deal", 0.6, index, event)
        case Asked(seat, _, _, got):
            # Nobody needs time to read their own question.
            yield Beat("ask", 0.2 if seat == view.seat else 0.7, index, event)
            if got >= STING:
                yield Beat("give", 0.55, index, event)
            elif got:
                yield Beat("give", 0.3, index, event)
                yield Beat("rest", 0.2, index + 1)
            else:
                yield Beat("rest" if view.rules.ask_or_draw else "splash", 0.45, index + 1, event)
        case Drew(seat):
            yield Beat("draw", 0.25, index, event)
            if seat == view.seat:
                yield Beat("rest", 0.35, index + 1)
        case Showed():
            yield Beat("show", 0.7, index + 1, event)
        case Booked():
            in_the_deal = not any(map(is_decision, view.history[:index]))
            yield Beat("book", 0.3 if in_the_deal else 0.65, index + 1, event)
        case PassedOver():
            yield Beat("rest", 0.3, index + 1)
        case TurnBegan(seat) if seat != view.seat and index + 1 < len(view.history):
            yield Beat("pass", 0.15, index + 1)


class Playback:
    def __init__(self, update: Update, *, playing: bool = True) -> None:
        self.update = update
        #: Whose hand is up. None for a watcher, and while a shared keyboard changes hands.
        self.viewer = update.mine[0] if len(update.mine) == 1 else None
        self.beat: Beat | None = None
        #: Other seats' views, to show their hands in a replay.
        self.open_views: Mapping[int, View] = {}
        #: Whether bots speak in their own voices.
        self.chatter = True
        self._playing, self._shuffle = playing, randrange(64)
        self._coming: deque[Beat] = deque()
        self._next = 0
        self._scene: tuple[object, Scene] | None = None
        self._log: tuple[object, MoveLog] | None = None
        self._begin_deal()

    @property
    def whole(self) -> View:
        return self.update.views[self.viewer]

    @property
    def shown(self) -> int:
        beat = self.beat or next(iter(self._coming), None)
        return beat.shown if beat else self._next

    @property
    def behind(self) -> bool:
        return bool(self.beat or self._coming) or self._next < len(self.whole.history)

    def take(self, update: Update) -> None:
        old = self.update
        if update.deal == old.deal and update.position > old.position:
            # The players do not wait for a watcher, who would otherwise fall ever further behind.
            unseen = [at for at in self.whole.decisions if at > self.shown]
            if len(unseen) > _MOST_BEHIND:
                self.skip(unseen[-1])
        self.update, self._scene = update, None
        if len(update.mine) == 1:
            self.viewer = update.mine[0]
        elif update.deal != old.deal or update.takebacks != old.takebacks or not update.mine:
            self.viewer = None
        if update.deal != old.deal:
            self._begin_deal()
        elif update.takebacks != old.takebacks:
            self.skip()

    def step(self, motion: bool) -> Beat | None:
        """Go on to the next beat; None when the screen has caught up."""
        while not self._coming and self._next < len(self.whole.history):
            beats = _beats(self.whole, self._next)
            self._coming.extend(beat for beat in beats if motion or beat.kind not in _TRAVEL)
            self._next += 1
        self.beat = self._coming.popleft() if self._coming else None
        return self.beat

    def skip(self, to: int | None = None) -> None:
        self.beat = None
        self._coming.clear()
        self._next = len(self.whole.history) if to is None else to

    @property
    def scene(self) -> Scene:
        # The other beats only put something over the table, and can share a scene.
        beat = self.beat if self.beat and self.beat.kind in ("turn up", "ask", "give") else None
        key = self.viewer, self.shown, beat, bool(self.open_views), self.chatter
        if self._scene is None or self._scene[0] != key:
            self._scene = key, self._make_scene()
        return self._scene[1]

    def _begin_deal(self) -> None:
        update = self.update
        self.skip(update.missed)
        if not update.missed:
            self._coming.extend(Beat("turn up", 1.1, 0, round=n) for n in range(len(update.draw)))

    def _make_scene(self) -> Scene:
        update, beat = self.update, self.beat
        names = clip_names(shown_names(self.whole.players))
        voice = Voice(names, self.viewer if self._playing else None)
        turning_up = beat is not None and beat.kind == "turn up"
        draw = update.draw[: beat.round + 1] if beat and turning_up else update.draw
        view, key = (
            self.whole.at(self.shown),
            (update.deal, update.takebacks, self.viewer, voice, draw),
        )
        if self._log is None or self._log[0] != key or self._log[1].told > len(view.history):
            self._log = key, MoveLog(view, voice, draw)
        entries = self._log[1].follow(view)
        seats = list(zip(view.players, update.seats, strict=True))
        faces = tuple(face_of(name, seat.level, seat.portrait) for name, seat in seats)
        voices = [
            face if self.chatter and seat.level and not seat.portrait else None
            for face, seat in zip(faces, update.seats, strict=True)
        ]
        scored = update.over and bool(update.scores)
        return Scene(
            view=view,
            voice=voice,
            home=next(seat for seat in (self.viewer, *update.mine, 0) if seat is not None),
            playing=self._playing and self.viewer is not None,
            seats=update.seats,
            faces=faces,
            match=update.match.before_last_deal() if scored else update.match,
            past=update.scores[:-1] if scored else update.scores,
            entries=entries,
            reactions=self._reactions(
                view, Cast(view.rules, names, voices, self._shuffle, update.deal)
            ),
            drawn=dict(draw[-1]) if turning_up else {},
            open_hands={seat: other.at(self.shown).hand for seat, other in self.open_views.items()},
        )

    def _reactions(self, view: View, cast: Cast) -> dict[int, Reaction]:
        beat = self.beat
        if beat and isinstance(beat.event, Asked) and beat.kind == "ask":
            return cast.asking(view.history, beat.event)
        if beat and beat.event and beat.kind == "give":
            return cast.after((*view.history, beat.event))
        return cast.after(view.history)
