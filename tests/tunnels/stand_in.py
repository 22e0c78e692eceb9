"""A stand-in for the public relay, on loopback, written from its documentation.

It lets ``nokey`` in with no key, takes a forward of port 80, ends TLS with a real proxy that adds
the ``X-Forwarded`` headers, and gives each connection a new name. Its banner holds other links.
"""

import asyncio
import re
import secrets
from contextlib import suppress

import asyncssh

from tests.support import ssh
from tests.tunnels.servers import TlsProxy

#: Reserved for tests. With a port, its links are as long as the real ones.
DOMAIN = "lhr.test"
BANNER = (
    "Welcome to localhost.run!\n"
    "To set up and manage custom domains go to https://admin.localhost.run/\n"
    "More details are at https://localhost.run/docs/\n"
)


class StandIn:
    def __init__(self, folder):
        self.proxy = TlsProxy(folder, f"DNS:*.{DOMAIN}")
        self.port = 0
        #: By name, the client that has each.
        self.tunnels = {}
        self.logins = 0
        self.allows_forwards = True
        #: Printed before the line with the link.
        self.greeting = b"authenticated as anonymous user\r\n"
        self._key = ssh.new_key()
        self._connections = set()

    async def start(self):
        self._router = await asyncio.start_server(self._route, "127.0.0.1", 0)
        await self.proxy.start(self._router.sockets[0].getsockname()[1])
        await self.come_back()

    async def come_back(self, *, with_new_key=False):
        self._listener = await asyncssh.listen(
            "127.0.0.1",
            self.port,
            server_factory=lambda: _Client(self),
            server_host_keys=[ssh.new_key() if with_new_key else self._key],
            encoding=None,
            config=None,
        )
        self.port = self._listener.get_port()

    def drop(self):
        for connection in list(self._connections):
            connection.abort()

    def go_away(self):
        self._listener.close()
        self.drop()

    def stop(self):
        self.go_away()
        self._router.close()
        self.proxy.stop()

    async def _route(self, reader, writer):
        with suppress(OSError, EOFError, asyncssh.Error):
            head = await reader.readuntil(b"\r\n\r\n")
            name = re.search(rb"(?im)^host: ([^:\r]+)", head)[1].decode()
            if client := self.tunnels.get(name):
                far_reader, far_writer = await client.open_channel()
                far_writer.write(head)
                await asyncio.gather(_pump(reader, far_writer), _pump(far_reader, writer))
            else:
                writer.write(b"HTTP/1.1 503 No tunnel here\r\nContent-Length: 0\r\n\r\n")
        writer.close()


async def _pump(reader, writer):
    try:
        while data := await reader.read(65536):
            writer.write(data)
    finally:
        writer.close()


class _Client(asyncssh.SSHServer):
    def __init__(self, relay):
        self._relay = relay
        self._name = None
        self._forward = None

    def connection_made(self, connection):
        self._connection = connection
        self._relay._connections.add(connection)

    def connection_lost(self, exc):
        self._relay._connections.discard(self._connection)
        self._relay.tunnels.pop(self._name, None)

    def begin_auth(self, username):
        self._relay.logins += 1
        self._connection.send_auth_banner(BANNER)
        return username != "nokey"

    def server_requested(self, listen_host, listen_port):
        if not (self._relay.allows_forwards and listen_port == 80):
            return False
        self._forward = listen_host, listen_port
        return _Listener()

    def session_requested(self):
        return self._greet

    async def _greet(self, stdin, stdout, stderr):
        self._stdout = stdout
        stdout.write(self._relay.greeting)
        if self._forward:
            self.rename()

    def rename(self):
        self._relay.tunnels.pop(self._name, None)
        self._name = f"{secrets.token_hex(4)}.{DOMAIN}"
        self._relay.tunnels[self._name] = self
        url = f"https://{self._name}:{self._relay.proxy.port}"
        self._stdout.write(f"{self._name} tunneled with tls termination, {url}\r\n".encode())

    async def open_channel(self):
        return await self._connection.open_connection(*self._forward)


class _Listener(asyncssh.SSHListener):
    """Nothing listens on port 80 itself."""

    def close(self):
        pass

    async def wait_closed(self):
        pass
