"""Links two SSH keys or browsers so that they are one player, and deletes players."""

import re
from contextlib import suppress
from functools import partial

from ..table import seating
from ..values.codes import make_code
from ..values.errors import Damaged, Refused
from ..values.history import MAX_SAVED_GAMES_LISTED
from ..values.identity import GUEST_PREFIX, LINK_CODE_SECONDS, player_id_from_secret, public_id
from .lobby import Lobby


async def create_link_code(lobby: Lobby, player: str) -> str:
    """Return a single-use code by which another device can become this player."""
    _check_not_guest(player)
    code = f"{make_code(4)}-{make_code(4)}"
    await lobby.store.accounts.create_link_code(
        player, _digest(code), lobby.store.now() + LINK_CODE_SECONDS
    )
    return code


async def link_device(lobby: Lobby, device: str, code: str, address: str) -> str:
    """Merge a device into the player who created the link code, and return that player's id."""
    _check_not_guest(device)
    store = lobby.store
    digest = _digest(code)
    player = await lobby.try_code(
        address, partial(store.accounts.link_code_owner, digest, store.now())
    )
    if player is None:
        raise Refused("That code is wrong, used or too old: get a new one on your other device")
    if player == device:
        raise Refused("That is your own code: type it on your other device")
    games = await store.saved_games(device, MAX_SAVED_GAMES_LISTED, unfinished_only=False)
    for saved in games:
        if device in saved.rated:
            raise Refused("A rated deal is waiting on this device: finish or discard it first")
        if saved.unfinished and saved.seat_of(player) not in (None, saved.seat_of(device)):
            raise Refused("The two of you have a game together: finish or discard it first")
    for saved in games:
        with suppress(Damaged):
            async with lobby.table(saved.id) as table:
                await table.change(lambda state: seating.link_device(state, device, player))
    await store.accounts.link(device, digest)
    return player


async def delete(lobby: Lobby, player: str) -> None:
    """Delete a player. Opponents keep their results, with the deleted player made anonymous."""
    for table_id in await lobby.store.accounts.tables_mentioning(player):
        try:
            async with lobby.table(table_id) as table:
                await table.change(lambda state: seating.forget_player(state, player))
        except Damaged:
            await lobby.store.discard(table_id)
    await lobby.store.accounts.delete(player)


async def disconnect(lobby: Lobby, player: str, farewell: str) -> None:
    await lobby.roster.issue_order({"dismiss": [public_id(player)], "farewell": f"{farewell}."})


def _check_not_guest(player: str) -> None:
    if player.startswith(GUEST_PREFIX):
        raise Refused("A guest cannot be linked: connect with an SSH key, or from a browser")


def _digest(code: str) -> str:
    """Hash a link code, ignoring spaces, punctuation and case."""
    return player_id_from_secret("", re.sub(r"[\W_]", "", code.lower()))
