"""Makes a practice game, which starts partway through a record and counts for nothing."""

from collections.abc import Mapping
from typing import Any

from gofish_tui import games
from gofish_tui.cardplay.characters import BOT_NAMES
from gofish_tui.text import clean_name

from ..table.state import TableState
from ..values.errors import Refused
from ..values.setup import Occasion, Seat, Setup, read_deck

_LEVEL_BY_BOT_NAME = {name: level for level, names in BOT_NAMES.items() for name in names}
#: In a practice game, a player is replaced by a bot of this level unless they have a bot's name.
_LEVEL_FOR_UNKNOWN_NAME = "medium"


def practice_state(record: Mapping[str, Any], moves: int, seat: int, player: Seat) -> TableState:
    """Return a table at a position from a record, with bots in every seat but the player's."""
    game = games.from_record({**record, "moves": record["moves"][:moves]})
    if game.over:
        raise Refused("The deal is over by then. Go back to an earlier move")
    seats = tuple(
        Seat(_LEVEL_BY_BOT_NAME.get(name, _LEVEL_FOR_UNKNOWN_NAME)) for name in game.players
    )
    setup = Setup(
        game.rules, seats, occasion=Occasion("practice"), deck=read_deck(record.get("cards"))
    )
    setup = setup.with_seat_filled(seat, player)
    for number, name in enumerate(game.players):
        if number != seat:
            setup = setup.with_seat_filled(number, Seat(seats[number].level, clean_name(name)))
    game.players = tuple(each.name for each in setup.seats)
    return TableState(setup, game=game, deal_count=1)
