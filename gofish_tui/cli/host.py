"""``gofish host``: a server for as long as its host plays, which only the invited can enter."""

import asyncio
import logging
import os
import warnings
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from gofish_tui import options
from gofish_tui.storage import files
from gofish_tui.tables.lobby.credentials import Credentials
from gofish_tui.tables.sessions.hosted import HostedLobby, HostSession
from gofish_tui.tables.sessions.local import LocalSession
from gofish_tui.tables.sessions.remote import RemoteSession
from gofish_tui.tables.table.state import TableState
from gofish_tui.tables.table.store import Store
from gofish_tui.tables.values.errors import Refused, StorageError
from gofish_tui.tables.values.identity import HOST
from gofish_tui.tables.values.link import Link
from gofish_tui.tables.values.presets import Preset, with_preset
from gofish_tui.tables.values.setup import Seat

from . import network
from .arguments import make_parser
from .databases import open_store
from .this_terminal import local_session, run_app, surroundings, wants_lines

if TYPE_CHECKING:
    from .doors import Doors

#: Apart from the local games, which a server would expire, and from ``gofish serve``'s.
DATABASE = "hosted.db"
#: The same as last time if they are free, so that pages left open find their way back.
SSH_PORTS, WEB_PORTS = (*range(2222, 2232), 0), (*range(8080, 8090), 0)
SEATS = 4

_GOODBYES = (
    "The host has quit. You can come back if they reopen this table.",
    "The host has quit, and the game could not be saved.",
)
_OWN_SETTINGS = (
    *("name", "portrait", "speed", "theme", "four_colour", "ascii", "mouse", "motion", "bell"),
    *(
        "alerts",
        "face_chosen",
        "chatter",
        "lessons",
        "deluxe_lessons",
        "split_lessons",
        "name_offered",
    ),
)


class _RecordingLobby(HostedLobby):
    """Keeps each finished deal in the host's own score log, and in their file of record."""

    def __init__(self, store: Store, local: LocalSession, record: Path | None) -> None:
        super().__init__(store)
        self._local = local
        self._record = record

    async def save(self, state: TableState) -> None:
        results = list(state.results)
        try:
            await super().save(state)
        finally:
            for result in results:
                await self._local.enter_hosted(state.id, result)
            # A record holds the deck, so the host may not have it sooner.
            if self._record and state.game and state.game.over:
                await asyncio.to_thread(
                    files.write_record, self._record, state.record(with_faces=False)
                )


class _MovableDoors:
    """For a host whose machine is on several networks."""

    def __init__(self, doors: "Doors", address: str, networks: dict[str, str]) -> None:
        self._doors, self._address, self.networks = doors, address, networks

    async def move_to(self, address: str) -> tuple[str, str]:
        ssh, web = self._doors.ssh, self._doors.web
        assert web
        if self._address not in (address, *network.EVERYWHERE):
            await self._doors.listen(address, (ssh.port, 0), (web.port, 0))
            self._address = address
        return ssh.settings.target(address, ssh.port), web.settings.url(address, web.port)


def run(args: Namespace) -> None:
    if args.record:
        files.check_record_file(args.record)
    asyncio.run(_run(args))


async def _run(args: Namespace) -> None:
    async with local_session(args) as local:
        await _host(local, args)


async def host_from_home(local: LocalSession, address: str, preset: Preset | None) -> None:
    args = make_parser().parse_args(["host", "--host", address])
    await _host(local, args, from_home=True, preset=preset)


