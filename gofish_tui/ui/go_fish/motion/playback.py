"""Turns Go Fish events into animation steps (beats), and builds the scene for each step."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf
from random import randrange

from gofish_tui.engine import Asked, Booked, Dealt, Drew, PassedOver, Showed, View, is_decision
from gofish_tui.model.board import Board
from gofish_tui.model.go_fish import voice_of
from gofish_tui.tables.values.faces import BOT_FACES
from gofish_tui.words.move_log import MoveLog

from ...art.names import MAX_NAME_CELLS, clip_names
from ...table_kit.playback import DEALER_DRAW_BEAT, Beat, Playback
from ...table_kit.speech import Reaction
from ..scene import Scene
from .effects import EFFECT_FRAMES
from .reactions import BIG_LOSS_CARDS, ReactionMaker

#: The most cells that a name may take in the log, at a table of four or more players.
_MAX_NAME_CELLS_AT_LARGE_TABLE = 11


class GoFishPlayback(Playback[View]):
    def __init__(self, chatter: Callable[[], bool]) -> None:
        """``chatter`` is a function that returns whether the "Bots talk" setting is on."""
        super().__init__()
        self._is_chatter_on = chatter
        self._seed = randrange(64)
        #: The cached scene and log, each stored with the inputs that it was built from.
        self._scene_cache: tuple[Board[View], object, Scene] | None = None
        self._log_cache: tuple[object, MoveLog] | None = None

    def beats(self, board: Board[View], index: int, *, motion: bool) -> Iterator[Beat]:
        """Yield the beats that show one event. Without ``motion``, skip dealing and drawing."""
        view = board.view
        in_pictures = board.deck == "pictures"
        event = view.history[index]
        match event:
            case Dealt() if motion:
                yield Beat("deal", 0.4, index, event, frames=inf)
            case Asked(seat, _, _, got):
                # Pause on a question so that it can be read. The player's own question needs no
                # pause, unless it is spoken aloud for a child.
                if seat != view.seat or in_pictures or not board.playing:
                    yield Beat("ask", 0.48, index, event)
                if got:
                    yield Beat(
                        "give", 0.45 if got >= BIG_LOSS_CARDS else 0.3, index, event, frames=inf
                    )
                elif not isinstance(view.history[index + 1], Drew) or view.rules.ask_or_draw:
                    yield Beat("rest", 0.27, index + 1, event)
                else:  # one beat shows both the miss and the draw that follows it
                    yield Beat("splash", 0.42, index + 1, event, frames=inf)
            case Drew(seat, _, reason):
                if reason != "miss" and motion:
                    yield Beat("draw", 0.25, index, event, frames=inf)
                # Pause so that the player can see the card they drew, before the next move is shown
                # or the keyboard passes to someone else.
                follows = board.passes_keyboard or any(map(is_decision, view.history[index + 1 :]))
                if seat == view.seat and follows:
                    yield Beat("rest", 0.5 if in_pictures else 0.2, index + 1)
            case Showed():
                yield Beat("show", 0.45, index + 1, event, frames=EFFECT_FRAMES)
            case Booked():
                in_the_deal = not any(map(is_decision, view.history[:index]))
                yield Beat(
                    "book", 0.2 if in_the_deal else 0.42, index + 1, event, frames=EFFECT_FRAMES
                )
            case PassedOver():
                yield Beat("rest", 0.2, index + 1)

    def restart(self, board: Board[View], at: int | None) -> None:
        self._log_cache = None
        super().restart(board, at)

    @property
    def scene(self) -> Scene:
        board = self.board
        assert board
        # Only these kinds of beat change the scene. The others just draw an animation over it.
        beat = (
            self.beat if self.beat and self.beat.kind in (DEALER_DRAW_BEAT, "ask", "give") else None
        )
        key = (self.events_shown, beat, self._is_chatter_on())
        if (
            self._scene_cache is None
            or self._scene_cache[0] is not board
            or self._scene_cache[1] != key
        ):
            self._scene_cache = (board, key, self._make_scene(board, beat))
        return self._scene_cache[2]

    @property
    def reaction_maker(self) -> ReactionMaker:
        board = self.board
        assert board
        chatter = self._is_chatter_on()
        bots = [
            seat.face if chatter and seat.level and seat.face in BOT_FACES else None
            for seat in board.seats
        ]
        return ReactionMaker(
            rules=board.view.rules,
            voice=voice_of(board),
            bot_name_by_seat=bots,
            seed=self._seed,
            deal=board.deal,
        )

    def _make_scene(self, board: Board[View], beat: Beat | None) -> Scene:
        view = board.view.at(self.events_shown)
        name_cells = MAX_NAME_CELLS if len(board.seats) < 4 else _MAX_NAME_CELLS_AT_LARGE_TABLE
        voice = replace(voice_of(board), names=clip_names(board.names, name_cells))
        key = (board.deal, board.takebacks, view.seat, voice)
        if (
            self._log_cache is None
            or self._log_cache[0] != key
            or self._log_cache[1].events_logged > len(view.history)
        ):
            self._log_cache = (key, MoveLog(view, voice, board.dealer_draw))
        move = beat.event if beat else next(filter(is_decision, reversed(view.history)), None)
        return Scene(
            view=view,
            voice=voice,
            home=board.home,
            viewer_is_playing=board.playing,
            seats=board.seats,
            match=board.match,
            log_lines=tuple(self._log_cache[1].catch_up(view)),
            reactions=_reactions_during_beat(view, self.reaction_maker, beat),
            ask=move if isinstance(move, Asked) and not view.over else None,
            ask_stage=("asking" if beat.kind == "ask" else "giving") if beat else "done",
            dealer_draw=dict(board.dealer_draw[-1])
            if beat and beat.kind == DEALER_DRAW_BEAT
            else {},
            open_hands={
                seat: other.at(self.events_shown).hand for seat, other in board.open_views.items()
            },
        )


def _reactions_during_beat(
    view: View, reaction_maker: ReactionMaker, beat: Beat | None
) -> dict[int, Reaction]:
    if beat and isinstance(beat.event, Asked):
        if beat.kind == "ask":
            return reaction_maker.react_to_ask(view.history, beat.event)
        return reaction_maker.react_to_latest_move((*view.history, beat.event), view.stock)
    return reaction_maker.react_to_latest_move(view.history, view.stock)
