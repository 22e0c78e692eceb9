"""A phone, a laptop's browser and OpenSSH at one table."""

import asyncio
import re
from contextlib import suppress

import pytest

from gofish_tui.engine import GAMES, Ask
from gofish_tui.ui.table.hand import rank_key
from gofish_tui.ui.table.seats import SEAT_KEYS
from tests.ssh.programs import openssh
from tests.support.tables import until
from tests.support.web import player_of
from tests.web.targets import app_of, targets_of


def quickest(game):
    """The move that takes the most cards, since each costs the test time."""
    hands = game.position()["hands"]

    def gain(move):
        if not isinstance(move, Ask):
            return 0.5
        return sum(card[0] == move.rank for card in hands[move.target])

    return max(game.view(game.turn).legal_moves, key=gain)


@pytest.mark.parametrize("name", GAMES)
async def test_each_game_is_finished_through_a_dropped_socket(
    name, server, store, browse, terminal, tmp_path
):
    command = openssh(tmp_path, server.ssh.port, "", None)
    play = f"play --game {name} --seats human,human,human --speed instant"
    ssh = terminal("-t", "-l", "Cy", "127.0.0.1", play, command=command, HOME=str(tmp_path))
    await ssh.sees("Waiting for players")
    link = re.search(r"http://\S+/t/\w+", ssh.text)[0]
    for person in ("Ann", "Bo"):
        await store.remember(player_of(person), {"speed": "instant"})
    phone = await browse(link, "Ann", (360, 640), device_scale_factor=1)
    await phone.sees("Waiting for players")
    laptop = await browse(link, "Bo", (800, 520), phone=False)
    (table,) = server.house.lobby.tables
    await until(lambda: table.state.game)

    def moves():
        return table.state.game.moves_made

    async def play_move():
        game = table.state.game
        move, player = quickest(game), game.players[game.turn]
        keys, taps = "d", []
        if isinstance(move, Ask):
            order = game.view(game.turn).opponents.index(move.target)
            keys = rank_key(move.rank) + SEAT_KEYS[order]
            taps = [f"rank('{move.rank}')", f"ask({order})"]
        await {"Ann": phone, "Bo": laptop, "Cy": ssh}[player].sees("Your turn")
        if player == "Cy":
            ssh.send(keys)
        elif player == "Bo":
            await laptop.page.keyboard.type(keys)
        elif not taps:
            await phone.press("draw")
        else:
            for action in taps:
                if region := targets_of(app_of(server, "Ann")).get(action):
                    await phone.tap_cell(*map(int, region.center))

    dropped, ignored = False, 0
    while not table.state.game.over:
        if moves() >= 6 and not dropped:
            dropped, before = True, set(server.house.visits)
            server.drop_browsers()
            await until(lambda old=before: len(server.house.visits - old) == 2)
            for tab in (phone, laptop):
                await tab.page.locator("#trouble:empty").wait_for(state="attached")
        made = moves()
        await play_move()
        # The game ignores what was typed before its position was shown, so a person tries again.
        with suppress(TimeoutError):
            async with asyncio.timeout(0.5 + ignored):
                await until(lambda made=made: moves() > made)
        ignored = 0 if moves() > made else ignored + 1
        assert ignored < 6, f"{await phone.read()}\n{await laptop.read()}\n{ssh.text}"

    for screen in (phone, laptop, ssh):
        await screen.sees("Game over")
    (deal,) = await store.past_deals(player_of("Ann"), None, 5)
    assert dropped and sorted(seat.name for seat in deal.seats) == ["Ann", "Bo", "Cy"]
    assert not table.state.company.covered_moves
