"""The screen that replays a record on the game's own table, a move at a time."""

from collections.abc import Sequence
from typing import Any

from textual import events
from textual.geometry import Region
from textual.reactive import reactive, var

from gofish_tui.games import is_literature
from gofish_tui.model.board import Replay
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.words.rulebook import game_summary

from ..art.canvas import MIN_TAP_SIZE, Canvas
from ..art.names import clip_names
from ..art.spans import HIGHLIGHT_STYLE
from ..messages import (
    BackWanted,
    HelpWanted,
    OtherReplayWanted,
    PracticeWanted,
    Record,
    ReviewWanted,
    ScoresWanted,
)
from ..score_sheet import ScoreSheet
from .keys import HELP_BINDING, SCORES_BINDING, key
from .pacer import Tempo
from .playback import DURATION_FACTOR_BY_SPEED
from .playing_table import PlayingTable
from .prompt_line import Prompt, PromptLine
from .table_top_screen import TableTopScreen

_BEYOND_LAST_MOVE = 10**6


class Timeline(PromptLine):
    """A prompt that shows a clickable progress bar whenever it has no note to show."""

    #: The number of the move that is shown, and the total number of moves.
    position = reactive((0, 0), init=False)

    @property
    def is_clickable(self) -> bool:
        return True

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if self.note:
            return
        move, moves = self.position
        line = Region(2, canvas.height - 1, canvas.width - 4, 1)
        here = (line.width - 1) * move // max(1, moves)
        track = [("━" * here + "●", "aqua"), ("─" * (line.width - here - 1), "soft")]
        canvas.draw_spans(line.x, line.y, track)
        width, height = MIN_TAP_SIZE if canvas.look.touch else (1, 1)
        lefts = range(0, line.width - width + 1, width)
        for order, left in enumerate(lefts):
            spot = Region(line.x + left, line.bottom - height, width, height)
            canvas.add_click_area(spot, f"go({round(order * moves / (len(lefts) - 1))})")


