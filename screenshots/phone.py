"""Remakes phone.png from the real server: ``python -m screenshots.phone``.

Needs the ``test`` extra, and the program chromium.
"""

import asyncio
import re
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from tests.support import ssh
from tests.support.terminals import ServerProcess
from tests.web.browsers import Tab
from tests.web.engines import ChromiumWindow, chromium

UPRIGHT, TURNED = (390, 664), (664, 390)
BEZEL, GAP, CORNER = 18, 36, 56
ASKS = 2
SETTLING_SECONDS = 4
SUIT = "[♣♦♥♠]"


async def picture(tab):
    await asyncio.sleep(SETTLING_SECONDS)
    screen = Image.open(BytesIO(await tab.page.screenshot()))
    phone = Image.new("RGBA", (screen.width + 2 * BEZEL, screen.height + 4 * BEZEL))
    outline = (0, 0, phone.width - 1, phone.height - 1)
    ImageDraw.Draw(phone).rounded_rectangle(outline, CORNER, "#000000", "#59636e", 3)
    phone.paste(screen, (BEZEL, 2 * BEZEL))
    return phone


def first_card(lines):
    """The lowest row with a suit in it is the top of the hand."""
    row = max(y for y, line in enumerate(lines) if re.search(SUIT, line))
    return re.search(SUIT, lines[row]).start(), row


async def play_until_it_has_asked(tab, friend, asks):
    """The phone asks for its first card, and the friend for whichever rank is picked."""
    while True:
        await asyncio.sleep(1)
        if "Your turn" in friend.text:
            friend.send("\r")
        elif "Your turn" in await tab.read():
            if not asks:
                return
            asks -= 1
            await tab.tap_cell(*first_card(tab.lines))
            await asyncio.sleep(1)
            await tab.tap("Mum")


async def take_pictures(server, browser):
    login = await ssh.log_in(server.port, "Mum", ssh.new_key())
    friend = await ssh.start(login, "play --table pond --seats human,human,medium --speed instant")
    await friend.sees("/t/pond")
    tab = Tab(await ChromiumWindow.open(browser, UPRIGHT, phone=True), phone=True)
    await tab.visit(re.search(r"http://\S+", friend.text)[0])
    await tab.page.get_by_label("Name").fill("Ann")
    welcome = await picture(tab)
    await tab.give_name("Ann")
    await play_until_it_has_asked(tab, friend, ASKS)
    upright = await picture(tab)
    await tab.window.resize(*TURNED)
    return welcome, upright, await picture(tab)


async def main():
    with TemporaryDirectory() as home:
        server = await ServerProcess().start(Path(home), "--web-port", 0)
        try:
            async with chromium() as browser:
                phones = await take_pictures(server, browser)
        finally:
            server.kill()
    height = max(phone.height for phone in phones)
    sheet = Image.new("RGBA", (sum(phone.width + GAP for phone in phones) - GAP, height))
    left = 0
    for phone in phones:
        sheet.paste(phone, (left, (height - phone.height) // 2))
        left += phone.width + GAP
    sheet.save(Path(__file__).with_name("phone.png"), optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
