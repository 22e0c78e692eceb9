"""The command line that local play and SSH have in common."""

import argparse
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from typing import IO, TYPE_CHECKING, Any, NoReturn

from gofish_tui import games
from gofish_tui.cardplay.characters import LEVELS
from gofish_tui.engine import CLASSIC, HOUSE_RULES, RulesError
from gofish_tui.tables.progress.ladder import rung_named
from gofish_tui.tables.values import teams
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.presets import NAMED_PRESETS, SHORT, standard_preset, with_preset
from gofish_tui.tables.values.settings import SPEEDS
from gofish_tui.tables.values.setup import (
    DECKS,
    MAX_CLOCK_SECONDS,
    MAX_MATCH_TARGET,
    MIN_CLOCK_SECONDS,
    Seat,
    Setup,
)
from gofish_tui.text import clean, clean_name

if TYPE_CHECKING:
    from gofish_tui.tables.sessions.player_session import PlayerSession
    from gofish_tui.tables.sessions.remote import RemoteSession
    from gofish_tui.tables.values.link import Link

_HOUSE_RULE_HELP = {
    "lucky_draw": "when drawing the rank asked for earns another ask",
    "book_size": "cards in a book",
    "next_turn": "who plays after a miss",
    "refill": "cards that an empty hand draws",
    "ranks": "ranks in the deck; 9 is two to ten",
    "ending": "play until all books are made, or someone goes out",
    "after_refill": "what an empty hand does once it has drawn",
}
_OPTIONS_FOR_NEW_GAME_ONLY = (
    "game",
    "preset",
    *HOUSE_RULES,
    "deck",
    "seats",
    "seed",
    "to",
    "coach",
    "clock",
    "table",
    "public",
    "private",
)


class HelpWanted(Exception):
    """Raised in place of printing ``--help`` or ``--version``. Its message is the text to print."""


class Parser(argparse.ArgumentParser):
    """An argument parser that raises Refused instead of exiting.

    A server parses its clients' commands, and must not exit on a bad one.
    """

    def error(self, message: str) -> NoReturn:
        # Hide any database URL, since argparse quotes bad arguments and would show its password.
        raise Refused(clean(re.sub(r"postgres(ql)?:/\S+", "postgresql://...", message), 300))

    def print_help(self, file: IO[str] | Any = None) -> NoReturn:
        raise HelpWanted(self.format_help())


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """Return an argparse type for whole numbers in this range."""

    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(
                f"must be a number from {least} to {most}, not {text!r}"
            )
        return int(text)

    return read


def seat_list_parser(kinds: Sequence[str]) -> Callable[[str], tuple[Seat, ...]]:
    """Return an argparse type for ``--seats``, whose items are ``KIND`` or ``NAME=KIND``."""

    def read(text: str) -> tuple[Seat, ...]:
        seats = []
        for item in text.split(","):
            name, named, kind = (part.strip() for part in item.rpartition("="))
            if kind.lower() not in kinds:
                raise argparse.ArgumentTypeError(
                    f"a seat is one of {', '.join(kinds)}, not {kind!r}"
                )
            if named and not clean_name(name):
                raise argparse.ArgumentTypeError(f"the name in {item!r} is empty")
            seats.append(Seat(None if kind.lower() == "human" else kind.lower(), clean_name(name)))
        return tuple(seats)

    return read


def _zero_or_number(word: str, least: int, most: int) -> Callable[[str], int]:
    """Return an argparse type for a whole number, or for a word that stands for 0."""
    number = whole_number(least, most)
    return lambda text: 0 if text == word else number(text)


def _parse_date(text: str) -> date:
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):  # fromisoformat alone would accept week dates too
        with suppress(ValueError):
            return date.fromisoformat(text)
    raise argparse.ArgumentTypeError(f"must be a date, as YYYY-MM-DD, not {text!r}")


def add_screen_options(parser: argparse.ArgumentParser) -> None:
    """Add ``--plain``, ``--ascii`` and ``--no-mouse``, which may come before or after a command."""
    for flag, use in (
        ("--plain", "line mode, for screen readers and pipes"),
        ("--ascii", "send only ASCII"),
        ("--no-mouse", "leave the mouse to the terminal"),
    ):
        parser.add_argument(flag, action="store_true", default=argparse.SUPPRESS, help=use)


def add_speed_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--speed", choices=SPEEDS, help="pacing of bots and animation")


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--game",
        type=str.lower,
        choices=games.GAME_NAMES,
        help="start from this game's own defaults",
    )
    parser.add_argument(
        "--preset",
        type=str.lower,
        choices=list(NAMED_PRESETS),
        help="start from a short game of Classic, or the game for young children",
    )
    for key, values in HOUSE_RULES.items():
        parser.add_argument(
            f"--{key.replace('_', '-')}",
            type=type(values[0]),
            choices=values,
            help=f"Classic: {_HOUSE_RULE_HELP[key]}",
        )


