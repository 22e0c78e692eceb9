"""The portrait buttons on the welcome page, by which a child can join without typing a name."""

from collections import defaultdict
from itertools import groupby

from gofish_tui.tables.values.faces import PORTRAITS
from gofish_tui.ui.art.picture import Pixels
from gofish_tui.ui.art.portraits import LARGE_FACE, portrait_pixels


def face_buttons() -> str:
    """Return the HTML of a button for each portrait."""
    return "".join(
        f'<button name="face" value="{face}" aria-label="Play as the {face}">'
        f"{_svg(portrait_pixels(face, LARGE_FACE, 'glad'))}</button>"
        for face in PORTRAITS
    )


def _svg(pixels: Pixels) -> str:
    """Return the picture as SVG, with one path of pixel runs for each colour."""
    outlines: defaultdict[int, str] = defaultdict(str)
    for y, row in enumerate(pixels):
        x = 0
        for colour, run in groupby(row):
            length = len(list(run))
            if colour is not None:
                outlines[colour] += f"M{x} {y}h{length}v1H{x}z"
            x += length
    paths = "".join(f'<path fill="#{colour:06x}" d="{d}"/>' for colour, d in outlines.items())
    box = f"0 0 {len(pixels[0])} {len(pixels)}"
    return f'<svg viewBox="{box}" shape-rendering="crispEdges" aria-hidden="true">{paths}</svg>'
