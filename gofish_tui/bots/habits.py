"""The named bots' habits, which a player can notice and exploit.

A habit applies only when the bot is guessing, and is asking for a rank that it has not yet
revealed. Except on the bot's first ask of a deal, a habit chooses only among equally good asks. So
a habit gives clues to the bot's hand, but hardly changes its strength.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from gofish_tui.cardplay.characters import BOT_NAMES
from gofish_tui.engine import RANKS, Ask, Asked, Rank, View, rank_name

from .bot import Bot, HistoryReader
from .levels import make_bot
from .simple import AskMemory, asks_among, best_asks, copies_held

_MIDDLE_RANK_INDEX = RANKS.index("8")


@dataclass(frozen=True, slots=True)
class Habit:
    #: How much the bot likes an ask.
    score_ask: Callable[[View, Ask], int]
    #: Whether the habit chooses whom to ask. Otherwise it chooses the rank.
    picks_player: bool = False

    def __call__(self, view: View, ask: Ask, equals: Sequence[Ask]) -> Ask:
        """Return the ask to make, given the bot's own choice and the equally good asks."""
        if (
            _own_last_ask(view) is None
        ):  # on its first ask the bot may choose any legal ask, so the habit shows in every deal
            equals = asks_among(view.legal_moves)
        liked = self.favourites(view, self.choices(view, ask, equals))
        return ask if ask in liked else liked[0]

    def choices(self, view: View, ask: Ask, asks: Sequence[Ask]) -> list[Ask]:
        """Return the asks that the habit may choose among.

        They always include ``ask``, the bot's own choice.
        """
        assert view.seat is not None
        holds = HistoryReader(AskMemory).read(view).holds
        shown = holds[view.seat]
        # Apply the habit only to asks that are guesses. If the habit could pick a rank that the
        # target is known to hold, a weak bot would become far stronger.
        guesses = [each for each in asks if each.rank not in shown | holds[each.target]]
        if ask not in guesses:
            return [ask]
        if self.picks_player:
            return [other for other in guesses if other.rank == ask.rank]
        return [other for other in guesses if other.target == ask.target]

    def favourites(self, view: View, asks: list[Ask]) -> list[Ask]:
        return best_asks(asks, lambda ask: self.score_ask(view, ask))


def make_character(name: str, level: str, seed: int | None = None) -> Bot:
    """Make a bot of that level. If ``name`` is a character of that level, add its habit."""
    bot = make_bot(level, seed)
    if name in BOT_NAMES[level]:
        bot.habit = HABITS[name]
    return bot


def _rank_order(rank: Rank) -> int:
    return RANKS.index(rank)


def _last_ask(view: View, fits: Callable[[Asked], bool]) -> Asked | None:
    return next((e for e in reversed(view.history) if isinstance(e, Asked) and fits(e)), None)


def _own_last_ask(view: View) -> Asked | None:
    return _last_ask(view, lambda asked: asked.seat == view.seat)


def _rivals_last_ask(view: View) -> Asked | None:
    return _last_ask(view, lambda asked: asked.seat != view.seat)


def _prefers_ranks(ranks: str) -> Habit:
    return Habit(lambda view, ask: ask.rank in ranks)


def _prefers_adjacent_rank(last: Callable[[View], Asked | None], direction: int) -> Habit:
    """Make a habit of asking for a rank next to one that was asked for earlier.

    ``direction`` is 1 for the rank above, or -1 for the rank below.
    """

    def liking(view: View, ask: Ask) -> int:
        earlier = last(view)
        if earlier is None:
            return 0
        return -((direction * (_rank_order(ask.rank) - _rank_order(earlier.rank)) - 1) % len(RANKS))

    return Habit(liking)


def _rank_distance(ask: Ask, earlier: Asked | None) -> int:
    return abs(_rank_order(ask.rank) - _rank_order(earlier.rank)) if earlier else 0


def _how_recently_gained(view: View, ask: Ask) -> int:
    return max(place for place, card in enumerate(view.gained) if card[0] == ask.rank)


def _alphabetical_priority(view: View, ask: Ask) -> int:
    return -sorted(RANKS, key=rank_name).index(ask.rank)


def _high_rank_if_ahead_else_low(view: View, ask: Ask) -> int:
    ahead = all(view.scores[view.seat or 0] > view.scores[seat] for seat in view.opponents)
    return _rank_order(ask.rank) if ahead else -_rank_order(ask.rank)


def _target_was_last_to_ask_bot(view: View, ask: Ask) -> int:
    earlier = _last_ask(view, lambda asked: asked.target == view.seat)
    return earlier is not None and earlier.seat == ask.target


def _is_bots_previous_target(view: View, ask: Ask) -> int:
    earlier = _own_last_ask(view)
    return earlier is not None and earlier.target == ask.target


def _is_rivals_previous_target(view: View, ask: Ask) -> int:
    earlier = _last_ask(view, lambda asked: view.seat not in (asked.seat, asked.target))
    return earlier is not None and earlier.target == ask.target


#: Each bot character's habit. The last bot of each level has a habit about whom to ask, since its
#: ladder game has three or four players.
HABITS: Mapping[str, Habit] = {
    "Puddle": Habit(lambda view, ask: -_rank_order(ask.rank)),
    "Doodle": _prefers_ranks("JQK"),
    "Jelly": Habit(lambda view, ask: abs(_rank_order(ask.rank) - _MIDDLE_RANK_INDEX)),
    "Button": _prefers_ranks("2468T"),
    "Waddle": Habit(lambda view, ask: -view.opponents.index(ask.target), picks_player=True),
    "Guppy": Habit(_how_recently_gained),
    "Bubbles": _prefers_adjacent_rank(_own_last_ask, 1),
    "Minnow": _prefers_ranks("2345"),
    "Pebble": _prefers_adjacent_rank(_own_last_ask, -1),
    "Sprat": Habit(_target_was_last_to_ask_bot, picks_player=True),
    "Marlin": Habit(lambda view, ask: _rank_distance(ask, _own_last_ask(view))),
    "Coral": _prefers_ranks("TJQKA"),
    "Finn": Habit(lambda view, ask: copies_held(view, ask.rank)),
    "Pearl": Habit(lambda view, ask: -_rank_distance(ask, _rivals_last_ask(view))),
    "Sandy": Habit(lambda view, ask: view.opponents.index(ask.target), picks_player=True),
    "Moray": _prefers_adjacent_rank(_rivals_last_ask, -1),
    "Mako": _prefers_adjacent_rank(_rivals_last_ask, 1),
    "Ray": Habit(lambda view, ask: -abs(_rank_order(ask.rank) - _MIDDLE_RANK_INDEX)),
    "Snapper": Habit(_high_rank_if_ahead_else_low),
    "Tarpon": Habit(_is_rivals_previous_target, picks_player=True),
    "Orca": Habit(lambda view, ask: _rank_order(ask.rank)),
    "Kraken": Habit(lambda view, ask: _rank_distance(ask, _rivals_last_ask(view))),
    "Triton": _prefers_ranks("3579"),
    "Siren": Habit(_alphabetical_priority),
    "Narwhal": Habit(_is_bots_previous_target, picks_player=True),
}
