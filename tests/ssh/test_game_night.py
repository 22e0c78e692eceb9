"""What could spoil an evening, over SSH in line mode. The tables' own tests have the corners."""

import pytest

from gofish_tui.serving import limits
from gofish_tui.tables.table.terms import TableLimits
from tests.support import ssh
from tests.support.lines import play, sit
from tests.support.tables import until


@pytest.fixture
def arrive(connect):
    keys = {}

    async def arrive(name, command, words):
        client = await connect(command, name, keys.setdefault(name, ssh.new_key()), term=None)
        await client.reads(words)
        return client

    return arrive


async def test_a_waiting_room_outlasts_its_openers_link_and_takes_any_script(server, arrive):
    ann = await arrive("ann", "play --table pond --seats human,human,human", "join pond")
    ann.connection.abort()
    await until(lambda: not server.game_server.visits)
    bo = await arrive("bo", "join pond", "ann (away)")
    ann = await arrive("ann", None, "Players: ann, bo and 1 open seat")
    bo.send("name ကျော်\nsay می\u200cروم e" + "\u0301" * 30 + "\n")
    await ann.reads('ကျော် says: "می\u200cروم ')
    assert ann.raw.decode().count("\u0301") < 5
    ann.send("start\n")
    await ann.reads("Players: ann, ကျော် and")


async def test_discarding_a_rated_deal_is_asked_about_first(arrive):
    ann = await arrive("ann", "play --table pond --public", "Waiting for players")
    await arrive("bo", "join pond", "rated")
    ann.send("leave\ndiscard 1\n\ndiscard 1\nyes\n")
    await ann.reads("which is a loss. Type yes to discard it.\nIt is kept.")
    await ann.reads("Discarded. It counted as a loss.")


async def test_a_discarded_seat_goes_to_a_latecomer(server, arrive):
    ann, bo = await sit(server.port, server.port)
    await play([ann, bo], 4)
    bo.send("leave\ndiscard 1\n")
    await bo.reads("Discarded")
    while await until(lambda: ann.prompt) == "ask":
        ann.answer()
    assert "No finished games" in (await bo.connection.run("stats")).stdout
    assert "Against people: won" in (await ann.connection.run("stats")).stdout
    cy = await arrive("cy", "join pond", "ann")
    for player in (cy, ann):
        player.send("n\n")
    await cy.reads("deal 2")


async def test_lines_that_are_no_move_do_not_hold_off_the_clock(serve):
    server = await serve(TableLimits(default_move_seconds=1))
    players = await sit(server.port, server.port)

    def fidget():
        for player in players:
            player.send("who\n")
        return all("A bot covers for" in player.text for player in players)

    await until(fidget)


async def test_leaving_game_after_game_fills_only_ones_own_share(arrive):
    ann = await arrive("ann", "play --to 5", "Your turn")
    guest = await arrive("guest", None, "Hello")
    guest.send("play\nleave\n" * 31)
    await guest.reads("your oldest of Classic has made room")
    ann.send("leave\nsaved\n")
    await ann.reads("1. Classic")


async def test_a_terminal_and_locale_with_odd_names_get_colour_and_pictures(connect):
    client = await connect(term="vte-256color", env={"LANG": "en_IN"})
    await client.sees("Your turn")
    assert b"38;5;" in client.raw and "▄" in client.text


def test_there_is_as_long_to_log_in_as_sshd_gives():
    assert limits.LOGIN_TIMEOUT_SECONDS == 120
