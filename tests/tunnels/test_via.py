"""The real ``gofish host --via``, through a real sshd and a real TLS proxy on loopback."""

import re
import socket
import subprocess
from contextlib import suppress

import psutil
import pytest
from yarl import URL

from tests.ssh.programs import openssh
from tests.support.tables import until
from tests.tunnels.friends import LINK, Friend, link_from, prints
from tests.tunnels.servers import TlsProxy, free_port, program
from tests.tunnels.test_online import FOR_TWO, hand_of, is_alive
from tests.web.test_host import assert_shows_qr_code

pytestmark = pytest.mark.slow

VIA = ("host", "--via", "mine")
COMMAND = r"ssh -t -p (\d+) (\S+) join (\w{16})"


@pytest.fixture
def proxy(tmp_path):
    proxy = TlsProxy(tmp_path, "IP:127.0.0.1")
    yield proxy
    proxy.stop()


def sshd_ports(sshd):
    """The addresses that it listens on for forwards, by port."""
    children = psutil.Process(sshd._process.pid).children(recursive=True)
    sockets = []
    for child in children:
        with suppress(psutil.NoSuchProcess):  # its connection has just closed
            sockets += child.net_connections()
    return {each.laddr.port: each.laddr.ip for each in sockets if each.status == "LISTEN"}


async def test_a_browser_and_ssh_come_through_the_hosts_own_server(terminal, sshd, tmp_path):
    await sshd.start()
    host = terminal("host", "--via", f"{sshd.user}@mine", "--plain", "--seats", "human,human,human")
    link = await link_from(host)
    port, name, code = (await prints(host, COMMAND)).groups()
    assert {URL(link).port, int(port)} == set(sshd_ports(sshd))

    client = [program("ssh", "openssh-client"), *openssh(tmp_path, port, None, None)[1:]]
    cy = terminal("-t", f"Cy@{name}", "join", code, command=client)
    await cy.sees("Waiting for players")
    assert link in cy.text and f"ssh -t -p {port} {name} join {code}" in cy.text
    async with Friend(link, "Bo") as bo:
        assert await hand_of(bo)
        await cy.sees("books")
        host.send("quit\n")
        assert "The host has quit" in await bo.ended()
    await cy.ended()
    assert b"The host has quit" in cy.raw


async def test_the_link_and_the_command_fit_80_by_24(terminal, sshd):
    await sshd.start()
    host = terminal(*VIA)
    await host.sees("Waiting for players")
    assert re.search(COMMAND, host.text)
    assert_shows_qr_code(host.screen, re.search(LINK, host.text)[0])


async def test_a_tunnel_comes_back_with_the_same_link_if_it_can(terminal, sshd, hosts_ssh):
    await sshd.start()
    host = terminal(*VIA, *FOR_TWO)
    link = await link_from(host)
    hosts_ssh.kill()
    await prints(host, "The tunnel is down(.|\n)*The tunnel is back, with the same link")

    sshd.stop()
    await prints(host, "mine refused the connection")
    told = len(host.raw)
    with socket.create_server(("127.0.0.1", URL(link).port)):
        await sshd.start("AddressFamily inet")
        changed = await link_from(host, told)
    assert changed != link
    async with Friend(changed, "Bo") as bo:
        assert await hand_of(bo)


async def test_a_tls_proxy_on_the_server_gives_an_https_link(terminal, sshd, proxy):
    port, url = free_port(), f"https://127.0.0.1:{proxy.port}"
    await sshd.start()
    await proxy.start(port)
    host = terminal(*VIA, *FOR_TWO, "--web-url", url, "--web-port", port, "--port", free_port())
    link = await link_from(host)
    assert link.startswith(f"{url}/t/") and sshd_ports(sshd)[port] in ("127.0.0.1", "::1")
    async with Friend(link, "Bo", proxy.certificate) as bo:
        assert await hand_of(bo) and bo.cookies["gofish"]["secure"]


async def test_a_server_that_forwards_only_from_its_loopback_is_found_out(
    terminal, sshd, proxy, hosts_ssh
):
    """To its guests the server is 127.0.0.2, where sshd by default does not listen for them."""
    await sshd.start()
    host = terminal(*VIA, *FOR_TWO, "--address", "127.0.0.2")
    assert await host.ended() == 2 and not hosts_ssh.processes()
    assert b"does not answer. On mine, set GatewayPorts clientspecified" in host.raw

    port = free_port()
    await proxy.start(port)
    behind_proxy = ("--web-url", f"https://127.0.0.1:{proxy.port}", "--web-port", port)
    host = terminal(*VIA, *FOR_TWO, "--address", "127.0.0.2", *behind_proxy)
    await link_from(host)
    await prints(host, "Only browsers can come.*GatewayPorts")
    assert b"ssh -t" not in host.raw


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("AllowTcpForwarding no", "mine refused to forward a port: see AllowTcpForwarding"),
        ("AuthorizedKeysFile none", "mine refused the login"),
        ("port in use", "it is in use there"),
        ("new key", "The host key of mine has changed"),
    ],
)
async def test_what_stops_a_tunnel_is_named(terminal, sshd, hosts_ssh, fault, words):
    if fault == "new key":
        sshd.change_key()
    await sshd.start("AddressFamily inet", *([fault] if fault[0].isupper() else []))
    options = ("--web-port", sshd.port) if fault == "port in use" else ()
    host = terminal(*VIA, *options)
    assert await host.ended() == 2
    assert words in host.raw.decode().splitlines()[-1]
    assert b"debug1" not in host.raw and not hosts_ssh.processes()


async def test_ssh_asks_its_questions_before_the_table_and_never_over_it(terminal, sshd, hosts_ssh):
    hosts_ssh.known_hosts.unlink()
    keygen = program("ssh-keygen", "openssh-client")
    subprocess.run([keygen, "-qp", "-N", "haddock", "-f", hosts_ssh.key], check=True)
    await sshd.start()
    host = terminal(*VIA)
    for question, answer in (("continue connecting", "yes"), ("Enter passphrase", "haddock")):
        await prints(host, question)
        host.send(f"{answer}\n")
    await host.sees("Waiting for players")
    hosts_ssh.kill()
    await host.sees("mine refused the login")
    assert host.raw.count(b"Enter passphrase") == 1


async def test_ctrl_c_at_sshs_question_ends_it_and_restores_the_terminal(terminal, sshd, hosts_ssh):
    keygen = program("ssh-keygen", "openssh-client")
    subprocess.run([keygen, "-qp", "-N", "haddock", "-f", hosts_ssh.key], check=True)
    await sshd.start()
    host = terminal(*VIA)
    await prints(host, "Enter passphrase")
    host.send("\x03")
    assert await host.ended() == 130 and b"Traceback" not in host.raw
    assert host.modes == host.modes_before and not hosts_ssh.processes()


async def test_no_ssh_outlives_a_kill_whatever_its_configuration(terminal, sshd, hosts_ssh, home):
    lingering = (
        "ControlMaster auto",
        f"ControlPath {home.parent}/%p",
        "ControlPersist 60",
        "ForkAfterAuthentication yes",
    )
    hosts_ssh.add_server("mine", sshd.address, sshd.port, *lingering)
    await sshd.start()
    host = terminal(*VIA, *FOR_TWO)
    await link_from(host)
    (client,) = hosts_ssh.processes()
    host.process.kill()
    await until(lambda: not is_alive(client) and not sshd_ports(sshd))
