"""The web server: listens for browsers, and serves the pages and their WebSockets."""

import asyncio
import logging
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from gofish_tui.serving.admission import Ticket
from gofish_tui.serving.game_server import GameServer
from gofish_tui.tables.values.codes import read_code
from gofish_tui.tables.values.faces import PORTRAITS
from gofish_tui.text import clean_name

from .connection import Connection, make_websocket
from .pages import Pages
from .policy import HEADERS
from .requester import Requester, check_origin, read_requester
from .settings import MAX_FORM_BYTES, MAX_HEADERS, WebSettings
from .throttle import SOCKET_REUSE_SECONDS, Throttle

_SHUTDOWN_TIMEOUT_SECONDS = 3
#: The error to show on the name form, by the value of the URL's ``name`` parameter. "given" means
#: that a name was accepted, but the browser did not send its cookie back.
_NAME_FORM_ERRORS: dict[str | None, str] = {
    "refused": "A name needs at least one letter. Type one, or tap a face.",
    "given": "This browser is refusing cookies. The game needs one to keep your seat: "
    "allow them for this site, or use another browser.",
}
_REQUESTER_KEY = web.RequestKey("requester", Requester)
_TICKET_KEY = web.RequestKey("ticket", Ticket)


def _is_server_error(record: logging.LogRecord) -> bool:
    """Filter out the tracebacks that aiohttp logs for malformed or broken-off requests."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | ConnectionError)


_log = logging.getLogger("gofish.http")
_log.addFilter(_is_server_error)


class WebServer:
    def __init__(self, game_server: GameServer, settings: WebSettings) -> None:
        self.game_server = game_server
        self.settings = settings
        #: The port being listened on. It is 0 until ``listen`` has been called.
        self.port = 0
        self.sockets: set[Throttle] = set()
        self.pages = Pages()
        self._listener: asyncio.Server | None = None
        app = web.Application(
            middlewares=[self._limit_keep_alive, self._count_request],
            client_max_size=MAX_FORM_BYTES,
        )
        for path in ("/", "/t/{code}", "/t/{code}/"):
            app.router.add_get(path, self._serve_page)
            app.router.add_post(path, self._handle_name_form)
        app.router.add_get("/ws", self._serve_websocket)
        app.router.add_get("/healthz", self._serve_health_check)
        app.router.add_get("/static/{version}/{name}", self.pages.file)
        app.on_response_prepare.append(_add_headers)
        self._runner = web.AppRunner(
            app,
            access_log=None,
            logger=_log,
            max_headers=MAX_HEADERS,
            auto_decompress=False,
            keepalive_timeout=SOCKET_REUSE_SECONDS,
            shutdown_timeout=_SHUTDOWN_TIMEOUT_SECONDS,
        )
        game_server.public_addresses.web_url = lambda reached: settings.url(reached, self.port)

    async def listen(self, host: str, port: int, **socket_options: Any) -> None:
        """Listen on this host and port, and stop listening at any earlier address.

        Existing connections are kept.
        """
        if self._runner.server is None:
            await self._runner.setup()
        http = self._runner.server
        assert http
        listener = await asyncio.get_running_loop().create_server(
            lambda: Throttle(self.game_server, http(), self.sockets),
            host,
            port,
            backlog=512,
            **socket_options,
        )
        self.stop_listening()
        self._listener = listener
        self.port = listener.sockets[0].getsockname()[1]

    def stop_listening(self) -> None:
        if self._listener:
            self._listener.close()

    async def hang_up(self) -> None:
        await self._runner.cleanup()
        for socket in list(self.sockets):
            socket.hang_up()

    @web.middleware
    async def _limit_keep_alive(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Close the socket after each response, unless the socket was opened recently.

        A recent socket is kept open, so that a page that is still loading need not reconnect.
        """
        try:
            response = await handler(request)
        except web.HTTPException as refusal:
            refusal.force_close()
            raise
        socket = request.transport.get_protocol() if request.transport else None
        if not (
            isinstance(socket, Throttle)
            and socket.is_reusable
            and self.game_server.is_accepting_players
        ):
            response.force_close()
        return response

    @web.middleware
    async def _count_request(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Count each request as a new connection from its client, who may be behind a relay."""
        admission = self.game_server.admission
        socket = _socket_of(request)
        requester = read_requester(request, self.game_server.trusted_proxies, self.settings)
        ticket = admission.connect(requester.ip, socket.hang_up)
        request[_REQUESTER_KEY] = requester
        request[_TICKET_KEY] = ticket
        try:
            await asyncio.sleep(admission.delay_for(ticket))
            return await handler(request)
        finally:
            admission.release(ticket)

    async def _serve_health_check(self, request: web.Request) -> web.Response:
        if self.game_server.is_accepting_players:
            return web.Response(text="ok\n")
        return web.Response(text="not taking new players\n", status=503)

    async def _serve_page(self, request: web.Request) -> web.Response:
        requester = request[_REQUESTER_KEY]
        if not (requester.secret and requester.name):
            complaint = _NAME_FORM_ERRORS.get(request.query.get("name"), "")
            return self.pages.welcome_page(request, _table_code_in_path(request), complaint)
        response = self.pages.game(request, (requester.origin, self.settings.public_url or ""))
        requester.set_cookies(response, requester.name)
        return response

    async def _handle_name_form(self, request: web.Request) -> web.Response:
        requester = request[_REQUESTER_KEY]
        check_origin(request, requester, self.settings)
        form = dict(parse_qsl((await request.read()).decode(errors="replace")))
        face = form["face"] if form.get("face") in PORTRAITS else ""
        name = clean_name(form.get("name", "")) or face.title()
        # Redirect even when the name is refused, so that Back never offers to send the form again.
        target = request.rel_url.update_query(name="given" if name else "refused")
        target = target.update_query(plain="1") if "plain" in form else target
        target = target.update_query(face=face) if face else target
        response = web.Response(status=303, headers={"Location": str(target)})
        if name:
            requester.set_cookies(response, name)
        return response

    async def _serve_websocket(self, request: web.Request) -> web.StreamResponse:
        requester = request[_REQUESTER_KEY]
        ticket = request[_TICKET_KEY]
        check_origin(request, requester, self.settings)
        if not requester.secret:
            raise web.HTTPForbidden(text="The game needs its cookie: load the page again.")
        socket = make_websocket()
        await socket.prepare(request)
        connection = Connection(self.game_server, ticket, socket, request.query)
        _socket_of(request).note_game_started(connection.account)
        url = self.settings.public_url or requester.origin
        reached = urlsplit(url).hostname or requester.host
        credentials = self.game_server.credentials(
            ticket, requester.name, requester.player, "browser", reached
        )
        credentials = replace(credentials, web_url=url)
        try:
            await connection.run(credentials, self.pages.version)
        finally:
            # Close the socket, so that a page that has stopped reading cannot stay connected.
            if request.transport:
                request.transport.close()
        return socket


def _socket_of(request: web.Request) -> Throttle:
    socket = request.transport.get_protocol() if request.transport else None
    if not isinstance(socket, Throttle):
        raise web.HTTPBadRequest(text="The connection has closed.")
    return socket


def _table_code_in_path(request: web.Request) -> str:
    return read_code(request.match_info.get("code", ""))


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
