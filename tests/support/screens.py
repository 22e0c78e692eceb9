"""Driving the app through Textual's Pilot, and reading its screen as a person would."""

from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events

from gofish_tui.ui.app import GoFishApp
from gofish_tui.ui.keyboard import Keyboard

from .tables import until


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def burst(self, typed):
        """All at once, as a fast typist or a slow link delivers them."""
        found = Keyboard().feed(typed.encode())
        if typed.endswith("\x1b"):
            found.append(events.Key("escape", "\x1b"))
        handled = []
        for event in found:
            self.app.post_message(event)
        self.app.call_later(handled.append, True)
        await until(lambda: handled, lambda: repr(self.app.fault))
        await self.pilot.pause()

    async def sees(self, words):
        await until(lambda: words in self.text, lambda: f"{words!r} in\n{self.text}")

    def find(self, words, rows=None):
        for y, line in enumerate(self.lines):
            if words in line and (rows is None or y in rows):
                return cell_len(line[: line.index(words)]), y
        raise AssertionError(f"no {words!r} in\n{self.text}")

    async def click(self, words, rows=None):
        await self.pilot.click(offset=self.find(words, rows) if isinstance(words, str) else words)
        await self.pilot.pause()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await until(lambda: self.app.screen.size == (width, height))
        await self.pilot.pause()


@asynccontextmanager
async def playing(session, link=None, size=(80, 24), **options):
    async with GoFishApp(session, link, **options).run_test(size=size) as pilot:
        await pilot.pause()
        yield Player(pilot)
