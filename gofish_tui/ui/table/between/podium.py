"""The players at the end of a deal, in order of place, with the winners crowned."""

from math import ceil

from textual.geometry import Region

from gofish_tui.model.outcome import Outcome

from ...art.canvas import Canvas
from ...art.look import Look
from ...art.portraits import LARGE, SMALL, largest_portrait, portrait
from ...art.signs import crown
from ...art.spans import width_of
from ...scene import Scene
from ..motion.reactions import Cast
from ..pieces.seat_words import bubble, stars

#: Between one player's stars and the next's, or they would be counted together.
_STARS_APART = 3
_MOST_STAR_ROWS = 3


def fit_podium(
    look: Look, scene: Scene, outcome: Outcome, width: int, spare: int
) -> tuple[tuple[int, int] | None, int]:
    """The size of its faces, if any fit in the spare rows, and how many of those it takes."""
    extra = _extra_rows(scene, width)
    if _most_abreast(scene, width) < len(scene.seats):
        rows = 2 * (SMALL[1] + extra)
        return (SMALL, rows) if look.pictures and rows <= spare else (None, 0)
    slot = width // len(scene.seats) - 1
    size = largest_portrait(look, slot, min(spare - extra, max(8, spare - 12)))
    if size == SMALL and spare >= _two_tier_rows(scene, width) and len(outcome.winners) == 1:
        return size, _two_tier_rows(scene, width)
    return size, size[1] + extra if size else 0


def _extra_rows(scene: Scene, width: int) -> int:
    """Besides the portraits: a row for crowns, one for names, and the last words or the stars."""
    if scene.voice.deck != "pictures":
        return 3
    across = (_room_for_stars(scene, width) + 1) // 2
    return 2 + min(_MOST_STAR_ROWS, max(1, ceil(max(scene.view.scores) / across)))


def _two_tier_rows(scene: Scene, width: int) -> int:
    return LARGE[1] + SMALL[1] + 2 * _extra_rows(scene, width) + 1


def _most_abreast(scene: Scene, width: int) -> int:
    """With the picture deck the podium is the only score, so it is split rather than left out."""
    count = len(scene.seats)
    is_crowded = width // count <= SMALL[0]
    return ceil(count / 2) if is_crowded and scene.voice.deck == "pictures" else count


def _room_for_stars(scene: Scene, width: int) -> int:
    """No wider than a face, so that it is plain whose they are."""
    return min(LARGE[0], width // _most_abreast(scene, width) - _STARS_APART)


def paint_podium(
    canvas: Canvas, space: Region, scene: Scene, cast: Cast, outcome: Outcome, size: tuple[int, int]
) -> None:
    """On a screen that is narrow but tall, the best stand above the others. One alone is larger."""
    seats = outcome.places
    above = len(seats) - _most_abreast(scene, space.width)
    upper_size = size
    is_tall = space.height >= _two_tier_rows(scene, space.width)
    if not above and size == SMALL and len(outcome.winners) == 1 and is_tall:
        above = 1
        upper_size = LARGE
    if not above:
        _paint_tier(canvas, space, scene, cast, outcome, size)
        return
    upper, lower = space.split_horizontal(-SMALL[1] - _extra_rows(scene, space.width))
    _paint_tier(
        canvas,
        space=upper,
        scene=scene,
        cast=cast,
        outcome=outcome._replace(places=seats[:above]),
        size=upper_size,
    )
    silent = cast._replace(bots=[None] * len(seats))
    _paint_tier(
        canvas,
        space=lower,
        scene=scene,
        cast=silent,
        outcome=outcome._replace(places=seats[above:]),
        size=SMALL,
    )


def _paint_tier(
    canvas: Canvas, space: Region, scene: Scene, cast: Cast, outcome: Outcome, size: tuple[int, int]
) -> None:
    seats = outcome.places
    slot = min(space.width // len(seats), max(size[0] + 4, 26))
    left = space.x + (space.width - slot * len(seats)) // 2
    name_row = space.bottom + 1 - _extra_rows(scene, space.width)
    top = name_row - size[1]
    spoken = False
    for order, seat in enumerate(seats):
        column = Region(left + order * slot, space.y, slot, 1)
        won = seat in outcome.winners
        mood, words = cast.parting(seat, outcome.winners)
        x = column.x + (slot - size[0]) // 2
        turned = order >= len(seats) / 2
        canvas.put(portrait(scene.seats[seat].face, size, mood, turned=turned), x, top)
        if won:
            tall = size != SMALL and top - space.y > 1
            hat = crown("large" if tall else "small")
            canvas.put(hat, x + (size[0] - hat.width) // 2, max(space.y, top - hat.height))
        name = scene.names(slot - 2)[seat]
        canvas.centre(name_row, [(name, "gold bold" if won else "text bold")], column)
        if scene.voice.deck == "pictures":
            scores = scene.view.scores
            rows = range(name_row + 1, space.bottom)
            lines = stars(scores[seat], max(scores), _room_for_stars(scene, space.width), len(rows))
            for y, line in enumerate(lines, rows.start):
                canvas.centre(y, line, column)
        elif not spoken and (said := bubble(words, space.width - 2)):  # one voice is enough
            spoken = True
            width = width_of(said)
            start = max(1, min(column.x + (slot - width) // 2, space.right - width - 1))
            canvas.spans(start, space.bottom - 1, said)
