"""This machine's address on the local network, and who could reach it there."""

from ipaddress import ip_address, ip_network

LOOPBACK = "127.0.0.1"
EVERYWHERE = ("", "0.0.0.0", "::")

#: The likeliest to be a home's first.
_PRIVATE = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
#: Containers, virtual machines and VPNs have private addresses that no phone can reach.
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "lxc", "lxd", "podman", "cni", "vmnet", "vbox"),
    *("tun", "utun", "tap", "wg", "zt", "hyper-v", "vmware", "virtualbox", "wireguard"),
)


def local_address() -> str:
    """Loopback if there is no such network. It is never an address on the internet."""
    import ifaddr

    addresses = [
        each.ip
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.lower().startswith(_VIRTUAL)
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    private = (each for network in _PRIVATE for each in addresses if ip_address(each) in network)
    return next(private, LOOPBACK)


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


def _is_private(address: str) -> bool:
    try:
        return any(ip_address(address) in network for network in _PRIVATE)
    except ValueError:
        return False
