"""A person at a real browser: what they can read, and what their fingers do."""

import asyncio
import shutil
import time
from contextlib import asynccontextmanager

import pytest

from tests.support.tables import PATIENCE
from tests.support.web import secret_of

PHONE = {"device_scale_factor": 2, "is_mobile": True, "has_touch": True}
#: The first is the same browser without its own windows, and much quicker.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
_READ = """async () => {
  const { view } = await import(document.querySelector("script[type=module]").src);
  const { rows, cols, buffer } = view.terminal;
  const { x, y, width, height } = document.querySelector(".xterm-screen").getBoundingClientRect();
  const lines = [...Array(rows).keys()].map((n) => buffer.active.getLine(n).translateToString());
  return { lines, size: [cols, rows], corner: [x, y], cell: [width / cols, height / rows] };
}"""


@asynccontextmanager
async def chromium():
    playwright = pytest.importorskip("playwright.async_api", reason="needs the extra test")
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if not program:
        pytest.skip("needs the program chromium, as in Debian's package of that name")
    async with playwright.async_playwright() as driver:
        # Without hinting, letters are as wide as on a phone.
        flags = ["--disable-gpu", "--no-proxy-server", "--font-render-hinting=none"]
        browser = await driver.chromium.launch(executable_path=program, args=flags)
        try:
            yield browser
        finally:
            await browser.close()


class Tab:
    @classmethod
    async def open(cls, browser, url, name=None, size=(390, 664), *, phone=True, **options):
        """With a name, they have been here before."""
        tab = cls()
        viewport = {"width": size[0], "height": size[1]}
        options = {**PHONE, **options} if phone else options
        tab.context = await browser.new_context(viewport=viewport, **options)
        tab.context.set_default_timeout(PATIENCE * 1000)
        if name:
            cookies = {"gofish": secret_of(name), "gofish-name": name}
            site = "/".join(url.split("/")[:3])
            await tab.context.add_cookies(
                [{"name": key, "value": value, "url": site} for key, value in cookies.items()]
            )
        tab.page = page = await tab.context.new_page()
        tab.errors, tab.requests, tab.lines = [], [], []
        page.on("pageerror", lambda error: tab.errors.append(str(error)))
        page.on("console", lambda said: "Policy" in said.text and tab.errors.append(said.text))
        page.on("request", lambda request: tab.requests.append(request.url))
        page.on("websocket", lambda socket: tab.requests.append(socket.url))
        await page.goto(url)
        return tab

    async def give_name(self, name):
        await self.page.get_by_label("Name").fill(name)
        async with self.page.expect_navigation():
            await self.page.keyboard.press("Enter")

    async def read(self):
        vars(self).update(await self.page.evaluate(_READ))
        return "\n".join(self.lines)

    async def until(self, condition):
        """``condition`` is given the screen's text."""
        deadline = time.monotonic() + PATIENCE
        while not condition(text := await self.read()):
            assert time.monotonic() < deadline, text
            await asyncio.sleep(0.03)

    async def sees(self, *choices):
        await self.until(lambda text: any(words in text for words in choices))

    def point(self, x, y):
        """The middle of a cell, on the page."""
        return self.corner[0] + (x + 0.5) * self.cell[0], self.corner[1] + (y + 0.5) * self.cell[1]

    def find(self, words):
        y = next(y for y, line in enumerate(self.lines) if words in line)
        return self.lines[y].index(words) + len(words) // 2, y

    async def tap_cell(self, x, y):
        await self.page.touchscreen.tap(*self.point(x, y))

    async def tap(self, words):
        await self.sees(words)
        await self.tap_cell(*self.find(words))

    def button(self, label):
        return self.page.get_by_role("button", name=label, include_hidden=True)

    async def press(self, label):
        """One of the page's own buttons, by way of "more" if it is there."""
        await self.button(label).wait_for(state="attached")
        if not await self.button(label).is_visible():
            await self.button("more…").tap()
        await self.button(label).tap()

    async def swipe(self, x, y, rows):
        """A finger that moves that many rows down the screen."""
        fingers, (left, top) = await self.context.new_cdp_session(self.page), self.point(x, y)
        points = [[{"x": left, "y": top + rows * self.cell[1] * step / 6}] for step in range(7)]
        kinds = ["touchStart", *["touchMove"] * 6, "touchEnd"]
        for kind, touching in zip(kinds, [*points, []], strict=True):
            await fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touching})

    async def resize(self, width, height):
        await self.page.set_viewport_size({"width": width, "height": height})
