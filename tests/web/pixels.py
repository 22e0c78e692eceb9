"""Checks that a browser's screenshot shows the cells that the server holds for it."""

import os
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter

from gofish_tui.ui.terminal.depth import rgb_channels

#: How far a colour may be off, of 255.
TOLERANCE = 6
SUITS = "♠♣♥♦"
#: A busy WebKit's screenshot can show the canvas as it was before its last painting.
_AFTER_TWO_FRAMES = """async () => {
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}"""


async def assert_shows(tab, app, name=""):
    """With GOFISH_PICTURES set to a folder, the screenshot is kept there under the name."""
    while True:
        wanted = [list(row) for row in app.frames.rows]
        await tab.until(lambda text: text == _text_of(app.frames.rows) and not tab.trouble)
        await tab.window.run(_AFTER_TWO_FRAMES)
        shot = Image.open(BytesIO(await tab.window.screenshot())).convert("RGB")
        if wanted == app.frames.rows:  # nothing moved meanwhile
            break
    if name and (folder := os.environ.get("GOFISH_PICTURES")):
        Path(folder).mkdir(parents=True, exist_ok=True)
        shot.save(Path(folder, f"{name}.png"))
    assert not (found := faults(shot, wanted, tab)), found


def faults(shot, rows, tab):
    scale = shot.width / tab.width

    def edge(x, y):
        return tuple(
            round((start + cells * size) * scale)
            for start, cells, size in zip(tab.corner, (x, y), tab.cell, strict=True)
        )

    found = _picture_faults(shot.crop((*edge(0, 0), *edge(*tab.size))), rows)
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            if cell.character.isalnum() or cell.character in {*SUITS}:
                (left, top), (right, bottom) = edge(x, y), edge(x + 1, y + 1)
                inside = shot.crop((left + 1, top + 1, right - 1, bottom - 1))
                if fault := _sign_fault(inside, cell):
                    found.append(f"{cell.character} at {x},{y} {fault}")
    return found


def _picture_faults(shot, rows):
    """Each pixel of a picture must have its own colour, or at an edge, one between two. A seam
    has neither."""
    halves = [(row, half) for row in rows for half in ("upper", "lower")]
    small = Image.new("RGB", (len(rows[0]), len(halves)))
    small.putdata(
        [
            rgb_channels(
                cell.foreground if half == "lower" and cell.character == "▄" else cell.background
            )
            for row, half in halves
            for cell in row
        ]
    )
    is_picture = Image.new("L", small.size)
    is_picture.putdata([255 * (cell.character in (" ", "▄")) for row, _ in halves for cell in row])
    wanted = small.resize(shot.size, Image.Resampling.NEAREST)
    mask = is_picture.resize(shot.size, Image.Resampling.NEAREST).filter(ImageFilter.MinFilter(5))
    too_dark = ImageChops.subtract(wanted.filter(ImageFilter.MinFilter(3)), shot)
    too_light = ImageChops.subtract(shot, wanted.filter(ImageFilter.MaxFilter(3)))
    wrong = ImageChops.lighter(too_dark, too_light).point(lambda off: 255 * (off > TOLERANCE))
    wrong = ImageChops.darker(wrong.convert("L"), mask).crop(
        (1, 1, shot.width - 1, shot.height - 1)
    )
    return [f"wrong pixels within {wrong.getbbox()}"] if wrong.getbbox() else []


def _sign_fault(image, cell):
    """It must be there, and a suit must be a solid shape in its own ink, which no emoji is."""
    foreground, background = rgb_channels(cell.foreground), rgb_channels(cell.background)
    line = [one - other for one, other in zip(foreground, background, strict=True)]
    length = sum(part * part for part in line)
    inked = 0.0
    for count, colour in image.getcolors(image.width * image.height):
        offset = [one - other for one, other in zip(colour, background, strict=True)]
        share = sum(a * b for a, b in zip(offset, line, strict=True)) / length
        astray = max(abs(off - share * part) for off, part in zip(offset, line, strict=True))
        if cell.character in SUITS and astray > 2 * TOLERANCE:
            return "is in another colour"
        inked += share * count
    least = 0.2 if cell.character in SUITS else 0.02
    return "" if least < inked / (image.width * image.height) < 0.9 else "is missing or blotted"


def _text_of(rows):
    return "\n".join("".join(cell.character if cell else "?" for cell in row) for row in rows)
