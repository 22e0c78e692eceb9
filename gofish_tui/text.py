"""Cleans the text that people type, and converts text to ASCII."""

import re
import unicodedata

MAX_NAME_LENGTH = 32

_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
# The three kinds of character below are removed from text. Terminals disagree on the width of
# variation selectors and skin tones, and Hangul fillers are invisible.
_VARIATION_SELECTORS = *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)
_SKIN_TONES = range(0x1F3FB, 0x1F400)
_HANGUL_FILLERS = (0x115F, 0x1160, 0x3164, 0xFFA0)
_REMOVED_CHARACTERS = dict.fromkeys((*_VARIATION_SELECTORS, *_SKIN_TONES, *_HANGUL_FILLERS))

# Invisible characters that are part of some spellings: the zero-width joiner and non-joiner, and
# Mongolian's vowel separator and narrow space.
_JOINERS = "\u200c\u200d\u180e\u202f"
_JOINER_RUN = re.compile(f"[{_JOINERS}]+")
# Scripts whose letters change shape with their neighbours: Hebrew to Burmese, Khmer, Mongolian and
# more. The pattern is slow to compile and seldom needed, so it is compiled on first use.
_SHAPED_SCRIPTS = (
    "[\u0590-\u109f\u1700-\u1cff\u2d30-\u2d7f\ua800-\uabff\ufb1d-\ufdff\ufe70-\ufefc"
    "\U00010a00-\U00011fff\U0001e900-\U0001e95f]"
)
_VIRAMA_COMBINING_CLASS = 9  # the Unicode combining class of viramas

# How many combining marks one letter may carry, by the first word of the mark's Unicode name.
_MAX_MARKS_BY_SCRIPT = {"COMBINING": 2, "THAI": 3, "LAO": 3, "MYANMAR": 8, "TIBETAN": 8}
_DEFAULT_MAX_MARKS = 5
_MAX_REPEATS_OF_MARK = 2


def clean(text: str, limit: int) -> str:
    """Return one line of at most ``limit`` characters that is safe to show to others.

    Control codes, direction marks and piles of accents are removed. Spelling is kept.
    """
    # Repeat until nothing changes, since removing one thing can expose another.
    while (cleaned := _clean_once(text, limit)) != text:
        text = cleaned
    return text


def _clean_once(text: str, limit: int) -> str:
    text = _ESCAPE_SEQUENCE.sub("", text[: limit * 8]).translate(_REMOVED_CHARACTERS)
    text = _JOINER_RUN.sub(_joiner_if_needed, "".join(map(_without_controls, text)))
    text = _limit_combining_marks(unicodedata.normalize("NFC", text))
    text = re.sub(" +", " ", text).lstrip()[:limit]
    # Check joiners again, since truncating may have left one with nothing to join.
    return _JOINER_RUN.sub(_joiner_if_needed, text).rstrip()


def _without_controls(character: str) -> str:
    if character in _JOINERS:
        return character
    if character.isspace():
        return " "
    return "" if unicodedata.category(character)[0] == "C" else character


def _joiner_if_needed(run: re.Match[str]) -> str:
    """Return one joiner from the run if it changes how a word is drawn, or else "".

    Any other joiner is dropped, since it could disguise a name or merge emoji.
    """
    text = run.string
    (start, end) = run.span()
    joiner = run[0][0]
    before = text[start - 1 : start]
    after = text[end : end + 1]
    if joiner in "\u180e\u202f":
        works = _is_in_shaped_script(before) and "\u1820" <= after <= "\u18aa"
    else:
        # Allow a joiner at the end of a word after a virama (a vowel-cancelling mark), as Malayalam
        # and related scripts need.
        works = _is_in_shaped_script(before) and (
            _is_in_shaped_script(after) or unicodedata.combining(before) == _VIRAMA_COMBINING_CLASS
        )
    if works:
        return joiner
    return " " if "\u202f" in run[0] else ""


def _is_in_shaped_script(character: str) -> bool:
    return bool(re.match(_SHAPED_SCRIPTS, character)) and unicodedata.category(character)[0] in "LM"


def _limit_combining_marks(text: str) -> str:
    kept: list[str] = []
    marks: list[str] = []
    for character in text:
        if unicodedata.category(character)[0] == "M":
            has_letter = bool(kept) and not kept[-1].isspace()
            if not has_letter or not _has_room_for_mark(marks, character):
                continue
            marks.append(character)
        elif character not in _JOINERS:
            marks = []
        kept.append(character)
    return "".join(kept)


def _has_room_for_mark(marks: list[str], mark: str) -> bool:
    script = unicodedata.name(mark).split()[0]
    limit = _MAX_MARKS_BY_SCRIPT.get(script, _DEFAULT_MAX_MARKS)
    return len(marks) < limit and marks.count(mark) < _MAX_REPEATS_OF_MARK


def clean_name(name: str) -> str:
    return clean(name, MAX_NAME_LENGTH)


_ASCII_PUNCTUATION = str.maketrans(
    {"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "·": "-", "…": "...", "×": "x"}
)


def to_ascii(text: str) -> str:
    """Spell other scripts in Latin letters, so that names can still be told apart and typed."""
    text = text.translate(_ASCII_PUNCTUATION)
    if text.isascii():
        return text
    from anyascii import anyascii  # imported late: most games never need it

    return anyascii(text)
