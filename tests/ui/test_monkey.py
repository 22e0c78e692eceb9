"""Keys, clicks, pastes and resizes at any moment. GOFISH_MONKEY=0-500 runs that range of seeds."""

import asyncio
import os
from random import Random

import pytest

from gofish_tui.tables.values.errors import Refused
from gofish_tui.ui.table_kit.piece import PieceGroup
from gofish_tui.ui.table_kit.table_top_screen import TableTopScreen
from gofish_tui.ui.terminal.depth import ColourDepth
from gofish_tui.ui.widgets.canvas_widget import CanvasWidget
from tests.support.screens import DOWN, ENTER, ESC, LEFT, RIGHT, TAB, UP
from tests.ui import tour

KEYS = [*"23456789tjqkawzxcvdhmsnrgopuliye?/ []10NКоさ🐟\x7f\x17\x15\x01\x05\x0b\x18\x16\x1a\u200c"]
KEYS += [ENTER, ESC, TAB, UP, DOWN, LEFT, RIGHT] * 4
KEYS += [f"\x1b[{rest}" for rest in ("Z", "5~", "6~", "H", "F", "3~", "1;2D", "1;5C")]
KEYS += ["\x1bOP", "\x1bOQ", "\x1bOS", "\x1b\x7f", "\x1bb"]
KEYS += [f"h{ENTER}" * 12, "\x1b[O\x1b[I"]
PASTES = ["", "[/b][@click=app.quit]x", "a\nb\tc", "魚" * 300, "999999", "é\u0301" * 40, "\0\x9b"]
SIZES = [(50, 20), (80, 24), (140, 40), (200, 55), (50, 44), (120, 31), (49, 20), (1, 1), (300, 3)]


def seeds():
    first, _, last = os.environ.get("GOFISH_MONKEY", "2-4").partition("-")
    return range(int(first), int(last or int(first) + 1))


def act(player, rng, clock):
    width, height = player.app.size
    x, y = rng.randrange(width + 2), rng.choice([rng.randrange(height + 2), height - 1])
    luck = rng.random()
    if luck < 0.55:
        player.send("".join(rng.choices(KEYS, k=rng.choice([1, 1, 2, 6]))))
    elif luck < 0.8:
        player.send(player.mouse((x, y), rng.choice([0] * 9 + [1, 2])) * rng.choice([1, 1, 2]))
    elif luck < 0.88:  # moving, dragging, the wheel, and half a click
        player.send(f"\x1b[<{rng.choice([35, 32, 64, 65, 0])};{x + 1};{y + 1}{rng.choice('Mm')}")
    elif luck < 0.92:
        player.send(f"\x1b[200~{rng.choice(PASTES)}\x1b[201~")
    elif width < 50 or height < 20 or luck < 0.96:
        player.set_size(rng.randrange(50, 130), rng.randrange(20, 45))
    else:
        player.set_size(*rng.choice(SIZES))
    clock.skip(rng.choice([0, 0.1, 1]))


async def check_nothing_is_stale(player):
    """Only changes are drawn and sent, so one that went astray would stay on the screen."""

    def shown():
        rows, columns = player.screen.buffer, range(player.screen.columns)
        lines = range(player.screen.lines)
        return [[(rows[y][x].data, rows[y][x].bg) for x in columns] for y in lines]

    screen = player.app.screen
    if isinstance(screen, TableTopScreen) and screen.tempo().pace:
        return
    await player.app.animator.wait_until_complete()  # a scroll lands on its next tick
    await player.settle()
    for group in screen.query(PieceGroup):  # or a click would go to the wrong piece
        if group.children and group.size:
            with player.app._context():
                assert group.last_layout_regions == group.place_children(group.size)
    before, text = shown(), player.text
    if isinstance(screen, TableTopScreen):
        with player.app._context():
            screen.update_widgets()
            screen.key_bar.read_bindings()
    for stage in screen.query(CanvasWidget):
        stage.refresh()
    player.app.repaint_terminal()
    await player.settle()
    assert shown() == before, f"{text}\n{player.text}"


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.slow
async def test_a_monkey_finds_no_crash(play, session, arrive, clock, monkeypatch, seed):
    rng = Random(seed)
    look = {"depth": rng.choice(list(ColourDepth)), "touch": rng.random() < 0.2}
    if seed % 2 == 0:
        await tour.furnish_home(session)
        players, stops = [await play(**look, **tour.extras())], tour.AT_HOME
    else:
        players = [await play(who=await tour.furnish_server(arrive), **look)]
        stops = tour.ON_A_SERVER
    for keys, _ in stops[: rng.randrange(len(stops)) + 1]:
        await players[0].type(*keys.split("|"))
    if seed % 4 == 3:  # a second monkey, at the same table
        update, friend = players[0].app.session.table_update, await arrive("Bo")
        code = (update and update.code) or "pond"
        try:
            link = await friend.join(code)
        except Refused:
            link = await friend.watch(code)
        players.append(await play(link, who=friend))
    with monkeypatch.context() as patch:
        for player in players:
            player.app.session.override(speed=rng.choice(["instant", "instant", "fast"]))
            patch.setattr(player.app, "exit", lambda *_, **__: None)
        for _ in range(150 if "GOFISH_MONKEY" in os.environ else 40):
            act(player := rng.choice(players), rng, clock)
            if rng.random() < 0.3:
                await player.settle()
                if seed % 2 == 0 and rng.random() < 0.3:  # on a server things move by themselves
                    await check_nothing_is_stale(player)
            else:
                for _ in range(rng.choice([0, 1, 3, 10, 30])):
                    await asyncio.sleep(0)
        for player in players:
            await player.resize(80, 24)
            assert player.text.strip()
    for player in players:
        player.send("\x03")
        await asyncio.wait_for(player.running, 30)
