"""Lets a non-member into a private server, if they have the code of a member's table."""

from dataclasses import replace
from functools import partial
from hmac import compare_digest

from ..values.codes import is_generated_code, read_code
from ..values.errors import Refused
from ..values.identity import GUEST_PREFIX, player_id_from_secret, public_id
from .credentials import Credentials
from .lobby import Lobby

NOT_INVITED = "This game is private: ask someone who is playing for an invitation"


async def admit(lobby: Lobby, credentials: Credentials, code: str, key: str = "") -> Credentials:
    """Let a client into a private server, and return their credentials.

    Raises Refused. A client who is not a member is limited to the table that they were invited to.
    """
    if credentials.invited_table_id or lobby.is_member(credentials.player):
        return credentials
    if not code:
        raise Refused(NOT_INVITED)
    look_up = partial(_find_invited_table, lobby, read_code(code), key)
    if credentials.is_tunnelled:
        # All tunnelled guests share one address, so wrong guesses at the table's code cannot be
        # limited by address. The protection here is that the code is too long to guess.
        table_id = await look_up()
    else:
        table_id = await lobby.try_code(credentials.address, look_up)
    if table_id is None:
        raise Refused("That invitation is wrong, or its table has closed")
    await lobby.check_invitation(table_id)
    return replace(credentials, invited_table_id=table_id)


async def _find_invited_table(lobby: Lobby, code: str, key: str) -> str | None:
    table_id = await lobby.find(code)
    if table_id is None:  # the code may be a guest's rejoin code instead of a table's code
        held = await lobby.store.saved_games(
            player_id_from_secret(GUEST_PREFIX, code), 1, unfinished_only=False
        )
        table_id = held[0].id if held else None
    elif not (
        is_generated_code(code) or compare_digest(key.encode(), public_id(table_id).encode())
    ):
        return None
    if table_id is None:
        return None
    async with lobby.table(table_id) as table:
        hosts = {table.state.opener_id, *table.state.players}
    return table_id if any(map(lobby.is_member, hosts)) else None
