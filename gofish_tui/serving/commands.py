"""A remote client's command line: the local one, with tables, and without the host's files."""

import shlex
from argparse import Namespace

from gofish_tui import options
from gofish_tui.tables.errors import Refused
from gofish_tui.tables.link import Link
from gofish_tui.tables.remote import RemoteSession

from . import admin
from .limits import MAX_COMMAND

_LOCAL_ONLY = ("replay", "simulate", "serve")
_LOCAL_ONLY_FLAGS = ("--record", "--seed")


def _make_parser() -> options.Parser:
    parser = options.Parser(
        prog="ssh -t HOST", description="Go Fish. With no command: the lobby, or back to your seat."
    )
    options.add_screen_options(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    play = commands.add_parser("play", help="a game against bots, or a table for friends")
    options.add_play_options(play, on_server=True)
    for name, use in (("join", "sit at a table, or take back your seat"), ("watch", "look on")):
        command = commands.add_parser(name, help=use)
        command.add_argument("code", metavar="CODE")
        options.add_speed_option(command)
        options.add_screen_options(command)
    stats = commands.add_parser("stats", help="print your totals")
    stats.add_argument("--json", action="store_true", help="print them as JSON")
    admin.add_commands(commands.add_parser("admin", help="the host's commands"))
    return parser


_PARSER = _make_parser()


def parse(command: str) -> Namespace:
    """Raises Refused or HelpWanted."""
    if len(command) > MAX_COMMAND:
        raise Refused(f"A command is limited to {MAX_COMMAND} characters")
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise Refused(f"Cannot read the command: {error}") from None
    words = words[words[:1] == ["gofish"] :]
    names = [word for word in words if not word.startswith("-")]
    flags = [word.partition("=")[0] for word in words]
    for word in (*names[:1], *flags):
        if word in _LOCAL_ONLY_FLAGS or (word in _LOCAL_ONLY and word == names[0]):
            raise Refused(
                f"{word} is refused over SSH: it needs the host's files or fixes the deck"
            )
    return _PARSER.parse_args(["--help"] if words == ["help"] else words)


async def first_table(session: RemoteSession, args: Namespace) -> Link | None:
    if args.command is None:
        return await session.back_to_seat()
    if args.command == "play":
        return await options.sit_down_on_server(session, args)
    link = await (session.join if args.command == "join" else session.watch)(args.code)
    options.remember_speed(session, args)
    return link
