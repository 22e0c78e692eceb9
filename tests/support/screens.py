"""The app on a terminal in memory: bytes in and bytes out, read as a person would read them."""

import asyncio
import re
from contextlib import asynccontextmanager
from functools import partial

from textual import events
from textual.driver import Driver

from gofish_tui.tables.sessions.remote import RemoteSession
from gofish_tui.ui.app import GoFishApp, StartScreen
from gofish_tui.ui.served_app import ServedApp
from gofish_tui.ui.terminal.depth import ColourDepth
from gofish_tui.ui.terminal.keyboard import Keyboard, now
from gofish_tui.ui.widgets.base_app import Surroundings

from .tables import until
from .terminals import Watched

ESC, ENTER, TAB, UP, DOWN, RIGHT, LEFT = "\x1b", "\r", "\t", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
HOME, END, PAGE_UP = "\x1b[H", "\x1b[F", "\x1b[5~"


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
        #: Lets time pass before a click, so that it is not half of a double one.
        self.pause = self._stamp_later
        self._ahead = 0
        self._read = None, ""

    def receive(self, text):
        self.raw += text.encode()

    @property
    def text(self):
        state = len(self.raw), self._screen.columns, self._screen.lines
        if state != self._read[0]:
            self._read = state, super().text
        return self._read[1]

    @property
    def lines(self):
        return self.text.splitlines()

    def line(self, y):
        screen = self.screen
        return "".join(screen.buffer[y % screen.lines][x].data for x in range(screen.columns))

    @property
    def words(self):
        """What can be read, with the pictures left out and the lines run together."""
        return " ".join(re.sub("[▀-▟]", " ", self.text).split())

    def send(self, typed, at=None):
        """All at once, as a fast typist or a slow link delivers it. ``at`` stamps the time."""
        at = now() + self._ahead if at is None else at
        found = self.keyboard.feed(typed.encode(), at)
        if typed.endswith(ESC):
            self.keyboard = Keyboard()
            found.append(events.Key("escape", ESC))
            found[-1].time = at
        for event in found:
            self.driver.process_message(event)

    async def settle(self):
        """Until all that was sent has been handled, and what came of it has been drawn."""
        for _ in range(2):
            await self._after(self.app.call_later)
            await self._until(lambda: self.app.input.idle and not self._loading())
            if not (self.running.done() or self.app.fault):
                await self._drawn(self.app.screen)
        if self.app.fault:
            raise self.app.fault

    def _loading(self):
        """A rating or an accuracy joins its screen once the database has answered."""
        return any(worker.group == "loading" for worker in self.app.workers)

    async def _drawn(self, screen):
        def gone():
            return screen is not self.app.screen

        await self._until(lambda: gone() or screen.outer_size == self.app.size)
        await self._after(screen.call_after_refresh, gone)

    async def _after(self, post, moot=lambda: False):
        called = []
        if post(lambda: called.append(True)):
            await self._until(lambda: called or moot())

    async def _until(self, done):
        for _ in range(20):  # most things take a few turns of the loop, and no time
            await asyncio.sleep(0)
        await until(lambda: self.running.done() or self.app.fault or done(), lambda: self.text)

    async def sees(self, *choices):
        def seen():
            if self.app.fault:
                raise self.app.fault
            return any(each in self.text or each in self.words for each in choices)

        await until(seen, lambda: f"{choices}\n{self.text}")
        await self.settle()  # the key bar can be a frame behind

    async def type(self, *bursts):
        for typed in bursts:
            self.send(typed)
            await self.settle()

    def find(self, words, rows=None):
        """The column and row where they first begin."""
        buffer, columns = self.screen.buffer, range(self.screen.columns)
        for y in range(self.screen.lines) if rows is None else rows:
            cells = [buffer[y % self.screen.lines][x].data for x in columns]
            if words in "".join(cells):
                starts = (x for x in columns if cells[x] and "".join(cells[x:]).startswith(words))
                return next(starts), y % self.screen.lines
        raise AssertionError(f"no {words!r} in\n{self.text}")

    def mouse(self, where, button=0):
        x, y = self.find(where) if isinstance(where, str) else where
        return f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m"

    async def click(self, where, rows=None):
        """Never taken for half of a double click, however soon after the last it comes."""
        self.pause(2)
        await self.type(self.mouse(self.find(where, rows) if isinstance(where, str) else where))

    def _stamp_later(self, seconds):
        self._ahead += seconds

    def set_size(self, width, height):
        self.screen.resize(height, width)
        self.driver.send_message(events.Resize.from_dimensions((width, height), None))

    async def resize(self, width, height):
        self.set_size(width, height)
        await self.settle()


@asynccontextmanager
async def playing(
    session, link=None, size=(80, 24), depth=ColourDepth.TRUE, opening=None, **options
):
    player = Player(size)
    surroundings = Surroundings(depth, partial(_MemoryDriver, player=player), **options)
    kind = ServedApp if isinstance(session, RemoteSession) else GoFishApp
    app = player.app = kind(session, opening or StartScreen(link), surroundings)
    player.running = asyncio.create_task(app.serve(size=size))
    try:
        await until(lambda: player.raw or player.running.done())
        await player.settle()
        yield player
    finally:
        app.exit()
        await player.running
    if app.fault:
        raise app.fault
