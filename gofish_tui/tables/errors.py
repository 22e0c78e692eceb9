"""Refusals, each with a message fit to show the player."""


class Refused(Exception):
    """What was asked for cannot be done. Nothing has changed."""


class StorageError(Refused):
    """Something could not be read or stored."""
