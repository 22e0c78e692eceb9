"""The worst moments, cell for cell. To accept a change, look at the gallery's pictures, and then
run this with GOFISH_UPDATE_SNAPSHOTS=1."""

import os
import re
from pathlib import Path
from zlib import crc32

import pytest

from screenshots.gallery import PHONES, SIZES, Gallery

FOLDER = Path(__file__).with_name("snapshots")


def snapshot(screen):
    """Each row's words, and a checksum of all that is in it."""
    lines = []
    for y in range(screen.lines):
        cells = [screen.buffer[y][x] for x in range(screen.columns)]
        words = re.sub("[▀-▟]", " ", "".join(cell.data for cell in cells)).rstrip()
        # A space shows only its ground.
        looks = [(c.bg,) if c.data == " " else (c.data, c.fg, c.bg, c.bold) for c in cells]
        lines.append(f"{crc32(repr(looks).encode()):08x} {words}".rstrip())
    return lines


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("game", ["go-fish", "literature"])
@pytest.mark.slow
async def test_the_worst_moments_look_as_they_did(game, size):
    gallery = Gallery(PHONES.get(size) or tuple(map(int, size.split("x"))), touch=size in PHONES)
    await (gallery.worst_of_literature() if game == "literature" else gallery.worst())
    now = [line for name, each in gallery.screens.items() for line in (name, *snapshot(each))]
    path = FOLDER / f"{game}-{size}.txt"
    if "GOFISH_UPDATE_SNAPSHOTS" in os.environ:
        path.write_text("\n".join(now) + "\n", "utf-8")
    assert now == path.read_text("utf-8").splitlines()
