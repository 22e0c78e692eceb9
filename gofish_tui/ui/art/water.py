"""Waves and fish."""

from random import Random

from textual.geometry import Region

from .canvas import Canvas

_LIFE = (
    ("><>", "fish"),
    ("~~~", "wave"),
    ("<><", "aqua"),
    ("~~", "wave"),
    ("°", "wave"),
    ("~~~~", "wave"),
)
_CELLS_FOR_EACH = 14


def water(canvas: Canvas, region: Region, tide: int = 0, around: Region | None = None) -> None:
    """The same ``tide`` gives the same picture, so that a still table sends nothing."""
    canvas.fill(region, "pond")
    rng = Random(region.width)
    order = 0
    for y in region.line_range:
        lanes = [(region.x, region.right)]
        if around and around.y <= y < around.bottom:
            lanes = [(region.x, around.x), (around.right, region.right)]
        for start, stop in lanes:
            count = max(1, (stop - start) // _CELLS_FOR_EACH)
            lane = (stop - start) // count
            for left in range(start, start + count * lane, max(1, lane)):
                sign, ink = _LIFE[order % len(_LIFE)]
                order += rng.choice((1, 1, 2))
                drift = rng.randrange(99) + {"><>": tide, "<><": -tide}.get(sign, 0)
                if lane > len(sign):
                    canvas.text(left + drift % (lane - len(sign)), y, sign, ink)
