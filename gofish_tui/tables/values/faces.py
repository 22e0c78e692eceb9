"""Which face each seat has. They differ at a table, since children pick an opponent by face."""

from collections.abc import Iterable
from zlib import crc32

from gofish_tui.bots import BOT_NAMES

#: Those that a person can choose.
PORTRAITS = ("diver", "otter", "turtle", "frog", "penguin", "duck", "cat", "axolotl")
BOT_FACES = frozenset(name.lower() for names in BOT_NAMES.values() for name in names)


def faces_of(seats: Iterable[tuple[str, str | None, str]]) -> tuple[str, ...]:
    """For seats given as a name, a bot's level or None, and the portrait chosen if any."""
    seats = tuple(seats)
    wanted = [_wanted(*seat) for seat in seats]
    faces: list[str] = []
    for face, (name, level, _) in zip(wanted, seats, strict=True):
        if not face or face in faces:
            choices = [each.lower() for each in BOT_NAMES.get(level or "", ())]
            free = [each for each in choices if each not in (*wanted, *faces)]
            free = free or [each for each in PORTRAITS if each not in (*wanted, *faces)]
            face = free[0 if face else crc32(name.encode(errors="replace")) % len(free)]
        faces.append(face)
    return tuple(faces)


def _wanted(name: str, level: str | None, portrait: str) -> str:
    if portrait in PORTRAITS or portrait in BOT_FACES:
        return portrait
    return name.lower() if name.lower() in BOT_FACES else ""
