"""A puzzle on the real table: follow a few moves, then mark every ask that is sure."""

import asyncio
from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from gofish_tui.bots.puzzles import Puzzle, make_puzzle, next_level
from gofish_tui.engine import Ask, Match, Rank, plural
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.link import SeatStatus, Update
from gofish_tui.words.phrases import Voice, listed
from gofish_tui.words.puzzles import LEVEL_NAMES, explain

from ..art.canvas import Canvas
from ..art.spans import CHIP, Spans
from ..messages import WentBack
from ..widgets.page import Page
from ..widgets.text import Reading, paragraphs
from . import keys
from .keys import key
from .playback import Playback
from .selection import Selection
from .table_base import Aim, TableBase


async def new_puzzle(session: PlayerSession, level: int = 0, seed: int | None = None) -> Puzzle:
    """Level 0 is the player's own. The search can take a third of a second."""
    return await asyncio.to_thread(make_puzzle, level or session.settings.puzzle_level, seed)


def _playback(puzzle: Puzzle) -> Playback:
    seat = puzzle.view.seat
    assert seat is not None
    names = tuple("You" if each == seat else name for each, name in enumerate(puzzle.view.players))
    view = replace(puzzle.view, players=names)
    seats = tuple(SeatStatus(name, None, "here") for name in view.players)
    match = Match(view.rules, len(seats))
    # Nothing here looks at the public view, so the solver's stands in for it.
    views = {None: view, seat: view}
    return Playback(Update((1, 0), seats, (seat,), views, match, missed=max(1, puzzle.start)))


class PuzzleScreen(TableBase):
    STUDY = True
    BINDINGS = [
        *keys.PICKING,
        key("enter", "check", "check", "Check the asks that you have marked."),
        key("space", "mark", "mark", "Mark the picked ask as sure, or unmark it."),
        key("r", "again", "watch again"),
        key("n", "next", "next puzzle"),
        key("s", "scores", "all moves"),
        *keys.SCROLL,
        key("escape", "back", "back"),
    ]

    def __init__(self, session: PlayerSession, puzzle: Puzzle, level: int = 0) -> None:
        """With a ``level``, the next puzzles keep to it rather than following the solver."""
        super().__init__(session, _playback(puzzle))
        self._puzzle, self._level = puzzle, level
        self._selection, self._marked, self._checked = Selection(), set[Ask](), False
        self._skipped = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "ask" or parameters[0] in range(len(self._puzzle.view.opponents))

    def before_input(self, event: events.Key | events.MouseDown) -> None:
        self.complaint, self._skipped = "", self.playback.behind
        self.playback.skip()
        self.play_on()

    def paint_still(self, canvas: Canvas) -> None:
        view, voice, solving = (
            self._puzzle.view,
            self.playback.scene.voice,
            not self.playback.behind,
        )
        rank, target = self._selection.rank(view), self._selection.target(view)
        aim = Aim(rank, target, marked=frozenset(ask.rank for ask in self._marked))
        prompt = self.paint_table(canvas, aim if solving else Aim()).prompt
        level = self._puzzle.level
        self.paint_banner(
            canvas, f"Puzzle · level {level}: {LEVEL_NAMES[level]}", self.progress(canvas)
        )
        task = (" Find every sure ask ", CHIP)
        how = "  Mark each: a card, then a player"
        check = "Then tap Check." if canvas.look.touch else "Enter checks."
        status: list[Spans] = [
            [task, (f"{how}. {check}", "text")],
            [task, (how, "text")],
            [task],
        ]
        marks = [
            f"{voice.names[a.target]} for {plural(a.rank)}" for a in sorted(self._marked, key=str)
        ]
        note = (f"Marked: {listed(marks)}", "gold") if marks else ("", "text")
        if canvas.look.touch and solving and not marks:
            note = "Tap a card, then a player. Then Check.", "aqua"
        note = (self.complaint, "bad bold") if self.complaint else note
        self.paint_prompt(
            canvas, prompt, status if solving else [[("Watch who asks for what", "soft")]], [note]
        )

    def action_rank(self, rank: Rank) -> None:
        refusal = self.playback.scene.voice.rank_refusal(self._puzzle.view, rank)
        self._selection.wished_rank = None if refusal else rank
        self.complaint = refusal
        self.redraw()

    def action_ask(self, order: int) -> None:
        view = self._puzzle.view
        if (rank := self._selection.rank(view)) is None:
            raise Refused("Pick a rank that you hold first")
        ask = Ask(view.opponents[order], rank)
        if fault := view.fault(ask):
            raise Refused(self.playback.scene.voice.refusal(fault, ask))
        if not self.app.input.doubled:
            self._selection.pick(ask)
            self._marked ^= {ask}
        self.redraw()

    def action_mark(self) -> None:
        view = self._puzzle.view
        if not self._skipped and (target := self._selection.target(view)) is not None:
            self.action_ask(view.opponents.index(target))

    def action_along_hand(self, step: int) -> None:
        self._selection.step_rank(self._puzzle.view, step)
        self.redraw()

    def action_along_seats(self, step: int) -> None:
        self._selection.step_target(self._puzzle.view, step)
        self.redraw()

    def action_again(self) -> None:
        self.playback.skip(max(1, self._puzzle.start))
        self.play_on()

    def action_check(self) -> None:
        if not self._marked:
            raise Refused("At least one ask is sure: pick a rank, then a player, to mark it")
        settings, solved = self.session.settings, self._marked == self._puzzle.answers
        if not (self._checked or self._level):
            level, run = next_level(settings.puzzle_level, settings.puzzle_run, solved)
            self.session.remember(puzzle_level=level, puzzle_run=run)
        self._checked = True
        moved = self.session.settings.puzzle_level != settings.puzzle_level and not self._level
        verdict = Verdict(
            self._puzzle, self._marked, self.session.settings.puzzle_level if moved else 0
        )
        self.app.push_screen(verdict, self._after_verdict)

    async def _after_verdict(self, wants_next: bool | None) -> None:
        if wants_next:
            await self.action_next()

    async def action_next(self) -> None:
        self._puzzle = await new_puzzle(self.session, self._level)
        self.playback = _playback(self._puzzle)
        self._selection, self._marked, self._checked = Selection(), set(), False
        self.refresh_bindings()
        self.play_on()

    def action_back(self) -> None:
        self.post_message(WentBack())


