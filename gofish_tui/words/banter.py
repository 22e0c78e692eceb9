"""What each bot says, from its file in ``voices/``."""

from functools import cache, lru_cache
from pathlib import Path
from random import Random
from typing import Literal, TypeAlias

Cue: TypeAlias = Literal["ask", "miss", "robbed", "streak", "book", "win", "lose"]

VOICES_FOLDER = Path(__file__).with_name("voices")


@cache
def remarks_by_cue(bot: str) -> dict[str, list[str]]:
    """Return the bot's remarks for each cue. The remarks for asking contain ``{ranks}``."""
    sections: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in filter(None, (VOICES_FOLDER / f"{bot}.txt").read_text("utf-8").splitlines()[1:]):
        if line.startswith("["):
            lines = sections[line.strip("[]")] = []
        else:
            lines.append(line)
    return sections


def remark(bot: str, cue: Cue, nth: int, shuffle: int) -> str:
    """Return the bot's ``nth`` remark for this cue. No remark repeats until all have been used."""
    lines = _shuffled_remarks(bot, cue, shuffle)
    return lines[nth % len(lines)]


@lru_cache(maxsize=1024)
def _shuffled_remarks(bot: str, cue: str, shuffle: int) -> list[str]:
    lines = remarks_by_cue(bot)[cue]
    return Random(f"{shuffle} {cue}").sample(lines, len(lines))
