import sys

import pytest

from tests.tunnels.servers import HostsSsh, Sshd
from tests.tunnels.stand_in import StandIn


@pytest.fixture
def hosts_ssh(tmp_path, monkeypatch):
    """It is first on the path, for this process and for every ``gofish`` that it starts."""
    if sys.platform == "win32":
        pytest.skip("needs a POSIX shell")
    client = HostsSsh(tmp_path)
    monkeypatch.setenv("PATH", client.path)
    yield client
    client.kill()


@pytest.fixture
async def relay(tmp_path, hosts_ssh):
    relay = StandIn(tmp_path)
    await relay.start()
    hosts_ssh.add_server("localhost.run", "127.0.0.1", relay.port)
    yield relay
    relay.stop()


@pytest.fixture
def sshd(tmp_path, hosts_ssh):
    """Not yet started. The host knows it, as ``mine``."""
    server = Sshd(tmp_path, hosts_ssh)
    server.become_known()
    hosts_ssh.add_server("mine", server.address, server.port)
    yield server
    server.stop()
