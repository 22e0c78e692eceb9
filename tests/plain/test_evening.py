"""Several people in line mode at one server's table."""

import re
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest

from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.table.terms import TableLimits
from tests.plain.support import Typist
from tests.support.tables import finish, setup, until, visitor


@pytest.fixture
async def lobby(store):
    lobby = Lobby(store, TableLimits())
    yield lobby
    await lobby.wait_for_changes()


@pytest.fixture
async def arrive(lobby):
    """Brings someone in: at home, or at the table that ``sit`` gives them."""
    typists = []

    async def arrive(name, sit=None, key=True):
        session = await sessions.enter_async_context(visitor(lobby, name, key))
        link = await sit(session) if sit else None
        typists.append(Typist(session, link))
        typists[-1].link = link
        return typists[-1]

    async with AsyncExitStack() as sessions:
        yield arrive
        for typist in typists:
            await typist.types("quit", "Goodbye.")


def opens(seats, **options):
    return lambda session: session.open(setup(seats, **options), "pond")


def joins(session):
    return session.join("pond")


async def test_the_waiting_room_takes_names_and_invitations(arrive):
    ann, bo = await arrive("Ann"), await arrive("bo99")
    ann.session.credentials = replace(ann.session.credentials, web_url="https://pond.example")
    await ann.types("play --table pond --public --seats human,human,human --clock 45", "45s a move")
    await ann.hears("ssh -t host join pond\nSend a friend this link: https://pond.example/t/pond")
    await ann.types("invite zed", "one of these: bo99")
    await ann.types("invite bo", "bo99 is invited.")
    await bo.hears("Ann invites you")
    await bo.types("lobby", "2 seats free.\nAnn invites you to a game. To accept, type join pond")
    await bo.types("join pond", "Players: Ann, bo99 and 1 open seat.")
    await bo.types("name Bo O'Hara", "Your name is Bo O'Hara.")
    await bo.types("portrait Otter", "Your portrait is the otter.")
    await ann.hears("bo99 is now called Bo O'Hara.")
    await bo.types("change --game split", "Only the player who opened")
    await ann.types("change --game deluxe --seats human,hard,human,human")
    await bo.hears("Ann has changed the game.\nThe game is now Deluxe")
    await ann.types("start")
    await bo.hears("dealt")


async def test_muting_and_removing(arrive):
    ann = await arrive("Ann", opens("human,human,human"))
    bo, cy = await arrive("Bo", joins), await arrive("Cy", joins)
    await ann.types("mute b", "Bo is muted")
    await bo.types("say rude", 'Bo says: "rude"')
    await cy.types("/kind")
    await ann.hears('Cy says: "kind"')
    await ann.types("who", "Muted: Bo.")
    await ann.types("unmute bo", "no longer muted")
    await cy.types("remove bo", "Only the player who opened")
    await ann.types("remove bo", "Bo was removed from the table.")
    await cy.hears(", a bot, takes a seat.")
    await bo.hears("You were removed from table pond, and cannot come back for 30 minutes.")
    await bo.types("join pond", "cannot come back")
    assert "rude" not in ann.text


async def test_a_namesake_can_be_told_apart(arrive):
    ann = await arrive("Ann", opens("human,human"))
    await arrive("Bo", joins)
    twin = await arrive("Bo", lambda session: session.watch("pond"), key="twin")
    await ann.types("remove bo", "bo #1 for Bo (playing) or bo #2 for Bo (watching)")
    await ann.types("remove bo #2", "was removed")
    await twin.hears("You were removed")
    await ann.types("who", "Players: Ann and Bo.")


async def test_the_game_changes_and_a_watcher_sits_for_the_next(arrive):
    ann, bo = await arrive("Ann", opens("human,human")), await arrive("Bo", joins)
    cy = await arrive("Cy", lambda session: session.watch("pond"), key=None)
    await ann.types("change --game split", "once this one is over")
    await cy.types("sit", "no free seat for you")
    await bo.hears("Cy is here, and waits for a seat.")
    await finish(ann.link, bo.link)
    await bo.hears("Deals won at this table: ")
    await ann.types("change --game split --seats human,human,human")
    await bo.hears("Next: Split, with Ann, Bo and Cy.\nType n for a new game")
    await ann.types("n", "Waiting for the others.")
    await bo.types("n")
    await cy.hears("Your rejoin code is")
    await cy.hears("Players: Ann, Bo and Cy.")
    await cy.types("hand", "You hold")


async def test_the_clock_is_told_when_it_runs_low(arrive, lobby):
    lobby.terms = lobby.terms._replace(default_move_seconds=0.6)
    people = [await arrive("Ann", opens("human,human")), await arrive("Bo", joins)]
    slow = await until(lambda: next((each for each in people if "Your turn" in each.text), None))
    await slow.hears("Still there? A bot covers in")
    await slow.hears("A bot covers for you.")
    await slow.types("", "You are back.")


async def test_the_host_is_heard_at_home_at_a_table_and_in_a_puzzle(arrive, lobby):
    people = [await arrive("Ann", opens("human,easy")), await arrive("Bo"), await arrive("Cy")]
    await people[2].types("puzzle", "Which asks")
    await lobby.roster.issue_order({"say": "Closing at ten."})
    for each in people:
        await each.hears("Closing at ten.")


async def test_a_clock_turned_off_among_friends_is_not_kept_for_a_public_table(arrive):
    ann = await arrive("Ann")
    await ann.types("play --table pond --public --clock off", "only at a private table")
    await ann.types("play --seats human,human --clock off", "Waiting for players")
    assert "a move" not in ann.text
    await ann.types("leave", "Hello, Ann.")
    await ann.types("play --table pond --public", "90s a move")


async def test_the_daily_board_lists_those_who_have_finished(arrive):
    ann, bo = await arrive("Ann", lambda session: session.daily()), await arrive("Bo")
    await bo.types("board", "Nobody is on today's board yet.")
    await bo.types("daily --date 2020-01-01", "unrecognized arguments")
    await finish(ann.link)
    await ann.types("board", "1. Ann (you): ")
    await bo.types("board", "1. Ann: ")
    await bo.types("leaders", "Nobody has finished 10 rated games yet.")


async def test_a_pause_and_a_seat_that_moves(arrive):
    ann, bo = await arrive("Ann", opens("human,human")), await arrive("Bo", joins)
    await bo.types("pause", "The game is paused. Type pause to go on.")
    await ann.hears("Bo has paused the game.")
    phone = await arrive("Bob", joins, key="phone")
    await phone.hears("type seat and your name.\nThe game is paused.")
    await phone.types("seat bo", "You have asked for Bo's seat")
    await ann.hears("Bob asks for Bo's seat and hand.\nType add to give the seat.")
    await ann.types("add")
    await phone.hears("You hold")
    await bo.hears("Your seat has moved to another device.")
    await phone.types("pause", "Bo has ended the pause.")
    assert ann.text.count("asks for Bo's seat") == 1 and "is taken" not in phone.text


async def test_devices_are_linked_and_a_player_deleted(arrive):
    ann, phone = await arrive("Ann"), await arrive("Annie")
    await ann.types("link", "It works once, within 10 minutes.")
    await ann.types("score")
    code = re.search(r"Your code is (\S+)\.", ann.text)[1]
    await phone.types(f"link {code}", "You now play as Ann")
    await phone.types("delete", "Type yes")
    await phone.types("no", "Nothing is deleted.")
    await phone.types("delete")
    await phone.types("yes")
    assert "deleted" in await ann.session.dismissed
