"""Parses a remote client's command line.

It is like the local command line, but it can join tables and cannot use files.
"""

import re
import shlex
from argparse import Namespace
from contextlib import suppress

from gofish_tui import options
from gofish_tui.tables.sessions.remote import RemoteSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.link import Link

from . import admin
from .limits import MAX_COMMAND_LENGTH

_LOCAL_ONLY_COMMANDS = ("replay", "simulate", "serve", "host")
_LOCAL_ONLY_FLAGS = {
    "--record": "it needs the host's files",
    "--seed": "it fixes the deck",
    "--date": "a server has only today's deal",
}
_ADMIN_SAY_PATTERN = re.compile(
    r"\s*(?:gofish\s+)?admin\s+say\s+(?!-h$|--help$)(.*?)\s*", re.DOTALL
)


def _make_parser() -> options.Parser:
    parser = options.Parser(
        prog="ssh -t HOST --",  # without the dashes, ssh takes --plain for an option of its own
        description="Go Fish. With no command: the lobby, or back to your seat.",
    )
    options.add_screen_options(parser)
    add = parser.add_subparsers(dest="command", metavar="COMMAND").add_parser
    play = add("play", help="a game against bots, or a table for friends")
    options.add_play_options(play, on_server=True)
    for name, use in (("join", "sit at a table, or take back your seat"), ("watch", "look on")):
        command = add(name, help=use)
        command.add_argument("code", metavar="CODE")
        options.add_speed_option(command)
        options.add_screen_options(command)
    options.add_daily_options(add("daily", help="today's deal"), on_server=True)
    options.add_ladder_options(add("ladder", help="the next opponent to beat"))
    options.add_puzzle_options(add("puzzle", help="find every ask that is sure to succeed"))
    stats = add("stats", help="print your totals")
    stats.add_argument("--json", action="store_true", help="print them as JSON")
    admin.add_commands(add("admin", help="the host's commands"))
    return parser


_PARSER = _make_parser()


def parse(command: str) -> Namespace:
    """Parse a client's command. Raises Refused or HelpWanted."""
    if len(command) > MAX_COMMAND_LENGTH:
        raise Refused(f"A command is limited to {MAX_COMMAND_LENGTH} characters")
    if said := _ADMIN_SAY_PATTERN.fullmatch(command):
        return Namespace(command="admin", order="say", text=_unquoted(said[1]))
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise Refused(f"Cannot read the command: {error}") from None
    words = words[1:] if words[:1] == ["gofish"] else words
    _refuse_local_only(words)
    return _PARSER.parse_args(["--help"] if words == ["help"] else words)


def _unquoted(text: str) -> str:
    """Strip quotes only if they enclose all the text, so that an apostrophe needs no escaping."""
    with suppress(ValueError):
        if text.startswith(("'", '"')) and len(words := shlex.split(text)) == 1:
            return words[0]
    return text


def _refuse_local_only(words: list[str]) -> None:
    name = next((word for word in words if not word.startswith("-")), None)
    if name in _LOCAL_ONLY_COMMANDS:
        raise Refused(f"{name} is refused over SSH: it works only on your own machine")
    for flag in (word.partition("=")[0] for word in words):
        if flag in _LOCAL_ONLY_FLAGS:
            raise Refused(f"{flag} is refused over SSH: {_LOCAL_ONLY_FLAGS[flag]}")
        if flag == "--json" and name in ("daily", "puzzle", "ladder"):
            raise Refused(f"--json is refused over SSH: {name} is only for playing here")


async def returns_to_seat(session: RemoteSession, args: Namespace) -> bool:
    """Return whether this command takes the player back to a seat that they already have."""
    match args.command:
        case "join":
            return await session.holds_seat(args.code)
        case "play" if args.resume:
            return await session.latest_unfinished() is not None
        case "play":
            return bool(args.table) and await session.holds_seat(args.table)
        case None:
            return await session.holds_seat(None)
    return False


async def join_requested_table(session: RemoteSession, args: Namespace) -> Link | None:
    """Join the table that the command asks for.

    Return None if the command asks for the lobby or a puzzle instead.
    """
    match args.command:
        case "play":
            return await options.sit_down_on_server(session, args)
        case "join":
            link = await session.join(args.code)
        case "watch":
            link = await session.watch(args.code)
        case "daily":
            return await options.sit_down_for_daily(session, args)
        case "ladder":
            return await options.sit_down_for_ladder(session, args)
        case "puzzle":
            return None
        case _:
            return await session.return_to_held_seat()
    options.remember_speed(session, args)
    return link
