"""The lobby, the waiting room, and a table with other people at other screens."""

import base64
import re

import pytest

from gofish_tui.tables.table.chat import MAX_LINES_PER_WINDOW
from gofish_tui.ui.terminal.depth import ColourDepth
from tests.support.screens import DOWN, END, ENTER, ESC, RIGHT, TAB, UP
from tests.support.tables import finish, move, moves, setup, turn_of, until
from tests.ui.tables import SUITS

STYLE = re.compile(rb"\x1b\[([\d;]*)m")


@pytest.fixture
async def table(play, arrive):
    """The screen of ann, who opened the table pond and is to move; her link, and bo's."""
    ann = await arrive("ann")
    links = [await ann.open(setup("human,human", game="split"), "pond", public=True)]
    links.append(await (await arrive("bo")).join("pond"))
    while turn_of(links[0]) is None:
        await move(links[1])
    return await play(links[0], who=ann), *links


@pytest.mark.slow
async def test_a_friend_is_invited_from_the_lobby_and_names_themselves(play, arrive):
    ann, bo = await play(who=await arrive("ann")), await play(who=await arrive("bo"))
    await ann.sees("ann, bo")
    await ann.type("t", DOWN + RIGHT, ENTER)
    assert len(re.findall(r"open seat\b", ann.text)) == 2
    await ann.type("y")
    copied = base64.b64decode(re.search(rb"\x1b]52;c;(.*?)\x07", ann.raw)[1]).decode()
    assert len(copied.splitlines()) == 2 and all(line in ann.text for line in copied.splitlines())
    await ann.type("i", ENTER, ESC)
    await bo.sees("ann invites you")
    await bo.type("a")
    assert "Waiting for players" in bo.text and "start" not in bo.line(-1)
    await bo.type("o", "Bobbie", ESC)
    await ann.sees("Bobbie")
    await ann.type(ENTER)
    for player in (ann, bo):
        await player.sees("7 cards", "8 cards")


async def test_a_private_table_is_not_listed_and_is_joined_by_its_code(play, arrive):
    await (await arrive("ann")).open(setup("human,human"), "pond", public=False)
    await (await arrive("cy")).open(setup("human,human"), "reef", public=True)
    bo = await play(who=await arrive("bo"))
    await bo.sees("reef")
    assert "pond" not in bo.text
    await bo.type("j", "lake", ENTER)
    assert "no table or held seat with the code lake" in bo.words
    await bo.type("\x15", "POND", ENTER)
    await bo.sees("in the pond")


async def test_the_opener_changes_the_game_and_the_tally_goes_on(table):
    ann, own, other = table
    await finish(own, other)
    await ann.sees("Deals won at this table")
    await ann.type("g", "\x1b[D", ENTER)
    await ann.sees("Next: Deluxe, with ann and bo")
    await ann.type("n")
    assert "Waiting for bo" in ann.text
    await other.next_deal()
    await ann.sees("pair")
    assert own.latest.match.rules.game == "deluxe"
    await finish(own, other)
    await ann.sees("Game over")
    wins = re.search(r"Deals won at this table: \w+ (\d) of 2, \w+ (\d) of 2", ann.words)
    assert int(wins[1]) + int(wins[2]) == 2


async def test_a_muted_players_chat_is_hidden_until_they_are_unmuted(table):
    ann, _, other = table
    await other.say("nyah")
    await ann.sees("bo: “nyah”")
    await ann.type("p", "m")
    assert "muted" in ann.text
    await ann.type(ESC)
    assert "nyah" not in ann.text
    await ann.type("p", ENTER, ESC)
    assert "nyah" in ann.text


async def test_the_opener_removes_someone_who_is_told_and_cannot_come_back(table, play, arrive):
    ann, *_ = table
    session = await arrive("cy")
    cy = await play(await session.watch("pond"), who=session)
    await cy.type("p")
    assert "remove" not in cy.line(-1)
    await ann.sees("1 watching")
    await ann.type("p", DOWN, "r")
    assert "Remove cy?" in ann.text
    await ann.type(DOWN + ENTER)
    await cy.sees("Quick game")
    assert "removed" in cy.words and "cy was removed" in ann.text
    await cy.type("j", "pond", DOWN * 2, ENTER)
    assert "removed" in cy.words and "Join by code" in cy.line(0)


async def test_the_turn_clock_warns_then_covers_and_a_key_takes_over(table, lobby, monkeypatch):
    ann, own, _ = table

    async def skip(seconds):
        monkeypatch.setattr(lobby.store, "now", lambda now=lobby.store.now: now() + seconds)
        lobby.refresh()
        await lobby.wait_for_changes()

    position = own.latest.position
    await ann.type("?")
    await skip(65)
    await ann.sees("or a bot covers for you")
    assert re.search(r"Move within [12]?\d s", ann.text)
    await ann.type(RIGHT)
    await skip(26)
    await ann.sees("A bot is covering for you")
    assert own.latest.position > position
    await ann.type(" ")
    await until(lambda: "covering" not in ann.text)


async def test_the_opener_chooses_the_turn_clock_which_only_a_private_table_may_lack(play, arrive):
    ann = await play(who=await arrive("ann"))
    await ann.type("t", UP * 3, RIGHT, DOWN, "\x1b[D", ENTER)
    assert "only at a private table" in ann.words and "Open a table" in ann.line(0)
    await ann.type(RIGHT * 3, ENTER)
    assert "30s a move" in ann.line(0)


