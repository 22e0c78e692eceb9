"""The two pages, and the files that they load. All are read once, and kept in memory."""

import gzip
import hashlib
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template

from aiohttp import web

from gofish_tui.text import MAX_NAME

_OWN = Path(__file__).parent / "static"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Referrer-Policy": "same-origin",
    "Server": "gofish",
}


@dataclass(frozen=True, slots=True)
class _File:
    kind: str
    whole: bytes
    packed: bytes


class Pages:
    def __init__(self) -> None:
        self._files: dict[str, _File] = {}
        digest = hashlib.sha256()
        for path in sorted(_OWN.iterdir()):
            digest.update(data := path.read_bytes())
            if kind := _TYPES.get(path.suffix):
                self._files[path.name] = _File(kind, data, gzip.compress(data, 6))
        #: Part of each file's address, so that a browser may keep it for good, and a page that
        #: has been left open can tell that it is out of date.
        self.version = digest.hexdigest()[:10]
        self._templates = {
            path.stem: Template(path.read_text(encoding="utf-8")) for path in _OWN.glob("*.html")
        }

    def welcome(self, code: str, complaint: str = "") -> web.Response:
        words = f"You are invited to table {code}." if code else "Come and play."
        return self._page("welcome", words=words, complaint=complaint, longest=MAX_NAME)

    def game(self) -> web.Response:
        return self._page("game")

    async def file(self, request: web.Request) -> web.Response:
        file = self._files.get(request.match_info["name"])
        if file is None or request.match_info["version"] != self.version:
            raise web.HTTPNotFound
        headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if "gzip" not in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=file.whole, content_type=file.kind, headers=headers)
        headers["Content-Encoding"] = "gzip"
        return web.Response(body=file.packed, content_type=file.kind, headers=headers)

    def _page(self, name: str, **values: object) -> web.Response:
        safe = {key: escape(str(value)) for key, value in values.items()}
        text = self._templates[name].substitute(safe, static=f"/static/{self.version}")
        headers = {"Cache-Control": "no-store"}
        return web.Response(text=text, content_type="text/html", headers=headers)