def add_setup_options(parser: argparse.ArgumentParser, *, on_server: bool = False) -> None:
    """Add the options that ``setup_from`` reads."""
    add_rule_options(parser)
    parser.add_argument(
        "--deck", choices=DECKS, help="what the cards show; pictures are for those who cannot read"
    )
    parser.add_argument(
        "--seats",
        type=seat_list_parser(("human", *LEVELS)),
        help=f"such as human,Ann=human,hard; a bot is one of {', '.join(LEVELS)}",
    )
    parser.add_argument(
        "--to",
        type=_zero_or_number("none", 1, MAX_MATCH_TARGET),
        metavar="N",
        help="a match to N; 'none' for a single deal",
    )
    parser.add_argument(
        "--coach",
        action=argparse.BooleanOptionalAction,
        help="allow hints and the memory panel with other people at the table",
    )
    if on_server:
        parser.add_argument(
            "--clock",
            type=_zero_or_number("off", MIN_CLOCK_SECONDS, MAX_CLOCK_SECONDS),
            metavar="SECONDS",
            help="time for a move among people; 'off' at a private table",
        )


def add_play_options(parser: argparse.ArgumentParser, *, on_server: bool = False) -> None:
    add_setup_options(parser, on_server=on_server)
    add_speed_option(parser)
    parser.add_argument("--resume", action="store_true", help="carry on the latest unfinished game")
    if on_server:
        parser.add_argument("--table", metavar="NAME", help="a name for friends to join it by")
        listing = parser.add_mutually_exclusive_group()
        for flag, use in (
            ("--public", "list it in the lobby, for anyone to join or watch"),
            ("--private", "keep it out of the lobby (the default)"),
        ):
            listing.add_argument(flag, action="store_true", default=None, help=use)
    add_screen_options(parser)


def _refuse_game_option(parser: argparse.ArgumentParser, feature: str) -> None:
    """Add a hidden ``--game`` option that only says why the game cannot be chosen here."""

    def refuse(name: str) -> NoReturn:
        if name.lower() == games.LITERATURE:
            raise argparse.ArgumentTypeError(f"Literature has no {feature}")
        raise argparse.ArgumentTypeError(f"the game cannot be chosen for the {feature}")

    parser.add_argument("--game", type=refuse, help=argparse.SUPPRESS)


def add_daily_options(parser: argparse.ArgumentParser, *, on_server: bool = False) -> None:
    _refuse_game_option(parser, "daily deal")
    parser.set_defaults(date=None)
    if not on_server:
        parser.add_argument(
            "--date",
            type=_parse_date,
            metavar="YYYY-MM-DD",
            help="an earlier day's deal, for practice",
        )
    add_speed_option(parser)
    add_screen_options(parser)


def add_ladder_options(parser: argparse.ArgumentParser) -> None:
    _refuse_game_option(parser, "ladder")
    parser.add_argument(
        "opponent", nargs="?", help="someone you have beaten, or the last of your level"
    )
    add_speed_option(parser)
    add_screen_options(parser)


def add_puzzle_options(parser: argparse.ArgumentParser) -> None:
    """Add the ``puzzle`` command's options.

    ``--level`` defaults to 0, which means the player's current level.
    """
    _refuse_game_option(parser, "puzzles")
    parser.add_argument(
        "--level",
        type=int,
        choices=(1, 2, 3),
        default=0,
        help="stay at one level, instead of rising and falling with your answers",
    )
    add_screen_options(parser)


def settings_overrides(args: argparse.Namespace, *, utf8: bool) -> dict[str, bool]:
    """Return the settings that the flags and the locale override during this run."""
    changes = {"mouse": False} if "no_mouse" in args else {}
    return changes if utf8 and "ascii" not in args else {**changes, "ascii": True}


async def sit_down(session: "PlayerSession", args: argparse.Namespace) -> "Link":
    """Open or resume a table, according to the ``play`` command's options."""
    if args.resume:
        _check_resume(args)
        link = await session.resume_latest()
    else:
        link = await session.open(setup_from(args, session.last_setup))
    remember_speed(session, args)
    return link