async def test_someone_who_drops_is_shown_as_away(table):
    ann, own, other = table
    await move(own)
    await other.close()
    await ann.sees("bo is away: a bot covers in")


async def test_chat_has_quick_phrases_and_keeps_a_line_that_was_refused(table):
    ann, _, other = table
    await ann.type(f"/{TAB}{TAB}{ENTER}")
    await ann.click("So close!", rows=[-1])
    assert [line.text for line in other.latest.chat] == ["Nice catch!", "So close!"]
    await ann.type(f"hi{ENTER}" * (MAX_LINES_PER_WINDOW - 2) + f"again{ENTER}")
    assert "Slow down" in ann.text and other.latest.chat[-1].text == "hi"
    await ann.type(ESC, "/")
    assert "again" in ann.text


async def test_the_next_deal_calls_a_player_back_from_a_replay(table):
    ann, own, other = table
    await finish(own, other)
    await ann.sees("Game over")
    await ann.type("nr")
    assert "Replay" in ann.line(0)
    await other.next_deal()
    await ann.sees("Your turn", "Waiting for bo")


async def test_a_late_friend_watches_and_takes_a_seat_between_deals(table, play, arrive):
    ann, own, other = table
    await other.close(leaving=True)
    cy = await play(who=await arrive("cy"))
    await cy.sees("1 free")
    await cy.type(RIGHT, ENTER)
    assert "You are watching" in cy.text and not re.search(SUITS, "".join(cy.lines[12:]))
    await finish(own)
    await ann.sees("with ann and cy")
    await ann.type("n")
    await cy.type("n")
    await cy.sees("Your turn", "Waiting for ann")
    assert re.search(SUITS, "".join(cy.lines[12:]))


async def test_a_watcher_never_falls_far_behind(play, arrive, clock):
    links = [await (await arrive("ann")).open(setup("human,human"), "pond")]
    links.append(await (await arrive("bo")).join("pond"))
    session = await arrive("cy")
    session.override(speed="slow", motion=False)
    clock.stop()
    cy = await play(await session.watch("pond"), who=session)
    await moves(20, *links)
    await cy.settle()
    await cy.type("s", END)
    assert int(re.findall(r"(\d+)\.? +(?:ann|bo) asked", cy.text)[-1]) >= 13, cy.text


async def test_the_hosts_announcement_is_shown_on_any_screen(play, arrive):
    session = await arrive("ann")
    ann = await play(who=session)
    for keys in ("", "?", ESC + "|" + ENTER):
        await ann.type(*keys.split("|"))
        session.notify(notice := f"[b]Closing[/] in {len(keys)} minutes")
        await ann.sees(notice)


async def test_each_player_in_a_process_gets_their_own_colours(play, arrive):
    players = [await play(who=await arrive(depth.name), depth=depth) for depth in ColourDepth]
    used = []
    for player in players:
        await player.type(ENTER)
        codes = re.sub(rb"(8;5);\d+|(8;2)(;\d+){3}", rb"\1\2", player.raw)
        used.append(set(re.findall(rb"[34]8;[25]|\d+", b" ".join(STYLE.findall(codes)))))
    true, indexed, sixteen, none = used
    assert b"48;2" in true and b"48;5" in indexed and not indexed & {b"38;2", b"48;2"}
    assert b"40" in sixteen and not [code for code in sixteen if b";" in code]
    assert none == {b"0", b"1", b"7"}


async def test_keys_meant_for_a_screen_that_the_clock_closed_make_no_move(
    table, lobby, monkeypatch
):
    ann, own, _ = table
    position = own.latest.position
    await ann.type("p")
    monkeypatch.setattr(lobby.store, "now", lambda now=lobby.store.now: now() + 65)
    lobby.refresh()
    await ann.sees("or a bot covers for you")
    await ann.type(ENTER)
    assert own.latest.position == position
    ann.pause(2)
    await ann.type(ENTER)
    assert own.latest.position > position


async def test_a_long_notice_leaves_the_seats_in_view(table):
    ann, _, _ = table
    ann.app.session.notify("word " * 59 + "last")
    await ann.sees("last")
    assert "bo" in ann.line(1) and "cards" in ann.line(2)


async def test_a_private_table_is_remembered_for_the_next(play, arrive):
    ann = await arrive("ann")
    player = await play(who=ann)
    await player.type("t")
    await player.click("private")
    await player.type(ENTER, ESC, "l", "t", ENTER)
    assert "This table is private" in player.words and not ann.table_update.public


@pytest.mark.parametrize("keys", [ENTER, f"n{ENTER}", f"t{ENTER}", "d", f"l{ENTER}"])
async def test_no_way_from_the_lobby_opens_a_public_table(play, arrive, keys):
    ann = await play(who=(session := await arrive("ann")))
    await ann.type(*keys)
    assert not (await until(lambda: session.table_update)).public


async def test_the_menu_leads_back_to_the_rated_deal(play, arrive):
    session = await arrive("ann")
    await session.open(setup(game="deluxe"))
    ann = await play(await session.open(setup()), who=session)
    await ann.type(ESC)
    await ann.sees("your last rated deal is unfinished")
    await ann.type("b")
    await ann.sees("Deluxe · rated")
