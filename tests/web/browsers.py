"""A person at a real browser: what they can read, and what their fingers do."""

import asyncio
import time

from tests.support.tables import PATIENCE
from tests.support.web import secret_of

_READ = """async () => {
  const { view } = await import(document.querySelector("script[type=module]").src);
  if (view.painting) await new Promise(requestAnimationFrame);
  const { cols, rows } = view.grid;
  const { x, y, width, height } = document.querySelector("canvas").getBoundingClientRect();
  const lines = view.rows.map((row) => row.map((cell) => cell.sign).join(""));
  const trouble = document.querySelector("#trouble").textContent;
  const cell = [width / cols, height / rows];
  return { lines, trouble, cell, size: [cols, rows], corner: [x, y], width: innerWidth };
}"""
_BUTTONS = """() => [...document.querySelectorAll("button")].flatMap((button) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  const middle = [x + width / 2, y + height / 2];
  return width ? [[button.textContent, ...middle, Math.min(width, height)]] : [];
})"""


class Tab:
    """``window`` is any of the engines'. Text is read from the cells that the page was sent;
    ``pixels`` checks that they are what it shows."""

    def __init__(self, window, phone):
        self.window, self.phone, self.lines = window, phone, []
        self.page = getattr(window, "page", None)

    async def visit(self, url, name=None):
        """With a name, they have been here before."""
        if name:
            cookies = {"gofish": secret_of(name), "gofish-name": name}
            await self.window.set_cookies("/".join(url.split("/")[:3]), cookies)
        if self.phone and not self.page:  # only Chromium can pass for a phone
            url += f"{'&' if '?' in url else '?'}touch=1"
        await self.window.go(url)
        return self

    async def give_name(self, name):
        await self.page.get_by_label("Name").fill(name)
        async with self.page.expect_navigation():
            await self.page.keyboard.press("Enter")

    async def read(self):
        vars(self).update(await self.window.run(_READ))
        return "\n".join(self.lines)

    async def until(self, condition):
        """``condition`` is given the screen's text."""
        deadline = time.monotonic() + PATIENCE
        while not condition(text := await self.read()):
            assert time.monotonic() < deadline, f"{self.trouble}\n{text}"
            await asyncio.sleep(0.02)

    async def sees(self, *choices):
        await self.until(lambda text: any(words in text for words in choices))

    async def until_true(self, function):
        """``function`` is JavaScript."""
        async with asyncio.timeout(PATIENCE):
            while not await self.window.run(function):
                await asyncio.sleep(0.02)

    def point(self, x, y):
        """The middle of a cell, on the page."""
        return self.corner[0] + (x + 0.5) * self.cell[0], self.corner[1] + (y + 0.5) * self.cell[1]

    def find(self, words):
        y = next(y for y, line in enumerate(self.lines) if words in line)
        return self.lines[y].index(words) + len(words) // 2, y

    async def tap_cell(self, x, y):
        await self.window.point(*self.point(x, y), finger=self.phone)

    async def tap(self, words):
        await self.sees(words)
        await self.tap_cell(*self.find(words))

    async def buttons(self):
        """The page's own, that can be seen: for each label, its middle and its shorter side."""
        return {label: rest for label, *rest in await self.window.run(_BUTTONS)}

    async def press(self, label):
        """One of the page's own buttons, by way of "more" if it is there."""
        exists = f"[...document.querySelectorAll('button')].some((b) => b.textContent == {label!r})"
        await self.until_true(f"() => {exists}")
        for each in (label,) if label in await self.buttons() else ("more…", label):
            await self.window.point(*(await self.buttons())[each][:2], finger=self.phone)

    async def swipe(self, x, y, rows):
        """A finger that moves that many rows down the screen."""
        fingers = await self.page.context.new_cdp_session(self.page)
        left, top = self.point(x, y)
        points = [[{"x": left, "y": top + rows * self.cell[1] * step / 6}] for step in range(7)]
        kinds = ["touchStart", *["touchMove"] * 6, "touchEnd"]
        for kind, touching in zip(kinds, [*points, []], strict=True):
            await fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touching})
