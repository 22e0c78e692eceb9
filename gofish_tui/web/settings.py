"""What the host has decided about the browser door, and the limits that only it has."""

from dataclasses import dataclass

#: A page that has not answered a ping in half as long again has gone.
KEEPALIVE_SECONDS = 30
#: A client that reads nothing of what waits for it in this long has gone too.
STALLED_SECONDS = 60
MAX_MESSAGE = 8 * 1024
MAX_FORM = 2 * 1024
MAX_HEADERS = 50
#: The longest that browsers allow. Each visit renews it.
COOKIE_SECONDS = 400 * 24 * 3600


@dataclass(frozen=True, slots=True)
class WebSettings:
    #: For links: the whole address, or else only the host. Without them, what the client reached.
    public_url: str | None = None
    public_name: str | None = None

    def url(self, host: str, port: int) -> str:
        host = self.public_name or host
        host = f"[{host}]" if ":" in host else host
        return self.public_url or (f"http://{host}" if port == 80 else f"http://{host}:{port}")
