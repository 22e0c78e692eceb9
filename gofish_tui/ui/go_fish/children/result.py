"""The result screen for the picture deck: stars for points, and a play-again arrow."""

from collections.abc import Sequence
from math import ceil

from textual.geometry import Region
from textual.reactive import reactive

from ...art.canvas import Canvas
from ...art.icons import icon
from ...art.portraits import LARGE_FACE, SMALL_FACE
from ...table_kit.podium import Finisher, Podium
from ...table_kit.result import Result
from ..pieces.seat_words import star_lines
from .watcher import paint_waiting_child

#: The columns between two players' stars, so that a child can tell whose stars are whose.
_GAP_BETWEEN_PLAYERS = 3
_MAX_STAR_ROWS = 3


class StarPodium(Podium):
    @property
    def extra_rows(self) -> int:
        """The rows needed besides the portraits, for the crowns, the names and the stars."""
        across = (self._room_for_stars + 1) // 2
        return 2 + min(_MAX_STAR_ROWS, max(1, ceil(self._most_points / across)))

    @property
    def players_per_row(self) -> int:
        """How many players fit in a row. A narrow screen uses two rows, so that all scores show."""
        count = len(self.finishers)
        return ceil(count / 2) if self.width // count <= SMALL_FACE[0] else count

    def paint_beneath_names(
        self, canvas: Canvas, columns: Sequence[tuple[Finisher, Region]]
    ) -> None:
        for finisher, column in columns:
            lines = star_lines(
                finisher.points, self._most_points, self._room_for_stars, column.height
            )
            for y, line in enumerate(lines, column.y):
                canvas.draw_centred(y, line, column)

    @property
    def _most_points(self) -> int:
        return max(each.points for each in self.finishers)

    @property
    def _room_for_stars(self) -> int:
        """The width for one player's stars, which is no more than a portrait's."""
        return min(LARGE_FACE[0], self.width // self.players_per_row - _GAP_BETWEEN_PLAYERS)


class ChildrensResult(Result):
    WORDLESS = True

    #: The portrait of the child at this screen if they are only watching, or else "".
    watcher_face = reactive("", init=False)
    #: Whether the player has asked for another game.
    is_ready = reactive(False, init=False)

    def make_podium(self, width: int) -> Podium:
        return StarPodium(self.result_view.finishers, width)

    def paint_result(self, canvas: Canvas, space: Region, *, with_scores: bool = True) -> None:
        space, foot = space.split_horizontal(-icon("again", canvas.look).height - 1)
        if self.watcher_face:
            paint_waiting_child(canvas, foot, self.watcher_face)
        else:
            self._paint_play_again_button(canvas, foot)
        spare = space.height - len(self.headline(space.width))
        has_podium, _ = self.make_podium(space.width).fit_portraits(canvas.look, spare)
        in_match = bool(self.result_view.rows[0].total)
        super().paint_result(canvas, space, with_scores=in_match or not has_podium)

    def _paint_play_again_button(self, canvas: Canvas, foot: Region) -> None:
        """Paint the "play again" button, or a tick once it has been tapped."""
        picture = icon("tick" if self.is_ready else "again", canvas.look)
        place = Region((canvas.width - picture.width) // 2, foot.y, picture.width, picture.height)
        canvas.put(picture, *place.offset)
        if not self.is_ready:
            canvas.add_click_area(place.grow((0, 2, 0, 2)), "next_deal")