class ReplayScreen(TableTopScreen):
    """Steps through a record. A subclass for each game supplies the table."""

    BINDINGS = [
        key("left", "step(-1)", "prev", tooltip="One move back or on.", key_display="←"),
        key("right", "step(1)", "next", key_display="→"),
        key("pageup,up", "step(-10)", tooltip="Ten moves.", key_display="PgUp PgDn"),
        key("pagedown,down", "step(10)"),
        key("home", "go(0)", tooltip="The deal, or the end.", key_display="Home End"),
        key("end", f"go({_BEYOND_LAST_MOVE})"),
        key("space", "autoplay", "run", tooltip="Run on, or stop."),
        key("v", "next_seat", "next player", tooltip="See it as the next seat did."),
        key("a", "all_hands", "all hands", tooltip="Turn all hands face up."),
        key(
            "right_square_bracket",
            "record(1)",
            "next record",
            tooltip="Another record in the file.",
            key_display="]",
        ),
        key("left_square_bracket", "record(-1)"),
        key("c", "review", "review", tooltip="The coach's review."),
        key("p", "play_on", "play on", tooltip="Play on from here yourself, as practice."),
        key("e", "export", "export", tooltip="Write it to a file, on your own machine."),
        key("m", "memory", "memory"),
        SCORES_BINDING,
        HELP_BINDING,
        key("escape", "back", "back"),
    ]

    #: A message that is shown beneath the prompt until the next key.
    news = var("", init=False)
    memory_open = var(False, init=False)

    def __init__(
        self,
        session: PlayerSession,
        records: Sequence[Record],
        seat: int | None,
        moment: tuple[int, str] | None = None,
        first: int = 0,
    ) -> None:
        """Open ``records[first]``.

        ``moment`` is a pair: the history index to start at, and a comment to show there. If it is
        None, the replay starts at the beginning.
        """
        super().__init__(session)
        self._records = records
        self._record_index = first
        self.pacer.paused = True
        at, news = moment or (0, "")
        self.set_reactive(ReplayScreen.news, news)
        self._open_record(seat or 0, at)

    def show_table(self) -> PlayingTable:
        """Make the game's table widget the main one, bring it up to date, and return it."""
        raise NotImplementedError

    def score_sheet(self) -> ScoreSheet | None:
        raise NotImplementedError

    def make_prompt_line(self) -> PromptLine:
        self._timeline = Timeline()
        return self._timeline

    def _open_record(self, seat: int, at: int) -> None:
        own = self.session.settings
        replay: Replay[Any] = Replay(
            self._records[self._record_index], seat, (own.name, own.portrait)
        )
        self.replay = replay
        self.playback.restart(replay.board, next((n for n in replay.stops if n >= at), None))

    def tempo(self) -> Tempo:
        pace, frame_rate = super().tempo()
        return Tempo(pace or DURATION_FACTOR_BY_SPEED["fast"], max(0, frame_rate))

    @property
    def _moves_shown(self) -> int:
        return self.replay.moves_before(self.playback.events_shown)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        may = {
            "export": bool(self.app.surroundings.export_record),
            "record": len(self._records) > 1,
        }
        return may.get(action, True)

    def before_input(self, event: events.Key | events.MouseDown) -> None:
        self.complaint = ""
        self.news = ""

    def watch_news(self) -> None:
        self.update_widgets()

    def watch_memory_open(self) -> None:
        self.update_widgets()

    def update_widgets(self) -> None:
        board = self.playback.board
        assert board
        table = self.show_table()
        table.memory_open = self.memory_open
        count = len(self._records)
        which = f" {self._record_index + 1} of {count:,}" if count > 1 else ""
        top_line = self.table_top.top_line
        top_line.heading = f"Replay{which} · {game_summary(board.view.rules, None, board.deck)}"
        top_line.right_hand_phrases = tuple(table.progress_phrases(self.table_size))

        moves = len(self.replay.stops) - 1
        where = (
            f" After move {self._moves_shown} of {moves} " if self._moves_shown else " The deal "
        )
        if board.view.over and self.playback.events_shown == len(board.view.history):
            where = f" Game over, after {moves} moves "
        sight = f"as {clip_names(board.names)[board.home]} saw it"
        sight = "all hands face up" if board.open_views else sight
        note = (self.complaint, "bad bold") if self.complaint else (self.news, "aqua")
        self._timeline.prompt = Prompt(
            [[(where, HIGHLIGHT_STYLE), (f"  {sight}", "text")], [(where, HIGHLIGHT_STYLE)]]
        )
        self._timeline.note = [note] if note[0] else ()
        self._timeline.position = (self._moves_shown, moves)

    def action_go(self, move: int) -> None:
        stops = self.replay.stops
        self.pacer.paused = True
        self.playback.skip(stops[max(0, min(move, len(stops) - 1))])
        self.pacer.resume()

    def action_step(self, moves: int) -> None:
        self.action_go(self._moves_shown + moves)

    def action_autoplay(self) -> None:
        if self.playback.is_behind and not self.pacer.paused:
            self.action_step(0)
            return
        if not self.playback.is_behind:
            self.action_go(0)
        self.pacer.paused = False
        self.pacer.resume()

    def action_next_seat(self) -> None:
        self.replay.switch_to_next_seat()
        self.playback.set_board(self.replay.board)
        self.update_widgets()

    def action_all_hands(self) -> None:
        self.replay.all_hands = not self.replay.all_hands
        self.playback.set_board(self.replay.board)
        self.update_widgets()

    def action_memory(self) -> None:
        self.memory_open = not self.memory_open

    def action_record(self, step: int) -> None:
        records = self._records
        number = (self._record_index + step) % len(records)
        if is_literature(records[number]) != is_literature(records[self._record_index]):
            self.post_message(OtherReplayWanted(records, number))
            return
        self._record_index = number
        self._open_record(0, 0)
        self.action_go(0)

    def action_go_to(self, place: str) -> None:
        board = self.replay.board
        if place == "help":
            self.post_message(HelpWanted(board.view.rules, None, board.deck))
        else:
            self.post_message(ScoresWanted(self.score_sheet()))

    async def action_export(self) -> None:
        self.news = await self.app.export(self._records[self._record_index])

    def action_play_on(self) -> None:
        self.post_message(PracticeWanted(self.replay.record, self._moves_shown, self.replay.seat))

    def action_review(self) -> None:
        self.post_message(ReviewWanted(self._records[self._record_index], [self.replay.seat]))

    def action_back(self) -> None:
        self.post_message(BackWanted())
