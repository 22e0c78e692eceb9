"""The keys for ranks."""

from gofish_tui.engine import Rank


def rank_key(rank: Rank) -> str:
    return rank.lower()
