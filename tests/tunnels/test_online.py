"""The real ``gofish host --online`` and the real ssh, with a stand-in for the public relay."""

import re
import signal

import psutil
import pytest

from tests.support.tables import until
from tests.support.terminals import DOWN, RIGHT, run
from tests.tunnels.friends import LINK, Friend, link_from, prints
from tests.tunnels.servers import free_port
from tests.web.test_host import assert_shows_qr_code

pytestmark = pytest.mark.slow

ONLINE = ("host", "--online", "--port", 0, "--web-port", 0)
FOR_TWO = ("--plain", "--seats", "human,human")


async def hand_of(friend):
    told = len(friend.raw)
    await friend.type("hand\n")
    return (await prints(friend, r"You hold .*\n", told))[0]


async def test_a_friend_plays_by_an_https_link_and_hears_the_goodbye(terminal, relay):
    host = terminal(*ONLINE, *FOR_TWO)
    link = await link_from(host)
    (name,) = relay.tunnels
    assert re.fullmatch(rf"https://{name}:\d+/t/\w{{16}}", link)
    assert b"localhost.run carries the traffic" in host.raw and b"ssh -t" not in host.raw
    assert host.raw.index(b"The tunnel is up") < host.raw.index(link.encode())
    listening = psutil.Process(host.process.pid).net_connections()
    assert {each.laddr.ip for each in listening} == {"127.0.0.1"}

    async with Friend(link, "Bo", relay.proxy.certificate) as bo:
        assert await hand_of(bo) and bo.cookies["gofish"]["secure"]
        host.send("\x03")
        assert "The host has quit" in await bo.ended()
    assert await host.ended() == 0 and b"gofish host --resume --online" in host.raw


async def test_the_link_is_whole_beside_its_qr_code_at_80_by_24(terminal, relay):
    host = terminal(*ONLINE)
    await host.sees("Waiting for players")
    link = re.search(LINK, host.text)[0]
    assert len(link.rpartition("/")[2]) == 16
    assert_shows_qr_code(host.screen, link)

    relay.drop()
    await until(lambda: relay.tunnels and next(iter(relay.tunnels)) not in link)
    changed = f"https://{next(iter(relay.tunnels))}:{link.rpartition(':')[2]}"
    await host.sees("The link has changed")
    assert link not in host.text
    assert_shows_qr_code(host.screen, changed)


async def test_the_table_says_whether_the_tunnel_is_up(terminal, relay):
    host = terminal(*ONLINE)
    await host.sees("Waiting for players")
    assert "The tunnel is up" in host.text
    host.send("\r")
    await host.sees("books left")
    await host.sees("tunnel up")
    relay.go_away()
    await host.sees("tunnel down")
    await relay.come_back()
    await host.sees("tunnel up")


async def invite_from_anywhere(host):
    for words, keys in (("Invite friends", "i"), ("on this Wi-Fi", DOWN * 2 + RIGHT)):
        await host.sees(words)
        host.send(keys)
    await host.sees("localhost.run carries the traffic")


async def test_home_opens_a_tunnel_only_once_anywhere_is_chosen(terminal, relay):
    host = terminal()
    await invite_from_anywhere(host)
    assert relay.logins == 0
    host.send("\r")
    await host.sees("Waiting for players")
    async with Friend(re.search(LINK, host.text)[0], "Bo", relay.proxy.certificate):
        await host.sees("Bo")


async def test_a_tunnel_that_fails_leads_back_home_with_the_cause(terminal, relay, hosts_ssh):
    relay.allows_forwards = False
    host = terminal()
    await invite_from_anywhere(host)
    host.send("\r")
    await host.sees("Quick game")
    await host.sees("localhost.run refused to forward")
    assert not hosts_ssh.processes()
    relay.allows_forwards = True
    await invite_from_anywhere(host)
    host.send("\r")
    await host.sees("Waiting for players")


async def test_a_host_who_looked_away_is_still_told_to_send_the_new_link(
    terminal, relay, hosts_ssh
):
    host = terminal(*ONLINE, "--seats", "human,human", "--speed", "instant")
    await host.sees("https://")
    async with Friend(re.search(LINK, host.text)[0], "Bo", relay.proxy.certificate):
        await host.sees("in the pond")
        hosts_ssh.kill()
        await host.sees("so send the new one")


async def test_a_friend_gets_their_seat_back_through_a_changed_link(terminal, relay, hosts_ssh):
    host = terminal(*ONLINE, *FOR_TWO)
    link = await link_from(host)
    async with Friend(link, "Bo", relay.proxy.certificate) as bo:
        hand = await hand_of(bo)
        told = len(host.raw)
        hosts_ssh.kill()
        await bo.ended()
    await prints(host, "The tunnel is down(.|\n)*The link has changed", told)
    changed = await link_from(host, told)
    assert changed != link

    async with Friend(changed, "Bo", relay.proxy.certificate) as bo:
        await prints(host, "asks for Bo's seat", told)
        assert b"You hold" not in bo.raw
        host.send("add\n")
        await bo.reads("Bo is back")
        assert await hand_of(bo) == hand
    assert b"covers" not in host.raw