async def _host(
    local: LocalSession, args: Namespace, *, from_home: bool = False, preset: Preset | None = None
) -> None:
    address = network.local_address() if args.host is None else args.host
    if not args.resume:
        options.setup_from(args, local.last_setup).check()  # before anything listens
    reach = network.describe_reach(address, chosen=args.host is not None and not from_home)
    print(reach, flush=True)
    networks = network.local_networks()
    if args.host is not None and not from_home and address not in network.EVERYWHERE:
        networks = {}
    elif address not in (*networks, *network.EVERYWHERE):
        networks[address] = "only this machine"
    if wants_lines(args) and len(networks) > 1:
        listed = ", ".join(f"{each} ({name})" for each, name in networks.items())
        print(f"To choose a network, give --host one of these: {listed}.", flush=True)
    async with _serving(address, local, args.record) as (lobby, doors):
        movable = _MovableDoors(doors, address, networks)
        reached = network.local_address() if address in network.EVERYWHERE else address
        credentials = Credentials(
            local.settings.name, HOST, "", "keyboard", *await movable.move_to(reached)
        )
        async with HostSession(lobby, credentials, movable) as session:
            session.override(**{key: getattr(local.settings, key) for key in _OWN_SETTINGS})
            try:
                link = await _sit_down(session, local, args, preset, from_home=from_home)
                if link.latest.views:  # no waiting room will show the invitation
                    way_back = session.join_link(link.latest.code or "")
                    session.notify(f"Your game carries on. Friends come back by {way_back}")
                elif not (from_home or wants_lines(args)):
                    session.notify(reach)
                await _play(session, link, args)
            finally:
                lobby.stopping = True  # so that friends' pages wait for the table to reopen
            await _carry_settings_home(session, local)
            with suppress(StorageError):
                if not session.warning and await session.last_table():
                    print("The table is saved. To host it again: gofish host --resume")


async def _carry_settings_home(session: RemoteSession, local: LocalSession) -> None:
    mine = {key: getattr(session.settings, key) for key in _OWN_SETTINGS}
    changes = {key: value for key, value in mine.items() if value != getattr(local.settings, key)}
    if name := changes.pop("name", None):
        with suppress(Refused):  # someone else at this machine has it
            await local.rename(name)
    local.remember(**changes)


async def _sit_down(
    session: HostSession,
    local: LocalSession,
    args: Namespace,
    preset: Preset | None,
    *,
    from_home: bool,
) -> Link:
    if args.resume:
        return await options.sit_down(session, args)
    if from_home and not preset and (latest := await session.last_table(tonight=True)):
        return await session.resume(latest.id)
    setup = options.setup_from(args, session.hosted_setup or local.last_setup)
    if preset:
        setup = with_preset(setup, preset)
    if args.seats is None:
        family = tuple(Seat() if seat.is_human else seat for seat in setup.seats)
        family = family[: setup.rules.max_players]
        everyone = (Seat(),) * min(SEATS, setup.rules.max_players)
        setup = setup._replace(seats=family if len(setup.humans) > 1 else everyone)
    link = await session.open(setup)
    options.remember_speed(session, args)
    return link


async def _play(session: RemoteSession, link: Link, args: Namespace) -> None:
    if wants_lines(args):
        from gofish_tui.plain.local import play_in_lines

        await play_in_lines(session, link)
    else:
        from gofish_tui.ui.app import Opening
        from gofish_tui.ui.served_app import ServedApp

        here = surroundings()
        os.environ.pop("NO_COLOR", None)  # Textual would apply it to the friends too
        await run_app(ServedApp(session, Opening(link), here), "gofish host --resume")


@asynccontextmanager
async def _serving(
    address: str, local: LocalSession, record: Path | None
) -> AsyncIterator[tuple[HostedLobby, "Doors"]]:
    _keep_quiet()
    from gofish_tui.serving.game_server import GameServer
    from gofish_tui.ssh.host_key import load_host_key
    from gofish_tui.ssh.settings import SshSettings
    from gofish_tui.web.settings import WebSettings

    from .doors import open_doors

    async with open_store(DATABASE, print, to_serve=True) as store:
        if not await store.claim("host"):
            raise Refused("You are hosting in another window already")
        key = load_host_key(files.data_folder() / files.HOST_KEY)
        lobby = _RecordingLobby(store, local, record)
        game_server = GameServer(lobby, trusted_proxies=(), goodbyes=_GOODBYES)
        async with open_doors(game_server, key, SshSettings(), WebSettings()) as doors:
            try:
                await doors.listen(address, SSH_PORTS, WEB_PORTS)
                yield lobby, doors
            finally:
                lobby.decided.set()


def _keep_quiet() -> None:
    """What the libraries would print goes to the game's log, and not over the host's table."""
    warnings.filterwarnings("ignore", module=r"asyncssh\.")
    for name in ("asyncio", "asyncssh", "aiohttp"):
        logging.getLogger(name).parent = logging.getLogger("gofish")
