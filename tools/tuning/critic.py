"""Judges how much better than usual each practice move turned out.

Luck swamps skill in the result of one deal, so the critic takes out what it can: it sees every
hand, and predicts the fate of each rank on its own. It is used in tuning only, and then discarded.
"""

import numpy as np
from numpy.typing import ArrayLike

from gofish_tui.engine import RANKS

from .descent import Array, Regression
from .practice import POOL, Episode

#: How far ahead a move is held to account (the lambda of generalised advantage estimation).
_REACH_AT_RANK_ASKED = 0.8
_REACH_ELSEWHERE = 0.5
#: What a win is worth in points. In a race to a few books, points matter less.
_WIN = 2.0
_WIN_IN_A_RACE = 10.0
_RATE = 2e-3


class Critic:
    def __init__(self, seats: int, rng: np.random.Generator) -> None:
        self._seats = seats
        self._rng = rng
        self._networks: tuple[Regression, Regression] | None = None

    def judge(self, episodes: list[Episode], pace: float) -> Array:
        """Each decision's advantage, in order. Also learns from these episodes."""
        decisions = [decision for episode in episodes for decision in episode.decisions]
        lengths = [len(episode.decisions) for episode in episodes]
        last = np.cumsum(lengths) - 1
        table, ranks, live = critic_inputs(episodes, self._seats)
        rank_inputs = np.hstack([ranks[live], table[np.nonzero(live)[0]]])
        if self._networks is None:
            self._networks = (
                Regression([rank_inputs.shape[1], 64, 32], self._rng),
                Regression([table.shape[1] + 1, 48, 24], self._rng),
            )
        by_rank, by_win = self._networks

        values = np.zeros(live.shape, np.float32)
        values[live] = by_rank.predict(rank_inputs)
        gains = padded([decision.gains for decision in decisions], len(RANKS))
        far = _advantages(gains, values, last, _REACH_AT_RANK_ASKED)
        near = _advantages(gains, values, last, _REACH_ELSEWHERE)
        by_rank.fit(rank_inputs, (values + far)[live], _RATE * pace, steps=32)

        scores = [decision.scores for decision in decisions]
        leads = np.array([own - sum(rest) / len(rest) for own, *rest in scores], np.float32)
        win_inputs = np.hstack([table, (leads + values.sum(1))[:, None] / 2])
        chances = by_win.predict(win_inputs)
        wins = np.zeros_like(chances)
        wins[last] = [episode.win for episode in episodes]
        targets = chances + _advantages(wins, chances, last, _REACH_AT_RANK_ASKED)
        by_win.fit(win_inputs, targets, _RATE * pace, steps=16)

        asked = np.arange(len(RANKS)) == np.array([[decision.rank] for decision in decisions])
        worth = [_WIN_IN_A_RACE if episode.rules.books_to_win else _WIN for episode in episodes]
        for_win = np.repeat(worth, lengths) * _advantages(wins, chances, last, _REACH_ELSEWHERE)
        return np.asarray(np.where(asked, far, near).sum(1) + for_win)


def critic_inputs(episodes: list[Episode], seats: int) -> tuple[Array, Array, Array]:
    """Numbers for each decision, numbers for each of its ranks, and which ranks are live."""
    decisions = [decision for episode in episodes for decision in episode.decisions]
    lengths = [len(episode.decisions) for episode in episodes]
    count = len(decisions)
    held = np.zeros((count, len(RANKS), seats), np.float32)
    shown = np.zeros_like(held)
    for row, decision in enumerate(decisions):
        for seat, hand in enumerate(decision.hands):
            held[row, :, seat] = list(map(hand.count, RANKS))
            shown[row, : len(decision.unlaid), seat] = decision.shown[seat]
    unlaid = padded([decision.unlaid for decision in decisions], len(RANKS))
    book = np.repeat([episode.rules.book_size for episode in episodes], lengths)[:, None]
    live = unlaid >= book
    in_stock = unlaid - held.sum(2)
    rivals: list[ArrayLike] = [
        (held[..., 1:] > 0).sum(2),
        (shown[..., 1:] > 0).sum(2),
        held[..., 1:].sum(2),
    ]
    whole: list[ArrayLike] = [*rivals, in_stock / 2, in_stock == 0, in_stock == 1, unlaid == 4]
    ranks = [
        *(held == copies for copies in (1, 2, 3)),
        shown > 0,
        shown / 2,
        _bits([decision.possible for decision in decisions], seats),
        _bits([decision.presumed for decision in decisions], seats),
        np.stack(whole, 2),
        np.broadcast_to(np.arange(len(RANKS))[:, None] == len(RANKS) - 1, (*live.shape, 1)),
    ]
    if 2 * book.max() <= 4:  # a rank makes two books, and who laid the first can matter
        ranks.append(_bits([[decision.booked] for decision in decisions], 1))
    in_play = held * live[..., None]
    one_short = in_play == book[..., None] - 1
    on_offer = (shown > 0).sum(2, keepdims=True) > (shown > 0)
    mix = [[e.opponents.count(level) / len(e.opponents) for level in POOL] for e in episodes]
    table = [
        np.array([decision.position.table for decision in decisions]),
        np.repeat(mix, lengths, 0),
        padded([decision.scores for decision in decisions], seats) / 3,
        padded([decision.lapses for decision in decisions], seats) > 0,
        in_play.sum(1) / 8,
        one_short.sum(1) / 3,
        (one_short & (shown > 0)).sum(1) / 2,
        (in_play * on_offer).sum(1) / 3,
    ]
    return np.hstack(table, dtype=np.float32), np.concatenate(ranks, 2, dtype=np.float32), live


def padded(rows: list[list[int]] | list[list[float]], width: int) -> Array:
    return np.array([[*row, *[0] * (width - len(row))] for row in rows], np.float32)


def _bits(masks: list[list[int]], seats: int) -> Array:
    """Sets of ranks, as ones and zeros by decision, rank and seat."""
    sets = padded(masks, seats).astype(int)
    return np.asarray(sets[:, None, :] >> np.arange(len(RANKS))[:, None] & 1)


def _advantages(rewards: Array, values: Array, last: Array, reach: float) -> Array:
    """The surprise at each step, plus fading shares of those that follow it in its episode."""
    following = np.roll(values, -1, 0)
    following[last] = 0
    surprises: Array = rewards + following - values
    first = np.concatenate([[0], last[:-1] + 1])
    for back in range(1, int((last - first).max()) + 1):
        steps = (last - back)[last - back >= first]
        surprises[steps] += reach * surprises[steps + 1]
    return surprises
