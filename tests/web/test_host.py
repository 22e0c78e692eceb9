"""``gofish host``, and Invite friends."""

import json
import re
import socket
import sys
from contextlib import ExitStack, suppress

import pytest
import segno

from gofish_tui.cli.reach import SSH_PORTS, WEB_PORTS
from tests.support import ssh
from tests.support.releases import EVERY_ASK
from tests.support.tables import setup, until, visitor
from tests.support.terminals import run
from tests.support.web import PageSocket

HOST = ("host", "--host", "127.0.0.1")
#: With no network to find, home's choice listens on loopback.
OFFLINE = "import psutil, gofish_tui.cli; psutil.net_if_addrs = dict; exit(gofish_tui.cli.main())"


def invitation(text):
    """The web port, the code and the SSH port."""
    port, code = re.search(r"http://127.0.0.1:(\d+)/t/(\w+)", text).groups()
    return int(port), code, int(re.search(r"ssh -t -p (\d+)", text)[1])


def assert_shows_qr_code(screen, link):
    modules = segno.make(link, error="L", micro=False).matrix_iter(border=2)
    wanted, drawn = ["".join(map(str, row)) for row in modules], []
    for y in range(screen.lines):
        cells = [screen.buffer[y][x] for x in range(screen.columns)]
        for inked in ("▀█", "▄█"):
            colours = [cell.fg if cell.data in inked else cell.bg for cell in cells]
            drawn.append("".join({"000000": "1", "ffffff": "0"}.get(c, ".") for c in colours))
    top = next(y for y, row in enumerate(drawn) if wanted[2] in row) - 2
    left = drawn[top + 2].index(wanted[2])
    assert [row[left : left + len(wanted)] for row in drawn[top : top + len(wanted)]] == wanted


async def test_the_longest_local_invitation_fits_80_by_24(serve):
    server = await serve(public_url="http://192.168.100.100:8080")
    async with visitor(server.game_server.lobby, "Cy") as cy:
        link = await cy.open(setup("human,human,human,human,human"), public=False)
        code = link.latest.code
        async with PageSocket(server.web.port, table=code) as page:
            await page.sees(f"192.168.100.100 join {code}")
            assert f"http://192.168.100.100:8080/t/{code}" in page.text
            assert_shows_qr_code(page.screen, f"http://192.168.100.100:8080/t/{code}")


@pytest.mark.slow
async def test_a_hosted_game_admits_only_the_invited_and_can_be_hosted_again(
    terminal, home, tmp_path
):
    record = tmp_path / "deal.json"
    options = ("--seats", "human,human,human", "--speed", "instant", "--record", record)
    host = terminal(*HOST, *options, "--seed", 1)
    await host.sees("Waiting for players")
    assert host.raw.index(b"will be able to connect") < host.raw.index(b"\x1b[?1049h")
    web_port, code, ssh_port = invitation(host.text)

    async with PageSocket(web_port, "Eve") as stranger:
        assert "private" in await stranger.ended()
    for command in (None, "play", "puzzle", "stats", "join wrong"):
        stranger = await ssh.start(await ssh.log_in(ssh_port, "Eve", ssh.new_key()), command)
        assert await stranger.ended() == 2 and b"invitation" in stranger.raw

    async with PageSocket(web_port, "Bo", table=code, plain=1) as phone:
        guest = await ssh.start(await ssh.log_in(ssh_port, "Cy"), f"join {code}", term=None)
        await host.sees("books")
        await phone.type("hand\n")
        await phone.reads("You hold")
        await guest.reads("Classic")
        hand = re.search(rb"You hold .*", phone.raw)[0]
        rejoin = re.search(rb"join (\w{5}-\w{5})", guest.raw)[1].decode()
        host.send("\x03")
        assert "reopen this table" in await phone.ended() and phone.told["end"]["again"]
    assert await host.ended() == 0 and host.restored
    assert b"gofish host --resume --host 127.0.0.1" in host.raw  # or the table would reach further
    assert not record.exists()  # it would show the guests' hands

    again = terminal(*HOST, "--resume", "--plain")
    await again.sees("Friends come back by")
    again.send("invite\n")
    await until(lambda: b"this link" in again.raw)
    web_port, same_code, ssh_port = invitation(again.raw.decode())
    async with PageSocket(web_port, "Bo", table=code, plain=1) as phone:
        await phone.type("hand\n")
        await phone.reads(hand.decode())
    guest = await ssh.start(await ssh.log_in(ssh_port, "Cy"), f"join {rejoin}", term=None)
    guest.send("hand\n")
    await guest.reads("You hold")
    assert same_code == code

    again.send("name Ann\nquit\n")
    assert await again.ended() == 0
    assert "Hello, Ann" in run(home).stdout


