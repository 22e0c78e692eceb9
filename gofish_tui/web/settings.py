"""The host's options for browsers, and the limits that apply only to them."""

from dataclasses import dataclass

#: The interval between pings. A page that does not answer within half of it is dropped.
KEEPALIVE_SECONDS = 30
#: A client that reads none of its waiting output for this long is dropped.
STALL_TIMEOUT_SECONDS = 60
MAX_MESSAGE_BYTES = 8 * 1024
MAX_FORM_BYTES = 2 * 1024
MAX_HEADERS = 50
#: How long cookies last, which is the longest that browsers allow. Each visit renews them.
COOKIE_LIFETIME_SECONDS = 400 * 24 * 3600


@dataclass(frozen=True, slots=True)
class WebSettings:
    #: The address to give in links: ``public_url`` is a whole URL, and ``public_name`` is only a
    #: host name. If both are None, links use the address that the client connected to.
    public_url: str | None = None
    public_name: str | None = None

    def url(self, host: str, port: int) -> str:
        host = self.public_name or host
        host = f"[{host}]" if ":" in host else host
        return self.public_url or (f"http://{host}" if port == 80 else f"http://{host}:{port}")
