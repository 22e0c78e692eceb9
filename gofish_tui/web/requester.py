"""Who has made a request: their address, the site that they came to, and their cookies."""

import re
import secrets
import socket
from dataclasses import dataclass
from urllib.parse import quote, unquote

from aiohttp import web

from gofish_tui.serving.addresses import Network, is_in_networks, read_ip
from gofish_tui.tables.values.identity import BROWSER_PREFIX, player_id_from_secret
from gofish_tui.text import clean_name

from .settings import COOKIE_LIFETIME_SECONDS, WebSettings

_SECRET_COOKIE = "gofish"
_NAME_COOKIE = "gofish-name"
_SECRET_PATTERN = re.compile(r"[\w-]{43}", re.ASCII)
_HOST_AND_PORT_PATTERN = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]{1,253}))(?::[0-9]{1,5})?")


@dataclass(frozen=True, slots=True)
class Requester:
    ip: str
    #: The host name or address by which the browser reached this server.
    host: str
    #: That host with its scheme and port, as an Origin header gives it.
    origin: str
    #: Whether the request came through a trusted proxy.
    relayed: bool
    #: Whether the request came over TLS.
    secure: bool
    #: ``secret`` and ``name`` are the values of the browser's two cookies. Both are empty until the
    #: player has entered a name.
    secret: str
    name: str

    @property
    def player(self) -> str:
        return player_id_from_secret(BROWSER_PREFIX, self.secret)

    def set_cookies(self, response: web.StreamResponse, name: str) -> None:
        values = {
            _SECRET_COOKIE: self.secret or secrets.token_urlsafe(32),
            _NAME_COOKIE: quote(name, safe=""),
        }
        for cookie, value in values.items():
            # Use Lax, since with Strict a player who follows a link from a chat app would arrive
            # without their cookies.
            response.set_cookie(
                cookie,
                value,
                max_age=COOKIE_LIFETIME_SECONDS,
                httponly=True,
                samesite="Lax",
                secure=self.secure,
            )


def read_requester(
    request: web.Request, trusted: tuple[Network, ...], settings: WebSettings
) -> Requester:
    authority = request.headers.get("Host", "localhost").lower()
    if not (found := _HOST_AND_PORT_PATTERN.fullmatch(authority)) or not request.remote:
        raise web.HTTPBadRequest(text="The Host header is not a host's name.")
    hops = " ".join(request.headers.getall("X-Forwarded-For", [])).replace(",", " ").split()
    ip = str(read_ip(request.remote))
    from_proxy = is_in_networks(request.remote, trusted)
    relayed = from_proxy and bool(hops)
    # Each proxy appends its client's address. Read from the end, and stop at the first untrusted
    # address, since anything before it could be forged.
    while relayed and hops and is_in_networks(ip, trusted):
        try:
            ip = str(read_ip(_without_port(hops.pop())))
        except ValueError:
            raise web.HTTPBadRequest(text="X-Forwarded-For must list IP addresses.") from None
    scheme = request.headers.get("X-Forwarded-Proto", "").partition(",")[0] if from_proxy else ""
    public = settings.public_url or ""
    secure = scheme.strip().lower() == "https" or public == f"https://{authority}"
    secret = request.cookies.get(_SECRET_COOKIE, "")
    return Requester(
        ip=ip,
        host=found[1] or found[2],
        origin=f"{'https' if secure else 'http'}://{authority}",
        relayed=relayed,
        secure=secure
        # Trust the public URL's scheme too, since a proxy might not pass on the original scheme or
        # host.
        or (from_proxy and public.startswith("https:")),
        secret=secret if _SECRET_PATTERN.fullmatch(secret) else "",
        name=clean_name(unquote(request.cookies.get(_NAME_COOKIE, ""))),
    )


def check_origin(request: web.Request, requester: Requester, settings: WebSettings) -> None:
    """Refuse requests from other sites, which could otherwise act as the player."""
    origin = request.headers.get("Origin", "").lower()
    if origin == settings.public_url:
        return
    if origin != requester.origin:
        raise web.HTTPForbidden(
            text="That came from another site. Behind a proxy, the server needs --web-url."
        )
    # Guard against DNS rebinding, in which a site points its own name at 127.0.0.1 to reach a
    # private server.
    reached = request.get_extra_info("sockname", ("::",))[0]
    own_name = socket.gethostname().lower()
    known = requester.host in ("localhost", own_name, (settings.public_name or "").lower())
    if read_ip(reached).is_loopback and not (requester.relayed or known or _is_ip(requester.host)):
        raise web.HTTPForbidden(text="This server has no such name: it needs --web-url.")


def _without_port(hop: str) -> str:
    """Return an address without the port that some proxies, such as Azure's and IIS, add to it."""
    found = _HOST_AND_PORT_PATTERN.fullmatch(hop.lower())
    return found[1] or found[2] if found else hop


def _is_ip(host: str) -> bool:
    try:
        read_ip(host)
    except ValueError:
        return False
    return True
