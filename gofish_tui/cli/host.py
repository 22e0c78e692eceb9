"""``gofish host``: a private server for invited friends, which runs while its host plays."""

import asyncio
import os
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from gofish_tui import options
from gofish_tui.storage import files
from gofish_tui.tables.lobby.credentials import Credentials
from gofish_tui.tables.sessions.hosted import HostSession
from gofish_tui.tables.sessions.local import LocalSession
from gofish_tui.tables.sessions.remote import RemoteSession
from gofish_tui.tables.values import teams
from gofish_tui.tables.values.errors import Refused, StorageError
from gofish_tui.tables.values.identity import HOST_PLAYER_ID
from gofish_tui.tables.values.link import Link
from gofish_tui.tables.values.presets import Preset, with_preset
from gofish_tui.tables.values.setup import Seat
from gofish_tui.tunnels.route import Entrance
from gofish_tui.tunnels.tunnel import Tunnel

from .arguments import make_parser
from .host_doors import HostDoors
from .host_server import hosted_server
from .reach import HostingReach, check_options, flags_to_host_again, make_route, plan_reach
from .this_terminal import local_session, run_app, surroundings, wants_line_mode

_DEFAULT_SEATS = 4

_SETTINGS_SHARED_WITH_LOCAL_PLAY = (
    *("name", "portrait", "speed", "theme", "four_colour", "ascii", "mouse", "motion", "bell"),
    *(
        "alerts",
        "face_chosen",
        "chatter",
        "lessons",
        "deluxe_lessons",
        "split_lessons",
        "literature_lessons",
        "name_offered",
    ),
)


def run(args: Namespace) -> None:
    check_options(args)
    if args.record:
        files.check_record_file(args.record)
    asyncio.run(_run(args))


async def _run(args: Namespace) -> None:
    async with local_session(args) as local:
        await _host(local, args)


async def host_from_home(local: LocalSession, address: str | None, preset: Preset | None) -> None:
    """Host a table from the home screen. With no address, use the online relay."""
    where = ["--online"] if address is None else ["--host", address]
    args = make_parser().parse_args(["host", *where])
    await _host(local, args, from_home=True, preset=preset)


async def _host(
    local: LocalSession, args: Namespace, *, from_home: bool = False, preset: Preset | None = None
) -> None:
    if not args.resume:
        # Refuse a bad set-up before any port is opened.
        options.setup_from(args, local.last_setup).check()
    reach = plan_reach(args, from_home=from_home)
    print(reach.description, flush=True)
    if wants_line_mode(args) and len(reach.networks) > 1:
        listed = ", ".join(f"{each} ({name})" for each, name in reach.networks.items())
        print(f"To choose a network, give --host one of these: {listed}.", flush=True)
    async with _host_session(local, args, reach) as session:
        session.override(
            **{key: getattr(local.settings, key) for key in _SETTINGS_SHARED_WITH_LOCAL_PLAY}
        )
        link = await _sit_down(session, local, args, preset, from_home=from_home)
        if link.latest.views:  # a resumed game has no waiting room to show the invitation
            way_back = session.join_link(link.latest.code or "")
            session.notify(f"Your game carries on. Friends come back by {way_back}")
        elif not (from_home or wants_line_mode(args)):
            session.notify(reach.description)
        session.show_tunnel_warning()
        await _play(session, link, args)
        await _save_settings_locally(session, local)
        with suppress(StorageError):
            if not session.warning and await session.table_to_reopen():
                print(f"The table is saved. To host it again: {_resume_command(args)}")


@asynccontextmanager
async def _host_session(
    local: LocalSession, args: Namespace, reach: HostingReach
) -> AsyncIterator[HostSession]:
    """Yield the host's session, with the servers listening and any tunnel open.

    The tunnel closes last, so that the goodbye messages still reach the guests.
    """
    async with (
        Tunnel() as tunnel,
        hosted_server(local, args.record, online=reach.online) as (lobby, server_doors),
    ):
        doors = HostDoors(server_doors, reach)
        addresses = await doors.listen(args)
        credentials = Credentials(local.settings.name, HOST_PLAYER_ID, "", "keyboard", *addresses)
        async with HostSession(lobby, credentials, doors) as session:
            try:
                if route := make_route(args, reach.address, doors.ssh.port, doors.web.port):
                    print("Opening the tunnel...", flush=True)
                    await tunnel.open(route, _TunnelWatcher(session, doors))
                    print("The tunnel is up.", flush=True)
                elif reach.online:
                    print(doors.listening_note, flush=True)
                yield session
            finally:
                lobby.stopping = True  # tells friends' pages to wait for the table to reopen


class _TunnelWatcher:
    def __init__(self, session: HostSession, doors: HostDoors) -> None:
        self._session = session
        self._doors = doors

    async def on_tunnel_up(self, entrance: Entrance) -> None:
        self._session.on_tunnel_up(self._doors.use_entrance(entrance), entrance.warning)

    async def on_tunnel_down(self, cause: str) -> None:
        await self._session.on_tunnel_down(cause)


def _resume_command(args: Namespace) -> str:
    return " ".join(["gofish host --resume", *flags_to_host_again(args)])


async def _save_settings_locally(session: RemoteSession, local: LocalSession) -> None:
    mine = {key: getattr(session.settings, key) for key in _SETTINGS_SHARED_WITH_LOCAL_PLAY}
    changes = {key: value for key, value in mine.items() if value != getattr(local.settings, key)}
    if name := changes.pop("name", None):
        with suppress(Refused):  # another local player already has that name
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
    if (
        from_home
        and not preset
        and (latest := await session.table_to_reopen(same_evening_only=True))
    ):
        return await session.resume(latest.id)
    setup = options.setup_from(args, session.last_friends_setup or local.last_setup)
    if preset:
        setup = with_preset(setup, preset)
    if args.seats is None:
        family = tuple(Seat() if seat.is_human else seat for seat in setup.seats)
        family = family[: setup.rules.max_players]
        everyone = (Seat(),) * min(_DEFAULT_SEATS, setup.rules.max_players)
        if setup.has_teams:
            everyone = teams.seats_for(setup.rules, (Seat(),) * setup.rules.team_size)
        setup = setup._replace(seats=family if len(setup.humans) > 1 else everyone)
    link = await session.open(setup)
    options.remember_speed(session, args)
    return link


async def _play(session: RemoteSession, link: Link, args: Namespace) -> None:
    if wants_line_mode(args):
        from gofish_tui.plain.local import play_in_line_mode

        await play_in_line_mode(session, link)
    else:
        from gofish_tui.ui.app import StartScreen
        from gofish_tui.ui.served_app import ServedApp

        here = surroundings()
        os.environ.pop("NO_COLOR", None)  # Textual would apply it to friends' screens too
        await run_app(ServedApp(session, StartScreen(link), here), _resume_command(args))
