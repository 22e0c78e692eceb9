"""``--web-url``, ``--address``, ``--port`` and ``--web-port``, for a tunnel of the host's own."""

import socket
import sys

import pytest

from gofish_tui.cli.arguments import make_parser
from gofish_tui.tables.values.errors import Refused
from tests.support import ssh
from tests.support.terminals import run
from tests.tunnels.friends import Friend, link_from, prints
from tests.tunnels.servers import TlsProxy, free_port
from tests.tunnels.test_online import FOR_TWO, hand_of

#: A second address on loopback passes for the local network.
ON_A_NETWORK = (
    "import gofish_tui.cli as cli, gofish_tui.cli.network as n;"
    "n.local_address = lambda: '127.0.0.2'; exit(cli.main())"
)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs a second address on loopback")
async def test_a_table_is_served_behind_any_tls_proxy(terminal, tmp_path, request):
    web_port, ssh_port = free_port(), free_port()
    proxy = TlsProxy(tmp_path, "DNS:fish.test")
    request.addfinalizer(proxy.stop)
    await proxy.start(web_port)
    url = f"https://fish.test:{proxy.port}"
    options = ("--web-url", url, "--address", "fish.test:22")
    ports = ("--web-port", web_port, "--port", ssh_port)
    host = terminal(
        "host", *FOR_TWO, *options, *ports, command=[sys.executable, "-c", ON_A_NETWORK]
    )
    link = await link_from(host)
    code = (await prints(host, r"ssh -t fish\.test join (\w{16})"))[1]
    assert link == f"{url}/t/{code}" and f"port {web_port} for browsers".encode() in host.raw

    socket.create_connection(("127.0.0.2", web_port)).close()  # as a router would forward it
    async with Friend(link, "Bo", proxy.certificate) as bo:
        assert await hand_of(bo)
        watcher = await ssh.start(await ssh.log_in(ssh_port, "Cy"), f"watch {code}", term=None)
        await watcher.reads("Classic")


@pytest.mark.slow
def test_ports_alone_leave_the_table_on_the_local_network(home):
    web_port, ssh_port = free_port(), free_port()
    done = run(home, "host", "--host", "127.0.0.1", "--web-port", web_port, "--port", ssh_port)
    assert f"http://127.0.0.1:{web_port}/t/" in done.stdout and f"-p {ssh_port} " in done.stdout
    assert "from anywhere" not in done.stdout


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--online --via mine", "not allowed with"),
        ("--online --web-url https://a.test", "makes its own link"),
        ("--via mine --web-url https://a.test", "needs --web-port"),
        ("--port 23001 --web-port 23001", "must differ"),
        ("--host 127.0.0.1 --web-port {taken}", "pick another --web-port"),
    ],
)
@pytest.mark.slow
def test_options_that_cannot_work_are_named(home, hosts_ssh, options, words):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run(home, "host", *options.format(taken=taken.getsockname()[1]).split())
    assert done.returncode == 2 and words in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    "text",
    [
        "-oProxyCommand=x",
        "-l@a",
        "me@-a",
        "a b",
        "a;b",
        "$(a)",
        "a\n",
        "",
        "me@",
        "a:22",
        "ssh://a",
    ],
)
def test_only_a_destination_reaches_ssh(text):
    with pytest.raises(Refused, match="--via"):
        make_parser().parse_args(["host", f"--via={text}"])


@pytest.mark.parametrize("text", ["mine", "ann.lee@a-b.test", "ann@corp@192.0.2.1", "2001:db8::1"])
def test_the_usual_destinations_are_taken(text):
    assert make_parser().parse_args(["host", "--via", text]).via == text
