"""Remakes the pictures here, but for the phone's: ``python -m screenshots.make``.

Needs the ``test`` extra, a POSIX system, and the DejaVu Sans Mono font.
"""

import asyncio
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from gofish_tui.ui.terminal.depth import ColourDepth
from tests.support.tables import until
from tests.support.terminals import GOFISH, Terminal, Watched, environment

from .gallery import SETS, Gallery
from .pictures import picture

HERE = Path(__file__).parent
#: For each gallery, the names of its pictures and of their files.
STILLS = [
    (
        Gallery((80, 24)),
        {"five": "table", "child-2": "children"}
        | {name: name for name in ("home", "setup", "lobby", "result", "review", "score-log")}
        | {name: name for name in ("memory", "ladder")}
        | {"literature-hint": "literature", "wrong-claim": "literature-claim"},
    ),
    (Gallery((140, 40)), {"four": "table-large"}),
    (Gallery((80, 24), ColourDepth.EIGHT_BIT), {"three": "table-256"}),
    (Gallery((80, 24), theme="light"), {"split": "light"}),
    (Gallery((80, 24), ColourDepth.NONE, ascii=True), {"three": "ascii"}),
]
GIF_SIZE, GIF_SECONDS = (120, 35), 24
GAME = "play --speed normal --seed 11 --game deluxe --seats Ann=human,easy,hard"
HINTED = "h\r"


async def stills():
    for order, (gallery, files) in enumerate(STILLS):
        for name in SETS[: 1 if order else None]:
            await getattr(gallery, name)()
        for name, file in files.items():
            image = picture(gallery.screens[name]).quantize(255, dither=Image.Dither.NONE)
            image.save(HERE / f"{file}.png")


async def record(home):
    """The real command's output, and when each frame of it had come."""
    app = Terminal([*GOFISH, *GAME.split()], environment(home, COLORTERM="truecolor"), GIF_SIZE)
    await app.sees("menu")
    marks = {}

    async def mark():
        while True:
            marks.setdefault(len(app.raw), time.monotonic())
            await asyncio.sleep(0.06)

    marking, ends = asyncio.create_task(mark()), time.monotonic() + GIF_SECONDS
    while time.monotonic() < ends:
        await app.sees("Your turn")
        for key in HINTED:
            await asyncio.sleep(0.9)
            app.send(key)
        await until(lambda: "Your turn" not in app.text)
    marking.cancel()
    app.close()
    return app.raw, marks


def animate(raw, marks):
    again, frames = Watched(GIF_SIZE), []
    for length in marks:
        again.raw = raw[:length]
        frames.append(picture(again.screen))
    sheet = Image.new("RGB", (frames[0].width, frames[0].height * 12))
    for row, frame in enumerate(frames[:: len(frames) // 12][:12]):
        sheet.paste(frame, (0, row * frame.height))
    palette = sheet.quantize(255)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    lengths = [1000 * (end - begin) for begin, end in pairwise(marks.values())] + [1500]
    first.save(HERE / "play.gif", save_all=True, append_images=rest, duration=lengths, loop=0)


if __name__ == "__main__":
    asyncio.run(stills())
    with TemporaryDirectory() as folder:
        animate(*asyncio.run(record(Path(folder))))
