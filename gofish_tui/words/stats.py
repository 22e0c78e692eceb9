"""The score log's totals, for ``gofish stats`` and line mode."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from gofish_tui.games import GAME_NAMES, LITERATURE, title_of
from gofish_tui.tables.values.history import ScoreLog, Tally
from gofish_tui.tables.values.settings import Settings

from .occasions import ladder_tally
from .reports import opponent_kind_label, rating_line, rivalry_line, tally_lines, win_rate

#: How many games an average accuracy is taken over.
_GAMES_AVERAGED = 10


async def stats_json(log: ScoreLog, players: Iterable[str]) -> dict[str, Any]:
    people = []
    for player in players:
        standing = await log.standing(player, None)
        by_game = await _tallies_by_game(log, player)
        if standing.tally.games:
            people.append(
                {
                    "name": standing.name,
                    **standing.tally._asdict(),
                    "rating": standing.rating,
                    "rated_games": standing.rated_games,
                    "ladder": standing.rung,
                    "ladder_beaten": len(standing.beaten_rungs),
                    "by_game": {game: tally._asdict() for game, tally in by_game.items()},
                    "against": {kind: tally._asdict() for kind, tally in standing.against.items()},
                }
            )
    return {"format": "gofish-stats/1", "players": people}


async def stats_lines(log: ScoreLog, players: Iterable[str]) -> list[str]:
    lines = []
    for player in players:
        standing = await log.standing(player, None)
        if not standing.tally.games:
            continue
        best = await best_scores(log, player, None)
        lines += [
            standing.name,
            *(f"  {label}: {value}" for label, value in tally_lines(standing.tally, best)),
            f"  {rating_line(standing)}",
        ]
        if standing.rung:
            lines.append(f"  Ladder: {ladder_tally(standing)}")
        parts = [(title_of(game), t) for game, t in (await _tallies_by_game(log, player)).items()]
        parts += [
            (f"Against {opponent_kind_label(kind)}", t) for kind, t in standing.against.items()
        ]
        lines += [
            f"  {label}: won {tally.wins:,} of {tally.games:,} ({win_rate(tally)})"
            for label, tally in parts
            if tally.games
        ]
        rivalries = await log.rivalries(player, None)
        lines += [f"  Against {each.name}: {rivalry_line(each)}" for each in rivalries]
    return lines or ["No finished games yet."]


def puzzle_record_line(settings: Settings) -> str:
    return f"{settings.puzzles_solved:,} solved, best run {settings.best_puzzle_streak:,}"


def accuracy_line(accuracies: Sequence[float]) -> str:
    """Describe the player's recent average accuracy. ``accuracies`` are given oldest first."""
    latest = accuracies[-_GAMES_AVERAGED:]
    before = accuracies[-2 * _GAMES_AVERAGED : -_GAMES_AVERAGED]
    games = "game" if len(latest) == 1 else f"{len(latest)} games"
    change = f", and {int(fmean(before))} in the {len(before)} before" if len(before) > 1 else ""
    return f"Accuracy {int(fmean(latest))} in your last {games} without help{change}."


async def best_scores(log: ScoreLog, player: str, game: str | None) -> str:
    """List the player's best score in each variant, since the variants are scored differently."""
    tallies = (await _tallies_by_game(log, player)).items()
    shown = [(name, tally) for name, tally in tallies if tally.games and game in (None, name)]
    return ", ".join(f"{tally.best_score} in {title_of(name)}" for name, tally in shown)


async def _tallies_by_game(log: ScoreLog, player: str) -> dict[str, Tally]:
    """Return the player's tally for each game. Literature is left out until it has been played."""
    tallies = {game: (await log.standing(player, game)).tally for game in GAME_NAMES}
    return {game: tally for game, tally in tallies.items() if tally.games or game != LITERATURE}
