"""The players at the end of a deal, in order of place, with the winners crowned."""

from textual.geometry import Region

from gofish_tui.model.outcome import Outcome

from ...art.canvas import Canvas
from ...art.portraits import LARGE, SMALL, portrait
from ...art.signs import crown
from ...art.spans import width_of
from ...scene import Scene
from ..motion.reactions import Cast
from ..pieces.seat_words import bubble, stars

#: Besides the portraits: a row for crowns, one for names and one for last words.
EXTRA_ROWS = 3
TWO_TIERS = LARGE[1] + SMALL[1] + 2 * EXTRA_ROWS + 1


def paint_podium(
    canvas: Canvas, space: Region, scene: Scene, cast: Cast, outcome: Outcome, size: tuple[int, int]
) -> None:
    """On a screen that is narrow but tall, the winner stands larger, above the others."""
    seats = outcome.places
    if size == SMALL and len(outcome.winners) == 1 and space.height >= TWO_TIERS:
        upper, lower = space.split_horizontal(-SMALL[1] - EXTRA_ROWS)
        _paint_tier(canvas, upper, scene, cast, outcome._replace(places=seats[:1]), LARGE)
        silent = cast._replace(bots=[None] * len(seats))
        _paint_tier(canvas, lower, scene, silent, outcome._replace(places=seats[1:]), SMALL)
    else:
        _paint_tier(canvas, space, scene, cast, outcome, size)


def _paint_tier(
    canvas: Canvas, space: Region, scene: Scene, cast: Cast, outcome: Outcome, size: tuple[int, int]
) -> None:
    seats = outcome.places
    slot = min(space.width // len(seats), max(size[0] + 4, 26))
    left, top = space.x + (space.width - slot * len(seats)) // 2, space.bottom - 2 - size[1]
    spoken = False
    for order, seat in enumerate(seats):
        column, won = Region(left + order * slot, space.y, slot, 1), seat in outcome.winners
        mood, words = cast.parting(seat, outcome.winners)
        x, turned = column.x + (slot - size[0]) // 2, order >= len(seats) / 2
        canvas.put(portrait(scene.seats[seat].face, size, mood, turned=turned), x, top)
        if won:
            tall = size != SMALL and top - space.y > 1
            hat = crown("large" if tall else "small")
            canvas.put(hat, x + (size[0] - hat.width) // 2, max(space.y, top - hat.height))
        name = scene.names(slot - 2)[seat]
        canvas.centre(space.bottom - 2, [(name, "gold bold" if won else "text bold")], column)
        if scene.voice.deck == "pictures":
            scores, room = scene.view.scores, min(slot, space.width // len(scene.seats)) - 1
            for y, line in enumerate(stars(scores[seat], max(scores), room, 1), space.bottom - 1):
                canvas.centre(y, line, column)
        elif not spoken and (said := bubble(words, space.width - 2)):  # one voice is enough
            spoken, width = True, width_of(said)
            start = max(1, min(column.x + (slot - width) // 2, space.right - width - 1))
            canvas.spans(start, space.bottom - 1, said)
