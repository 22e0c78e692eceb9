"""The ladder, on which a player beats each bot character in turn, from the weakest up."""

from gofish_tui import games
from gofish_tui.cardplay.characters import BOT_NAMES, LEVELS
from gofish_tui.cardplay.interface import GameRules

from ..values.errors import Refused
from ..values.setup import Occasion, Seat, Setup

RUNGS = tuple(Seat(level, name) for level in LEVELS for name in BOT_NAMES[level])
RUNGS_PER_LEVEL = len(RUNGS) // len(LEVELS)
#: The number of seats in each level's last ladder game. Skill matters far more with three or four
#: players than with two.
_LAST_RUNG_SEAT_COUNT_BY_LEVEL = (3, 3, 4, 4, 4)
_GAME_ROTATION = ("classic", "deluxe", "split")


def rung_setup(rung: int, player: Seat, *, again: bool = False) -> Setup:
    """Return the set-up for a rung, counting from 0. A rung past the top repeats the last one."""
    rung = min(rung, len(RUNGS) - 1)
    opponents = (
        _LAST_RUNG_SEAT_COUNT_BY_LEVEL[rung // RUNGS_PER_LEVEL] - 1
        if rung == last_rung_of_level(rung)
        else 1
    )
    bots = [RUNGS[rung - back] for back in range(opponents)]
    occasion = Occasion("ladder", rung=rung, again=again)
    setup = Setup(rung_rules(rung), (player, *bots), occasion=occasion)
    return setup.with_seat_filled(0, player) if player.name else setup


def rung_rules(rung: int) -> GameRules:
    return games.rules_named(_GAME_ROTATION[rung % len(_GAME_ROTATION)])


def last_rung_of_level(rung: int) -> int:
    return rung - rung % RUNGS_PER_LEVEL + RUNGS_PER_LEVEL - 1


def why_rung_is_locked(rung: int, climbed: int) -> str:
    """Return why a rung is locked, or "" if it is open.

    ``climbed`` is how many rungs the player has climbed.
    """
    if rung <= climbed or rung == last_rung_of_level(climbed):
        return ""
    first = RUNGS[climbed].name
    last = RUNGS[last_rung_of_level(climbed)].name
    return f"Beat {first} first" + ("" if first == last else f", or challenge {last}")


def rung_named(name: str) -> int:
    for rung, seat in enumerate(RUNGS):
        if seat.name.casefold() == name.casefold():
            return rung
    raise Refused(f"Nobody on the ladder is called {name}")


def next_setup(setup: Setup, *, climbed: bool) -> Setup:
    """Return the next game's set-up.

    A ladder game leads to the next rung or a retry, and a daily deal or practice leads to an
    ordinary game.
    """
    if (occasion := setup.occasion) and occasion.kind == "ladder":
        return rung_setup(occasion.rung + climbed, setup.seats[0], again=occasion.again)
    ordinary = setup._replace(seed=None, occasion=None)
    if occasion and occasion.is_from_earlier_game:
        # Rename the bots. A practice game names them after the original game's players, who may be
        # real people.
        people = [seat for seat in setup.seats if seat.is_human]
        bots = [Seat(seat.level) for seat in setup.seats if not seat.is_human]
        return ordinary._replace(seats=(*people, *bots)).with_bots_named()
    return ordinary
