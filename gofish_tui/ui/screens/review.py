"""The coach's review of a game. Each entry opens the replay at its moment."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from gofish_tui.bots.coach import Note, review
from gofish_tui.engine import Game
from gofish_tui.words.coaching import explain_luck, explain_note
from gofish_tui.words.phrases import Voice, shown_names

from ..art.names import clip_names
from ..art.spans import pad, width_of
from ..rows import Row, heading, paragraph, plain
from ..widgets.bars import BACK, QUIT, Key
from .listing import ListScreen
from .replay import ReplayScreen


class ReviewScreen(ListScreen):
    HEADING = "The coach's review"
    WRAPS = False

    def __init__(self, record: Mapping[str, Any], seats: Sequence[int]) -> None:
        super().__init__()
        game = Game.from_record(record)
        self._record = record
        self._reviews = {seat: review(game.view(seat)) for seat in seats}
        self._decisions = game.view(None).decisions
        self._voice = Voice(clip_names(shown_names(game.players)), None)

    def rows(self, width: int) -> Sequence[Row]:
        rows: list[Row] = []
        for seat, found in self._reviews.items():
            rows += [heading(self._voice.names[seat]), *paragraph(explain_luck(found), width)]
            rows += [self._row(seat, note, width) for note in found.notes]
            if found.asks and not found.notes:
                praise = "No sure card missed, and no hopeless ask. Well played!"
                rows += paragraph(praise, width, "good")
            rows.append(Row())
        return rows

    def keys(self) -> tuple[Key, ...]:
        jump = Key("↑↓", "move", worth=1), Key("enter", "see that moment", "enter")
        return *(jump if self.selected else ()), BACK, QUIT

    def _row(self, seat: int, note: Note, width: int) -> Row:
        move = pad(f"Move {self._decisions.index(note.at) + 1}", 9)
        finding = explain_note(note, self._voice)
        chose = f"The move made was to {self._voice.move(note.move)}."
        jump = partial(self._jump, seat, note.at, finding)
        label = [(move, "soft"), *plain(finding)]
        cut = width_of(label) > width
        return Row(label, jump, note=f"{chose} {finding}" if cut else chose)

    async def _jump(self, seat: int, at: int, finding: str) -> None:
        replay = ReplayScreen([self._record], seat)
        replay.show_moment(at, finding)
        await self.app.push_screen(replay)
