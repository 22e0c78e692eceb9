"""Tables' codes: making them up, and reading them as people give them."""

import re
import secrets

from gofish_tui.text import clean

from .errors import Refused

MAX_CODE = 16
#: 74 bits, for a table that anyone on the internet can try codes on without limit.
LONG_CODE = 16
MAX_INVITATION = 300
# No vowels, so no words; and nothing that reads as 0, 1 or 5.
_CODE_LETTERS = "bcdfghjkmnpqrtvwxz2346789"
_CODE_LENGTH = 5
_CODE = re.compile(rf"[a-z0-9][a-z0-9_-]{{0,{MAX_CODE - 1}}}")
_CODE_IN_INVITATION = re.compile(r"(?:/t/| join )([a-z0-9_-]+)")


def make_code(length: int = _CODE_LENGTH) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(length))


def read_code(text: str) -> str:
    """A code as it was typed, or out of a whole link or ``ssh`` command that was pasted."""
    text = clean(text, MAX_INVITATION).lower()
    if found := _CODE_IN_INVITATION.search(text):
        text = found[1]
    return text.rstrip("/.,;:!)")[: MAX_CODE + 1]


def is_made_up(code: str) -> bool:
    return len(code) in (_CODE_LENGTH, LONG_CODE) and set(code) <= set(_CODE_LETTERS)


def is_long_code(code: str) -> bool:
    return len(code) == LONG_CODE and is_made_up(code)


def check_code(code: str) -> None:
    if not _CODE.fullmatch(code):
        raise Refused(f"A table's name is up to {MAX_CODE} letters, digits, - and _")
