"""The ``admin`` commands, which a server's host runs over SSH."""

import argparse
import json
import logging
from datetime import UTC, datetime
from time import monotonic
from typing import Any

from gofish_tui.options import whole_number
from gofish_tui.tables.lobby import accounts
from gofish_tui.tables.lobby.credentials import Credentials
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.lobby.peers import OnlinePlayer
from gofish_tui.tables.table.seating import DELETED_MESSAGE
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.identity import KEY_PREFIX, public_id
from gofish_tui.text import clean

from . import bans
from .game_server import GameServer

log = logging.getLogger("gofish")

DEFAULT_DRAIN_SECONDS = 600
MAX_ANNOUNCEMENT_LENGTH = 300


def add_commands(parser: argparse.ArgumentParser) -> None:
    add = parser.add_subparsers(dest="order", required=True).add_parser
    for name, use in (("who", "who is on"), ("bans", "the bans"), ("totals", "the totals")):
        add(name, help=f"print {use}").add_argument("--json", action="store_true", help="as JSON")
    add("say", help="tell everyone").add_argument("text", metavar="TEXT")
    add("kick", help="disconnect someone").add_argument("target", metavar="ID")
    add("ban", help="disconnect someone, for good").add_argument("target", metavar="ID|ADDRESS")
    add("unban", help="lift a ban").add_argument("target", metavar="ID|ADDRESS")
    delete = add("delete", help="delete a player, with their games and settings")
    delete.add_argument("target", metavar="ID|FINGERPRINT")
    drain = add("drain", help="let no new deal start, and stop when those in play end")
    drain.add_argument(
        "seconds",
        nargs="?",
        type=whole_number(0, 86400),
        default=DEFAULT_DRAIN_SECONDS,
        metavar="SECONDS",
        help="stop after this long in any case (%(default)s)",
    )
    drain.add_argument("--here", action="store_true", help="only this server and its workers")


async def run(game_server: GameServer, credentials: Credentials, args: argparse.Namespace) -> str:
    """Run an admin command, and return what to print. Raises Refused."""
    who = f"{credentials.address} as {credentials.name!r}, id {public_id(credentials.player or '')}"
    if "json" in args:
        log.info("admin %s by %s", args.order, who)
        return await _report(game_server, args.order, as_json=args.json)
    done = await _run_action(game_server, args)
    log.info("admin %s by %s. %s", args.order, who, done)
    return done


async def _run_action(game_server: GameServer, args: argparse.Namespace) -> str:
    roster = game_server.lobby.roster
    target = clean(getattr(args, "target", ""), 60)
    match args.order:
        case "say":
            if not (text := clean(args.text, MAX_ANNOUNCEMENT_LENGTH)):
                raise Refused("admin say needs something to say")
            await roster.issue_order({"say": f"The host says: {text}"})
            return f"Told everyone: {text}"
        case "kick":
            return f"Kicked {target}: {(await game_server.bans.kick(target)).name}."
        case "ban":
            ban = await game_server.bans.ban(target, game_server.admins())
            return f"Banned {ban.id}: {bans.describe(ban)}."
        case "unban":
            await game_server.bans.unban(target)
            return f"Unbanned {target}."
        case "delete":
            player = await _find_player(game_server.lobby, target)
            await accounts.disconnect(game_server.lobby, player, DELETED_MESSAGE)
            await accounts.delete(game_server.lobby, player)
            return f"Deleted {public_id(player)}."
    hand_over = args.here and bool(game_server.lobby.peers.others)
    await roster.issue_order({"drain": args.seconds, "hand_over": hand_over}, here=args.here)
    servers = "this server" if args.here or not game_server.lobby.peers.others else "every server"
    return f"Draining {servers}, for at most {args.seconds} s."


async def _find_player(lobby: Lobby, target: str) -> str:
    """Find a player by public id or SSH key.

    Names are not unique, so a name is refused, with a list of the ids that have it.
    """
    known = dict(await lobby.store.accounts.known_players())
    known |= {each.player: each.name for each in lobby.roster.online_players}
    by_key = await lobby.store.accounts.player_of(KEY_PREFIX + target)
    for player in known:
        if player == by_key or public_id(player) == target:
            return player
    namesakes = [
        public_id(each) for each, name in known.items() if name.casefold() == target.casefold()
    ]
    if namesakes:
        raise Refused(f"Give an id. Those called {target} are: {', '.join(namesakes[:20])}")
    raise Refused(f"No player has the id or key {target}")


async def _report(game_server: GameServer, order: str, *, as_json: bool) -> str:
    if order == "totals":
        totals = await _totals(game_server)
        lines = [f"{name.replace('_', ' ')}: {count}" for name, count in totals.items()]
        return json.dumps(totals) if as_json else "\n".join(lines)
    columns: tuple[str, ...]
    if order == "who":
        rows = [
            _online_player_row(online_player)
            for online_player in game_server.lobby.roster.online_players
        ]
        name = "people"
        columns = ("id", "address", "door", "since", "doing", "table", "name")
    else:
        rows = [
            {
                "id": ban.id,
                "name": ban.name,
                "since": _format_time(ban.since),
                "bars": bans.describe(ban),
            }
            for ban in await game_server.lobby.store.bans()
        ]
        name = "bans"
        columns = ("id", "since", "bars")
    if as_json:
        return json.dumps({name: rows})
    return _format_table(rows, columns) if rows else f"No {name}."


def _online_player_row(online_player: OnlinePlayer) -> dict[str, Any]:
    at_table = "watching" if online_player.watching else "playing"
    return {
        "id": public_id(online_player.player),
        "name": online_player.name,
        "key": online_player.player.removeprefix(KEY_PREFIX)
        if online_player.player.startswith(KEY_PREFIX)
        else None,
        "address": online_player.address,
        "door": online_player.door,
        "since": _format_time(online_player.since),
        "doing": at_table if online_player.table_id else "lobby",
        "table": online_player.code or None,
    }


async def _totals(game_server: GameServer) -> dict[str, int]:
    lobby = game_server.lobby
    online_players = game_server.lobby.roster.online_players
    return {
        "people_online": len({each.player for each in online_players}),
        "tables_in_use": len({each.table_id for each in online_players if each.table_id}),
        "servers": len(lobby.peers.others) + 1,
        **await lobby.store.totals(),
        "connections_here": len(game_server.admission.admitted),
        "newcomers_waiting_here": game_server.newcomers.waiting_count,
        "deals_in_play_here": lobby.deals_in_play,
        "seconds_up_here": round(monotonic() - game_server.started),
    }


def _format_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _format_table(rows: list[dict[str, Any]], columns: tuple[str, ...]) -> str:
    lines = [[name.upper() for name in columns]]
    lines += [[row[name] or "-" for name in columns] for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
