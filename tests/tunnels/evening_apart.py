"""Run by test_evening.py, inside namespaces of its own. This process is the friends' home.

    friends 192.0.2.2 ── 192.0.2.1 relay 198.51.100.1 ── 198.51.100.2 host

The relay has sshd and a TLS proxy, and routes nothing between the two homes.
"""

import asyncio
import os
import re
import socket
import subprocess
import time
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from tests.ssh.programs import openssh
from tests.support.tables import PATIENCE
from tests.support.terminals import GOFISH
from tests.tunnels.friends import link_from, prints
from tests.tunnels.namespaces import Machine, OtherMachine
from tests.tunnels.servers import Sshd, TlsProxy, program, write_key
from tests.web import engines
from tests.web.browsers import Tab

RELAY = "relay.test"
FRIENDS_ADDRESS = "192.0.2.2"
RELAY_FOR_FRIENDS = "192.0.2.1"
RELAY_FOR_HOST = "198.51.100.1"
HOST_ADDRESS = "198.51.100.2"
FORWARDED_PORT = 8080
#: Nine books to a deal, so nobody reaches ten in the first.
MATCH = ("--preset", "short", "--to", 10, "--coach", "--seed", 1)
SEATS = ("--seats", "Ann=human,human,human")
_HINT = r"Hint: Ask (\w+) for (\w+)"


class LinePlayer:
    """Follows the hints, in line mode."""

    def __init__(self, terminal):
        self.terminal = terminal
        self._read = 0

    async def play_if_asked(self):
        news = self.terminal.raw[self._read :].decode(errors="replace")
        if "Your turn" in news:
            self._read = len(self.terminal.raw)
            self.terminal.send("hint\r")
            target, rank = (await prints(self.terminal, _HINT, self._read)).groups()
            self._read = len(self.terminal.raw)
            self.terminal.send(f"ask {target} for {rank}\r")
        elif "next deal" in news:
            self._read = len(self.terminal.raw)
            self.terminal.send("n\r")


class BrowserPlayer:
    """Follows the hints too, by the keyboard."""

    def __init__(self, window):
        self.tab = Tab(window, phone=False)

    async def come(self, link, name):
        window = self.tab.window
        await window.go(link)
        await self.tab.until_true("() => document.activeElement.name == 'name'")
        await window.press(*name, "Enter")
        await self.tab.until_true("() => document.body?.hasAttribute('data-started')")

    async def ask_for_seat_of(self, name):
        for words, key in ((name, "Escape"), ("I was playing", "w")):
            await self.tab.sees(words)
            await self.tab.window.press(key)
        await self.tab.sees("Which player are you?")
        await self.tab.tap(f" {name} ")

    async def play_if_asked(self):
        text = await self.tab.read()
        if "Your turn" in text:
            await self.tab.window.press("h", "Enter")
        elif "next deal" in text:
            await self.tab.window.press("n")
        elif "Space" in text or "space" in text:
            await self.tab.window.press(" ")


async def play_until(condition, host, players):
    """Fails if the host hears nothing new for a long time."""
    heard, deadline = 0, 0
    while not condition(text := host.raw.decode(errors="replace")):
        if len(text) > heard:
            heard, deadline = len(text), time.monotonic() + PATIENCE
        assert time.monotonic() < deadline, text[-2000:]
        for player in players:
            await player.play_if_asked()
        await asyncio.sleep(0.01)


async def play_a_round(host, players):
    """Until each has asked for something."""
    told = len(host.raw.decode(errors="replace"))
    asks = ("You asked", "Bo asked", "Cy asked")
    await play_until(lambda text: all(ask in text[told:] for ask in asks), host, players)


