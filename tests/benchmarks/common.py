"""What a part is given, and how it prints its figures."""

from dataclasses import dataclass
from pathlib import Path

from .builds import BARE, Build


@dataclass(frozen=True)
class Run:
    home: Path
    #: The game, then the baseline if there is one.
    builds: tuple[Build, ...]
    seconds: float | None
    players: int | None
    only: str
    profile: Path | None

    @property
    def with_bare(self):
        return (*self.builds, BARE)


def heading(*cells):
    row(*cells)
    print("|---" * len(cells) + "|", flush=True)


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def compare_heading(title, builds):
    others = [words for build in builds[1:] for words in (build.name, "Ratio")]
    heading(title, builds[0].name, *others)


def compare(name, figures, spell):
    """The game's figure, then each other build's and the game's ratio to it."""
    ours, *others = figures
    cells = []
    for other in others:
        cells += "" if other is None else spell(other), times(ours / other) if other else ""
    row(name, spell(ours), *cells)


def ms(seconds):
    digits = 2 if seconds < 0.001 else 1 if seconds < 0.1 else 0
    return f"{seconds * 1000:,.{digits}f} ms"


def mb(megabytes):
    return f"{megabytes:.2f} MB" if megabytes < 10 else f"{megabytes:.0f} MB"


def whole(count):
    return f"{count:,.0f}"


def times(ratio):
    return f"{ratio:.2f}×" if ratio < 3 else f"{ratio:,.1f}×"


def p95(samples):
    return sorted(samples)[int(len(samples) * 0.95)]
