"""The players at the end of a deal, in order of place, with the winners crowned."""

from collections.abc import Collection, Sequence

from textual.geometry import Region

from ..art.canvas import Canvas
from ..art.picture import from_pixels
from ..art.portraits import SMALL, portrait
from ..art.spans import width_of
from ..art.sprites import sprite
from ..scene import Scene
from .seats import bubble


def paint_podium(
    canvas: Canvas,
    space: Region,
    scene: Scene,
    seats: Sequence[int],
    winners: Collection[int],
    size: tuple[int, int],
) -> None:
    """The names take the last row. The rows above the portraits are for crowns and last words."""
    slot = min(space.width // len(seats), max(size[0] + 4, 32))
    left, top = space.x + (space.width - slot * len(seats)) // 2, space.bottom - 1 - size[1]
    for order, seat in enumerate(seats):
        column = Region(left + order * slot, space.y, slot, 1)
        mood, words = scene.reaction(seat)
        x, turned = column.x + (slot - size[0]) // 2, order >= len(seats) / 2
        canvas.put(portrait(scene.faces[seat], size, mood, turned=turned), x, top)
        name = [(scene.names(slot - 1)[seat], "gold bold" if seat in winners else "text bold")]
        spoken = bubble(words, slot - 1) if words else ()
        spoken = spoken if width_of(spoken) < slot else ()
        if seat in winners:
            tall = size != SMALL and top - space.y > 1
            crown = from_pixels(sprite("sprites/crown", "large" if tall else "small"))
            canvas.put(crown, x + (size[0] - crown.width) // 2, max(space.y, top - crown.height))
            name = [*spoken] or name  # the headline has named them
        else:
            canvas.centre(top - 1, spoken, column)
        canvas.centre(space.bottom - 1, name, column)