@pytest.mark.slow
async def test_home_asks_first_and_then_shows_a_code_to_scan(terminal):
    host = terminal(command=[sys.executable, "-c", OFFLINE])
    await host.sees("Invite friends")
    host.send("i")
    await host.sees("Only this machine")
    host.send("\r")
    await host.sees("Waiting for players")
    web_port, code, _ = invitation(host.text)
    assert "your name" in host.text and "i invite" not in host.text

    assert_shows_qr_code(host.screen, f"http://127.0.0.1:{web_port}/t/{code}")

    async with PageSocket(web_port, "Bo", table=code) as phone:
        await phone.sees("Waiting for players")
        await host.sees("Bo")
        host.send("\r")
        await phone.sees("books")
        host.process.terminate()
        assert "The host has quit" in await phone.ended() and b"has quit" not in phone.raw
    assert await host.ended() == 0

    again = terminal(command=[sys.executable, "-c", OFFLINE])
    for words, key in (("Invite friends", "i"), ("Only this machine", "\r")):
        await again.sees(words)
        again.send(key)
    await again.sees(f"/t/{code}")
    assert "Your game carries on" in again.text
    again.send("\x03")
    await again.ended()

    afresh = terminal(*HOST)
    await afresh.sees("Waiting for players")
    async with PageSocket(invitation(afresh.text)[0], "Bo", table=code) as phone:
        assert "ask for the new link" in await phone.ended() and not phone.told["end"]["again"]


@pytest.mark.slow
def test_the_next_table_starts_from_the_last_hosted(home):
    assert run(home, *HOST, "--game", "deluxe", "--seats", "human,human,easy").returncode == 0
    told = run(home, *HOST).stdout
    assert "Deluxe" in told and "easy" in told


@pytest.mark.slow
def test_resume_reopens_a_table_with_no_game_in_play(home):
    first, again = run(home, *HOST), run(home, *HOST, "--resume")
    assert invitation(again.stdout)[1] == invitation(first.stdout)[1]


@pytest.mark.slow
def test_it_finds_free_ports_and_tells_them_in_line_mode(home):
    held = set()
    with ExitStack() as taken:
        for port in (SSH_PORTS[0], WEB_PORTS[0]):
            # If another test has the port, it may free it in time for the host to use.
            with suppress(OSError):
                taken.enter_context(socket.create_server(("127.0.0.1", port)))
                held.add(port)
        done = run(home, *HOST)
    web_port, _, ssh_port = invitation(done.stdout)
    assert web_port not in held and ssh_port not in held
    assert (done.returncode, done.stderr) == (0, "")
    assert "leave out --host" in done.stdout and "--host ADDRESS" not in done.stdout


@pytest.mark.parametrize(
    ("options", "words"),
    [("--resume", "no unfinished game"), ("--seats easy,hard", "seat for you")],
)
@pytest.mark.slow
def test_what_cannot_be_hosted_is_named(home, options, words):
    done = run(home, *HOST, *options.split())
    assert done.returncode == 2 and words in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second address on loopback")
async def test_the_host_can_move_the_invitation_to_another_network(terminal):
    script = (
        "import gofish_tui.cli as cli, gofish_tui.cli.network as n;"
        "n.local_networks = lambda: {'127.0.0.1': 'eth0', '127.0.0.2': 'wlan0'};"
        "n.local_address = lambda: '127.0.0.1'; exit(cli.main())"
    )
    host = terminal("host", command=[sys.executable, "-c", script])
    await host.sees("e network")
    web_port, code, ssh_port = invitation(host.text)
    host.send("e\x1b[B\r")
    await host.sees(f"127.0.0.2 join {code}")
    assert_shows_qr_code(host.screen, f"http://127.0.0.2:{web_port}/t/{code}")
    for port in (web_port, ssh_port):
        socket.create_connection(("127.0.0.2", port)).close()


@pytest.mark.slow
async def test_local_play_imports_no_server(terminal, home):
    run(home, "stats")  # making the database needs psutil, to look at the disk
    doors = "{'aiohttp', 'asyncssh', 'segno', 'psutil'}"
    script = (
        f"import sys, gofish_tui.cli as c; c.main(); print('Loaded', [*{doors} & {{*sys.modules}}])"
    )
    game = terminal("--no-mouse", command=[sys.executable, "-c", script])
    await game.sees("Invite friends")
    game.send("\r")
    await game.sees("Your turn")
    game.send("\x03")
    await game.ended()
    assert b"Loaded []" in game.raw


@pytest.mark.slow
def test_a_hosted_game_is_in_the_hosts_own_score_log(home):
    run(home, "--plain", typed="name Ann\n")
    run(home, *HOST, "--seats", "human,human", typed=f"start\n{EVERY_ASK}")
    (player,) = json.loads(run(home, "stats", "--json").stdout)["players"]
    assert (player["name"], player["games"]) == ("Ann", 1)
