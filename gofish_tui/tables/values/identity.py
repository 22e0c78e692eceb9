"""Players' ids."""

import hashlib
from collections.abc import Collection

#: How an id begins, by what vouches for it: this machine, an SSH key, a cookie, or nothing.
LOCAL = "local:"
KEY = "key:"
BROWSER = "browser:"
GUEST = "guest:"
#: Whoever runs ``gofish host``.
HOST = LOCAL + "host"
#: Stands for a deleted player, in the games of those who played them.
DELETED_NAME = "Someone"
#: How long a code for linking another device lasts.
LINK_SECONDS = 600


def local_player(name: str) -> str:
    return LOCAL + name.casefold()


def secret_player(kind: str, secret: str) -> str:
    """Only a digest is stored, so the database holds no way into a seat."""
    return kind + hashlib.sha256(secret.encode()).hexdigest()[:32]


def are_all_guests(players: Collection[str]) -> bool:
    return bool(players) and all(player.startswith(GUEST) for player in players)


def handle(player: str) -> str:
    """A short name for an id, safe to show to others."""
    return hashlib.sha256(player.encode()).hexdigest()[:12]
