"""The table screen with other people at other screens."""

import pytest

from gofish_tui.tables.chat import MAX_LINES
from gofish_tui.tables.lobby import Lobby
from gofish_tui.tables.terms import HouseTerms
from tests.support.screens import playing
from tests.support.tables import finish, move, setup, turn_of, until, visitor
from tests.support.terminals import LEFT, RIGHT


@pytest.fixture
async def table(store):
    lobby = Lobby(store, HouseTerms())
    sessions = ann, bo, cy = [visitor(lobby, name) for name in ("ann", "bo", "cy")]
    async with ann, bo, cy:
        links = [await ann.open(setup("human,human"), "pond"), await bo.join("pond")]
        for session in sessions:
            session.override(speed="instant")
        yield sessions, links
    await lobby.settled()


async def test_a_refusal_does_not_hide_the_chat_field(table):
    sessions, links = table
    async with playing(sessions[0], links[0]) as player:
        await player.burst("/hi\r" * MAX_LINES + "/again\r")
        assert "Slow down" in player.text and "Say: again" in player.text


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (f"helo{LEFT}l", "hello"),
        ("fish\x1b[Hgo \x1b[F!", "go fish!"),
        (f"abcd{LEFT * 3}\x1b[3~{RIGHT}\x7f", "ad"),
        ("good luck \x17game", "good game"),
        ("魚" * 200 + "\x01x\x1b[3~y", "y" + "魚" * 119),
    ],
    ids=range(5),
)
async def test_a_line_of_chat_can_be_corrected(table, typed, said):
    sessions, links = table
    async with playing(sessions[0], links[0]) as player:
        await player.burst(f"/{typed}")
        assert f"Say: {said[:2]}" in player.text
        await player.burst("\r")
    assert [line.text for line in links[1].latest.chat] == [said]


async def test_the_next_deal_calls_a_player_back_from_a_replay(table):
    sessions, links = table
    await finish(*links)
    async with playing(sessions[0], links[0]) as player:
        await player.burst("nr")
        await links[1].next_deal()
        await until(lambda: "Replay" not in player.text and "Pond" in player.text)


async def test_a_watcher_never_falls_far_behind(table):
    sessions, links = table
    sessions[2].override(speed="slow")
    async with playing(sessions[2], await sessions[2].watch("pond")) as player:
        playback = player.app.screen.playback
        for _ in range(30):
            await move(next(link for link in links if turn_of(link) is not None))
            await until(lambda: playback.update.position == links[0].latest.position)
        assert len(playback.scene.view.decisions) >= 23
