"""Each use of Textual's private parts has a test here that fails without it."""

import ast
import asyncio
import gc
import inspect
import re
import sys
import weakref
from collections import Counter
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from textual import events
from textual._compositor import Compositor
from textual._context import active_message_pump
from textual.css import stylesheet
from textual.message_pump import MessagePump

import gofish_tui
from gofish_tui.model.selection import Selection
from gofish_tui.ui.art.look import Look
from gofish_tui.ui.screens.help import HelpScreen
from gofish_tui.ui.table_kit.table_top_screen import TableTopScreen
from gofish_tui.ui.terminal.internals import is_busy
from gofish_tui.ui.terminal.keyboard import Keyboard
from tests.support.screens import DOWN, ENTER, ESC, RIGHT, playing
from tests.support.tables import move, setup, turn_of, until

ROOT = Path(gofish_tui.__file__).parent


@cache
def private_names(kind):
    """What a class of Textual's defines, or sets on its instances."""
    source = Path(inspect.getfile(kind)).read_text(encoding="utf-8")
    body = re.search(rf"(?ms)^class {kind.__name__}\b.*?(?=^class |\Z)", source)[0]
    names = {*vars(kind), *re.findall(r"self\.(\w+)(?::[^=\n]+)? = ", body)}
    return {name for name in names if re.fullmatch(r"_[a-z]\w*", name)}


def test_no_other_module_uses_or_shadows_a_private_name_of_textuals():
    strays, classes = set(), 0
    for path in ROOT.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        is_native = sys.platform == "win32" if path.stem == "windows_driver" else True
        is_native &= sys.platform != "win32" or path.stem != "posix_driver"
        if path.stem == "internals" or not ("textual" in source or "ui" in path.parts):
            continue
        strays |= {(path.name, each) for each in re.findall(r"textual[\w.]*\._\w+", source)}
        others = re.findall(r"(?:app|screen|widget|node|event|super\(\))\._[a-z]\w*", source)
        strays |= {(path.name, each) for each in others}
        name = ".".join(path.relative_to(ROOT.parent).with_suffix("").parts)
        for node in ast.parse(source).body if is_native else ():
            if isinstance(node, ast.ClassDef):
                bases = getattr(import_module(name), node.name).__mro__
                theirs = [each for each in bases if each.__module__.startswith("textual")]
                classes += bool(theirs)
                used = set(re.findall(r"(?:self\.|def )(_\w+)", ast.unparse(node)))
                for base in theirs:
                    strays |= {(node.name, each) for each in used & private_names(base)}
    assert classes > 30 and not strays


def test_a_key_does_not_keep_its_closed_app_alive():
    sender = MessagePump()
    token = active_message_pump.set(sender)
    assert [event.key for event in Keyboard().feed(b"\x1b[107;5u")] == ["ctrl+k"]
    active_message_pump.reset(token)
    sender = weakref.ref(sender)
    gc.collect()
    assert sender() is None


async def test_play_leaves_nothing_for_the_collector_whose_runs_pause_a_server(play, session):
    def census():
        # The collector's own count leaves out what a finaliser frees. It also stops tracking
        # some tuples and dicts that are alive.
        return Counter(type(each) for each in gc.get_objects() if type(each) not in (tuple, dict))

    player = await play(await session.open(setup()))
    await player.sees("Your turn")
    await player.type(RIGHT, ENTER)  # what is made once may leave some
    moves = player.app.screen.link.latest.position
    gc.collect()
    gc.disable()
    try:
        for x in range(30, 36):
            await player.type(RIGHT, f"\x1b[<35;{x};19M", "\x1b[2;2R", ENTER)
        before = census()
        gc.collect()
        garbage = before - census()
    finally:
        gc.enable()
    assert player.app.screen.link.latest.position > moves
    assert garbage.total() < 24, garbage  # under one for each input; a thread may free a few