async def sit_down_on_server(session: "RemoteSession", args: argparse.Namespace) -> "Link":
    """Like ``sit_down``, but also applies ``--table`` and ``--public``."""
    if args.resume:
        return await sit_down(session, args)
    last = session.last_setup._replace(seats=(Seat(), Seat())) if args.table else session.last_setup
    setup = setup_from(args, last)
    public = bool(args.public)
    if public and args.clock is None and setup.clock == 0:
        # A public table must have a clock, so use the server's default.
        setup = setup._replace(clock=None)
    link = await session.open(setup, args.table, public)
    remember_speed(session, args)
    return link


async def sit_down_for_daily(session: "PlayerSession", args: argparse.Namespace) -> "Link":
    link = await session.daily(args.date)
    remember_speed(session, args)
    return link


async def sit_down_for_ladder(session: "PlayerSession", args: argparse.Namespace) -> "Link":
    link = await session.play_ladder(rung_named(args.opponent) if args.opponent else None)
    remember_speed(session, args)
    return link


def remember_speed(session: "PlayerSession", args: argparse.Namespace) -> None:
    if args.speed:
        session.remember(speed=args.speed)


def _check_resume(args: argparse.Namespace) -> None:
    for name in _OPTIONS_FOR_NEW_GAME_ONLY:
        if getattr(args, name, None) is not None:
            flag = name.replace("_", "-")
            raise Refused(f"--resume carries on a game as it was, so it cannot go with --{flag}")


def setup_from(args: argparse.Namespace, last: Setup) -> Setup:
    """Build a set-up from the flags. Whatever they leave out comes from the last set-up."""
    house = {key: value for key in HOUSE_RULES if (value := getattr(args, key)) is not None}
    if last.has_teams and not args.game and (house or not _flags_fit_team_game(args, last)):
        last = with_preset(last, standard_preset(CLASSIC.game))
    last = _reset_to_chosen_game(args, last)
    rules = last.rules
    too_many = args.seats is not None and len(args.seats) > rules.max_players
    if not args.game and (too_many or (house and not rules.takes_house_rules)):
        rules = CLASSIC
    if house and not rules.takes_house_rules:
        flag = next(iter(house)).replace("_", "-")
        raise Refused(f"--{flag} is a house rule of {CLASSIC.title}, not of {rules.title}")
    remembered = last.rules.house_rules if rules.takes_house_rules else {}
    try:
        rules = games.read_rules({"game": rules.game, **remembered, **house})
    except RulesError as error:
        raise Refused(str(error)) from None
    seats = args.seats or (last.seats if len(last.seats) <= rules.max_players else Setup().seats)
    if rules.team_size > 1 and len(seats) < rules.max_players:
        if not all(seat.is_human for seat in seats):
            raise Refused(
                f"{rules.title} is for {rules.max_players} players, not {len(seats)}:"
                " list every seat, or only the people"
            )
        seats = teams.seats_for(rules, seats)
    setup = last._replace(rules=rules, seats=seats, seed=getattr(args, "seed", None))
    setup = setup._replace(deck=getattr(args, "deck", None) or last.deck)
    if (target := getattr(args, "to", None)) is not None:
        setup = setup._replace(target=target or None)
    # Drop the remembered match target, since it was for another game.
    elif (setup.rules, setup.deck) != (last.rules, last.deck):
        setup = setup._replace(target=None)
    coach = getattr(args, "coach", None)
    setup = setup._replace(coach=setup.for_settings().coach if coach is None else coach)
    if (clock := getattr(args, "clock", None)) is not None:
        setup = setup._replace(clock=clock)
    return setup


def _flags_fit_team_game(args: argparse.Namespace, last: Setup) -> bool:
    """Return whether the command-line flags are compatible with ``last``, a team game."""
    seats = args.seats or last.seats
    has_room = len(seats) == len(last.seats) or all(seat.is_human for seat in seats)
    return has_room and getattr(args, "deck", None) in (None, "standard")


def _reset_to_chosen_game(args: argparse.Namespace, last: Setup) -> Setup:
    """Return the last set-up, reset to the defaults of any ``--game`` or ``--preset``."""
    preset = NAMED_PRESETS.get(args.preset)
    if preset:
        last = with_preset(last, preset)
        if args.game in (None, preset.rules.game):
            return last
        rules = games.rules_named(args.game)
        if preset is SHORT or rules.team_size > 1:
            raise Refused(
                f"--preset {args.preset} is a game of {CLASSIC.title}, not of {args.game}"
            )
        return last._replace(rules=rules)
    if args.game is None:
        return last
    fresh = with_preset(last, standard_preset(args.game))
    # Keep the last game's seats, unless they came from the children's preset, or the players are
    # switching to or from a team game.
    keeps_seats = not last.is_for_children and last.has_teams == fresh.has_teams
    return fresh._replace(seats=last.seats) if keeps_seats else fresh
