"""Matches players' names as people type them: in any case, without accents, or cut short."""

import re
from collections.abc import Mapping, Sequence

from gofish_tui.cardplay.phrases import listed
from gofish_tui.tables.values.errors import Refused
from gofish_tui.text import to_ascii


def words_in(text: str) -> list[str]:
    return re.sub(r"[,?!.:]", " ", text.casefold()).split()


def _normalise_name(name: str) -> str:
    return " ".join(words_in(to_ascii(name)))


def read_name(text: str, names: Sequence[str], seat: int) -> int | None:
    """Return the opponent whose name matches the text, or None. Raises Refused if several do."""
    others = {other: name for other, name in enumerate(names) if other != seat}
    found = names_matching(text, others)
    if len(found) > 1:
        raise Refused(f"Do you mean {listed([names[other] for other in found], 'or')}?")
    return found[0] if found else None


def names_matching(text: str, names: Mapping[int, str]) -> list[int]:
    """Return the keys of the names that equal the text.

    If none does, match names that start with it.
    """
    found = [key for key, name in names.items() if text and words_in(name) == words_in(text)]
    if not found and (start := _normalise_name(text)):
        found = [key for key, name in names.items() if _normalise_name(name).startswith(start)]
    return found
