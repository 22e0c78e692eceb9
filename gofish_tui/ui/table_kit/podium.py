"""The players at the end of a deal, in order of place, with the winners crowned."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from textual.geometry import Region

from ..art.canvas import Canvas
from ..art.icons import crown
from ..art.look import Look
from ..art.names import MAX_NAME_CELLS, clip_names
from ..art.portraits import LARGE_FACE, SMALL_FACE, largest_portrait, portrait
from ..art.spans import width_of
from .speech import Reaction, speech_bubble

FaceSize: TypeAlias = tuple[int, int]


class Finisher(NamedTuple):
    name: str
    face: str
    won: bool
    points: int = 0
    final_reaction: Reaction = Reaction()


class Podium:
    def __init__(self, finishers: Sequence[Finisher], width: int) -> None:
        """``finishers`` are the players in order of place, the winner first."""
        self.finishers = finishers
        self.width = width

    @property
    def extra_rows(self) -> int:
        """The rows needed besides the portraits: for crowns, for names, and for a bot's remark."""
        return 3

    @property
    def players_per_row(self) -> int:
        return len(self.finishers)

    def paint_beneath_names(
        self, canvas: Canvas, columns: Sequence[tuple[Finisher, Region]]
    ) -> None:
        """Draw the first closing remark that any player has, in the rows under the names."""
        for finisher, column in columns:
            if said := speech_bubble(finisher.final_reaction.words, self.width - 2):
                width = width_of(said)
                start = min(column.x + (column.width - width) // 2, self.width - width - 1)
                canvas.draw_spans(max(1, start), column.y, said)
                return

    def fit_portraits(self, look: Look, spare: int) -> tuple[FaceSize | None, int]:
        """Return the largest portrait size that fits (or None), and the podium's height.

        ``spare`` is the number of rows available.
        """
        extra = self.extra_rows
        if self.players_per_row < len(self.finishers):
            rows = 2 * (SMALL_FACE[1] + extra)
            return (SMALL_FACE, rows) if look.can_show_pictures and rows <= spare else (None, 0)
        slot = self.width // len(self.finishers) - 1
        size = largest_portrait(look, slot, min(spare - extra, max(8, spare - 12)))
        if self._shows_winner_above(size, spare):
            return size, self._two_tier_rows
        return size, size[1] + extra if size else 0

    def paint(self, canvas: Canvas, space: Region, size: FaceSize) -> None:
        """Draw the players in one row.

        A tall, narrow screen has two rows, with the winner on top.
        """
        finishers = self.finishers
        above = len(finishers) - self.players_per_row
        upper_size = size
        if not above and self._shows_winner_above(size, space.height):
            above = 1
            upper_size = LARGE_FACE
        if not above:
            self._paint_tier(canvas, space, finishers, size)
            return
        upper, lower = space.split_horizontal(-SMALL_FACE[1] - self.extra_rows)
        silent = [
            each._replace(final_reaction=Reaction(each.final_reaction.mood))
            for each in finishers[above:]
        ]
        self._paint_tier(canvas, upper, finishers[:above], upper_size)
        self._paint_tier(canvas, lower, silent, SMALL_FACE)

    @property
    def _two_tier_rows(self) -> int:
        return LARGE_FACE[1] + SMALL_FACE[1] + 2 * self.extra_rows + 1

    def _shows_winner_above(self, size: FaceSize | None, rows: int) -> bool:
        """Whether a sole winner gets a larger face, above the others."""
        winners = sum(each.won for each in self.finishers)
        return size == SMALL_FACE and winners == 1 and rows >= self._two_tier_rows

    def _paint_tier(
        self, canvas: Canvas, space: Region, tier: Sequence[Finisher], size: FaceSize
    ) -> None:
        slot = min(space.width // len(tier), max(size[0] + 4, 26))
        left = space.x + (space.width - slot * len(tier)) // 2
        name_row = space.bottom + 1 - self.extra_rows
        top = name_row - size[1]
        whole_names = [each.name for each in self.finishers]
        clipped = clip_names(whole_names, min(slot - 2, MAX_NAME_CELLS))
        names = dict(zip(whole_names, clipped, strict=True))
        columns = []
        for order, finisher in enumerate(tier):
            column = Region(left + order * slot, name_row + 1, slot, space.bottom - name_row - 1)
            x = column.x + (slot - size[0]) // 2
            looks_left = order >= len(tier) / 2
            canvas.put(
                portrait(finisher.face, size, finisher.final_reaction.mood, looks_left=looks_left),
                x,
                top,
            )
            if finisher.won:
                hat = crown("large" if size != SMALL_FACE and top - space.y > 1 else "small")
                canvas.put(hat, x + (size[0] - hat.width) // 2, max(space.y, top - hat.height))
            style = "gold bold" if finisher.won else "text bold"
            canvas.draw_centred(name_row, [(names[finisher.name], style)], column)
            columns.append((finisher, column))
        self.paint_beneath_names(canvas, columns)
