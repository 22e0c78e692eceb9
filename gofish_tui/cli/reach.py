"""Decides from the options of ``gofish host`` where to listen, and which tunnel to open."""

from argparse import Namespace
from typing import TYPE_CHECKING, NamedTuple

from gofish_tui.tables.values.errors import Refused
from gofish_tui.tunnels.relays import OPEN_TO_ANYONE_NOTE, PUBLIC_RELAY
from gofish_tui.tunnels.route import Endpoint, Route

from . import network

if TYPE_CHECKING:
    from gofish_tui.tunnels.server_route import ServerOptions

#: The ports to try, where 0 means any free port. The order is fixed, so that a restarted host
#: usually gets the same port and open browser pages can reconnect.
SSH_PORTS = (*range(2222, 2232), 0)
WEB_PORTS = (*range(8080, 8090), 0)


class HostingReach(NamedTuple):
    """Where a hosted table listens, and who can connect to it."""

    address: str
    #: The names of the networks that the host can switch to, keyed by this machine's address on
    #: each.
    networks: dict[str, str]
    #: Who will be able to connect, in words.
    description: str
    #: The ports to try on this machine.
    ssh_ports: tuple[int, ...]
    web_ports: tuple[int, ...]
    #: Whether the internet can reach the table.
    online: bool = False
    #: Whether to listen on loopback too, for a tunnel that the host runs on this machine.
    with_loopback: bool = False


def check_options(args: Namespace) -> None:
    if args.online and (args.web_url or args.address):
        raise Refused("--online makes its own link, so it takes no --web-url or --address")
    if args.web_port and args.web_port == args.port:
        raise Refused("--port and --web-port must differ")
    if args.via and args.web_url and not args.web_port:
        raise Refused("With --via, --web-url needs --web-port: the server's port that it leads to")


def plan_reach(args: Namespace, *, from_home: bool) -> HostingReach:
    ssh_ports = SSH_PORTS if args.port is None else (args.port,)
    web_ports = WEB_PORTS if args.web_port is None else (args.web_port,)
    if args.via:  # --port and --web-port then refer to the remote server
        server = args.via.rpartition("@")[2]
        description = f"{OPEN_TO_ANYONE_NOTE} Your server {server} carries the traffic."
        return HostingReach(
            address=_listen_address_for_tunnel(args),
            networks={},
            description=description,
            ssh_ports=(0,),
            web_ports=(0,),
            online=True,
        )
    if args.online:
        description = f"{OPEN_TO_ANYONE_NOTE} {PUBLIC_RELAY.notice}"
        return HostingReach(
            address=_listen_address_for_tunnel(args),
            networks={},
            description=description,
            ssh_ports=ssh_ports,
            web_ports=web_ports,
            online=True,
        )
    address = network.local_address() if args.host is None else args.host
    if args.web_url or args.address:
        reach = HostingReach(
            address=address,
            networks={},
            description=OPEN_TO_ANYONE_NOTE,
            ssh_ports=ssh_ports,
            web_ports=web_ports,
            online=True,
        )
        return reach._replace(with_loopback=args.host is None and address != network.LOOPBACK)
    is_chosen = args.host is not None and not from_home
    description = network.describe_who_can_connect(address, chosen=is_chosen)
    return HostingReach(
        address=address,
        networks=_selectable_networks(address, is_chosen),
        description=description,
        ssh_ports=ssh_ports,
        web_ports=web_ports,
    )


def make_route(args: Namespace, address: str, ssh_port: int, web_port: int) -> Route | None:
    """Return the tunnel that the options ask for, or None if they ask for none.

    The tunnel forwards to the given local ports.
    """
    address = network.LOOPBACK if address in network.WILDCARD_ADDRESSES else address
    web_door = Endpoint(address, web_port)
    if args.online:
        from gofish_tui.tunnels.relay_route import RelayRoute

        return RelayRoute(PUBLIC_RELAY, web_door)
    if args.via:
        from gofish_tui.tunnels.server_route import ServerRoute

        return ServerRoute(_server_options(args), Endpoint(address, ssh_port), web_door)
    return None


def flags_to_host_again(args: Namespace) -> list[str]:
    """Return the command-line flags that would host again with the same addresses and tunnel."""
    name, port = args.address or (None, None)
    values = {
        "--host": args.host,
        "--via": args.via,
        "--web-url": args.web_url,
        "--address": Endpoint(name, port) if name and port else name,
        "--port": args.port,
        "--web-port": args.web_port,
    }
    flags = [f"{flag} {value}" for flag, value in values.items() if value]
    return ["--online", *flags] if args.online else flags


def _server_options(args: Namespace) -> "ServerOptions":
    from gofish_tui.tunnels.server_route import ServerOptions

    public_name, public_port = args.address or (None, None)
    return ServerOptions(
        destination=args.via,
        ssh_port=args.port or 0,
        web_port=args.web_port or 0,
        public_name=public_name,
        public_ssh_port=public_port,
        web_url=args.web_url,
    )


def _listen_address_for_tunnel(args: Namespace) -> str:
    return network.LOOPBACK if args.host is None else str(args.host)


def _selectable_networks(address: str, is_chosen: bool) -> dict[str, str]:
    if address in network.WILDCARD_ADDRESSES:
        return network.local_networks()
    if is_chosen:
        return {}
    networks = network.local_networks()
    networks.setdefault(address, "only this machine")
    return networks