class Verdict(Page[bool]):
    BINDINGS = [
        Binding("n,enter", "next", "next puzzle"),
        Binding("escape", "back", "see the table"),
    ]
    HEADING = "Puzzle"
    MAX_WIDTH, TALL = 78, True

    def __init__(self, puzzle: Puzzle, marked: set[Ask], new_level: int) -> None:
        super().__init__()
        self._puzzle, self._marked, self._new_level = puzzle, marked, new_level

    def compose_panel(self) -> ComposeResult:
        yield Reading(self._lines, self.column - 1)

    def _lines(self, width: int) -> list[Spans]:
        puzzle, marked = self._puzzle, self._marked
        voice = Voice(puzzle.view.players, puzzle.view.seat)
        lines: list[Spans] = [[(" Solved! " if marked == puzzle.answers else " Not quite ", CHIP)]]
        for ask in sorted(
            marked | puzzle.answers, key=lambda ask: (ask in marked & puzzle.answers, str(ask))
        ):
            word = (
                "Not sure" if ask not in puzzle.answers else "Right" if ask in marked else "Missed"
            )
            title = (f"{word}: {voice.move(ask)}", "good bold" if word == "Right" else "bad bold")
            lines += [(), [title], *paragraphs([explain(puzzle, ask, voice)], width)]
        if self._new_level:
            news = f"Next comes level {self._new_level}: {LEVEL_NAMES[self._new_level]}."
            lines += [(), *paragraphs([news], width, "gold bold")]
        return lines

    async def action_next(self) -> None:
        if not await self.app.input.is_held():
            self.dismiss(True)
