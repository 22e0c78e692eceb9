"""``gofish serve``."""

import asyncio
import logging
import os
import socket
import threading
import warnings
from argparse import Namespace
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import TYPE_CHECKING

from gofish_tui.signals import on_stop_signal
from gofish_tui.storage import files
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.table.store import Store
from gofish_tui.tables.table.terms import TableLimits
from gofish_tui.tables.values.errors import Refused

from . import cluster, workers
from .databases import open_store
from .network import WILDCARD_ADDRESSES, describe_listen_error, is_loopback

if TYPE_CHECKING:
    from asyncssh import SSHKey

    from gofish_tui.serving.game_server import GameServer
    from gofish_tui.ssh.server import SshServer
    from gofish_tui.ssh.settings import SshSettings
    from gofish_tui.web.server import WebServer
    from gofish_tui.web.settings import WebSettings

log = logging.getLogger("gofish")


def run(args: Namespace) -> None:
    if args.web_url and args.web_port is None:
        raise Refused("--web-url needs --web-port, on which to serve browsers")
    if args.web_port and args.web_port == args.port:
        raise Refused("--port and --web-port must differ")
    if args.workers and args.database is None:
        raise Refused("--workers needs --database, through which they share everything")
    if args.workers:
        workers.check_platform()
    prepare_process()
    from .doors import preload

    # Do the slow imports now. Forked workers then share the memory, and no import can stall a
    # server for so long that the others think it has died.
    preload(web=args.web_port is not None)
    if args.workers:
        _supervise(args)
    else:
        asyncio.run(_serve(args, workers.StandaloneServer()))


def _supervise(args: Namespace) -> None:
    with _as_listening_errors(args.host, args.port, "--port"):
        args.port = workers.free_port(args.host, args.port)
    if args.web_port is not None:
        with _as_listening_errors(args.host, args.web_port, "--web-port"):
            args.web_port = workers.free_port(args.host, args.web_port)
    workers.Supervisor(args.workers, lambda worker: asyncio.run(_serve(args, worker))).run()


def prepare_process() -> None:
    """Set up logging and the environment. Call this before Textual or AsyncSSH is imported."""
    # Drop the variables that Textual reads on import, since they would apply to every player.
    for name in [name for name in os.environ if name.startswith("TEXTUAL") or name == "NO_COLOR"]:
        del os.environ[name]
    # Importing AsyncSSH warns of outdated algorithms, none of which this server uses.
    warnings.filterwarnings("ignore", module=r"asyncssh\.")
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    log.setLevel(logging.INFO)
    # asyncio warns of every write to a client that has just disconnected, which is normal.
    logging.getLogger("asyncio").setLevel(logging.ERROR)


async def _serve(args: Namespace, role: workers.StandaloneServer) -> None:
    from gofish_tui.serving.addresses import LOOPBACK
    from gofish_tui.serving.game_server import GameServer
    from gofish_tui.serving.gc_policy import collect_only_on_growth, give_memory_back

    from .doors import open_doors

    async with _open_lobby(args, role.team) as lobby:
        key = await _host_key(lobby.store)
        ssh = _ssh_settings(args)
        game_server = GameServer(
            lobby,
            max_connections=args.max_connections,
            trusted_proxies=tuple(args.trusted_proxy or LOOPBACK),
        )
        web = None if args.web_port is None else _web_settings(game_server, ssh, args)
        async with open_doors(game_server, key, ssh, web) as doors:
            role.attach(game_server)
            collect_only_on_growth(lambda: len(game_server.visits))
            game_server.on_empty = give_memory_back
            on_stop_signal(game_server.stop_wanted.set)
            await doors.listen(
                args.host, [args.port], [args.web_port], reuse_port=role.shares_ports
            )
            if not await lobby.store.claim("server"):
                raise Refused(
                    "Another server is using this data folder: give each its own GOFISH_HOME"
                )
            role.announce_ready("\n".join(_startup_message(args, doors.ssh, doors.web)))
            await game_server.stop_wanted.wait()
            _exit_within(workers.STOP_TIMEOUT_SECONDS)


