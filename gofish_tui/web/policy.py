"""The security headers, which limit what a browser may do with a response."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Iterable
from urllib.parse import urlsplit

POLICY_HEADER = "Content-Security-Policy"
_DENY_ALL_POLICY = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'"
#: The default headers of every response. A response may override any of them.
HEADERS = {
    POLICY_HEADER: _DENY_ALL_POLICY,
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Referrer-Policy": "same-origin",
    "Server": "gofish",
}
#: The hosts that a Content-Security-Policy can name. An IPv6 address is not one.
_CSP_HOST_PATTERN = re.compile(r"[a-z0-9.-]+(?::[0-9]+)?")


def page_policy(style: str, script: str, origins: Iterable[str] = ()) -> str:
    """Return a policy that allows the page's style and script, and WebSockets to ``origins``."""
    # List the hosts explicitly, since Safari before 15.4 does not count a WebSocket to the page's
    # own host as 'self'.
    hosts = dict.fromkeys(urlsplit(origin).netloc.lower() for origin in origins)
    sockets = "".join(
        f" ws://{host} wss://{host}" for host in hosts if _CSP_HOST_PATTERN.fullmatch(host)
    )
    return (
        f"{_DENY_ALL_POLICY}; script-src 'self' {_hash_source(script)}; "
        f"style-src {_hash_source(style)}; img-src 'self'; form-action 'self'; "
        f"connect-src 'self'{sockets}"
    )


def _hash_source(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