async def test_a_name_that_changes_while_connected_is_told_to_everyone(terminal, relay):
    host = terminal(*ONLINE, "--plain", "--seats", "human,human,human")
    async with Friend(await link_from(host), "Bo", relay.proxy.certificate) as bo:
        await bo.reads("Players")
        told = len(host.raw)
        next(iter(relay.tunnels.values())).rename()
        changed = await link_from(host, told)
        await bo.reads(changed)
        async with Friend(changed, "Cy", relay.proxy.certificate) as cy:
            assert await hand_of(cy)
    assert relay.logins == 1


async def test_it_keeps_trying_and_never_accepts_another_host_key(terminal, relay):
    host = terminal(*ONLINE, *FOR_TWO)
    await link_from(host)
    relay.go_away()
    await prints(host, "localhost.run refused the connection")
    host.send("invite\n")
    await prints(host, "You will be told the link when it is back")
    await relay.come_back(with_new_key=True)
    await prints(host, "The host key of localhost.run has changed")
    assert relay.logins == 1
    relay.go_away()
    await relay.come_back()
    await prints(host, "The link has changed")
    assert host.raw.count(b"has changed, so it may be") == 1


@pytest.mark.parametrize("setting", ["ask", "no"])
async def test_a_changed_host_key_stops_the_next_evening(terminal, relay, hosts_ssh, setting):
    checking = f"StrictHostKeyChecking {setting}"
    hosts_ssh.add_server("localhost.run", "127.0.0.1", relay.port, checking)
    first = terminal(*ONLINE, *FOR_TWO)
    await link_from(first)
    first.send("quit\n")
    await first.ended()
    relay.go_away()
    await relay.come_back(with_new_key=True)
    second = terminal(*ONLINE, *FOR_TWO)
    assert await second.ended() == 2 and relay.logins == 1
    assert b"The host key of localhost.run has changed" in second.raw


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("no ssh", "There is no ssh program"),
        ("no server", "localhost.run refused the connection"),
        ("no forwards", "localhost.run refused to forward"),
        ("StrictHostKeyChecking yes", "host key of localhost.run has not been accepted"),
        ("RemoteForward 80 127.0.0.1:1", "has a RemoteForward"),
        ("NoSuchOption yes", "bad configuration"),
    ],
)
async def test_what_stops_a_tunnel_is_named(terminal, relay, hosts_ssh, tmp_path, fault, words):
    port = free_port() if fault == "no server" else relay.port
    settings = [] if fault.startswith("no ") else [fault]
    hosts_ssh.add_server("localhost.run", "127.0.0.1", port, *settings)
    relay.allows_forwards = fault != "no forwards"
    host = terminal(*ONLINE, **({"PATH": str(tmp_path)} if fault == "no ssh" else {}))
    assert await host.ended() == 2
    last_line = host.raw.decode().splitlines()[-1]
    assert last_line.startswith("gofish: ") and words in last_line
    assert b"Traceback" not in host.raw and not hosts_ssh.processes()


async def test_the_relays_output_is_not_trusted(terminal, relay):
    relay.greeting = b"\r\n".join(
        [
            b"\x1b]0;a title\x07\xff\xfe",
            b"x" * 200_000,
            b"a.test tunneled with tls termination, https://b.test",
            b"a.test tunneled with tls termination, https://a.test/;reboot",
            b"a.test tunneled with tls termination, http://a.test\r\n",
        ]
    )
    host = terminal(*ONLINE, *FOR_TWO)
    link = await link_from(host)
    assert link.startswith(f"https://{next(iter(relay.tunnels))}:") and b"title" not in host.raw


@pytest.mark.parametrize("ending", ["quit", "SIGTERM", "SIGKILL", "hang-up"])
async def test_no_ssh_is_left_however_the_game_ends(terminal, relay, hosts_ssh, ending):
    host = terminal(*ONLINE, *FOR_TWO)
    await link_from(host)
    started = psutil.Process(host.process.pid).children(recursive=True)
    assert set(hosts_ssh.processes()) & set(started)
    if ending == "quit":
        host.send("quit\n")
    elif ending == "hang-up":
        host.hang_up()
    else:
        host.process.send_signal(getattr(signal, ending))
    await host.ended()
    await until(lambda: not any(map(is_alive, started)), lambda: started)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def test_a_game_from_the_local_network_carries_on_under_a_long_code(terminal, relay, home):
    at_home = run(home, "host", "--host", "127.0.0.1", *FOR_TWO, typed="start\n")
    short_code = re.search(r"/t/(\w+)", at_home.stdout)[1]
    assert relay.logins == 0

    link = await link_from(terminal(*ONLINE, "--resume", "--plain"))
    site, _, code = link.rpartition("/")
    assert len(code) == 16
    async with Friend(f"{site}/{short_code}", "Eve", relay.proxy.certificate) as eve:
        assert "invitation is wrong" in await eve.ended()
    async with Friend(link, "Bo", relay.proxy.certificate) as bo:
        await bo.reads("Classic")
