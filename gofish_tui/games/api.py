"""The public Python API, which takes a record or a view of any game."""

from gofish_tui.cardplay.characters import LEVELS
from gofish_tui.cardplay.interface import AnyMove, CardGame, Chooser, GameView

from . import registry


class Game:
    """One deal, with every hand. Make one with ``Game.from_record``."""

    from_record = staticmethod(registry.from_record)


class Bot:
    """A bot that plays whichever game it is given a view of."""

    def __init__(self, level: str, seed: int | None) -> None:
        self._level = level
        self._seed = seed
        self._players: dict[CardGame, Chooser] = {}

    def choose(self, view: GameView) -> AnyMove:
        """Return a move for the view's seat. Raises ValueError unless it is that seat's turn."""
        game = registry.game_of(view.rules)
        if game not in self._players:
            self._players[game] = game.make_bot(self._level, self._seed)
        return self._players[game].choose(view)


def make_bot(level: str, seed: int | None = None) -> Bot:
    """Return a bot of that level. With a seed it makes the same choices every time."""
    if level not in LEVELS:
        raise ValueError(f"unknown level {level!r}: the levels are {', '.join(LEVELS)}")
    return Bot(level, seed)
