"""Parses typed commands and moves, such as ``k``, ``bo k`` or ``ask Bo for kings``."""

import shlex
from argparse import Namespace
from collections.abc import Callable

from gofish_tui.cardplay.phrases import listed
from gofish_tui.engine import JOKER, RANKS, Rank, plural, rank_label, rank_name
from gofish_tui.options import Parser
from gofish_tui.tables.values.errors import Refused
from gofish_tui.text import to_ascii
from gofish_tui.words.creatures import CREATURES
from gofish_tui.words.phrases import Voice

from .names import read_name, words_in

_RANK_SPELLINGS: dict[str, Rank] = {
    word.lower(): rank
    for rank in RANKS
    for label in [rank_label(rank)]
    for word in (rank, label, f"{label}s", f"{label}'s", rank_name(rank), plural(rank))
} | {"0": "T", "w": JOKER}
_RANK_SPELLINGS |= {word: rank for rank, creature in CREATURES.items() for word in creature}
_FILLER_WORDS = {
    "ask",
    "for",
    "any",
    "do",
    "you",
    "have",
    "got",
    "a",
    "an",
    "please",
    "your",
    "from",
}


def read_command(line: str) -> tuple[str, str]:
    """Split a line into its first word, in lower case, and the rest as it was typed."""
    word, _, rest = line.partition(" ")
    return word.lower(), rest


def split_words(text: str) -> list[str]:
    """Split text into words as a shell would, honouring quotes."""
    try:
        return shlex.split(text)
    except ValueError as error:
        raise Refused(str(error)) from None


def read_options(
    command: str, text: str, add_options: Callable[..., None], **where: bool
) -> Namespace:
    """Parse the options typed after a command. Raises Refused or HelpWanted."""
    parser = Parser(prog=command)
    add_options(parser, **where)
    return parser.parse_args(split_words(text))


def read_ask(line: str, voice: Voice, picked: Rank | None = None) -> tuple[int | None, Rank | None]:
    """Return the seat and the rank that a line asks for.

    Either may be None. Raises Refused. ``picked`` is a rank typed on the previous line, which is
    used if this line names none.
    """
    words = words_in(line)
    names = voice.names
    seat = voice.you or 0
    # Match whole names first, since a name may contain a rank or a filler word: Jack, Player 2.
    whole = [
        (other, words_in(form(name)))
        for form in (str, to_ascii)
        for other, name in enumerate(names)
    ]
    for other, name in sorted(whole, key=lambda item: -len(item[1])):
        for start in range(len(words)):
            if name and words[start : start + len(name)] == name:
                rest = _without_fillers(words[:start] + words[start + len(name) :])
                if len(rest) == 1 and rest[0] in _RANK_SPELLINGS:
                    return other, _RANK_SPELLINGS[rest[0]]
                if not rest and " ".join(name) not in _RANK_SPELLINGS:
                    return other, picked
    words = _without_fillers(words)
    at = next((i for i in (len(words) - 1, 0) if words and words[i] in _RANK_SPELLINGS), None)
    rank = picked if at is None else _RANK_SPELLINGS[words.pop(at)]
    if not words and rank:
        return None, rank
    target = read_name(" ".join(words), names, seat)
    if target is None and rank:
        others = [name for other, name in enumerate(names) if other != seat]
        raise Refused(
            f"Nobody here is called {' '.join(words)}. You can ask {listed(others, 'or')}."
        )
    if target is None:
        raise Refused(f"I do not understand: {line}. Type a rank, such as k, or help.")
    return target, rank


def _without_fillers(words: list[str]) -> list[str]:
    kept = [word for word in words if word not in _FILLER_WORDS]
    # Read "a" as the ace, unless the line has another rank, as in "a king".
    return [*kept, "a"] if "a" in words and not any(w in _RANK_SPELLINGS for w in kept) else kept
