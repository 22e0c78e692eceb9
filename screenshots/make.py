"""Remakes every picture here from the real command: ``python -m screenshots.make``.

Needs the ``test`` and ``screenshots`` extras, a POSIX system, and the DejaVu Sans Mono font.
"""

import asyncio
import time
from functools import cache
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

from tests.support import ssh
from tests.support.tables import until
from tests.support.terminals import GOFISH, RIGHT, ServerProcess, Terminal, Watched, environment

HERE = Path(__file__).parent
CELL, BASELINE, FONT_SIZE, MARGIN = (12, 23), 18, 20, 12
HINTED = "h\r"
GIF_SECONDS = 24


@cache
def tile(sign, ink, ground, bold):
    image = Image.new("RGB", CELL, "#" + ground.replace("default", "000000"))
    bold = bold and not "─" <= sign <= "▟"  # the bold face draws boxes that do not join
    font = ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", FONT_SIZE)
    colour = "#" + ink.replace("default", "ffffff")
    ImageDraw.Draw(image).text((0, BASELINE), sign, colour, font, anchor="ls")
    return image


def picture(screen):
    size = (screen.columns * CELL[0] + 2 * MARGIN, screen.lines * CELL[1] + 2 * MARGIN)
    image = Image.new("RGB", size, "#" + screen.buffer[0][0].bg)
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            at = (MARGIN + x * CELL[0], MARGIN + y * CELL[1])
            image.paste(tile(cell.data, cell.fg, cell.bg, cell.bold), at)
    return image


async def settle(terminal):
    length = None
    while length != len(terminal.raw):
        length = len(terminal.raw)
        await asyncio.sleep(0.4)


async def shoot(terminal, name, keys=""):
    if keys:
        terminal.send(keys)
    await settle(terminal)
    picture(terminal.screen).quantize(255, dither=Image.Dither.NONE).save(HERE / f"{name}.png")


async def start(home, line, size=(80, 24)):
    terminal = Terminal([*GOFISH, *line.split()], environment(home, COLORTERM="truecolor"), size)
    await terminal.sees("quit", "menu")
    return terminal


async def stills(home):
    play = "play --speed instant --seed"
    app = await start(home, f"{play} 8 --seats Ann=human,medium --game classic")
    for _ in range(14):  # a history, for the score log
        app.send((HINTED + RIGHT + "\r") * 45)
        await app.sees("Game over")
        await settle(app)
        if "You win" in app.text:
            await shoot(app, "result")
        app.send("n")
        await app.sees("Your turn")
    await shoot(app, "score-log", "s\t")
    app.close()
    app = await start(home, f"{play} 3 --seats human,easy,hard,medium")
    await shoot(app, "table", HINTED * 8 + "h")
    app.resize(140, 40)
    await shoot(app, "table-large", "m")
    app.resize(80, 24)
    app.send("m" + (RIGHT + "\r") * 60)
    await app.sees("Game over")
    await shoot(app, "review", "c")
    await shoot(app, "replay", "\ra")
    app.close()
    app = await start(home, "")
    await shoot(app, "home")
    await shoot(app, "setup", "n")
    await shoot(app, "light", f"\x1bo\t\t{RIGHT}\t{RIGHT}\x1bc{HINTED * 9}")
    app.close()


async def lobby(home):
    server = await ServerProcess().start(home)
    try:
        for user, command in (
            ("bo", "play --table pond --seats human,human,human"),
            ("cy", "play --table reef --game split --seats human,hard"),
            ("di", "play --table lagoon --game deluxe --to 50"),
            ("ann", None),
        ):
            connection = await ssh.log_in(server.port, user, ssh.new_key())
            client = await ssh.start(connection, command, env={"COLORTERM": "truecolor"})
            await client.sees("quit")
        await shoot(client, "lobby", RIGHT)
    finally:
        server.kill()


async def animation(home):
    warm_up = await start(home, "play --speed instant")
    warm_up.send(HINTED * 5)  # past a first game's guidance
    await settle(warm_up)
    warm_up.close()
    app = await start(
        home, "play --speed normal --seed 11 --game deluxe --seats Ann=human,easy,hard"
    )
    marks = []

    async def mark():
        while True:
            if app.raw.endswith(b"H") and (not marks or marks[-1][1] != len(app.raw)):
                marks.append((time.monotonic(), len(app.raw)))
            await asyncio.sleep(0.04)

    marking, ends = asyncio.create_task(mark()), time.monotonic() + GIF_SECONDS
    while time.monotonic() < ends:
        await until(lambda: "Your turn" in app.text)
        for key in HINTED:
            await asyncio.sleep(0.9)
            app.send(key)
        await until(lambda: "Your turn" not in app.text)
    marking.cancel()
    app.close()
    again, frames = Watched((80, 24)), []
    for _, length in marks:
        again.raw = app.raw[:length]
        frames.append(picture(again.screen))
    sheet = Image.new("RGB", (frames[0].width, frames[0].height * 12))
    for row, frame in enumerate(frames[:: len(frames) // 12][:12]):
        sheet.paste(frame, (0, row * frame.height))
    palette = sheet.quantize(127)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    times = [when for when, _ in marks]
    lengths = [1000 * (end - begin) for begin, end in pairwise(times)] + [1500]
    first.save(HERE / "play.gif", save_all=True, append_images=rest, duration=lengths, loop=0)


if __name__ == "__main__":
    for make in (stills, lobby, animation):
        with TemporaryDirectory() as folder:
            asyncio.run(make(Path(folder)))
