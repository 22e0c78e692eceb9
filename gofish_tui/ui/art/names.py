"""Shortens players' names in a way that still tells them apart."""

from collections.abc import Sequence

from rich.cells import cell_len

from .spans import clip

#: The widest that a name may be in a sentence or a column.
MAX_NAME_CELLS = 16


def clip_names(names: Sequence[str], width: int = MAX_NAME_CELLS) -> tuple[str, ...]:
    """Cut names to a width. Names that would then look the same are cut in the middle instead."""
    if all(cell_len(name) <= width for name in names):
        return tuple(names)
    cut = [clip(name, width) for name in names]
    return tuple(
        _clip_keeping_difference(
            name, {n for n, c in zip(names, cut, strict=True) if c == short}, width
        )
        for name, short in zip(names, cut, strict=True)
    )


def _clip_keeping_difference(name: str, alike: set[str], width: int) -> str:
    if len(alike) == 1 or width < 4:
        return clip(name, width)
    start = next(at for at in range(len(name) + 1) if len({n[at : at + 1] for n in alike}) > 1)
    room = (width + 1) // 2
    while start and cell_len(name[start - 1 :]) <= room:
        start -= 1
    tail = clip(name[start:], room)
    return clip(name, width - cell_len(tail)) + tail
