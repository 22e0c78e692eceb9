"""The errors that tables and storage raise. Each Refused has a message for the player."""

#: What a server's players see in place of a StorageError, which could name the host's files.
CANNOT_SAVE = "The server cannot save just now"


class Refused(Exception):
    """What was asked for cannot be done. Nothing has changed."""


class StorageError(Refused):
    """Something could not be read or stored."""


class Damaged(StorageError):
    """Stored data is corrupt, or has the wrong shape."""


class Unreachable(StorageError):
    """The shared database did not answer. Play must wait, or the servers could disagree."""


class StaleTable(Exception):
    """Another process has changed the table since it was read."""


class RatedElsewhere(Exception):
    """A save was refused, since this player has an unfinished rated deal at another table."""

    def __init__(self, player: str) -> None:
        super().__init__(player)
        self.player = player


class NameInUse(Refused):
    """A rename would merge two players who each have a history."""