@pytest.mark.parametrize("touch", [False, True])
@pytest.mark.slow
async def test_an_uncovered_table_skips_the_compositor_and_shows_what_that_would(
    play, arrive, monkeypatch, touch
):
    def cells():
        rows = player.screen.buffer
        grid = (
            rows[y][x] for y in range(player.screen.lines) for x in range(player.screen.columns)
        )
        return [each.bg if each.data == " " else each for each in grid]

    async def check():
        direct = cells()
        with monkeypatch.context() as patch:
            patch.setattr(TableTopScreen, "bypasses_compositor", False)
            patch.setattr(Compositor, "_render_chops", render)
            player.app.repaint_terminal()
            await player.settle()
        assert cells() == direct

    rendered, render = [], Compositor._render_chops
    monkeypatch.setattr(Compositor, "_render_chops", lambda *a: rendered.append(a) or render(*a))
    ann = await arrive("安娜")
    link = await ann.open(setup("human,human,easy"), "pond")
    player = await play(link, who=ann, touch=touch)
    await player.sees("Waiting for players")
    other = await (await arrive("bo")).join("pond")
    while turn_of(link) is None:
        await move(other)
    await player.sees("Your turn")
    await check()
    for size in (140, 40), (30, 10), (61, 33), (80, 24):
        await player.resize(*size)
        await player.type(f"\x1b[<35;3;{size[1]}M", RIGHT)
        await check()
    assert not rendered
    for key in "/", ESC, "?":
        await player.type(key)
        await other.say("Said behind it")
        await player.type(ESC)
        await check()
    assert rendered


async def test_a_stylesheet_is_parsed_once_for_each_theme(play, arrive, monkeypatch):
    parsed, parse = [], stylesheet.parse
    monkeypatch.setattr(stylesheet, "parse", lambda *a, **k: parsed.append(a) or parse(*a, **k))
    for name in ("ann", "bo"):
        parsed.clear()
        player = await play(who=await arrive(name))
        await player.type("o")
        await player.click("light")
        x, y = player.find(name)
        assert int(player.screen.buffer[y][x + 9].bg, 16) == Look("light").colours["field"]
    assert not parsed


async def test_a_screen_has_no_widgets_for_tooltips_or_toasts(play):
    player = await play()
    assert not player.app.screen.query("Tooltip, ToastRack")


async def test_apps_leave_the_process_as_they_found_it(session):
    def process():
        return sys.stdout, sys.stderr, asyncio.get_running_loop().get_task_factory()

    before, tasks = process(), asyncio.all_tasks()
    async with playing(session) as first, playing(session):
        assert process() == before
        first.send("\x03")
        await first.running
    await asyncio.sleep(0)
    assert process() == before and asyncio.all_tasks() <= tasks


async def test_a_drivers_thread_can_reach_the_app(play):
    player = await play()
    assert await asyncio.to_thread(player.app.call_from_thread, lambda: 7) == 7


@pytest.mark.parametrize("fault", [ZeroDivisionError, SystemExit])
@pytest.mark.parametrize(
    ("where", "key"), [((Selection, "step_target"), DOWN), ((HelpScreen, "__init__"), "?")]
)
async def test_a_fault_ends_its_app_and_prints_nothing(
    session, monkeypatch, capfd, fault, where, key
):
    def fail(*_):
        raise fault

    monkeypatch.setattr(*where, fail)
    with pytest.raises(ZeroDivisionError if fault is ZeroDivisionError else RuntimeError):
        async with playing(session, await session.open(setup())) as player:
            player.send(key)
            await player.running
    assert capfd.readouterr() == ("", "")


async def test_a_widget_is_busy_from_a_message_being_posted_until_it_has_been_handled(play):
    screen = (await play()).app.screen
    began, may_end = asyncio.Event(), asyncio.Event()

    async def slow_work():
        began.set()
        await may_end.wait()

    await until(lambda: not is_busy(screen))
    screen.post_message(events.Callback(slow_work))
    assert is_busy(screen)
    await began.wait()
    assert is_busy(screen) and not screen.message_queue_size
    may_end.set()
    await until(lambda: not is_busy(screen))
