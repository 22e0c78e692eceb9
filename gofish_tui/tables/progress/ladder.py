"""The ladder: the cast, one at a time, from the gentlest to the expert."""

from gofish_tui import games
from gofish_tui.cardplay.characters import BOT_NAMES, LEVELS
from gofish_tui.cardplay.interface import GameRules

from ..values.errors import Refused
from ..values.setup import Occasion, Seat, Setup

RUNGS = tuple(Seat(level, name) for level in LEVELS for name in BOT_NAMES[level])
PER_LEVEL = len(RUNGS) // len(LEVELS)
#: The seats at each level's last rung. Skill counts for far more there than at a table of two.
_LAST_RUNG_SEATS = (3, 3, 4, 4, 4)
_GAMES_IN_TURN = ("classic", "deluxe", "split")


def rung_setup(rung: int, player: Seat, *, again: bool = False) -> Setup:
    """Rung 0 is the first. Past the top, the last opponent is played again."""
    rung = min(rung, len(RUNGS) - 1)
    opponents = _LAST_RUNG_SEATS[rung // PER_LEVEL] - 1 if rung == last_of_level(rung) else 1
    bots = [RUNGS[rung - back] for back in range(opponents)]
    occasion = Occasion("ladder", rung=rung, again=again)
    setup = Setup(rung_rules(rung), (player, *bots), occasion=occasion)
    return setup.seated(0, player) if player.name else setup


def rung_rules(rung: int) -> GameRules:
    return games.rules_named(_GAMES_IN_TURN[rung % len(_GAMES_IN_TURN)])


def last_of_level(rung: int) -> int:
    return rung - rung % PER_LEVEL + PER_LEVEL - 1


def why_closed(rung: int, climbed: int) -> str:
    """Empty if someone who has climbed so many rungs may play that one."""
    if rung <= climbed or rung == last_of_level(climbed):
        return ""
    first = RUNGS[climbed].name
    last = RUNGS[last_of_level(climbed)].name
    return f"Beat {first} first" + ("" if first == last else f", or challenge {last}")


def rung_named(name: str) -> int:
    for rung, seat in enumerate(RUNGS):
        if seat.name.casefold() == name.casefold():
            return rung
    raise Refused(f"Nobody on the ladder is called {name}")


def after(setup: Setup, *, climbed: bool) -> Setup:
    """What follows an occasion: the next rung or the same again, or else an ordinary game."""
    if (occasion := setup.occasion) and occasion.kind == "ladder":
        return rung_setup(occasion.rung + climbed, setup.seats[0], again=occasion.again)
    ordinary = setup._replace(seed=None, occasion=None)
    if occasion and occasion.is_from_earlier_game:
        # The bots there played under the record's names, which may be people's.
        people = [seat for seat in setup.seats if seat.is_human]
        bots = [Seat(seat.level) for seat in setup.seats if not seat.is_human]
        return ordinary._replace(seats=(*people, *bots)).with_bots_named()
    return ordinary
