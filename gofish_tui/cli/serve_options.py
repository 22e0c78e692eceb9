"""The options of ``gofish serve``, and the server options of ``gofish host``."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_network
from pathlib import Path

from gofish_tui.options import whole_number
from gofish_tui.tunnels.relays import PUBLIC_RELAY

_ADDRESS_PATTERN = re.compile(r"(?:\[(?P<ipv6>.+)\]|(?P<name>[^\s:]+))(?::(?P<port>.*))?")
_HOST_NAME_PATTERN = re.compile(r"\w[\w-]{0,62}(?:\.[\w-]{1,63})*\.?", re.ASCII)
#: An SSH destination, with nothing that ssh could take for an option or pass to a shell.
_SSH_DESTINATION_PATTERN = re.compile(r"(?:\w[\w.@+-]{0,99}@)?[\w:][\w.:-]{0,252}", re.ASCII)


def add_serve_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="where to listen (%(default)s)")
    add("--port", type=whole_number(0, 65535), default=2222, help="(%(default)s)")
    add("--address", type=_parse_address, metavar="NAME[:PORT]", help="the server, in invitations")
    add("--web-port", type=whole_number(0, 65535), metavar="N", help="also serve browsers")
    add("--web-url", type=_parse_web_url, metavar="URL", help="the public address, for links")
    add("--authorized-keys", type=Path, metavar="FILE", help="let in only these keys")
    add("--admin-keys", type=Path, metavar="FILE", help="the keys that may use admin")
    add("--proxy-protocol", action="store_true", help="read PROXY headers from trusted relays")
    add(
        "--trusted-proxy",
        type=_parse_network,
        action="append",
        metavar="ADDRESS[/BITS]",
        help="a relay that is believed about its clients; may be repeated (loopback)",
    )
    add("--no-chat", action="store_true", help="turn table chat off")
    add_database_option(parser, "keep everything in PostgreSQL, shared with other servers")
    add("--workers", type=whole_number(1, 256), metavar="N", help="processes; needs --database")
    for flag, default, use in (
        ("--max-connections", 200, "connections in all"),
        ("--max-per-address", 40, "connections from one address"),
        ("--max-tables", 200, "tables in use at once"),
        ("--hold-seconds", 30, "a dropped player's seat waits this long for a bot to cover"),
        ("--idle-seconds", 90, "the turn clock, unless a table sets its own"),
        ("--expire-seconds", 30 * 86400, "an unfinished game with nobody at it is kept this long"),
        ("--lease-seconds", 6, "other servers give this one up if it is silent this long"),
    ):
        number = whole_number(1, 100_000_000)
        add(flag, type=number, default=default, metavar="N", help=f"{use} ({default})")


def add_host_options(parser: ArgumentParser) -> None:
    tunnels = parser.add_mutually_exclusive_group()
    tunnels.add_argument(
        "--online",
        action="store_true",
        help=f"give a link that works from anywhere; {PUBLIC_RELAY.notice.rstrip('.')}",
    )
    tunnels.add_argument(
        "--via",
        type=_parse_ssh_destination,
        metavar="[USER@]HOST",
        help="the same through your own SSH server, for browsers and ssh",
    )
    add = parser.add_argument
    port = whole_number(0, 65535)
    add("--host", metavar="ADDRESS", help="where to listen (the local network)")
    add("--port", type=port, metavar="N", help="for ssh; with --via, on that server")
    add("--web-port", type=port, metavar="N", help="for browsers; with --via, on that server")
    add(
        "--address",
        type=_parse_address,
        metavar="NAME[:PORT]",
        help="the public name, in invitations",
    )
    add("--web-url", type=_parse_web_url, metavar="URL", help="the public address, for the link")


def add_transfer_options(parser: ArgumentParser) -> None:
    use = "the data folder's server.db, if not given"
    parser.add_argument("file", type=_parse_file, nargs="?", metavar="FILE", help=use)
    add_database_option(parser, "an empty PostgreSQL database")


def add_database_option(parser: ArgumentParser, use: str) -> None:
    url = os.environ.get("GOFISH_DATABASE") or None
    parser.add_argument("--database", default=url, metavar="URL", help=f"{use} (GOFISH_DATABASE)")


def _parse_file(text: str) -> Path:
    if "://" in text:
        raise ArgumentTypeError("must be a file: the database's URL goes after --database")
    return Path(text)


def _parse_ssh_destination(text: str) -> str:
    has_port = text.rpartition("@")[2].count(":") == 1
    if has_port:
        raise ArgumentTypeError("takes no port: give the server a Port in ~/.ssh/config")
    if not _SSH_DESTINATION_PATTERN.fullmatch(text):
        raise ArgumentTypeError(f"must be HOST or USER@HOST, not {text!r}")
    return text


def _parse_address(text: str) -> tuple[str, int | None]:
    bare_ipv6 = text.count(":") > 1 and not text.startswith("[")
    found = _ADDRESS_PATTERN.fullmatch(f"[{text}]" if bare_ipv6 else text)
    try:
        if found:
            name = _to_punycode(found["name"]) if found["name"] else str(IPv6Address(found["ipv6"]))
            return name, None if found["port"] is None else whole_number(1, 65535)(found["port"])
    except (ValueError, ArgumentTypeError):
        pass
    raise ArgumentTypeError(f"must be NAME, NAME:PORT or [IPV6]:PORT, not {text!r}")


def _to_punycode(name: str) -> str:
    """Return a host name in its ASCII (Punycode) form, as browsers do. Raises ValueError."""
    # Use yarl, since Python's own codec follows older rules, and turns straße into strasse.
    if not name.isascii():
        from yarl import URL

        name = URL.build(host=name).raw_host or ""
    if not _HOST_NAME_PATTERN.fullmatch(name):
        raise ValueError(name)
    return name


def _parse_web_url(text: str) -> str:
    """Normalise a URL to the form that a browser sends in its Origin header."""
    scheme, _, rest = text.removesuffix("/").partition("://")
    with suppress(ArgumentTypeError):
        name, port = _parse_address(rest)
        scheme = scheme.lower()
        name = f"[{name}]" if ":" in name else name.lower()
        if usual := {"http": 80, "https": 443}.get(scheme):
            return f"{scheme}://{name}" + ("" if port in (None, usual) else f":{port}")
    raise ArgumentTypeError(f"must be like https://NAME[:PORT], with no path, not {text!r}")


def _parse_network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        raise ArgumentTypeError(f"must be an IP address or network, not {text!r}") from None
