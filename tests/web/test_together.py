"""Browsers and OpenSSH at one table, on links that drop and stall."""

import asyncio
import re
import time

import pytest

from gofish_tui.engine import GAMES
from gofish_tui.ui.terminal.input_queue import DOUBLE_CLICK_SECONDS
from tests.ssh.programs import openssh
from tests.support.relay import relay_to
from tests.support.tables import move, setup, turn_of, until, visitor
from tests.support.web import player_of
from tests.web.players import BrowserPlayer, TerminalPlayer, quickest, slowest
from tests.web.targets import targets_of


@pytest.fixture
def over_ssh(server, terminal, tmp_path):
    def over_ssh(name, command, port=server.ssh.port):
        ssh = openssh(tmp_path, port, "", None)
        window = terminal("-t", "-l", name, "127.0.0.1", command, command=ssh, HOME=str(tmp_path))
        window.answer_requests()
        return TerminalPlayer(server, window, name)

    return over_ssh


async def play_until(table, players, done, choose=quickest):
    """Each move made must be the one that its player chose."""
    while not (table.state.game.over or done()):
        game = table.state.game
        await players[game.players[game.turn]].play(table, choose(game))


async def press_blindly(player):
    """What would be a move, if it were their turn."""
    if isinstance(player, TerminalPlayer):
        player.screen.send("\r")
    elif player.screen.phone:
        await player.tap(next(at for act, at in targets_of(player.app).items() if "rank" in act))
        await player.screen.tap_cell(5, 3)
    else:
        await player.screen.window.press("Enter")


async def all_handled(player):
    """A ping, or a request for help, is answered after whatever was sent before it."""
    for key, words in (("?", "How to play"), ("?", "Your turn")):
        if isinstance(player, TerminalPlayer):
            player.screen.send(key)
        else:
            await player.screen.until(lambda _: not player.screen.trouble)
            await player.screen.window.press(key)
        await player.screen.sees(words)


@pytest.mark.parametrize("name", GAMES)
async def test_each_game_is_finished_through_a_dropped_socket(
    name, server, store, browse, over_ssh
):
    cy = over_ssh("Cy", f"play --game {name} --seats human,human,human --speed instant")
    await cy.screen.sees("Waiting for players")
    link = re.search(r"http://\S+/t/\w+", cy.screen.text)[0]
    for person in ("Ann", "Bo"):
        await store.save_settings(player_of(person), {"speed": "instant"})
    phone = await browse(link, "Ann", (360, 640), device_scale_factor=1)
    await phone.sees("Waiting for players")
    laptop = await browse(link, "Bo", (800, 520), phone=False)
    (table,) = server.game_server.lobby.tables
    await until(lambda: table.state.game)
    players = {
        "Ann": BrowserPlayer(server, phone, "Ann"),
        "Bo": BrowserPlayer(server, laptop, "Bo"),
    }
    players["Cy"] = cy

    await play_until(table, players, lambda: table.state.game.moves_made >= 6)
    before = set(server.game_server.visits)
    server.drop_browsers()
    await until(
        lambda: len(server.game_server.visits - before) == 2 and len(server.game_server.visits) == 3
    )
    for tab in (phone, laptop):
        await tab.until(lambda _, tab=tab: not tab.trouble)
    await play_until(table, players, lambda: False)

    for screen in (phone, laptop, cy.screen):
        await screen.sees("Game over")
    (deal,) = await store.past_deals(player_of("Ann"), None, 5)
    assert sorted(seat.name for seat in deal.seats) == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize("speed", ["normal", "instant"])
@pytest.mark.parametrize("door", ["ssh", "phone", "laptop"])
async def test_a_press_during_a_stall_is_not_played(server, store, browse, over_ssh, door, speed):
    port = server.ssh.port if door == "ssh" else server.web.port
    async with visitor(server.game_server.lobby, "Ann") as ann, relay_to(port) as relay:
        link = await ann.open(setup("human,human", seed=1), "pond")
        if door == "ssh":
            bo = over_ssh("Bo", f"join pond --speed {speed}", relay.port)
        else:
            await store.save_settings(player_of("Bo"), {"speed": speed})
            url = f"http://127.0.0.1:{relay.port}/t/pond"
            bo = BrowserPlayer(server, await browse(url, "Bo", phone=door == "phone"), "Bo")
        await bo.screen.sees("Waiting for Ann")
        table = link.table

        relay.stall()
        await press_blindly(bo)
        pressed = time.monotonic()
        await until(lambda: relay.held)
        if door != "ssh":
            await bo.screen.until(lambda _: "stalled" in bo.screen.trouble)
            print(f"The stall was shown after {time.monotonic() - pressed:.1f} s")
        while turn_of(link) is not None:
            await move(link)
        await until(lambda: "Your turn" in bo.shown())
        position = table.state.position
        relay.resume()

        await all_handled(bo)
        assert table.state.position == position
        await bo.play(table, quickest(table.state.game))


async def test_three_engines_and_openssh_finish_a_game_through_a_stall_and_a_reload(
    server, store, open_tab, over_ssh
):
    async with relay_to(server.web.port) as web, relay_to(server.ssh.port) as ssh:
        opening = "play --game deluxe --seats human,human,human,human --table pond --speed fast"
        players = {"Di": over_ssh("Di", opening, ssh.port)}
        await players["Di"].screen.sees("Waiting for players")
        devices = {"Ann": ("webkit", True), "Bo": ("firefox", False), "Cy": ("chromium", True)}
        for name, (engine, phone) in devices.items():
            await store.save_settings(player_of(name), {"speed": "instant"})
            tab = await open_tab(engine, (390, 664) if phone else (1000, 640), phone=phone)
            await tab.visit(f"http://127.0.0.1:{web.port}/t/pond", name)
            await tab.sees(name)
            players[name] = BrowserPlayer(server, tab, name)
        (table,) = server.game_server.lobby.tables
        await until(lambda: table.state.game)

        def on_turn():
            return table.state.game.players[table.state.game.turn]

        # Each in turn has their link stall, and presses, just before the turn comes to them.
        for name, player in players.items():
            seat = table.state.game.players.index(name)
            before = table.state.game.players[seat - 1]
            await play_until(table, players, lambda before=before: on_turn() == before, slowest)
            await player.catch_up(table)
            relay = ssh if name == "Di" else web
            relay.stall()
            await press_blindly(player)
            await until(lambda relay=relay: relay.held)
            while on_turn() == before:
                await miss_for(players[before])
            await until(lambda player=player: "Your turn" in player.shown(), player.shown)
            position = table.state.position
            relay.resume()
            await all_handled(player)
            assert table.state.position == position

        for name in devices:
            before = set(server.game_server.visits)
            await players[name].screen.window.reload()
            await until(lambda old=before: len(server.game_server.visits - old) == 1)
            await until(lambda: len(server.game_server.visits) == 4)
            await players[name].screen.sees("pairs")
        await asyncio.sleep(DOUBLE_CLICK_SECONDS)
        await play_until(table, players, lambda: False)
        for player in players.values():
            await player.screen.sees("Game over")


async def miss_for(player):
    """Their link shares the stalled relay, so the move is made for them at the server."""
    link = player.app.screen.link
    await link.play(link.latest.position, slowest(link.table.state.game))
