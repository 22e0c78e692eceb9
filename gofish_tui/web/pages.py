"""The welcome page, the game page, and the files that they load. All are kept in memory."""

import gzip
import hashlib
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from pathlib import Path
from string import Template

from aiohttp import web

from gofish_tui.tables.values.codes import is_long_code
from gofish_tui.text import MAX_NAME_LENGTH

from .face_buttons import face_buttons
from .modules import join_modules
from .policy import POLICY_HEADER, page_policy

_STATIC_FOLDER = Path(__file__).parent / "static"
#: The short script that is embedded in each page. All other scripts are joined into ``main.js``.
_INLINE_SCRIPTS = {"welcome": "welcome.js", "game": "start_check.js"}


class Pages:
    """Serves the web pages. Each embeds its CSS and images, so it loads in one request."""

    def __init__(self) -> None:
        sources = {path.name: path.read_text("utf-8") for path in sorted(_STATIC_FOLDER.iterdir())}
        modules = {
            name: source
            for name, source in sources.items()
            if name.endswith(".js") and name not in _INLINE_SCRIPTS.values()
        }
        self._sources = sources
        self._faces = face_buttons()
        self._files = {
            "main.js": ("text/javascript", join_modules(modules)),
            "fish.svg": ("image/svg+xml", sources["fish.svg"]),
        }
        #: A hash of all the files. It is part of each file's URL, so that browsers can cache them
        #: for ever, and it lets a page left open tell that it is out of date.
        self.version = hashlib.sha256("".join(sources.values()).encode()).hexdigest()[:10]

    def welcome_page(self, request: web.Request, code: str, complaint: str = "") -> web.Response:
        is_worth_reading = code and not is_long_code(code)
        words = f"You are invited to table {code}." if is_worth_reading else "Come and play."
        return self._render_page(
            request,
            "welcome",
            words=escape(words),
            complaint=escape(complaint),
            longest=str(MAX_NAME_LENGTH),
            faces=self._faces,
        )

    def game(self, request: web.Request, origins: Iterable[str]) -> web.Response:
        """Return the game page. ``origins`` are the addresses to which it may open a WebSocket."""
        return self._render_page(request, "game", origins)

    async def file(self, request: web.Request) -> web.Response:
        file = self._files.get(request.match_info["name"])
        if file is None or request.match_info["version"] != self.version:
            raise web.HTTPNotFound
        return _respond(request, *file, {"Cache-Control": "max-age=31536000, immutable"})

    def _render_page(
        self, request: web.Request, name: str, origins: Iterable[str] = (), **html: str
    ) -> web.Response:
        style = self._sources["page.css"]
        script = self._sources[_INLINE_SCRIPTS[name]]
        text = Template(self._sources[f"{name}.html"]).substitute(
            html,
            static=f"/static/{self.version}",
            style=style,
            script=script,
            fish=self._sources["fish.svg"],
        )
        headers = {
            # no-transform stops a proxy from minifying the style or script, which would break their
            # hashes in the security policy.
            "Cache-Control": "no-store, no-transform",
            POLICY_HEADER: page_policy(style, script, origins),
        }
        return _respond(request, "text/html", text, headers)


def _respond(request: web.Request, kind: str, text: str, headers: dict[str, str]) -> web.Response:
    headers = {**headers, "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return web.Response(text=text, content_type=kind, headers=headers)
    headers["Content-Encoding"] = "gzip"
    return web.Response(body=_compress(text), content_type=kind, charset="utf-8", headers=headers)


@lru_cache(maxsize=16)
def _compress(text: str) -> bytes:
    return gzip.compress(text.encode(), 6)
