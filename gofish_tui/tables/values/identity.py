"""Player ids: how they are made, and what each kind begins with."""

import hashlib
from collections.abc import Collection

#: A player id's prefix says how the player is recognised: as a local player, by an SSH key, by a
#: browser cookie, or not at all (a guest).
LOCAL_PREFIX = "local:"
KEY_PREFIX = "key:"
BROWSER_PREFIX = "browser:"
GUEST_PREFIX = "guest:"
#: The id of the player who runs ``gofish host``.
HOST_PLAYER_ID = LOCAL_PREFIX + "host"
#: The name shown for a deleted player, in the games of those who played them.
DELETED_NAME = "Someone"
#: How long a code for linking another device lasts.
LINK_CODE_SECONDS = 600


def local_player_id(name: str) -> str:
    return LOCAL_PREFIX + name.casefold()


def player_id_from_secret(prefix: str, secret: str) -> str:
    """Hash a cookie or rejoin code, so that the database never holds the secret itself."""
    return prefix + hashlib.sha256(secret.encode()).hexdigest()[:32]


def are_all_guests(players: Collection[str]) -> bool:
    return bool(players) and all(player.startswith(GUEST_PREFIX) for player in players)


def public_id(player: str) -> str:
    """Return a short hash of a player id, which is safe to show to other players."""
    return hashlib.sha256(player.encode()).hexdigest()[:12]
