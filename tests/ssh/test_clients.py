"""OpenSSH, Dropbear and PuTTY."""

import asyncssh
import pytest

from tests.ssh.programs import dropbear, openssh, plink
from tests.support import ssh


@pytest.fixture
def run(terminal, tmp_path):
    def run(program, server, user, command, key=None, before=()):
        path = key and tmp_path / "key"
        if key:
            path.touch(mode=0o600)
            key.write_private_key(path)
        words = program(tmp_path, server.port, server.key.get_fingerprint(), path)
        arguments = ("-t", "-l", user, "127.0.0.1", command)
        return terminal(*arguments, command=[*before, *words], HOME=str(tmp_path))

    return run


@pytest.mark.slow
@pytest.mark.parametrize("kind", [None, "ssh-ed25519", "ecdsa-sha2-nistp256", "ssh-rsa"])
@pytest.mark.parametrize("program", [openssh, dropbear, plink])
async def test_each_client_plays_as_a_guest_and_with_each_kind_of_key(server, run, program, kind):
    key = kind and asyncssh.generate_private_key(kind)
    client = run(program, server, "🐟", "play --speed instant", key)
    await client.sees("Your turn")
    (visit,) = server.game_server.visits
    assert visit.credentials.name == "🐟"
    assert visit.credentials.player == (key and f"key:{key.get_fingerprint()}")
    client.send("?")
    await client.sees("How to play")
    client.send("\x03")
    assert await client.ended() == 0 and client.restored


@pytest.mark.parametrize("program", [openssh, dropbear, plink])
async def test_each_client_is_told_that_the_server_is_full(serve, run, program):
    server = await serve(game_server={"max_connections": 1})
    async with await ssh.log_in(server.port):
        client = run(program, server, "ann", "play")
        await client.ended()
    assert b"server is full" in client.raw


async def test_line_mode_follows_stty(server, run):
    stty = ["sh", "-c", 'stty -echo erase "#" && exec "$@"', "sh"]
    client = run(openssh, server, "ann", "gofish --plain", before=stty)
    await client.sees("Hello")
    client.send("nonsense\x15quix#t\r")
    assert await client.ended() == 0 and b"nonsense" not in client.raw
