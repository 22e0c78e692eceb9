"""Clients' IP addresses, and the keys by which limits and bans group them."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from gofish_tui.tables.values.identity import public_id

Network = IPv4Network | IPv6Network
LOOPBACK: tuple[Network, ...] = (ip_network("127.0.0.0/8"), ip_network("::1"))


def read_ip(text: str) -> IPv4Address | IPv6Address:
    """Parse an IP address, unwrapping an IPv4-mapped IPv6 one. Raises ValueError."""
    ip = ip_address(text.partition("%")[0])
    return (isinstance(ip, IPv6Address) and ip.ipv4_mapped) or ip


def address_of(ip: str) -> str:
    """Return the address that limits and bans use: an IPv4 address, or a household's IPv6 /64."""
    parsed = read_ip(ip)
    return str(parsed if parsed.version == 4 else ip_network((parsed, 64), strict=False))


def tunnel_address(who: str) -> str:
    """Return a stand-in address for a tunnelled client, whose real address is unknown."""
    return f"tunnel:{public_id(who)}"


def is_in_networks(ip: str, networks: Iterable[Network]) -> bool:
    return any(read_ip(ip) in network for network in networks)
