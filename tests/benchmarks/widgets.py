"""Why the table and the key bar are painted: the same hand and keys, made of widgets instead.

Each app has only a hand of 13 cards and nine keys, and is driven without a terminal.
"""

import asyncio
import gc
import tracemalloc
from contextlib import AsyncExitStack
from statistics import median
from time import process_time

from textual.binding import Binding
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Footer, Static

from gofish_tui.engine import RANKS
from gofish_tui.ui.art.look import Look
from gofish_tui.ui.terminal.depth import ColourDepth
from gofish_tui.ui.widgets.base_app import BaseApp, Surroundings
from gofish_tui.ui.widgets.canvas_widget import CanvasWidget
from gofish_tui.ui.widgets.key_bar import KeyBar

from .common import heading, ms, row, times

APPS, ROUNDS = 5, 31
KEYS = ("draw", "hint", "memory", "undo", "scores", "chat", "people", "replay", "quit")


class Empty(Screen):
    """What every app costs, to be taken off the rest."""

    turn = 0

    def change(self):
        pass


class PaintedHand(Empty):
    def compose(self):
        yield CanvasWidget(self.paint, id="hand")

    def paint(self, canvas):
        for at, rank in enumerate(_turned(self.turn)):
            for y, line in enumerate(("╭───╮", f"│{rank}  │", "│ ♠ │", "│   │", "╰───╯")):
                canvas.draw_spans(at * 6, y, [(line, "text")])

    def change(self):
        self.query_one(CanvasWidget).refresh()


class WidgetHand(Empty):
    DEFAULT_CSS = ".card { width: 5; height: 5; margin-right: 1; border: round white; }"

    def compose(self):
        yield Horizontal(*(Static(f"{rank}\n ♠", classes="card") for rank in RANKS[:13]))

    def change(self):
        for card, rank in zip(self.query(Static), _turned(self.turn), strict=True):
            card.update(f"{rank}\n ♠", layout=False)


class Keys(Empty):
    BINDINGS = [Binding(name[0], name, name) for name in KEYS]

    def check_action(self, action, parameters):
        return action != KEYS[self.turn % 2]

    def change(self):
        self.refresh_bindings()


class PaintedKeys(Keys):
    def compose(self):
        yield KeyBar()


class FooterKeys(Keys):
    def compose(self):
        yield Footer()


class Shown(BaseApp):
    CSS = "#hand { height: 5; } KeyBar { height: 1; dock: bottom; }"

    def __init__(self, screen_class):
        super().__init__(Look("dark", ColourDepth.TRUE, False, False, False), Surroundings())
        self.get_default_screen = screen_class


def _turned(turn):
    return [RANKS[(at + turn) % 13] for at in range(13)]


async def measure(_):
    costs = await _costs(Empty, PaintedHand, WidgetHand, PaintedKeys, FooterKeys)
    floor = costs[Empty]
    heading("Beyond an empty app", "Painted", "Widgets", "Ratio")
    for name, change, painted, widgets in (
        ("A hand", "every card", costs[PaintedHand], costs[WidgetHand]),
        ("Key bar, or `Footer`", "a key", costs[PaintedKeys], costs[FooterKeys]),
    ):
        for at, (what, spell) in enumerate(
            (("memory", _kb), ("CPU to open", ms), (f"CPU to change {change}", ms))
        ):
            ours, theirs = painted[at] - floor[at], widgets[at] - floor[at]
            row(f"{name}: {what}", spell(ours), spell(theirs), times(theirs / ours))


def _kb(size):
    return f"{size / 1000:,.0f} KB"


async def _costs(*kinds):
    """The kinds take turns, since the machine's speed drifts by more than some of them cost."""
    rounds = [{kind: await _cpu_costs(kind) for kind in kinds} for _ in range(ROUNDS)]
    return {
        kind: (
            await _memory(kind),
            median(each[kind][0] for each in rounds),
            median(each[kind][1] for each in rounds),
        )
        for kind in kinds
    }


async def _open(stack, kind):
    pilot = await stack.enter_async_context(Shown(kind).run_test())
    await _quiet()
    return pilot.app.screen


async def _cpu_costs(kind):
    async with AsyncExitStack() as stack:
        began = process_time()
        screen = await _open(stack, kind)
        opened = process_time()
        screen.turn += 1
        screen.change()
        await _quiet()
        return opened - began, process_time() - opened


async def _memory(kind):
    async with AsyncExitStack() as stack:
        gc.collect()
        tracemalloc.start()
        for _ in range(APPS):
            await _open(stack, kind)
        gc.collect()
        memory = tracemalloc.get_traced_memory()[0] / APPS
        tracemalloc.stop()
    return memory


async def _cpu_of(work):
    began = process_time()
    await work()
    return process_time() - began


async def _quiet():
    """Until a stretch longer than Textual's frame passes with nothing done."""
    while await _cpu_of(lambda: asyncio.sleep(0.05)) > 0.0005:
        pass
