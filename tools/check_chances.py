"""``python -m tools.check_chances``: compare the coach's chances with a sample of the deals.

The sample is written from the rules alone, and shares no deduction with the coach. It starts from
the real deal and keeps shuffling a few unseen cards, undoing any that the seat would notice.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from random import Random

from gofish_tui.bots.coach import beliefs_by_seat
from gofish_tui.bots.simulation import deal, make_player
from gofish_tui.engine import (
    GAMES,
    Ask,
    Asked,
    Booked,
    Dealt,
    Drew,
    EarnedAnotherAsk,
    Game,
    PassedOver,
    Rank,
    Rules,
    Showed,
    TurnBegan,
    View,
)

_STOCK = -1
_SHUFFLES_PER_SAMPLE = 10


def sampled_chances(game: Game, shuffles: int, rng: Random) -> dict[Ask, float]:
    """Return for each ask of the seat on turn the share of sampled deals in which it hits."""
    view = game.view(game.turn)
    copies_held = cache(partial(_copies_held, view))
    cards = list(_unseen_cards(game, view))
    ranks = [rank for _, _, rank in cards]
    arrivals: defaultdict[tuple[int, Rank], tuple[int, ...]] = defaultdict(tuple)
    for seat, at, rank in cards:
        arrivals[seat, rank] += (at,)
    asks = [move for move in view.legal_moves if isinstance(move, Ask)]
    hits: Counter[Ask] = Counter()
    samples = shuffles // _SHUFFLES_PER_SAMPLE
    for _ in range(samples):
        for _ in range(_SHUFFLES_PER_SAMPLE):
            moved = rng.sample(range(len(cards)), min(len(cards), rng.choice((2, 2, 3, 4))))
            new_ranks = {card: ranks[moved[order - 1]] for order, card in enumerate(moved)}
            changed: dict[tuple[int, Rank], tuple[int, ...]] = {}
            for card, rank in new_ranks.items():
                seat, at, _ = cards[card]
                old = seat, ranks[card]
                new = seat, rank
                left = list(changed.get(old, arrivals[old]))
                left.remove(at)
                changed[old] = tuple(left)
                changed[new] = tuple(sorted((*changed.get(new, arrivals[new]), at)))
            if all(copies_held(*key, times) is not None for key, times in changed.items()):
                arrivals.update(changed)
                for card, rank in new_ranks.items():
                    ranks[card] = rank
        for ask in asks:
            hits[ask] += bool(copies_held(ask.target, ask.rank, arrivals[ask.target, ask.rank]))
    return {ask: hits[ask] / samples for ask in asks}


def _unseen_cards(game: Game, view: View) -> Iterator[tuple[int, int, Rank]]:
    """Yield each card that was not dealt to the seat or drawn by it: whose, when, and its rank."""
    for seat in view.opponents:
        gained = iter(game.view(seat).gained)
        for at, event in enumerate(view.history):
            match event:
                case Dealt(each=count):
                    yield from ((seat, at, next(gained)[0]) for _ in range(count))
                case Drew(drawer, count) if drawer == seat:
                    yield from ((seat, at, next(gained)[0]) for _ in range(count))
                case Asked(seat=asker, got=got) if asker == seat:
                    for _ in range(got):
                        next(gained)
    deck = game.to_record()["deck"].split()
    yield from ((_STOCK, 0, card[0]) for card in deck[len(deck) - view.stock :])


def _copies_held(view: View, seat: int, rank: Rank, arrivals: Sequence[int]) -> int | None:
    """Return what the seat holds if it drew the rank at those events, or None if it cannot have."""
    if seat == _STOCK:
        return 0
    rules = view.rules
    held = 0
    asked = None
    is_dead = False
    for at, event in enumerate(view.history):
        held += arrivals.count(at)
        fits = True
        match event:
            case Asked():
                asked = event.rank
                if (event.seat, asked) == (seat, rank):
                    fits = held > 0
                    held += event.got
                elif (event.target, asked) == (seat, rank):
                    fits = held == event.got
                    held = 0
            case Booked() if event.rank == rank:
                is_dead = rules.leaves_dead_cards
                held -= rules.book_size * (event.seat == seat)
                fits = held >= 0
            case Drew(reason="miss") if (event.seat, asked) == (seat, rank):
                was_shown = isinstance(view.history[at + 1], Showed)
                fits = rules.lucky_draw != "match" or was_shown == (at in arrivals)
            case TurnBegan() | EarnedAnotherAsk():
                fits = held < rules.book_size
            case PassedOver(reason="dead cards") if event.seat == seat:
                fits = is_dead or not held
        if not fits:
            return None
    return held if held < rules.book_size else None


def gaps(rules: Rules, players: int, shuffles: int, rng: Random) -> list[float]:
    """Return how far the coach is from the sample on each uncertain ask, in one random position."""
    levels = rng.choices(("easy", "medium", "hard"), k=players)
    bots = [make_player(level, rng.getrandbits(64)) for level in levels]
    game = deal(rules, levels, 0, rng)
    records = []
    while game.turn is not None:
        records.append(game.to_record())
        game.play(bots[game.turn].choose(game.view(game.turn)))
    if not records:
        return []
    game = Game.from_record(rng.choice(records))
    beliefs = beliefs_by_seat(game.view(game.turn))
    pairs = [
        (beliefs[ask.target][ask.rank].chance, sampled)
        for ask, sampled in sampled_chances(game, shuffles, rng).items()
    ]
    return [abs(given - sampled) for given, sampled in pairs if given != sampled]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.check_chances",
        description="Print how far the coach's chances are from a sample of the possible deals.",
    )
    parser.add_argument("--positions", type=int, default=3, help="for each game and table size")
    parser.add_argument("--shuffles", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=7)
    options = parser.parse_args(arguments)
    rng = Random(options.seed)
    found = sorted(
        gap
        for rules in GAMES.values()
        for players in range(rules.min_players, rules.max_players + 1)
        for _ in range(options.positions)
        for gap in gaps(rules, players, options.shuffles, rng)
    )
    within = (f"{sum(gap <= n / 100 for gap in found) / len(found):.0%} within {n}" for n in (1, 3))
    print(f"{len(found)} chances: {', '.join(within)}, and {100 * found[-1]:.1f} points at worst")


if __name__ == "__main__":
    main()
