"""An SSH client on loopback, with a screen."""

import socket

import asyncssh

from .tables import until
from .terminals import Watched


class Client(Watched, asyncssh.SSHClientSession):
    def __init__(self, size):
        super().__init__(size)
        self.closed = False

    def data_received(self, data, datatype):
        self.raw += data
        self._note_output()

    def connection_lost(self, exc):
        self.closed = True

    def send(self, typed):
        self.channel.write(typed.encode() if isinstance(typed, str) else typed)

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.channel.change_terminal_size(width, height)

    async def reads(self, words):
        await until(lambda: words.encode() in self.raw, lambda: self.raw.decode(errors="replace"))

    async def ended(self):
        await until(lambda: self.closed, lambda: self.text)
        return self.channel.get_exit_status()


class _Guest(asyncssh.SSHClient):
    def kbdint_auth_requested(self):
        return ""


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


async def log_in(port, user="ann", key=None, **options):
    return await asyncssh.connect(
        "127.0.0.1",
        port,
        username=user,
        client_keys=[key] if key else None,
        known_hosts=None,
        agent_path=None,
        config=None,
        **{"client_factory": _Guest, **options},
    )


async def log_in_through_relay(port, ip, user="ann", key=None, header=None):
    """As a relay on loopback would bring a client from ``ip`` who had reached its port 2200."""
    family, reached = ("TCP6", "2001:db8:1::1") if ":" in ip else ("TCP4", "198.51.100.1")
    sock = socket.create_connection(("127.0.0.1", port))
    sock.sendall(header or f"PROXY {family} {ip} {reached} 50000 2200\r\n".encode())
    return await log_in(port, user, key, sock=sock)


async def start(
    connection, command=None, *, term="xterm-256color", size=(80, 24), kind=Client, **options
):
    options = {"term_type": term, "term_size": size, "encoding": None, **options}
    channel, client = await connection.create_session(lambda: kind(size), command, **options)
    client.channel, client.connection = channel, connection
    return client


def only_app(server):
    """The app of a server's one visit, by way of its driver."""
    (visit,) = server.game_server.visits
    return visit.io.on_resize.__self__._app
