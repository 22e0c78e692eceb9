"""The parser for the ``gofish`` command line, as typed on the user's own machine."""

import argparse
from pathlib import Path
from typing import Any

from gofish_tui import options
from gofish_tui.cardplay.characters import LEVELS
from gofish_tui.options import Parser, whole_number

#: Bots that exist only as benchmarks for the difficulty levels. Only ``simulate`` can use them.
_REFERENCE_BOTS = ("greedy", "bsd", "steady", "forgetful", "careful", "counter")
_SEED_HELP = "the same dealer, deck and bot choices every time"
_RECORD_HELP = "keep FILE equal to the deal's record"
_EXAMPLES = {
    "": """
  gofish                             the home screen, where Enter deals
  gofish play --seats human,human    two people at one keyboard
  gofish host                        invite friends, by ssh or on their phones
  gofish daily                       today's deal
  gofish play --help                 a command's options""",
    "play": """
  gofish play --game deluxe --seats human,hard,hard
  gofish play --seats Ann=human,Bo=human --to 20
  gofish play --preset children""",
    "host": """
  gofish host                                     a table for up to four
  gofish host --online                            with a link for anywhere
  gofish host --via me@example.org                through your own SSH server
  gofish host --game split --seats human,human,hard
  gofish host --preset children                   for young children
  gofish host --resume                            back to the last table""",
    "replay": """
  gofish replay game.json            as kept by: gofish play --record game.json""",
    "review": """
  gofish review game.json            as kept by: gofish play --record game.json""",
    "serve": """
  gofish serve                                   for this machine only
  gofish serve --host 0.0.0.0 --web-port 8080    for all, by ssh and browser""",
    "simulate": """
  gofish simulate --game split --seats expert,hard --games 200""",
    "completion": """
  eval "$(gofish completion bash)"    in ~/.bashrc
  eval "$(gofish completion zsh)"     in ~/.zshrc, after compinit
  gofish completion fish | source     in ~/.config/fish/config.fish""",
}


class _VersionAction(argparse.Action):
    def __call__(self, *_: Any, **__: Any) -> None:
        from importlib.metadata import distributions

        versions = (each.version for each in distributions(name="gofish-tui"))
        raise options.HelpWanted(f"gofish-tui {next(versions, '(not installed)')}\n")


def make_parser(*, only_play: bool = False) -> Parser:
    """Build the parser. ``only_play`` omits the other commands, so that a game starts sooner."""
    parser = Parser(
        prog="gofish",
        description="Go Fish in the terminal. With no command, opens the home screen.",
        **_examples_epilog_options(""),
    )
    parser.add_argument(
        "--version", action=_VersionAction, nargs=0, help="show the version and exit"
    )
    options.add_screen_options(parser)
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")

    def command(name: str, use: str) -> Parser:
        description = f"{use[0].upper()}{use[1:]}."
        return commands.add_parser(
            name, help=use, description=description, **_examples_epilog_options(name)
        )

    _add_play_options(command("play", "deal at once; what is not given comes from the last set-up"))
    if only_play:
        return parser

    from .serve_options import add_host_options, add_serve_options, add_transfer_options

    host = command("host", "invite friends to a private table, on this network or anywhere")
    add_host_options(host)
    _add_play_options(host, record_use="write each deal's record to FILE as it ends")

    daily = command("daily", "today's deal, to play against par")
    options.add_daily_options(daily)
    _add_record_option(daily)
    options.add_ladder_options(command("ladder", "the next opponent to beat"))

    puzzle = command("puzzle", "find every ask that is sure to succeed")
    options.add_puzzle_options(puzzle)
    puzzle.add_argument("--seed", type=int, metavar="N", help="the same puzzle every time")
    puzzle.add_argument("--json", action="store_true", help="print it with its answers")

    replay = command("replay", "step through a record")
    replay.add_argument("file", type=Path, metavar="FILE", help="one record or several, as JSON")
    replay.add_argument("--json", action="store_true", help="print each record's last position")
    options.add_screen_options(replay)

    review = command("review", "what each move in a record cost, and how the luck fell")
    review.add_argument("file", type=Path, metavar="FILE", help="one record or several, as JSON")
    review.add_argument("--json", action="store_true", help="print every move's cost as JSON")
    options.add_screen_options(review)

    _add_simulate_options(command("simulate", "bots against bots, with win rates"))
    stats = command("stats", "print the score log's totals")
    stats.add_argument("--json", action="store_true", help="print them as JSON")
    add_serve_options(command("serve", "run a server for many tables, by ssh and browser"))
    add_transfer_options(command("transfer", "copy a server's data into PostgreSQL"))
    completion = command("completion", "print a script for your shell's Tab key")
    completion.add_argument("shell", choices=("bash", "zsh", "fish"))
    return parser


def _examples_epilog_options(command: str) -> dict[str, Any]:
    if command not in _EXAMPLES:
        return {}
    epilog = f"examples:{_EXAMPLES[command]}"
    return {"epilog": epilog, "formatter_class": argparse.RawDescriptionHelpFormatter}


def _add_play_options(parser: Parser, record_use: str = _RECORD_HELP) -> None:
    options.add_play_options(parser)
    parser.add_argument("--seed", type=int, metavar="N", help=_SEED_HELP)
    _add_record_option(parser, record_use)


def _add_record_option(parser: Parser, use: str = _RECORD_HELP) -> None:
    parser.add_argument("--record", type=Path, metavar="FILE", help=use)


def _add_simulate_options(parser: Parser) -> None:
    kinds = (*LEVELS, *_REFERENCE_BOTS)
    options.add_rule_options(parser)
    seats_help = f"from {', '.join(kinds)} (default: hard,medium, or a team of each)"
    parser.add_argument("--seats", type=options.seat_list_parser(kinds), help=seats_help)
    games = whole_number(1, 100_000_000)
    parser.add_argument("--games", type=games, default=1000, metavar="N", help="default: 1000")
    parser.add_argument("--seed", type=int, metavar="N", help=_SEED_HELP)
    parser.add_argument("--records", type=Path, metavar="FILE", help="write one record a line")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
