"""Clients' addresses, and the relays that are believed about them."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from gofish_tui.tables.values.identity import public_id

Network = IPv4Network | IPv6Network
LOOPBACK: tuple[Network, ...] = (ip_network("127.0.0.0/8"), ip_network("::1"))


def read_ip(text: str) -> IPv4Address | IPv6Address:
    """An IPv4 client of an IPv6 socket is given its own address. Raises ValueError."""
    ip = ip_address(text.partition("%")[0])
    return (isinstance(ip, IPv6Address) and ip.ipv4_mapped) or ip


def address_of(ip: str) -> str:
    """What limits and bans go by. One household has a whole IPv6 /64."""
    parsed = read_ip(ip)
    return str(parsed if parsed.version == 4 else ip_network((parsed, 64), strict=False))


def hidden_address(who: str) -> str:
    """What stands for the address of someone whom a tunnel has brought."""
    return f"tunnel:{public_id(who)}"


def is_among(ip: str, networks: Iterable[Network]) -> bool:
    return any(read_ip(ip) in network for network in networks)