def _exit_within(seconds: float) -> None:
    """Force an exit after this long, in case a thread is stuck, as in a DNS look-up."""

    def exit_now() -> None:
        log.error("the server had not stopped after %g s, and is ended at once", seconds)
        os._exit(1)

    timer = threading.Timer(seconds, exit_now)
    timer.daemon = True
    timer.start()


@asynccontextmanager
async def _open_lobby(args: Namespace, team: str) -> AsyncIterator[Lobby]:
    if args.database is not None:
        async with cluster.shared_lobby(args, _terms_from_options(args), team) as lobby:
            yield lobby
    else:
        async with open_store(files.SERVER_DATABASE, log.info, to_serve=True) as store:
            yield Lobby(store, _terms_from_options(args))


async def _host_key(store: Store) -> "SSHKey":
    from gofish_tui.ssh.host_key import load_host_key

    path = files.data_folder() / files.HOST_KEY
    return await cluster.shared_host_key(store, path) if store.shared else load_host_key(path)


def _terms_from_options(args: Namespace) -> TableLimits:
    return TableLimits(
        max_tables=args.max_tables,
        max_per_address=args.max_per_address,
        seat_hold_seconds=args.hold_seconds,
        default_move_seconds=args.idle_seconds,
        expiry_seconds=args.expire_seconds,
        chat=not args.no_chat,
    )


def _ssh_settings(args: Namespace) -> "SshSettings":
    from gofish_tui.ssh.authorized_keys import KeyFile
    from gofish_tui.ssh.settings import SshSettings

    name, port = args.address or (None, None)
    return SshSettings(
        authorized_keys=KeyFile(args.authorized_keys) if args.authorized_keys else None,
        admin_keys=KeyFile(args.admin_keys) if args.admin_keys else None,
        public_name=name,
        public_port=port,
        proxy_protocol=args.proxy_protocol,
    )


def _web_settings(game_server: "GameServer", ssh: "SshSettings", args: Namespace) -> "WebSettings":
    """Build the web settings. With ``--authorized-keys``, browsers also need an invitation."""
    from gofish_tui.ssh.login import player_of
    from gofish_tui.web.settings import WebSettings

    if keys := ssh.authorized_keys:
        game_server.lobby.members = lambda: (
            {player_of(each.key) for each in keys.entries} | game_server.admins()
        )
    return WebSettings(args.web_url, ssh.public_name)


def _startup_message(args: Namespace, ssh: "SshServer", web: "WebServer | None") -> Iterator[str]:
    name = socket.gethostname() if args.host in WILDCARD_ADDRESSES else args.host
    yield f"Go Fish is being served. To play:  ssh {ssh.settings.target(name, ssh.port)}"
    if web:
        listens = f"  (it listens on port {web.port})" if args.web_url else ""
        yield f"In a browser:  {web.settings.url(name, web.port)}{listens}"
    yield f"Host key fingerprint: {ssh.key.get_fingerprint()}"
    if ssh.settings.public_port:
        yield f"It listens on {args.host}, port {ssh.port}."
    yield _who_can_connect(args, f"{ssh.port} or {web.port}" if web else str(ssh.port))


def _who_can_connect(args: Namespace, port: str) -> str:
    if is_loopback(args.host):
        return "Only this machine can connect. To open it to others: gofish serve --host 0.0.0.0"
    if args.authorized_keys:
        guests = "" if args.web_port is None else ", and browsers that they invite to a table"
        return f"Only the keys in {args.authorized_keys} can connect{guests}."
    return f"Anyone who can reach port {port} can play; --authorized-keys FILE makes it private."


@contextmanager
def _as_listening_errors(host: str, port: int, flag: str) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        raise Refused(describe_listen_error(host, port, error, flag)) from None
