"""Gives each seat at a table a different portrait, since children pick an opponent by face."""

from collections.abc import Iterable
from zlib import crc32

from gofish_tui.cardplay.characters import BOT_NAMES

#: The faces that a person can choose from.
PORTRAITS = ("diver", "otter", "turtle", "frog", "penguin", "duck", "cat", "axolotl")
BOT_FACES = frozenset(name.lower() for names in BOT_NAMES.values() for name in names)


def faces_of(seats: Iterable[tuple[str, str | None, str]]) -> tuple[str, ...]:
    """Return a face for each seat, given as (name, bot level or None, chosen portrait or "")."""
    seats = tuple(seats)
    wanted = [_preferred_face(*seat) for seat in seats]
    faces: list[str] = []
    for face, (name, level, _) in zip(wanted, seats, strict=True):
        if not face or face in faces:
            choices = [each.lower() for each in BOT_NAMES.get(level or "", ())]
            free = [each for each in choices if each not in (*wanted, *faces)]
            free = free or [each for each in PORTRAITS if each not in (*wanted, *faces)]
            face = free[0 if face else crc32(name.encode(errors="replace")) % len(free)]
        faces.append(face)
    return tuple(faces)


def _preferred_face(name: str, level: str | None, portrait: str) -> str:
    if portrait in PORTRAITS or portrait in BOT_FACES:
        return portrait
    return name.lower() if name.lower() in BOT_FACES else ""
