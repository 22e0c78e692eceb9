"""This machine's address on the local network, and who could reach it there."""

import errno
import os
import socket
from ipaddress import ip_address, ip_network
from typing import NamedTuple

from gofish_tui.text import clean

LOOPBACK = "127.0.0.1"
EVERYWHERE = ("", "0.0.0.0", "::")

#: The likeliest to be a home's first.
_PRIVATE = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
#: Containers, virtual machines and VPNs have private addresses that no phone can reach.
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "lxc", "lxd", "podman", "cni", "vmnet", "vbox"),
    *("tun", "utun", "tap", "wg", "zt", "hyper-v", "vmware", "virtualbox", "wireguard"),
)
_WIRELESS = ("wl", "wi-fi", "wireless")
#: A network with one of these has room for nobody else, as on most VPNs.
_LONE_MASKS = ("255.255.255.255", "255.255.255.254")


class _Network(NamedTuple):
    """In order of how likely phones are to be on it."""

    virtual: bool
    wired: bool
    private_range: int
    address: str
    name: str


def _working_networks() -> list[_Network]:
    import psutil

    found, states = [], psutil.net_if_stats()
    for name, addresses in psutil.net_if_addrs().items():
        state, lowered = states.get(name), name.lower()
        for each in addresses if state and state.isup else ():
            if each.family is socket.AF_INET and _is_private(each.address):
                tunnel = each.netmask in _LONE_MASKS or "pointopoint" in states[name].flags
                order = [ip_address(each.address) in network for network in _PRIVATE].index(True)
                virtual, wired = (
                    tunnel or lowered.startswith(_VIRTUAL),
                    not lowered.startswith(_WIRELESS),
                )
                found.append(_Network(virtual, wired, order, each.address, name))
    return sorted(found)


def local_networks() -> dict[str, str]:
    """The name of each, by this machine's address on it, the likeliest first."""
    return {each.address: clean(each.name, 30) for each in _working_networks()}


def local_address() -> str:
    """Loopback if there is no such network. It is never an address on the internet."""
    return next((each.address for each in _working_networks() if not each.virtual), LOOPBACK)


def describe_reach(address: str, *, chosen: bool = False) -> str:
    """``chosen`` is for an address that was given with ``--host``."""
    if address in ("localhost", "::1") or address.startswith("127."):
        advice = "join a local network, or give its address with gofish host --host ADDRESS"
        if chosen:
            advice = "leave out --host"
        return f"Only this machine will be able to connect. For friends, {advice}."
    if address in EVERYWHERE:
        who = "Anyone who can reach this machine, on any of its networks,"
    elif _is_private(address):
        who = f"Anyone on this local network, where you are {address},"
    else:
        who = f"Anyone who can reach {address}"
    return (
        f"{who} will be able to connect until you quit. "
        "Only those with your invitation will be let in."
    )


def listening_fault(host: str, port: int, error: Exception, flag: str) -> str:
    number = getattr(error, "errno", None) or 0
    if number == errno.EADDRINUSE:
        return f"Port {port} is already in use: stop what is using it, or pick another {flag}"
    # A failed look-up has a negative number. Windows' are over 10,000, and have no text here.
    cause = os.strerror(number) if 0 < number < 10_000 else "this machine has no such address"
    return f"Cannot listen on {host!r}, port {port}: {cause}"


def _is_private(address: str) -> bool:
    try:
        return any(ip_address(address) in network for network in _PRIVATE)
    except ValueError:
        return False
