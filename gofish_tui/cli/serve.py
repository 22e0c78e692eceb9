"""``gofish serve``."""

import asyncio
import errno
import logging
import os
import socket
import warnings
from argparse import Namespace

from gofish_tui.signals import on_stop_signal
from gofish_tui.storage import files
from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.errors import Refused, StorageError
from gofish_tui.tables.lobby import Lobby
from gofish_tui.tables.store import Store
from gofish_tui.tables.terms import HouseTerms

log = logging.getLogger("gofish")


def run(args: Namespace) -> None:
    # Textual reads these as it is imported, and they would apply to every player.
    for name in [name for name in os.environ if name.startswith("TEXTUAL") or name == "NO_COLOR"]:
        del os.environ[name]
    # AsyncSSH imports algorithms that its cryptography library calls outdated; none is used here.
    warnings.filterwarnings("ignore", module=r"asyncssh\.")
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    log.setLevel(logging.INFO)
    # It warns of each write to a client that has just gone, which is nobody's fault.
    logging.getLogger("asyncio").setLevel(logging.ERROR)
    asyncio.run(_open_and_serve(args))


async def _open_and_serve(args: Namespace) -> None:
    try:
        store, lasting = sqlite_store(files.data_folder() / files.SERVER_DATABASE), True
    except StorageError as error:
        log.error("%s. It is left alone, and games will not outlive this server.", error)
        store, lasting = sqlite_store(None), False
    async with store:
        await _serve(args, store, lasting)


async def _serve(args: Namespace, store: Store, lasting: bool) -> None:
    from gofish_tui.ssh.gc_policy import collect_only_on_growth
    from gofish_tui.ssh.host_key import load_host_key
    from gofish_tui.ssh.identity import read_authorized_keys
    from gofish_tui.ssh.server import Admission, Server, ssh_target
    from gofish_tui.ui import screens

    if args.authorized_keys:
        read_authorized_keys(args.authorized_keys)
    key = load_host_key(files.data_folder() / files.HOST_KEY)
    terms = HouseTerms(
        max_tables=args.max_tables,
        max_per_address=args.max_per_address,
        hold_seconds=args.hold_seconds,
        idle_seconds=args.idle_seconds,
        expiry_seconds=args.expire_seconds,
        chat=not args.no_chat,
    )
    admission = Admission(
        args.max_connections, args.max_per_address, args.authorized_keys, args.address
    )
    server = Server(Lobby(store, terms, lasting=lasting), admission)
    screens.import_all()
    collect_only_on_growth()
    stopping = asyncio.Event()
    on_stop_signal(stopping.set)
    try:
        port = await server.listen(args.host, args.port, key)
    except (OSError, UnicodeError) as error:
        raise Refused(_listening_fault(args, error)) from None
    try:
        if not await store.claim("server"):
            raise Refused("Another server is using this data folder: give each its own GOFISH_HOME")
        everywhere = args.host in ("", "0.0.0.0", "::")
        name = args.address or (socket.gethostname() if everywhere else args.host)
        print(f"Go Fish is being served. To play:  ssh {ssh_target(name, port)}")
        print(f"Host key fingerprint: {key.get_fingerprint()}")
        print(_reach(args, port), flush=True)
        await stopping.wait()
    finally:
        await server.stop()


def _reach(args: Namespace, port: int) -> str:
    if args.host in ("localhost", "::1") or args.host.startswith("127."):
        return "Only this machine can connect. To open it to others: gofish serve --host 0.0.0.0"
    if args.authorized_keys:
        return f"Only the keys in {args.authorized_keys} can connect."
    return f"Anyone who can reach port {port} can play; --authorized-keys FILE makes it private."


def _listening_fault(args: Namespace, error: Exception) -> str:
    number = getattr(error, "errno", None) or 0
    if number == errno.EADDRINUSE:
        return f"Port {args.port} is already in use: stop what is using it, or pick another --port"
    cause = os.strerror(number) if number > 0 else "this machine has no such address"
    return f"Cannot listen on {args.host!r}, port {args.port}: {cause}"
