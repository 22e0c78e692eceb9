import asyncio
import re

import asyncssh
import pytest

from gofish_tui.serving import limits
from gofish_tui.ssh.settings import MAX_CHANNELS
from tests.support import ssh
from tests.support.tables import until


async def test_a_key_is_a_lasting_identity_and_a_name_is_not(server, connect):
    key = ssh.new_key()
    first = await connect(key=key)
    await first.sees("Your turn")
    for impostor in (await connect(None), await connect(None, key=ssh.new_key())):
        await impostor.sees("Quick game")
        assert "Continue" not in impostor.text
    again = await connect(None, user="other", key=key)
    await again.sees("Your turn")
    await first.sees("another connection")


async def test_a_key_that_is_offered_but_does_not_sign_is_nobody(server, connect):
    anns = ssh.new_key()
    await (await connect(key=anns)).sees("Your turn")
    (forged,) = asyncssh.load_keypairs([ssh.new_key()])
    forged.public_data = anns.public_data
    impostor = await connect(None, key=forged)
    await impostor.sees("a guest")
    assert "Continue" not in impostor.text


async def test_authorized_keys_make_a_private_server(serve, key_file, caplog):
    caplog.set_level("INFO", "gofish")
    known = ssh.new_key()
    server = await serve(authorized_keys=key_file(known))
    (await ssh.log_in(server.port, key=known)).close()
    for key in (None, ssh.new_key()):
        with pytest.raises(asyncssh.PermissionDenied):
            await ssh.log_in(server.port, key=key)
    await until(lambda: f"as 'ann'. It offered the key {key.get_fingerprint()}" in caplog.text)


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("play --seed 1", "--seed is refused"),
        ("play --record=x", "--record is refused"),
        ("daily --date 2020-01-01", "--date is refused"),
        ("daily --json", "--json is refused"),
        ("puzzle --seed 1", "--seed is refused"),
        ("ladder --record x", "--record is refused"),
        ("play --rec x", "unrecognized"),
        ("replay x", "replay is refused"),
        ("simulate", "simulate is refused"),
        ("serve", "serve is refused"),
        ("host", "host is refused"),
        ("sh -c ls", "invalid choice"),
        ("scp -t .", "invalid choice"),
        ("join '", "Cannot read the command"),
        ("join nope", "no table"),
        ("play --seats easy,hard", "a seat for you"),
        ("x" * 2000, "1000 characters"),
    ],
    ids=lambda value: value[:20],
)
async def test_commands_that_are_refused(connect, command, why):
    client = await connect(command)
    assert await client.ended() == 2
    assert why.encode() in client.raw and b"\x1b" not in client.raw


@pytest.mark.parametrize("kind", ["daily", "ladder"])
async def test_the_daily_deal_and_the_ladder_go_straight_to_a_table(server, connect, kind):
    await (await connect(f"{kind} --speed instant", term=None)).reads("Your turn")
    (table,) = server.game_server.lobby.tables
    assert table.state.setup.occasion.kind == kind


async def test_a_puzzle_is_at_the_level_asked_for(connect):
    await (await connect("puzzle --level 3", term=None)).reads("Puzzle, level 3")


@pytest.mark.parametrize("user", ["🐟", "سارة2", ""])
async def test_any_user_name_is_let_in(connect, user):
    await (await connect(None, user, term=None)).reads(f"Hello, {user or 'Guest'}")


async def test_a_dsa_key_is_no_identity(server, connect):
    await (await connect(None, key=asyncssh.generate_private_key("ssh-dss"))).reads("?1049h")
    assert [visit.credentials.player for visit in server.game_server.visits] == [None]


async def test_no_files_and_no_forwarding(server):
    async with await ssh.log_in(server.port) as connection:
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.start_sftp_client()
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection("127.0.0.1", server.port)
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", server.port)


async def test_nothing_in_the_app_acts_on_the_host(server, connect, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    client = await connect()
    await client.sees("Your turn")
    app = ssh.only_app(server)
    app.open_url("about:blank")
    client.send("\x10\x1a?")  # the command palette, and suspend
    await client.sees("How to play")
    assert (opened, app.surroundings.export_record, len(app.screen_stack)) == ([], None, 3)


async def test_connections_that_play_nothing_are_closed(serve, monkeypatch):
    monkeypatch.setattr(limits, "LOGIN_TIMEOUT_SECONDS", 1)
    server = await serve()
    playing = await ssh.start(await ssh.log_in(server.port), "play --speed instant")
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    loitering = await ssh.log_in(server.port)
    await asyncio.wait_for(asyncio.gather(reader.read(), loitering.wait_closed()), 30)
    writer.close()
    playing.send("?")
    await playing.sees("How to play")


async def test_channels_are_limited(server):
    connection = await ssh.log_in(server.port)
    for _ in range(MAX_CHANNELS):
        await ssh.start(connection, term=None)
    with pytest.raises(asyncssh.ChannelOpenError, match="limit is 4"):
        await ssh.start(connection)


async def test_names_and_chat_stay_text(server, connect, caplog):
    caplog.set_level("INFO", "gofish")
    ann = await connect(
        "play --table pond --speed instant --seats '\x1b]0;x\x07\u202e[/b]=human,human'"
    )
    await ann.sees("join pond")
    bo = await connect("join pond", user="[@click=app.quit]bo")
    await bo.sees("in the pond")
    bo.send("/\x1b[200~[red]\x1b]0;hi\x07\x9b2J\u202e!\x1b[201~\r")
    await ann.sees("[red]]0;hi2J!")
    assert "[/b]" in bo.text and "[@click" in ann.text
    for client in (ann, bo):
        # The game's own: the pointer's shape, the window's title and a notification.
        own = r"\x1b]22;\w+\x07|\x1b][29];[^\x00-\x1f\x9b\u202e]*\x1b\\"
        assert not re.search("\x1b\\]|\x07|\x9b|\u202e", re.sub(own, "", client.raw.decode()))
    assert [record.getMessage().isprintable() for record in caplog.records] == [True, True]
