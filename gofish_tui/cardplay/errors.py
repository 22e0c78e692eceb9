"""The errors that an engine raises. Each message can be shown to the user as it is."""

import reprlib


class RulesError(ValueError):
    """Rules or a table size that cannot be played."""


class RecordError(ValueError):
    """Raised when a game record is malformed or invalid."""


class IllegalMove(ValueError):
    """A move that cannot be read, or cannot be made now."""


def quoted(value: object) -> str:
    """Return a short repr of untrusted data for an error message, with control codes escaped."""
    try:
        return reprlib.repr(value)
    except ValueError:  # an integer too long for Python to print
        return "a huge number"
