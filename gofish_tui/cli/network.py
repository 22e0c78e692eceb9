"""This machine's address on the local network, and who could reach it there."""

import errno
import os
import re
import socket
from ipaddress import ip_address, ip_network
from typing import NamedTuple

from gofish_tui.text import clean

LOOPBACK = "127.0.0.1"
WILDCARD_ADDRESSES = ("", "0.0.0.0", "::")

#: The private address ranges, in order of how likely a home network is to use each.
_PRIVATE_RANGES = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
#: How the names of containers' and virtual machines' adapters begin. No phone can reach their
#: addresses.
_VIRTUAL_ADAPTER_PREFIXES = (
    *("docker", "br-", "bridge", "veth", "virbr", "lxc", "lxd", "podman", "cni", "vmnet", "vbox"),
    *("vmenet", "vnic", "hyper-v", "vmware", "virtualbox"),
)
#: Windows calls VirtualBox's adapter "Ethernet 2", so it is recognised by its network or MAC
#: address.
_VIRTUALBOX_NETWORK = ip_network("192.168.56.0/24")
_VIRTUAL_MAC_PREFIXES = ("0a:00:27", "00:50:56:c0")
_VPN_ADAPTER_PATTERN = re.compile(
    r"^(u?tun|tap|wg|zt|ppp|ipsec|cscotun|gpd)|vpn|wireguard|wintun|tailscale|zerotier|nordlynx"
    r"|mullvad|warp"
)
#: MAC address prefixes of VPN adapters: OpenVPN's TAP, Cisco, GlobalProtect and Fortinet.
_VPN_MAC_PREFIXES = ("00:ff", "00:05:9a", "02:50:41", "00:09:0f")
#: A Mac laptop's Wi-Fi is en0.
_WIRELESS_ADAPTER_PATTERN = re.compile(r"wl|wi-?fi|wireless|en0$")
#: An address that no network uses, so the route to it is always the default route.
_ROUTE_PROBE_ADDRESS = ("203.0.113.1", 9)
#: Netmasks that leave no room for other devices. Most VPNs use one of them.
_POINT_TO_POINT_MASKS = ("255.255.255.255", "255.255.255.254")


class _Network(NamedTuple):
    """One of this machine's addresses. The network that guests most likely share sorts first."""

    virtual: bool
    off_default_route: bool
    wired: bool
    #: The position of the address's range in ``_PRIVATE_RANGES``.
    private_range_index: int
    address: str
    name: str


def _default_route_address() -> str:
    """Return this machine's address on its default route, or "" if it has no such route."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_ROUTE_PROBE_ADDRESS)  # this only looks up the route, and sends nothing
            return str(probe.getsockname()[0])
    except OSError:
        return ""


def _working_networks() -> list[_Network]:
    import psutil

    states = psutil.net_if_stats()
    routed_address = _default_route_address()
    found = []
    for name, addresses in psutil.net_if_addrs().items():
        if name not in states or not states[name].isup:
            continue
        mac_address = next(
            (each.address for each in addresses if each.family == psutil.AF_LINK), ""
        )
        mac_address = mac_address.lower().replace("-", ":")
        for each in addresses:
            if each.family is socket.AF_INET and _is_private(each.address):
                is_vpn = _is_vpn(name, mac_address, each.netmask, states[name].flags)
                is_routed = each.address == routed_address
                found.append(_classify_network(name, each.address, mac_address, is_vpn, is_routed))
    return sorted(found)


def _is_vpn(name: str, mac_address: str, netmask: str | None, flags: str) -> bool:
    is_known = bool(_VPN_ADAPTER_PATTERN.search(name.lower())) or mac_address.startswith(
        _VPN_MAC_PREFIXES
    )
    return is_known or netmask in _POINT_TO_POINT_MASKS or "pointopoint" in flags


def _classify_network(
    name: str, address: str, mac_address: str, is_vpn: bool, is_routed: bool
) -> _Network:
    ip = ip_address(address)
    looks_virtual = (
        name.lower().startswith(_VIRTUAL_ADAPTER_PREFIXES)
        or mac_address.startswith(_VIRTUAL_MAC_PREFIXES)
        or ip in _VIRTUALBOX_NETWORK
    )
    return _Network(
        # An adapter with the default route is the real network, even if its name looks virtual.
        virtual=is_vpn or (looks_virtual and not is_routed),
        off_default_route=not is_routed,
        wired=not _WIRELESS_ADAPTER_PATTERN.match(name.lower()),
        private_range_index=[ip in network for network in _PRIVATE_RANGES].index(True),
        address=address,
        name=name,
    )


def local_networks() -> dict[str, str]:
    """Return each network's name, keyed by this machine's address on it.

    The network that guests most likely share comes first.
    """
    return {each.address: clean(each.name, 30) for each in _working_networks()}


def local_address() -> str:
    """Return this machine's address on its local network, or else loopback. It is never public."""
    return next((each.address for each in _working_networks() if not each.virtual), LOOPBACK)


def is_loopback(address: str) -> bool:
    return address in ("localhost", "::1") or address.startswith("127.")


def describe_who_can_connect(address: str, *, chosen: bool = False) -> str:
    """Say who will be able to connect to an address. Set ``chosen`` if ``--host`` gave it."""
    if is_loopback(address):
        advice = "join a local network, or give its address with gofish host --host ADDRESS"
        if chosen:
            advice = "leave out --host"
        return f"Only this machine will be able to connect. For friends, {advice}."
    if address in WILDCARD_ADDRESSES:
        who = "Anyone who can reach this machine, on any of its networks,"
    elif _is_private(address):
        who = f"Anyone on this local network, where you are {address},"
    else:
        who = f"Anyone who can reach {address}"
    return (
        f"{who} will be able to connect until you quit. "
        "Only those with your invitation will be let in."
    )


def describe_listen_error(host: str, port: int, error: Exception, flag: str) -> str:
    number = getattr(error, "errno", None) or 0
    if number == errno.EADDRINUSE:
        return f"Port {port} is already in use: stop what is using it, or pick another {flag}"
    # ``os.strerror`` has no text for a failed name look-up, whose error number is negative (or
    # above 10,000 on Windows).
    cause = os.strerror(number) if 0 < number < 10_000 else "this machine has no such address"
    return f"Cannot listen on {host!r}, port {port}: {cause}"


def _is_private(address: str) -> bool:
    try:
        return any(ip_address(address) in network for network in _PRIVATE_RANGES)
    except ValueError:
        return False