def mount_over(target, source):
    subprocess.run(["mount", "--bind", source, target], check=True)


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
async def homes(tmp_path, hosts_ssh, stack):
    """The host's machine, with the relay running."""
    assert os.getpid() == 1, "this changes the network and mounts, so only test_evening.py runs it"
    relay, host = await OtherMachine().start(), await OtherMachine().start()
    stack.callback(host.close)
    stack.callback(relay.close)
    Machine().wire(FRIENDS_ADDRESS, relay, RELAY_FOR_FRIENDS)
    host.wire(HOST_ADDRESS, relay, RELAY_FOR_HOST)
    host.run(f"ip route add default via {RELAY_FOR_HOST}")

    sshd = Sshd(tmp_path, hosts_ssh, RELAY_FOR_HOST, relay.prefix)
    proxy = TlsProxy(tmp_path, f"DNS:{RELAY}", RELAY_FOR_FRIENDS, 443, relay.prefix)
    stack.callback(sshd.stop)
    stack.callback(proxy.stop)
    await sshd.start("GatewayPorts clientspecified")
    await proxy.start(FORWARDED_PORT)
    sshd.become_known()
    hosts_ssh.add_server("mine", sshd.address, sshd.port)

    (tmp_path / "hosts").write_text(f"127.0.0.1 localhost\n{RELAY_FOR_FRIENDS} {RELAY}\n")
    mount_over("/etc/hosts", tmp_path / "hosts")
    mount_over("/etc/ssl/certs/ca-certificates.crt", proxy.certificate)
    # Xvfb cannot see the displays outside, and would replace their sockets.
    if Path("/tmp/.X11-unix").exists():
        subprocess.run(["mount", "-t", "tmpfs", "tmpfs", "/tmp/.X11-unix"], check=True)
    return host


async def test_the_match_outlasts_a_pause_a_killed_tunnel_and_a_second_browser(
    homes, terminal, hosts_ssh, tmp_path, stack
):
    with pytest.raises(OSError, match="unreachable"):
        socket.create_connection((HOST_ADDRESS, FORWARDED_PORT), timeout=5)
    opening = [stack.enter_async_context(engines.webkit((1000, 640), False)) for _ in range(2)]
    first_browser, second_browser = map(BrowserPlayer, await asyncio.gather(*opening))

    tunnel = ("--via", "mine", "--address", RELAY, "--web-url", f"https://{RELAY}")
    options = (*tunnel, "--web-port", FORWARDED_PORT, "--plain", *MATCH, *SEATS)
    host = terminal("host", *options, command=[*homes.prefix, *GOFISH])
    link = await link_from(host)
    port, code = (await prints(host, rf"ssh -t -p (\d+) {RELAY} join (\w+)")).groups()
    assert link == f"https://{RELAY}/t/{code}"

    def connect_by_ssh():
        client = [program("ssh", "openssh-client"), *openssh(tmp_path, port, None, key)[1:]]
        return LinePlayer(terminal("-t", f"Cy@{RELAY}", "join", code, "--plain", command=client))

    write_key(key := tmp_path / "cy")
    ann, bo = LinePlayer(host), first_browser
    await bo.come(link, "Bo")
    await prints(host, "Bo is here")
    cy = connect_by_ssh()
    await play_a_round(host, [ann, bo, cy])

    await bo.tab.window.press(".")
    await bo.tab.sees("Paused by Bo")
    await prints(cy.terminal, "Bo has paused the game")
    cy.terminal.send("pause\r")
    await prints(host, "Cy has ended the pause")
    await play_a_round(host, [ann, bo, cy])

    told = len(host.raw)
    hosts_ssh.kill()
    await cy.terminal.ended()
    await prints(host, "The tunnel is down(.|\n)*The tunnel is back, with the same link", told)
    cy = connect_by_ssh()
    await prints(host, "Cy is here", told)
    await prints(host, "Bo is here", told)  # the page comes back by itself
    await play_a_round(host, [ann, bo, cy])

    told = len(host.raw)
    await bo.tab.window.go("about:blank")
    await prints(host, "Bo is away", told)
    bo = second_browser
    await bo.come(link, "Tablet")
    await bo.ask_for_seat_of("Bo")
    await prints(host, "Tablet asks for Bo's seat", told)
    host.send("add\r")
    await prints(host, "Bo is back, on another device", told)
    await play_a_round(host, [ann, bo, cy])

    await play_until(lambda text: re.search(r"wins? the match", text), host, [ann, bo, cy])
    await bo.tab.sees("Game over")
    await prints(cy.terminal, "wins? the match")
    assert b"covers" not in host.raw and b"A bot plays" not in host.raw
