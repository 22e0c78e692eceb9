"""People's text, made safe once, where it enters."""

import re
import unicodedata

MAX_NAME = 32

_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
# Terminals disagree on the width of variation selectors and skin tones; fillers are invisible.
_UNRULY = re.compile(
    "[\ufe00-\ufe0f\U000e0100-\U000e01ef\U0001f3fb-\U0001f3ff\u115f\u1160\u3164\uffa0]"
)
_MAX_MARKS = 2


def clean(text: str, limit: int) -> str:
    """One line of visible characters: no control codes, direction marks or towers of accents."""
    text = _UNRULY.sub("", _ESCAPE_SEQUENCE.sub("", text[: limit * 8]))
    kept: list[str] = []
    marks = _MAX_MARKS  # a mark needs a letter before it
    for character in unicodedata.normalize("NFC", text):
        category = unicodedata.category(character)
        if character.isspace():
            kept.append(" ")
            marks = _MAX_MARKS
        elif category[0] == "M":
            marks += 1
            if marks <= _MAX_MARKS:
                kept.append(character)
        elif category[0] != "C":
            kept.append(character)
            marks = 0
    return " ".join("".join(kept).split())[:limit].strip()


def clean_name(name: str) -> str:
    return clean(name, MAX_NAME)


_PLAIN = str.maketrans(
    {"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "·": "-", "…": "...", "×": "x"}
)


def to_ascii(text: str) -> str:
    """Spell other scripts in Latin letters, so that names can still be told apart and typed."""
    text = text.translate(_PLAIN)
    if text.isascii():
        return text
    from anyascii import anyascii  # most games never need it

    return anyascii(text)
