"""Refusals, each with a message fit to show the player."""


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


class NameInUse(Refused):
    """Two players with histories of their own would become one."""
