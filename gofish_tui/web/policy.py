"""What browsers are told that they may do with a response."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Iterable
from urllib.parse import urlsplit

POLICY_HEADER = "Content-Security-Policy"
_NOTHING_ALLOWED = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'"
#: For every response, unless it has its own.
HEADERS = {
    POLICY_HEADER: _NOTHING_ALLOWED,
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Referrer-Policy": "same-origin",
    "Server": "gofish",
}
#: A policy has no way to name any other host, such as an IPv6 address.
_NAMEABLE_HOST = re.compile(r"[a-z0-9.-]+(?::[0-9]+)?")


def page_policy(style: str, script: str, origins: Iterable[str] = ()) -> str:
    """The style and the script are those inside the page. It may open a socket to ``origins``."""
    # Before version 15.4, Safari does not count a socket to the page's own host as 'self'.
    hosts = dict.fromkeys(urlsplit(origin).netloc.lower() for origin in origins)
    sockets = "".join(
        f" ws://{host} wss://{host}" for host in hosts if _NAMEABLE_HOST.fullmatch(host)
    )
    return (
        f"{_NOTHING_ALLOWED}; script-src 'self' {_hash_source(script)}; "
        f"style-src {_hash_source(style)}; img-src 'self'; form-action 'self'; "
        f"connect-src 'self'{sockets}"
    )


def _hash_source(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
