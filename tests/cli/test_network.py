"""Which of this machine's addresses goes in the QR code."""

import socket
import subprocess
import sys
from ipaddress import ip_interface
from types import SimpleNamespace

import psutil
import pytest

from gofish_tui.cli import network
from tests.tunnels.namespaces import isolated


@pytest.mark.parametrize(
    ("adapters", "address"),
    [
        ("docker0=172.17.0.1/16, wg0=10.8.0.2/24, wlan0=172.20.1.9/24", "172.20.1.9"),
        ("lo=127.0.0.1/8, eth0=10.0.0.4/24, Wi-Fi=192.168.1.5/24", "192.168.1.5"),
        ("*eth0=203.0.113.5/24, eth1=fe80::1/64", "127.0.0.1"),
        ("*proton0=10.2.0.2/32, wlan0=172.20.10.2/28", "172.20.10.2"),
        ("down0=192.168.0.9/24, eth1=10.0.0.4/24", "10.0.0.4"),
        ("eth0=192.168.0.9/24, wlp3s0=10.0.0.4/24", "10.0.0.4"),
        ("*proton0=10.2.0.2/32", "127.0.0.1"),
        # The default route decides, whatever the adapters are called.
        ("*en0=10.0.0.4/24, en5=192.168.2.1/24", "10.0.0.4"),
        ("en0=192.168.2.1/24, *en5=10.0.0.4/24", "10.0.0.4"),
        ("*Ethernet=192.168.86.20/24, Ethernet 2=192.168.56.1/24", "192.168.86.20"),
        ("*Ethernet=10.0.0.4/24, Wi-Fi 2=192.168.137.1/24", "10.0.0.4"),
        ("*vEthernet (External)=10.0.0.4/24, vEthernet (WSL)=172.20.0.1/20", "10.0.0.4"),
        ("*eth0=192.168.56.7/24", "192.168.56.7"),
        # Unless it is a VPN's.
        ("*utun4=10.8.0.2/24, en0=10.0.0.4/24, en5=192.168.2.1/24", "10.0.0.4"),
        ("*NordLynx=10.5.0.2/16, Ethernet=172.16.0.4/24, Ethernet 2=192.168.56.1/24", "172.16.0.4"),
        ("*Ethernet 3=192.168.9.2/24 00-FF-12-34-56-78, Ethernet=10.0.0.4/24", "10.0.0.4"),
        ("Ethernet 2=192.168.57.1/24 0A-00-27-00-00-0C, Ethernet=10.0.0.4/24", "10.0.0.4"),
    ],
)
def test_the_address_is_on_a_working_local_network_or_nowhere(monkeypatch, adapters, address):
    """The adapter with a star has the default route."""
    addresses, states, routed = {}, {}, ""
    for adapter in adapters.split(", "):
        name, _, details = adapter.removeprefix("*").partition("=")
        text, *hardware = details.split()
        own = ip_interface(text)
        family = socket.AF_INET if own.version == 4 else socket.AF_INET6
        addresses[name] = [
            SimpleNamespace(family=family, address=str(own.ip), netmask=str(own.netmask)),
            *(SimpleNamespace(family=psutil.AF_LINK, address=each) for each in hardware),
        ]
        states[name] = SimpleNamespace(isup=not name.startswith("down"), flags="")
        routed = str(own.ip) if adapter.startswith("*") else routed
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(network, "_default_route_address", lambda: routed)
    assert network.local_address() == address
    assert ("this local network" in network.describe_who_can_connect(address)) == (
        address != "127.0.0.1"
    )


def test_the_default_route_is_read_from_the_system():
    script = """
        ip link add name en0 type veth peer name en5
        ip address add 192.168.2.1/24 dev en0 && ip link set en0 up
        ip address add 10.0.0.4/24 dev en5 && ip link set en5 up
        "$@" && ip route add default via 10.0.0.1 && "$@"
    """
    ask = "from gofish_tui.cli.network import local_address; print(local_address())"
    command = [*isolated(), "sh", "-ec", script, "sh", sys.executable, "-c", ask]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["192.168.2.1", "10.0.0.4"]
