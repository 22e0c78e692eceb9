"""Listening for browsers, and answering them."""

import asyncio
import logging
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from gofish_tui.serving.admission import Place
from gofish_tui.serving.house import House
from gofish_tui.tables.lobby import read_code
from gofish_tui.text import clean_name

from .client import Client, check_origin, read_client
from .connection import Connection, new_socket
from .meter import Meter
from .pages import HEADERS, Pages
from .settings import MAX_FORM, MAX_HEADERS, WebSettings

_LAST_WORDS_SECONDS = 3
#: Why the form is being shown again, by what became of the name.
_COMPLAINTS: dict[str | None, str] = {
    "refused": "A name needs at least one letter.",
    "given": "This browser is refusing cookies. The game needs one to keep your seat: "
    "allow them for this site, or use another browser.",
}
_CLIENT, _PLACE = web.RequestKey("client", Client), web.RequestKey("place", Place)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """aiohttp logs a traceback for every malformed or broken-off request."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | ConnectionError)


_log = logging.getLogger("gofish.http")
_log.addFilter(_is_our_fault)


class WebServer:
    def __init__(self, house: House, settings: WebSettings) -> None:
        self.house, self.settings = house, settings
        #: Known once it listens, since the system picks one when given 0.
        self.port = 0
        self.sockets: set[Meter] = set()
        self.pages = Pages()
        self._listener: asyncio.Server | None = None
        app = web.Application(middlewares=[_answer_once, self._meter], client_max_size=MAX_FORM)
        for path in ("/", "/t/{code}", "/t/{code}/"):
            app.router.add_get(path, self._page)
            app.router.add_post(path, self._take_name)
        app.router.add_get("/ws", self._play)
        app.router.add_get("/healthz", self._health)
        app.router.add_get("/static/{version}/{name}", self.pages.file)
        app.on_response_prepare.append(_add_headers)
        self._runner = web.AppRunner(
            app,
            access_log=None,
            logger=_log,
            max_headers=MAX_HEADERS,
            auto_decompress=False,
            shutdown_timeout=_LAST_WORDS_SECONDS,
        )
        house.entrances.web_url = lambda reached: settings.url(reached, self.port)

    async def listen(self, host: str, port: int, **socket_options: Any) -> None:
        """In place of any earlier address. Those who came by that one stay."""
        if self._runner.server is None:
            await self._runner.setup()
        http = self._runner.server
        assert http
        listener = await asyncio.get_running_loop().create_server(
            lambda: Meter(self.house, http(), self.sockets),
            host,
            port,
            backlog=512,
            **socket_options,
        )
        self.stop_listening()
        self._listener, self.port = listener, listener.sockets[0].getsockname()[1]

    def stop_listening(self) -> None:
        if self._listener:
            self._listener.close()

    async def hang_up(self) -> None:
        await self._runner.cleanup()
        for socket in list(self.sockets):
            socket.hang_up()

    @web.middleware
    async def _meter(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Each request is an arrival, from the address that a relay may have given."""
        admission, socket = self.house.admission, _socket_of(request)
        client = read_client(request, self.house.trusted_proxies, self.settings)
        place = admission.connect(client.ip, socket.hang_up)
        request[_CLIENT], request[_PLACE] = client, place
        try:
            await asyncio.sleep(admission.queue(place))
            return await handler(request)
        finally:
            admission.release(place)

    async def _health(self, request: web.Request) -> web.Response:
        if self.house.takes_players:
            return web.Response(text="ok\n")
        return web.Response(text="not taking new players\n", status=503)

    async def _page(self, request: web.Request) -> web.Response:
        client = request[_CLIENT]
        if not (client.secret and client.name):
            return self.pages.welcome(
                _code(request), _COMPLAINTS.get(request.query.get("name"), "")
            )
        response = self.pages.game()
        client.set_cookies(response, client.name)
        return response

    async def _take_name(self, request: web.Request) -> web.Response:
        client = request[_CLIENT]
        check_origin(request, client, self.settings)
        form = dict(parse_qsl((await request.read()).decode(errors="replace")))
        name = clean_name(form.get("name", ""))
        # Even a refusal is a redirection, so that Back never offers to send the form again.
        target = request.rel_url.update_query(name="given" if name else "refused")
        target = target.update_query(plain="1") if "plain" in form else target
        response = web.Response(status=303, headers={"Location": str(target)})
        if name:
            client.set_cookies(response, name)
        return response

    async def _play(self, request: web.Request) -> web.StreamResponse:
        client, place = request[_CLIENT], request[_PLACE]
        check_origin(request, client, self.settings)
        if not client.secret:
            raise web.HTTPForbidden(text="The game needs its cookie: load the page again.")
        socket = new_socket()
        await socket.prepare(request)
        connection = Connection(self.house, place, socket, request.query)
        _socket_of(request).note_game(connection.account)
        url = self.settings.public_url or client.origin
        reached = urlsplit(url).hostname or client.host
        arrival = self.house.arrival(place, client.name, client.player, "browser", reached)
        arrival = replace(arrival, web_url=url)
        try:
            await connection.run(arrival, self.pages.version)
        finally:
            if request.transport:  # or one that never read its last words would stay
                request.transport.close()
        return socket


@web.middleware
async def _answer_once(request: web.Request, handler: Handler) -> web.StreamResponse:
    """So that no socket is kept, or piles requests up, unless it carries a game."""
    try:
        response = await handler(request)
    except web.HTTPException as refusal:
        refusal.force_close()
        raise
    response.force_close()
    return response


def _socket_of(request: web.Request) -> Meter:
    socket = request.transport.get_protocol() if request.transport else None
    if not isinstance(socket, Meter):
        raise web.HTTPBadRequest(text="The connection has closed.")
    return socket


def _code(request: web.Request) -> str:
    return read_code(request.match_info.get("code", ""))


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
