"""Refusals, each with a message fit to show the player."""

#: All that a server's players are told of a StorageError, since its cause names the host's files.
CANNOT_SAVE = "The server cannot save just now"


class Refused(Exception):
    """What was asked for cannot be done. Nothing has changed."""


class StorageError(Refused):
    """Something could not be read or stored."""


class Damaged(StorageError):
    """What was stored makes no sense."""


class Unreachable(StorageError):
    """A database shared with other servers did not answer, so play cannot go on unsaved."""


class Stale(Exception):
    """Another process has changed the table since it was read."""


class RatedElsewhere(Exception):
    """A table was not saved, because this player has an unfinished rated deal at another."""

    def __init__(self, player: str) -> None:
        super().__init__(player)
        self.player = player


class NameInUse(Refused):
    """Two players with histories of their own would become one."""
