"""Finds the seat that a server is keeping for someone."""

from contextlib import suppress

from ..values.errors import StorageError
from ..values.history import SavedGame
from .lobby import Lobby


async def find_held_table(
    lobby: Lobby, player: str, code: str | None = None, *, even_if_left: bool = True
) -> str | None:
    """Return the id of the latest table that is keeping a seat for this player, if any."""
    for table in reversed(list(lobby.tables)):
        state = table.state
        seat = table.state.seat_of(player)
        wanted = seat is not None and (even_if_left or seat not in state.seats_left_on_purpose)
        if wanted and state.connected_seats and code in (None, state.code):
            return state.id
    with suppress(StorageError):
        if code:
            games = list(filter(None, [await lobby.store.find(code)]))
        else:
            games = await lobby.store.saved_games(player, 1, unfinished_only=False)
        for saved in games:
            seat = saved.seat_of(player)
            wanted = seat is not None and (even_if_left or seat not in saved.departed_seats)
            if wanted and not lobby.has_expired(saved) and not _is_finished_for_good(saved, code):
                return saved.id
    return None


def _is_finished_for_good(saved: SavedGame, code: str | None) -> bool:
    """Return whether the game is over and the player should not be sent back to its table.

    A player who gave a ``code`` is not sent back to a finished game, so that the code can be
    reused. Without a code, the player is sent back only if other people played, since they may want
    a rematch.
    """
    assert saved.setup
    is_over = saved.has_been_dealt and not saved.unfinished
    return is_over and (code is not None or len(saved.setup.humans) == 1)
