"""Lets an admin disconnect (kick) or ban a player or an address."""

from ipaddress import ip_network

from gofish_tui.tables.lobby.credentials import Credentials
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.lobby.peers import OnlinePlayer
from gofish_tui.tables.table.store import Ban
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.identity import GUEST_PREFIX, KEY_PREFIX, public_id

from .addresses import address_of

BANNED_MESSAGE = "The host has banned you from this server."
KICKED = "The host has disconnected you."
_DEPARTURES_KEPT = 1000


class Bans:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        #: Recent departures by public id, so that someone cannot dodge a ban by disconnecting.
        self._departed: dict[str, OnlinePlayer] = {}

    def note_departure(self, online_player: OnlinePlayer) -> None:
        self._departed[public_id(online_player.player)] = online_player
        if len(self._departed) > _DEPARTURES_KEPT:
            del self._departed[next(iter(self._departed))]

    async def is_banned(self, credentials: Credentials) -> bool:
        """Return whether a client is banned. Raises StorageError if the bans cannot be read."""
        device = credentials.player or GUEST_PREFIX
        address = credentials.address
        player = await self._lobby.store.accounts.player_of(device)
        who = [address, _ban_key(device, address), _ban_key(player, address)]
        return bool(await self._lobby.store.bans(who))

    async def kick(self, person: str) -> OnlinePlayer:
        online_player = self._online().get(person)
        if online_player is None:
            raise Refused(f"Nobody with the id {person} is connected: see admin who")
        self.note_departure(online_player)
        await self._dismiss([person], KICKED)
        return online_player

    async def ban(self, target: str, admins: set[str]) -> Ban:
        """Ban a player (by public id) or an address. Players in ``admins`` are never banned."""
        store = self._lobby.store
        if online_player := self._online().get(target) or self._departed.get(target):
            if online_player.player in admins:
                raise Refused("That is an admin key: take it out of the admin keys first")
            who = _ban_key(online_player.player, online_player.address)
            people = [target]
            ban = Ban(target, who, online_player.name, store.now())
        elif address := _read_address(target):
            there = {
                each.player for each in self._lobby.roster.online_players if each.address == address
            }
            people = [public_id(player) for player in there - admins]
            ban = Ban(address, address, "", store.now())
        else:
            raise Refused(f"{target} is neither an address nor the id of anyone here lately")
        await store.ban(ban)
        await self._dismiss(people, BANNED_MESSAGE)
        return ban

    async def unban(self, target: str) -> None:
        if not await self._lobby.store.unban(_read_address(target) or target):
            raise Refused(f"There is no ban with the id {target}: see admin bans")

    def _online(self) -> dict[str, OnlinePlayer]:
        return {public_id(each.player): each for each in self._lobby.roster.online_players}

    async def _dismiss(self, people: list[str], farewell: str) -> None:
        await self._lobby.roster.issue_order({"dismiss": people, "farewell": farewell})


def describe(ban: Ban) -> str:
    if ban.who.startswith(KEY_PREFIX):
        return f"{ban.name}, by the key {ban.who.removeprefix(KEY_PREFIX)}"
    if ban.who.startswith(GUEST_PREFIX):
        return f"{ban.name}, and all without a key at {ban.who.removeprefix(GUEST_PREFIX)}"
    return f"all but admin keys at {ban.who}"


def _ban_key(player: str, address: str) -> str:
    """Return whom a ban applies to: one SSH key, or else all keyless players at the address."""
    return player if player.startswith(KEY_PREFIX) else GUEST_PREFIX + address


def _read_address(text: str) -> str | None:
    try:
        network = ip_network(text, strict=False)
    except ValueError:
        return None
    if network.prefixlen < (32 if network.version == 4 else 64):
        raise Refused("A ban takes one IPv4 address, or one IPv6 /64")
    return address_of(str(network.network_address))
