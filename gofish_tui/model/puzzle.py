"""The state of a puzzle: the asks that the player has chosen, and the verdict on them."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from gofish_tui.bots.puzzles import Puzzle, make_puzzle, next_level
from gofish_tui.bots.puzzles.own_games import missed_puzzles
from gofish_tui.engine import GAMES, Ask, Rank, RecordError
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.words.puzzles import LEVEL_NAMES, explain_ask, proof_move_indexes

from .board import board_of_view
from .go_fish import voice_of
from .selection import Selection, TouchSelection

#: How many of the player's latest deals are searched for a missed chance to use as a puzzle.
_MAX_DEALS_SEARCHED = 10


class JudgedAsk(NamedTuple):
    ask: Ask
    label: Literal["Right", "Missed", "Wrong"]
    explanation: str
    #: The history indexes of the moves that prove the explanation.
    proof: tuple[int, ...]


class Verdict(NamedTuple):
    solved: bool
    #: The asks that the player chose and the right ones that they missed, with the mistakes first.
    asks: tuple[JudgedAsk, ...]
    #: A sentence that announces a change of puzzle level, or "" if there is none.
    level_news: str


class PuzzleModel:
    def __init__(
        self,
        session: PlayerSession,
        puzzle: Puzzle,
        level: int = 0,
        *,
        spoken: bool = False,
        is_own: bool = False,
    ) -> None:
        """Set ``level`` to keep later puzzles at that level, or to 0 to adapt to the player."""
        self.session = session
        self.puzzle = puzzle
        self._level = level
        self._spoken = spoken
        self._is_from_own_game = is_own
        seat = puzzle.view.seat or 0
        names = tuple("You" if n == seat else name for n, name in enumerate(puzzle.view.players))
        self.view = replace(puzzle.view, players=names)
        self.board = board_of_view(self.view, {seat: session.settings.portrait}, playing=True)
        self.voice = voice_of(self.board, spoken=spoken)
        self._selection = Selection()
        self.marked: list[Ask] = []
        self.verdict: Verdict | None = None

    @classmethod
    async def new(
        cls,
        session: PlayerSession,
        level: int = 0,
        seed: int | None = None,
        *,
        spoken: bool = False,
        may_be_own: bool = True,
    ) -> "PuzzleModel":
        """Make a puzzle.

        With ``level`` 0, it comes from the player's own games if possible, and is otherwise
        generated at their current level.
        """
        if (
            may_be_own
            and not level
            and seed is None
            and (own := await _puzzle_from_own_games(session))
        ):
            return cls(session, own, spoken=spoken, is_own=True)
        # Use a thread, since generating a puzzle can take a third of a second.
        puzzle = await asyncio.to_thread(make_puzzle, level or session.settings.puzzle_level, seed)
        return cls(session, puzzle, level, spoken=spoken)

    async def next(self) -> "PuzzleModel":
        """Make the next puzzle.

        Two puzzles in a row never both come from the player's own games.
        """
        spoken = self._spoken
        may_be_own = not self._is_from_own_game
        return await self.new(self.session, self._level, spoken=spoken, may_be_own=may_be_own)

    @property
    def title(self) -> str:
        if self._is_from_own_game:
            return "a sure card that you missed in a game"
        return f"level {self.puzzle.level}: {LEVEL_NAMES[self.puzzle.level]}"

    @property
    def picked_rank(self) -> Rank | None:
        return self._selection.rank(self.view)

    @property
    def picked_target(self) -> int | None:
        return self._selection.target(self.view)

    def use_touch_selection(self) -> None:
        """Start with no ask selected, as a touch screen needs.

        Otherwise a single tap could enter the preselected ask as an answer.
        """
        self._selection = TouchSelection()

    def pick_rank(self, rank: Rank) -> None:
        self._selection.pick_rank(self.view, rank, self.voice)

    def step_target(self, step: int) -> None:
        self._selection.step_target(self.view, step)

    def toggle_mark_for(self, target: int) -> None:
        """Add an ask to the player's answer, or remove it if it is already there.

        The ask is to opponent ``target``, for the selected rank.
        """
        self.toggle_mark(self._selection.pick_target(self.view, target))

    def toggle_mark(self, ask: Ask) -> None:
        if fault := self.view.fault(ask):
            raise Refused(self.voice.refusal(fault, ask))
        self._selection.pick(ask)
        if ask in self.marked:
            self.marked.remove(ask)
        else:
            self.marked.append(ask)

    def check(self) -> Verdict:
        if not self.marked:
            raise Refused("At least one ask is sure to succeed. Mark a rank and a player first")
        answers = self.puzzle.answers
        marked = set(self.marked)
        asks = sorted(marked | answers, key=lambda ask: (ask in marked & answers, str(ask)))
        solved = marked == answers
        self.verdict = Verdict(
            solved, tuple(map(self._judge_ask, asks)), self._record_result(solved)
        )
        return self.verdict

    def _judge_ask(self, ask: Ask) -> JudgedAsk:
        why = explain_ask(self.puzzle, ask, self.voice)
        proof = proof_move_indexes(self.puzzle, ask)
        if ask not in self.puzzle.answers:
            return JudgedAsk(ask, "Wrong", why, proof)
        return JudgedAsk(ask, "Right" if ask in self.marked else "Missed", why, proof)

    def _record_result(self, solved: bool) -> str:
        settings = self.session.settings
        streak = settings.puzzle_streak + 1 if solved else 0
        self.session.remember(
            puzzles_solved=settings.puzzles_solved + solved,
            puzzle_streak=streak,
            best_puzzle_streak=max(streak, settings.best_puzzle_streak),
        )
        if self._level or self._is_from_own_game:
            return ""
        level, run = next_level(settings.puzzle_level, settings.puzzle_run, solved)
        self.session.remember(puzzle_level=level, puzzle_run=run)
        if level == settings.puzzle_level:
            return ""
        return f"{'Up' if solved else 'Back'} to level {level}: {LEVEL_NAMES[level]}."


async def _puzzle_from_own_games(session: PlayerSession) -> Puzzle | None:
    """Return a puzzle from the player's recent deals that have not been searched yet, or None."""
    log = session.score_log
    with suppress(Refused, RecordError):  # the caller then generates a puzzle instead
        for deal in reversed(await log.past_deals(session.player, None, _MAX_DEALS_SEARCHED)):
            own = deal.seat_of(session.player)
            is_searchable = deal.has_record and deal.game in GAMES
            if deal.id <= session.settings.puzzle_deal or not (own and is_searchable):
                continue
            session.remember(puzzle_deal=deal.id)
            puzzles = missed_puzzles(await log.record(deal.id), deal.seats.index(own))
            if puzzle := await asyncio.to_thread(next, puzzles, None):
                return puzzle
    return None
