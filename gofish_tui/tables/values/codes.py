"""The codes by which people join tables: generating, reading and checking them."""

import re
import secrets

from gofish_tui.text import clean

from .errors import Refused

MAX_CODE_LENGTH = 16
#: A code of this length has 74 bits, which is enough for a table on the internet, where guesses
#: cannot be limited.
LONG_CODE_LENGTH = 16
MAX_INVITATION_LENGTH = 300
# Without vowels a code cannot spell a word. Characters that look like 0, 1 or 5 are left out too.
_CODE_LETTERS = "bcdfghjkmnpqrtvwxz2346789"
_SHORT_CODE_LENGTH = 5
_CODE_PATTERN = re.compile(rf"[a-z0-9][a-z0-9_-]{{0,{MAX_CODE_LENGTH - 1}}}")
_CODE_IN_INVITATION = re.compile(r"(?:/t/| join )([a-z0-9_-]+)")


def make_code(length: int = _SHORT_CODE_LENGTH) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(length))


def read_code(text: str) -> str:
    """Return the code in some text: a bare code, or a pasted link or ``ssh`` command."""
    text = clean(text, MAX_INVITATION_LENGTH).lower()
    if found := _CODE_IN_INVITATION.search(text):
        text = found[1]
    return text.rstrip("/.,;:!)")[: MAX_CODE_LENGTH + 1]


def is_generated_code(code: str) -> bool:
    """Return whether a code looks like one from ``make_code``, rather than a chosen name."""
    return len(code) in (_SHORT_CODE_LENGTH, LONG_CODE_LENGTH) and set(code) <= set(_CODE_LETTERS)


def is_long_code(code: str) -> bool:
    return len(code) == LONG_CODE_LENGTH and is_generated_code(code)


def check_code(code: str) -> None:
    if not _CODE_PATTERN.fullmatch(code):
        raise Refused(f"A table's name is up to {MAX_CODE_LENGTH} letters, digits, - and _")
