"""A terminal's screen as an image."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from gofish_tui.ui.terminal.depth import XTERM_COLOURS

CELL, BASELINE, FONT_SIZE = (10, 20), 15, 16
_NAMES = ["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"]
_NAMED = dict(zip([*_NAMES, *(f"bright{name}" for name in _NAMES)], XTERM_COLOURS, strict=False))
#: Each block's part of a cell, in eighths: from where down, and to where.
_BLOCKS = {"▀": (0, 4), **{character: (7 - order, 8) for order, character in enumerate("▁▂▃▄▅▆▇█")}}


def _colour(name, default):
    name = name.replace("yellow", "brown").replace("bfight", "bright")
    return (
        default if name == "default" else f"#{_NAMED[name]:06x}" if name in _NAMED else f"#{name}"
    )


@cache
def _tile(character, foreground, background, bold):
    image = Image.new("RGB", CELL, background)
    draw = ImageDraw.Draw(image)
    if character in _BLOCKS:  # as terminals draw them, to the cell's very edges
        top, bottom = (eighths * CELL[1] // 8 for eighths in _BLOCKS[character])
        draw.rectangle((0, top, CELL[0], bottom - 1), foreground)
    else:
        bold = bold and not "─" <= character <= "▟"  # the bold face draws boxes that do not join
        font = ImageFont.truetype(f"DejaVuSansMono{'-Bold' if bold else ''}.ttf", FONT_SIZE)
        draw.text((0, BASELINE), character, foreground, font, anchor="ls")
    return image


def picture(screen):
    image = Image.new("RGB", (screen.columns * CELL[0], screen.lines * CELL[1]))
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            colours = [_colour(cell.fg, "#e5e5e5"), _colour(cell.bg, "#000000")]
            foreground, background = reversed(colours) if cell.reverse else colours
            image.paste(
                _tile(cell.data, foreground, background, cell.bold), (x * CELL[0], y * CELL[1])
            )
    return image
