"""On a closed server, the way in for someone who is no member: a member's table, by its code."""

from dataclasses import replace
from functools import partial
from hmac import compare_digest

from ..values.codes import is_made_up, read_code
from ..values.errors import Refused
from ..values.identity import GUEST, handle, secret_player
from .credentials import Credentials
from .lobby import Lobby

NOT_INVITED = "This game is private: ask someone who is playing for an invitation"


async def admit(lobby: Lobby, credentials: Credentials, code: str, key: str = "") -> Credentials:
    """A member comes as they are, and anyone else for one table only. Raises Refused."""
    if credentials.only_table or lobby.is_member(credentials.player):
        return credentials
    if not code:
        raise Refused(NOT_INVITED)
    look_up = partial(_invited_to, lobby, read_code(code), key)
    if credentials.is_tunnelled:
        # A limit could not tell guests apart, and the table's code is too long to need one.
        table_id = await look_up()
    else:
        table_id = await lobby.try_code(credentials.address, look_up)
    if table_id is None:
        raise Refused("That invitation is wrong, or its table has closed")
    await lobby.check_invitation(table_id)
    return replace(credentials, only_table=table_id)


async def _invited_to(lobby: Lobby, code: str, key: str) -> str | None:
    table_id = await lobby.find(code)
    if table_id is None:  # it may be a rejoin code
        held = await lobby.store.saved_games(secret_player(GUEST, code), 1, unfinished_only=False)
        table_id = held[0].id if held else None
    elif not (is_made_up(code) or compare_digest(key.encode(), handle(table_id).encode())):
        return None
    if table_id is None:
        return None
    async with lobby.table(table_id) as table:
        hosts = {table.state.opener, *table.state.players}
    return table_id if any(map(lobby.is_member, hosts)) else None
