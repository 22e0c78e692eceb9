"""Network namespaces, as machines that can reach only what they are wired to."""

import os
import subprocess
from functools import cache

import pytest

from tests.support.tables import until
from tests.tunnels.servers import program


@cache
def isolated():
    """A command that runs another with a network and mounts of its own. Skips if none can."""
    command = [program("unshare", "util-linux"), "--net", "--mount"]
    if os.geteuid() != 0:  # not as a pretended root, which sshd could not be
        command += ["--map-current-user", "--keep-caps"]
    command += ["env", f"PATH={os.environ['PATH']}:/usr/sbin"]
    program("ip", "iproute2")
    trial = [*command, "ip", "link", "add", "name", "near", "type", "veth", "peer", "name", "far"]
    if subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("needs network namespaces, which this system does not allow")
    return command


class Machine:
    """Make it inside ``isolated``. ``prefix`` is the command that runs another on it."""

    prefix = ()

    def __init__(self):
        self.pid = os.getpid()

    def run(self, command):
        subprocess.run([*self.prefix, *command.split()], check=True)

    def wire(self, address, other, other_address):
        """A cable between the two, with an address at each end."""
        near, far = (f"to-{each}" for each in (other_address, address))
        self.run(f"ip link add name {near} type veth peer name {far} netns {other.pid}")
        for machine, end, own in ((self, near, address), (other, far, other_address)):
            machine.run(f"ip address add {own}/24 dev {end}")
            machine.run(f"ip link set {end} up")
            machine.run("ip link set lo up")


class OtherMachine(Machine):
    """It lasts until ``close``, or until this process ends."""

    async def start(self):
        self._holder = subprocess.Popen(["unshare", "--net", "cat"], stdin=subprocess.PIPE)
        self.pid = self._holder.pid
        self.prefix = (program("nsenter", "util-linux"), f"--net=/proc/{self.pid}/ns/net")
        await until(lambda: _network_of(self.pid) != _network_of("self"))
        return self

    def close(self):
        self._holder.communicate()


def _network_of(pid):
    return os.stat(f"/proc/{pid}/ns/net").st_ino  # noqa: PTH116
