"""The app on a terminal in memory: bytes in and bytes out, read as a person would read them."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

from textual import events
from textual.driver import Driver

from gofish_tui.tables.remote import RemoteSession
from gofish_tui.ui.app import GoFishApp, Opening
from gofish_tui.ui.served_app import ServedApp
from gofish_tui.ui.terminal.depth import Depth
from gofish_tui.ui.terminal.keyboard import Keyboard, now
from gofish_tui.ui.widgets.base_app import Surroundings

from .tables import until
from .terminals import Watched

ESC, ENTER, TAB, UP, DOWN, RIGHT, LEFT = "\x1b", "\r", "\t", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


class _MemoryDriver(Driver):
    def __init__(self, app, *, player, **options):
        super().__init__(app, **options)
        self.game, self.player = app, player
        app.send, app.flush = player.receive, self.flush

    def write(self, data):
        self.player.receive(self.game.frames.write(data))

    def flush(self):
        self.player.receive(self.game.frames.flush())

    def start_application_mode(self):
        self.player.driver = self
        self.game.post_message(events.Resize.from_dimensions(self._size, None))

    def send_message(self, message):
        self.game.post_message(message)

    def disable_input(self):
        pass

    def stop_application_mode(self):
        pass


class Player(Watched):
    def __init__(self, size):
        super().__init__(size)
        self.keyboard = Keyboard()

    def receive(self, text):
        self.raw += text.encode()

    @property
    def lines(self):
        return self.text.splitlines()

    def send(self, typed, at=None):
        """All at once, as a fast typist or a slow link delivers it. ``at`` stamps the time."""
        found = self.keyboard.feed(typed.encode(), at)
        if typed.endswith(ESC):
            self.keyboard = Keyboard()
            found.append(events.Key("escape", ESC))
        for event in found:
            self.driver.process_message(event)

    async def settle(self):
        """Until all that was sent has been handled, and what came of it has been drawn."""
        for _ in range(2):
            handled, drawn = asyncio.Event(), asyncio.Event()
            await self._until(handled, self.app.call_later(handled.set))
            await until(lambda: self.app.input.idle or self.running.done(), lambda: self.text)
            if not self.running.done():
                screen = self.app.screen
                screen.call_after_refresh(drawn.set)
                await self._until(drawn, True, screen)
        if self.app.fault:
            raise self.app.fault

    async def _until(self, event, posted, screen=None):
        def done():
            gone = self.running.done() or (screen and screen not in self.app.screen_stack[-1:])
            return event.is_set() or gone or not posted

        await until(done, lambda: self.text)

    async def type(self, *bursts):
        for typed in bursts:
            self.send(typed)
            await self.settle()

    def find(self, words, rows=None):
        for y in range(self.screen.lines) if rows is None else rows:
            cells = [self.screen.buffer[y][x].data for x in range(self.screen.columns)]
            for x in range(len(cells)):
                if cells[x] and "".join(cells[x:]).startswith(words):
                    return x, y
        raise AssertionError(f"no {words!r} in\n{self.text}")

    def mouse(self, where, button=0):
        x, y = self.find(where) if isinstance(where, str) else where
        return f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m"

    async def click(self, where):
        """Never taken for half of a double click, however soon after the last it comes."""
        self.ahead = getattr(self, "ahead", 0) + 2
        self.send(self.mouse(where), at=now() + self.ahead)
        await self.settle()

    def set_size(self, width, height):
        self.screen.resize(height, width)
        self.driver.send_message(events.Resize.from_dimensions((width, height), None))

    async def resize(self, width, height):
        self.set_size(width, height)
        await until(lambda: self.app.screen.outer_size == (width, height) or self.app.fault)
        await self.settle()


@asynccontextmanager
async def playing(session, link=None, size=(80, 24), depth=Depth.TRUE, opening=None, **options):
    player = Player(size)
    surroundings = Surroundings(depth, partial(_MemoryDriver, player=player), **options)
    kind = ServedApp if isinstance(session, RemoteSession) else GoFishApp
    app = player.app = kind(session, opening or Opening(link), surroundings)
    player.running = asyncio.create_task(app.serve(size=size))
    try:
        await until(lambda: player.text.strip() or player.running.done())
        await player.settle()
        yield player
    finally:
        app.exit()
        await player.running
    if app.fault:
        raise app.fault
